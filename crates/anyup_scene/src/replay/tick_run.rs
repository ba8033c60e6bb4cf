//! What one mover did in a run of ticks, as it is stored.

use std::ops::Range;

use anyup::frame::Pose;
use serde::{Deserialize, Serialize};

use super::controls::{StoredAction, StoredInput};

/// Ticks are counted from the start of the recording. Version 1 has one run for each mover.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct TickRun {
    pub(super) name: String,
    /// The tick of its first pose.
    #[serde(default)]
    from: u64,
    /// Each change, with its tick.
    inputs: Vec<(u64, StoredInput)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    actions: Vec<(u64, StoredAction)>,
    #[serde(with = "packed")]
    poses: Vec<Pose>,
}

/// One tick of a run.
#[derive(Clone, Debug)]
pub(super) struct TickRecord {
    pub(super) input: StoredInput,
    pub(super) actions: Vec<StoredAction>,
    pub(super) pose: Pose,
}

impl TickRun {
    pub(super) fn ticks(&self) -> Range<u64> {
        self.from..self.from.saturating_add(self.poses.len() as u64)
    }

    /// Adds `tick` to the last of a mover's `tick_runs` or, after a gap, to a new one.
    pub(super) fn extend(tick_runs: &mut Vec<Self>, name: &str, tick: u64, record: TickRecord) {
        let follows = |last: &mut Self| last.ticks().end == tick;
        let new = || Self { name: name.into(), from: tick, ..Self::default() };
        let mut tick_run = tick_runs.pop_if(follows).unwrap_or_else(new);
        if tick_run.inputs.last().is_none_or(|&(_, last)| last != record.input) {
            tick_run.inputs.push((tick, record.input));
        }
        tick_run.actions.extend(record.actions.into_iter().map(|action| (tick, action)));
        tick_run.poses.push(record.pose);
        tick_runs.push(tick_run);
    }

    /// Keeps only what a mover's `tick_runs` hold of the first `ticks`.
    pub(super) fn rewind(tick_runs: &mut Vec<Self>, ticks: u64) {
        tick_runs.truncate(tick_runs.partition_point(|tick_run| tick_run.from < ticks));
        if let Some(last) = tick_runs.last_mut() {
            last.inputs.truncate(last.inputs.partition_point(|&(at, _)| at < ticks));
            last.actions.truncate(last.actions.partition_point(|&(at, _)| at < ticks));
            last.poses.truncate((ticks - last.from) as usize);
        }
    }

    /// A `tick` of the mover of this `name`, from `tick_runs` in the order of their
    /// [`key`](Self::key)s.
    pub(super) fn find(tick_runs: &[Self], name: &str, tick: u64) -> Option<TickRecord> {
        let begun = tick_runs.partition_point(|tick_run| tick_run.key() <= (name, tick));
        tick_runs[..begun].last().filter(|tick_run| tick_run.name == name)?.record(tick)
    }

    pub(super) fn key(&self) -> (&str, u64) {
        (&self.name, self.from)
    }

    fn record(&self, tick: u64) -> Option<TickRecord> {
        let pose = *self.poses.get(usize::try_from(tick - self.from).ok()?)?;
        let begun = self.inputs.partition_point(|&(from, _)| from <= tick);
        let past = self.actions.partition_point(|&(at, _)| at < tick);
        let actions = self.actions[past..].iter().take_while(|&&(at, _)| at == tick);
        Some(TickRecord {
            input: self.inputs[..begun].last()?.1,
            actions: actions.map(|&(_, action)| action).collect(),
            pose,
        })
    }
}

/// Poses as Base64 of seven little-endian floats each: exact, and under half the size of digits.
mod packed {
    use anyup::frame::Pose;
    use anyup::glam::{Quat, Vec3};
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(
        poses: &[Pose],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let floats = poses
            .iter()
            .flat_map(|pose| pose.position.to_array().into_iter().chain(pose.rotation.to_array()));
        serializer.serialize_str(
            &BASE64_STANDARD.encode(floats.flat_map(f32::to_le_bytes).collect::<Vec<_>>()),
        )
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Pose>, D::Error> {
        let bytes =
            BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(Error::custom)?;
        let floats: Vec<f32> =
            bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let pose = |&[x, y, z, i, j, k, w]: &[f32; 7]| {
            Pose::new(Vec3::new(x, y, z), Quat::from_xyzw(i, j, k, w))
        };
        let poses: Vec<Pose> = floats.as_chunks().0.iter().map(pose).collect();
        let is_sound = |pose: &Pose| pose.position.is_finite() && pose.rotation.is_normalized();
        match poses.len() * 7 * size_of::<f32>() == bytes.len() && poses.iter().all(is_sound) {
            true => Ok(poses),
            false => Err(Error::custom("its poses are not whole and finite")),
        }
    }
}

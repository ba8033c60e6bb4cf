//! One mover's part of a recording.

use anyup::frame::Pose;
use serde::{Deserialize, Serialize};

use crate::run::Input;
use crate::scene::Action;

/// What one mover was asked, and where that took it. Ticks are counted from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    name: String,
    /// Each change, with its tick.
    inputs: Vec<(u64, Input)>,
    actions: Vec<(u64, Action)>,
    #[serde(with = "packed")]
    poses: Vec<Pose>,
}

impl Take {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), inputs: Vec::new(), actions: Vec::new(), poses: Vec::new() }
    }

    /// The mover's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.poses.len() as u64
    }

    /// Adds a tick: what the mover was asked, what was done to it, and its pose at the end.
    pub fn push(&mut self, input: Input, actions: &[Action], pose: Pose) {
        let tick = self.ticks();
        if self.inputs.last().is_none_or(|&(_, last)| last != input) {
            self.inputs.push((tick, input));
        }
        self.actions.extend(actions.iter().map(|&action| (tick, action)));
        self.poses.push(pose);
    }

    /// Its input in `tick`, unless it has ended.
    pub fn input(&self, tick: u64) -> Option<Input> {
        let begun = self.inputs.partition_point(|&(from, _)| from <= tick);
        self.inputs[..begun].last().filter(|_| tick < self.ticks()).map(|&(_, input)| input)
    }

    /// What was done to it in `tick`.
    pub fn actions(&self, tick: u64) -> impl Iterator<Item = Action> {
        let past = self.actions.partition_point(|&(at, _)| at < tick);
        self.actions[past..]
            .iter()
            .take_while(move |&&(at, _)| at == tick)
            .map(|&(_, action)| action)
    }

    /// Its pose at the end of `tick`, unless it has ended.
    pub fn pose(&self, tick: u64) -> Option<Pose> {
        self.poses.get(usize::try_from(tick).ok()?).copied()
    }

    /// Its pose after any number of `ticks`, whole or not. Past either end, it stays there.
    pub(super) fn pose_after(&self, ticks: f64) -> Option<Pose> {
        /// A time that is this near to a tick's end, in ticks, differs from it only by rounding.
        const ROUNDING: f64 = 1e-6;
        let index = (ticks - 1.0).clamp(0.0, self.poses.len().checked_sub(1)? as f64);
        let before = self.pose((index + ROUNDING) as u64)?;
        match index - (index + ROUNDING).floor() {
            share if share < ROUNDING => Some(before),
            share => Some(before.blend(self.pose(index as u64 + 1)?, share as f32)),
        }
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

//! The keys of nodes' positions and rotations. Whatever is wrong with them only warns.

use std::collections::{BTreeMap, BTreeSet};

use anyup::frame::{Channel, Interpolation, Key, Keyframes};
use anyup::glam::{Quat, Vec3, Vec4};
use serde::Deserialize;

use super::accessor::Accessor;
use super::error::{Problem, malformed};
use super::schema::{self, Unsigned};
use super::storage::Storage;

/// Exporters write keys for what does not change, too. Less than this is their rounding.
const ROUNDING: f32 = 1e-5;

/// What a file's animations do to its nodes. Of the channels that change one property of one
/// node, the first is played.
#[derive(Default)]
pub(super) struct Animations {
    /// By the node's number, and in its parent's space.
    pub(super) keyframes: BTreeMap<usize, Keyframes>,
    /// The nodes whose scale or morph weights change.
    pub(super) reshaped: BTreeSet<usize>,
    /// The scales of the nodes whose keys give them one that never changes.
    pub(super) scales: BTreeMap<usize, Vec3>,
    pub(super) warnings: Vec<String>,
}

impl Animations {
    pub(super) fn read(storage: &Storage) -> Self {
        let mut animations = Self::default();
        for (number, json) in
            storage.document.animations.as_array().into_iter().flatten().enumerate()
        {
            let raw = schema::Animation::deserialize(json).map_err(|error| malformed!("{error}"));
            if let Err(problem) = raw.and_then(|raw| animations.add(storage, &raw)) {
                animations
                    .warnings
                    .push(format!("animation #{number} is not all played: {problem}"));
            }
        }
        animations
    }

    fn add(&mut self, storage: &Storage, raw: &schema::Animation) -> Result<(), Problem> {
        let mut seconds = 0f32;
        for sampler in &raw.samplers {
            let times = Accessor::open(storage, sampler.input, 1..=1)?;
            let last = times.count.checked_sub(1).map(|last| times.floats::<1>(last)[0]);
            seconds = seconds.max(last.unwrap_or(0.0));
        }
        for channel in &raw.channels {
            let Some((node, path)) = target(&channel.target) else { continue };
            let raw_node = node.get_in(&storage.document.nodes, "node")?;
            let sampler = channel.sampler.get_in(&raw.samplers, "sampler")?;
            let keys = |width| read_keys(storage, sampler, width, seconds);
            let mut new = Keyframes::default();
            match path {
                "translation" | "rotation" if raw_node.matrix.is_some() => {
                    return Err(malformed!("it moves a node that has a matrix"));
                }
                "translation" => new.position = convert(keys(3)?, Vec4::truncate),
                "rotation" => new.rotation = convert(keys(4)?, Quat::from_vec4),
                "scale" if changes(&keys(3)?) => _ = self.reshaped.insert(node.0),
                "scale" => {
                    if let Some(key) = keys(3)?.keys.first() {
                        self.scales.entry(node.0).or_insert(key.value.truncate());
                    }
                }
                "weights" => _ = self.reshaped.insert(node.0),
                _ => continue,
            }
            new.validate().map_err(|error| malformed!("its keys {}", error.problem))?;
            let own = self.keyframes.entry(node.0).or_default();
            keep_first(&mut own.position, new.position);
            keep_first(&mut own.rotation, new.rotation);
        }
        Ok(())
    }

    /// A node's position and rotation at time zero, where its keys give them.
    pub(super) fn start(&self, node: usize) -> (Option<Vec3>, Option<Quat>) {
        self.keyframes.get(&node).map_or((None, None), |own| {
            (own.position.position_at(0.0), own.rotation.rotation_at(0.0))
        })
    }
}

/// The node that a channel changes, and the name of the property.
fn target(raw: &schema::Target) -> Option<(Unsigned, &str)> {
    let Some(pointer) = &raw.extensions.pointer else { return Some((raw.node?, &raw.path)) };
    let (node, path) = pointer.pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((Unsigned(node.parse().ok()?), path))
}

/// A channel that holds still gives way to one that moves.
fn keep_first<T>(kept: &mut Channel<T>, new: Channel<T>) {
    if kept.keys.len() < new.keys.len().min(2) {
        *kept = new;
    }
}

fn read_keys(
    storage: &Storage,
    sampler: &schema::AnimationSampler,
    width: usize,
    seconds: f32,
) -> Result<Channel<Vec4>, Problem> {
    let (interpolation, values_per_key) = match sampler.interpolation.as_deref() {
        None | Some("LINEAR") => (Interpolation::Linear, 1),
        Some("STEP") => (Interpolation::Step, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        Some(other) => return Err(malformed!("{other:?} is not a kind of interpolation")),
    };
    let times = Accessor::open(storage, sampler.input, 1..=1)?;
    let values = Accessor::open(storage, sampler.output, width..=width)?;
    if times.count.saturating_mul(values_per_key) != values.count {
        return Err(malformed!("it has {} values for {} keys", values.count, times.count));
    }
    storage.source.charge_bytes(times.count.saturating_mul(size_of::<Key<Vec4>>()))?;
    let value = |index| Vec4::from_array(values.floats(index));
    let key = |index| match (interpolation, times.floats(index)) {
        (Interpolation::Cubic, [seconds]) => Key {
            seconds,
            value: value(3 * index + 1),
            slopes: [value(3 * index), value(3 * index + 2)],
        },
        (_, [seconds]) => Key::new(seconds, value(index)),
    };
    let mut keys: Vec<_> = (0..times.count).map(key).collect();
    if width == 3 {
        keys.iter_mut().flat_map(|key| &mut key.slopes).for_each(|slope| slope.w = 0.0);
    }
    Ok(Channel { interpolation, keys, seconds })
}

fn changes(channel: &Channel<Vec4>) -> bool {
    let is_sloped =
        |key: &Key<Vec4>| key.slopes.iter().any(|slope| !slope.abs_diff_eq(Vec4::ZERO, ROUNDING));
    let differs = |key: &Key<Vec4>| !key.value.abs_diff_eq(channel.keys[0].value, ROUNDING);
    channel.keys.iter().any(|key| differs(key) || is_sloped(key))
}

/// The channel in its own type. If it never changes, it has one key.
fn convert<T>(channel: Channel<Vec4>, to: fn(Vec4) -> T) -> Channel<T> {
    let keys = channel.keys.iter().take(if changes(&channel) { usize::MAX } else { 1 });
    let key = |key: &Key<Vec4>| Key {
        seconds: key.seconds,
        value: to(key.value),
        slopes: key.slopes.map(to),
    };
    let Channel { interpolation, seconds, .. } = channel;
    Channel { interpolation, keys: keys.map(key).collect(), seconds }
}

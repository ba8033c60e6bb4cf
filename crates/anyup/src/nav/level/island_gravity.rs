//! The gravity that an island's graph is built in.
//!
//! It lags the live fields until they differ enough to matter, so that one that moves or pulses
//! does not undo the graph on every tick. An agent tries each leap in live gravity before it goes.

use std::hash::Hasher;

use glam::{BVec3, Vec3};

use super::change::bearing;
use super::{Change, Influence, IslandId};
use crate::frame::Pose;
use crate::geometry::Aabb;
use crate::gravity::{Field, FieldId, Fields};
use crate::nav::table::Fingerprint;

/// How far up may swing before the graph follows, in radians: about 5°.
const SWING: f32 = 0.09;

/// By what factor a pull may grow or shrink before the graph follows.
const PULL_TOLERANCE: f32 = 1.25;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::nav) struct IslandGravity {
    pub(in crate::nav) island: IslandId,
    /// The acceleration where no field reaches.
    pub(in crate::nav) ambient: Vec3,
    /// Sorted by id.
    pub(in crate::nav) fields: Vec<ChartedField>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct ChartedField {
    pub(in crate::nav) id: FieldId,
    pub(in crate::nav) pose: Pose,
    /// Where it was in the world at the last tick.
    pub(in crate::nav) seen: Pose,
    pub(in crate::nav) strength: f32,
    /// Of its shape and its other settings.
    pub(in crate::nav) fingerprint: u64,
    pub(in crate::nav) influence: Influence,
}

impl IslandGravity {
    pub(super) fn over(island: IslandId) -> Self {
        Self { island, ambient: Vec3::ZERO, fields: Vec::new() }
    }

    /// Catches up with `fields`, which `space` takes to the graph. Drift is checked only if the
    /// island's `extent` is given, and only once a field has come to rest: to follow one that
    /// keeps moving would undo the graph faster than it can be built. While it `is_held`,
    /// it follows only a field that has gone or taken another form, or a new one with no range.
    pub(super) fn follow(
        &mut self,
        fields: &Fields,
        space: Pose,
        extent: Option<impl Fn() -> Aabb>,
        is_held: bool,
    ) -> Change {
        let mut change = Change::default();
        let ambient = space.vector(fields.ambient_pull());
        let swing = ambient.normalize_or_zero().distance(self.ambient.normalize_or_zero());
        if !is_held && (swing > SWING || has_swelled(self.ambient.length(), ambient.length())) {
            self.ambient = ambient;
            change.regions.push(Aabb::EVERYTHING);
        }
        let gone = self.fields.extract_if(.., |charted| fields.get(charted.id).is_none());
        change.fields.extend(gone.map(|charted| (charted.id, charted.influence)));
        for (id, field) in fields.iter() {
            let live = || ChartedField::of(id, field, space.pose(field.pose));
            let place = match self.fields.binary_search_by_key(&id, |charted| charted.id) {
                Err(_) if is_held && field.config.range.is_some() => continue,
                Err(place) => {
                    self.fields.insert(place, live());
                    place
                }
                Ok(place) => {
                    let charted = &mut self.fields[place];
                    let rests = std::mem::replace(&mut charted.seen, field.pose) == field.pose;
                    let lags = || charted.lags(field, space, extent.as_ref().filter(|_| rests));
                    if charted.fingerprint == fingerprint(field) && (is_held || !lags()) {
                        continue;
                    }
                    change.fields.push((id, std::mem::replace(charted, live()).influence));
                    place
                }
            };
            change.fields.push((id, self.fields[place].influence));
        }
        change
    }
}

impl ChartedField {
    fn of(id: FieldId, field: &Field, pose: Pose) -> Self {
        let influence = Influence::of(&Field { pose, ..field.clone() });
        Self {
            id,
            pose,
            seen: field.pose,
            strength: field.config.strength,
            fingerprint: fingerprint(field),
            influence,
        }
    }

    /// The live `field` as the graph has it.
    pub(super) fn place(&self, field: &Field) -> Field {
        Field {
            pose: self.pose,
            config: field.config.with_strength(self.strength).with_range(self.influence.range),
            ..field.clone()
        }
    }

    fn lags(&self, field: &Field, space: Pose, extent: Option<&impl Fn() -> Aabb>) -> bool {
        self.influence.range != field.config.range
            || has_swelled(self.strength, field.config.strength)
            || extent.is_some_and(|extent| self.has_drifted(field, space.pose(field.pose), extent))
    }

    /// Whether `field` at `pose` pulls otherwise within the island's `extent`.
    fn has_drifted(&self, field: &Field, pose: Pose, extent: impl Fn() -> Aabb) -> bool {
        /// How far the border of a field with a range may move, in metres.
        const SHIFT: f32 = 0.5;
        /// How far a field may move before the ground next to it is checked too, in metres.
        const FAR: f32 = 4.0;
        let moved = pose.position.distance(self.pose.position);
        let swing = |axis: Vec3| pose.vector(axis).distance(self.pose.vector(axis));
        if moved < SHIFT && swing(Vec3::X).max(swing(Vec3::Y)) < SWING {
            return false;
        }
        let (old, new) = (self.place(field), Field { pose, ..field.clone() });
        let Aabb { min, max } = extent();
        let corner = |n: u8| Vec3::select(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0), min, max);
        let beside = [self.pose, pose].map(|pose| pose.position.max(min).min(max));
        let beside = beside.into_iter().filter(|_| moved > FAR || field.config.range.is_some());
        (0..8).map(corner).chain(beside).any(|probe| {
            let ((was_up, was_away), (up, away)) = (bearing(&old, probe), bearing(&new, probe));
            let has_swung = up.distance(was_up) > SWING;
            field.config.range.map_or(has_swung, |range| {
                away.min(was_away) <= range && (has_swung || (away - was_away).abs() > SHIFT)
            })
        })
    }
}

fn has_swelled(old: f32, new: f32) -> bool {
    old.max(new) > PULL_TOLERANCE * old.min(new)
}

fn fingerprint(field: &Field) -> u64 {
    let config = field.config;
    let shape = Fingerprint::default().bounds(field.shape.bounds());
    let ranked = shape.word(config.priority.cast_unsigned());
    let falloff = ranked.word(config.falloff as u8).number(config.falloff_distance);
    falloff.word(config.inverted).word(config.blend).finish()
}

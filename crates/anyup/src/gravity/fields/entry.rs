//! One of many fields, and the rule by which it wins a point over another.

use std::cmp::Reverse;

use glam::Vec3;

use crate::frame::Pose;
use crate::geometry::{Aabb, Bounded};
use crate::gravity::field::Sample;
use crate::gravity::{Field, FieldId};

/// How far past its border a field keeps what it holds, in metres. It is more than a body swings
/// sideways as it stands up in the new field, so that it is not handed straight back.
pub(crate) const HYSTERESIS: f32 = 0.5;

/// How far a field reaches, which decides how it is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// It has a range, and is found by the box of that.
    Ranged,
    /// It has no range, so only the nearest of its priority can win.
    Endless(Reverse<i32>),
    /// Its shape has no bounds, so it is always asked.
    Shapeless,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) id: FieldId,
    pub(super) field: Field,
    bounds: Aabb,
    ground_distance: f32,
    pub(super) is_plain: bool,
}

/// A field that reaches a point.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) entry: &'a Entry,
    pub(super) sample: Sample,
    /// The distance to its ground, less the hysteresis of a field that holds the point already.
    effective_distance: f32,
}

impl Bounded for Entry {
    fn extent(&self) -> Aabb {
        match self.reach() {
            Reach::Ranged => self.zone(),
            _ => self.bounds.grown(self.ground_distance),
        }
    }
}

impl Entry {
    pub(super) fn new(id: FieldId, field: Field) -> Self {
        let (bounds, ground_distance) = (field.bounds(), field.ground_distance());
        Self { id, bounds, ground_distance, is_plain: field.is_plain(), field }
    }

    pub(super) fn set_pose(&mut self, pose: Pose) {
        self.field.pose = pose;
        (self.bounds, self.is_plain) = (self.field.bounds(), self.field.is_plain());
    }

    pub(super) fn reach(&self) -> Reach {
        if self.zone().size().is_finite() {
            Reach::Ranged
        } else if self.bounds.grown(self.ground_distance).size().is_finite() {
            Reach::Endless(Reverse(self.field.config.priority))
        } else {
            Reach::Shapeless
        }
    }

    /// Takes the place of the `best` candidate if it beats that. Returns how far from `point` the
    /// ground of another field of its priority may be, and still win.
    #[inline]
    pub(super) fn update_best<'a>(
        &'a self,
        point: Vec3,
        held: Option<FieldId>,
        best: &mut Option<Candidate<'a>>,
    ) -> f32 {
        if best.is_none_or(|best| !self.is_sure_to_lose(point, best))
            && let Some(candidate) = self.candidate(point, held)
            && best.is_none_or(|best| candidate.beats(best))
        {
            *best = Some(candidate);
        }
        let priority = self.field.config.priority;
        match *best {
            Some(best) if best.entry.field.config.priority > priority => 0.0,
            Some(best) if best.entry.field.config.priority == priority => {
                best.effective_distance + 2.0 * HYSTERESIS
            }
            _ => f32::INFINITY,
        }
    }

    /// A box that holds every point that it can pull.
    fn zone(&self) -> Aabb {
        self.bounds.grown(self.field.config.reach() + 2.0 * HYSTERESIS)
    }

    #[inline(always)]
    pub(super) fn candidate(&self, point: Vec3, held: Option<FieldId>) -> Option<Candidate<'_>> {
        let sample = self.field.sample(point)?;
        let hysteresis = if held == Some(self.id) { HYSTERESIS } else { 0.0 };
        let effective_distance = (sample.distance - self.ground_distance).max(0.0) - hysteresis;
        (sample.distance - hysteresis <= self.field.config.reach()).then_some(Candidate {
            entry: self,
            sample,
            effective_distance,
        })
    }

    /// Spares the search of a far planet's mesh.
    #[inline]
    fn is_sure_to_lose(&self, point: Vec3, best: Candidate) -> bool {
        let at_least =
            point.distance(point.max(self.bounds.min).min(self.bounds.max)) - 2.0 * HYSTERESIS;
        let (own, other) = (self.field.config.priority, best.entry.field.config.priority);
        own < other || (own == other && at_least - self.ground_distance > best.effective_distance)
    }
}

impl Candidate<'_> {
    #[inline]
    fn beats(self, other: Self) -> bool {
        let rank = |candidate: Self| {
            (
                Reverse(candidate.entry.field.config.priority),
                candidate.effective_distance,
                candidate.entry.id,
            )
        };
        rank(self) < rank(other)
    }
}

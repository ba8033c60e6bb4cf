//! What is known of one solid while a crowd is parted.

use glam::Vec3;

use super::{Perch, Solid};
use crate::frame::direction::flatten;
use crate::geometry::{Aabb, Capsule, Planes};

/// A solid is paired with all that it could touch after a push of this share of its radius.
pub(super) const REACH: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    /// The part of its shift that has been swept against the surface.
    pub(super) cleared: Vec3,
    /// What those sweeps met, and what it was found to touch.
    pub(super) walls: Planes,
    /// Whether what it touches has been looked for.
    pub(super) has_queried_walls: bool,
    /// The last pass in which its pairs must be looked at. Passes count from 1.
    pub(super) awake_until: u32,
    pub(super) is_paired: bool,
    /// Another member of its island, or itself.
    pub(super) link: u32,
    /// How many earlier solids began the tick in the same place.
    pub(super) place_in_heap: u32,
    /// What it stood on in its step.
    pub(super) perch: Option<Perch>,
    /// The place of that solid in the list.
    pub(super) carrier: Option<u32>,
    /// The part of its shift that comes from being carried.
    pub(super) carried: Vec3,
    /// Its shift when its neighbours were last looked for. One that is not sound has none.
    paired_at: Option<Vec3>,
}

impl Member {
    /// Clears what the crowd sets in `solid`. Its first search for neighbours is taken as done.
    #[inline]
    pub(super) fn new(solid: &mut Solid) -> Self {
        (solid.shift, solid.kick) = (Vec3::ZERO, Vec3::ZERO);
        let paired_at = solid.is_sound().then_some(Vec3::ZERO);
        Self { perch: solid.perch.take(), paired_at, awake_until: 1, ..Self::default() }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.paired_at.is_some()
    }

    /// Whether its neighbours must be looked for again. If so, that is taken as done.
    #[inline]
    pub(super) fn needs_pairing(&mut self, solid: &Solid) -> bool {
        let is_far = |shift: Vec3| solid.shift.distance(shift) > REACH * solid.capsule.radius;
        let needed = self.paired_at.is_some_and(is_far);
        if needed {
            self.paired_at = Some(solid.shift);
            self.wake();
        }
        needed
    }

    pub(super) fn wake(&mut self) {
        self.awake_until = 1;
    }

    pub(super) fn rest(&mut self) {
        self.awake_until = 0;
    }

    /// How it moves under a unit push along `direction`.
    pub(super) fn response(&self, solid: &Solid, direction: Vec3) -> Vec3 {
        solid.confined(self.walls.slide(solid.confined(direction))) / solid.mass
    }
}

impl Solid {
    pub(super) fn shifted(&self) -> Capsule {
        self.capsule.moved(self.shift)
    }

    /// Where to look for its neighbours.
    #[inline]
    pub(super) fn region(&self) -> Aabb {
        self.shifted().bounds().swept(-self.travel).grown(REACH * self.capsule.radius)
    }

    /// The part of `vector` along its deck and in its ring.
    pub(super) fn confined(&self, vector: Vec3) -> Vec3 {
        match (self.deck, self.ring) {
            (Some(deck), Some(ring)) => {
                vector.project_onto_normalized(deck.cross(ring).normalize_or(Vec3::X))
            }
            (Some(normal), None) | (None, Some(normal)) => flatten(vector, normal),
            (None, None) => vector,
        }
    }
}

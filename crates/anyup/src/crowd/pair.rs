//! Parting two solids.

use glam::Vec3;

use super::Solid;
use crate::frame::direction::{flatten, turn};
use crate::geometry::{Aabb, Approach, Capsule, Planes};
use crate::surface::{Piece, PieceId};

/// A solid is paired with all that it could touch after a push of this share of its radius.
const REACH: f32 = 0.5;
/// An overlap of this share of the lesser radius is left alone: 2 mm between people.
const SLOP: f32 = 0.005;
/// The most overlap that is left alone, in metres.
const MOST_SLOP: f32 = 0.005;

/// What is known of one solid during the pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    /// The part of its shift that has been swept against the surface.
    pub(super) cleared: Vec3,
    /// What those sweeps met.
    pub(super) walls: Planes,
    /// The pass after the last one that moved it.
    pub(super) moved_in: u32,
    /// Its shift when its pairs were found.
    paired_at: Vec3,
}

impl Member {
    /// The region in which to look for its pairs.
    pub(super) fn claim(&mut self, solid: &Solid) -> Aabb {
        self.paired_at = solid.shift;
        if !solid.is_sound() {
            return Aabb::EMPTY;
        }
        solid.shifted().bounds().swept(-solid.travel).grown(REACH * solid.capsule.radius)
    }

    pub(super) fn has_strayed(&self, solid: &Solid) -> bool {
        solid.shift.distance(self.paired_at) > REACH * solid.capsule.radius
    }

    /// How it moves under a unit push along `direction`.
    fn response(&self, solid: &Solid, direction: Vec3) -> Vec3 {
        solid.confined(self.walls.slide(solid.confined(direction))) / solid.mass
    }
}

impl Solid {
    fn shifted(&self) -> Capsule {
        self.capsule.moved(self.shift)
    }

    /// The part of `vector` along its deck and in its ring.
    fn confined(&self, vector: Vec3) -> Vec3 {
        match (self.deck, self.ring) {
            (Some(deck), Some(ring)) => {
                vector.project_onto_normalized(deck.cross(ring).normalize_or(Vec3::X))
            }
            (Some(normal), None) | (None, Some(normal)) => flatten(vector, normal),
            (None, None) => vector,
        }
    }
}

/// Two solids that are near each other, by their places in the list. The first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair([u32; 2]);

impl Pair {
    /// The pair of these two, if they can meet.
    pub(super) fn near(first: u32, second: u32, solids: &[Solid]) -> Option<Self> {
        let [a, b] = [first, second].map(|index| &solids[index as usize]);
        let reach = REACH * (a.capsule.radius + b.capsule.radius) + a.travel.distance(b.travel);
        (a.layers.meets(b.layers) && approach(a, b).gap <= reach)
            .then_some(Self([first.min(second), first.max(second)]))
    }

    fn indices(self) -> [usize; 2] {
        self.0.map(|index| index as usize)
    }

    /// Bumps two that met during the tick, along the normal that they met on. By its end they may
    /// be most of the way through each other, or past.
    pub(super) fn undo_passing(self, solids: &mut [Solid]) {
        let Ok([a, b]) = solids.get_disjoint_mut(self.indices()) else { return };
        let travel = b.travel - a.travel;
        if travel.length() < 0.5 * a.capsule.radius.min(b.capsule.radius) {
            return;
        }
        let obstacle = Piece::capsule(PieceId::default(), a.capsule);
        if let Some(impact) = obstacle.sweep(b.capsule.moved(-travel), travel, 1.0) {
            let normal = impact.contact.normal;
            let depth = -(travel * (1.0 - impact.share) + b.shift - a.shift).dot(normal);
            let free = Member::default();
            push([a, b], [&free, &free], normal, depth.max(0.0));
        }
    }

    /// Pushes the two apart if they overlap, and returns whether they did.
    pub(super) fn part(self, solids: &mut [Solid], members: &mut [Member], pass: u32) -> bool {
        let [first, second] = self.indices();
        if members[first].moved_in.max(members[second].moved_in) < pass {
            return false;
        }
        let Ok([a, b]) = solids.get_disjoint_mut([first, second]) else { return false };
        let nearest = approach(a, b);
        if nearest.gap >= -(SLOP * a.capsule.radius.min(b.capsule.radius)).min(MOST_SLOP) {
            return false;
        }
        let normal = self.way_apart(a, b, nearest);
        let moved = push([a, b], [&members[first], &members[second]], normal, -nearest.gap);
        if moved {
            (members[first].moved_in, members[second].moved_in) = (pass + 1, pass + 1);
        }
        moved
    }

    /// The direction in which to push `b` from `a`. One that stands on the other's head, or in the
    /// very same place, is sent off to a side.
    fn way_apart(self, a: &Solid, b: &Solid, nearest: Approach) -> Vec3 {
        /// The least sideways part of a push.
        const SLIP: f32 = 0.5;
        /// A sideways part, or a distance between axes in metres, under this has no direction.
        const NONE: f32 = 1e-4;
        /// Turning by this many radians again and again never gives the same direction twice.
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let axis = a.deck.or(b.deck).or_else(|| a.capsule.axis().span().try_normalize());
        let Some(axis) = axis else { return nearest.normal };
        let ring = a.ring.or(b.ring);
        let coincide = nearest.gap + a.capsule.radius + b.capsule.radius < NONE;
        let level = flatten(nearest.normal, axis);
        let sideways = ring.map_or(level, |ring| flatten(level, ring));
        if !coincide && level.length() >= SLIP {
            return nearest.normal;
        }
        let side = match ring {
            _ if !coincide && sideways.length() > NONE => sideways.normalize(),
            Some(ring) => axis.cross(ring).normalize_or(nearest.normal),
            None => turn(axis.any_orthonormal_vector(), axis, GOLDEN_ANGLE * self.0[1] as f32),
        };
        let along = if coincide { 0.0 } else { nearest.normal.dot(axis) };
        (side * SLIP + axis * along).normalize()
    }
}

/// Where `a` comes nearest to `b`, as both are shifted now.
#[inline]
fn approach(a: &Solid, b: &Solid) -> Approach {
    let nearest = a.shifted().approach(b.shifted().axis());
    Approach { gap: nearest.gap - b.capsule.radius, ..nearest }
}

/// Moves the second from the first by `depth` along `normal`, and stops them from closing in.
/// Returns whether either could move.
fn push([a, b]: [&mut Solid; 2], members: [&Member; 2], normal: Vec3, depth: f32) -> bool {
    /// Where they can only move askew to the normal, they go at most this many depths.
    const MOST_ASKEW: f32 = 2.0;
    let responses = [members[0].response(a, -normal), members[1].response(b, normal)];
    let apart = responses[1] - responses[0];
    let ease = apart.dot(normal).max(apart.length() / MOST_ASKEW);
    // Responses this far under those of free solids are rounding: both are held fast.
    if ease <= 1e-3 / a.mass.max(b.mass) {
        return false;
    }
    let closing = (a.velocity + a.kick - b.velocity - b.kick).dot(normal).max(0.0);
    let bump = closing * (1.0 + a.bounce.min(b.bounce).clamp(0.0, 1.0));
    for (solid, response) in [a, b].into_iter().zip(responses) {
        solid.shift += response * (depth / ease);
        solid.kick += response * (bump / ease);
    }
    true
}

//! Parting two solids.

use glam::Vec3;

use super::member::{Member, REACH};
use super::perch::lift;
use super::{Meeting, Solid};
use crate::frame::direction::{flatten, turn};
use crate::geometry::ClosestPoint;
use crate::surface::{FirstTouch, Piece, PieceId};

/// An overlap of this share of the lesser radius is left alone: 2 mm between people.
const SLOP: f32 = 0.005;
/// The most overlap that is left alone, in metres.
const MOST_SLOP: f32 = 0.005;

/// Two solids that are near each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    /// The first solid of their island.
    pub(super) island: u32,
    /// Their places in the list, in order.
    pub(super) solids: [u32; 2],
}

impl Pair {
    /// The pair of these two, if they can meet.
    #[inline(never)]
    pub(super) fn near(first: u32, second: u32, solids: &[Solid]) -> Option<Self> {
        let [a, b] = [first, second].map(|index| &solids[index as usize]);
        let reach = REACH * (a.capsule.radius + b.capsule.radius) + a.travel.distance(b.travel);
        let collide = a.layers.meets(b.in_layers) && b.layers.meets(a.in_layers);
        (first != second && collide && approach(a, b).gap <= reach)
            .then_some(Self { island: 0, solids: [first.min(second), first.max(second)] })
    }

    pub(super) fn shares_island(&self, other: &Self) -> bool {
        self.island == other.island
    }

    pub(super) fn indices(self) -> [usize; 2] {
        self.solids.map(|index| index as usize)
    }

    /// Where the two first touched in this tick, if they did. Ask before either is pushed.
    pub(super) fn meeting(self, solids: &[Solid]) -> Option<Meeting> {
        let [first, second] = self.indices();
        let (a, b) = (&solids[first], &solids[second]);
        let (point, normal) = match first_touch(a, b) {
            Some(touch) => {
                (touch.contact.point - a.travel * (1.0 - touch.share), touch.contact.normal)
            }
            None => Some(approach(a, b))
                .filter(|nearest| nearest.gap < 0.0)
                .map(|nearest| (nearest.point, nearest.normal))?,
        };
        let speed = (a.velocity - b.velocity).dot(normal).max(0.0);
        Some(Meeting { first, second, point, normal, speed })
    }

    /// If the two began in one place, moves the second out to its own place on a spiral, as the
    /// seeds of a sunflower lie. Pushing a heap apart pair by pair would take far longer.
    pub(super) fn break_up_heap(self, solids: &mut [Solid], members: &mut [Member]) {
        /// Solids within this share of a radius of each other are in one place.
        const TOGETHER: f32 = 0.1;
        /// Place `n` is `SPREAD * sqrt(n + HOLLOW)` radii out, which keeps all two radii apart.
        const SPREAD: f32 = 1.25;
        const HOLLOW: f32 = 1.6;
        let [first, second] = self.indices();
        let Ok([a, b]) = solids.get_disjoint_mut([first, second]) else { return };
        let apart = (a.capsule.start - a.travel).distance(b.capsule.start - b.travel);
        let Some(axis) = upright(b, a).filter(|_| apart < TOGETHER * b.capsule.radius) else {
            return;
        };
        let place = members[second].place_in_heap.max(members[first].place_in_heap + 1);
        members[second].place_in_heap = place;
        let radii = match b.ring {
            Some(_) => 2.0 * place.div_ceil(2) as f32,
            None => SPREAD * (place as f32 + HOLLOW).sqrt(),
        };
        b.shift = b.confined(nth_side(place, axis, b.ring) * (radii * b.capsule.radius));
    }

    /// Bumps two that met during the tick, along the normal that they met on. By its end they may
    /// be most of the way through each other, or past.
    pub(super) fn resolve_tunnelling(self, solids: &mut [Solid], members: &[Member]) {
        let members = self.indices().map(|index| &members[index]);
        let Ok([a, b]) = solids.get_disjoint_mut(self.indices()) else { return };
        let travel = b.travel - a.travel;
        if travel.length() < 0.5 * a.capsule.radius.min(b.capsule.radius) {
            return;
        }
        if let Some(impact) = first_touch(a, b) {
            let normal = impact.contact.normal;
            let depth = -(travel * (1.0 - impact.share) + b.shift - a.shift).dot(normal);
            let depth = depth.max(0.0);
            _ = lift([a, b], members, normal, depth) || push([a, b], members, normal, depth);
        }
    }

    /// Whether the two overlap by more than so many times their [`slop`].
    pub(super) fn overlaps_by(self, slops: f32, solids: &[Solid]) -> bool {
        let [a, b] = self.indices().map(|index| &solids[index]);
        approach(a, b).gap < -slops * slop(a, b)
    }

    /// Pushes the two apart if they overlap, and returns whether they did.
    pub(super) fn part(self, solids: &mut [Solid], members: &mut [Member], pass: u32) -> bool {
        let [first, second] = self.indices();
        if members[first].awake_until.max(members[second].awake_until) < pass {
            return false;
        }
        let Ok([a, b]) = solids.get_disjoint_mut([first, second]) else { return false };
        let nearest = approach(a, b);
        if nearest.gap >= -slop(a, b) {
            return false;
        }
        let (normal, both) = (self.way_apart(a, b, nearest), [&members[first], &members[second]]);
        let moved = lift([a, b], both, nearest.normal, -nearest.gap)
            || push([a, b], both, normal, -nearest.gap);
        if moved {
            (members[first].awake_until, members[second].awake_until) = (pass + 1, pass + 1);
        }
        moved
    }

    /// The direction in which to push `b` from `a`. One that is over the other and cannot stand
    /// there, or is in the very same place, is sent off to a side.
    fn way_apart(self, a: &Solid, b: &Solid, nearest: ClosestPoint) -> Vec3 {
        /// The least sideways part of a push.
        const SLIP: f32 = 0.5;
        /// A sideways part, or a distance between axes in metres, under this has no direction.
        const NONE: f32 = 1e-4;
        let Some(axis) = upright(a, b) else { return nearest.normal };
        let ring = a.ring.or(b.ring);
        let coincide = nearest.gap + a.capsule.radius + b.capsule.radius < NONE;
        let level = flatten(nearest.normal, axis);
        let sideways = ring.map_or(level, |ring| flatten(level, ring));
        if !coincide && level.length() >= SLIP {
            return nearest.normal;
        }
        let side = match !coincide && sideways.length() > NONE {
            true => sideways.normalize(),
            false => nth_side(self.solids[1], axis, ring),
        };
        let along = if coincide { 0.0 } else { nearest.normal.dot(axis) };
        (side * SLIP + axis * along).normalize()
    }
}

/// Where `b` first touched `a` in this tick, as `a` sees it.
fn first_touch(a: &Solid, b: &Solid) -> Option<FirstTouch> {
    let travel = b.travel - a.travel;
    Piece::capsule(PieceId::default(), a.capsule).sweep(b.capsule.moved(-travel), travel, 1.0)
}

/// The overlap that is left alone between the two, in metres.
pub(super) fn slop(a: &Solid, b: &Solid) -> f32 {
    (SLOP * a.capsule.radius.min(b.capsule.radius)).min(MOST_SLOP)
}

/// The unit direction along which the two stand, if they stand.
fn upright(a: &Solid, b: &Solid) -> Option<Vec3> {
    a.deck.or(b.deck).or_else(|| a.capsule.axis().span().try_normalize())
}

/// One of a series of unit directions square to `axis` that are spread evenly round it, or in a
/// ring go left and right by turns.
fn nth_side(n: u32, axis: Vec3, ring: Option<Vec3>) -> Vec3 {
    /// Turning by this many radians again and again never gives the same direction twice.
    const GOLDEN_ANGLE: f32 = 2.399_963;
    match ring.and_then(|ring| axis.cross(ring).try_normalize()) {
        Some(along) if n.is_multiple_of(2) => along,
        Some(along) => -along,
        None => turn(axis.any_orthonormal_vector(), axis, GOLDEN_ANGLE * n as f32),
    }
}

/// Where `a` comes nearest to `b`, as both are shifted now.
#[inline]
pub(super) fn approach(a: &Solid, b: &Solid) -> ClosestPoint {
    let nearest = a.shifted().approach(b.shifted().axis());
    ClosestPoint { gap: nearest.gap - b.capsule.radius, ..nearest }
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

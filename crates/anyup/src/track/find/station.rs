//! Taking one step along the middle of a deck.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use crate::frame::direction::{angle, carry, flatten};
use crate::sort::Sort;
use crate::track::{Foot, Probe, Stop, Walk};

/// A walk stops where the deck has curled this far, in radians. A pipe then looks like a road whose
/// middle is wherever one stands, and a half pipe like one whose middle is its floor.
pub(super) const CURL: f32 = FRAC_PI_2;
/// It goes straight on while that is free for this many widths of the road. So it keeps to its own
/// road at a crossing.
const FREE: f32 = 1.5;
/// How far it looks for a way on, in widths.
const SIGHT: f32 = 3.0;
/// One part of a road is at most this many times as wide as the part before.
pub(super) const WIDER: f32 = 4.0;
/// The turns that it tries, to each side, in degrees.
const TURNS: [f32; 8] = [6.0, 12.0, 20.0, 30.0, 42.0, 56.0, 72.0, 90.0];

/// A place on the way, in the middle of the deck and heading along it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) foot: Foot,
    /// How wide the road has been lately, in metres.
    pub(super) width: f32,
    /// From the start, in metres.
    pub(super) distance: f32,
    /// How far it has come with no edge on either side, in metres.
    pub(super) open_for: f32,
    /// How far it must yet go past a junction before the deck's middle is the road's, in metres.
    pub(super) in_junction_for: f32,
    /// Whether the deck has an edge on both sides, or curls away, about where the road's would be.
    pub(super) is_on_a_road: bool,
    /// Whether the deck curls away on both sides.
    pub(super) is_in_pipe: bool,
    /// Whether it was reached by a jump.
    pub(super) by_air: bool,
}

/// A straight walk at an angle to a station's heading.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// In radians; positive is to the left.
    pub(super) angle: f32,
    pub(super) walk: Walk,
}

impl Station {
    /// At `foot`, on a road that has an edge there or a little further on. It is a road of up to
    /// `longest` metres, and so is far narrower than that.
    pub(super) fn first(foot: Foot, probe: &Probe, longest: f32) -> Option<Self> {
        /// The widest road, in strides.
        const WIDEST: f32 = 80.0;
        let reach = (WIDEST * probe.stride()).min(longest / PI);
        // The start may be on a crossing, so the narrowest of a few places counts.
        let widths = [0.0, 4.0, 8.0, 12.0].into_iter().filter_map(|strides| {
            let on = probe.walk(foot, strides * probe.stride());
            let sides = probe.sides(on.end, reach, CURL);
            let is_road = !on.met_an_edge() && sides.iter().all(|side| side.stop != Stop::Reach);
            is_road.then(|| sides[0].length + sides[1].length)
        });
        Some(Self::new(foot, widths.reduce(f32::min)?, probe))
    }

    pub(super) fn new(foot: Foot, width: f32, probe: &Probe) -> Self {
        Self {
            foot,
            width: width.max(2.0 * probe.step_length()),
            distance: 0.0,
            open_for: 0.0,
            in_junction_for: 0.0,
            is_on_a_road: true,
            is_in_pipe: false,
            by_air: false,
        }
    }

    /// How far it is to the next station, in metres.
    pub(super) fn step(&self, probe: &Probe) -> f32 {
        (0.25 * self.width).clamp(probe.step_length(), 4.0 * probe.stride())
    }

    /// How far to each side it looks for an edge, in metres.
    pub(super) fn side_reach(&self, probe: &Probe) -> f32 {
        (FREE * self.width).max(probe.widest())
    }

    /// The station at `foot`, which follows this one.
    pub(super) fn followed_by(&self, foot: Foot) -> Self {
        let distance = self.distance + foot.point.distance(self.foot.point);
        Self { foot, distance, by_air: false, ..*self }
    }

    /// Whether the deck at `foot` is a road like this one.
    pub(super) fn is_road_at(&self, foot: Foot, probe: &Probe) -> bool {
        self.is_road_between(probe.sides(foot, self.side_reach(probe), CURL))
    }

    fn is_road_between(&self, [left, right]: [Walk; 2]) -> bool {
        left.stop != Stop::Reach
            && right.stop != Stop::Reach
            && left.length + right.length < WIDER * self.width
    }

    /// The next station, or `None` if the road ends within about a width.
    pub(super) fn advance(&self, probe: &Probe) -> Option<Self> {
        let angle = self.steer(probe)?;
        let walk = probe.walk(self.foot.turned(angle), self.step(probe));
        (walk.length > 0.25 * probe.step_length()).then(|| self.centered(walk.end, angle, probe))
    }

    /// The turn toward the longest way on, where a sharp turn counts for less than a slight one.
    fn steer(&self, probe: &Probe) -> Option<f32> {
        /// A turn must be this much better than going straight, or a slanting lip would turn it.
        const WORTHWHILE: f32 = 1.15;
        /// A way on is longer than this many widths. So it never turns round in a dead end.
        const SHORTEST: f32 = 1.05;
        let free = FREE * self.width;
        let straight = probe.walk_until_curl(self.foot, free, CURL);
        if !straight.met_an_edge()
            && self.passable(0.0, straight, probe) >= straight.length.min(self.width)
        {
            return Some(0.0);
        }
        let mut ways: Vec<Opening> = self.openings(probe).collect();
        let worth = |angle: f32, length: f32| {
            let cos = libm::cosf(angle);
            length * if angle == 0.0 { WORTHWHILE } else { 0.3 + 0.7 * cos * cos * cos * cos }
        };
        ways.sort_stably_by(|a, b| {
            worth(b.angle, b.walk.length).total_cmp(&worth(a.angle, a.walk.length))
        });
        let (mut best, mut most, mut longest) = (0.0, 0.0, 0f32);
        for Opening { angle, walk } in ways {
            if worth(angle, walk.length) > most || walk.length > longest {
                let length = self.passable(angle, walk, probe);
                longest = longest.max(length);
                if worth(angle, length) > most {
                    (best, most) = (angle, worth(angle, length));
                }
            }
        }
        (longest > SHORTEST * self.width).then_some(best)
    }

    /// Straight ahead, and then each turn to the left and to the right.
    pub(super) fn openings(&self, probe: &Probe) -> impl Iterator<Item = Opening> {
        let angles = [0.0].into_iter().chain(TURNS.into_iter().flat_map(|turn| [turn, -turn]));
        angles.map(f32::to_radians).map(|angle| Opening {
            angle,
            walk: probe.walk_until_curl(self.foot.turned(angle), SIGHT * self.width, CURL),
        })
    }

    /// How much of a walk at `angle` is wide enough for a ship, which a gap in a fence is not.
    pub(super) fn passable(&self, angle: f32, walk: Walk, probe: &Probe) -> f32 {
        let foot = self.foot.turned(angle);
        let flanks = [-1.0, 1.0].into_iter().filter_map(|side| {
            let flank = probe.shifted(foot, side * probe.ship.radius)?;
            Some(probe.walk_until_curl(flank, walk.length, CURL)).filter(Walk::met_an_edge)
        });
        flanks.fold(walk.length, |least, flank| least.min(flank.length))
    }

    /// How far to its right `other` is, if that is abreast of it on the same road, heading either way.
    pub(super) fn abreast_of(&self, other: &Self, probe: &Probe) -> Option<f32> {
        let (own, old) = (self.foot, other.foot);
        let apart = old.point - own.point;
        if apart.length_squared() > self.width * self.width
            || apart.dot(own.heading()).abs() > 0.6 * self.step(probe).max(other.step(probe))
            || own.heading().dot(old.heading()).abs() < 0.95
        {
            return None;
        }
        let leads_there = |aside: &f32| {
            probe.shifted(own, *aside).is_some_and(|foot| {
                let miss = flatten(old.point - foot.point, foot.heading()).length();
                // However wide a road is, the ground under it is another deck.
                let height = 0.5 * (old.point - foot.point).dot(foot.up() + old.up()).abs();
                miss < (0.1 * self.width).max(probe.step_length())
                    && height < probe.step_length()
                    && foot.up().dot(old.up()) > 0.7
            })
        };
        if self.is_in_pipe {
            let round = angle(own.up(), old.up()) * self.width / PI;
            return [round, -round].into_iter().find(leads_there);
        }
        Some(apart.dot(own.frame.right()))
            .filter(|aside| aside.abs() < 0.4 * self.width)
            .filter(leads_there)
    }

    /// The station near `foot`, moved toward the middle of the deck. It got there by a `turn`.
    fn centered(&self, foot: Foot, turn: f32, probe: &Probe) -> Self {
        /// It moves sideways by at most this share of a step.
        const SWERVE: f32 = 0.35;
        /// Where the deck is this many times its usual width, its middle says nothing of the road.
        const JUNCTION: f32 = 1.3;
        /// The usual width is that of about this many widths of road.
        const MEMORY: f32 = 5.0;
        let step = self.step(probe);
        let [left, right] = probe.sides(foot, self.side_reach(probe), CURL);
        let across = left.length + right.length;
        let keep_off = |room: f32| (room - left.length).max(0.0) - (room - right.length).max(0.0);
        let is_in_pipe = left.stop == Stop::Curl && right.stop == Stop::Curl;
        let axis = is_in_pipe.then(|| axis(foot, left, right)).flatten();
        // In the very middle of a slanting crossing the deck is narrow again, so a junction lasts.
        let in_junction_for = match across < JUNCTION * self.width {
            true => self.in_junction_for - step,
            false => FREE * self.width,
        };
        let mut shift = match in_junction_for <= 0.0 {
            true => 0.5 * (right.length - left.length),
            false => keep_off(0.4 * self.width),
        };
        // While it steers round an obstacle, centring must not pull it back toward that.
        if shift * turn > 0.0 {
            shift = keep_off(0.25 * across.min(self.width));
        }
        // In a pipe it keeps its place round the wall, and so comes out on the floor.
        if let Some(axis) = axis {
            let (held, side) =
                (carry(self.foot.up(), self.foot.heading(), axis), foot.frame.right());
            shift += held.dot(side) * right.end.up().dot(side).signum() * right.length / CURL;
        }
        let foot = probe.shifted(foot, shift.clamp(-SWERVE * step, SWERVE * step)).unwrap_or(foot);

        let open_sides = [left, right].iter().filter(|side| side.stop == Stop::Reach).count();
        let widening = if open_sides > 0 { 0.0 } else { across.min(2.0 * self.width) - self.width };
        Self {
            width: (self.width + widening * step / (MEMORY * self.width))
                .max(2.0 * probe.step_length()),
            open_for: if open_sides == 2 { self.open_for + step } else { 0.0 },
            in_junction_for,
            is_on_a_road: self.is_road_between([left, right]),
            is_in_pipe,
            ..self.followed_by(foot.facing(axis.unwrap_or(foot.point - self.foot.point)))
        }
    }
}

/// The direction of the pipe at `foot`, which is square to the normals all round it.
fn axis(foot: Foot, left: Walk, right: Walk) -> Option<Vec3> {
    let axis = (right.end.up() - left.end.up()).cross(foot.up()).try_normalize()?;
    Some(axis * axis.dot(foot.heading()).signum())
}

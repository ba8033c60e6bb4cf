//! Which lanes beside the route a ship can drive in.

use glam::Vec3;

use crate::frame::direction::flatten;
use crate::race::scout::Scout;
use crate::surface::Hit;
use crate::track::Walls;

/// Lanes on each side of the one on the route.
pub(super) const SIDE_LANES: i32 = 15;
/// Those of them that are always looked at. The rest are for getting round something wide.
pub(super) const USUAL_LANES: i32 = 4;

/// The lane that is nearest to `offset` metres right of the route.
pub(super) fn nearest(offset: f32, scout: Scout) -> i32 {
    (libm::roundf(offset / scout.lane_width()) as i32).clamp(-SIDE_LANES, SIDE_LANES)
}

/// A set of lanes, which are numbered from the route; positive is to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lanes(pub(super) u32);

impl Lanes {
    pub(super) const ALL: Self = Self(u32::MAX);

    fn add(&mut self, lane: i32) {
        self.0 |= 1 << (lane + SIDE_LANES);
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has(self, lane: i32) -> bool {
        lane.abs() <= SIDE_LANES && self.0 & (1 << (lane + SIDE_LANES)) != 0
    }
}

/// The lanes across a short stretch of the track.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Those that have deck under and beside them, and nothing in their way. Outer lanes that were
    /// not looked at count as open if the deck goes on toward them.
    pub(super) open: Lanes,
    /// Those that have a boost pad.
    pub(super) pads: Lanes,
}

/// A stretch that is being looked at.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    onward: Vec3,
    length: f32,
    scout: Scout<'a>,
}

impl Row {
    /// Looks at `length` metres `onward` from the deck at the `middle`, out to lane `breadth` at
    /// least. It works outward, so that lanes curve with a pipe.
    pub(super) fn scan(middle: Hit, onward: Vec3, length: f32, breadth: i32, scout: Scout) -> Self {
        /// On a narrow track, one lane each side needs only this many radii of deck beyond it.
        const MARGIN: f32 = 1.6;
        let (mut row, stretch) = (Self::default(), Stretch { onward, length, scout });
        let middle_is_clear = scout.is_clear(middle, onward, length);
        // What stands on the route itself must not hide the way round it.
        let walls = if middle_is_clear { Walls::Block } else { Walls::Ignore };
        let at =
            |deck, side: i32, width| scout.probe.beside(deck, onward * side as f32, width, walls);
        let mut sides = [-1, 1].map(|side| (side, at(middle, side, scout.lane_width())));
        if middle_is_clear && sides[0].1.is_some() == sides[1].1.is_some() {
            row.add(0, middle, stretch);
        }
        let mut last = (breadth + 1).max(USUAL_LANES);
        for lane in 1..=SIDE_LANES {
            if row.open == Lanes::default() {
                last = last.max(lane + 2);
            }
            for (side, next) in &mut sides {
                let Some(deck) = *next else { continue };
                if lane > last {
                    row.open.add(lane * *side);
                    continue;
                }
                *next = at(deck, *side, scout.lane_width());
                let has_room = next.is_some()
                    || (lane == 1 && at(deck, *side, MARGIN * scout.config.radius).is_some());
                if has_room && scout.is_clear(deck, onward, length) {
                    row.add(lane * *side, deck, stretch);
                }
            }
        }
        row
    }

    /// Opens a lane unless it does harm, and notes a pad.
    fn add(&mut self, lane: i32, deck: Hit, Stretch { onward, length, scout }: Stretch) {
        let patches = scout.probe.patches(deck.point, flatten(onward, deck.smooth_normal) * length);
        if !patches.is_harmful {
            self.open.add(lane);
        }
        if patches.has_pad {
            self.pads.add(lane);
        }
    }
}

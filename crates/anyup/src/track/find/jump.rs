//! Finding the road that goes on beyond a gap.

use super::search::Search;
use super::station::{CURL, Station, WIDER};
use crate::track::{Foot, Stop};

/// The ways in which it tries to take off, in degrees from straight on.
const TURNS: [f32; 7] = [0.0, 7.0, -7.0, 15.0, -15.0, 28.0, -28.0];

impl Search<'_> {
    /// Jumps from the end of the path to the nearest road that has not been tried, if there is one.
    pub(super) fn jump(&mut self) -> bool {
        /// Trying every speed and turn uses as much of its range as a walk of this many strides.
        const EFFORT: f32 = 20.0;
        if !self.has_room() {
            return false;
        }
        let (lip, probe, furthest) = (self.last(), self.probe, 0.5 * self.range);
        self.range -= EFFORT * probe.stride();
        let landing = TURNS.into_iter().find_map(|turn| {
            let foot = lip.foot.turned(turn.to_radians());
            let mut landings =
                probe.jump_speeds().rev().filter_map(|it| probe.fly_within(foot, it, furthest));
            landings.find_map(|landing| self.road_at(landing.foot, &lip))
        });
        self.path.extend(landing);
        landing.is_some()
    }

    /// The station at `foot`, if that is on a road like the one that ends at `lip`.
    fn road_at(&self, foot: Foot, lip: &Station) -> Option<Station> {
        /// A jump may close a circuit if it lands within this many widths of the start.
        const CLOSING: f32 = 4.0;
        let probe = &self.probe;
        let is_closing = |old: &Station| {
            let is_first =
                old.distance < CLOSING * old.width && lip.distance > 2.0 * CLOSING * old.width;
            is_first && old.foot.heading().dot(foot.heading()) > 0.7
        };
        let [left, right] =
            probe.sides(foot, lip.side_reach(probe).max(0.5 * WIDER * lip.width), CURL);
        let width = left.length + right.length;
        let is_road = left.stop != Stop::Reach
            && right.stop != Stop::Reach
            && (lip.width / WIDER..lip.width * WIDER).contains(&width)
            && !probe.walk_until_curl(foot, 0.5 * width, CURL).met_an_edge();
        let is_new = || {
            // A trail that strayed over the ground under a road has not tried that road.
            let mut explored = (self.explored(foot, 0.0))
                .filter(|old| old.is_on_a_road && old.foot.point != lip.foot.point);
            explored.all(|old| is_closing(old) || self.is_run_up(old, foot, lip))
        };
        (is_road && is_new()).then(|| Station {
            by_air: true,
            distance: lip.followed_by(foot).distance,
            ..Station::new(foot, width, probe)
        })
    }

    /// Whether `old` is just before the `lip`, and is near a landing at `foot` only because the gap
    /// is short.
    fn is_run_up(&self, old: &Station, foot: Foot, lip: &Station) -> bool {
        let behind = lip.distance - old.distance;
        (0.0..old.width).contains(&behind)
            && (foot.point - lip.foot.point).dot(lip.foot.heading()) > 0.0
    }
}

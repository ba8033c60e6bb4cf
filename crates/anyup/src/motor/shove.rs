//! Being pushed by moving bodies.
//!
//! Each body sees the capsule come from where that body would have carried it, and slides it from
//! there. So nothing is passed through, at any speed.

use glam::Vec3;

use super::Motor;
use crate::frame::{Motion, rotation};
use crate::geometry::{Aabb, Capsule};
use crate::sort::Sort;
use crate::surface::{BodyId, BodySelection, Trail};

impl Motor<'_> {
    /// Moves by `travel`, as far as the bodies allow, and returns how far it went. `ridden` is the
    /// body that carries it.
    #[inline]
    pub(super) fn move_among_bodies(&mut self, travel: Vec3, ridden: Option<BodyId>) -> Vec3 {
        if travel == Vec3::ZERO && self.state.squash == 1.0 && !self.is_near_moving_body() {
            return Vec3::ZERO;
        }
        self.move_among_moving_bodies(travel, ridden)
    }

    /// Whether any body moves within reach of its centre, however its capsule lies.
    #[inline]
    fn is_near_moving_body(&self) -> bool {
        let reach = self.config.height.abs() + 2.0 * self.state.radius;
        let (bounds, mut is_near) = (Aabb::around(self.state.center, reach), false);
        self.context.surface.moving(bounds, self.config.layers, &mut |_| is_near = true);
        is_near
    }

    fn move_among_moving_bodies(&mut self, travel: Vec3, ridden: Option<BodyId>) -> Vec3 {
        let mut trails = std::mem::take(&mut self.room.shortlist.trails);
        trails.clear();
        self.find_trails(travel, &mut trails);
        // The bodies near it may all miss its hull. Then it must not move at all, since even a move
        // by zero would apply the rounding residue.
        let is_alone = trails.is_empty() && self.state.squash == 1.0;
        let went = match is_alone && travel == Vec3::ZERO {
            true => Vec3::ZERO,
            false => self.move_along(&mut trails, travel, ridden),
        };
        self.room.shortlist.trails = trails;
        went
    }

    /// Lets the body of each of the `trails` push the move by `travel`, and then makes that move.
    /// If they squeeze it, it shrinks or slips out.
    fn move_along(
        &mut self,
        trails: &mut Vec<Trail>,
        travel: Vec3,
        ridden: Option<BodyId>,
    ) -> Vec3 {
        let start = self.state.center;
        // The ridden body is sorted last, so that its push wins.
        trails.sort_distinct_by_key(|trail| (Some(trail.body) == ridden, trail.body));
        let (mut pushed, mut is_pushed) = (travel, false);
        for trail in trails.iter_mut() {
            let is_at_rest = || trail.point.distance(start + pushed) < 0.25 * self.room.tolerance();
            if Some(trail.body) != ridden || !is_at_rest() {
                pushed = self.pushed_by(trail, pushed);
                // The ground may undo this push exactly, and that is a squeeze too.
                is_pushed |= pushed != travel;
            }
        }
        if pushed != travel {
            self.find_trails(pushed, trails);
        }
        let mut went = self.along_ring(pushed);
        if went != Vec3::ZERO {
            self.room.select(BodySelection::Still);
            let slide = self.room.slide(self.hull(), went);
            self.room.select(BodySelection::All);
            went = slide.travel;
        }
        self.state.move_by(went);
        if self.state.squash < 1.0 || (went != travel && !trails.is_empty()) || is_pushed {
            let was_whole = self.state.squash == 1.0;
            went += self.stay_between(trails);
            self.resize_to_fit();
            if was_whole && self.state.squash < 1.0 {
                self.slip_out(start, trails);
            }
        }
        went
    }

    /// Adds the moving bodies that it may meet on a move by `travel`, and has no trail for yet.
    #[inline]
    pub(super) fn find_trails(&self, travel: Vec3, trails: &mut Vec<Trail>) {
        let (surface, hull, known) = (self.context.surface, self.hull(), trails.len());
        let (bounds, layers) = (hull.bounds().swept(travel), self.config.layers);
        let is_overrun = |body| self.state.overruns.may_have(body);
        Trail::gather(trails, hull.start, bounds, surface, layers, is_overrun);
        trails[known..].sort_distinct_by_key(|trail| trail.body);
    }

    /// What becomes of `travel` once the body of `trail` has pushed. The trail is moved along.
    ///
    /// A body that turns sees the capsule go round an arc, which is followed in short legs.
    fn pushed_by(&mut self, trail: &mut Trail, travel: Vec3) -> Vec3 {
        /// The longest leg of an arc, as a share of the radius.
        const LONGEST: f32 = 0.5;
        const MOST_LEGS: u32 = 64;
        let Some(motion) = self.context.surface.motion(trail.body) else { return travel };
        let Motion { before, now } = motion;
        let turns = before.rotation != now.rotation;
        let spin = if turns { rotation::to_scaled_axis(motion.turn()) } else { Vec3::ZERO };
        let (hull, straight) = (self.hull(), travel - (now.position - before.position));
        let arc = (straight - spin.cross(hull.start + 0.5 * straight - before.position)).length();
        let legs =
            if turns { ((arc / (LONGEST * hull.radius)) as u32).min(MOST_LEGS - 1) + 1 } else { 1 };
        let mut push = Vec3::ZERO;
        self.room.select(BodySelection::Only(trail.body));
        for leg in 1..=legs {
            // The body's pieces are at its last pose, so each leg is taken as seen from that.
            let share = leg as f32 / legs as f32;
            let view = Motion::new(if leg == legs { now } else { before.blend(now, share) }, now);
            let seen = |vector: Vec3| now.vector(view.before.local_vector(vector));
            let free = hull.start + travel * share + push;
            let (from, goal) = (trail.point, view.carry(free));
            let capsule = Capsule::new(from, from + seen(hull.end - hull.start), hull.radius);
            let mut slide = self.room.slide(capsule, goal - from);
            if slide.met.is_empty() {
                trail.point = goal;
                continue;
            }
            if turns {
                // A chord cuts inside the arc, and would draw it toward the axle. A tangent does not.
                let tangent = seen(straight) - spin.cross(from - now.position);
                slide = self.room.slide(capsule, tangent / legs as f32);
            }
            trail.point += slide.travel;
            push += Motion::new(now, view.before).carry(trail.point) - free;
        }
        self.room.select(BodySelection::All);
        travel + push
    }
}

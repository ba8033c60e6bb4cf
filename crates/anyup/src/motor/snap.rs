//! Snapping down onto the ground after a stride.

use glam::Vec3;

use super::{Ground, Motor};
use crate::gravity::FieldId;

impl Motor<'_> {
    /// Comes down onto the ground after a stride on `last` that a step lifted by `lift`.
    #[inline]
    pub(super) fn follow_ground(&mut self, last: Ground, lift: f32, dt: f32) -> Option<Ground> {
        let (start, field) = (self.state.center, self.state.field);
        let still_below = self.clings() || last.normal.dot(self.up()) > 0.0;
        // However short the snap distance, it follows the curve of what it runs on.
        let reach = self.config.snap_distance.max(self.room.slack(0.0));
        if self.snap_down(lift + if still_below { reach } else { 0.0 }) {
            self.resolve_overlaps();
            let ground = self.find_ground().or_else(|| self.stand_past_tip(start, field, dt));
            let ground = ground.or_else(|| self.scramble_for_ground());
            if let Some(ground) = ground.filter(|&ground| !self.runs_off(ground)) {
                return Some(ground);
            }
            self.state.center = start;
        }
        self.resolve_overlaps();
        None
    }

    /// Near a sharp peak, gravity can change direction during the drop from `start`. So it stands
    /// up again, and then tests the ground again.
    #[cold]
    fn stand_past_tip(&mut self, start: Vec3, field: Option<FieldId>, dt: f32) -> Option<Ground> {
        let before = self.checkpoint();
        if !self.clings() {
            self.stand_in_gravity(start, dt);
            self.resolve_overlaps();
        }
        let ground = self.find_ground().filter(|_| self.state.field == field);
        if ground.is_none() {
            self.rewind(before);
        }
        ground
    }

    /// Lowers it onto what is within `reach` below, if there is anything.
    #[inline]
    pub(super) fn snap_down(&mut self, reach: f32) -> bool {
        // It starts a little higher, to undo any sinking in. Most drops are short, and need no
        // more pieces than the stride did.
        let (up, above) = (self.up(), 2.0 * self.room.tolerance());
        let hull = self.hull().moved(up * above);
        let short = self.room.slack(0.0).min(reach);
        [short, reach].into_iter().any(|depth| {
            let Some(block) = self.room.sweep(hull, -up * (above + depth)) else { return false };
            let drop = block.share * (above + depth) - above;
            let bears = self.goes_on_from_ground(&block.contact);
            self.settle_by(-up * if bears { drop } else { drop.max(0.0) });
            true
        })
    }

    /// Whether `ground` is the lip of a ledge that it is too fast to curl round.
    #[inline]
    pub(super) fn runs_off(&self, ground: Ground) -> bool {
        /// The sine of the angle past an edge, 20°, up to which it could be a crack in the floor.
        const PAST: f32 = 0.34;
        let state = &self.state;
        let speed = state.own_velocity.length();
        !self.clings()
            && (ground.plane - ground.normal).dot(state.own_velocity) > PAST * speed
            && speed * speed > state.pull.length() * state.radius
            && self.ground_below(ground.point).is_none()
    }

    /// Corrects its place by `offset`, unless it stands still and that is only rounding, which
    /// would keep it from resting.
    #[inline]
    pub(super) fn settle_by(&mut self, offset: Vec3) {
        /// As a share of the room's `tolerance`, which is how far a graze may sink in.
        const ROUNDING: f32 = 0.02;
        if self.state.own_velocity != Vec3::ZERO
            || offset.length() > ROUNDING * self.room.tolerance()
        {
            self.state.move_by(offset);
        }
    }
}

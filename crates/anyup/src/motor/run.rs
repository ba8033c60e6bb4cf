//! One stride on the ground: along it, up steps and round walls.

use glam::Vec3;

use super::posture::UpChange;
use super::stairs::Steps;
use super::{Ground, Motor, MotorState};
use crate::frame::direction::carry;
use crate::geometry::Planes;
use crate::surface::Contact;

/// The centre goes further than the feet by at most this share. Round a sharp edge the feet stand
/// still, so it needs a bound.
pub(super) const MOST_CENTER_GAIN: f32 = 0.5;

/// The level `vector` tilted up or down into the plane with `normal`, at the same length. Seen from
/// above it points the same way, so a slope never turns a walker aside.
#[inline]
pub(super) fn along_plane(vector: Vec3, normal: Vec3, up: Vec3) -> Vec3 {
    let tilted = vector * normal.dot(up) - up * vector.dot(normal);
    let scale = (vector.length_squared() / tilted.length_squared()).sqrt();
    if scale <= f32::MAX { tilted * scale } else { vector }
}

impl Motor<'_> {
    /// Moves its feet over `ground` by the level `travel`, in `dt` seconds.
    pub(super) fn run(&mut self, ground: Ground, travel: Vec3, dt: f32) {
        let along = along_plane(travel, ground.plane, self.up());
        let (pace, start) = (self.center_speed_scale(along), *self.state);
        if !self.run_in_the_open(&start, ground, along * pace, dt) {
            self.run_with_sweeps(&start, ground, travel * pace, dt);
        }
    }

    /// Moves by `leg` along the `last` ground with no sweep, or else stays at the `start`.
    #[inline]
    fn run_in_the_open(&mut self, start: &MotorState, last: Ground, leg: Vec3, dt: f32) -> bool {
        let (length, changed_field) = (leg.length(), self.events.changed_field);
        if !self.may_be_in_the_open(length) {
            return false;
        }
        if length > 0.0 {
            self.state.move_by(leg);
        }
        self.stand_after_stride(start.center, dt);
        let Some(ground) = self.settle_in_the_open(last, length) else {
            (*self.state, self.events.changed_field) = (*start, changed_field);
            self.update_one_way_filter();
            return false;
        };
        self.stand_on(ground, dt);
        self.smooth_stair(start);
        true
    }

    #[inline(never)]
    fn run_with_sweeps(&mut self, start: &MotorState, ground: Ground, travel: Vec3, dt: f32) {
        let before = self.checkpoint();
        for steps in [Steps::Climb, Steps::Refuse] {
            let lift = self.slide_over(ground, travel, steps);
            let (velocity, up, slid_to) = (self.state.own_velocity, self.up(), self.state.center);
            self.stand_after_stride(start.center, dt);
            let found = self.follow_ground(ground, lift, dt);
            if let Some(ground) = found.or_else(|| self.scramble_back_to(ground, dt)) {
                self.stand_on(ground, dt);
                if self.scrambles() {
                    self.scramble_on(ground, travel.length());
                } else if self.ring.is_some() {
                    self.scramble_if_set_back(start.center, slid_to, travel.normalize_or_zero());
                }
                if steps == Steps::Climb && lift == 0.0 {
                    self.mount_grazed_step(ground, travel, dt);
                }
                return self.smooth_stair(start);
            }
            if lift == 0.0 {
                (self.state.ground, self.state.own_velocity) =
                    (None, along_plane(velocity, ground.normal, up));
                if self.scrambles() {
                    // It did not stand up in this stride, so nothing has put its feet back in the plane.
                    self.keep_to_ring();
                }
                return;
            }
            // There is no ground on top of the step. Try again, with the step as a wall.
            self.rewind(before);
        }
    }

    /// Stands in gravity. One that clings only samples that, and is aligned later by `stand_on`.
    #[inline]
    fn stand_after_stride(&mut self, from: Vec3, dt: f32) {
        if self.clings() {
            self.sample_gravity();
        } else {
            self.stand_in_gravity(from, dt);
        }
    }

    /// How many times as far the centre goes as the feet, when they move `along` the ground. Over a
    /// planet it has further to go, by as much as the body swings.
    #[inline]
    fn center_speed_scale(&mut self, along: Vec3) -> f32 {
        /// A smaller correction leaves an error of under a thousandth.
        const SETTLED: f32 = 0.03;
        const MOST_ROUNDS: usize = 4;
        let up = self.up();
        let length_squared = along.length_squared();
        let mut gain = 0.0;
        for _ in 0..if length_squared > 0.0 { MOST_ROUNDS } else { 0 } {
            let Some(ahead) = self.up_ahead(along * (1.0 + gain)) else { break };
            let lean = up.dot(self.state.up());
            let swing = self.state.radius * lean * (ahead - up).dot(along) / length_squared;
            let last =
                std::mem::replace(&mut gain, swing.clamp(-MOST_CENTER_GAIN, MOST_CENTER_GAIN));
            if (gain - last).abs() < SETTLED * if last == 0.0 { 1.0 } else { 0.1 } {
                break;
            }
        }
        1.0 + gain
    }

    /// Moves by `travel` along the ground and round walls. Returns how far a step lifted it.
    fn slide_over(&mut self, mut ground: Ground, mut travel: Vec3, steps: Steps) -> f32 {
        let mut walls = Planes::default();
        let (mut lift, mut arrival) = (0.0, self.state.own_velocity);
        for _ in 0..Planes::MOST {
            let up = self.up();
            let leg = along_plane(walls.slide(travel), ground.plane, up);
            if leg == Vec3::ZERO {
                break;
            }
            let Some(block) = self.room.sweep(self.hull(), leg) else {
                self.state.move_by(leg);
                break;
            };
            self.state.move_by(leg * block.share);
            travel *= 1.0 - block.share;
            let contact = &block.contact;
            if self.scrambles() {
                self.lean_away_from(contact);
            }
            if self.is_more_ground(contact, ground) {
                ground.plane = contact.normal;
            } else if self.can_cling_to(contact) {
                self.align_up(self.with_same_lean(contact.normal), UpChange::Sudden);
                (travel, arrival) = (carry(travel, up, contact.normal), self.state.own_velocity);
                (ground.plane, walls) = (contact.normal, Planes::default());
            } else if let Some(rise) =
                self.step_up(contact, ground).filter(|_| steps == Steps::Climb && lift == 0.0)
            {
                self.state.move_by(up * rise);
                (lift, ground.plane, travel) = (rise, up, self.onto_step(travel, contact));
            } else if !self.scramble_past(contact) {
                self.slide_along_wall(contact, ground.plane, arrival, &mut walls);
            }
        }
        lift
    }

    /// Adds the line in which `contact` meets the ground's `plane` to `walls`, and leaves it
    /// with as much of its velocity at `arrival` as they allow.
    fn slide_along_wall(
        &mut self,
        contact: &Contact,
        plane: Vec3,
        arrival: Vec3,
        walls: &mut Planes,
    ) {
        let (up, normal) = (self.up(), contact.normal);
        let Some(away) = (normal * plane.dot(up) - plane * normal.dot(up)).try_normalize() else {
            return;
        };
        walls.add(away);
        // It keeps up with a wall that gives way, so that it can push a crate smoothly.
        let giving = (self.velocity_of(contact) - self.state.platform_velocity).dot(away).min(0.0);
        let relative = arrival - away * giving;
        self.state.own_velocity = walls.slide(relative) + away * giving;
        self.report_impact(contact, -relative.dot(away));
    }
}

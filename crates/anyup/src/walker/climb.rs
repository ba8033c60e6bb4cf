//! Climbing ladders, vines and any other wall that is marked for it.

use glam::Vec3;

use super::Mode;
use super::ledge::TOWARD;
use super::mode::Moves;
use super::tick::Tick;
use crate::frame::direction::flatten;
use crate::motor::Hold;
use crate::surface::Hit;

/// It holds a wall that is within this share of its radius.
const REACH: f32 = 0.25;
/// A wall that faces down by more than this cosine overhangs too far.
const OVERHANG: f32 = -0.5;

/// Which way to climb, in shares of `climb_speed`.
struct ClimbingWish {
    upward: f32,
    /// Level, and along the wall.
    sideways: Vec3,
}

impl Tick<'_, '_> {
    /// Takes hold of a climbable wall that it pushes toward, and says whether it did.
    #[inline]
    pub(super) fn start_climbing(&mut self) -> bool {
        if self.config.climb_speed.is_none() || self.wish.tilt == 0.0 || !self.can_take_hold() {
            return false;
        }
        let (up, direction) = (self.motor.up(), self.wish_direction());
        let min_ground_cosine = self.motor.config().min_ground_cosine();
        let is_ahead =
            |normal: Vec3| direction.dot(flatten(normal, up).normalize_or_zero()) < -TOWARD;
        let wall = self.climbable(|normal| normal.dot(up) < min_ground_cosine && is_ahead(normal));
        // On the ground, the edge of a step or of the top that it has just reached is walked over.
        let state = self.motor.state();
        let is_in_the_way =
            !state.is_grounded() || state.wall().is_some_and(|it| !self.motor.is_walkable(it));
        wall.filter(|_| is_in_the_way).map(|wall| self.grip(hold_on(wall), Mode::Climb)).is_some()
    }

    /// The nearest climbable surface within reach whose normal `suits`.
    fn climbable(&mut self, suits: impl Fn(Vec3) -> bool) -> Option<Hit> {
        let (up, surface) = (self.motor.up(), self.motor.context().surface);
        self.motor.contacts(REACH * self.motor.state().radius()).find(|hit| {
            hit.normal.dot(up) > OVERHANG
                && suits(hit.normal)
                && surface.terrain(hit.piece.body).climb
        })
    }

    /// The wall that goes on from the one with this `normal`.
    fn same_wall(&mut self, normal: Vec3) -> Option<Hit> {
        /// The cosine of the most that a wall bends in one stride.
        const SAME_WALL: f32 = 0.7;
        self.climbable(|next| next.dot(normal) > SAME_WALL)
    }

    /// One stride on the wall: toward it is up, away from it is down, and along it is sideways.
    pub(super) fn climb(&mut self, dt: f32) {
        let wall = self.motor.state().hold().and_then(|hold| self.same_wall(hold.normal));
        let wall = wall.filter(|_| !self.input.crouch);
        let Some((wall, speed)) = wall.zip(self.config.climb_speed) else {
            return self.let_go(Moves::GRIP_WAIT);
        };
        let (up, reach) = (self.motor.up(), REACH * self.motor.state().radius());
        if self.motor.is_walkable(wall.normal) && self.motor.snap(reach) {
            return self.moves.enter(Mode::Walk);
        }
        let away = flatten(wall.normal, up).normalize_or_zero();
        let ClimbingWish { upward, sideways } = self.climbing_wish(away);
        let ascent = flatten(up, wall.normal).normalize_or_zero() * (upward * speed);
        self.face(-away);
        let has_moved = self.move_on_wall(wall, ascent + sideways * speed, 0.5 * speed, dt)
            || self.move_on_wall(wall, ascent, 0.5 * speed, dt);
        self.motor.stand_up();
        // It steps off at the foot of the wall, and where the wall ends at the top.
        if (upward < 0.0 || upward > 0.0 && !has_moved) && self.motor.snap(0.1 * reach) {
            self.moves.enter(Mode::Walk);
        } else if !has_moved && upward > 0.0 {
            self.grip_ledge(-away, reach, Mode::PullUp);
        } else if !has_moved && upward < 0.0 {
            self.let_go(Moves::GRIP_WAIT);
        }
    }

    /// What the input asks for on a wall that faces the level direction `away`.
    fn climbing_wish(&self, away: Vec3) -> ClimbingWish {
        /// Within 30° of straight at the wall or away, it keeps to its line on a ladder.
        const STRAIGHT: f32 = 0.866;
        let direction = self.wish_direction();
        let (toward, tilt) = (-direction.dot(away), self.wish.tilt);
        if toward.abs() > STRAIGHT {
            ClimbingWish { upward: tilt.copysign(toward), sideways: Vec3::ZERO }
        } else {
            ClimbingWish { upward: tilt * toward, sideways: flatten(direction, away) * tilt }
        }
    }

    /// Moves along `wall` at `velocity` and closes up to it at `closing` m/s, unless the wall ends.
    fn move_on_wall(&mut self, wall: Hit, velocity: Vec3, closing: f32, dt: f32) -> bool {
        let before = self.motor.checkpoint();
        let gap = (wall.distance - 0.02 * self.motor.state().radius()).min(closing * dt).max(0.0);
        self.motor.set_own_velocity(velocity);
        self.motor.slide(velocity * dt - wall.normal * gap);
        let next = self.same_wall(wall.normal);
        match next {
            Some(next) => self.motor.take_hold(hold_on(next)),
            None => {
                self.motor.rewind(before);
                self.motor.set_own_velocity(Vec3::ZERO);
            }
        }
        next.is_some()
    }
}

fn hold_on(wall: Hit) -> Hold {
    Hold::new(wall.piece.body, wall.point, wall.normal)
}

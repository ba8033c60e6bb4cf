//! Floating, swimming and diving.

use glam::Vec3;

use super::Mode;
use super::tick::Tick;
use crate::frame::ease;
use crate::motor::Hold;
use crate::surface::Water;

/// It floats with this share of its height under water, and swims in water that is deeper.
const AFLOAT: f32 = 0.7;
/// With less of its height under water than this, it wades or falls.
pub(crate) const WADING: f32 = 0.6;
/// With less of its height under water than this, it is at the surface.
const SURFACED: f32 = 0.85;
/// How fast the water brings its velocity to the one that it swims at, per second.
const DRAG: f32 = 8.0;

impl Tick<'_, '_> {
    /// Begins to swim if the water is deep enough, and says whether it did.
    #[inline]
    pub(super) fn start_swimming(&mut self) -> bool {
        if self.config.swim_speed.is_none() {
            return false;
        }
        let state = self.motor.state();
        let is_leaping = state.own_velocity().dot(state.up()) > 0.0 && !state.is_grounded();
        let Some(water) = self.water_over(if is_leaping { SURFACED } else { AFLOAT }) else {
            return false;
        };
        self.float_in(water);
        self.moves.enter(Mode::Swim);
        self.moves.coyote = 0.0;
        true
    }

    /// The water that covers more than this `share` of its height.
    fn water_over(&self, share: f32) -> Option<Water> {
        self.motor.water().filter(|water| water.depth > share * self.config.height)
    }

    pub(super) fn is_at_surface(&self) -> bool {
        self.water_over(SURFACED).is_none()
    }

    fn float_in(&mut self, water: Water) {
        self.motor.take_hold(Hold::new(water.body, self.motor.state().center(), self.motor.up()));
    }

    /// One stride in the water.
    pub(super) fn swim(&mut self, dt: f32) {
        let Some((water, speed)) = self.water_over(WADING).zip(self.config.swim_speed) else {
            self.moves.enter(Mode::Walk);
            self.motor.snap(0.25 * self.config.radius);
            return self.walk(dt);
        };
        self.float_in(water);
        if !self.moves.driven {
            let velocity = self.motor.state().own_velocity();
            self.motor
                .set_own_velocity(velocity.lerp(self.swim_velocity(water, speed), ease(DRAG, dt)));
        }
        self.motor.float(dt);
        let can_climb_out = self.wish.tilt > 0.0 && self.can_take_hold();
        if can_climb_out && !self.start_climbing() && water.depth < SURFACED * self.config.height {
            self.grip_ledge(self.wish_direction(), 0.5 * self.config.radius, Mode::PullUp);
        }
    }

    /// The velocity that it swims toward. Crouch dives, jump rises, and left alone it floats up.
    fn swim_velocity(&self, water: Water, speed: f32) -> Vec3 {
        /// It floats up by this many heights a second.
        const BUOYANCY: f32 = 0.5;
        let (up, height, has_control) =
            (self.motor.up(), self.config.height, self.moves.has_control());
        let level = if has_control { self.wish_direction() * self.wish.tilt } else { Vec3::ZERO };
        if has_control && self.input.crouch {
            return (level - up).normalize_or_zero() * speed;
        }
        let fastest =
            if has_control && self.input.jump { speed } else { 0.0 }.max(BUOYANCY * height);
        // At a quarter of the drag, it comes to the surface as fast as it can without bobbing.
        let rise = 0.25 * DRAG * (water.depth - AFLOAT * height);
        level * speed + up * rise.min(fastest)
    }
}

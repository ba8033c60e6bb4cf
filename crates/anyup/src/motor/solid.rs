//! A motor among other solid movers.

use glam::Vec3;

use super::{MotorConfig, MotorState};
use crate::crowd::{Solid, Stance};
use crate::frame::direction::flatten;
use crate::{Context, Scratch};

impl MotorState {
    /// What [`Crowd::part`](crate::crowd::Crowd::part) needs of it after a tick. `mass` is in kilograms.
    #[inline(always)]
    pub fn solid(&self, config: &MotorConfig, mass: f32) -> Solid {
        Solid {
            velocity: self.velocity(),
            travel: self.center - self.last_center,
            layers: config.layers,
            deck: self.ground.map(|ground| ground.plane),
            ring: config.ring_normal(),
            stance: Some(Stance::new(self.up(), config.min_ground_cosine())),
            perch: self.perch.filter(|perch| self.ground.is_some_and(|it| it.body == perch.body)),
            ..Solid::new(self.capsule(config), mass)
        }
    }

    /// Takes the push that the crowd gave its `solid`.
    pub fn parted(
        &mut self,
        config: &MotorConfig,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        if !context.advances() {
            return;
        }
        if solid.perch.is_some() {
            self.wake();
        }
        (self.perch, self.is_between_ticks) = (solid.perch.or(self.perch), false);
        if (solid.shift != Vec3::ZERO || solid.kick != Vec3::ZERO) && !self.is_jammed {
            self.drive(config, context, scratch, |motor| {
                let (start, field) = (motor.state.center, motor.state.field);
                motor.state.move_by(solid.shift);
                motor.state.own_velocity += match motor.state.is_grounded() {
                    true => flatten(solid.kick, motor.up()),
                    false => solid.kick,
                };
                if !(motor.clings() && motor.state.is_grounded()) {
                    motor.stand_in_gravity(start, context.dt);
                }
                // The next step finds any new field again, and tells the game.
                motor.state.field = field;
                if motor.state.is_grounded() {
                    motor.snap_down(solid.shift.length());
                }
            });
        }
        self.is_between_ticks = true;
    }
}

//! A walker among other solid movers.

use glam::Vec3;

use super::{Walker, WalkerConfig};
use crate::crowd::Solid;
use crate::frame::direction::flatten;
use crate::{Context, Scratch};

impl Walker {
    /// What [`Crowd::part`](crate::crowd::Crowd::part) needs of it after a step, if it is solid.
    pub fn solid(&self, config: &WalkerConfig) -> Option<Solid> {
        config.solid.then(|| Solid {
            velocity: self.velocity(),
            travel: self.center - self.last_center,
            layers: config.layers,
            in_layers: config.in_layers.unwrap_or(config.layers),
            deck: self.ground.map(|ground| ground.plane),
            ring: config.ring_normal(),
            ..Solid::new(self.capsule(config), config.mass)
        })
    }

    /// Takes the push that the crowd gave its `solid`.
    pub fn parted(
        &mut self,
        config: &WalkerConfig,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        if (solid.shift == Vec3::ZERO && solid.kick == Vec3::ZERO) || !context.advances() {
            return;
        }
        self.attempt(config, context, scratch, |tick| {
            let (start, field) = (tick.walker.center, tick.walker.field);
            tick.walker.center += solid.shift;
            tick.walker.own += match tick.walker.is_grounded() {
                true => flatten(solid.kick, tick.up()),
                false => solid.kick,
            };
            if !(tick.clings() && tick.walker.is_grounded()) {
                tick.stand_in_gravity(start, context.dt);
            }
            // The next step finds any new field again, and tells the game.
            tick.walker.field = field;
            if tick.walker.is_grounded() {
                tick.drop_by(solid.shift.length());
            }
        });
    }
}

//! Bumping into other movers.

use glam::Vec3;

use super::{Racer, RacerConfig, Tick};
use crate::crowd::Solid;
use crate::frame::direction::{carry, flatten};
use crate::{Context, Scratch};

impl Racer {
    /// What [`Crowd::part`](crate::crowd::Crowd::part) needs of it after a step, if it is solid.
    pub fn solid(&self, config: &RacerConfig) -> Option<Solid> {
        config.solid.then(|| Solid {
            velocity: self.velocity(),
            travel: self.travel,
            bounce: config.bounce,
            layers: config.layers,
            in_layers: config.in_layers.unwrap_or(config.layers),
            deck: self.is_grounded().then(|| self.frame.up()),
            ..Solid::new(self.capsule(config), config.mass)
        })
    }

    /// Takes the push that the crowd gave its `solid`.
    pub fn parted(
        &mut self,
        config: &RacerConfig,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let is_pushed = solid.shift != Vec3::ZERO || solid.kick != Vec3::ZERO;
        if !is_pushed || self.is_crushed() || !context.advances() {
            return;
        }
        let (before, up) = (*self, self.frame.up());
        if self.is_grounded() {
            self.velocity += flatten(solid.kick, up);
            self.shove(flatten(solid.shift, up), &mut Tick::new(&before, config, context, scratch));
        } else {
            self.velocity += solid.kick;
            self.position += solid.shift;
        }
        if !self.is_finite() {
            *self = before;
        }
    }

    /// Moves it by `shift` along its deck, in no time, so that it keeps its height and its rails.
    pub(super) fn shove(&mut self, shift: Vec3, tick: &mut Tick) {
        /// Short enough that no pad or spring acts in it.
        const INSTANT: f32 = 1e-6;
        let Some(footing) = self.footing else {
            return;
        };
        let mut shoved = Self { velocity: shift / INSTANT, ..*self };
        let (events, glances) = (tick.events, tick.glances);
        shoved.ride(footing, INSTANT, tick);
        (tick.events, tick.glances) = (events, glances);
        self.velocity = carry(self.velocity, self.frame.up(), shoved.frame.up());
        (self.position, self.frame) = (shoved.position, self.frame.stood_up(shoved.frame.up()));
        match shoved.footing {
            Some(footing) => (self.footing, self.arch) = (Some(footing), shoved.arch),
            None => self.take_off(),
        }
    }
}

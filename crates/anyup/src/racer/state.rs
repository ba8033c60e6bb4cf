//! What the game can ask of a racer and do to it.

use glam::Vec3;

use super::condition::Effects;
use super::crease::Plane;
use super::{Ground, Racer, RacerConfig};
use crate::Context;
use crate::frame::direction::flatten;
use crate::frame::{Frame, Pose};
use crate::geometry::Capsule;
use crate::gravity::FieldId;

impl Racer {
    /// Puts it somewhere else, at rest, mended, and free of any stun or speed limit. It keeps its
    /// boost.
    pub fn teleport(
        &mut self,
        position: Vec3,
        frame: Frame,
        config: &RacerConfig,
        context: &Context,
    ) {
        if position.length_squared().is_finite() {
            let effects = Effects { owes_wreck: self.effects.owes_wreck, ..Effects::default() };
            let placed = Self::new(position, frame, config, context);
            *self = Self { boost_left: self.boost_left, effects, ..placed };
        }
    }

    /// Sets its velocity, in m/s. One that points away from the deck launches it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        /// A slower rise, in m/s, is taken for rounding.
        const LAUNCH: f32 = 0.1;
        if !velocity.length_squared().is_finite() {
            return;
        }
        match self.footing {
            Some(footing) if (velocity - footing.carried).dot(self.frame.up()) < LAUNCH => {
                self.velocity = flatten(velocity - footing.carried, self.frame.up());
            }
            _ => {
                self.take_off();
                self.velocity = velocity;
            }
        }
    }

    /// Throws it at `velocity` in m/s, relative to its deck: a spring or a cannon.
    pub fn launch(&mut self, velocity: Vec3) {
        self.set_velocity(self.footing.map_or(Vec3::ZERO, |footing| footing.carried) + velocity);
    }

    /// Moves it by `offset` and changes nothing else, for a world that was moved or scaled under
    /// it. The move is not swept.
    pub fn shift(&mut self, offset: Vec3) {
        if (self.position + offset).length_squared().is_finite() {
            self.position += offset;
            self.arch = self.arch.map(|arch| arch.moved(offset));
            self.overrun.iter_mut().for_each(|trail| trail.point += offset);
        }
    }

    /// Turns it to `frame` at once, with the velocity that it has. On a deck it keeps its up.
    pub fn face(&mut self, frame: Frame) {
        self.frame =
            if self.is_grounded() { Frame::new(self.up(), frame.forward()) } else { frame };
    }

    /// Its unit up.
    pub fn up(&self) -> Vec3 {
        self.frame.up()
    }

    /// Its centre.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Its up and its heading.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Its centre and rotation. Draw it at [`hull`](Self::hull) instead.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.frame.rotation())
    }

    /// Where to draw it: eased, banked into turns, and bobbing.
    pub fn hull(&self) -> Pose {
        self.hull.pose(self.position)
    }

    /// Its velocity in the world, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.velocity + self.footing.map_or(Vec3::ZERO, |footing| footing.drift(self.frame.up()))
    }

    /// Its speed over its deck, or through the air, in m/s.
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// Whether it holds a deck.
    pub fn is_grounded(&self) -> bool {
        self.footing.is_some()
    }

    /// The deck that it holds.
    pub fn ground(&self) -> Option<Ground> {
        self.footing.map(|footing| {
            let Plane { point, normal } = self.plane_of(&footing);
            Ground { body: footing.body, point, normal, velocity: footing.carried }
        })
    }

    /// How long it has been in the air, in seconds.
    pub fn air_time(&self) -> f32 {
        if self.is_grounded() { 0.0 } else { self.flight.seconds }
    }

    /// The gravity field that had it when it last flew.
    pub fn field(&self) -> Option<FieldId> {
        self.field
    }

    /// The room that it takes up, from the track to the top of its hull.
    pub fn capsule(&self, config: &RacerConfig) -> Capsule {
        let drop = (config.hover_height - config.radius).max(0.0);
        Capsule::new(self.position - self.frame.up() * drop, self.position, config.radius)
    }
}

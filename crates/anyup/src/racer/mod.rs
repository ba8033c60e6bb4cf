//! Hover racers that hold any track at any speed: loops, pipes, walls and ceilings.
//!
//! On a deck a racer feels no gravity. It stands on the curve that the mesh stands for, at its
//! hover height. Where the deck ends or falls away it flies, and falls in the local gravity.
//!
//! ```
//! use anyup::racer::{Racer, RacerConfig, RacerInput};
//! use anyup::surface::{Bodies, Body, Shape};
//! use anyup::{Context, Scratch, frame::{Frame, Pose}, glam::Vec3};
//!
//! let mut bodies = Bodies::default();
//! bodies.add(Body::new(Shape::sphere(30.0), Pose::IDENTITY));
//! let gravity = Vec3::NEG_Y * 9.81;
//! let (context, mut scratch) = (Context::new(&bodies, &gravity, 1.0 / 60.0), Scratch::default());
//!
//! let config = RacerConfig::tight();
//! let mut ship = Racer::new(Vec3::Y * 31.0, Frame::default(), &config, &context);
//! for _ in 0..600 {
//!     ship.step(&config, RacerInput::default().with_throttle(1.0), &context, &mut scratch);
//!     assert!((ship.position().length() - 31.0).abs() < 0.01);
//! }
//! ```

mod arch;
mod bridge;
mod bump;
mod condition;
mod config;
mod crease;
mod curve;
mod deck;
mod events;
mod fly;
mod glance;
mod guard;
mod handling;
mod hull;
mod land;
mod lengths;
mod moving;
mod plank;
mod resume;
mod ride;
mod slipstream;
mod squeeze;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod stride;
mod stride_end;
mod terrain;
mod tick;
mod walls;

pub use config::{RacerConfig, RacerInput};
pub use events::{Ground, RacerEvents};
pub(crate) use fly::LEVELS_AFTER;
pub use slipstream::{Slipstreams, Wake};

use glam::Vec3;

use crate::frame::Frame;
use crate::gravity::FieldId;
use crate::surface::Trail;
use crate::{Context, Scratch};
use arch::Arch;
use condition::Effects;
use fly::Flight;
use hull::Hull;
use ride::Footing;
use tick::Tick;

/// A ship. All that affects its next tick is in here, so a copy is a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Racer {
    position: Vec3,
    frame: Frame,
    /// On a deck it is relative to that deck, and square to up.
    velocity: Vec3,
    /// Its move in the last tick.
    travel: Vec3,
    footing: Option<Footing>,
    /// The curve over the face under it, if that is one of a row of planks.
    arch: Option<Arch>,
    /// While it is crushed, its trail on the body that has closed past its centre.
    overrun: Option<Trail>,
    flight: Flight,
    field: Option<FieldId>,
    /// In radians per second; positive is to the left.
    yaw_rate: f32,
    hull: Hull,
    boost_left: f32,
    boosting: bool,
    /// Whether it touched a wall in the last tick.
    scraping: bool,
    health: f32,
    effects: Effects,
}

impl Racer {
    /// A ship at rest with its centre at `position`. Near its hover height, it starts grounded.
    pub fn new(position: Vec3, frame: Frame, config: &RacerConfig, context: &Context) -> Self {
        let mut racer = Self {
            position: if position.length_squared().is_finite() { position } else { Vec3::ZERO },
            frame,
            velocity: Vec3::ZERO,
            travel: Vec3::ZERO,
            footing: None,
            arch: None,
            overrun: None,
            flight: Flight::leaving(frame),
            field: None,
            yaw_rate: 0.0,
            hull: Hull::at(frame),
            boost_left: 1.0,
            boosting: false,
            scraping: false,
            health: 1.0,
            effects: Effects::default(),
        };
        racer.set_down(&mut Tick::new(&racer, config, context, &mut Scratch::default()));
        racer
    }

    /// This ship moving along its heading at `speed` m/s, relative to its deck.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        let speed = if (2.0 * speed * speed).is_finite() { speed } else { 0.0 };
        Self { velocity: self.frame.forward() * speed, ..self }
    }

    /// Advances it by one tick.
    pub fn step(
        &mut self,
        config: &RacerConfig,
        input: RacerInput,
        context: &Context,
        scratch: &mut Scratch,
    ) -> RacerEvents {
        if !context.advances() {
            return RacerEvents::default();
        }
        let before = *self;
        self.effects.asks_for_respawn = input.respawn;
        let input = self.allowed(input.clamped());
        let mut tick = Tick::new(self, config, context, scratch);
        self.move_with_deck(&mut tick);
        self.give_way(before.position, &mut tick);
        if self.is_crushed() {
            self.hold_fast(before.position, &mut tick);
        } else {
            self.drive(config, input, context);
            self.advance(input, &mut tick);
        }
        self.apply_water_drag(&mut tick);
        self.effects.end_tick(context.dt, &mut tick.events);
        self.travel = self.position - before.position;
        self.hull.follow(self.frame, self.yaw_rate, config, context.dt);
        if !self.is_finite() {
            // Undo the step, and stop it, or the next step would fail in the same way.
            *self = before;
            self.halt(Vec3::ZERO);
            return RacerEvents::default();
        }
        tick.events
    }

    /// Spends the tick riding and flying in turn.
    fn advance(&mut self, input: RacerInput, tick: &mut Tick) {
        /// Enough for several gaps in one tick at the highest speeds.
        const MOST_CHANGES: usize = 32;
        let mut seconds = tick.context.dt;
        for _ in 0..MOST_CHANGES {
            seconds = match self.footing {
                Some(footing) => self.ride(footing, seconds, tick),
                None => self.fly(input.pitch, seconds, tick),
            };
            if seconds <= 0.0 {
                break;
            }
        }
        if seconds > 0.0 {
            self.drop_blocked_velocity(seconds / tick.context.dt, tick);
        }
        tick.events.hit_wall = tick.events.pushed.filter(|_| !self.scraping);
        self.scraping = tick.events.pushed.is_some();
        if self.scraping {
            self.velocity *= libm::expf(-tick.config.scrape_drag * tick.context.dt);
        }
    }

    /// Ends all its own movement, and leaves it the `velocity` of what holds it.
    fn halt(&mut self, velocity: Vec3) {
        (self.velocity, self.yaw_rate, self.boosting) = (velocity, 0.0, false);
        if let Some(footing) = &mut self.footing {
            (self.velocity, footing.rise, footing.carried) = (Vec3::ZERO, 0.0, velocity);
        }
    }

    fn is_finite(&self) -> bool {
        (self.position.length_squared() + self.velocity().length_squared()).is_finite()
            && (self.yaw_rate + self.boost_left + self.health).is_finite()
            && self.hull.is_finite()
    }
}

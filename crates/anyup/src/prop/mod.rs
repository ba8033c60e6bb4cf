//! Light balls: thrown rocks, shells, scattered coins and missiles.
//!
//! A prop falls in any gravity, bounces, rolls, comes to rest and rides moving ground. Every move
//! is swept, so it never tunnels. It has no joints and does not stack: use a physics engine for that.
//!
//! ```
//! use anyup::prop::{Prop, PropConfig};
//! use anyup::surface::{Bodies, Body, Shape};
//! use anyup::{Context, frame::Pose, glam::Vec3};
//!
//! let mut planet = Bodies::default();
//! planet.add(Body::new(Shape::sphere(10.0), Pose::IDENTITY));
//! let gravity = |point: Vec3| -9.81 * point.normalize_or_zero();
//! let context = Context::new(&planet, &gravity, 1.0 / 60.0);
//!
//! let mut rock = Prop::new(Pose::at(Vec3::NEG_Y * 12.0));
//! rock.set_velocity(Vec3::X * 5.0);
//! (0..600).for_each(|_| _ = rock.step(&PropConfig::default(), &context));
//! assert!(rock.is_at_rest() && (rock.position().length() - 10.25).abs() < 0.01);
//! ```

mod carry;
mod config;
mod roll;
#[cfg(feature = "serde")]
mod stored;

pub use config::PropConfig;

use glam::Vec3;

use crate::Context;
use crate::crowd::Solid;
use crate::frame::Pose;
use crate::geometry::Capsule;
use crate::gravity::FieldId;
use crate::surface::{BodyId, Hit, Impact, OneWay, SolidTo, Surface};

/// A ball. All that affects its next tick is in here, so a copy is a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pose: Pose,
    /// Relative to its support, if it has one.
    velocity: Vec3,
    /// In radians per second, about world axes.
    spin: Vec3,
    /// Its move in the last tick.
    travel: Vec3,
    support: Option<Support>,
    field: Option<FieldId>,
}

/// What a prop rolls or rests on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Support {
    body: BodyId,
    normal: Vec3,
    velocity: Vec3,
}

/// What happened to a prop in one step. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PropEvents {
    /// The hardest of its blows on the ground or a wall.
    pub hit: Option<Impact>,
    /// It stopped moving over its ground.
    pub came_to_rest: bool,
}

/// What the parts of one step share.
struct Tick<'a> {
    prop: &'a mut Prop,
    config: &'a PropConfig,
    context: &'a Context<'a>,
    events: PropEvents,
}

impl Prop {
    /// A prop at rest in the air, with its centre at `pose`.
    pub fn new(pose: Pose) -> Self {
        let pose = pose.checked().or(Pose::at(pose.position).checked()).unwrap_or(Pose::IDENTITY);
        let still = Vec3::ZERO;
        Self { pose, velocity: still, spin: still, travel: still, support: None, field: None }
    }

    /// Moves it through one tick.
    pub fn step(&mut self, config: &PropConfig, context: &Context) -> PropEvents {
        if !context.advances() {
            return PropEvents::default();
        }
        let before = *self;
        let mut tick = Tick { prop: self, config, context, events: PropEvents::default() };
        tick.ride_support();
        tick.meet_moving_bodies();
        tick.depenetrate();
        tick.advance();
        let events = tick.events;
        self.travel = self.pose.position - before.pose.position;
        if !self.is_finite() {
            *self = Self { velocity: Vec3::ZERO, spin: Vec3::ZERO, ..before };
        }
        PropEvents { came_to_rest: self.is_at_rest() && !before.is_at_rest(), ..events }
    }

    /// Fits a loaded prop to a level whose bodies may have other ids. If the body that it lay on is
    /// no longer the one beneath it, it lets go of that, and finds its ground again as it steps.
    pub fn resume(&mut self, config: &PropConfig, context: &Context) {
        let below = context.surface.nearest(self.position(), 2.0 * config.radius, config.layers);
        if self.is_grounded() && below.map(|hit| hit.piece.body) != self.ground() {
            self.set_velocity(self.velocity());
        }
    }

    /// Its centre and its rotation.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its centre.
    pub fn position(&self) -> Vec3 {
        self.pose.position
    }

    /// Its velocity in the world, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.velocity + self.support.map_or(Vec3::ZERO, |support| support.velocity)
    }

    /// The body that it rolls or rests on.
    pub fn ground(&self) -> Option<BodyId> {
        self.support.map(|support| support.body)
    }

    /// Whether it rolls or rests on something.
    pub fn is_grounded(&self) -> bool {
        self.support.is_some()
    }

    /// Whether it lies still on its ground.
    pub fn is_at_rest(&self) -> bool {
        self.is_grounded() && self.velocity == Vec3::ZERO
    }

    /// Its ball in the world.
    pub fn capsule(&self, config: &PropConfig) -> Capsule {
        Capsule::sphere(self.pose.position, config.radius)
    }

    /// Gives it a world `velocity`, in m/s.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if velocity.length_squared().is_finite() {
            (self.velocity, self.support) = (velocity, None);
        }
    }

    /// Throws it at `velocity` in m/s, relative to its ground.
    pub fn launch(&mut self, velocity: Vec3) {
        self.set_velocity(self.velocity() - self.velocity + velocity);
    }

    /// Moves it by `offset` and changes nothing else. The move is not swept.
    pub fn shift(&mut self, offset: Vec3) {
        if (self.pose.position + offset).length_squared().is_finite() {
            self.pose.position += offset;
        }
    }

    /// Turns it to `rotation` at once.
    pub fn face(&mut self, rotation: glam::Quat) {
        self.pose = Pose::new(self.pose.position, rotation).checked().unwrap_or(self.pose);
    }

    /// What [`Crowd::part`](crate::crowd::Crowd::part) needs of it after a step, if it is solid.
    pub fn solid(&self, config: &PropConfig) -> Option<Solid> {
        config.solid.then(|| {
            let mut solid = Solid::new(self.capsule(config), config.mass);
            (solid.velocity, solid.travel, solid.bounce) =
                (self.velocity(), self.travel, config.bounce);
            (solid.layers, solid.in_layers) =
                (config.layers, config.in_layers.unwrap_or(config.layers));
            solid.deck = self.support.map(|support| support.normal);
            solid
        })
    }

    /// Takes the push that the crowd gave its `solid`.
    pub fn parted(&mut self, solid: &Solid) {
        self.shift(solid.shift);
        if solid.kick.is_finite() {
            self.velocity += solid.kick;
        }
    }

    fn is_finite(&self) -> bool {
        let all = self.pose.position.abs() + self.velocity().abs() + self.spin.abs();
        all.length_squared().is_finite() && self.pose.rotation.is_finite()
    }
}

impl Tick<'_> {
    fn ball(&self) -> Capsule {
        self.prop.capsule(self.config)
    }

    /// The gap that it keeps to what it touches, in metres: more than a sweep's tolerance, and than
    /// the rounding of its position.
    fn skin(&self) -> f32 {
        (3e-4 + 4.0 * f32::EPSILON * self.prop.position().length()).min(0.25 * self.config.radius)
    }

    /// The velocity at `point` of a face of `body` with this `normal`, with that of a conveyor.
    fn velocity_of(&self, body: BodyId, point: Vec3, normal: Vec3) -> Vec3 {
        let Context { surface, dt, .. } = *self.context;
        surface.motion(body).map_or(Vec3::ZERO, |motion| {
            motion.velocity_at(point, dt) + surface.terrain(body).belt_velocity(motion.now, normal)
        })
    }

    /// What `query` finds on `surface`, apart from one-way ground that `ball` would pass through.
    fn solid_hit(
        &self,
        surface: &dyn Surface,
        ball: Capsule,
        query: impl Fn(&dyn Surface) -> Option<Hit>,
    ) -> Option<Hit> {
        let hit = query(surface)?;
        if !surface.terrain(hit.piece.body).one_way {
            return Some(hit);
        }
        let up = match self.prop.support {
            Some(support) if self.config.hug.is_some() => support.normal,
            _ => -self.context.gravity.pull(ball.start, self.prop.field).acceleration,
        };
        let rule = OneWay { up, floor: self.prop.ground(), tolerance: self.skin() };
        query(&SolidTo { surface, ball, rule })
    }

    /// The first thing on `surface` that stops `ball` as it moves by `travel`.
    fn sweep_on(&self, surface: &dyn Surface, ball: Capsule, travel: Vec3) -> Option<Hit> {
        self.solid_hit(surface, ball, |solid| solid.sweep(ball, travel, self.config.layers))
    }

    /// The nearest thing that could stop it, within `reach` metres of its centre.
    fn nearest(&self, reach: f32) -> Option<Hit> {
        let (ball, layers) = (self.ball(), self.config.layers);
        self.solid_hit(self.context.surface, ball, |solid| solid.nearest(ball.start, reach, layers))
    }

    fn take_off(&mut self) {
        (self.prop.velocity, self.prop.support) = (self.prop.velocity(), None);
    }
}

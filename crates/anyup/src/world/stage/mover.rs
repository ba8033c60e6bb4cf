//! What the stages need of a walker, a racer and a prop.

use std::fmt::Debug;

use glam::{Quat, Vec3};

use super::Buttons;
use crate::config::Config;
use crate::crowd::Solid;
use crate::frame::{Frame, Pose};
use crate::geometry::Capsule;
use crate::grass::Bender;
use crate::prop::{Prop, PropConfig, PropEvents};
use crate::racer::{Racer, RacerConfig, RacerEvents, RacerInput};
use crate::surface::{BodyId, Layers};
use crate::walker::{Walker, WalkerConfig, WalkerEvents, WalkerInput};
use crate::world::Start;
use crate::{Context, Scratch};

/// A kind of mover. Each method is the one of that name on [`Walker`], [`Racer`] or [`Prop`].
#[allow(missing_docs, reason = "each is described on the kinds themselves")]
pub trait Mover: Copy + Debug + PartialEq + Send + Sync {
    type Config: Config + Debug + Send + Sync;
    type Input: Buttons;
    type Events: Copy + Debug + Default + PartialEq + Send + Sync;

    fn start(start: &Start, config: &Self::Config, context: &Context) -> Self;
    fn teleport(&mut self, pose: Pose, config: &Self::Config, context: &Context);
    fn resume(&mut self, config: &Self::Config, context: &Context);
    fn face(&mut self, rotation: Quat, config: &Self::Config);
    fn shift(&mut self, offset: Vec3);
    fn set_velocity(&mut self, velocity: Vec3);
    fn launch(&mut self, velocity: Vec3);
    fn knock_back(&mut self, velocity: Vec3, _seconds: f32) {
        self.launch(velocity);
    }
    fn add_velocity(&mut self, change: Vec3) {
        if change != Vec3::ZERO {
            self.set_velocity(self.velocity() + change);
        }
    }
    fn bounce(&mut self, velocity: Vec3) {
        let along = velocity.normalize_or_zero();
        self.add_velocity(velocity - along * self.velocity().dot(along));
    }
    /// For the next step, which lasts `dt` seconds.
    fn add_acceleration(&mut self, acceleration: Vec3, dt: f32) {
        self.add_velocity(acceleration * dt);
    }
    /// Only a walker drifts.
    fn add_drift(&mut self, _velocity: Vec3) {}
    fn step(
        &mut self,
        config: &Self::Config,
        input: Self::Input,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Self::Events;
    fn solid(&self, config: &Self::Config) -> Option<Solid>;
    fn parted(
        &mut self,
        config: &Self::Config,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    );
    fn bender(&self, config: &Self::Config, before: &Self, dt: f32) -> Option<Bender>;
    fn pose(&self) -> Pose;
    /// Where to draw it.
    fn drawn_pose(&self) -> Pose {
        self.pose()
    }
    fn position(&self) -> Vec3;
    fn velocity(&self) -> Vec3;
    fn is_grounded(&self) -> bool;
    /// The body that it stands on, and the world point by which that carries it.
    fn footing(&self) -> Option<(BodyId, Vec3)>;
    fn capsule(&self, config: &Self::Config) -> Capsule;
    /// The layers that it is in.
    fn in_layers(config: &Self::Config) -> Layers;
    /// How much faster than its `velocity` its `position` moved, in a step from `before`.
    fn swing(&self, _before: &Self, _config: &Self::Config, _dt: f32) -> Vec3 {
        Vec3::ZERO
    }
}

/// The methods that every kind has under the same name.
macro_rules! own_methods {
    () => {
        fn resume(&mut self, config: &Self::Config, context: &Context) {
            self.resume(config, context);
        }

        fn shift(&mut self, offset: Vec3) {
            self.shift(offset);
        }

        fn set_velocity(&mut self, velocity: Vec3) {
            self.set_velocity(velocity);
        }

        fn launch(&mut self, velocity: Vec3) {
            self.launch(velocity);
        }

        #[inline]
        fn solid(&self, config: &Self::Config) -> Option<Solid> {
            self.solid(config)
        }

        fn pose(&self) -> Pose {
            self.pose()
        }

        fn position(&self) -> Vec3 {
            self.position()
        }

        fn velocity(&self) -> Vec3 {
            self.velocity()
        }

        fn is_grounded(&self) -> bool {
            self.is_grounded()
        }

        fn capsule(&self, config: &Self::Config) -> Capsule {
            self.capsule(config)
        }

        fn in_layers(config: &Self::Config) -> Layers {
            config.in_layers.unwrap_or(config.layers)
        }
    };
}

impl Mover for Walker {
    type Config = WalkerConfig;
    type Input = WalkerInput;
    type Events = WalkerEvents;

    own_methods!();

    fn start(start: &Start, config: &WalkerConfig, context: &Context) -> Self {
        let mut walker = Self::new(start.position, start.facing, config, context);
        if start.speed != 0.0 {
            walker.launch(start.facing.normalize_or_zero() * start.speed);
        }
        walker
    }

    fn teleport(&mut self, pose: Pose, config: &WalkerConfig, context: &Context) {
        self.teleport(pose.position, pose.vector(Vec3::NEG_Z), config, context);
    }

    fn footing(&self) -> Option<(BodyId, Vec3)> {
        self.ground().map(|ground| (ground.body, ground.point))
    }

    fn face(&mut self, rotation: Quat, config: &WalkerConfig) {
        self.face(Pose::new(Vec3::ZERO, rotation).vector(Vec3::NEG_Z), config);
    }

    fn drawn_pose(&self) -> Pose {
        self.eased_pose()
    }

    fn add_velocity(&mut self, change: Vec3) {
        self.add_velocity(change);
    }

    fn bounce(&mut self, velocity: Vec3) {
        self.bounce(velocity);
    }

    fn add_acceleration(&mut self, acceleration: Vec3, _: f32) {
        self.add_acceleration(acceleration);
    }

    fn add_drift(&mut self, velocity: Vec3) {
        self.add_drift(velocity);
    }

    fn knock_back(&mut self, velocity: Vec3, seconds: f32) {
        self.knock_back(velocity, seconds);
    }

    fn step(
        &mut self,
        config: &WalkerConfig,
        input: WalkerInput,
        context: &Context,
        scratch: &mut Scratch,
    ) -> WalkerEvents {
        self.step(config, input, context, scratch)
    }

    fn parted(
        &mut self,
        config: &WalkerConfig,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.parted(config, solid, context, scratch);
    }

    fn bender(&self, config: &WalkerConfig, before: &Self, dt: f32) -> Option<Bender> {
        Some(self.bender(config, before, dt))
    }

    /// In the air, its feet swing about its centre as it stands up.
    fn swing(&self, before: &Self, config: &WalkerConfig, dt: f32) -> Vec3 {
        match self.is_grounded() {
            true => Vec3::ZERO,
            false => (before.frame().up() - self.frame().up()) * (config.radius / dt),
        }
    }
}

impl Mover for Racer {
    type Config = RacerConfig;
    type Input = RacerInput;
    type Events = RacerEvents;

    own_methods!();

    fn start(start: &Start, config: &RacerConfig, context: &Context) -> Self {
        Self::new(start.position, Frame::new(start.up, start.facing), config, context)
            .with_speed(start.speed)
    }

    fn teleport(&mut self, pose: Pose, config: &RacerConfig, context: &Context) {
        self.teleport(pose.position, Frame::from_rotation(pose.rotation), config, context);
    }

    fn drawn_pose(&self) -> Pose {
        self.hull()
    }

    fn knock_back(&mut self, velocity: Vec3, seconds: f32) {
        self.launch(velocity);
        self.stun(seconds);
    }

    fn footing(&self) -> Option<(BodyId, Vec3)> {
        self.ground().map(|ground| (ground.body, ground.point))
    }

    fn face(&mut self, rotation: Quat, _: &RacerConfig) {
        self.face(Frame::from_rotation(rotation));
    }

    fn step(
        &mut self,
        config: &RacerConfig,
        input: RacerInput,
        context: &Context,
        scratch: &mut Scratch,
    ) -> RacerEvents {
        self.step(config, input, context, scratch)
    }

    fn parted(
        &mut self,
        config: &RacerConfig,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.parted(config, solid, context, scratch);
    }

    fn bender(&self, config: &RacerConfig, before: &Self, dt: f32) -> Option<Bender> {
        Some(self.bender(config, before, dt))
    }
}

impl Mover for Prop {
    type Config = PropConfig;
    type Input = ();
    type Events = PropEvents;

    own_methods!();

    fn start(start: &Start, _: &PropConfig, _: &Context) -> Self {
        let mut prop =
            Self::new(Pose::new(start.position, Frame::new(start.up, start.facing).rotation()));
        prop.set_velocity(start.facing.normalize_or_zero() * start.speed);
        prop
    }

    fn teleport(&mut self, pose: Pose, _: &PropConfig, _: &Context) {
        *self = Self::new(pose);
    }

    fn footing(&self) -> Option<(BodyId, Vec3)> {
        self.ground().map(|body| (body, self.position()))
    }

    fn face(&mut self, rotation: Quat, _: &PropConfig) {
        self.face(rotation);
    }

    fn step(
        &mut self,
        config: &PropConfig,
        (): (),
        context: &Context,
        _: &mut Scratch,
    ) -> PropEvents {
        self.step(config, context)
    }

    fn parted(&mut self, _: &PropConfig, solid: &Solid, _: &Context, _: &mut Scratch) {
        self.parted(solid);
    }

    fn bender(&self, _: &PropConfig, _: &Self, _: f32) -> Option<Bender> {
        None
    }
}

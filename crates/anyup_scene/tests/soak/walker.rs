//! A walker with the usual moves, or with all of them.

use std::fmt;

use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::levels::{Level, random_vector};
use crate::play::Player;

/// How far a face may reach into its capsule, in metres.
const GIVE: f32 = 0.02;

#[derive(Clone)]
pub(crate) struct Person {
    walker: Walker,
    config: WalkerConfig,
    input: WalkerInput,
}

impl fmt::Debug for Person {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.config == WalkerConfig::default() { "usual" } else { "platformer" };
        write!(to, "{kind} walker with {:?}: {:?}", self.input, self.walker)
    }
}

impl Player for Person {
    fn new(level: &Level, context: &Context, rng: &mut Rng) -> Self {
        let config = if rng.bool() { WalkerConfig::default() } else { WalkerConfig::platformer() };
        let start = level.start(config.height + 0.1, rng);
        let walker = Walker::new(start, random_vector(rng), &config, context);
        Self { walker, config, input: WalkerInput::default() }
    }

    fn press_at_random(&mut self, rng: &mut Rng) {
        let tilt = 1.5 * random_vector(rng);
        let input = WalkerInput::default().with_forward(tilt.x).with_right(tilt.y);
        let mut sometimes = |one_in: u8| rng.u8(..one_in) == 0;
        self.input =
            input.with_jump(sometimes(3)).with_crouch(sometimes(8)).with_dash(sometimes(8));
    }

    fn head_for(&mut self, way: Vec3, tick: u32) {
        self.input = WalkerInput::default().with_toward(way).with_jump(tick % 120 >= 60);
    }

    fn step(&mut self, context: &Context, scratch: &mut Scratch) {
        self.walker.step(&self.config, self.input, context, scratch);
    }

    fn core(&self) -> Capsule {
        let capsule = self.walker.capsule(&self.config);
        Capsule { radius: capsule.radius - GIVE, ..capsule }
    }

    fn room(&self, _: &Context) -> (Capsule, Vec3) {
        let capsule = self.walker.capsule(&self.config);
        (Capsule { radius: 0.99 * capsule.radius, ..capsule }, self.walker.up())
    }

    fn velocity(&self) -> Vec3 {
        self.walker.velocity()
    }

    fn leeway(&self, _: f32) -> f32 {
        self.config.radius
    }
}

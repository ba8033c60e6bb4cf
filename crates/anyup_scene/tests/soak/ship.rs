//! A ship of random size and speed.

use std::fmt;

use anyup::frame::Frame;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::racer::{Racer, RacerConfig, RacerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::levels::{Level, random_vector};
use crate::play::Player;

#[derive(Clone)]
pub(crate) struct Ship {
    racer: Racer,
    config: RacerConfig,
    input: RacerInput,
}

impl fmt::Debug for Ship {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RacerConfig { hover_height, radius, top_speed, .. } = self.config;
        write!(to, "ship {hover_height} high, {radius} wide, {top_speed} m/s: {:?}", self.racer)
    }
}

impl Player for Ship {
    fn new(level: &Level, context: &Context, rng: &mut Rng) -> Self {
        let sizes = [(1.0, 0.8), (1.0, 0.8), (0.5, 0.8), (2.0, 0.8), (0.4, 0.25), (3.0, 2.0)];
        let (hover, radius) = rng.choice(sizes).unwrap();
        let config = if rng.bool() { RacerConfig::tight() } else { RacerConfig::floaty() }
            .with_top_speed(rng.choice([15.0, 60.0, 100.0, 300.0, 833.0]).unwrap())
            .with_hover_height(hover)
            .with_radius(radius);
        let frame = Frame::new(random_vector(rng), random_vector(rng));
        let racer = Racer::new(level.start(hover.max(radius), rng), frame, &config, context);
        Self { racer, config, input: RacerInput::default() }
    }

    fn press_at_random(&mut self, rng: &mut Rng) {
        let mut sometimes = |one_in: u8| f32::from(rng.u8(..one_in) == 0);
        let input = RacerInput::default().with_throttle(1.0 - sometimes(5));
        let input = input.with_brake(sometimes(12)).with_reverse(sometimes(10));
        let input = input.with_left_brake(sometimes(8)).with_boost(sometimes(6) > 0.0);
        let stick = 1.5 * random_vector(rng) * Vec3::new(1.0, f32::from(rng.bool()), 0.0);
        self.input = input.with_steer(stick.x).with_pitch(stick.y);
    }

    fn head_for(&mut self, way: Vec3, _: u32) {
        let astray = self.racer.frame().angle_to(way);
        let throttle = (20.0 / self.config.top_speed).min(1.0);
        let input = RacerInput::default().with_steer(-4.0 * astray);
        self.input =
            if astray.abs() < 0.1 { input.with_throttle(throttle) } else { input.with_brake(1.0) };
    }

    fn step(&mut self, context: &Context, scratch: &mut Scratch) {
        self.racer.step(&self.config, self.input, context, scratch);
    }

    fn core(&self) -> Capsule {
        Capsule::sphere(self.racer.position(), 0.1 * self.config.hover_height)
    }

    fn room(&self, context: &Context) -> (Capsule, Vec3) {
        let RacerConfig { hover_height, radius, .. } = self.config;
        let sky = context.gravity.pull(self.racer.position(), self.racer.field()).up();
        let up = sky.filter(|_| !self.racer.is_grounded()).unwrap_or(self.racer.up());
        let drop = (0.85 * hover_height - radius).max(0.0) * f32::from(self.racer.is_grounded());
        (Capsule::new(self.racer.position() - up * drop, self.racer.position(), 0.99 * radius), up)
    }

    fn velocity(&self) -> Vec3 {
        self.racer.velocity()
    }

    fn leeway(&self, dt: f32) -> f32 {
        let RacerConfig { hover_height, radius, top_speed, .. } = self.config;
        hover_height + radius + top_speed * dt * dt + 0.2 * self.racer.speed() * dt
    }
}

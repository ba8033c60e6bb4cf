//! A camera for racers: behind the ship, or in its cockpit.

use glam::Vec3;

use super::View;
use crate::Context;
use crate::config::{ConfigError, settings};
use crate::frame::{Lag, Pose, ease};
use crate::geometry::Capsule;
use crate::surface::Layers;

/// The most that it trails a turn, in radians, so that a tight loop cannot lap it.
const MOST_LAG: f32 = 80f32.to_radians();
/// How fast the field of view follows the speed, per second.
const WIDEN_RATE: f32 = 3.0;
/// How fast it backs away again once its way is clear, per second.
const RETURN_RATE: f32 = 4.0;

/// Where a [`ChaseCamera`] looks from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum ChaseMode {
    /// Behind and above the ship.
    #[default]
    Chase,
    /// Fixed to the hull.
    Cockpit,
}

crate::config::choices!(ChaseMode { Chase = "chase", Cockpit = "cockpit" });

settings! {
    /// How a [`ChaseCamera`] follows its ship.
    pub struct ChaseConfig {
        /// Behind the ship, or in it.
        mode: ChaseMode = ChaseMode::Chase,
        /// How fast it eases toward the ship's rotation, per second. Keep it under the hull's.
        rate: f32 = 7.0 => 0.0..=1e6,
        /// Its place from the ship's centre, in metres: right, up and back.
        offset: Vec3 = Vec3::new(0.0, 2.2, 6.0),
        /// The pilot's eye from the hull's centre, in metres: right, up and back.
        cockpit: Vec3 = Vec3::new(0.0, 0.4, -0.3),
        /// Its field of view at rest, from bottom to top, in degrees.
        fov: f32 = 62.0 => 1.0..=170.0,
        /// The most that speed adds to the field of view, in degrees.
        fov_gain: f32 = 36.0 => 0.0..=90.0,
        /// The speed at which half of that is added, in m/s.
        fov_speed: f32 = 120.0 => 0.1..=1e5,
        /// How far it keeps from the track and from walls, in metres.
        clearance: f32 = 0.3 => 0.0..=100.0,
        /// The layers that it keeps out of.
        layers: Layers = Layers::ALL,
    }
    check offsets_are_finite;
}

fn offsets_are_finite(config: &ChaseConfig) -> Result<(), ConfigError> {
    ConfigError::unless_finite("offset", config.offset)?;
    ConfigError::unless_finite("cockpit", config.cockpit)
}

/// A camera that follows a ship. Only its rotation lags, so it trails by the same distance at any
/// speed and frame rate.
///
/// ```
/// use anyup::camera::{ChaseCamera, ChaseConfig};
/// use anyup::{Context, frame::Pose, glam::Vec3, surface::Bodies};
///
/// let (bodies, config) = (Bodies::default(), ChaseConfig::default());
/// let context = Context::new(&bodies, &Vec3::ZERO, 1.0 / 60.0);
/// let (ship, velocity) = (Pose::IDENTITY, Vec3::NEG_Z * 200.0);
///
/// let mut camera = ChaseCamera::new(&config, ship, velocity);
/// let view = camera.step(&config, ship, ship, velocity, &context);
/// assert_eq!(view.pose.position, config.offset);
/// assert!(view.fov > config.fov);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ChaseCamera {
    lag: Lag,
    /// The share of its offset that it has room for.
    room: f32,
    /// The ship's speed, eased.
    speed: f32,
    view: View,
}

impl ChaseCamera {
    /// A camera that has settled behind a `ship` that moves at `velocity`. Give it the hull's pose
    /// for the two to start out alike.
    pub fn new(config: &ChaseConfig, ship: Pose, velocity: Vec3) -> Self {
        let speed = Some(velocity.length()).filter(|speed| speed.is_finite()).unwrap_or(0.0);
        let place = match config.mode {
            ChaseMode::Chase => config.offset,
            ChaseMode::Cockpit => config.cockpit,
        };
        let view = View::new(ship.pose(Pose::at(place)), config.fov_at(speed));
        Self { lag: Lag::at(ship.rotation), room: 1.0, speed, view }
    }

    /// Follows a racer's pose, hull and velocity for one tick or frame.
    pub fn step(
        &mut self,
        config: &ChaseConfig,
        ship: Pose,
        hull: Pose,
        velocity: Vec3,
        context: &Context,
    ) -> View {
        if !context.advances() {
            return self.view;
        }
        let mut next = *self;
        next.lag.follow(ship.rotation, config.rate, MOST_LAG, context.dt);
        next.speed += (velocity.length() - self.speed) * ease(WIDEN_RATE, context.dt);
        let pose = match config.mode {
            ChaseMode::Chase => next.trail(config, ship.position, context),
            ChaseMode::Cockpit => hull.pose(Pose::at(config.cockpit)),
        };
        next.view = View::new(pose, config.fov_at(next.speed));
        if pose.position.is_finite() && ship.rotation.is_finite() && next.speed.is_finite() {
            *self = next;
        }
        self.view
    }

    /// What it shows now.
    pub fn view(&self) -> View {
        self.view
    }

    /// Its place behind `centre`. It comes in at once for what is in the way, and eases back out.
    fn trail(&mut self, config: &ChaseConfig, centre: Vec3, context: &Context) -> Pose {
        let pivot = Pose::new(centre, self.lag.rotation());
        let arm = pivot.vector(config.offset);
        let hit =
            context.surface.sweep(Capsule::sphere(centre, config.clearance), arm, config.layers);
        let free = hit.map_or(1.0, |hit| hit.distance / arm.length());
        self.room = free.min(self.room + (1.0 - self.room) * ease(RETURN_RATE, context.dt));
        Pose::new(centre + arm * self.room, pivot.rotation)
    }
}

impl ChaseConfig {
    fn fov_at(&self, speed: f32) -> f32 {
        /// A wider view, in degrees, cannot be projected.
        const WIDEST: f32 = 175.0;
        (self.fov + self.fov_gain * speed / (speed + self.fov_speed)).min(WIDEST)
    }
}

//! A camera for racers: behind the ship, or in its cockpit.

use glam::Vec3;

use super::{ChaseConfig, ChaseMode};
use crate::Context;
use crate::camera::View;
use crate::camera::boom::{self, Boom};
use crate::frame::{Lag, Pose, ease, rotation};

/// The most that it trails a turn, in radians, so that a tight loop cannot lap it.
const MOST_LAG: f32 = 80f32.to_radians();
/// How fast the field of view follows the speed, per second.
const WIDEN_RATE: f32 = 3.0;
/// How fast it backs away again once its way is clear, per second.
const RETURN_RATE: f32 = 4.0;

/// A camera that follows a ship. Only its rotation lags, so it trails by the same distance at any
/// speed and frame rate. A [`ChaseRig`](super::ChaseRig) adds cuts, blends and the views between
/// ticks.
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
pub struct ChaseCamera {
    pub(super) lag: Lag,
    /// The share of its offset that it has room for.
    pub(super) boom_share: f32,
    /// The ship's speed, eased.
    pub(super) speed: f32,
    pub(super) view: View,
}

impl ChaseCamera {
    /// A camera that has settled behind a `ship` that moves at `velocity`. Give it the hull's pose
    /// for the two to start out alike.
    pub fn new(config: &ChaseConfig, ship: Pose, velocity: Vec3) -> Self {
        let ship = ship.checked().unwrap_or_default();
        let speed = Some(velocity.length()).filter(|speed| speed.is_finite()).unwrap_or(0.0);
        let place = match config.mode {
            ChaseMode::Chase => config.offset,
            ChaseMode::Cockpit => config.cockpit,
        };
        let view = View::new(ship.pose(Pose::at(place)), config.fov_at(speed));
        Self { lag: Lag::at(ship.rotation), boom_share: 1.0, speed, view }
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
            ChaseMode::Chase => next.pose_behind(config, ship, context),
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

    /// Its place behind `ship`. For what is in the way it first gives up its lag, which keeps its
    /// distance over a crest. Failing that it comes in at once, and eases back out.
    fn pose_behind(&mut self, config: &ChaseConfig, ship: Pose, context: &Context) -> Pose {
        let boom = Boom {
            surface: context.surface,
            layers: config.layers,
            root: ship,
            clearance: config.clearance,
            thin: config.see_past,
        };
        let arm = |lag: Lag| rotation::rotate(lag.rotation, config.offset);
        let is_clear = |lag: Lag| boom.clear_share(arm(lag)) >= 1.0;
        let mut free = boom.clear_share(arm(self.lag));
        if free < 1.0 && is_clear(Lag::at(ship.rotation)) {
            let lag = |share: f32| self.lag.shortened(ship.rotation, share);
            (self.lag, free) = (lag(greatest_share(|share| is_clear(lag(share)))), 1.0);
        }
        self.boom_share = boom::next_share(self.boom_share, free, RETURN_RATE, context.dt);
        Pose::new(ship.position + arm(self.lag) * self.boom_share, self.lag.rotation)
    }
}

/// Where a test that `passes` at 0 and fails at 1 stops passing, to within a thousandth.
fn greatest_share(passes: impl Fn(f32) -> bool) -> f32 {
    const HALVINGS: usize = 10;
    let (mut share, mut step) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        step *= 0.5;
        if passes(share + step) {
            share += step;
        }
    }
    share
}

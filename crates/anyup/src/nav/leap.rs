//! A drop or a jump, and the input that makes it: the same in a trial as in the game.

use glam::Vec3;

use super::trial::{LONGEST_FLIGHT, TICK};
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::walker::{Walker, WalkerConfig, WalkerInput};

/// A move through the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leap {
    /// It jumps on passing this point. With none, it walks off an edge.
    pub(super) takeoff: Option<Vec3>,
    /// It steers for this point. With none, it goes where gravity takes it.
    pub(super) aim: Option<Vec3>,
}

impl Leap {
    pub(super) fn placed(self, pose: Pose) -> Self {
        let place = |point: Option<Vec3>| point.map(|point| pose.point(point));
        Self { takeoff: place(self.takeoff), aim: place(self.aim) }
    }
}

/// How far a leap has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leaping {
    seconds: f32,
    presses: u32,
    holding: bool,
    flown: bool,
}

impl Leaping {
    pub(super) fn seconds(self) -> f32 {
        self.seconds
    }

    /// The input for the next tick of `leap`, or `None` once it is over, for better or worse.
    pub(super) fn input(
        &mut self,
        leap: Leap,
        walker: &Walker,
        config: &WalkerConfig,
        dt: f32,
    ) -> Option<WalkerInput> {
        /// A run-up that takes longer, in seconds, has met a wall.
        const LONGEST_RUN_UP: f32 = 1.5;
        let grounded = walker.is_grounded();
        let to_aim = leap.aim.map(|aim| aim - walker.position());
        let walked_there = to_aim.is_some_and(|way| way.length() < 0.25 * config.radius);
        let ended = self.flown || walked_there || self.seconds > LONGEST_RUN_UP;
        if (grounded && ended) || self.seconds > LONGEST_FLIGHT {
            return None;
        }
        self.seconds += dt;
        self.press(leap, walker, config);
        self.flown |= !grounded;
        let toward = to_aim.map_or(Vec3::ZERO, |way| match grounded && leap.takeoff.is_some() {
            true => flatten(way, walker.up()).normalize_or_zero(),
            false => home_in(way, walker, config),
        });
        Some(WalkerInput::default().with_toward(toward).with_jump(self.holding))
    }

    /// Jumps at the takeoff or at the edge, and again at each apex while air jumps are left.
    fn press(&mut self, leap: Leap, walker: &Walker, config: &WalkerConfig) {
        let Some(takeoff) = leap.takeoff else { return };
        let falling = !walker.is_grounded() && walker.relative_velocity().dot(walker.up()) < 0.0;
        let again = falling && self.presses <= config.air_jumps;
        let wanted = match self.presses {
            0 => {
                let run = leap.aim.map_or(Vec3::ZERO, |aim| flatten(aim - takeoff, walker.up()));
                let to_go = (takeoff - walker.position()).dot(run.normalize_or_zero());
                to_go < 0.5 * config.radius || !walker.is_grounded()
            }
            _ => again,
        };
        if wanted {
            self.holding = !self.holding;
            self.presses += u32::from(self.holding);
        }
    }
}

/// Full stick toward the end of `way`, and then back in time to come down on it.
fn home_in(way: Vec3, walker: &Walker, config: &WalkerConfig) -> Vec3 {
    /// The share of its air control that it counts on.
    const CAUTION: f32 = 0.6;
    /// With less air control than this it still has to get to the edge.
    const LEAST_CONTROL: f32 = 0.1;
    let (way, level) =
        (flatten(way, walker.up()), flatten(walker.relative_velocity(), walker.up()));
    let control = config.air_control.max(LEAST_CONTROL) * config.speed
        / config.acceleration_seconds.max(TICK);
    let speed = (2.0 * CAUTION * control * way.length()).sqrt().min(config.speed);
    let heading = way.normalize_or_zero();
    match !walker.is_grounded() && level.dot(heading) > speed && speed < config.speed {
        // In the air, only pulling back slows a walker.
        true => -level.normalize_or_zero(),
        false => heading * (speed / config.speed),
    }
}

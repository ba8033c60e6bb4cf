//! A drop or a jump, and the input that makes it: the same in a trial as in the game.

use glam::Vec3;

use super::trial::{LONGEST_FLIGHT, TICK};
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::gravity::{Gravity, Pull};
use crate::walker::{Mode, Walker, WalkerConfig, WalkerInput};

/// A move through the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leap {
    /// It jumps on passing this point. With none, it walks off an edge.
    pub(super) takeoff: Option<Vec3>,
    /// It steers for this spring until that has thrown it.
    pub(super) via: Option<Vec3>,
    /// It steers for this point. With none, it goes where gravity takes it.
    pub(super) aim: Option<Vec3>,
}

impl Leap {
    pub(super) fn jump(takeoff: Vec3, aim: Option<Vec3>) -> Self {
        Self { takeoff: Some(takeoff), via: None, aim }
    }

    pub(super) fn drop(aim: Vec3) -> Self {
        Self { takeoff: None, via: None, aim: Some(aim) }
    }

    pub(super) fn placed(self, pose: Pose) -> Self {
        let place = |point: Option<Vec3>| point.map(|point| pose.point(point));
        Self { takeoff: place(self.takeoff), via: place(self.via), aim: place(self.aim) }
    }
}

/// How high above its feet a walker can come to stand by jumping and pulling up, in metres.
pub(super) fn jump_reach(config: &WalkerConfig) -> f32 {
    /// How high a ledge is counted on to be caught, in heights: a little short of the hands' reach.
    const GRAB: f32 = crate::walker::ledge::HIGHEST - 0.05;
    let grab =
        if config.ledge_grab && config.jump_height > 0.0 { GRAB * config.height } else { 0.0 };
    config.jump_height * (1.0 + config.air_jumps as f32) + grab
}

/// Whether a wall, a ledge or water holds `walker` up.
pub(super) fn is_borne(walker: &Walker) -> bool {
    matches!(walker.mode(), Mode::Hang | Mode::PullUp | Mode::Climb | Mode::Swim)
}

/// Whether `point` lies beyond the field in which a walker stands along `up`.
pub(super) fn is_another_field(gravity: &dyn Gravity, point: Vec3, up: Vec3) -> bool {
    is_another_pull(gravity.pull(point, None), up)
}

/// The same for a point that has this `pull`.
pub(super) fn is_another_pull(pull: Pull, up: Vec3) -> bool {
    /// Ups with a lower cosine belong to different fields.
    const SAME_FIELD: f32 = 0.7;
    pull.up().is_none_or(|other| other.dot(up) < SAME_FIELD)
}

/// How far a leap has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Leaping {
    pub(super) seconds: f32,
    /// The part of that in which it neither climbed, swam nor glided its way on.
    pub(super) unaided: f32,
    pub(super) presses: u32,
    pub(super) holding: bool,
    pub(super) flown: bool,
    pub(super) has_fallen: bool,
    /// Whether the leap's spring has thrown it.
    pub(super) bounced: bool,
}

impl Leaping {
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
        /// No climb, swim or glide is followed for longer, in seconds.
        const LONGEST: f32 = 40.0;
        let grounded = walker.is_grounded();
        let spring = leap.via.filter(|_| !self.bounced);
        self.bounced |= spring.is_some_and(|spring| {
            let is_low = (walker.position() - spring).dot(walker.up()) < config.height;
            let is_rising = !grounded && walker.relative_velocity().dot(walker.up()) > 0.0;
            is_low && is_rising && (leap.takeoff.is_none() || self.has_fallen)
        });
        self.has_fallen |= !grounded && walker.relative_velocity().dot(walker.up()) < 0.0;
        let to_aim = spring.or(leap.aim).map(|aim| aim - walker.position());
        let walked_there = to_aim.is_some_and(|way| way.length() < 0.25 * config.radius);
        let is_there = spring.is_none() && (self.flown || walked_there);
        let ended = is_there || self.unaided > LONGEST_RUN_UP;
        if (grounded && ended) || self.unaided > LONGEST_FLIGHT || self.seconds > LONGEST {
            return None;
        }
        let is_aided = is_borne(walker) || walker.mode() == Mode::Glide;
        let makes_way = walker.relative_velocity().length() > 0.02 * config.speed;
        self.seconds += dt;
        self.unaided += if is_aided && makes_way { 0.0 } else { dt };
        self.press(leap, walker, config);
        self.flown |= !grounded;
        let toward = to_aim.map_or(Vec3::ZERO, |way| {
            match is_borne(walker) || (grounded && leap.takeoff.is_some()) {
                true => flatten(way, walker.up()).normalize_or_zero(),
                false => home_in(way, walker, config),
            }
        });
        Some(WalkerInput::default().with_toward(toward).with_jump(self.holding))
    }

    /// Jumps at the takeoff or at the edge, and again at each apex while air jumps are left.
    fn press(&mut self, leap: Leap, walker: &Walker, config: &WalkerConfig) {
        let Some(takeoff) = leap.takeoff.filter(|_| !is_borne(walker)) else { return };
        let falling = !walker.is_grounded() && walker.relative_velocity().dot(walker.up()) < 0.0;
        let again =
            falling && self.bounced == leap.via.is_some() && self.presses <= config.air_jumps;
        let wanted = match self.presses {
            0 => {
                let run = leap
                    .via
                    .or(leap.aim)
                    .map_or(Vec3::ZERO, |aim| flatten(aim - takeoff, walker.up()));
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

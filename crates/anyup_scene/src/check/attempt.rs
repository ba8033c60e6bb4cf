//! The script for a few seconds of play by one walker.

use anyup::frame::Frame;
use anyup::glam::Vec3;
use anyup::walker::{WalkerConfig, WalkerInput};
use fastrand::Rng;

use super::level::TestLevel;
use super::spot::Spot;

/// Where a walker is put down, and what it then presses. Times are in seconds from then.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    /// In the world at `tick`.
    pub(super) feet: Vec3,
    pub(super) up: Vec3,
    pub(super) facing: Vec3,
    pub(super) tick: u64,
    /// It goes forward at this share of its speed, until `stop`.
    pub(super) pace: f32,
    pub(super) stop: f32,
    /// When it first jumps. It then jumps again every `rhythm`, until `stop`.
    pub(super) jump: Option<f32>,
    pub(super) rhythm: f32,
    pub(super) dash: Option<f32>,
    pub(super) crouch: bool,
}

impl Attempt {
    /// Stands at `feet` and does nothing.
    pub(super) fn idle(feet: Vec3, up: Vec3) -> Self {
        Self {
            feet,
            up,
            facing: Vec3::NEG_Z,
            tick: 0,
            pace: 0.0,
            stop: 0.0,
            jump: None,
            rhythm: f32::INFINITY,
            dash: None,
            crouch: false,
        }
    }

    /// Runs from `spot` after `tick`s, with every move that a player might try, toward `aim` if
    /// there is one.
    pub(super) fn by_chance(
        spot: Spot,
        tick: u64,
        aim: Option<Vec3>,
        level: &TestLevel,
        rng: &mut Rng,
    ) -> Self {
        let motion = level.motion_since_start(spot.carrier, tick);
        let (feet, up) = (motion.point(spot.position), motion.vector(spot.up));
        let (facing, swerve) =
            aim.map_or((Vec3::ZERO, std::f32::consts::TAU), |aim| (aim - feet, 0.4));
        let jump = rng.f32() * rng.f32();
        Self {
            facing: Frame::new(up, facing).turned(swerve * (rng.f32() - 0.5)).forward(),
            tick,
            pace: if rng.bool() { 1.0 } else { rng.f32() },
            stop: jump + 0.2 + 2.0 * rng.f32(),
            jump: (rng.u8(..8) > 0).then_some(jump),
            rhythm: if rng.bool() { 0.3 + 0.5 * rng.f32() } else { f32::INFINITY },
            dash: (rng.u8(..4) == 0).then(|| jump + rng.f32()),
            crouch: rng.u8(..8) == 0,
            ..Self::idle(feet, up)
        }
    }

    pub(super) fn input(&self, seconds: f32) -> WalkerInput {
        /// How long the button is let go between jumps, in seconds.
        const RELEASE: f32 = 0.05;
        let since = self.jump.map(|jump| seconds - jump).filter(|&since| since >= 0.0);
        let is_between =
            |since: f32| seconds < self.stop && since % self.rhythm > self.rhythm - RELEASE;
        WalkerInput::default()
            .with_forward(if seconds < self.stop { self.pace } else { 0.0 })
            .with_jump(since.is_some_and(|since| !is_between(since)))
            .with_dash(self.dash.is_some_and(|dash| seconds >= dash))
            .with_crouch(self.crouch)
    }
}

/// How high a walker gets with all its jumps, in metres.
pub(super) fn highest_jump(config: &WalkerConfig) -> f32 {
    config.jump_height * (1 + config.air_jumps) as f32
}

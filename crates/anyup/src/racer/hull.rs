//! The drawn hull, which eases, banks and bobs. It never affects where the racer goes.

use std::f32::consts::TAU;

use glam::Vec3;

use super::RacerConfig;
use crate::frame::rotation::{compose, from_scaled_axis, rotate};
use crate::frame::{Frame, Lag, Pose};

/// The most that the hull trails a turn, in radians, so that it never cuts through a tight loop.
const MOST_LAG: f32 = 60f32.to_radians();
/// Bobs per second.
const BOB_RATE: f32 = 0.9;
/// Airbrakes bank it further than steering does, up to this many times as far.
const MOST_BANK: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hull {
    pub(super) lag: Lag,
    /// How far through a bob it is, from 0 to 1.
    pub(super) phase: f32,
    /// Its height over the racer's centre, in metres.
    pub(super) rise: f32,
}

impl Hull {
    pub(super) fn at(frame: Frame) -> Self {
        Self { lag: Lag::at(frame.rotation()), phase: 0.0, rise: 0.0 }
    }

    pub(super) fn follow(&mut self, frame: Frame, yaw_rate: f32, config: &RacerConfig, dt: f32) {
        let mut target = frame.rotation();
        if yaw_rate != 0.0 {
            let turn = yaw_rate.to_degrees() / config.steer_speed.max(1.0);
            let bank = config.hull_bank.to_radians() * turn.clamp(-MOST_BANK, MOST_BANK);
            target = compose(target, from_scaled_axis(Vec3::Z * bank));
        }
        self.lag.follow(target, config.hull_rate, MOST_LAG, dt);
        self.phase = (self.phase + BOB_RATE * dt).fract();
        self.rise = config.hull_bob * libm::sinf(TAU * self.phase);
    }

    pub(super) fn pose(&self, centre: Vec3) -> Pose {
        let rotation = self.lag.rotation;
        Pose::new(centre + rotate(rotation, Vec3::Y * self.rise), rotation)
    }

    pub(super) fn is_finite(&self) -> bool {
        self.rise.is_finite() && self.lag.rotation.is_finite()
    }
}

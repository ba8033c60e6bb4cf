//! What a game writes for itself round a peer's controller: the local up, a heading and falling.

use anyup::frame::Frame;
use anyup::glam::{Vec2, Vec3};
use anyup::walker::WalkerConfig;

use crate::walkers::Sighting;
use crate::walkers::course::{DT, Down, Start};

pub(super) const GRAVITY: f32 = 9.81;

/// A peer's character. Its size and limits are those of a default walker.
#[derive(Clone, Copy)]
pub(super) struct Character {
    pub(super) center: Vec3,
    pub(super) frame: Frame,
    pub(super) is_grounded: bool,
    falling_speed: f32,
}

impl Character {
    pub(super) fn new(start: Start) -> Self {
        let center = start.feet + start.frame.up() * 0.5 * WalkerConfig::default().height;
        Self { center, frame: start.frame, is_grounded: false, falling_speed: 0.0 }
    }

    /// Stands up, and returns the unit way that the stick points.
    pub(super) fn steer(&mut self, down: Down, stick: Vec2) -> Vec3 {
        self.frame = self.frame.stood_up(down.up_at(self.center));
        self.frame.right() * stick.x + self.frame.forward() * stick.y
    }

    /// The velocity to ask of a kinematic controller in this tick.
    pub(super) fn velocity(&mut self, down: Down, stick: Vec2) -> Vec3 {
        self.falling_speed = if self.is_grounded { 0.0 } else { self.falling_speed } + GRAVITY * DT;
        self.steer(down, stick) * WalkerConfig::default().speed
            - self.frame.up() * self.falling_speed
    }

    pub(super) fn sighting(&self) -> Sighting {
        Sighting { position: self.center, up: self.frame.up(), is_grounded: self.is_grounded }
    }
}

/// The length of the straight part of a default walker's capsule.
pub(super) fn capsule_length() -> f32 {
    let config = WalkerConfig::default();
    config.height - 2.0 * config.radius
}

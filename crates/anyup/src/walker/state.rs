//! All that a walker remembers, and what the game can ask of it.

use glam::Vec3;

use super::mode::Moves;
use super::{Ground, Mode, WalkerConfig};
use crate::frame::{Frame, Pose};
use crate::geometry::Capsule;
use crate::gravity::FieldId;
use crate::motor::MotorState;

/// A character that runs, jumps and falls. A copy is a snapshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub(super) motor: MotorState,
    pub(super) moves: Moves,
    pub(super) memory: [f32; Self::MEMORY],
}

impl Walker {
    /// How many numbers of the game's own it can [`remember`](Self::remember).
    pub const MEMORY: usize = 16;

    /// Where its feet are.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.motor.position()
    }

    /// How its body stands and faces.
    pub fn frame(&self) -> Frame {
        self.motor.frame()
    }

    /// Its feet and its body's rotation.
    pub fn pose(&self) -> Pose {
        self.motor.pose()
    }

    /// Like [`pose`](Self::pose), but it rises and sinks smoothly on stairs. Draw the model here.
    pub fn eased_pose(&self) -> Pose {
        self.motor.eased_pose()
    }

    /// The frame of `forward` and `right` input. It starts as the facing and is carried along the
    /// ground, however the body turns. In a ring it looks along the ring's normal, from its front.
    pub fn course(&self) -> Frame {
        self.motor.course()
    }

    /// The unit up that it moves by. Its body differs from that only while it rolls over.
    pub fn up(&self) -> Vec3 {
        self.motor.up()
    }

    /// Its velocity in the world, in m/s. It leaves out the swing of its feet as it stands up.
    pub fn velocity(&self) -> Vec3 {
        self.motor.velocity()
    }

    /// Its velocity without that of the ground that it stands on or jumped from, for animation.
    pub fn relative_velocity(&self) -> Vec3 {
        self.motor.relative_velocity()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Ground> {
        self.motor.ground()
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.motor.is_grounded()
    }

    /// What moves it.
    pub fn mode(&self) -> Mode {
        self.moves.mode
    }

    /// Whether it is down, by choice or for want of room.
    pub fn is_crouching(&self) -> bool {
        self.motor.is_crouching()
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.moves.mode == Mode::Dash
    }

    /// Whether a wall is slowing its fall.
    pub fn is_wall_sliding(&self) -> bool {
        self.moves.wall_sliding
    }

    /// The unit normal of the wall that it ran into, while it still touches it.
    pub fn wall(&self) -> Option<Vec3> {
        self.motor.wall()
    }

    /// The gravity field that has it.
    pub fn field(&self) -> Option<FieldId> {
        self.motor.field()
    }

    /// Its height now, in metres, which is less in a crouch and while it is crushed.
    #[inline]
    pub fn height(&self, config: &WalkerConfig) -> f32 {
        self.motor.height(&config.motor())
    }

    /// Its body in the world, from the feet's end to the head's.
    #[inline]
    pub fn capsule(&self, config: &WalkerConfig) -> Capsule {
        self.motor.capsule(&config.motor())
    }

    /// The state of its motor, which also tells of the ledge or wall that it holds.
    pub fn motor(&self) -> &MotorState {
        &self.motor
    }

    /// The numbers that the game has had it [`remember`](Self::remember). They start as zeros.
    pub fn memory(&self) -> &[f32; Self::MEMORY] {
        &self.memory
    }
}

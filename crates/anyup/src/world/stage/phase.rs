//! How far along its trajectory a body is.

use crate::frame::{Pose, Trajectory};

/// How far along its [`Trajectory`] a body is, whether it is paused, and where the game has moved
/// that trajectory to. Poses are in its parent's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TrajectoryPhase {
    /// The time at which it was at its trajectory's start, less its pauses.
    since: f64,
    paused_at: Option<f64>,
    detour: Option<Detour>,
}

/// The whole trajectory is moved, so that `from` lies at `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Detour {
    from: Pose,
    to: Pose,
}

impl TrajectoryPhase {
    /// At its trajectory's start at the time `seconds`.
    pub fn starting(seconds: f64) -> Self {
        Self { since: seconds, ..Self::default() }
    }

    /// Where it is at the time `seconds`.
    pub fn pose(&self, trajectory: &Trajectory, seconds: f64) -> Pose {
        let pose = self.planned(trajectory, seconds);
        match self.detour {
            Some(Detour { from, to }) if pose == from => to,
            Some(Detour { from, to }) => to.pose(from.inverse().pose(pose)),
            None => pose,
        }
    }

    /// For how many seconds it has run, at the time `seconds`.
    pub fn elapsed(&self, seconds: f64) -> f64 {
        self.paused_at.unwrap_or(seconds) - self.since
    }

    /// Moves its whole trajectory, so that it is at `pose` at the time `seconds`, and goes on from there.
    pub fn place_at(&mut self, pose: Pose, trajectory: &Trajectory, seconds: f64) {
        self.detour = Some(Detour { from: self.planned(trajectory, seconds), to: pose });
    }

    /// Stops it or lets it go on, at the time `seconds`.
    pub fn set_paused(&mut self, paused: bool, seconds: f64) {
        match (self.paused_at, paused) {
            (None, true) => self.paused_at = Some(seconds),
            (Some(began), false) => {
                (self.since, self.paused_at) = (self.since + (seconds - began), None)
            }
            _ => {}
        }
    }

    /// Whether it is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self) -> bool {
        let poses = self.detour.iter().flat_map(|detour| [detour.from, detour.to]);
        (self.since + self.paused_at.unwrap_or(0.0)).is_finite() && { poses }
            .all(|pose| pose.position.is_finite() && pose.rotation.is_finite())
    }

    fn planned(&self, trajectory: &Trajectory, seconds: f64) -> Pose {
        trajectory.pose_at(self.elapsed(seconds))
    }
}

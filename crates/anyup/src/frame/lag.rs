//! A rotation that eases toward another.

use glam::{Quat, Vec3};

use super::rotation::{compose, from_scaled_axis, normalize, rotate, to_scaled_axis};
use super::{ease, mean_left};

/// A rotation that trails a moving target by the same angle at any tick rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lag {
    pub(crate) rotation: Quat,
    /// The turn from the last target to `rotation`, as an axis scaled by radians.
    pub(crate) behind: Vec3,
}

impl Lag {
    /// At rest at `rotation`.
    pub(crate) fn at(rotation: Quat) -> Self {
        Self { rotation, behind: Vec3::ZERO }
    }

    /// With only a `share` of the angle by which it trails `target`, which it last followed.
    pub(crate) fn shortened(self, target: Quat, share: f32) -> Self {
        let behind = self.behind * share;
        Self { rotation: normalize(compose(from_scaled_axis(behind), target)), behind }
    }

    /// Turned at once by a `turn` that its target shares.
    pub(crate) fn carried(self, turn: Quat) -> Self {
        let rotation = normalize(compose(turn, self.rotation));
        Self { rotation, behind: rotate(turn, self.behind) }
    }

    /// Eases toward `target`, which is taken to have turned evenly during the tick.
    ///
    /// A target that keeps turning is never trailed by more than `limit` radians. One that jumps
    /// may be, so that no jump is passed on.
    pub(crate) fn follow(&mut self, target: Quat, rate: f32, limit: f32, dt: f32) {
        let closed = ease(rate, dt);
        let kept_of_turn = mean_left(closed, rate, dt);
        let turn = to_scaled_axis(compose(self.rotation, target.conjugate())) - self.behind;
        let before = self.behind.length();
        self.behind = self.behind * (1.0 - closed) + turn * kept_of_turn;
        if before > 0.5 * limit {
            self.behind = self.behind.clamp_length_max(limit.max(before));
        }
        self.rotation = normalize(compose(from_scaled_axis(self.behind), target));
    }
}

//! Gliding from one view to another, after a change of mode or target.

use glam::Vec3;

use super::View;
use crate::frame::Pose;
use crate::frame::rotation::{compose, from_scaled_axis, normalize, to_scaled_axis};

/// A view, as an arm from a point of the target. Blended in this form, a camera swings round its
/// target and does not pass through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    /// That point, with the camera's rotation.
    pub(super) pivot: Pose,
    /// The camera's place in the pivot's axes.
    pub(super) arm: Vec3,
    pub(super) fov: f32,
}

impl Framing {
    pub(super) fn of(view: View, point: Vec3) -> Self {
        let pivot = Pose::new(point, view.pose.rotation);
        Self { pivot, arm: pivot.local_point(view.pose.position), fov: view.fov }
    }

    pub(super) fn view(self) -> View {
        View::new(Pose::new(self.pivot.point(self.arm), self.pivot.rotation), self.fov)
    }
}

/// What is left of the differences between an old framing and the one that is now wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Blend {
    /// Between the pivots' positions, in the world's axes.
    pub(super) pivot: Spring,
    /// Between the rotations, as a scaled axis in the camera's own axes.
    pub(super) turn: Spring,
    pub(super) arm: Spring,
    /// Between the fields of view, in `x`.
    pub(super) fov: Spring,
}

impl Blend {
    /// Makes `wanted` look like `shown` for now. A blend that is under way keeps its speed.
    pub(super) fn start(&mut self, shown: Framing, wanted: Framing) {
        self.pivot.gap = shown.pivot.position - wanted.pivot.position;
        self.turn.gap =
            to_scaled_axis(compose(wanted.pivot.rotation.conjugate(), shown.pivot.rotation));
        self.arm.gap = shown.arm - wanted.arm;
        self.fov.gap = Vec3::X * (shown.fov - wanted.fov);
    }

    /// Moves on by `dt` seconds, in a blend that takes `seconds`.
    pub(super) fn advance(&mut self, seconds: f32, dt: f32) {
        /// A spring that runs for this many time constants leaves a thousandth of its gap.
        const TIME_CONSTANTS: f32 = 9.25;
        for spring in [&mut self.pivot, &mut self.turn, &mut self.arm, &mut self.fov] {
            spring.close(TIME_CONSTANTS / seconds, dt);
        }
    }

    pub(super) fn is_over(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn applied_to(&self, wanted: Framing) -> Framing {
        if self.is_over() {
            return wanted;
        }
        let rotation = normalize(compose(wanted.pivot.rotation, from_scaled_axis(self.turn.gap)));
        Framing {
            pivot: Pose::new(wanted.pivot.position + self.pivot.gap, rotation),
            arm: wanted.arm + self.arm.gap,
            fov: (wanted.fov + self.fov.gap.x).clamp(1.0, View::WIDEST_FOV),
        }
    }
}

/// A gap that a critically damped spring closes, so that it starts and ends gently.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spring {
    pub(super) gap: Vec3,
    pub(super) speed: Vec3,
}

impl Spring {
    /// Advances the spring by `dt` seconds. The solution is exact, so it is alike at any tick rate.
    fn close(&mut self, rate: f32, dt: f32) {
        /// A gap under this many metres, radians or degrees cannot be seen.
        const UNSEEN: f32 = 1e-5;
        if *self == Self::default() {
            return;
        }
        let (left, drive) = (libm::expf(-rate * dt), self.speed + self.gap * rate);
        self.gap = (self.gap + drive * dt) * left;
        self.speed = (self.speed - drive * (rate * dt)) * left;
        let size = self.gap.length() + self.speed.length() / rate;
        if size < UNSEEN || !size.is_finite() {
            *self = Self::default();
        }
    }
}

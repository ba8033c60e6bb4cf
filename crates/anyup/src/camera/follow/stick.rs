//! From a stick's tilt on the screen to a direction on the ground.

use glam::{Vec2, Vec3};

use crate::camera::View;
use crate::frame::direction::{carry, flatten, turn};
use crate::frame::rotation;

/// Turns a stick or the arrow keys into a walker's
/// [`toward`](field@crate::walker::WalkerInput::toward).
///
/// A fresh press goes the way it points on the screen. While it is held, that way is carried along
/// the ground, so holding right runs all round a planet even if the camera does not roll.
///
/// ```
/// use anyup::camera::{Stick, View};
/// use anyup::{frame::Pose, glam::{Vec2, Vec3}};
///
/// let (view, mut stick) = (View::new(Pose::IDENTITY, 60.0), Stick::default());
/// let on_top = stick.steer(Vec2::X, view, Vec3::Y);
/// let on_the_right = stick.steer(Vec2::X, view, Vec3::X);
/// assert!(on_top.abs_diff_eq(Vec3::X, 1e-6) && on_the_right.abs_diff_eq(Vec3::NEG_Y, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stick {
    hold: Option<Hold>,
}

/// What the screen's axes meant on the ground when the stick was pressed, carried along since.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Hold {
    /// The unit tilt at the press.
    pressed: Vec2,
    right: Vec3,
    ahead: Vec3,
    up: Vec3,
    view: View,
}

impl Stick {
    /// The world direction for a `tilt` to the right (x) and up (y) on the screen of `view`, for a
    /// walker with this `up`. It is as long as the tilt, up to 1. Call it once a tick.
    pub fn steer(&mut self, tilt: Vec2, view: View, up: Vec3) -> Vec3 {
        /// The cosine of 30°. A stick that has swung further is pressed afresh.
        const SAME_PRESS: f32 = 0.866;
        let (Some(pressed), Some(up)) = (tilt.try_normalize(), up.try_normalize()) else {
            self.hold = None;
            return Vec3::ZERO;
        };
        let hold = match self.hold {
            Some(hold) if hold.pressed.dot(pressed) > SAME_PRESS => hold.carried(view, up),
            _ => Hold::fresh(pressed, view, up),
        };
        let tilt = tilt.clamp_length_max(1.0);
        let toward = hold.right * tilt.x + hold.ahead * tilt.y;
        self.hold = toward.is_finite().then_some(hold);
        if toward.is_finite() { toward } else { Vec3::ZERO }
    }
}

impl Hold {
    /// Lays the screen on the ground by the least turn.
    fn fresh(pressed: Vec2, view: View, up: Vec3) -> Self {
        let laid = |axis: Vec3| carry(view.pose.vector(axis), view.pose.vector(Vec3::Z), up);
        Self { pressed, right: laid(Vec3::X), ahead: laid(Vec3::Y), up, view }
    }

    /// Carried to a new `up`, and turned as far as the camera was swung round its own.
    fn carried(self, view: View, up: Vec3) -> Self {
        let swing = rotation::compose(view.pose.rotation, self.view.pose.rotation.conjugate());
        let twist = rotation::to_scaled_axis(swing).dot(up.midpoint(self.up));
        let moved =
            |axis: Vec3| turn(flatten(carry(axis, self.up, up), up).normalize_or_zero(), up, twist);
        Self { right: moved(self.right), ahead: moved(self.ahead), up, view, ..self }
    }
}

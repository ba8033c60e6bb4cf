//! From a stick's tilt on the screen to a direction on the ground.

use glam::{Vec2, Vec3};

use crate::camera::View;
use crate::frame::direction::carry;
use crate::frame::{Frame, rotation};

/// Turns a stick or the arrow keys into a walker's
/// [`toward`](field@crate::walker::WalkerInput::toward).
///
/// A fresh press goes the way it points on the screen. While it is held, that way is carried along
/// the ground, so holding right runs all round a planet even if the camera does not roll. A
/// [`FollowRig`](super::FollowRig) has one of its own, which also follows a flip exactly.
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
pub struct Stick {
    pub(super) hold: Option<Hold>,
}

/// A press that is still held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hold {
    /// The unit tilt at the press.
    pub(super) pressed: Vec2,
    /// The screen as it lay on the ground at the press, carried along since.
    pub(super) screen: Frame,
    pub(super) view: View,
}

impl Stick {
    /// The world direction for a `tilt` to the right (x) and up (y) on the screen of `view`, for a
    /// walker with this `up`. It is as long as the tilt, up to 1. Call it once a tick.
    pub fn steer(&mut self, tilt: Vec2, view: View, up: Vec3) -> Vec3 {
        let Some(up) = up.try_normalize() else {
            self.hold = None;
            return Vec3::ZERO;
        };
        self.hold = self.hold.map(|hold| hold.under(view, up));
        self.push(tilt, view, up)
    }

    /// Like [`steer`](Self::steer), for a hold that is already carried to the unit `up`.
    pub(super) fn push(&mut self, tilt: Vec2, view: View, up: Vec3) -> Vec3 {
        /// The cosine of 30°. A stick that has swung further is pressed afresh.
        const SAME_PRESS: f32 = 0.866;
        let held = self.hold;
        self.hold = tilt.try_normalize().filter(|_| view.is_finite()).map(|pressed| {
            let same = held.filter(|hold| hold.pressed.dot(pressed) > SAME_PRESS);
            same.unwrap_or_else(|| Hold { pressed, screen: laid_on_ground(view, up), view })
        });
        let tilt = tilt.clamp_length_max(1.0);
        let toward = |hold: Hold| hold.screen.right() * tilt.x + hold.screen.forward() * tilt.y;
        self.hold.map_or(Vec3::ZERO, toward)
    }

    /// Carries a hold as the frame `from` went to `to`, and turns it a `share` of the way to `to`.
    pub(super) fn carry(&mut self, from: Frame, to: Frame, share: f32) {
        if let Some(hold) = &mut self.hold {
            hold.screen = to.turned(from.angle_to(hold.screen.forward()) * (1.0 - share));
        }
    }
}

impl Hold {
    /// Carried to a new `up`, and turned as far as the camera was swung round its own. A camera
    /// that is upright again says plainly what the screen means, so it is read afresh.
    fn under(self, view: View, up: Vec3) -> Self {
        /// A horizon that slopes by less than this many radians is level.
        const LEVEL: f32 = 0.02;
        let seen_up = view.pose.local_vector(up);
        let screen = if seen_up.x.abs() < LEVEL * seen_up.y {
            laid_on_ground(view, up)
        } else {
            let swing = rotation::compose(view.pose.rotation, self.view.pose.rotation.conjugate());
            let twist = rotation::to_scaled_axis(swing).dot(up.midpoint(self.screen.up()));
            self.screen.stood_up(up).turned(twist)
        };
        Self { screen, view, ..self }
    }
}

/// The screen of `view`, laid by the least turn on ground with the unit `up`.
fn laid_on_ground(view: View, up: Vec3) -> Frame {
    let right = carry(view.pose.vector(Vec3::X), view.pose.vector(Vec3::Z), up);
    Frame::new(up, up.cross(right))
}

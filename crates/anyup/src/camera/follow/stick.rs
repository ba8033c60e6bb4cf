//! From a stick's tilt on the screen to a direction on the ground.

use glam::{Vec2, Vec3};

use crate::camera::View;
use crate::frame::Frame;
use crate::frame::direction::carry;

/// The stick of a [`FollowRig`](super::FollowRig). One that was saved alone goes on in a rig, through
/// [`FollowRig::resume`](super::FollowRig::resume).
///
/// A fresh press goes the way it points on the screen. While it is held, that way is carried along
/// the ground, so holding right runs all round a planet even if the camera does not roll.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stick {
    pub(super) hold: Option<HeldPress>,
}

/// A press that is still held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct HeldPress {
    /// The unit tilt at the press.
    pub(super) pressed: Vec2,
    /// The screen as it lay on the ground at the press, carried along since.
    pub(super) screen: Frame,
}

impl Stick {
    /// The world direction for a `tilt` to the right (x) and up (y) on the screen of `view`, for a
    /// walker with this unit `up`. It is as long as the tilt, up to 1.
    pub(super) fn direction(&mut self, tilt: Vec2, view: View, up: Vec3) -> Vec3 {
        /// The cosine of 30°. A stick that has swung further is pressed afresh.
        const SAME_PRESS: f32 = 0.866;
        let held = self.hold;
        self.hold = tilt.try_normalize().filter(|_| view.is_finite()).map(|pressed| {
            let same = held.filter(|hold| hold.pressed.dot(pressed) > SAME_PRESS);
            same.unwrap_or_else(|| HeldPress { pressed, screen: laid_on_ground(view, up) })
        });
        let tilt = tilt.clamp_length_max(1.0);
        let toward =
            |hold: HeldPress| hold.screen.right() * tilt.x + hold.screen.forward() * tilt.y;
        self.hold.map_or(Vec3::ZERO, toward)
    }

    /// Carries a held press as the frame `from` went to `to`, and turns it a `share` of the way to
    /// `to`.
    pub(super) fn carry(&mut self, from: Frame, to: Frame, share: f32) {
        if let Some(hold) = &mut self.hold {
            hold.screen = to.turned(from.angle_to(hold.screen.forward()) * (1.0 - share));
        }
    }
}

/// The screen of `view`, laid by the least turn on ground with the unit `up`.
fn laid_on_ground(view: View, up: Vec3) -> Frame {
    let right = carry(view.pose.vector(Vec3::X), view.pose.vector(Vec3::Z), up);
    Frame::new(up, up.cross(right))
}

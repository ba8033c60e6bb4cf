//! All that decides the view of a following camera at one instant.

use glam::Vec3;

use super::{FollowConfig, FollowInput, FollowMode};
use crate::camera::View;
use crate::camera::blend::{Blend, Framing};
use crate::camera::boom::Boom;
use crate::frame::direction::turn;
use crate::frame::{Frame, Pose};
use crate::surface::Surface;

/// It looks at this share of the height of whom it follows.
const CHEST: f32 = 0.7;
/// In first person it is at this share of the height.
const EYES: f32 = 0.9;
/// It looks up or down by at most this many radians (85°), so it never goes over the top.
const STEEPEST: f32 = 1.483_53;

/// A camera and its target at one instant. It gives a view with no step, so it can show a look
/// between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CameraState {
    pub(super) mode: FollowMode,
    /// Where it rests from the target's chest, in the axes of `frame`.
    pub(super) rest_offset: Vec3,
    pub(super) fov: f32,
    /// Its eased up and its heading.
    pub(super) frame: Frame,
    /// How far the player has tilted it up, in radians.
    pub(super) pitch: f32,
    pub(super) feet: Vec3,
    pub(super) body_up: Vec3,
    /// The target's eased height, or zero until it is known.
    pub(super) height: f32,
    /// How far behind the feet it aims.
    pub(super) lag: Vec3,
    /// The share of its full distance that it is at. It is under 1 while something is in the way.
    pub(super) boom_share: f32,
    pub(super) blend: Blend,
}

impl CameraState {
    pub(super) fn new(config: &FollowConfig, feet: Vec3, frame: Frame) -> Self {
        Self {
            mode: config.mode,
            rest_offset: config.offset_or_usual(),
            fov: config.fov_or_usual(),
            frame,
            pitch: 0.0,
            feet,
            body_up: frame.up(),
            height: 0.0,
            lag: Vec3::ZERO,
            boom_share: 1.0,
            blend: Blend::default(),
        }
    }

    /// Takes its mode, its resting place and its lens from `config`.
    pub(super) fn configure(&mut self, config: &FollowConfig) {
        (self.mode, self.fov) = (config.mode, config.fov_or_usual());
        // The usual side-on and isometric offsets are directions of view, so they start at the chest.
        let from_feet = config.mode == FollowMode::Orbit || config.offset.is_some();
        let chest = if from_feet { CHEST * self.height } else { 0.0 };
        self.rest_offset = config.offset_or_usual() - Vec3::Y * chest;
        self.pitch = self.allowed_pitch(self.pitch);
    }

    /// As much of `look` as its mode and its limits allow.
    pub(super) fn allowed(&self, look: FollowInput) -> FollowInput {
        let finite = |degrees: f32| if degrees.is_finite() { degrees } else { 0.0 };
        let pitch = self.allowed_pitch(self.pitch + finite(look.pitch).to_radians());
        let yaw = if self.mode == FollowMode::SideOn { 0.0 } else { finite(look.yaw) };
        look.with_yaw(yaw).with_pitch((pitch - self.pitch).to_degrees())
    }

    fn allowed_pitch(&self, pitch: f32) -> f32 {
        let elevation = match self.mode {
            FollowMode::Orbit => {
                libm::atan2f(self.rest_offset.y, self.rest_offset.with_y(0.0).length())
            }
            FollowMode::FirstPerson => 0.0,
            FollowMode::SideOn | FollowMode::Isometric => return 0.0,
        };
        pitch.max((elevation - STEEPEST).min(0.0)).min((elevation + STEEPEST).max(0.0))
    }

    /// Turned by the player.
    pub(super) fn looked(self, look: FollowInput) -> Self {
        if look == FollowInput::default() {
            return self;
        }
        let look = self.allowed(look);
        let frame = self.frame.turned(-look.yaw.to_radians());
        Self { frame, pitch: self.pitch + look.pitch.to_radians(), ..self }
    }

    /// The turn about its up from its heading to the way that it looks, in radians to the left.
    pub(super) fn azimuth(&self) -> f32 {
        let is_beside =
            self.mode != FollowMode::FirstPerson && self.rest_offset.with_y(0.0) != Vec3::ZERO;
        if is_beside { libm::atan2f(self.rest_offset.x, self.rest_offset.z) } else { 0.0 }
    }

    pub(super) fn view(&self) -> View {
        self.shown().view()
    }

    /// Its framing, blended and pulled in.
    pub(super) fn shown(&self) -> Framing {
        let blended = self.blend.applied_to(self.wanted());
        Framing { arm: blended.arm * self.boom_share, ..blended }
    }

    /// Starts to blend from `shown`.
    pub(super) fn blend_from(&mut self, shown: Framing) {
        let wanted = self.wanted();
        self.blend.start(shown, wanted);
        self.boom_share = 1.0;
    }

    /// The share of its distance that there is room for.
    pub(super) fn clear_share(&self, config: &FollowConfig, surface: &dyn Surface) -> f32 {
        if !config.pull_in || self.mode == FollowMode::FirstPerson {
            return 1.0;
        }
        let framing = self.blend.applied_to(self.wanted());
        let headroom = (1.0 - CHEST) * 0.5 * self.height;
        let boom = Boom {
            surface,
            layers: config.layers,
            // The chest itself is always in the open, which the eased focus need not be.
            root: Pose::new(self.chest(), self.frame.rotation()),
            clearance: config.clearance.min(headroom),
            thin: config.see_past.min(headroom),
        };
        boom.clear_share(framing.pivot.vector(framing.arm))
    }

    fn chest(&self) -> Vec3 {
        self.feet + self.body_up * (CHEST * self.height)
    }

    /// Its framing with no blend and nothing in the way.
    fn wanted(&self) -> Framing {
        let (frame, height) = (self.frame, self.height);
        let (from_chest, ahead) = if self.mode == FollowMode::FirstPerson {
            let eyes = self.body_up * ((EYES - CHEST) * height);
            (eyes, turn(frame.forward(), frame.right(), self.pitch))
        } else {
            let focus = self.lag + (frame.up() - self.body_up) * (CHEST * height);
            let arm = self.pitched_arm();
            (focus + arm, -arm)
        };
        let ahead = ahead.normalize_or(frame.forward());
        let right = frame.turned(self.azimuth()).right();
        let pivot = Pose::new(self.chest(), Frame::new(right.cross(ahead), ahead).rotation());
        Framing { pivot, arm: pivot.local_vector(from_chest), fov: self.fov }
    }

    /// The way from what it looks at to its resting place, swung by the player's pitch.
    fn pitched_arm(&self) -> Vec3 {
        let (frame, rest) = (self.frame, self.rest_offset);
        let arm = frame.right() * rest.x + frame.up() * rest.y - frame.forward() * rest.z;
        turn(arm, frame.turned(self.azimuth()).right(), self.pitch)
    }
}

//! A camera with an eased up of its own, which keeps out of the ground.

use glam::Vec3;

use super::{FollowConfig, FollowInput, FollowMode};
use crate::Context;
use crate::camera::View;
use crate::frame::direction::{angle, flatten, signed_angle, turn};
use crate::frame::{Frame, Pose, ease};
use crate::geometry::Capsule;

/// It looks at this share of the height of whom it follows.
const CHEST: f32 = 0.7;
/// In first person it is at this share of the height.
const EYES: f32 = 0.9;
/// It looks up or down by at most this many radians (85°), so it never goes over the top.
const STEEPEST: f32 = 1.483_53;

/// A camera for someone on foot: orbit, first person, side-on or isometric.
///
/// Its heading is carried along as its up turns, so it has no pole to flip at.
///
/// ```
/// use anyup::camera::{FollowCamera, FollowConfig, FollowInput};
/// use anyup::frame::{Frame, Pose};
/// use anyup::{Context, glam::Vec3, surface::Bodies};
///
/// // Someone 1.8 m tall hangs upside down and faces -Z.
/// let frame = Frame::new(Vec3::NEG_Y, Vec3::NEG_Z);
/// let pose = Pose::new(Vec3::ZERO, frame.rotation());
///
/// let (config, space) = (FollowConfig::default(), Bodies::default());
/// let context = Context::new(&space, &Vec3::Y, 1.0 / 60.0);
/// let mut camera = FollowCamera::new(&config, pose.position, frame);
/// let view = camera.step(&config, FollowInput::default(), pose, 1.8, &context);
/// assert!(view.pose.position.abs_diff_eq(Vec3::new(0.0, -2.0, 5.0), 1e-4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FollowCamera {
    frame: Frame,
    /// How far the player has tilted it up, in radians.
    pitch: f32,
    /// The feet at the last step, and how far behind them it aims.
    feet: Vec3,
    lag: Vec3,
    /// The eased height of whom it follows.
    height: Option<f32>,
    /// The share of its distance that it is out to.
    reach: f32,
    view: View,
}

impl FollowCamera {
    /// At rest behind `feet`, with the up and heading of `frame`: pass a walker's
    /// [`course`](crate::walker::Walker::course). Make a new one after a teleport.
    pub fn new(config: &FollowConfig, feet: Vec3, frame: Frame) -> Self {
        let feet = if feet.is_finite() { feet } else { Vec3::ZERO };
        let view = View::new(Pose::new(feet, frame.rotation()), config.fov_or_usual());
        Self { frame, pitch: 0.0, feet, lag: Vec3::ZERO, height: None, reach: 1.0, view }
    }

    /// Its eased up and its heading. In first person, have the walker `face` that heading.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Follows someone `height` metres tall whose feet are at `pose`, and returns what it sees.
    ///
    /// It behaves alike at any step length, so it can also be stepped once a frame.
    pub fn step(
        &mut self,
        config: &FollowConfig,
        input: FollowInput,
        pose: Pose,
        height: f32,
        context: &Context,
    ) -> View {
        let before = *self;
        let (body, dt) = (Frame::from_rotation(pose.rotation), context.dt.max(0.0));
        self.ease_up(config, body, dt);
        self.look(config, input, body, dt);
        self.trail(config, pose.position, height, dt);
        let pose = match config.mode {
            FollowMode::FirstPerson => self.through_the_eyes(body),
            _ => self.watching(config, body, context),
        };
        self.view = View::new(pose, config.fov_or_usual());
        if !(pose.position.is_finite() && self.lag.is_finite() && self.frame.forward().is_finite())
        {
            *self = before;
        }
        self.view
    }

    fn ease_up(&mut self, config: &FollowConfig, body: Frame, dt: f32) {
        let (share, up, heading) = (ease(config.rate, dt), self.frame.up(), self.frame.forward());
        self.frame = if config.mode == FollowMode::SideOn {
            let roll = signed_angle(up, flatten(body.up(), heading), heading);
            Frame::new(flatten(turn(up, heading, roll * share), heading), heading)
        } else {
            self.frame.rolled_toward(body.up(), angle(up, body.up()) * share)
        };
    }

    fn look(&mut self, config: &FollowConfig, input: FollowInput, body: Frame, dt: f32) {
        let radians = |degrees: f32| if degrees.is_finite() { degrees.to_radians() } else { 0.0 };
        if config.mode != FollowMode::SideOn {
            let recenter = self.frame.angle_to(body.forward()) * ease(config.recenter_rate, dt);
            self.frame = self.frame.turned(recenter - radians(input.yaw));
        }
        self.pitch = match config.mode {
            FollowMode::Orbit | FollowMode::FirstPerson => self.pitch + radians(input.pitch),
            FollowMode::SideOn | FollowMode::Isometric => 0.0,
        };
    }

    /// Eases after the feet, taking them to have moved evenly through the step.
    fn trail(&mut self, config: &FollowConfig, feet: Vec3, height: f32, dt: f32) {
        let share = ease(config.follow_rate, dt);
        let kept = if share > 0.0 { share / (config.follow_rate * dt) } else { 1.0 };
        self.lag = self.lag * (1.0 - share) + (self.feet - feet) * kept;
        self.lag = self.lag.clamp_length_max(height.max(0.0));
        self.feet = feet;
        // It ducks at once, as a roof may be why.
        self.height =
            Some(self.height.map_or(height, |last| height.min(last + (height - last) * share)));
    }

    fn through_the_eyes(&mut self, body: Frame) -> Pose {
        self.pitch = self.pitch.clamp(-STEEPEST, STEEPEST);
        let ahead = turn(self.frame.forward(), self.frame.right(), self.pitch);
        self.looking(self.feet + body.up() * (EYES * self.height.unwrap_or_default()), ahead)
    }

    fn watching(&mut self, config: &FollowConfig, body: Frame, context: &Context) -> Pose {
        let (frame, chest) = (self.frame, CHEST * self.height.unwrap_or_default());
        let offset = config.offset_or_usual();
        // The usual side-on and isometric offsets are directions of view, so they start at the chest.
        let from_feet = config.mode == FollowMode::Orbit || config.offset.is_some();
        let arm = frame.right() * offset.x - frame.forward() * offset.z
            + frame.up() * (offset.y - if from_feet { chest } else { 0.0 });
        let arm = self.pitched(arm);
        let focus = self.feet + self.lag + frame.up() * chest;
        let mut position = focus + arm;
        if config.pull_in {
            // The chest itself is always in the open, which the eased focus need not be.
            let anchor = self.feet + body.up() * chest;
            position = anchor + self.pulled_in(config, anchor, position - anchor, context);
        }
        self.looking(position, -arm)
    }

    /// `arm` swung by the player's pitch, as far as that may go.
    fn pitched(&mut self, arm: Vec3) -> Vec3 {
        let behind = -self.frame.forward();
        let level = flatten(arm, self.frame.up());
        let rest = libm::atan2f(arm.dot(self.frame.up()), level.length());
        self.pitch = self.pitch.max((rest - STEEPEST).min(0.0)).min((rest + STEEPEST).max(0.0));
        turn(arm, self.frame.up().cross(level.normalize_or(behind)), self.pitch)
    }

    /// As much of `arm` as is clear from `anchor`. It comes in at once, and goes out slowly.
    fn pulled_in(
        &mut self,
        config: &FollowConfig,
        anchor: Vec3,
        arm: Vec3,
        context: &Context,
    ) -> Vec3 {
        let radius = config.clearance.min((1.0 - CHEST) * 0.5 * self.height.unwrap_or_default());
        let hit = context.surface.sweep(Capsule::sphere(anchor, radius), arm, config.layers);
        let clear = hit.map_or(1.0, |hit| hit.distance / arm.length());
        let returned =
            self.reach + (1.0 - self.reach) * ease(config.return_rate, context.dt.max(0.0));
        self.reach = clear.min(returned);
        arm * self.reach
    }

    /// At `position` and looking along `ahead`, with its own up at the top of the picture.
    fn looking(&self, position: Vec3, ahead: Vec3) -> Pose {
        let ahead = ahead.normalize_or(self.frame.forward());
        let right = ahead.cross(self.frame.up()).normalize_or(self.frame.right());
        Pose::new(position, Frame::new(right.cross(ahead), ahead).rotation())
    }
}

//! A camera with an eased up of its own, which rides its target's ground and keeps out of walls.

use glam::{Quat, Vec3};

use super::state::CameraState;
use super::{FollowConfig, FollowInput, FollowMode, FollowTarget};
use crate::Context;
use crate::camera::{View, boom, elapsed};
use crate::frame::direction::{flatten, signed_angle, turn};
use crate::frame::{Frame, Motion, Pose, ease, mean_left, rotation};
use crate::surface::{BodyId, Surface};

/// The camera of a [`FollowRig`](super::FollowRig). One that was saved alone goes on in a rig, through
/// [`FollowRig::resume`](super::FollowRig::resume).
///
/// Its heading is carried along as its up turns, so it has no pole to flip at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowCamera {
    pub(super) state: CameraState,
    /// The frame that it eases toward, at the up that its target moves by. Whatever carries the
    /// target's course carries this, so the body, the camera and the stick never part.
    pub(super) heading: Frame,
    pub(super) seen: Option<LastSeen>,
    pub(super) view: View,
}

/// The target as it was at the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LastSeen {
    pub(super) course: Frame,
    pub(super) ground: Option<BodyId>,
}

impl FollowCamera {
    /// At rest behind `feet`, with the up and heading of `frame`.
    pub(super) fn new(config: &FollowConfig, feet: Vec3, frame: Frame) -> Self {
        let feet = if feet.length_squared().is_finite() { feet } else { Vec3::ZERO };
        let view = View::new(Pose::new(feet, frame.rotation()), config.fov_or_usual());
        Self { state: CameraState::new(config, feet, frame), heading: frame, seen: None, view }
    }

    /// Follows `target` for one tick.
    pub(super) fn follow(
        &mut self,
        config: &FollowConfig,
        input: FollowInput,
        target: FollowTarget,
        context: &Context,
    ) {
        let before = *self;
        let dt = elapsed(context);
        let ground = self.ground_motion(target, context);
        if self.seen.is_none() {
            self.initialize(config, target);
        }
        self.look(input);
        self.carry_heading(target, ground);
        self.turn_with(config, ground);
        self.ease_up(config, target, dt);
        self.follow_feet(config, target, ground, dt);
        self.change_mode(config, target, dt);
        self.pull_in(config, context.surface, dt);
        self.seen = Some(LastSeen { course: target.course, ground: target.ground });
        self.view = self.state.view();
        if !(self.view.is_finite() && (self.state.lag + self.heading.forward()).is_finite()) {
            *self = before;
        }
    }

    /// Starts to blend from what `other` shows.
    pub(super) fn blend_from(
        &mut self,
        other: &Self,
        config: &FollowConfig,
        surface: &dyn Surface,
    ) {
        self.state.blend = other.state.blend;
        self.state.blend_from(other.state.shown());
        self.state.boom_share = self.state.clear_share(config, surface);
        self.state.blend.pivot.gap += other.view.pose.position - self.state.view().pose.position;
        self.view = self.state.view();
    }

    /// The screen as it will lie on the ground once the camera has caught up.
    pub(super) fn settled_screen(&self) -> Frame {
        self.heading.turned(self.state.azimuth())
    }

    /// Whether the up of `target` has turned by more than a right angle since the last step.
    pub(super) fn has_flipped(&self, target: FollowTarget) -> bool {
        self.seen.is_some_and(|seen| seen.course.up().dot(target.course.up()) < 0.0)
    }

    /// How the target was carried in this tick: by its ground, or in the air by what it left.
    fn ground_motion(&self, target: FollowTarget, context: &Context) -> Motion {
        if !context.advances() {
            return Motion::default();
        }
        let ridden = self.seen.and_then(|seen| context.surface.motion(seen.ground?));
        ridden.unwrap_or(Motion::new(Pose::IDENTITY, Pose::at(target.ground_velocity * context.dt)))
    }

    /// Takes up the settings and the target at once, in a first step with nothing to blend from.
    fn initialize(&mut self, config: &FollowConfig, target: FollowTarget) {
        if self.state.height == 0.0 {
            self.state.height = target.height;
        }
        self.state.configure(config);
        self.face_ring(target);
    }

    fn look(&mut self, input: FollowInput) {
        self.heading = self.heading.turned(-self.state.allowed(input).yaw.to_radians());
        self.state = self.state.looked(input);
    }

    /// In a flip the heading goes wherever the target's course went. Otherwise it is carried by the
    /// ground and the least turn, as that course is. So a walker's `face` does not turn it.
    fn carry_heading(&mut self, target: FollowTarget, ground: Motion) {
        let (up, flip) = (target.course.up(), self.seen.filter(|_| self.has_flipped(target)));
        self.heading = match (flip, self.state.mode) {
            (None, FollowMode::SideOn) => self.heading.stood_up(up),
            (None, _) => self.heading.rotated(ground.turn()).stood_up(up),
            (Some(_), FollowMode::SideOn) => Frame::new(up, self.state.frame.forward()),
            (Some(seen), _) => target.course.turned(seen.course.angle_to(self.heading.forward())),
        };
    }

    /// Turns with the ground at once, apart from what its settings hold still.
    fn turn_with(&mut self, config: &FollowConfig, ground: Motion) {
        if ground.before.rotation == ground.now.rotation {
            return;
        }
        let (before, turned) = (self.state.frame, self.state.frame.rotated(ground.turn()));
        self.state.frame = match (self.state.mode, config.rate > 0.0) {
            (FollowMode::SideOn, true) => looking_along(before.forward(), turned.up(), before),
            (FollowMode::SideOn, false) => before,
            (_, true) => turned,
            (_, false) => turned.stood_up(before.up()),
        };
    }

    /// Eases toward its heading, as far as the body has rolled over, and swings behind the body.
    fn ease_up(&mut self, config: &FollowConfig, target: FollowTarget, dt: f32) {
        let (frame, share) = (self.state.frame, ease(config.rate, dt));
        let body = Frame::from_rotation(target.pose.rotation);
        self.state.body_up = body.up();
        if self.state.mode == FollowMode::SideOn {
            let axis = frame.forward();
            let roll = signed_angle(frame.up(), flatten(body.up(), axis), axis);
            self.state.frame = looking_along(axis, turn(frame.up(), axis, roll * share), frame);
            return;
        }
        let goal = target.rolled_course.turned(target.course.angle_to(self.heading.forward()));
        let recenter = goal.angle_to(body.forward()) * ease(config.recenter_rate, dt);
        self.state.frame = frame.rotated(share_of_turn(frame, goal, share)).turned(recenter);
        self.heading = self.heading.turned(recenter);
    }

    /// Eases after the feet's own move, taking it to be even through the step.
    fn follow_feet(
        &mut self,
        config: &FollowConfig,
        target: FollowTarget,
        ground: Motion,
        dt: f32,
    ) {
        let (state, feet, height) = (&mut self.state, target.pose.position, target.height);
        let share = ease(config.follow_rate, dt);
        let kept = mean_left(share, config.follow_rate, dt);
        let lag = rotation::rotate(ground.turn(), state.lag) * (1.0 - share)
            + (ground.carry(state.feet) - feet) * kept;
        state.lag = lag.clamp_length_max(height.max(0.0));
        state.feet = feet;
        // It ducks at once, as a roof may be why.
        state.height = height.min(state.height + (height - state.height) * share);
    }

    /// Takes up the settings of this tick, and blends to a new mode or a new ring.
    fn change_mode(&mut self, config: &FollowConfig, target: FollowTarget, dt: f32) {
        /// A ring whose normal has turned by fewer radians than this is the same ring.
        const SAME_RING: f32 = 1e-4;
        let old = self.state;
        self.state.configure(config);
        self.face_ring(target);
        let turned = self.state.frame.forward().distance(old.frame.forward());
        if self.state.mode != old.mode || turned > SAME_RING {
            self.state.blend_from(old.shown());
        }
        self.state.blend.advance(config.blend_seconds, dt);
    }

    /// A side-on camera looks along the normal of its target's ring, from the front.
    fn face_ring(&mut self, target: FollowTarget) {
        if self.state.mode == FollowMode::SideOn
            && let Some(normal) = target.ring.and_then(Vec3::try_normalize)
        {
            self.heading = Frame::new(target.course.up(), -normal);
            self.state.frame = looking_along(-normal, self.state.frame.up(), self.heading);
        }
    }

    /// Shortens its boom for what is in the way, or lets it back out.
    fn pull_in(&mut self, config: &FollowConfig, surface: &dyn Surface, dt: f32) {
        let clear = self.state.clear_share(config, surface);
        self.state.boom_share =
            boom::next_share(self.state.boom_share, clear, config.return_rate, dt);
    }
}

/// The frame that looks along the unit `axis`, with `up` made square to that. If `up` lies along
/// the axis, the up of `fallback` serves.
fn looking_along(axis: Vec3, up: Vec3, fallback: Frame) -> Frame {
    Frame::new(flatten(up, axis).normalize_or(fallback.up()), axis)
}

/// A `share` of the shortest turn that takes `from` to `to`.
fn share_of_turn(from: Frame, to: Frame, share: f32) -> Quat {
    let whole = rotation::compose(to.rotation(), from.rotation().conjugate());
    rotation::from_scaled_axis(rotation::to_scaled_axis(whole) * share)
}

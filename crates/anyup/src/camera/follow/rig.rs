//! A following camera with its stick, its cuts, and the look that waits for a tick.

use glam::{Vec2, Vec3};

use super::state::CameraState;
use super::{FollowCamera, FollowConfig, FollowInput, FollowMode, FollowTarget, Stick};
use crate::Context;
use crate::camera::shift::origin_shift;
use crate::camera::{Shot, View, elapsed};
use crate::frame::direction::turn;
use crate::frame::{Frame, ease};
use crate::surface::Surface;

/// All that a game needs to film someone on foot, and to steer them by the screen.
///
/// Call [`step`](Self::step) once a tick, after the target has moved. Call the rest whenever you
/// like, such as once a frame.
///
/// ```
/// use anyup::camera::{FollowConfig, FollowRig};
/// use anyup::glam::{Vec2, Vec3};
/// use anyup::walker::{Walker, WalkerConfig};
/// use anyup::{Context, surface::Bodies};
///
/// let (body, config) = (WalkerConfig::default(), FollowConfig::default());
/// let space = Bodies::default();
/// let context = Context::new(&space, &Vec3::NEG_Y, 1.0 / 60.0);
/// let walker = Walker::new(Vec3::ZERO, Vec3::NEG_Z, &body, &context);
///
/// let mut rig = FollowRig::default();
/// assert!(rig.step(&config, walker.follow_target(&body, 0, false), &context).cut);
///
/// // A look shows, and steers, before the next tick.
/// rig.look(90.0, 0.0);
/// let view = rig.frame(&config, 0.5, &space).unwrap();
/// assert!(view.pose.position.abs_diff_eq(Vec3::new(-5.0, 2.0, 0.0), 1e-4));
/// assert!(rig.steer(Vec2::Y).abs_diff_eq(Vec3::X, 1e-4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FollowRig {
    pub(super) camera: Option<FollowCamera>,
    /// Where the last tick began, with that tick's look already in it.
    pub(super) before: Option<CameraState>,
    /// The id of whom it follows.
    pub(super) target: Option<u64>,
    pub(super) stick: Stick,
    /// The turn that the player has asked for since the last tick.
    pub(super) look: FollowInput,
}

impl FollowRig {
    /// A rig that goes on from a `camera` and a `stick` that were run apart. The camera last showed
    /// `view`, and its target moves by `up`.
    pub fn resume(camera: FollowCamera, stick: Stick, view: View, up: Vec3) -> Self {
        let camera = FollowCamera { view, heading: camera.heading.stood_up(up), ..camera };
        let mut rig = Self { camera: Some(camera), stick, ..Self::default() };
        rig.stick.hold.iter_mut().for_each(|hold| hold.screen = hold.screen.stood_up(up));
        rig
    }

    /// Turns it to the right by `yaw` and upward by `pitch`, in degrees. Looks add up until the
    /// next tick, and show at once in [`frame`](Self::frame).
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        let add = |sum: f32, more: f32| if (sum + more).is_finite() { sum + more } else { sum };
        self.look =
            FollowInput { yaw: add(self.look.yaw, yaw), pitch: add(self.look.pitch, pitch) };
        if let Some(camera) = self.camera.filter(|camera| camera.seen.is_some()) {
            self.look = camera.state.allowed(self.look);
        }
    }

    /// Forgets the looks since the last tick.
    pub fn forget_look(&mut self) {
        self.look = FollowInput::default();
    }

    /// The way on the ground that a `stick` points on the screen, where +Y is up the screen, for
    /// [`WalkerInput::toward`](field@crate::walker::WalkerInput::toward). It is zero before the
    /// first shot. Call it also when the stick is at rest, so that the rig knows it was let go.
    pub fn steer(&mut self, stick: Vec2) -> Vec3 {
        let Some(camera) = &self.camera else { return Vec3::ZERO };
        let up = camera.heading.up();
        turn(self.stick.direction(stick, camera.view, up), up, -self.look.yaw.to_radians())
    }

    /// The up that its target moves by, and the way that the player looks along the ground. In
    /// first person, pass its forward as
    /// [`WalkerInput::face`](field@crate::walker::WalkerInput::face).
    pub fn heading(&self) -> Option<Frame> {
        self.camera.map(|camera| camera.heading.turned(-self.look.yaw.to_radians()))
    }

    /// What it showed at the last tick.
    pub fn view(&self) -> Option<View> {
        self.camera.map(|camera| camera.view)
    }

    /// Follows `target` for one tick. A tick of no length serves for a first shot.
    pub fn step(&mut self, config: &FollowConfig, target: FollowTarget, context: &Context) -> Shot {
        let look = std::mem::take(&mut self.look);
        let is_same = self.target.replace(target.id).is_none_or(|id| id == target.id);
        let mut running = self.camera.filter(|_| !target.teleported);
        if let Some(CameraState { feet, .. }) =
            running.as_mut().filter(|_| is_same).map(|last| &mut last.state)
        {
            let moved = target.pose.position - *feet;
            *feet += origin_shift(moved, target.velocity, target.height, elapsed(context));
        }
        let camera = match running {
            Some(last) if is_same => self.advance(last, config, look, target, context),
            _ => self.start(running, config, look, target, context),
        };
        self.before = running.filter(|last| last.seen.is_some()).map(|last| {
            let mut before = last.state.looked(look);
            // The look may have swung it behind a wall that it was not pulled in for.
            if is_same && look != FollowInput::default() && before.mode == config.mode {
                before.boom_share = before.boom_share.min(camera.state.boom_share);
            }
            before
        });
        self.camera = Some(camera);
        Shot { view: camera.view, cut: running.is_none() }
    }

    /// The view to draw a `share_of_tick` (0 to 1) of the way through the last tick.
    ///
    /// The target's movement is eased between ticks, but every look so far shows in full. `surface`
    /// keeps a look from swinging the camera into a wall before the next tick.
    pub fn frame(
        &self,
        config: &FollowConfig,
        share_of_tick: f32,
        surface: &dyn Surface,
    ) -> Option<View> {
        let camera = self.camera.as_ref()?;
        if camera.seen.is_none() {
            return Some(camera.view);
        }
        let now = camera.state.looked(self.look);
        let before = self.before.map_or(now, |before| before.looked(self.look));
        let has_looked = self.look != FollowInput::default();
        let clear = if has_looked { now.clear_share(config, surface) } else { 1.0 };
        let view = |state: CameraState| {
            CameraState { boom_share: state.boom_share.min(clear), ..state }.view()
        };
        Some(view(before).toward(view(now), share_of_tick))
    }

    /// Steps the camera, and carries a held stick along with its heading.
    fn advance(
        &mut self,
        last: FollowCamera,
        config: &FollowConfig,
        look: FollowInput,
        target: FollowTarget,
        context: &Context,
    ) -> FollowCamera {
        let mut camera = last;
        camera.follow(config, look, target, context);
        if config.rate == 0.0 && last.has_flipped(target) {
            // The picture stays as it was, so the screen's right is now the walker's left.
            self.stick = Stick::default();
        }
        // A press made while the camera lagged turns with the camera as that catches up.
        let catches_up = config.mode != FollowMode::SideOn;
        let share = if catches_up { ease(config.rate, elapsed(context)) } else { 0.0 };
        let screen = camera.settled_screen();
        let last_screen = if last.seen.is_some() { last.settled_screen() } else { screen };
        self.stick.carry(last_screen, screen, share);
        camera
    }

    /// A camera behind a new target, which blends from the `last` one if there is one.
    fn start(
        &mut self,
        last: Option<FollowCamera>,
        config: &FollowConfig,
        look: FollowInput,
        target: FollowTarget,
        context: &Context,
    ) -> FollowCamera {
        let mut camera = FollowCamera::new(config, target.pose.position, target.course);
        camera.follow(config, look, target, &Context { dt: 0.0, ..*context });
        if let Some(last) = last.filter(|last| last.seen.is_some() && config.blend_seconds > 0.0) {
            camera.blend_from(&last, config, context.surface);
        }
        self.stick = Stick::default();
        camera
    }
}

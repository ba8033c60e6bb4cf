//! A chase camera with its cuts and blends.

use glam::Vec3;

use super::{ChaseCamera, ChaseConfig, ChaseMode};
use crate::Context;
use crate::camera::blend::{Blend, Framing};
use crate::camera::shift::origin_shift;
use crate::camera::{Shot, View, elapsed};
use crate::frame::{Motion, Pose};
use crate::surface::BodyId;

/// A ship at the end of a tick, as a camera needs to know it.
///
/// [`Racer::chase_target`](crate::racer::Racer::chase_target) gives a racer's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChaseTarget {
    /// Which ship it is. When this changes, a rig blends to the new target.
    pub id: u64,
    /// Whether it was teleported in this tick. A rig then cuts.
    pub teleported: bool,
    /// Its centre and rotation.
    pub pose: Pose,
    /// Where it is drawn.
    pub hull: Pose,
    /// Its velocity, in m/s.
    pub velocity: Vec3,
    /// The body whose deck it holds.
    pub ground: Option<BodyId>,
}

impl ChaseTarget {
    /// A ship that is drawn at `pose`, moves at `velocity` and rides nothing.
    pub fn new(pose: Pose, velocity: Vec3) -> Self {
        Self { id: 0, teleported: false, pose, hull: pose, velocity, ground: None }
    }
}

/// All that a game needs to film a ship. Call [`step`](Self::step) once a tick, after the ship has
/// moved, and [`frame`](Self::frame) to draw.
///
/// ```
/// use anyup::camera::{ChaseConfig, ChaseRig, ChaseTarget};
/// use anyup::{Context, frame::Pose, glam::Vec3, surface::Bodies};
///
/// let (bodies, config) = (Bodies::default(), ChaseConfig::default());
/// let context = Context::new(&bodies, &Vec3::ZERO, 0.01);
/// let ship = |z| ChaseTarget::new(Pose::at(Vec3::Z * z), Vec3::NEG_Z * 200.0);
///
/// let mut rig = ChaseRig::default();
/// assert!(rig.step(&config, ship(0.0), &context).cut);
/// assert!(!rig.step(&config, ship(-2.0), &context).cut);
/// assert!(rig.frame(0.5).unwrap().pose.position.abs_diff_eq(config.offset - Vec3::Z, 1e-5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChaseRig {
    pub(super) running: Option<Running>,
}

/// A rig that has taken its first shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Running {
    pub(super) camera: ChaseCamera,
    pub(super) seen: Option<LastSeen>,
    pub(super) blend: Blend,
    /// The views at the start and the end of the last tick.
    pub(super) before: View,
    pub(super) view: View,
}

/// The ship and the mode at the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LastSeen {
    pub(super) id: u64,
    pub(super) mode: ChaseMode,
    pub(super) centre: Vec3,
}

impl ChaseRig {
    /// What it showed at the last tick.
    pub fn view(&self) -> Option<View> {
        self.running.map(|running| running.view)
    }

    /// The view to draw a `share_of_tick` (0 to 1) of the way through the last tick.
    pub fn frame(&self, share_of_tick: f32) -> Option<View> {
        self.running.map(|running| running.before.toward(running.view, share_of_tick))
    }

    /// Follows `target` for one tick. A tick of no length serves for a first shot.
    pub fn step(&mut self, config: &ChaseConfig, target: ChaseTarget, context: &Context) -> Shot {
        let last = self.running.filter(|_| !target.teleported);
        let next = match last {
            // A camera that cannot step still shows its old mode, so there is nothing to blend to.
            Some(last) if last.follows(target) && !context.advances() => last,
            Some(last) => last.shifted(config, target, context).stepped(config, target, context),
            None => Running::behind(target, config, context),
        };
        if next.view.is_finite() {
            self.running = Some(next);
        }
        let view = self.view().unwrap_or(View::new(Pose::IDENTITY, config.fov));
        Shot { view, cut: last.is_none() }
    }
}

impl From<ChaseCamera> for ChaseRig {
    /// A rig that goes on from `camera`, with no cut.
    fn from(camera: ChaseCamera) -> Self {
        let (view, blend) = (camera.view(), Blend::default());
        Self { running: Some(Running { camera, seen: None, blend, before: view, view }) }
    }
}

impl Running {
    /// Settled behind `target`.
    fn behind(target: ChaseTarget, config: &ChaseConfig, context: &Context) -> Self {
        let mut camera = ChaseCamera::new(config, target.pose, target.velocity);
        let view = camera.step(config, target.pose, target.hull, target.velocity, context);
        let seen = Some(LastSeen::of(target, config));
        Self { camera, seen, blend: Blend::default(), before: view, view }
    }

    fn follows(&self, target: ChaseTarget) -> bool {
        self.seen.is_none_or(|seen| seen.id == target.id)
    }

    /// Moved along with a world that was shifted under its target.
    fn shifted(mut self, config: &ChaseConfig, target: ChaseTarget, context: &Context) -> Self {
        if let Some(seen) = self.seen.as_mut().filter(|seen| seen.id == target.id) {
            // A crash may have taken away the speed that moved it.
            let (dt, moved) = (elapsed(context), target.pose.position - seen.centre);
            let size = config.offset.length() + self.camera.speed * dt;
            let shift = origin_shift(moved, target.velocity, size, dt);
            seen.centre += shift;
            self.view.pose.position += shift;
        }
        self
    }

    /// One tick on. A new target or mode starts a blend.
    fn stepped(mut self, config: &ChaseConfig, target: ChaseTarget, context: &Context) -> Self {
        let mut camera = match self.follows(target) {
            true => turned_with_deck(self.camera, target, context),
            false => ChaseCamera::new(config, target.pose, target.velocity),
        };
        let wanted = camera.step(config, target.pose, target.hull, target.velocity, context);
        let (framing, dt) = (Framing::of(wanted, target.pose.position), elapsed(context));
        if let Some(seen) = self.seen.filter(|it| (it.id, it.mode) != (target.id, config.mode)) {
            let mut shown = Framing::of(self.view, seen.centre + self.blend.pivot.gap);
            shown.pivot.position += target.velocity * dt;
            self.blend.start(shown, framing);
        }
        self.blend.advance(config.blend_seconds, dt);
        let blend = self.blend;
        let view = if blend.is_over() { wanted } else { blend.applied_to(framing).view() };
        Self { camera, seen: Some(LastSeen::of(target, config)), blend, before: self.view, view }
    }
}

impl LastSeen {
    fn of(target: ChaseTarget, config: &ChaseConfig) -> Self {
        Self { id: target.id, mode: config.mode, centre: target.pose.position }
    }
}

/// A camera trails only the ship's own turns, and not those of its deck.
fn turned_with_deck(camera: ChaseCamera, target: ChaseTarget, context: &Context) -> ChaseCamera {
    let turns = |deck: &Motion| deck.before.rotation != deck.now.rotation;
    match target.ground.and_then(|body| context.surface.motion(body)).filter(turns) {
        Some(deck) => ChaseCamera { lag: camera.lag.carried(deck.turn()), ..camera },
        None => camera,
    }
}

//! A chase camera with its cuts and blends.

use glam::Vec3;

use super::{ChaseCamera, ChaseConfig, ChaseMode};
use crate::Context;
use crate::camera::blend::{Blend, Framing};
use crate::camera::{Shot, View};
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
    pub(super) seen: Option<Seen>,
    pub(super) blend: Blend,
    /// The views at the start and the end of the last tick.
    pub(super) before: View,
    pub(super) view: View,
}

/// The ship and the mode at the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seen {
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

    /// Follows `target` for one tick. In a tick of no length it only takes its place.
    pub fn step(&mut self, config: &ChaseConfig, target: ChaseTarget, context: &Context) -> Shot {
        let last = self.running.filter(|_| !target.teleported);
        let is_same = |last: &Running| last.seen.is_none_or(|seen| seen.id == target.id);
        let mut camera = match last.filter(is_same) {
            Some(last) => turned_with_deck(last.camera, target, context),
            None => ChaseCamera::new(config, target.pose, target.velocity),
        };
        let wanted = camera.step(config, target.pose, target.hull, target.velocity, context);
        let (blend, view) = match last {
            Some(last) => last.blended(wanted, config, target, context),
            None => (Blend::default(), wanted),
        };
        if view.is_finite() {
            let seen = Seen { id: target.id, mode: config.mode, centre: target.pose.position };
            // A camera that has not stepped still shows its old mode.
            let seen = last
                .filter(|last| is_same(last) && !context.advances())
                .map_or(Some(seen), |last| last.seen);
            let before = last.map_or(view, |last| last.view);
            self.running = Some(Running { camera, seen, blend, before, view });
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
    /// The blend after this tick, and what it makes of the view that is `wanted`.
    fn blended(
        mut self,
        wanted: View,
        config: &ChaseConfig,
        target: ChaseTarget,
        context: &Context,
    ) -> (Blend, View) {
        let dt = if context.advances() { context.dt } else { 0.0 };
        let framing = Framing::of(wanted, target.pose.position);
        if let Some(seen) = self.seen
            && (seen.id != target.id || (seen.mode != config.mode && context.advances()))
        {
            let mut shown = Framing::of(self.view, seen.centre + self.blend.pivot.gap);
            shown.pivot.position += target.velocity * dt;
            self.blend.bridge(shown, framing);
        }
        self.blend.advance(config.blend_seconds, dt);
        let view =
            if self.blend.is_over() { wanted } else { self.blend.applied_to(framing).view() };
        (self.blend, view)
    }
}

/// A camera trails only the ship's own turns, and not those of its deck.
fn turned_with_deck(camera: ChaseCamera, target: ChaseTarget, context: &Context) -> ChaseCamera {
    let turns = |deck: &Motion| context.advances() && deck.before.rotation != deck.now.rotation;
    match target.ground.and_then(|body| context.surface.motion(body)).filter(turns) {
        Some(deck) => ChaseCamera { lag: camera.lag.carried(deck.turn()), ..camera },
        None => camera,
    }
}

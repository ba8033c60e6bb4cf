//! Cameras that follow a mover. They move an entity; drawing from it is the game's business.

mod chase;
mod follow;

pub use chase::ChaseCamera;
pub use follow::FollowCamera;

use anyup::camera::{Shot, View};
use anyup::frame::Pose;
use anyup::surface::Surface;
use anyup::world::Id;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::index::Index;
use crate::mover::Mover;
use crate::pause::FrameTiming;
use crate::place::{Ancestry, pose_of, set_pose};
use crate::{AnyupEase, Clock, Paused, Placement, StableId};

/// What the systems need of a kind of camera.
pub(crate) trait Rig: Component<Mutability = Mutable> {
    type Subject: Mover;

    fn parts(&mut self) -> (&mut Entity, &mut CameraTracking);
    fn has_shot(&self) -> bool;
    fn step(&mut self, subject: Subject<Self::Subject>, index: &Index, dt: f32) -> Shot;
    /// The view to draw, a `share` of the way through the last tick.
    fn frame(&self, share: f32, surface: &dyn Surface) -> Option<View>;
    fn forget_look(&mut self) {}
}

/// The mover that a camera follows.
pub(crate) struct Subject<'a, M: Mover> {
    id: Id,
    mover: &'a M,
    state: &'a M::State,
}

/// What is known of a camera besides its rig.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CameraTracking {
    /// The last target that it found, to know it again when a rollback has respawned it.
    known: Option<(Entity, Id)>,
    /// The tick in which it last followed that target.
    tick: Option<u64>,
    /// What the plugin last put in its `Transform`.
    drawn: Option<Pose>,
}

type NoCamera = (Without<FollowCamera>, Without<ChaseCamera>);

pub(crate) fn plugin(app: &mut App) {
    // The game may read a camera in `Update`, and may turn it there too.
    let early = (draw::<FollowCamera, false>, draw::<ChaseCamera, false>).chain();
    let late = draw::<FollowCamera, true>.before(TransformSystems::Propagate);
    app.add_systems(RunFixedMainLoop, early.after(crate::place::ease::ease).in_set(AnyupEase))
        .add_systems(PostUpdate, late);
    #[cfg(feature = "render")]
    app.add_systems(RunFixedMainLoop, project.after(draw::<ChaseCamera, false>).in_set(AnyupEase));
}

type CameraParts<'a, C> =
    (&'a mut C, &'a mut Placement, &'a mut Transform, Option<&'a ChildOf>, Has<Paused>);

/// Follows each target for a tick or, with `FIRST`, gives each new camera its first shot.
pub(crate) fn update_cameras<C: Rig, const FIRST: bool>(
    (index, clock): (Res<Index>, Res<Clock>),
    subjects: Query<(&StableId, &C::Subject, &<C::Subject as Mover>::State)>,
    ancestry: Ancestry<NoCamera>,
    mut cameras: Query<CameraParts<C>>,
) {
    for (mut camera, mut placement, transform, child_of, paused) in &mut cameras {
        if FIRST && camera.has_shot() {
            continue;
        }
        let (target, tracking) = camera.parts();
        if let Some((_, id)) =
            tracking.known.filter(|(it, _)| it == target && !subjects.contains(*it))
        {
            *target = index.entity(id).unwrap_or(*target);
        }
        let Some((id, mover, state)) = subjects.get(*target).ok().filter(|_| FIRST || !paused)
        else {
            camera.forget_look();
            continue;
        };
        (tracking.known, tracking.tick) = (Some((*target, id.id())), Some(clock.ticks()));
        let dt = if FIRST { 0.0 } else { clock.dt() };
        let Shot { view, cut, .. } = camera.step(Subject { id: id.id(), mover, state }, &index, dt);
        placement.go_to(view.pose, cut);
        let local = ancestry.space_above(child_of).local_pose(view.pose);
        if local.position.is_finite() {
            set_pose(transform, local);
        }
    }
}

/// Shows each camera between its last two ticks, with every look so far. `LATE` in the frame, it
/// keeps what the game has added since, such as a shake.
fn draw<C: Rig, const LATE: bool>(
    (index, clock, timing): (Res<Index>, Res<Clock>, Res<FrameTiming>),
    ancestry: Ancestry<NoCamera>,
    mut cameras: Query<(&mut C, &mut Transform, Option<&ChildOf>), Without<Paused>>,
) {
    for (mut camera, transform, child_of) in &mut cameras {
        let camera = camera.bypass_change_detection();
        if timing.is_paused {
            camera.forget_look();
        }
        let view = camera.frame(timing.share, &index.bodies);
        let (_, tracking) = camera.parts();
        let Some(view) = view.filter(|_| tracking.tick == Some(clock.ticks())) else { continue };
        let local = ancestry.space_above(child_of).local_pose(view.pose);
        let found = pose_of(&transform);
        match tracking.drawn.replace(local).filter(|drawn| LATE && *drawn != found) {
            _ if !local.position.is_finite() => {}
            Some(drawn) if drawn == local => {}
            Some(drawn) => set_pose(transform, local.pose(drawn.inverse().pose(found))),
            None => set_pose(transform, local),
        }
    }
}

/// Gives each perspective projection the field of view of its camera.
#[cfg(feature = "render")]
fn project(
    (index, timing): (Res<Index>, Res<FrameTiming>),
    mut cameras: Query<(AnyOf<(&FollowCamera, &ChaseCamera)>, &mut Projection), Without<Paused>>,
) {
    for ((follow, chase), mut projection) in &mut cameras {
        let view = (follow.and_then(|it| it.frame(timing.share, &index.bodies)))
            .or(chase.and_then(|it| it.frame(timing.share, &index.bodies)));
        if let (Some(view), Projection::Perspective(old)) = (view, &*projection)
            && old.fov != view.fov.to_radians()
        {
            *projection = PerspectiveProjection { fov: view.fov.to_radians(), ..*old }.into();
        }
    }
}

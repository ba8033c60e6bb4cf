//! Lifts, turntables and orbiting planets.

use anyup::frame::{Movement, Pose, Trajectory};
use anyup::world::stage::TrajectoryPhase;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Eased, Hierarchy, Paused, Placement, pose_of, set_pose};
use crate::Clock;
use crate::dirty::DirtyEntities;

/// Spins, shuttles or orbits an entity, in its parent's axes. Its children go with it.
///
/// If the game changes the movement or the `Transform`, it starts again from where it is. It can be
/// saved, and goes on in the same phase wherever it is loaded.
#[derive(
    Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut, Serialize, Deserialize,
)]
#[serde(from = "StoredMoving", into = "StoredMoving")]
#[require(Placement, Eased)]
#[reflect(Component, Default, Debug)]
pub struct Moving {
    /// How it moves.
    #[deref]
    pub movement: Movement,
    #[reflect(ignore)]
    run: Option<Run>,
}

/// A movement that is under way.
#[derive(Clone, Copy, Debug)]
struct Run {
    movement: Movement,
    start: Pose,
    phase: TrajectoryPhase,
    /// The time at which it was last moved.
    seconds: f64,
    /// The pose that it was then given. It is `None` after a load.
    last: Option<Pose>,
}

/// How a [`Moving`] is saved.
#[derive(Serialize, Deserialize)]
enum StoredMoving {
    #[serde(rename = "1")]
    Version1 {
        spin: Vec3,
        shuttle: Vec3,
        shuttle_seconds: f32,
        orbit: Vec3,
        orbit_center: Vec3,
        /// Its start, and the seconds since.
        phase: Option<(Pose, f64)>,
    },
}

impl Moving {
    /// Follows `movement` from wherever the entity is before its first tick.
    pub fn new(movement: Movement) -> Self {
        Self { movement, run: None }
    }
}

impl Run {
    fn pose(&self) -> Pose {
        self.movement.pose_at(self.start, self.phase.elapsed(self.seconds))
    }
}

impl From<Moving> for StoredMoving {
    fn from(Moving { movement, run }: Moving) -> Self {
        let run = run.filter(|run| run.movement == movement);
        let phase = run.map(|run| (run.start, run.phase.elapsed(run.seconds)));
        let Movement { spin, shuttle, shuttle_seconds, orbit, orbit_center, .. } = movement;
        Self::Version1 { spin, shuttle, shuttle_seconds, orbit, orbit_center, phase }
    }
}

impl From<StoredMoving> for Moving {
    fn from(stored: StoredMoving) -> Self {
        let StoredMoving::Version1 { spin, shuttle, shuttle_seconds, orbit, orbit_center, phase } =
            stored;
        let movement = (Movement::default().with_spin(spin).with_shuttle(shuttle))
            .with_shuttle_seconds(shuttle_seconds)
            .with_orbit(orbit)
            .with_orbit_center(orbit_center);
        let run = |(start, seconds)| Run { movement, start, phase: default(), seconds, last: None };
        Self { movement, run: phase.map(run) }
    }
}

/// Writes an entity's `Transform` from the [`Clock`]. Remove it to move the entity yourself.
#[derive(Component, Clone, Debug, Deref)]
#[require(Placement, Eased, Phase)]
pub struct OnTrajectory(pub Trajectory);

/// How far along its [`OnTrajectory`] an entity is.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub(crate) struct Phase(pub(crate) TrajectoryPhase);

/// The trajectory of an entity's parent, if that is in the same space as its own.
#[derive(Component, Clone, Debug)]
pub(crate) struct RidesOn(pub(crate) Trajectory);

type Traveller<'a> = (&'a OnTrajectory, Option<&'a RidesOn>, &'a mut Phase, &'a mut Transform);

fn local_pose(own: &OnTrajectory, parent: Option<&RidesOn>, phase: &Phase, seconds: f64) -> Pose {
    let pose = phase.pose(own, seconds);
    parent.map_or(pose, |parent| phase.pose(&parent.0, seconds).inverse().pose(pose))
}

/// Brings each movement up to the start of the tick, whatever has happened to it or to the clock.
pub(crate) fn sync_movements(
    clock: Res<Clock>,
    mut moving: Query<(&mut Moving, &mut Transform, &mut Placement), Without<Paused>>,
) {
    for (mut moving, transform, mut placement) in &mut moving {
        let (movement, here, seconds) = (moving.movement, pose_of(&transform), clock.seconds());
        let goes_on = |run: &Run| run.movement == movement && run.last.is_none_or(|it| it == here);
        let phase = TrajectoryPhase::starting(seconds);
        let fresh = Run { movement, start: here, phase, seconds, last: Some(here) };
        let mut run = moving.run.filter(goes_on).unwrap_or(fresh);
        if run.seconds != seconds {
            run.phase.set_paused(true, run.seconds);
            run.phase.set_paused(false, seconds);
            run.seconds = seconds;
        }
        if run.last.is_none() {
            run.last = Some(run.pose());
            set_pose(transform, run.pose());
            *placement = default();
        }
        moving.run = Some(run);
    }
}

/// A level's nodes are not rolled back, so they are put where the clock has them.
pub(crate) fn rewind_trajectories(
    (clock, dirty): (Res<Clock>, Res<DirtyEntities>),
    mut travellers: Query<(Entity, Traveller, Has<Paused>)>,
    children: Query<&Children>,
    mut placements: Query<&mut Placement, Without<super::Driven>>,
) {
    for (entity, (own, parent, mut phase, transform), paused) in &mut travellers {
        let joins_late = phase.is_added() && phase.elapsed(clock.seconds()) != 0.0;
        phase.set_paused(paused, clock.seconds());
        if dirty.rolled_back || joins_late {
            let pose = local_pose(own, parent, &phase, clock.seconds());
            if pose != pose_of(&transform) {
                set_pose(transform, pose);
                let family = children.iter_descendants(entity).chain([entity]);
                let mut family = placements.iter_many_mut(family);
                while let Some(mut placement) = family.fetch_next() {
                    *placement = default();
                }
            }
        }
    }
}

pub(crate) fn advance(
    clock: Res<Clock>,
    mut moving: Query<(&mut Moving, &mut Transform), Without<Paused>>,
    mut travellers: Query<Traveller, Without<Moving>>,
) {
    for (mut moving, transform) in &mut moving {
        let Some(run) = &mut moving.run else { continue };
        run.seconds = clock.seconds();
        let pose = run.pose();
        if pose.position.is_finite() && pose.rotation.is_finite() {
            run.last = Some(pose);
            set_pose(transform, pose);
        }
    }
    for (own, parent, phase, transform) in &mut travellers {
        set_pose(transform, local_pose(own, parent, &phase, clock.seconds()));
    }
}

/// Takes along all that hangs from what has just moved.
pub(crate) fn carry_children(
    mut hierarchy: Hierarchy,
    moved: Query<Entity, Or<(With<Moving>, With<OnTrajectory>)>>,
) {
    moved.iter().for_each(|entity| hierarchy.refresh(entity, |_, _| {}));
}

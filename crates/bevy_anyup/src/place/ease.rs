//! Smooth drawing between fixed ticks.

use anyup::frame::{Motion, Pose};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::{Placement, pose_of, set_pose};
use crate::changes::{Changes, EvenDisabled};

/// Draws an entity between its poses at the last two fixed ticks. Movers and ground have it
/// already; remove it from one that another crate interpolates.
///
/// In the fixed schedules the `Transform` is the true one, and from `Update` on it is eased. What
/// the game writes there outside the fixed schedules is taken as it is, with no easing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Transform)]
#[reflect(opaque, Component, Default, Debug, Clone)]
pub struct Eased {
    /// The last tick's move, in the space of `parent`.
    motion: Option<Motion>,
    parent: Option<Entity>,
    /// What is in the `Transform` in place of the true pose.
    drawn: Option<Pose>,
}

/// Eases `Transform`s, once a frame, in `RunFixedMainLoop` after the ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyupEase;

/// The entities that moved in the last tick.
#[derive(Resource, Default)]
pub(crate) struct Easing(Vec<Entity>);

pub(crate) fn plugin(app: &mut App) {
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};
    app.init_resource::<Easing>()
        .configure_sets(RunFixedMainLoop, AnyupEase.in_set(AfterFixedMainLoop))
        .add_systems(
            RunFixedMainLoop,
            (restore.in_set(BeforeFixedMainLoop), ease.in_set(AnyupEase)),
        )
        .add_systems(FixedLast, (forget_moves, note_moves).chain());
}

type Moved<'w, 's> = Changes<'w, 's, Transform, (With<Eased>, EvenDisabled)>;
type Place<'a> = (Option<&'a ChildOf>, Option<&'a Placement>);

/// Puts the true poses back, with what the game has written over the drawn ones.
pub(crate) fn restore(
    mut eased: ParamSet<(Moved, Query<(&mut Eased, &mut Transform, Place), Allow<Disabled>>)>,
    mut moved: Local<Vec<Entity>>,
) {
    eased.p0().find(&mut *moved);
    let mut all = eased.p1();
    let mut all = all.iter_many_mut(moved.drain(..));
    while let Some((mut eased, transform, (child_of, placement))) = all.fetch_next() {
        let (found, parent) = (pose_of(&transform), child_of.map(ChildOf::parent));
        let Some(Motion { mut before, mut now }) = eased.motion else {
            (eased.motion, eased.parent) = (Some(Motion::still(found)), parent);
            continue;
        };
        let drawn = eased.drawn.take().unwrap_or(now);
        let offset = found.position - drawn.position;
        // A mover is drawn up to a tick behind, and a nudge must not set it back by that.
        let is_nudge = eased.parent == parent
            && placement.is_some_and(|placement| offset.length() < placement.link.nudge);
        if is_nudge && drawn.position != now.position {
            (before.position, now.position) = (before.position + offset, now.position + offset);
        } else if offset != Vec3::ZERO {
            (before.position, now.position) = (found.position, found.position);
        }
        if found.rotation != drawn.rotation {
            (before.rotation, now.rotation) = (found.rotation, found.rotation);
        }
        eased.motion = Some(Motion::new(before, now));
        set_pose(transform, now);
    }
}

fn forget_moves(mut easing: ResMut<Easing>, mut eased: Query<&mut Eased, Allow<Disabled>>) {
    for entity in easing.0.drain(..) {
        if let Ok(mut eased) = eased.get_mut(entity) {
            eased.motion = eased.motion.map(|motion| Motion::still(motion.now));
        }
    }
}

fn note_moves(
    mut easing: ResMut<Easing>,
    mut eased: Query<(Entity, &mut Eased, &Transform, Place), Allow<Disabled>>,
    (changes, mut moved): (Moved, Local<Vec<Entity>>),
) {
    changes.find(&mut *moved);
    let mut all = eased.iter_many_mut(moved.drain(..));
    while let Some((entity, mut eased, transform, (child_of, placement))) = all.fetch_next() {
        let (now, parent) = (pose_of(transform), child_of.map(ChildOf::parent));
        let travelled = eased.parent == parent && !placement.is_some_and(Placement::teleported);
        let before = (eased.motion.map(|motion| motion.now))
            .filter(|it| travelled && it.position.is_finite() && it.rotation.is_finite())
            .unwrap_or(now);
        (eased.motion, eased.parent) = (Some(Motion::new(before, now)), parent);
        easing.0.extend((before != now).then_some(entity));
    }
}

pub(crate) fn ease(
    (time, easing): (Res<Time<Fixed>>, Res<Easing>),
    mut eased: Query<(&mut Eased, &mut Transform)>,
) {
    let share = time.overstep_fraction().min(1.0);
    let mut moved = eased.iter_many_mut(&easing.0);
    while let Some((mut eased, mut transform)) = moved.fetch_next() {
        if let Some(Motion { before, now }) =
            eased.motion.filter(|it| it.now == pose_of(&transform))
        {
            let rotation = before.rotation.lerp(now.rotation, share);
            let drawn = Pose::new(before.position.lerp(now.position, share), rotation);
            eased.drawn = Some(drawn);
            (transform.translation, transform.rotation) = (drawn.position, drawn.rotation);
        }
    }
}

//! Smooth drawing between fixed ticks.

use anyup::frame::{Motion, Pose};
use bevy::prelude::*;

use super::{Placement, pose_of, set_pose};

/// Draws an entity between its poses at the last two fixed ticks. Movers, ground and cameras have
/// it already; remove it from one that another crate interpolates.
///
/// In the fixed schedules the `Transform` is the true one, and from `Update` on it is eased. What
/// the game writes there outside the fixed schedules is taken as it is, with no easing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Transform)]
#[reflect(opaque, Component, Default, Debug, Clone)]
pub struct Eased {
    /// The last tick's move, in the space of `parent`.
    motion: Motion,
    parent: Option<Entity>,
    /// What is in the `Transform` in place of the true pose.
    drawn: Option<Pose>,
}

/// Eases `Transform`s, once a frame, in `RunFixedMainLoop` after the ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyupEase;

pub(crate) fn plugin(app: &mut App) {
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};
    app.configure_sets(RunFixedMainLoop, AnyupEase.in_set(AfterFixedMainLoop))
        .add_systems(
            RunFixedMainLoop,
            (restore.in_set(BeforeFixedMainLoop), ease.in_set(AnyupEase)),
        )
        .add_systems(FixedFirst, begin_tick)
        .add_systems(FixedLast, end_tick);
}

fn restore(mut eased: Query<(&mut Eased, &mut Transform)>) {
    for (mut eased, transform) in &mut eased {
        let Some(drawn) = eased.drawn.take() else { continue };
        let Motion { before, now } = &mut eased.motion;
        if transform.translation != drawn.position {
            (before.position, now.position) = (transform.translation, transform.translation);
        }
        if transform.rotation != drawn.rotation {
            (before.rotation, now.rotation) = (transform.rotation, transform.rotation);
        }
        set_pose(transform, *now);
    }
}

fn begin_tick(mut eased: Query<(&mut Eased, &Transform)>) {
    for (mut eased, transform) in &mut eased {
        eased.motion = Motion::still(pose_of(transform));
    }
}

fn end_tick(mut eased: Query<(&mut Eased, &Transform, Option<&ChildOf>, Option<&Placement>)>) {
    for (mut eased, transform, child_of, placement) in &mut eased {
        let (now, parent) = (pose_of(transform), child_of.map(ChildOf::parent));
        let cut = eased.is_added()
            || eased.parent != parent
            || !eased.motion.before.position.is_finite()
            || !eased.motion.before.rotation.is_finite()
            || placement.is_some_and(Placement::teleported);
        eased.motion = Motion::new(if cut { now } else { eased.motion.before }, now);
        eased.parent = parent;
    }
}

fn ease(time: Res<Time<Fixed>>, mut eased: Query<(&mut Eased, &mut Transform)>) {
    let share = time.overstep_fraction().min(1.0);
    for (mut eased, transform) in &mut eased {
        let Motion { before, now } = eased.motion;
        if before != now && now == pose_of(&transform) {
            let rotation = before.rotation.lerp(now.rotation, share);
            let drawn = Pose::new(before.position.lerp(now.position, share), rotation);
            eased.drawn = Some(drawn);
            set_pose(transform, drawn);
        }
    }
}

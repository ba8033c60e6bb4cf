//! Finds the entities that may have changed, so that a tick visits no others.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::changes::Changes;
use crate::id::Named;
use crate::index::Index;
use crate::place::{Driven, Paused, Placement, rest};
use crate::stirred::{Stirred, Tracked};
use crate::{Clock, GravityField, Ground, GroundShape, GroundTerrain, StableId, Trigger};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Stirred>()
        .add_observer(touch::<Insert, (StableId, Named, GravityField, Trigger)>)
        .add_observer(touch::<Remove, (GroundShape, GroundTerrain, GravityField, Trigger, Named)>)
        .add_observer(touch::<Add, (Disabled, Paused)>)
        .add_observer(touch::<Remove, (Disabled, Paused)>)
        .add_observer(rehang::<Insert, (ChildOf, Tracked, Driven)>)
        .add_observer(rehang::<Remove, (ChildOf, Driven)>);
}

type Followed = (With<Tracked>, Allow<Disabled>);

fn touch<E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    tracked: Query<(), Followed>,
    mut stirred: ResMut<Stirred>,
) {
    if tracked.contains(event.event_target()) {
        stirred.insert(event.event_target());
    }
}

/// Notes an entity whose place in the hierarchy changes, and tracks its parent.
fn rehang<E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    mut commands: Commands,
    tracked: Query<Option<&ChildOf>, Followed>,
    mut stirred: ResMut<Stirred>,
) {
    let Ok(child_of) = tracked.get(event.event_target()) else { return };
    stirred.unread.push(event.event_target());
    if let Some(parent) = child_of.map(ChildOf::parent).filter(|&it| !tracked.contains(it)) {
        commands.entity(parent).try_insert(Tracked);
    }
}

type Edited<'w, 's> = (
    (Changes<'w, 's, Ground>, Changes<'w, 's, Mesh3d, With<Ground>>),
    (Changes<'w, 's, GroundShape>, Changes<'w, 's, GroundTerrain>),
    (Changes<'w, 's, GravityField>, Changes<'w, 's, Trigger>),
);

pub(crate) fn notice(
    (index, clock): (Res<Index>, Res<Clock>),
    ((grounds, meshes), (shapes, terrains), (fields, triggers)): Edited,
    named: Query<Entity, With<Named>>,
    mut stirred: ResMut<Stirred>,
) {
    (stirred.tick, stirred.rolled_back) = (clock.ticks() + 1, stirred.round != index.round);
    grounds.find(&mut stirred.entities);
    meshes.find(&mut stirred.entities);
    shapes.find(&mut stirred.entities);
    terrains.find(&mut stirred.entities);
    fields.find(&mut stirred.entities);
    triggers.find(&mut stirred.entities);
    if stirred.rolled_back {
        stirred.entities.extend(named.iter().chain(index.entities()));
    }
}

pub(crate) fn end_round(
    (mut index, mut stirred): (ResMut<Index>, ResMut<Stirred>),
    mut placed: Query<&mut Placement>,
) {
    rest::watch_slowing(&stirred, &mut placed);
    stirred.entities.clear();
    (stirred.round, stirred.rolled_back) = (stirred.round + 1, false);
    index.round = stirred.round;
}

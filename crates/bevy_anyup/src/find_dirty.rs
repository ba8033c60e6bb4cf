//! Finds the entities that may have changed, so that a tick visits no others.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::changes::Changes;
use crate::dirty::{DirtyEntities, Tracked};
use crate::id::NeedsId;
use crate::index::Index;
use crate::place::{Driven, Paused, Placement, rest};
use crate::{Clock, GravityField, Ground, GroundShape, GroundTerrain, StableId, Trigger};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<DirtyEntities>()
        .add_observer(mark_dirty::<Insert, (StableId, NeedsId, GravityField, Trigger)>)
        .add_observer(
            mark_dirty::<Remove, (GroundShape, GroundTerrain, GravityField, Trigger, NeedsId)>,
        )
        .add_observer(mark_dirty::<Add, (Disabled, Paused)>)
        .add_observer(mark_dirty::<Remove, (Disabled, Paused)>)
        .add_observer(on_reparent::<Insert, (ChildOf, Tracked, Driven)>)
        .add_observer(on_reparent::<Remove, (ChildOf, Driven)>);
}

type Followed = (With<Tracked>, Allow<Disabled>);

fn mark_dirty<E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    tracked: Query<(), Followed>,
    mut dirty: ResMut<DirtyEntities>,
) {
    if tracked.contains(event.event_target()) {
        dirty.insert(event.event_target());
    }
}

/// Notes an entity whose place in the hierarchy changes, and tracks its parent.
fn on_reparent<E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    mut commands: Commands,
    tracked: Query<Option<&ChildOf>, Followed>,
    mut dirty: ResMut<DirtyEntities>,
) {
    let Ok(child_of) = tracked.get(event.event_target()) else { return };
    dirty.unread.push(event.event_target());
    if let Some(parent) = child_of.map(ChildOf::parent).filter(|&it| !tracked.contains(it)) {
        commands.entity(parent).try_insert(Tracked);
    }
}

type Edited<'w, 's> = (
    (Changes<'w, 's, Ground>, Changes<'w, 's, Mesh3d, With<Ground>>),
    (Changes<'w, 's, GroundShape>, Changes<'w, 's, GroundTerrain>),
    (Changes<'w, 's, GravityField>, Changes<'w, 's, Trigger>),
);

pub(crate) fn find_changed(
    (index, clock): (Res<Index>, Res<Clock>),
    ((grounds, meshes), (shapes, terrains), (fields, triggers)): Edited,
    named: Query<Entity, With<NeedsId>>,
    mut dirty: ResMut<DirtyEntities>,
) {
    (dirty.tick, dirty.rolled_back) = (clock.ticks() + 1, dirty.revision != index.revision);
    grounds.find(&mut dirty.entities);
    meshes.find(&mut dirty.entities);
    shapes.find(&mut dirty.entities);
    terrains.find(&mut dirty.entities);
    fields.find(&mut dirty.entities);
    triggers.find(&mut dirty.entities);
    if dirty.rolled_back {
        dirty.entities.extend(named.iter().chain(index.entities()));
    }
}

pub(crate) fn clear_dirty(
    (mut index, mut dirty): (ResMut<Index>, ResMut<DirtyEntities>),
    mut placed: Query<&mut Placement>,
) {
    rest::mark_just_stopped(&dirty, &mut placed);
    dirty.entities.clear();
    (dirty.revision, dirty.rolled_back) = (dirty.revision + 1, false);
    index.revision = dirty.revision;
}

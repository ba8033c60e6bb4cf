//! Finds the entities that may have changed, so that a tick visits no others.

use bevy::ecs::entity::EntityIndexSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::{Driven, Paused, Placement};
use crate::changes::{Changes, EvenDisabled};
use crate::id::Named;
use crate::index::Index;
use crate::{Clock, GravityField, Ground, GroundShape, GroundTerrain, StableId, Trigger};

/// What has to be looked at in this tick. A rollback leaves it alone, and is noticed by that.
#[derive(Resource, Default)]
pub(crate) struct Stirred {
    /// Some may have been despawned.
    entities: EntityIndexSet,
    /// Those whose `Transform`s must be read, even if they have not changed.
    pub(super) unread: Vec<Entity>,
    /// What the plugin last put in [`Index::round`].
    round: u64,
    /// Whether the game has gone back to an earlier tick since the last.
    pub(crate) rolled_back: bool,
    /// The tick that is being prepared, or is running.
    pub(super) tick: u64,
}

impl Stirred {
    pub(crate) fn insert(&mut self, entity: Entity) {
        self.entities.insert(entity);
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter().copied()
    }
}

/// Marks each entity that has a [`Placement`], and its ancestors. No other `Transform` matters.
#[derive(Component, Default)]
pub(crate) struct Tracked;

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

/// Whatever moved in the last tick is at rest in this one, until it is found to move again.
pub(crate) fn begin_tick(
    mut placed: ParamSet<(
        Changes<Placement, (Without<Driven>, EvenDisabled)>,
        Query<(Entity, &mut Placement), Allow<Disabled>>,
    )>,
    mut stirred: ResMut<Stirred>,
    mut changed: Local<Vec<Entity>>,
) {
    placed.p0().find(&mut *changed);
    let mut placed = placed.p1();
    let mut placed = placed.iter_many_mut(changed.drain(..));
    while let Some((entity, mut placement)) = placed.fetch_next() {
        // Only one that has moved is marked as changed, so that the rest are left alone from now on.
        match placement.is_moving() {
            true => placement.begin(stirred.tick),
            false => placement.bypass_change_detection().begin(stirred.tick),
        }
        stirred.insert(entity);
        if placement.is_unread() {
            stirred.unread.push(entity);
        }
    }
}

pub(crate) fn end_round(
    (mut index, mut stirred): (ResMut<Index>, ResMut<Stirred>),
    mut placed: Query<&mut Placement>,
) {
    let mut slowing = placed.iter_many_mut(stirred.entities());
    while let Some(mut placement) = slowing.fetch_next() {
        if placement.was_moving {
            placement.set_changed();
        }
    }
    drop(slowing);
    stirred.entities.clear();
    (stirred.round, stirred.rolled_back) = (stirred.round + 1, false);
    index.round = stirred.round;
}

//! Brings placements to rest when they no longer move.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use super::{Driven, Placement};
use crate::changes::{Changes, EvenDisabled};
use crate::dirty::DirtyEntities;

/// Whatever moved in the last tick is at rest in this one, until it is found to move again.
pub(crate) fn begin_tick(
    mut placed: ParamSet<(
        Changes<Placement, (Without<Driven>, EvenDisabled)>,
        Query<(Entity, &mut Placement), Allow<Disabled>>,
    )>,
    mut dirty: ResMut<DirtyEntities>,
    mut changed: Local<Vec<Entity>>,
) {
    placed.p0().find(&mut *changed);
    let mut placed = placed.p1();
    let mut placed = placed.iter_many_mut(changed.drain(..));
    while let Some((entity, mut placement)) = placed.fetch_next() {
        // Only one that has moved is marked as changed, so that the rest are left alone from now on.
        match placement.is_moving() {
            true => placement.begin(dirty.tick),
            false => placement.bypass_change_detection().begin(dirty.tick),
        }
        dirty.insert(entity);
        if placement.is_unread() {
            dirty.unread.push(entity);
        }
    }
}

/// Has the next tick look again at each placement that has only just stopped.
pub(crate) fn mark_just_stopped(dirty: &DirtyEntities, placed: &mut Query<&mut Placement>) {
    let mut slowing = placed.iter_many_mut(dirty.entities());
    while let Some(mut placement) = slowing.fetch_next() {
        if placement.was_moving {
            placement.set_changed();
        }
    }
}

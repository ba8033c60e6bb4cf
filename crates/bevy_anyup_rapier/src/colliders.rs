//! Rapier's colliders as ground.

use bevy::prelude::*;
use bevy_anyup::anyup::{frame::Pose, surface::Layers};
use bevy_anyup::engine::Mirror;
use bevy_rapier3d::parry;
use bevy_rapier3d::prelude::*;

bevy_anyup::define_add_parts!(parry);

pub(crate) fn mirror(
    mut mirror: Mirror<Collider>,
    colliders: Query<(Entity, &Collider, Option<&CollisionGroups>, Has<Sensor>)>,
    disabled: Query<(), With<ColliderDisabled>>,
) {
    mirror.forget_removed();
    for (entity, collider, groups, sensor) in &colliders {
        let memberships = groups.map_or(Group::ALL, |groups| groups.memberships);
        let passable = sensor || disabled.contains(entity);
        let layers = if passable { Layers::NONE } else { Layers(memberships.bits()) };
        let shape = &collider.raw.0;
        mirror.update(entity, shape, layers, |parts| add_parts(parts, Pose::IDENTITY, &**shape));
    }
}

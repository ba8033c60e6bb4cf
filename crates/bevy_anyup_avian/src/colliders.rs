//! Avian's colliders as ground.

use avian3d::parry;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::anyup::{frame::Pose, surface::Layers};
use bevy_anyup::engine::Mirror;

bevy_anyup::define_add_parts!(parry);

/// As in Avian itself, a collider with no body stops nothing.
type Solid = (With<ColliderOf>, Without<Sensor>, Without<ColliderDisabled>);

pub(crate) fn mirror(
    mut mirror: Mirror<Collider>,
    colliders: Query<(Entity, &Collider, Option<&CollisionLayers>)>,
    solid: Query<(), Solid>,
) {
    mirror.forget_removed();
    for (entity, collider, layers) in &colliders {
        let layers = match solid.contains(entity) {
            true => Layers(layers.copied().unwrap_or_default().memberships.0),
            false => Layers::NONE,
        };
        let shape = &collider.shape_scaled().0;
        mirror.update(entity, shape, layers, |parts| add_parts(parts, Pose::IDENTITY, &**shape));
    }
}

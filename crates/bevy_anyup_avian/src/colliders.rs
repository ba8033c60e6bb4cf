//! Avian's colliders as ground.

use avian3d::parry;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::anyup::{frame::Pose, surface::Layers};
use bevy_anyup::engine::{Contact, Mirror};

bevy_anyup::define_add_parts!(parry);

pub(crate) fn mirror(
    mut mirror: Mirror<Collider>,
    colliders: Query<(Entity, &Collider, Option<&CollisionLayers>)>,
    solid: Query<&ColliderOf, (Without<Sensor>, Without<ColliderDisabled>)>,
    bodies: Query<&RigidBody, Without<RigidBodyDisabled>>,
) {
    mirror.forget_removed();
    for (entity, collider, layers) in &colliders {
        let layers = Layers(layers.copied().unwrap_or_default().memberships.0);
        let contact = match solid.get(entity).and_then(|collider| bodies.get(collider.body)) {
            Ok(RigidBody::Dynamic) => Contact::Loose(layers),
            Ok(_) => Contact::Solid(layers),
            // As in Avian itself, a collider with no body stops nothing.
            Err(_) => Contact::None,
        };
        let shape = &collider.shape_scaled().0;
        mirror.update(entity, shape, contact, |parts| add_parts(parts, Pose::IDENTITY, &**shape));
    }
}

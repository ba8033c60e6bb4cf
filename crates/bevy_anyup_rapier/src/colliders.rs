//! Rapier's colliders as ground.

use bevy::prelude::*;
use bevy_anyup::anyup::{frame::Pose, surface::Layers};
use bevy_anyup::engine::{Contact, Mirror};
use bevy_rapier3d::parry;
use bevy_rapier3d::prelude::*;

bevy_anyup::define_add_parts!(parry);

pub(crate) fn mirror(
    mut mirror: Mirror<Collider>,
    colliders: Query<(Entity, &Collider, Option<&CollisionGroups>)>,
    solid: Query<(), (Without<Sensor>, Without<ColliderDisabled>)>,
    bodies: Query<(&RigidBody, Has<RigidBodyDisabled>)>,
    parents: Query<&ChildOf>,
) {
    mirror.forget_removed();
    for (entity, collider, groups) in &colliders {
        let layers = Layers(groups.map_or(Group::ALL, |groups| groups.memberships).bits());
        let mut lineage = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let contact = match (solid.contains(entity), lineage.find_map(|it| bodies.get(it).ok())) {
            (false, _) | (_, Some((_, true))) => Contact::None,
            (_, Some((RigidBody::Dynamic, _))) => Contact::Loose(layers),
            _ => Contact::Solid(layers),
        };
        let shape = &collider.raw.0;
        mirror.update(entity, shape, contact, |parts| add_parts(parts, Pose::IDENTITY, &**shape));
    }
}

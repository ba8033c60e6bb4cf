//! Rapier's colliders as ground.

use bevy::prelude::*;
use bevy_anyup::anyup::{frame::Pose, surface::Layers};
use bevy_anyup::engine::{Contact, Mirror, TwinPart, Twins};
use bevy_rapier3d::parry;
use bevy_rapier3d::prelude::*;

bevy_anyup::define_add_parts!(parry);

/// How finely a round collider under an uneven scale is divided: Rapier's default.
const SUBDIVISIONS: u32 = 10;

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
        mirror.update_with_negative_scale(entity, &collider.raw.0, contact, |parts| {
            // Rapier moves any minus sign of a scale to X, and turns the collider to make up for it.
            let mut unmirrored = collider.clone();
            unmirrored.set_scale(collider.scale().abs(), SUBDIVISIONS);
            add_parts(parts, Pose::IDENTITY, &*unmirrored.raw.0);
        });
    }
}

type Twin = (RigidBody, Collider, CollisionGroups, ColliderMassProperties);

fn build(part: TwinPart, layers: Layers) -> Option<Twin> {
    let collider = match part {
        TwinPart::Round(it) => Collider::capsule(it.start, it.end, it.radius),
        TwinPart::Mesh(positions, triangles) => {
            let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES;
            Collider::trimesh_with_flags(positions, triangles, flags).ok()?
        }
    };
    let groups = CollisionGroups::new(Group::from_bits_retain(layers.0), Group::ALL);
    // With no density, Rapier does not visit each triangle to weigh it.
    Some((RigidBody::Fixed, collider, groups, ColliderMassProperties::Density(0.0)))
}

/// Gives Rapier a collider for each piece of ground that stops bodies.
pub(crate) fn twin(mut twins: Twins<Twin>) {
    twins.update(build, |twin, motion| {
        let next =
            Transform::from_translation(motion.now.position).with_rotation(motion.now.rotation);
        twin.insert((RigidBody::KinematicPositionBased, next));
    });
}

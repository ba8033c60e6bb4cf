//! Keeps Rapier from turning over a body that has a negative scale.
//!
//! Rapier moves any minus sign of a scale to X, and gives the body half a turn to make up for it.
//! It then writes that rotation back beside the old scale, so the entity turns over in each step.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

/// Each mirrored body, with its `Transform` before Rapier's writeback.
#[derive(Resource, Default)]
pub(crate) struct Mirrored(Vec<(Entity, Transform)>);

pub(crate) fn remember(
    mut mirrored: ResMut<Mirrored>,
    bodies: Query<(Entity, &Transform), With<RigidBody>>,
    (parents, transforms): (Query<&ChildOf>, Query<&Transform>),
) {
    for (entity, own) in &bodies {
        let mut lineage = transforms.iter_many(parents.iter_ancestors(entity)).chain([own]);
        if lineage.any(|transform| transform.scale.min_element() < 0.0) {
            mirrored.0.push((entity, *own));
        }
    }
}

pub(crate) fn turn_back(
    mut mirrored: ResMut<Mirrored>,
    mut bodies: Query<(&RigidBody, &mut Transform)>,
) {
    for (entity, before) in mirrored.0.drain(..) {
        match bodies.get_mut(entity) {
            Ok((_, transform)) if *transform == before => {}
            Ok((RigidBody::Fixed | RigidBody::KinematicPositionBased, mut transform)) => {
                *transform = before;
            }
            Ok((_, mut transform)) => transform.rotation *= half_turn_for(before.scale),
            Err(_) => {}
        }
    }
}

/// The turn, if any, that makes up for moving the minus signs of `scale` to X. It undoes itself.
fn half_turn_for(scale: Vec3) -> Quat {
    let Vec3 { y, z, .. } = scale.signum();
    Quat::from_mat3(&Mat3::from_diagonal(Vec3::new(y * z, y, z)))
}

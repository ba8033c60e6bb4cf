//! Puts a body that has a negative scale, or a parent with one, where Rapier has moved it.
//!
//! Rapier moves any minus sign of a scale to X, and gives the body half a turn to make up for it.
//! It then writes that rotation back beside the old scale, so the entity turns over in each step.
//! Under a mirrored parent, the translation that it writes is wrong too.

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

type Written<'a> = (
    (&'a RigidBody, &'a RapierRigidBodyHandle, &'a RapierContextEntityLink),
    (&'a mut Transform, Option<&'a ChildOf>),
);

pub(crate) fn rewrite(
    mut mirrored: ResMut<Mirrored>,
    mut bodies: Query<Written, Without<RigidBodyDisabled>>,
    worlds: Query<(&RapierRigidBodySet, &RapierConfiguration)>,
    parents: Query<&GlobalTransform>,
) {
    for (entity, before) in mirrored.0.drain(..) {
        if let Ok(((kind, handle, link), (mut transform, child_of))) = bodies.get_mut(entity)
            && let Ok((set, config)) = worlds.get(link.0)
            && config.physics_pipeline_active
            && let Some(body) = set.bodies.get(handle.0)
        {
            let parent = child_of.and_then(|it| parents.get(it.parent()).ok());
            let (parent, pose) = (parent.copied().unwrap_or_default(), body.position());
            let is_the_games = matches!(kind, RigidBody::Fixed | RigidBody::KinematicPositionBased);
            let moved = (!is_the_games)
                .then(|| local_transform(pose.translation, pose.rotation, before.scale, parent));
            transform.set_if_neq(moved.filter(Transform::is_finite).unwrap_or(before));
        }
    }
}

/// The `Transform` with this `scale`, under `parent`, that Rapier reads as a world `position` and
/// `rotation`.
fn local_transform(
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
    parent: GlobalTransform,
) -> Transform {
    let (above, signs) = (parent.compute_transform(), scale.signum());
    let mirror_x = |sign: f32| Mat3::from_diagonal(Vec3::new(sign, 1.0, 1.0));
    let parents_sign = above.scale.x.signum();
    let drawn = Mat3::from_quat(above.rotation.inverse() * rotation)
        * mirror_x(parents_sign * signs.element_product());
    let rotation = Quat::from_mat3(&(mirror_x(parents_sign) * drawn * Mat3::from_diagonal(signs)));
    let translation = parent.affine().inverse().transform_point3(position);
    Transform { translation, rotation: rotation.normalize(), scale }
}

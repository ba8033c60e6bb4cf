//! Avian's colliders as ground.

use avian3d::parry;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::Clock;
use bevy_anyup::anyup::{frame::Pose, surface::Layers};
use bevy_anyup::engine::{Contact, Mirror, TwinPart, Twins};

bevy_anyup::define_add_parts!(parry);

pub(crate) fn mirror(
    mut mirror: Mirror<Collider>,
    colliders: Query<(Entity, &Collider, Option<&CollisionLayers>)>,
    solid: Query<Option<&ColliderOf>, (Without<Sensor>, Without<ColliderDisabled>)>,
    bodies: Query<&RigidBody, Without<RigidBodyDisabled>>,
) {
    mirror.forget_removed();
    for (entity, collider, layers) in &colliders {
        let layers = Layers(layers.copied().unwrap_or_default().memberships.0);
        let body = solid.get(entity).map(|of| of.map(|collider| bodies.get(collider.body)));
        let contact = match body {
            Ok(Some(Ok(RigidBody::Dynamic))) => Contact::Loose(layers),
            Ok(Some(Ok(_)) | None) => Contact::Solid(layers),
            Ok(Some(Err(_))) | Err(_) => Contact::None,
        };
        let shape = &collider.shape_scaled().0;
        mirror.update(entity, shape, contact, |parts| add_parts(parts, Pose::IDENTITY, &**shape));
    }
}

type Twin = (RigidBody, Collider, CollisionLayers, CenterOfMass, NoAutoCenterOfMass);

fn build(part: TwinPart, layers: Layers) -> Option<Twin> {
    let collider = match part {
        TwinPart::Round(it) => Collider::capsule_endpoints(it.radius, it.start, it.end),
        TwinPart::Mesh(positions, triangles) => {
            let flags = TrimeshFlags::MERGE_DUPLICATE_VERTICES;
            Collider::try_trimesh_with_config(positions, triangles, flags).ok()?
        }
    };
    let layers = CollisionLayers::from_bits(layers.0, !0);
    // It is to turn about the origin of its ground.
    Some((RigidBody::Static, collider, layers, CenterOfMass::ZERO, NoAutoCenterOfMass))
}

/// Gives Avian a collider for each piece of ground that stops bodies.
pub(crate) fn twin(mut twins: Twins<Twin>, clock: Res<Clock>) {
    twins.update(build, |twin, motion| {
        let Pose { position, rotation } = motion.before;
        let linear = (motion.now.position - position) / clock.dt();
        let turn = motion.turn();
        let angular = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() / clock.dt();
        let placed = (
            Position(position),
            Rotation(rotation),
            LinearVelocity(linear),
            AngularVelocity(angular),
        );
        twin.queue(move |mut twin: EntityWorldMut| {
            if twin.get::<RigidBody>() == Some(&RigidBody::Static) {
                twin.insert((RigidBody::Kinematic, SleepingDisabled));
            }
            twin.insert(placed);
        });
    });
}

//! What anyup does to Avian's dynamic bodies.

use avian3d::dynamics::integrator::VelocityIntegrationData;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::DefaultGravity;
use bevy_anyup::engine::{BodyGravity, LastPull, Push};

/// Where there is no field, movers fall as Avian's bodies do.
pub(crate) fn share_gravity(gravity: Res<Gravity>, mut default: ResMut<DefaultGravity>) {
    default.set_if_neq(DefaultGravity(gravity.0));
}

type Pulled<'a> = (
    Entity,
    &'a RigidBody,
    (&'a Position, &'a Rotation, &'a ComputedCenterOfMass),
    Option<&'a GravityScale>,
    Has<Sleeping>,
    &'a mut LastPull,
    &'a mut VelocityIntegrationData,
);

/// Avian adds its own gravity later in the step, so that is taken off here.
pub(crate) fn pull(
    mut commands: Commands,
    fields: BodyGravity,
    own: Res<Gravity>,
    mut bodies: Query<Pulled, Without<RigidBodyDisabled>>,
) {
    for (entity, body, (position, rotation, center), scale, asleep, mut last, mut integration) in
        &mut bodies
    {
        if !body.is_dynamic() {
            continue;
        }
        let pull = fields.at(position.0 + rotation * center.0);
        if last.wakes(pull, asleep) {
            commands.entity(entity).remove::<Sleeping>();
        }
        if !asleep {
            integration.apply_linear_acceleration((pull - own.0) * scale.map_or(1.0, |it| it.0));
        }
    }
}

type Pushed<'a> = (
    &'a RigidBody,
    Forces,
    (&'a ComputedMass, &'a ComputedAngularInertia, &'a ComputedCenterOfMass),
    Option<&'a LockedAxes>,
);

pub(crate) fn push(
    mut pushes: MessageReader<Push>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<Pushed>,
) {
    for push in pushes.read() {
        let Ok(collider) = colliders.get(push.ground) else { continue };
        let Ok((RigidBody::Dynamic, mut forces, (mass, inertia, center), locked)) =
            bodies.get_mut(collider.body)
        else {
            continue;
        };
        let center = forces.position().0 + forces.rotation() * center.0;
        let inverse_inertia = match locked.is_some_and(LockedAxes::is_rotation_locked) {
            true => Mat3::ZERO,
            false => inertia.rotated(forces.rotation().0).inverse().to_mat3(),
        };
        let impulse = push.impulse(mass.inverse(), inverse_inertia, center);
        forces.apply_linear_impulse_at_point(impulse, push.point);
    }
}

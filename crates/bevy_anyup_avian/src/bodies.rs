//! What anyup does to Avian's dynamic bodies.

use avian3d::dynamics::integrator::VelocityIntegrationData;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::engine::{BodyGravity, LastPull, OwnGravity, Push};

/// Where there is no field, movers fall as Avian's bodies do.
pub(crate) fn share_gravity(gravity: Res<Gravity>, mut own: OwnGravity) {
    own.set(gravity.0);
}

type Located<'a> = (&'a Position, &'a Rotation, &'a ComputedCenterOfMass);
type Asleep = (With<Sleeping>, Without<RigidBodyDisabled>);
type Awake = (Without<Sleeping>, Without<RigidBodyDisabled>);

fn pull_on(
    (position, rotation, center): (&Position, &Rotation, &ComputedCenterOfMass),
    fields: &BodyGravity,
) -> Vec3 {
    fields.at(position.0 + rotation * center.0)
}

/// This comes before the step, so that all that wakes is pulled in it.
pub(crate) fn wake(
    mut commands: Commands,
    fields: BodyGravity,
    mut bodies: Query<(Entity, &RigidBody, Located, &mut LastPull), Asleep>,
) {
    for (entity, body, place, mut last) in &mut bodies {
        if body.is_dynamic() && last.wakes(pull_on(place, &fields), true) {
            commands.entity(entity).remove::<Sleeping>();
        }
    }
}

type Pulled<'a> = (
    (&'a RigidBody, Located<'a>, Option<&'a GravityScale>),
    (&'a mut LastPull, &'a mut VelocityIntegrationData),
);

/// Avian adds its own gravity later in the step, so that is taken off here.
pub(crate) fn pull(fields: BodyGravity, own: Res<Gravity>, mut bodies: Query<Pulled, Awake>) {
    for ((body, place, scale), (mut last, mut integration)) in &mut bodies {
        if body.is_dynamic() {
            let pull = pull_on(place, &fields);
            last.wakes(pull, false);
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
    time: Res<Time<Physics>>,
) {
    // Pushes on a body that cannot give way would add up.
    let is_running = !time.is_paused() && time.relative_speed() > 0.0;
    for push in pushes.read().filter(|_| is_running) {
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

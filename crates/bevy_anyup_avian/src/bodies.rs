//! What anyup does to Avian's dynamic bodies.

use avian3d::dynamics::integrator::VelocityIntegrationData;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::engine::{BodyGravity, LastPull, OwnGravity, Push, Recoil};

/// Where there is no field, movers fall as Avian's bodies do.
pub(crate) fn share_gravity(gravity: Res<Gravity>, mut own: OwnGravity) {
    own.set(gravity.0);
}

type Located<'a> = (&'a Position, &'a Rotation, &'a ComputedCenterOfMass, &'a LinearVelocity);
type Asleep = (With<Sleeping>, Without<RigidBodyDisabled>);
type Awake = (Without<Sleeping>, Without<RigidBodyDisabled>);

fn pull_on((position, rotation, center, velocity): Located, fields: &BodyGravity) -> Option<Vec3> {
    fields.on(position.0 + rotation * center.0, velocity.0)
}

/// The bodies that wait for ground in this step, and where.
#[derive(Resource, Default)]
pub(crate) struct Waiting(Vec<(Entity, Position, Rotation)>);

/// This comes before the step, so that all that wakes is pulled in it.
pub(crate) fn wake(
    mut commands: Commands,
    fields: BodyGravity,
    mut bodies: Query<(Entity, &RigidBody, Located, &mut LastPull), Asleep>,
) {
    for (entity, body, place, mut last) in &mut bodies {
        if body.is_dynamic() && last.wakes(pull_on(place, &fields).unwrap_or_default(), true) {
            commands.entity(entity).remove::<Sleeping>();
        }
    }
}

type Pulled<'a> = (
    (Entity, &'a RigidBody, Located<'a>, Option<&'a GravityScale>),
    (&'a mut LastPull, &'a mut VelocityIntegrationData),
);

/// Avian adds its own gravity later in the step, so that is taken off here.
pub(crate) fn pull(
    (fields, own, mut waiting): (BodyGravity, Res<Gravity>, ResMut<Waiting>),
    mut bodies: Query<Pulled, Awake>,
) {
    for ((entity, body, place, scale), (mut last, mut integration)) in &mut bodies {
        if body.is_dynamic() {
            let pull = pull_on(place, &fields);
            waiting.0.extend(pull.is_none().then_some((entity, *place.0, *place.1)));
            let pull = pull.unwrap_or_default();
            last.wakes(pull, false);
            integration.apply_linear_acceleration((pull - own.0) * scale.map_or(1.0, |it| it.0));
        }
    }
}

/// Undoes the move of each body that waits, which keeps its velocity.
pub(crate) fn put_back(
    mut waiting: ResMut<Waiting>,
    mut bodies: Query<(&mut Position, &mut Rotation)>,
) {
    for (entity, position, rotation) in waiting.0.drain(..) {
        if let Ok(mut body) = bodies.get_mut(entity) {
            (*body.0, *body.1) = (position, rotation);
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
    mut recoil: Recoil,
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
        recoil.soften(push, impulse);
    }
}

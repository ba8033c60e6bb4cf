//! What anyup does to Rapier's dynamic bodies.

use bevy::prelude::*;
use bevy_anyup::engine::{BodyGravity, LastPull, OwnGravity, Push};
use bevy_rapier3d::prelude::*;

/// Where there is no field, movers fall as Rapier's bodies do.
pub(crate) fn share_gravity(
    config: Single<&RapierConfiguration, With<DefaultRapierContext>>,
    mut own: OwnGravity,
) {
    own.set(config.gravity);
}

/// The force that the game had on a body before the fields' was added for one step.
#[derive(Component, Default)]
pub(crate) struct OwnForce(Option<Vec3>);

type Pulled<'a> =
    (&'a RapierRigidBodyHandle, &'a RapierContextEntityLink, &'a mut LastPull, &'a mut OwnForce);

/// Rapier adds its own gravity in the step, so that is taken off here. An impulse would not do:
/// it acts at once while gravity acts over the substeps, and a weightless body would creep.
pub(crate) fn pull(
    fields: BodyGravity,
    mut worlds: Query<(&mut RapierRigidBodySet, &RapierConfiguration)>,
    mut bodies: Query<Pulled>,
) {
    for (handle, link, mut last, mut own) in &mut bodies {
        let Ok((mut set, config)) = worlds.get_mut(link.0) else { continue };
        let Some(body) = set.bodies.get(handle.0).filter(|body| body.is_dynamic()) else {
            continue;
        };
        let pull = fields.at(body.center_of_mass());
        let wakes = last.wakes(pull, body.is_sleeping());
        if (wakes || !body.is_sleeping()) && pull != config.gravity {
            let force = (pull - config.gravity) * body.gravity_scale() * body.mass();
            own.0 = Some(body.user_force());
            set.bodies[handle.0].add_force(force, wakes);
        }
    }
}

/// Rapier keeps a force until it is taken away.
pub(crate) fn let_go(mut worlds: Query<&mut RapierRigidBodySet>, mut bodies: Query<Pulled>) {
    for (handle, link, _, mut own) in &mut bodies {
        if let Some(force) = own.0.take()
            && let Ok(mut set) = worlds.get_mut(link.0)
            && let Some(body) = set.bodies.get_mut(handle.0)
        {
            body.reset_forces(false);
            body.add_force(force, false);
        }
    }
}

pub(crate) fn push(
    mut pushes: MessageReader<Push>,
    colliders: Query<(&RapierColliderHandle, &RapierContextEntityLink)>,
    mut worlds: Query<(&mut RapierRigidBodySet, &RapierContextColliders, &RapierConfiguration)>,
) {
    for push in pushes.read() {
        if let Ok((handle, link)) = colliders.get(push.ground)
            && let Ok((mut set, all, config)) = worlds.get_mut(link.0)
            // Pushes on a body that cannot give way would add up.
            && config.physics_pipeline_active
            && let Some(parent) = all.colliders.get(handle.0).and_then(|it| it.parent())
            && set.bodies.get(parent).is_some_and(|body| body.is_dynamic())
        {
            let body = &mut set.bodies[parent];
            let mass = body.mass_properties();
            let inverse_inertia = mass.effective_world_inv_inertia.mul_mat(Mat3::IDENTITY);
            let impulse = push.impulse(body.mass().recip(), inverse_inertia, mass.world_com);
            body.apply_impulse_at_point(impulse, push.point, true);
        }
    }
}

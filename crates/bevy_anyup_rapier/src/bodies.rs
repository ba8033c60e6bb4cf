//! What anyup does to Rapier's dynamic bodies.

use bevy::prelude::*;
use bevy_anyup::engine::{BodyGravity, LastPull, OwnGravity, Push, Recoil};
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::math::Pose;

/// Where there is no field, movers fall as Rapier's bodies do.
pub(crate) fn share_gravity(
    config: Single<&RapierConfiguration, With<DefaultRapierContext>>,
    mut own: OwnGravity,
) {
    own.set(config.gravity);
}

/// What a body is given back after one step.
#[derive(Component, Default)]
pub(crate) struct BeforeStep {
    /// The force that the game had on it, if the fields' has been added.
    force: Option<Vec3>,
    /// Its pose, if it waits for ground.
    pose: Option<Pose>,
}

type Pulled<'a> =
    (&'a RapierRigidBodyHandle, &'a RapierContextEntityLink, &'a mut LastPull, &'a mut BeforeStep);

/// Rapier adds its own gravity in the step, so that is taken off here. An impulse would not do:
/// it acts at once while gravity acts over the substeps, and a weightless body would creep.
pub(crate) fn pull(
    fields: BodyGravity,
    mut worlds: Query<(&mut RapierRigidBodySet, &RapierConfiguration)>,
    mut bodies: Query<Pulled>,
) {
    for (handle, link, mut last, mut before) in &mut bodies {
        let Ok((mut set, config)) = worlds.get_mut(link.0) else { continue };
        let Some(body) = set.bodies.get(handle.0).filter(|body| body.is_dynamic()) else {
            continue;
        };
        let pull = fields.on(body.center_of_mass(), body.linvel());
        before.pose = pull.is_none().then(|| *body.position());
        let pull = pull.unwrap_or_default();
        let wakes = last.wakes(pull, body.is_sleeping());
        if (wakes || !body.is_sleeping()) && pull != config.gravity {
            let force = (pull - config.gravity) * body.gravity_scale() * body.mass();
            before.force = Some(body.user_force());
            set.bodies[handle.0].add_force(force, wakes);
        }
    }
}

/// Takes the fields' force away, which Rapier would keep, and undoes the move of each body that waits.
pub(crate) fn undo_pull(mut worlds: Query<&mut RapierRigidBodySet>, mut bodies: Query<Pulled>) {
    for (handle, link, _, mut before) in &mut bodies {
        let BeforeStep { force, pose } = std::mem::take(&mut *before);
        if (force.is_some() || pose.is_some())
            && let Ok(mut set) = worlds.get_mut(link.0)
            && let Some(body) = set.bodies.get_mut(handle.0)
        {
            if let Some(force) = force {
                body.reset_forces(false);
                body.add_force(force, false);
            }
            pose.into_iter().for_each(|pose| body.set_position(pose, true));
        }
    }
}

pub(crate) fn push(
    mut pushes: MessageReader<Push>,
    colliders: Query<(&RapierColliderHandle, &RapierContextEntityLink)>,
    mut worlds: Query<(&mut RapierRigidBodySet, &RapierContextColliders, &RapierConfiguration)>,
    mut recoil: Recoil,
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
            recoil.soften(push, impulse);
        }
    }
}

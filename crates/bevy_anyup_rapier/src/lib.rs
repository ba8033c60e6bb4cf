#![doc = include_str!("overview.md")]

mod bodies;
mod colliders;
mod mirrored;

use bevy::prelude::*;
use bevy_anyup::engine::{AnyupSchedule, LastPull, hold_transforms};
use bevy_anyup::{AnyupSystems, AnyupTick};
use bevy_rapier3d::plugin::systems::writeback_rigid_bodies;
use bevy_rapier3d::prelude::*;

/// Movers stand on Rapier's colliders, ride its kinematic bodies and push its dynamic ones, which
/// fall in the gravity fields, bend the grass and land on levels.
///
/// Add it after `RapierPhysicsPlugin` and `AnyupPlugin`. Run Rapier in a fixed schedule: in its
/// default one, its bodies move once a frame and carry their riders unevenly.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AnyupRapierPlugin;

impl Plugin for AnyupRapierPlugin {
    fn build(&self, app: &mut App) {
        let schedule = AnyupSchedule::of(app);
        let physics = AnyupSchedule::holding(app, PhysicsSet::StepSimulation)
            .expect("add `RapierPhysicsPlugin` before `AnyupRapierPlugin`");
        let sets = [PhysicsSet::StepSimulation, PhysicsSet::Writeback];
        hold_transforms(app, sets, |body: &RigidBody| *body == RigidBody::Dynamic);
        let rewrite = mirrored::rewrite.after(writeback_rigid_bodies).in_set(PhysicsSet::Writeback);
        app.init_resource::<mirrored::Mirrored>()
            .register_required_components::<RigidBody, LastPull>()
            .register_required_components::<RigidBody, bodies::BeforeStep>()
            .configure_sets(schedule, AnyupTick.after(PhysicsSet::Writeback))
            .add_systems(
                schedule,
                (
                    (colliders::mirror, bodies::share_gravity)
                        .in_set(AnyupTick)
                        .before(AnyupSystems::Prepare),
                    (bodies::push, colliders::twin)
                        .chain()
                        .in_set(AnyupTick)
                        .after(AnyupSystems::Camera),
                ),
            )
            .add_systems(
                physics,
                (
                    (bodies::pull.after(PhysicsSet::SyncBackend).after(RapierBevyComponentApply))
                        .before(PhysicsSet::StepSimulation),
                    (bodies::undo_pull, mirrored::remember)
                        .after(PhysicsSet::StepSimulation)
                        .before(PhysicsSet::Writeback),
                    rewrite,
                ),
            );
    }
}

//! Rapier's colliders as an anyup surface, and anyup's gravity on its bodies.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_anyup::prelude::*;
//! use bevy_anyup_rapier::AnyupRapierPlugin;
//! use bevy_rapier3d::prelude::*;
//!
//! App::new()
//!     .insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
//!     .add_plugins(DefaultPlugins)
//!     .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
//!     .add_plugins((AnyupPlugin::default(), AnyupRapierPlugin::default()))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Collider::ball(10.0), GravityField::point()));
//!         commands.spawn((Walker::default(), Transform::from_xyz(0.0, 10.0, 0.0)));
//!     })
//!     .run();
//! ```

mod bodies;
mod colliders;
mod mirrored;

use bevy::prelude::*;
use bevy_anyup::engine::{AnyupSchedule, LastPull, hold_transforms};
use bevy_anyup::{AnyupSystems, AnyupTick};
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
        let turn_back = mirrored::turn_back.before(AnyupTick).before(TransformSystems::Propagate);
        app.init_resource::<mirrored::Mirrored>()
            .register_required_components::<RigidBody, LastPull>()
            .register_required_components::<RigidBody, bodies::OwnForce>()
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
                    (bodies::let_go, mirrored::remember)
                        .after(PhysicsSet::StepSimulation)
                        .before(PhysicsSet::Writeback),
                    turn_back.after(PhysicsSet::Writeback),
                ),
            );
    }
}

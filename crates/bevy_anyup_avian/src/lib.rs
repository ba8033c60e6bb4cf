//! Avian's colliders as an anyup surface, and anyup's gravity on its bodies.
//!
//! ```no_run
//! use avian3d::prelude::*;
//! use bevy::prelude::*;
//! use bevy_anyup::prelude::*;
//! use bevy_anyup_avian::AnyupAvianPlugin;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, PhysicsPlugins::default()))
//!     .add_plugins((AnyupPlugin::default(), AnyupAvianPlugin::default()))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((RigidBody::Static, Collider::sphere(10.0), GravityField::point()));
//!         commands.spawn((Walker::default(), Transform::from_xyz(0.0, 10.0, 0.0)));
//!     })
//!     .run();
//! ```

mod bodies;
mod colliders;

use avian3d::dynamics::integrator::IntegrationSystems;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyup::engine::{AnyupSchedule, LastPull, hold_transforms};
use bevy_anyup::{AnyupSystems, AnyupTick};

/// Movers stand on Avian's colliders, ride its kinematic bodies and push its dynamic ones, which
/// fall in the gravity fields, bend the grass and land on levels.
///
/// Add it after `PhysicsPlugins` and `AnyupPlugin`. Where the two share a schedule, as they do by
/// default, the physics steps first.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AnyupAvianPlugin;

impl Plugin for AnyupAvianPlugin {
    fn build(&self, app: &mut App) {
        let schedule = AnyupSchedule::of(app);
        let sets = [PhysicsSystems::StepSimulation, PhysicsSystems::Writeback];
        hold_transforms(app, sets, RigidBody::is_dynamic);
        app.init_resource::<bodies::Waiting>()
            .register_required_components::<RigidBody, LastPull>()
            .configure_sets(schedule, AnyupTick.after(PhysicsSystems::Last))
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
                PhysicsSchedule,
                (
                    bodies::wake.in_set(PhysicsStepSystems::First),
                    bodies::put_back.in_set(PhysicsStepSystems::Finalize),
                )
                    .ambiguous_with_all(),
            )
            .add_systems(
                PhysicsSchedule,
                bodies::pull
                    .in_set(IntegrationSystems::UpdateVelocityIncrements)
                    .before(ForceSystems::ApplyConstantForces)
                    .ambiguous_with_all(),
            );
    }
}

/// Has the samples of the manual's page on engines compiled as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Manual;

/// Likewise for the Rapier adapter's sample, which then needs no link with Bevy of its own.
#[cfg(doctest)]
#[doc = include_str!("../../bevy_anyup_rapier/src/overview.md")]
struct RapierOverview;

//! A Bevy app with no window, which takes one fixed step on one thread at each update.

use std::time::Duration;

use avian3d::prelude::{Collider, PhysicsPlugins, RigidBody};
use bevy::app::TaskPoolOptions;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::walkers::course::{Course, DT};

pub(super) fn headless() -> App {
    let mut app = App::new();
    let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
    app.add_plugins((MinimalPlugins.set(one_thread), TransformPlugin, AssetPlugin::default()))
        .init_asset::<Mesh>()
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_secs_f32(DT)))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

/// With Avian running, and the course as its one collider.
pub(super) fn with_avian(course: &Course) -> App {
    let mut app = headless();
    app.add_plugins(PhysicsPlugins::default());
    let (positions, triangles) = course.welded();
    let ground = Collider::trimesh(positions, triangles);
    app.world_mut().spawn((RigidBody::Static, ground, Transform::IDENTITY));
    app
}

/// Finishes the plugins, and runs until what was spawned has been taken up.
pub(super) fn start(app: &mut App) {
    app.finish();
    app.cleanup();
    app.update();
    app.update();
}

//! Where the engines have rules of their own.

use std::f32::consts::FRAC_PI_2;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyup::engine::{StopsBodies, TwinOf};
use bevy_anyup::prelude::*;

use crate::level::*;

const CRATE: Form = Form::Cuboid(Vec3::ONE);

/// A parent that is moved and turned, as the root of a level is.
fn placed_root(level: &mut Level) -> Entity {
    let place = at(Vec3::new(3.3, 0.0, 1.1)).with_rotation(Quat::from_rotation_y(0.4));
    level.world_mut().spawn(place).id()
}

fn position_of_body(level: &Level, body: Entity) -> Vec3 {
    level.world().get::<Transform>(body).unwrap().translation
}

#[test]
fn a_yawed_lift_with_a_body_of_its_own_keeps_to_its_shaft() {
    for backend in ENGINES {
        for has_parent in [false, true] {
            let mut level = Level::on(backend);
            let shuttle = Movement::default().with_shuttle(Vec3::Y * 5.0).with_shuttle_seconds(1.0);
            let yawed = at(Vec3::ZERO).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
            let lift = level.add(CRATE, Kind::Placed, (yawed, Moving::new(shuttle)));
            if has_parent {
                let root = placed_root(&mut level);
                level.entity(lift).insert(ChildOf(root));
            }
            level.run(4 * HZ + HZ / 2);
            let height = level.position(lift).y;
            assert!((height - 2.5).abs() < 1e-4, "{backend:?}: {height}");
        }
    }
}

#[test]
fn a_body_of_its_own_changes_no_bit_of_a_walk() {
    for backend in ENGINES {
        let [bare, bodied] = [false, true].map(|has_body| {
            let mut level = Level::on(backend);
            level.add(Form::Sphere(10.0), Kind::Fixed, (at(Vec3::ZERO), GravityField::point()));
            let (root, fox) = (placed_root(&mut level), level.walker(Vec3::Y * 10.0, 1.0));
            level.entity(fox).insert(ChildOf(root));
            if has_body {
                backend.build(&mut level.entity(fox), &Form::Sphere(0.4), Kind::Placed);
            }
            level.run(3 * HZ);
            level.world().get::<Placement>(fox).unwrap().pose()
        });
        assert_eq!(bodied, bare, "{backend:?}");
    }
}

#[test]
fn a_collider_with_no_body_is_solid() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.add(Form::Cuboid(Vec3::splat(4.0)), Kind::Part, at(Vec3::ZERO));
        let fox = level.walker(Vec3::Y * 3.0, 0.0);
        level.run(HZ);
        level.assert_at(fox, Vec3::Y * 2.0, 0.03);
    }
}

#[test]
fn pushes_do_not_pile_up_while_the_engine_is_paused() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.floor();
        let load = level.add(CRATE, Kind::Dynamic { mass: 10.0 }, at(Vec3::new(0.0, 0.5, -2.0)));
        level.run(4);
        backend.set_paused(level.world_mut(), true);
        let fox = level.walker(Vec3::ZERO, 1.0);
        level.run(2 * HZ);
        level.entity(fox).despawn();
        backend.set_paused(level.world_mut(), false);
        level.run(HZ);
        level.assert_at(load, Vec3::new(0.0, 0.5, -2.0), 0.02);
    }
}

#[test]
fn a_body_that_wakes_when_its_field_goes_is_not_pulled_along_y() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.add(Form::Cuboid(Vec3::new(2.0, 20.0, 20.0)), Kind::Fixed, at(Vec3::NEG_X));
        let sideways = Transform::from_rotation(Quat::from_rotation_z(-FRAC_PI_2));
        let field = level.world_mut().spawn((GravityField::directional(), sideways)).id();
        let load = level.add(CRATE, Kind::Dynamic { mass: 3.0 }, at(Vec3::X * 0.5));
        level.run(5 * HZ);
        assert!(backend.is_asleep(level.world().entity(load)), "{backend:?}");
        level.entity(field).get_mut::<Transform>().unwrap().rotate_z(2.0 * FRAC_PI_2);
        level.run(HZ);
        let fallen = level.position(load);
        assert!(fallen.x > 4.0 && fallen.y.abs() < 0.02, "{backend:?}: {fallen}");
    }
}

#[test]
fn a_default_gravity_that_the_game_has_set_holds_for_bodies_too() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.insert_resource(DefaultGravity(Vec3::X * 4.0));
        let adrift = level.add(CRATE, Kind::Dynamic { mass: 3.0 }, at(Vec3::ZERO));
        level.run(HZ + 1);
        level.assert_at(adrift, Vec3::X * 2.0, 0.05);
    }
}

#[test]
fn crates_wait_for_a_level_and_land_on_it_and_on_a_pressure_plate() {
    for (backend, pace) in ENGINES.into_iter().flat_map(|it| [(it, 0.25), (it, 4.0)]) {
        let mut level = Level::with(backend, |app| {
            let file_path =
                concat!(env!("CARGO_MANIFEST_DIR"), "/../bevy_anyup/tests/plugin/assets").into();
            app.add_plugins((AssetPlugin { file_path, ..default() }, bevy::mesh::MeshPlugin))
                .add_plugins(bevy::world_serialization::WorldSerializationPlugin)
                .add_plugins(bevy::gltf::GltfPlugin::default());
            app.world().resource::<AppTypeRegistry>().write().register_derived_types();
        });
        let frame = Duration::from_secs_f64(pace / HZ as f64);
        level.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        let origin = Vec3::X * 1000.0;
        let asset = level.world().resource::<Assets<WorldAsset>>().reserve_handle();
        let root = level.world_mut().spawn((WorldAssetRoot(asset), AnyupLevel, at(origin))).id();
        let load = level.add(CRATE, Kind::Dynamic { mass: 3.0 }, at(origin + Vec3::X * 14.0));
        let [plate, coin] = [Trigger::sphere(0.5).seeing_bodies(), Trigger::sphere(0.5)]
            .map(|trigger| level.world_mut().spawn((trigger, at(origin + Vec3::X * 12.0))).id());
        level.run(16);
        let asset = level.world().resource::<AssetServer>().load("moonhop.glb#Scene0");
        level.entity(root).insert(WorldAssetRoot(asset));
        let begun = Instant::now();
        while level.entity(root).contains::<GroundLoading>() {
            assert!(begun.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(1));
            level.run(1);
        }
        level.assert_at(load, origin + Vec3::X * 14.0, 1e-3);
        // The engine's collider is made in a task too, and the crate waits for that.
        while level.position(load).distance(origin) > 13.99 {
            assert!(begun.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(1));
            level.run(1);
        }
        level.run((0.25 * HZ as f64 / pace) as usize);
        assert!(level.position(load).y.abs() < 0.01, "{backend:?}: {}", level.position(load));
        level.run((2.0 * HZ as f64 / pace) as usize);
        let height = position_of_body(&level, load).distance(origin);
        assert!((height - 12.5).abs() < 0.15, "{backend:?}: {height}");
        let inside =
            |trigger| Vec::from_iter(level.world().get::<Trigger>(trigger).unwrap().movers());
        assert_eq!(
            (inside(plate), inside(coin)),
            (vec![load], vec![]),
            "{backend:?} at {pace}: {}",
            position_of_body(&level, load)
        );

        level.entity(root).despawn();
        let mut twins = level.world_mut().query::<&TwinOf>();
        assert_eq!(twins.iter(level.world()).count(), 0);
    }
}

#[test]
fn a_crate_rides_ground_that_stops_bodies_and_falls_when_that_ends() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        let shuttle = Moving::new(Movement::default().with_shuttle(Vec3::new(4.0, 4.0, 0.0)));
        let deck = Ground::cuboid(Vec3::new(8.0, 1.0, 8.0));
        let lift =
            level.world_mut().spawn((deck, StopsBodies, shuttle, at(Vec3::NEG_Y * 0.5))).id();
        let load = level.add(CRATE, Kind::Dynamic { mass: 3.0 }, at(Vec3::Y * 0.55));
        level.run(3 * HZ);
        assert!(
            position_of_body(&level, load).distance(Vec3::new(3.0, 3.5, 0.0)) < 0.2,
            "{backend:?}"
        );
        level.entity(lift).insert(Paused);
        level.run(2 * HZ);
        assert!((position_of_body(&level, load).y - 3.5).abs() < 0.03, "{backend:?}");
        level.entity(lift).remove::<StopsBodies>();
        level.run(HZ);
        assert!(position_of_body(&level, load).y < 0.0, "{backend:?}");
    }
}

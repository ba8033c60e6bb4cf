use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::level::*;

const CRATE: Form = Form::Cuboid(Vec3::splat(1.2));

#[test]
fn a_walker_shoves_a_light_crate_along_and_is_stopped_by_a_heavy_one() {
    for backend in ENGINES {
        let [light, heavy] = [10.0, 5000.0].map(|mass| {
            let mut level = Level::on(backend);
            level.floor();
            let low = Form::Cuboid(Vec3::new(2.0, 1.0, 2.0));
            let load = level.add(low, Kind::Dynamic { mass }, at(Vec3::new(0.0, 0.5, -3.0)));
            let fox = level.walker(Vec3::ZERO, 1.0);
            level.run(3 * HZ);
            let (load, fox) = (level.position(load), level.position(fox));
            assert!(fox.z - load.z > 1.3 && fox.y.abs() < 0.05, "{backend:?}: {fox} and {load}");
            -3.0 - load.z
        });
        println!("{backend:?}: {light} m and {heavy} m");
        assert!(light > 5.0 && heavy < 0.05, "{backend:?}: {light} m and {heavy} m");
    }
}

#[test]
fn a_racer_sends_a_crate_flying() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.floor();
        let tall = Form::Cuboid(Vec3::splat(2.5));
        let load = level.add(tall, Kind::Dynamic { mass: 20.0 }, at(Vec3::new(0.0, 1.25, -20.0)));
        let mut throttle = RacerControls::default();
        throttle.throttle = 1.0;
        level.world_mut().spawn((Racer::default(), throttle, at(Vec3::Y)));
        level.run(3 * HZ);
        assert!(level.position(load).z < -35.0, "{backend:?}: {}", level.position(load));
    }
}

#[test]
fn a_racer_keeps_the_speed_that_momentum_leaves_it_after_it_hits_a_body() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.insert_resource(DefaultGravity(Vec3::ZERO));
        let config = RacerConfig::default().with_bounce(0.0);
        for mass in [8.0, 800.0, 80_000.0] {
            let ball = level.add(Form::Sphere(1.0), Kind::Dynamic { mass }, at(Vec3::NEG_Z * 8.0));
            let ship = level.world_mut().spawn(Racer(config)).id();
            level.run(2);
            let speed =
                |level: &Level| -level.world().get::<RacerState>(ship).unwrap().velocity().z;
            level.entity(ship).get_mut::<RacerState>().unwrap().set_velocity(Vec3::NEG_Z * 40.0);
            let hit = (0..HZ).find_map(|_| {
                let before = speed(&level);
                level.run(1);
                level.world().get::<RacerState>(ship)?.events().hit_wall.map(|_| before)
            });
            let (before, share) = (hit.unwrap(), config.mass / (config.mass + mass));
            level.run(2);
            let after = speed(&level);
            assert!(
                (after / before - share).abs() < 0.04,
                "{backend:?}, {mass} kg: {before} to {after}"
            );
            [ball, ship].into_iter().for_each(|entity| level.entity(entity).despawn());
        }
    }
}

#[test]
fn a_cannonball_goes_on_through_a_light_body_and_comes_to_rest_on_one_that_it_is_dropped_on() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.floor();
        let iron = Prop(PropConfig::default().with_mass(90.0).with_bounce(0.0));
        level.add(Form::Sphere(1.0), Kind::Dynamic { mass: 10.0 }, at(Vec3::new(0.0, 50.0, -4.0)));
        let shot = level.world_mut().spawn((iron, at(Vec3::Y * 50.0))).id();
        level.entity(shot).get_mut::<PropState>().unwrap().launch(Vec3::NEG_Z * 20.0);
        level.add(CRATE, Kind::Dynamic { mass: 30.0 }, at(Vec3::new(9.0, 0.6, 0.0)));
        let dropped = level.world_mut().spawn((iron, at(Vec3::new(9.0, 2.0, 0.0)))).id();
        level.run(HZ / 4);
        let speed = -level.world().get::<PropState>(shot).unwrap().velocity().z;
        assert!((speed - 20.0 * 90.0 / 100.0).abs() < 0.5, "{backend:?}: {speed}");
        level.run(HZ);
        level.assert_at(dropped, Vec3::new(9.0, 1.2 + iron.radius, 0.0), 0.05);
    }
}

#[test]
fn a_body_falls_toward_a_planet_at_the_fields_rate_and_rests_on_its_underside() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        let field = GravityField::point().with_strength(4.0);
        level.add(Form::Sphere(10.0), Kind::Fixed, (at(Vec3::ZERO), field));
        let down = Vec3::new(0.6, -0.8, 0.0);
        let ball = level.add(Form::Sphere(0.5), Kind::Dynamic { mass: 3.0 }, at(down * 20.0));
        level.run(HZ);
        level.assert_at(ball, down * (20.0 - 4.0 / 2.0), 0.1);
        level.run(4 * HZ);
        level.assert_at(ball, down * 10.5, 0.05);
    }
}

#[test]
fn a_body_that_no_field_reaches_stays_where_it_is() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        let near = FieldConfig::default().with_range(Some(5.0));
        level.world_mut().spawn(GravityField::point().with_config(near));
        let adrift = level.add(CRATE, Kind::Dynamic { mass: 3.0 }, at(Vec3::X * 20.0));
        level.run(3 * HZ);
        level.assert_at(adrift, Vec3::X * 20.0, 1e-3);
    }
}

#[test]
fn a_sleeping_body_wakes_when_gravity_turns_over() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        level.floor();
        let field = level.world_mut().spawn(GravityField::directional().with_strength(5.0)).id();
        let load = level.add(CRATE, Kind::Dynamic { mass: 3.0 }, at(Vec3::Y * 0.6));
        level.run(5 * HZ);
        assert!(backend.is_asleep(level.world().entity(load)), "{backend:?}");
        level.entity(field).get_mut::<Transform>().unwrap().rotate_x(std::f32::consts::PI);
        level.run(HZ);
        level.assert_at(load, Vec3::Y * (0.6 + 5.0 / 2.0), 0.25);
    }
}

#[test]
fn a_body_parts_the_grass_that_grows_on_a_colliders_underside() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        let meadow = (at(Vec3::ZERO), GravityField::point(), Grass(GrassConfig::default()));
        let planet = level.add(Form::Sphere(6.0), Kind::Fixed, meadow);
        level.add(Form::Sphere(0.5), Kind::Dynamic { mass: 3.0 }, at(Vec3::NEG_Y * 8.0));
        level.run(2 * HZ);
        let (lawn, touch) = (level.world().get::<GrassState>(planet).unwrap(), Vec3::NEG_Y * 6.0);
        let mut parted = 0;
        for blade in lawn.blades() {
            let (away, lean) = (blade.root - touch, blade.direction - blade.up);
            if (0.1..0.6).contains(&away.length()) {
                assert!(lean.dot(away.normalize()) > 0.1, "{backend:?}: {blade:?}");
                parted += 1;
            } else if away.length() > 1.2 {
                assert!(lean.length() < 1e-3, "{backend:?}: {blade:?}");
            }
        }
        assert!(parted > 5);
    }
}

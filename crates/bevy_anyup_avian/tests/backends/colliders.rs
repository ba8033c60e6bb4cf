use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyup::anyup::surface::TriMesh;
use bevy_anyup::prelude::*;

use crate::level::*;

fn bumpy_planet(radius: f32, bumps: f32) -> Form {
    let bumped = |at: Vec3| at * (1.0 + bumps / radius * (at.x * 0.7).sin() * (at.z * 0.5).cos());
    let corners: Vec<_> = TriMesh::icosphere(radius, 3).triangles().flatten().map(bumped).collect();
    let triangles = Vec::from_iter(0..corners.len() as u32).as_chunks().0.to_vec();
    Form::Mesh(corners, triangles)
}

#[test]
fn the_same_meshes_give_the_same_walk_and_the_same_drive_to_the_bit() {
    let [built_in, avian, rapier] = BACKENDS.map(|backend| {
        let mut level = Level::on(backend);
        level.add(bumpy_planet(15.0, 0.8), Kind::Fixed, (at(Vec3::ZERO), GravityField::surface()));
        level.add(Form::Cuboid(Vec3::splat(3.0)), Kind::Fixed, at(Vec3::new(1.0, 0.0, -15.0)));
        level.add(bumpy_planet(80.0, 0.0), Kind::Fixed, at(Vec3::X * 300.0));
        let fox = level.walker(Vec3::Y * 16.0, 1.0);
        let mut throttle = RacerControls::default();
        throttle.throttle = 1.0;
        let ship = (Racer::default(), throttle, at(Vec3::new(300.0, 81.0, 0.0)));
        let ship = level.world_mut().spawn(ship).id();
        Vec::from_iter((0..10 * HZ).map(|tick| {
            level.entity(fox).get_mut::<WalkerControls>().unwrap().jump = tick % 150 > 130;
            level.run(1);
            [level.position(fox), level.position(ship)]
        }))
    });
    assert!(built_in.iter().any(|[fox, _]| fox.y < -10.0), "the walker went underneath");
    assert!(built_in.iter().any(|[_, ship]| ship.y < -75.0), "the racer went underneath");
    assert!(avian == built_in && rapier == built_in);
}

/// Drops a walker on `form` at `x`, with the whole level turned over, and expects it to come to
/// rest on level ground at `height`.
fn stands_on(backend: &'static dyn Backend, form: Form, scale: f32, x: f32, height: f32) {
    let place =
        at(Vec3::new(3.0, 4.0, 5.0)).with_rotation(Quat::from_scaled_axis(Vec3::splat(1.5)));
    let mut level = Level::on(backend);
    let scaled = place.with_scale(Vec3::splat(scale));
    level.add(form.clone(), Kind::Fixed, (scaled, GravityField::directional()));
    let fox = level.walker(place * Vec3::new(x, height + 1.0, 0.0), 0.0);
    level.run(HZ);
    println!("on {form:?}");
    assert!(level.world().get::<WalkerState>(fox).unwrap().is_grounded(), "{backend:?}");
    level.assert_at(fox, place * Vec3::new(x, height, 0.0), 0.03);
}

#[test]
fn a_walker_stands_on_each_shape_at_any_scale() {
    let parts = vec![(Vec3::X * 4.0, Form::Sphere(1.0)), (Vec3::Y, Form::Cuboid(Vec3::splat(2.0)))];
    let sheet =
        vec![Vec3::new(-9.0, 1.0, 9.0), Vec3::new(9.0, 1.0, 9.0), Vec3::new(0.0, 1.0, -9.0)];
    for backend in BACKENDS {
        for scale in [1.0, 2.5] {
            let stands =
                |form, x: f32, y: f32| stands_on(backend, form, scale, x * scale, y * scale);
            stands(Form::Sphere(3.0), 0.0, 3.0);
            stands(Form::Cuboid(Vec3::new(4.0, 6.0, 4.0)), 1.0, 3.0);
            stands(Form::Capsule { radius: 2.0, length: 4.0 }, 0.0, 4.0);
            stands(Form::Mesh(sheet.clone(), vec![[0, 1, 2]]), 1.0, 1.0);
            stands(Form::Compound(parts.clone()), 0.0, 2.0);
            stands(Form::Compound(parts.clone()), 4.0, 1.0);
        }
    }
}

#[test]
fn a_walker_stands_on_the_shapes_that_only_engines_have() {
    use EngineForm::*;
    let frustum: Vec<_> = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .into_iter()
        .flat_map(|(x, z)| [Vec3::new(x, 2.0, z), Vec3::new(3.0 * x, 0.0, 3.0 * z)])
        .collect();
    let terraces = Heights { along_x: vec![1.0, 1.0, 3.0, 3.0], width: 30.0 };
    let cells = vec![IVec3::ZERO, IVec3::NEG_Z, IVec3::NEG_X];
    for backend in ENGINES {
        let stands = |form, x, y| stands_on(backend, Form::Engine(form), 1.0, x, y);
        stands(Cylinder { radius: 2.0, height: 6.0 }, 1.5, 3.0);
        stands(Cone { radius: 8.0, height: 2.0 }, 0.0, 1.0);
        stands(RoundCuboid { size: Vec3::splat(4.0), border: 0.5 }, 1.5, 2.5);
        stands(Hull(frustum.clone()), 0.5, 2.0);
        stands(Plane(Vec3::Y), 70.0, 0.0);
        stands(terraces.clone(), -10.0, 1.0);
        stands(terraces.clone(), 10.0, 3.0);
        stands(Voxels { size: 2.0, cells: cells.clone() }, 1.0, 2.0);
    }
}

#[test]
fn a_walker_passes_sensors_and_other_layers_and_stops_at_its_own() {
    for backend in BACKENDS {
        let mut level = Level::on(backend);
        level.floor();
        for (z, kind) in
            [(-3.0, Kind::Sensor), (-6.0, Kind::OnLayers(4)), (-9.0, Kind::OnLayers(6))]
        {
            level.add(Form::Cuboid(Vec3::new(9.0, 9.0, 1.0)), kind, at(Vec3::Z * z));
        }
        let fox = level.walker(Vec3::ZERO, 1.0);
        level.entity(fox).get_mut::<Walker>().unwrap().layers = Layers(3);
        level.run(3 * HZ);
        level.assert_at(fox, Vec3::Z * (-8.5 + 0.4), 0.04);
    }
}

#[test]
fn a_walker_rides_a_lift_and_a_part_of_a_turntable_without_drifting() {
    for backend in BACKENDS {
        let mut level = Level::on(backend);
        let deck = Form::Cuboid(Vec3::splat(4.0));
        let rising = Kind::Kinematic { velocity: Vec3::new(1.0, 2.0, 0.0), spin: Vec3::ZERO };
        let lift = level.add(deck.clone(), rising, at(Vec3::Z * 50.0));
        let turning = Kind::Kinematic { velocity: Vec3::ZERO, spin: Vec3::Y };
        let hub = level.add(Form::Sphere(1.0), turning, at(Vec3::ZERO));
        // An engine turns a body about its centre of mass, so the seat has a counterweight.
        let [seat, _] = [10.0, -10.0]
            .map(|x| level.add(deck.clone(), Kind::Part, (at(Vec3::X * x), ChildOf(hub))));
        let riders =
            [Vec3::Z * 50.0, Vec3::X * 10.0].map(|it| level.walker(it + Vec3::Y * 2.05, 0.0));
        level.run(HZ);
        let offset = |level: &Level, rider, deck| {
            let deck = level.world().get::<Placement>(deck).unwrap().pose();
            deck.local_point(level.position(rider))
        };
        let seats = [offset(&level, riders[0], lift), offset(&level, riders[1], seat)];
        level.run(4 * HZ);
        level.assert_at(lift, Vec3::new(5.0, 10.0, 50.0), 0.1);
        level.assert_at(seat, Quat::from_rotation_y(5.0) * Vec3::X * 10.0, 0.2);
        for ((rider, deck), seated) in riders.into_iter().zip([lift, seat]).zip(seats) {
            assert!((seated.y - 2.0).abs() < 0.03, "{backend:?}: {seated}");
            assert!(offset(&level, rider, deck).distance(seated) < 0.005, "{backend:?}");
        }
    }
}

#[test]
fn a_walker_follows_a_collider_that_is_scaled_and_falls_when_it_is_removed() {
    for backend in BACKENDS {
        let mut level = Level::on(backend);
        let block = level.add(Form::Cuboid(Vec3::splat(4.0)), Kind::Fixed, at(Vec3::ZERO));
        let fox = level.walker(Vec3::Y * 2.0, 0.0);
        level.run(4);
        level.entity(block).get_mut::<Transform>().unwrap().scale = Vec3::splat(3.0);
        level.run(4);
        level.assert_at(fox, Vec3::Y * 6.0, 0.03);
        backend.remove_collider(&mut level.entity(block));
        level.run(HZ);
        level.assert_at(fox, Vec3::Y * (6.0 - 9.81 / 2.0), 0.2);
    }
}

#[test]
fn a_walker_is_not_stopped_by_its_own_collider() {
    for backend in ENGINES {
        let mut level = Level::on(backend);
        let floor = level.floor();
        let fox = level.walker(Vec3::ZERO, 1.0);
        let still = Kind::Kinematic { velocity: Vec3::ZERO, spin: Vec3::ZERO };
        let own = level.add(Form::Sphere(1.0), still, (at(Vec3::Y), ChildOf(fox)));
        level.run(2 * HZ);
        assert!(!level.entity(own).contains::<GroundShape>(), "it carries no ground");
        let feet = level.position(fox);
        assert!(feet.z < -10.0 && feet.y.abs() < 0.03, "{backend:?}: {feet}");
        let look = move |world: AnyupQuery| {
            world.cast_ray(feet.with_y(9.0), Vec3::NEG_Y, 20.0, Layers::ALL)
        };
        assert_eq!(level.world_mut().run_system_once(look).unwrap().unwrap().entity, floor);
    }
}

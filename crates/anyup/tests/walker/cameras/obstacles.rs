//! A camera comes in for what is wide, and not for what is thin.

use anyup::geometry::Capsule;
use anyup::glam::Quat;
use anyup::surface::{Shape, TriMesh};

use super::*;

/// A round post of triangles along Y, in four lengths.
fn post(radius: f32, length: f32) -> Shape {
    let side = (0..=4).map(|ring| Vec2::new(radius, length * (ring as f32 / 4.0 - 0.5)));
    let [bottom, top] = [-0.5, 0.5].map(|end| [Vec2::Y * end * length]);
    Shape::mesh(TriMesh::lathe(&bottom.into_iter().chain(side).chain(top).collect::<Vec<_>>(), 12))
}

/// How near the camera comes to the chest of a walker that runs to the right past `shape`.
fn nearest_past(mut stage: Stage, shape: Shape, pose: Pose) -> f32 {
    stage.add(shape, pose);
    let mut film = Film::on_floor(stage, FollowConfig::default());
    let ticks = 1.2 * film.play.stage.hz;
    let distance = |_| {
        let eye = film.tick(idle().with_right(1.0)).position;
        eye.distance(film.play.now().feet + Vec3::Y * 1.26)
    };
    (0..ticks as u32).map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn poles_of_any_make_and_slant_pass_in_front_of_it() {
    let mut rng = fastrand::Rng::with_seed(19);
    for stage in slow_and_fast() {
        let radius = 0.01 + 0.06 * rng.f32();
        let rod = Shape::capsule(Capsule::new(Vec3::NEG_Y * 1.2, Vec3::Y * 1.2, radius));
        let beam = Shape::cuboid(Vec3::new(2.0 * radius, 2.4, 2.0 * radius));
        for shape in [post(radius, 2.4), post(radius, 0.2), rod, beam] {
            let slant = Quat::from_scaled_axis(random_vector(&mut rng) * 1.5);
            let pose = Pose::new(Vec3::new(3.5, 1.7, 2.0 + 2.5 * rng.f32()), slant);
            assert!(nearest_past(stage.clone(), shape, pose) > 5.0, "{radius} m at {pose:?}");
        }
    }
}

#[test]
fn it_still_comes_in_for_a_trunk_a_boulder_and_a_sheet() {
    let mut rng = fastrand::Rng::with_seed(20);
    for stage in slow_and_fast() {
        let sheet = Shape::cuboid(Vec3::new(1.5, 1.5, 0.01));
        for shape in [post(0.3, 2.0), Shape::sphere(0.5), Shape::cuboid(Vec3::ONE), sheet] {
            let slant = Quat::from_scaled_axis(random_vector(&mut rng) * 0.7);
            let pose = Pose::new(Vec3::new(3.5, 1.7, 3.0), slant);
            assert!(nearest_past(stage.clone(), shape, pose) < 3.1, "{pose:?}");
        }
    }
}

#[test]
fn a_pole_does_not_hide_the_wall_behind_it() {
    for mut stage in every_way() {
        stage.add(post(0.04, 4.0), Pose::at(Vec3::new(0.0, 2.0, 2.0)));
        stage.block([-5.0, 0.0, 3.0], [5.0, 9.0, 3.1]);
        let mut film = Film::on_floor(stage, FollowConfig::default());
        assert_near!(film.now().position.z, 3.0 - 0.25, 2e-3);
        film.config.see_past = 0.0;
        assert_near!(film.tick(idle()).position.z, 2.0 - 0.04 - 0.25, 0.02);
    }
}

#[test]
fn random_looks_never_put_a_crate_between_it_and_the_walker() {
    let mut rng = fastrand::Rng::with_seed(21);
    for mut stage in every_way() {
        for _ in 0..12 {
            let place =
                (random_vector(&mut rng).with_y(0.0).normalize() * 3.5).with_y(3.0 * rng.f32());
            stage.add(
                Shape::cuboid(Vec3::splat(1.5)),
                Pose::new(place, random_pose(&mut rng, 0.0).rotation),
            );
        }
        let mut film = Film::on_floor(stage, FollowConfig::default().with_return_rate(1e6));
        for _ in 0..150 {
            film.rig.look(360.0 * rng.f32(), 80.0 * rng.f32() - 40.0);
            film.tick(idle());
            let eye = film.rig.view().unwrap().pose.position;
            let arm = film.play.stage.pose.point(Vec3::Y * 1.26) - eye;
            let sight = anyup::geometry::Ray::new(eye, arm.normalize(), arm.length());
            let world = film.play.stage.context().surface;
            assert_eq!(world.cast_ray(sight, film.config.layers), None);
            assert!(!world.contains(eye, film.config.layers));
        }
    }
}

#[test]
fn in_a_world_it_does_not_come_closer_for_what_its_own_walker_carries() {
    use anyup::surface::Shape;
    use anyup::world::{Object, World};

    let mut world = World::with_dt(1.0 / 60.0);
    world.add_object(Object::ground(Shape::cuboid(Vec3::splat(20.0))).at(Vec3::Y * -10.0)).unwrap();
    let fox = world.add_walker(Pose::IDENTITY, usual()).unwrap();
    let shield = Object::ground(Shape::cuboid(Vec3::new(2.0, 1.6, 0.2)));
    world.attach(fox, shield.at(Vec3::new(0.0, 1.2, 0.8))).unwrap();
    let camera = world.add_follow_camera(fox, FollowConfig::default()).unwrap();
    (0..5).for_each(|_| world.step(1.0 / 60.0));
    world.look(camera, 0.001, 0.0).unwrap();
    assert_near!(world.view(camera, 1.0).unwrap().pose.position, Vec3::new(0.0, 2.0, 5.0), 0.01);
}

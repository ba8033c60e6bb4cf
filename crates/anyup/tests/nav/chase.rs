//! A chaser gets to its target by the shortest way round.

use std::f32::consts::PI;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, shapes};
use anyup::nav::{Status, Task};
use anyup::surface::{Shape, TriMesh};
use anyup::walker::Up;

use crate::levels::{on_sphere, two_rooms, walled_planet};
use crate::world::{Level, poses, usual};

#[test]
fn runs_the_great_circle_to_any_point_of_a_planet_even_the_antipode() {
    for (pose, degrees) in poses(4).zip([180.0, 180.0, 179.0, 135.0, 90.0, 30.0]) {
        let mut world = Level::empty(pose).planet(Vec3::ZERO, 20.0).start(60.0);
        let seconds =
            world.catch(usual(), on_sphere(20.0, 0.0, 0.0), on_sphere(20.0, degrees, 0.0), 20.0);
        let run = (f32::to_radians(degrees) * 20.0 - 2.0) / 6.0;
        assert!(seconds < run * 1.01 + 0.25, "{seconds} s for a run of {run} s");
    }
}

#[test]
fn stops_within_two_metres_and_stays() {
    let mut world = Level::floor(Pose::IDENTITY, 40.0).start(60.0);
    world.catch(usual(), [10.0, 0.0, 0.0], Vec3::ZERO, 3.0);
    (0..120).for_each(|_| world.chase());
    assert!((1.0..2.0).contains(&world.position(1).length()), "{}", world.position(1));
    assert_eq!(world.movers[1].agent.status(), Status::Arrived);
}

#[test]
fn goes_the_shorter_way_round_a_ring() {
    for (pose, degrees) in poses(3).zip([180.0, 170.0, -170.0, 60.0, -100.0]) {
        let mut world = Level::empty(pose).planet(Vec3::ZERO, 10.0).start(60.0);
        let config = usual().with_ring(Some(pose.vector(Vec3::Z)));
        let seconds =
            world.catch(config, on_sphere(10.0, 0.0, 0.0), on_sphere(10.0, degrees, 0.0), 20.0);
        let run = (f32::to_radians(degrees).abs() * 10.0 - 2.0) / 6.0;
        assert!(seconds < run + 0.3, "{seconds} s for a run of {run} s");
        assert!(world.position(1).z.abs() < 0.01);
    }
}

#[test]
fn in_a_ring_jumps_a_low_wall_and_goes_the_other_way_round_a_high_one() {
    for (height, degrees) in [(0.9, 90.0), (4.0, 270.0)] {
        let level = Level::empty(Pose::IDENTITY).planet(Vec3::ZERO, 10.0);
        let mut world = level.block([-0.3, 9.0, -2.0], [0.3, 10.0 + height, 2.0]).start(60.0);
        let (from, to) = (on_sphere(10.0, 45.0, 0.0), on_sphere(10.0, 135.0, 0.0));
        let seconds = world.catch(usual().with_ring(Some(Vec3::Z)), from, to, 20.0);
        let run = f32::to_radians(degrees) * 10.0 / 6.0;
        assert!((run - 0.5..run + 1.5).contains(&seconds), "{seconds} s for a run of {run} s");
    }
}

#[test]
fn finds_the_one_gap_in_a_wall_that_rings_a_planet() {
    for (pose, gap) in poses(4).zip([3.0, 1.0, 2.0, 1.5, 1.2, 1.0]) {
        let mut world = walled_planet(pose, 15.0, gap).start(60.0);
        let seconds =
            world.catch(usual(), on_sphere(15.0, 30.0, 150.0), on_sphere(15.0, -30.0, 150.0), 30.0);
        let each_way = on_sphere(1.0, 30.0, 150.0).angle_between(Vec3::X) * 15.0;
        assert!(seconds < 2.0 * each_way / 6.0 * 1.1, "{seconds} s through a gap of {gap} m");
    }
}

#[test]
fn finds_a_door_at_any_size_speed_and_tick_rate() {
    let builds = [(0.2, 3.0, 30.0), (0.4, 20.0, 60.0), (1.0, 6.0, 240.0), (0.4, 12.0, 30.0)];
    for (pose, (radius, speed, hz)) in poses(2).zip(builds) {
        let config = usual().with_radius(radius).with_height(2.5 * radius).with_speed(speed);
        let mut world = two_rooms(pose, 3.0 * radius).start(hz);
        world.catch(config, [-10.0, 0.0, 8.0], [-10.0, 0.0, -8.0], 43.0 / speed * 1.2 + 1.5);
    }
}

#[test]
fn catches_a_slower_runner_round_a_walled_planet() {
    let mut world = walled_planet(Pose::IDENTITY, 15.0, 2.0).start(60.0);
    let posts =
        [on_sphere(15.0, -40.0, 0.0), on_sphere(15.0, -40.0, 120.0), on_sphere(15.0, -40.0, 240.0)];
    world.add(posts[1], usual().with_speed(3.0));
    world.add(on_sphere(15.0, 30.0, 170.0), usual());
    while world.position(0).distance(world.position(1)) >= 2.0 {
        assert!(world.seconds() < 25.0);
        world.step(|index, movers| {
            Some([Task::patrol(&posts), Task::chase(movers[0].walker.position())][index])
        });
    }
}

#[test]
fn sets_off_at_once_on_a_huge_planet_and_round_a_wall_on_a_huge_plain() {
    let mut planet = Level::empty(Pose::IDENTITY).planet(Vec3::ZERO, 1000.0).start(60.0);
    planet.add(Vec3::NEG_Y * 1000.0, usual());
    planet.add(Vec3::Y * 1000.0, usual());
    (0..600).for_each(|_| planet.chase());
    assert!(planet.position(1).distance(Vec3::Y * 1000.0) > 58.0);

    let plain = Level::floor(Pose::IDENTITY, 5000.0).block([-15.0, 0.0, -21.0], [15.0, 3.0, -20.0]);
    plain.start(60.0).catch(usual(), Vec3::ZERO, [0.0, 0.0, -600.0], 610.0 / 6.0);
}

#[test]
fn goes_round_the_edges_of_a_cube_and_across_the_inside_of_a_hollow_world() {
    for pose in poses(2) {
        let size = Vec3::splat(12.0);
        let cube = Level::empty(pose).shape(Shape::cuboid(size), Pose::IDENTITY);
        let cube = cube.field(shapes::Cuboid::new(size), Vec3::ZERO, FieldConfig::default());
        cube.start(60.0).catch(usual(), [0.0, 6.0, 0.0], [0.0, -6.0, 0.0], 24.0 / 6.0 + 1.0);

        let hollow =
            Level::empty(pose).shape(Shape::mesh(TriMesh::icosphere(15.0, 3)), Pose::IDENTITY);
        let hollow =
            hollow.field(shapes::Point, Vec3::ZERO, FieldConfig::default().with_inverted(true));
        hollow.start(60.0).catch(
            usual(),
            Vec3::Y * 14.8,
            Vec3::NEG_Y * 14.8,
            PI * 15.0 / 6.0 + 0.5,
        );
    }
}

#[test]
fn a_wall_walker_climbs_a_tower_that_another_cannot() {
    for pose in poses(2) {
        let level = Level::floor(pose, 30.0).block([-3.0, 0.0, -3.0], [3.0, 8.0, 3.0]);
        let (from, to) = ([10.0, 0.0, 0.0], [0.0, 8.0, 0.0]);
        assert!(!level.clone().start(60.0).path(&usual(), from, to).reaches_goal());
        level.start(60.0).catch(usual().with_up(Up::Surface), from, to, 6.0);
    }
}

#[test]
fn waits_at_the_edge_nearest_to_a_target_that_it_cannot_reach() {
    for pose in poses(2) {
        let mut world =
            Level::floor(pose, 20.0).block([25.0, -1.0, 0.0], [35.0, 0.0, 10.0]).start(60.0);
        world.add([30.0, 0.0, 5.0], usual());
        world.add([-5.0, 0.0, -5.0], usual());
        (0..600).for_each(|_| world.chase());
        assert!(
            world.position(1).distance(Vec3::new(10.0, 0.0, 5.0)) < 1.6,
            "{}",
            world.position(1)
        );
        assert_eq!(world.movers[1].agent.status(), Status::Unreachable);
    }
}

//! Marked ground, ice, belts, springs and one-way platforms.

use anyup::glam::Vec3;
use anyup::nav::{Status, Task};
use anyup::surface::Terrain;

use crate::world::{Level, poses, usual};

#[test]
fn keeps_off_marked_ground() {
    for (pose, width) in poses(2).zip([6.0, 6.0, 30.0, 30.0]) {
        let level = Level::floor(pose, 30.0).block([-5.0, -0.1, -width], [5.0, 0.0, width]);
        let mut world = level.terrain(Terrain::default().with_avoid(true)).live(60.0);
        world.add(Vec3::X * -12.0, usual());
        let goal = world.at(Vec3::X * 12.0);
        for _ in 0..600 {
            world.step(|_, _| Some(Task::go_to(goal)));
            let at = world.position(0);
            let is_on_it = at.x.abs() < 5.0 && at.z.abs() < width;
            assert!(!is_on_it || !world.movers[0].walker.is_grounded(), "{at}");
        }
        let expected = if width < 15.0 { Status::Arrived } else { Status::Unreachable };
        assert_eq!(world.movers[0].agent.status(), expected);
    }
}

#[test]
fn does_not_skid_or_drift_off_a_bend_of_ice_or_belts() {
    let ice = Terrain::default().with_traction(0.1);
    let belt = Terrain::default().with_conveyor(Vec3::X * 3.0);
    for (pose, terrain) in poses(2).zip([ice, belt, ice, belt]) {
        let level = Level::flat(pose).block([-12.0, -1.0, -1.5], [-2.0, 0.0, 1.5]);
        let level = level.block([-2.0, -1.0, -1.5], [1.5, 0.0, 1.5]).terrain(terrain);
        let level = level.block([-1.5, -1.0, 1.5], [1.5, 0.0, 12.0]).terrain(terrain);
        let mut world = level.live(60.0);
        world.send(usual().with_jump_height(0.0), [-11.0, 0.0, 0.0], [0.0, 0.0, 11.0], 10.0);
        let goal = world.at([0.0, 0.0, 11.0]);
        (0..180).for_each(|_| world.step(|_, _| Some(Task::go_to(goal))));
        assert_eq!(world.movers[0].flights, 0);
    }
}

#[test]
fn takes_a_spring_to_a_ledge_beyond_its_jump() {
    for pose in poses(2) {
        let level = Level::floor(pose, 30.0).block([4.0, 0.0, -15.0], [15.0, 5.0, 15.0]);
        // It throws a walker 7.3 m high.
        let level = level.block([0.0, 0.0, 6.0], [2.0, 0.1, 8.0]);
        let level = level.terrain(Terrain::default().with_spring(12.0));
        level.live(60.0).send(usual(), [-8.0, 0.0, 0.0], [10.0, 5.0, 0.0], 12.0);
    }
}

#[test]
fn jumps_up_through_one_way_platforms() {
    for pose in poses(2) {
        let level = (1..=3).fold(Level::floor(pose, 12.0), |level, floor| {
            let level = level.block([-7.0, floor as f32 - 0.1, -7.0], [7.0, floor as f32, 7.0]);
            level.terrain(Terrain::default().with_one_way(true))
        });
        level.live(60.0).send(usual(), [-3.0, 0.0, 0.0], [3.0, 3.0, 0.0], 10.0);
    }
}

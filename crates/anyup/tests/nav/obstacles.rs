//! Doors, other walkers and platforms overhead.

use anyup::glam::Vec3;

use crate::levels::on_sphere;
use crate::world::{Level, poses, usual};

#[test]
fn doubles_back_through_a_door_without_touching_the_jamb() {
    for (pose, shift) in poses(6).zip((0..).map(|step| 0.07 * step as f32)) {
        for side in [-7.0, 7.0] {
            let level = Level::floor(pose, 50.0)
                .block([-25.0, 0.0, shift], [shift - 0.6, 4.0, shift + 0.2]);
            let mut world =
                level.block([shift + 0.6, 0.0, shift], [25.0, 4.0, shift + 0.2]).live(60.0);
            // The way is 21 m.
            let agent = world.send(usual(), [side, 0.0, 8.0], [side, 0.0, -8.0], 4.5);
            assert_eq!((agent.bumps, agent.flights), (0, 0), "from {side} in {pose:?}");
        }
    }
}

#[test]
fn goes_round_a_walker_that_blocks_a_passage() {
    for (pose, goal) in poses(2).zip([-8.0, -8.0, -4.0, -20.0]) {
        let level = Level::floor(pose, 50.0).block([0.6, 0.0, -2.0], [5.0, 4.0, 2.0]);
        let mut world = level.block([-25.0, 0.0, -2.0], [-0.6, 4.0, 2.0]).live(60.0);
        world.add(Vec3::ZERO, usual());
        world.send(usual(), [0.0, 0.0, 8.0], [0.0, 0.0, goal], 15.0);
    }
}

#[test]
fn gets_by_a_walker_that_stands_right_in_its_line() {
    for pose in poses(2) {
        let mut world = Level::floor(pose, 50.0).live(60.0);
        world.add(Vec3::ZERO, usual().with_mass(1e4));
        world.send(usual(), [0.0, 0.0, 8.0], [0.0, 0.0, -12.0], 6.0);
    }
}

#[test]
fn jumps_onto_a_platform_that_it_could_walk_under() {
    for (pose, (top, jump)) in
        poses(3).zip([(2.4, 3.0), (2.4, 3.0), (4.5, 5.0), (2.1, 2.4), (2.4, 3.0)])
    {
        let level = Level::floor(pose, 40.0).block([8.5, top - 0.2, -1.5], [11.5, top, 1.5]);
        let config = usual().with_jump_height(jump);
        for config in [config, config.with_ring(Some(pose.vector(Vec3::Z)))] {
            for from in [0.0, 10.0] {
                level.clone().live(60.0).send(config, Vec3::X * from, [10.0, top, 0.0], 6.0);
            }
        }
    }
}

#[test]
fn in_a_ring_jumps_gaps_and_ledges() {
    for pose in poses(2) {
        let level = Level::flat(pose).block([-5.0, -1.0, -0.1], [5.0, 0.0, 0.1]);
        let level = level
            .block([8.0, -1.0, -0.1], [14.0, 0.0, 0.1])
            .block([14.0, -1.0, -2.0], [20.0, 1.0, 2.0]);
        let config = usual().with_ring(Some(pose.vector(Vec3::Z)));
        level.clone().live(60.0).send(config, [0.0; 3], [18.0, 1.0, 0.0], 7.0);
        level.live(60.0).send(config, [18.0, 1.0, 0.0], [0.0; 3], 7.0);
    }
}

#[test]
fn in_a_ring_jumps_over_another_walker_or_goes_the_other_way_round() {
    for (pose, (jump, limit)) in poses(2).zip([(2.5, 6.0), (1.2, 15.0), (2.5, 6.0), (0.0, 15.0)]) {
        let mut world = Level::empty(pose).planet(Vec3::ZERO, 10.0).live(60.0);
        let config = usual().with_ring(Some(pose.vector(Vec3::Z)));
        world.add(on_sphere(10.0, 30.0, 0.0), config.with_mass(1e4));
        world.send(
            config.with_jump_height(jump),
            on_sphere(10.0, 0.0, 0.0),
            on_sphere(10.0, 100.0, 0.0),
            limit,
        );
    }
}

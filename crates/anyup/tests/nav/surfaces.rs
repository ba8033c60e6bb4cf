//! Marked ground, special surfaces, and the moves that a config allows.

use anyup::glam::Vec3;
use anyup::nav::{Status, Task};
use anyup::surface::Terrain;
use anyup::walker::WalkerConfig;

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

/// A walker of this `config` gets there, and a usual one finds no way.
#[track_caller]
fn assert_needs(config: WalkerConfig, level: Level, from: [f32; 3], to: [f32; 3], seconds: f32) {
    assert!(!level.clone().start(60.0).path(&usual(), from, to).reaches_goal());
    level.live(60.0).send(config, from, to, seconds);
}

#[test]
fn pulls_up_onto_a_ledge_beyond_its_jump() {
    for pose in poses(2) {
        let level = Level::floor(pose, 16.0).block([2.0, 0.0, -8.0], [8.0, 2.8, 8.0]);
        assert_needs(usual().with_ledge_grab(true), level, [-5.0, 0.0, 0.0], [6.0, 2.8, 0.0], 6.0);
    }
}

#[test]
fn goes_out_of_its_way_for_a_ladder() {
    for pose in poses(2) {
        let level = Level::floor(pose, 16.0).block([2.0, 0.0, -8.0], [8.0, 7.0, 8.0]);
        let level = level.block([1.9, 0.0, 4.0], [2.0, 7.0, 5.2]);
        let level = level.terrain(Terrain::default().with_climb(true));
        let config = usual().with_climb_speed(Some(2.0));
        assert_needs(config, level, [-5.0, 0.0, -3.0], [6.0, 7.0, -3.0], 10.0);
    }
}

#[test]
fn glides_over_a_gap_beyond_its_jump() {
    for pose in poses(2) {
        // It sinks from 1.2 m for 2.4 s, which at 6 m/s is 14 m.
        let level = Level::floor(pose, 12.0).block([18.0, -1.0, -6.0], [30.0, 0.0, 6.0]);
        assert_needs(usual().with_glide_speed(Some(0.5)), level, [0.0; 3], [24.0, 0.0, 0.0], 8.0);
    }
}

#[test]
fn swims_across_a_moat() {
    for pose in poses(2) {
        let level = Level::flat(pose).block([-6.0, -5.0, -6.0], [6.0, 0.0, 6.0]);
        let level = level.block([22.0, -5.0, -6.0], [34.0, 0.0, 6.0]);
        let level = level.block([6.0, -5.0, -6.0], [22.0, -0.3, 6.0]);
        let level = level.terrain(Terrain::default().with_water(true));
        assert_needs(usual().with_swim_speed(Some(3.0)), level, [0.0; 3], [28.0, 0.0, 0.0], 12.0);
    }
}

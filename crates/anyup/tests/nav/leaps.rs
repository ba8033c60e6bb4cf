//! Drops and jumps are taken when the walker can make them, and only then.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::walker::WalkerConfig;

use crate::world::{Level, poses};

/// Whether a path is found. If one is, the walker must really get there.
#[track_caller]
fn gets_there(level: Level, config: WalkerConfig, from: [f32; 3], to: [f32; 3]) -> bool {
    let mut world = level.start(60.0);
    let path = world.path(&config, from, to);
    if path.reaches_goal() {
        assert!(path.waypoints().iter().any(|waypoint| waypoint.by_air));
        world.catch(config, from, to, path.length() / config.speed + 4.0);
    }
    path.reaches_goal()
}

fn ledge(pose: Pose, height: f32) -> Level {
    Level::floor(pose, 24.0).block([0.0, 0.0, -12.0], [12.0, height, 12.0])
}

#[test]
fn jumps_onto_a_ledge_lower_than_its_jump_and_not_a_higher_one() {
    for pose in poses(2) {
        let climbs = |height, config| {
            gets_there(ledge(pose, height), config, [-8.0, 0.0, 0.0], [8.0, height, 0.0])
        };
        assert!(climbs(1.1, WalkerConfig::default()));
        assert!(!climbs(2.0, WalkerConfig::default()));
        assert!(climbs(2.0, WalkerConfig::default().with_air_jumps(1)));
        assert!(climbs(2.8, WalkerConfig::default().with_jump_height(3.0)));
    }
}

#[test]
fn drops_from_a_cliff_that_it_cannot_climb() {
    for (pose, height) in poses(2).zip([2.0, 5.0, 12.0, 25.0]) {
        assert!(gets_there(
            ledge(pose, height),
            WalkerConfig::default(),
            [8.0, height, 0.0],
            [-9.0, 0.0, 0.0]
        ));
    }
}

#[test]
fn jumps_a_gap_shorter_than_its_jump_and_not_a_longer_one() {
    // A jump of 1.2 m lasts 0.99 s, which at 6 m/s is 5.9 m.
    for (pose, (gap, possible)) in poses(4).zip([
        (1.5, true),
        (3.0, true),
        (4.5, true),
        (5.0, true),
        (8.0, false),
        (20.0, false),
    ]) {
        let level = Level::floor(pose, 12.0).block([6.0 + gap, -1.0, -6.0], [18.0 + gap, 0.0, 6.0]);
        assert_eq!(
            gets_there(level, WalkerConfig::default(), [0.0; 3], [12.0 + gap, 0.0, 2.0]),
            possible,
            "{gap} m"
        );
    }
}

#[test]
fn crosses_stepping_stones_over_nothing() {
    for pose in poses(3) {
        let stones = [(8.0, 0.0, 0.0), (12.0, 0.5, 1.5), (16.0, 1.0, -0.5)];
        let level = stones.iter().fold(Level::floor(pose, 10.0), |level, &(x, y, z)| {
            level.block([x - 0.9, y - 1.0, z - 0.9], [x + 0.9, y, z + 0.9])
        });
        let level = level.block([19.0, 0.0, -5.0], [29.0, 1.0, 5.0]);
        assert!(gets_there(level, WalkerConfig::default(), [0.0; 3], [25.0, 1.0, 0.0]), "{pose:?}");
    }
}

#[test]
fn jumps_a_fence_when_the_way_round_is_long() {
    for pose in poses(2) {
        let level = Level::floor(pose, 60.0).block([-25.0, 0.0, -0.05], [25.0, 0.8, 0.05]);
        assert!(gets_there(level, WalkerConfig::default(), [0.0, 0.0, 5.0], [0.0, 0.0, -5.0]));
    }
}

#[test]
fn follows_its_target_to_another_planet() {
    // The border between the fields is half way across the gap.
    for (pose, (gap, jump)) in poses(2).zip([(3.5, 2.0), (4.0, 3.0), (10.0, 6.0), (6.0, 4.0)]) {
        let level =
            Level::empty(pose).planet(Vec3::ZERO, 10.0).planet(Vec3::X * (20.0 + gap), 10.0);
        let config = WalkerConfig::default().with_jump_height(jump);
        assert!(gets_there(level, config, [-10.0, 0.0, 0.0], [20.0 + gap, 0.0, 10.0]), "{gap} m");
    }
}

#[test]
fn does_not_set_out_for_a_planet_beyond_its_jump() {
    let level = Level::empty(Pose::IDENTITY).planet(Vec3::ZERO, 10.0).planet(Vec3::X * 30.0, 10.0);
    assert!(!gets_there(level, WalkerConfig::default(), [-10.0, 0.0, 0.0], [40.0, 0.0, 0.0]));
}

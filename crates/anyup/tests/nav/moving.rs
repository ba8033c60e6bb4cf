//! Graphs ride with their bodies, and agents cross from one body to another.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;

use anyup::walker::WalkerConfig;

use crate::levels::{on_sphere, wall_round};
use crate::world::{Level, poses};

#[test]
fn finds_the_gap_in_a_wall_on_a_spinning_travelling_planet() {
    let movement = Movement::default()
        .with_spin(Vec3::new(5.0, 20.0, 8.0))
        .with_shuttle(Vec3::X * 40.0)
        .with_shuttle_seconds(30.0);
    for pose in poses(2) {
        let planet = Level::empty(pose).planet(Vec3::ZERO, 15.0).moving(movement, true);
        let level = planet.shape(wall_round(15.0, 2.0), Pose::IDENTITY).moving(movement, false);
        let (from, to) = (on_sphere(15.0, 30.0, 150.0), on_sphere(15.0, -30.0, 150.0));
        level.start(60.0).catch(WalkerConfig::default(), from, to, 14.5);
    }
}

#[test]
fn steps_onto_a_turntable_and_off_it() {
    for pose in poses(2) {
        let level = Level::floor(pose, 40.0).block([-5.0, 0.0, -5.0], [5.0, 0.3, 5.0]);
        let level = level.moving(Movement::default().with_spin(Vec3::Y * 30.0), false);
        let (on, off) = ([1.0, 0.3, 0.0], [-15.0, 0.0, 3.0]);
        level.clone().start(60.0).catch(WalkerConfig::default(), off, on, 4.0);
        level.start(60.0).catch(WalkerConfig::default(), on, off, 4.0);
    }
}

#[test]
fn waits_for_a_ferry_and_rides_it_across() {
    for pose in poses(2) {
        let level = Level::floor(pose, 12.0).block([26.0, -1.0, -6.0], [38.0, 0.0, 6.0]);
        let ferry = Movement::default().with_shuttle(Vec3::X * -16.0).with_shuttle_seconds(8.0);
        let level = level.block([22.0, -0.5, -2.0], [26.0, 0.0, 2.0]).moving(ferry, false);
        level.start(60.0).catch(WalkerConfig::default(), [0.0; 3], [32.0, 0.0, 0.0], 20.0);
    }
}

#[test]
fn hops_to_an_orbiting_moon() {
    for pose in poses(2) {
        let level = Level::empty(pose).planet(Vec3::ZERO, 10.0).planet(Vec3::X * 24.0, 10.0);
        let level = level.moving(Movement::default().with_orbit(Vec3::Y * 4.0), true);
        let config = WalkerConfig::default().with_jump_height(3.0);
        level.start(60.0).catch(config, [0.0, 10.0, 0.0], [34.0, 0.0, 0.0], 25.0);
    }
}

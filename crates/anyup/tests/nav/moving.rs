//! Graphs ride with their bodies, and agents cross from one body to another.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::nav::Task;

use crate::levels::{on_sphere, wall_round};
use crate::world::{Level, poses, usual};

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
        level.start(60.0).catch(usual(), from, to, 14.5);
    }
}

#[test]
fn steps_onto_a_turntable_and_off_it() {
    for pose in poses(2) {
        let level = Level::floor(pose, 40.0).block([-5.0, 0.0, -5.0], [5.0, 0.3, 5.0]);
        let level = level.moving(Movement::default().with_spin(Vec3::Y * 30.0), false);
        let (on, off) = ([1.0, 0.3, 0.0], [-15.0, 0.0, 3.0]);
        level.clone().start(60.0).catch(usual(), off, on, 4.0);
        level.start(60.0).catch(usual(), on, off, 4.0);
    }
}

fn shuttle(by: Vec3, seconds: f32) -> Movement {
    Movement::default().with_shuttle(by).with_shuttle_seconds(seconds)
}

/// Two banks 20 m apart, and a ferry at `z` that leaves the far one and stops `short` of both.
fn river(pose: Pose, z: f32, short: f32) -> Level {
    let banks = Level::flat(pose).block([-6.0, -1.0, -6.0], [6.0, 0.0, z + 6.0]);
    let banks = banks.block([26.0, -1.0, -6.0], [38.0, 0.0, z + 6.0]);
    let ferry = banks.block([22.0 - short, -0.5, z - 2.0], [26.0 - short, 0.0, z + 2.0]);
    ferry.moving(shuttle(Vec3::X * (2.0 * short - 16.0), 8.0), false)
}

#[test]
fn waits_for_a_ferry_and_rides_it_across() {
    for (pose, short) in poses(2).zip([0.0, 1.0, 0.0, 0.5]) {
        river(pose, 0.0, short).start(60.0).send(usual(), [0.0; 3], [32.0, 0.0, 0.0], 20.0);
    }
}

#[test]
fn goes_out_of_its_way_for_a_ferry() {
    for (pose, (short, hz)) in poses(2).zip([(0.0, 60.0), (0.5, 30.0), (1.0, 60.0), (0.0, 120.0)]) {
        // The ferry is there after 8 s and back after 16, and the goal is 25 m from where it lands.
        river(pose, 24.0, short).live(hz).send(usual(), [0.0; 3], [32.0, 0.0, 0.0], 22.0);
    }
}

#[test]
fn goes_out_of_its_way_for_a_lift_and_takes_it_up() {
    for (pose, seconds) in poses(2).zip([4.0, 8.0, 3.0, 6.0]) {
        let level = Level::floor(pose, 40.0).block([4.0, 0.0, -20.0], [20.0, 6.0, 20.0]);
        let level = level.block([0.9, 5.8, 14.0], [3.9, 6.0, 17.0]);
        let level = level.moving(shuttle(Vec3::Y * -5.8, seconds), false);
        // It may just miss the lift's first visit, and has 32 m to go from the top.
        level.live(60.0).send(usual(), [-5.0, 0.0, -10.0], [10.0, 6.0, -15.0], 4.0 * seconds + 7.0);
    }
}

#[test]
fn boards_a_ferry_that_its_quarry_is_on() {
    for pose in poses(1) {
        river(pose, 12.0, 0.0).live(60.0).catch(usual(), [0.0; 3], [24.0, 0.0, 12.0], 11.0);
    }
}

#[test]
fn goes_round_a_moving_wall() {
    for (pose, speed) in poses(3).zip([0.01, 0.01, 0.5, -1.0, 2.0]) {
        let level = Level::floor(pose, 50.0).block([-4.0, 0.0, -0.5], [4.0, 3.0, 0.5]);
        let level = level.moving(shuttle(Vec3::X * speed * 4.0, 4.0), false);
        for mut world in [level.clone().start(60.0), level.live(60.0)] {
            // The way round is 19 m.
            world.send(usual(), [0.0, 0.0, 8.0], [0.0, 0.0, -8.0], 5.0);
        }
    }
}

#[test]
fn a_guard_keeps_its_posts_on_a_spinning_planet() {
    for pose in poses(1) {
        let spin = Movement::default().with_spin(Vec3::Z * 6.0);
        let mut world = Level::empty(pose).planet(Vec3::ZERO, 10.0).moving(spin, true).live(60.0);
        let (posts, mut visits) =
            ([on_sphere(10.0, 70.0, 0.0), on_sphere(10.0, 110.0, 0.0)], Vec::new());
        world.add(Vec3::Y * 10.0, usual());
        for _ in 0..900 {
            let planet = world.level.bodies.iter().next().unwrap().1.motion.now;
            let feet = planet.local_point(world.movers[0].walker.position());
            assert!(feet.distance(Vec3::Y * 10.0) < 4.0, "{feet}");
            visits.extend(posts.iter().position(|post| post.distance(feet) < 1.0));
            world.step(|_, _| Some(Task::patrol(&posts).on(planet)));
        }
        visits.dedup();
        assert!(visits.len() > 10, "{visits:?}");
    }
}

#[test]
fn hops_to_an_orbiting_moon() {
    for pose in poses(2) {
        let level = Level::empty(pose).planet(Vec3::ZERO, 10.0).planet(Vec3::X * 24.0, 10.0);
        let level = level.moving(Movement::default().with_orbit(Vec3::Y * 4.0), true);
        let config = usual().with_jump_height(3.0);
        level.start(60.0).catch(config, [0.0, 10.0, 0.0], [34.0, 0.0, 0.0], 25.0);
    }
}

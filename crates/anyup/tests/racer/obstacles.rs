//! Drivers among walls, harm and jumps, and under a game's orders.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::surface::{Shape, Terrain};
use anyup::track::TrackConfig;

use crate::course::{Course, points};
use crate::drivers::assert_all_finish;
use crate::world::{World, assert_near, ship, turns};

/// A straight of 600 m along -Z.
fn straight(world: World, width: f32) -> Course {
    let (track, line) =
        (TrackConfig::default().with_closed(false), [[0.0, 0.0, 10.0], [0.0, 0.0, -600.0]]);
    Course::on(world, &track.with_width(width), &points(&line), RaceConfig::default())
}

fn wall(world: World, [width, length]: [f32; 2], [x, z]: [f32; 2]) -> World {
    world.with(Shape::cuboid(Vec3::new(width, 3.0, length)), Vec3::new(x, 1.5, z))
}

#[test]
fn backs_out_of_a_bay_or_turns_round_in_it() {
    for (turn, (depth, reverse)) in
        turns().into_iter().zip([(10.0, 15.0), (25.0, 15.0), (10.0, 0.0)])
    {
        let world = wall(World::new(60.0, turn), [8.0, 1.0], [8.0, -300.5]);
        let mut course =
            straight(wall(world, [1.0, depth + 1.0], [3.5, -300.5 + 0.5 * depth]), 24.0);
        course.enter(
            ship(100.0).with_reverse_speed(reverse),
            Vec3::new(8.0, 1.0, -298.0),
            Vec3::ZERO,
            None,
        );
        assert_all_finish(&mut course, 16.0);
    }
}

#[test]
fn a_driver_that_is_walled_in_asks_to_be_respawned() {
    let mut course = straight(wall(World::upright(), [30.0, 20.0], [0.0, -100.0]), 24.0);
    course.enter_driven(ship(100.0));
    course.run(25.0);
    assert!(
        course.race.is_over() && course.race.standing(0).respawns == 1,
        "{:?}",
        course.race.standing(0)
    );
}

#[test]
fn weaves_through_a_slalom_and_round_a_wall_that_is_wider_than_its_usual_lanes() {
    for turn in turns() {
        let slalom = [(5.0, -150.0), (-5.0, -260.0), (5.0, -370.0)].into_iter();
        let slalom =
            slalom.fold(World::new(60.0, turn), |world, (x, z)| wall(world, [14.0, 1.0], [x, z]));
        let wide = wall(World::new(60.0, turn), [44.0, 2.0], [-8.0, -350.0]);
        for mut course in [straight(slalom, 24.0), straight(wide, 60.0)] {
            course.enter_driven(ship(100.0));
            assert_all_finish(&mut course, 16.0);
            assert_eq!(course.ships[0].wall_hits, 0);
        }
    }
}

#[test]
fn misses_small_harmful_plates_at_any_speed() {
    for (turn, speed) in turns().into_iter().zip([40.0, 120.0, 300.0]) {
        let mut world = World::new(60.0, turn);
        for z in [-203.0, -401.0] {
            let (plate, harm) =
                (Shape::cuboid(Vec3::new(3.0, 0.02, 1.0)), Terrain::default().with_damage(1.0));
            world.add(plate, Pose::at(Vec3::Z * z), harm);
        }
        let mut course = straight(world, 24.0);
        course.enter_driven(ship(speed));
        assert_all_finish(&mut course, 20.0);
        assert_eq!(course.ships[0].racer.health(), 1.0);
    }
}

#[test]
fn slows_for_a_jump_with_a_short_landing() {
    // Flat out, the ramp would throw it 200 m or more, into the second gap.
    let mut path =
        points(&[[0.0, 0.0, 10.0], [0.0, 0.0, -150.0], [0.0, 0.0, -300.0], [0.0, 4.0, -330.0]]);
    path.extend(points(&[-360.0, -420.0, -480.0].map(|z| [0.0, 0.0, z])));
    path.extend(points(&[[40.0, 0.0, -520.0], [140.0, 0.0, -520.0], [240.0, 0.0, -520.0]]));
    path[3].gap = true;
    for (turn, speed) in turns().into_iter().zip([100.0, 160.0, 250.0]) {
        let track = TrackConfig::default().with_closed(false);
        let mut course = Course::on(World::new(60.0, turn), &track, &path, RaceConfig::default());
        course.enter_driven(ship(speed));
        assert_all_finish(&mut course, 25.0);
    }
}

#[test]
fn keeps_the_lane_that_it_is_given_and_drives_through_its_target() {
    let mut course = straight(World::new(60.0, turns()[2]), 40.0);
    course.enter_driven(ship(60.0));
    let target = Vec3::new(-6.3, 1.0, -400.0);
    course.ships[0].skill.lane = Some(13.5);
    course.ships[0].skill.target = Some(course.world.turn * target);
    course.run(4.0);
    assert_near(course.at(0).x, 13.5, 0.3);
    let mut nearest = f32::MAX;
    course.watch(6.0, |now| nearest = nearest.min(now.at(0).distance(target)));
    assert!(nearest < 0.7, "it passed {nearest} m from its target");
}

#[test]
fn runs_into_the_ship_that_it_hunts() {
    let mut course = straight(World::upright(), 24.0);
    course.enter_driven(ship(40.0));
    course.enter(ship(40.0), Vec3::new(6.0, 1.0, -150.0), Vec3::ZERO, Some(RacerInput::default()));
    course.ships[0].skill.target_ship = Some(1);
    course.run(6.0);
    assert!(course.at(1).z < -155.0, "{}", course.at(1));
}

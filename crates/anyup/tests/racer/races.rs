//! Grids, laps, ranks and respawning.

use std::f32::consts::TAU;

use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::surface::Shape;
use anyup::track::{Route, Section, TrackConfig};

use crate::course::{Course, points, ring};
use crate::decks::hoop;
use crate::world::{World, assert_near, degrees, full_throttle, ship, turns};

/// A lap of 1000 m, whose line is at the origin on a straight along -Z.
pub(crate) fn rectangle() -> Route {
    let corners = [[0.0, 0.0], [0.0, -200.0], [100.0, -200.0], [100.0, 200.0], [0.0, 200.0]];
    Route::closed(&corners.map(|[x, z]| Vec3::new(x, 0.0, z))).unwrap()
}

#[test]
fn reversing_over_the_line_loses_progress() {
    let mut course =
        Course::new(World::upright().with_floor(), &rectangle(), RaceConfig::default());
    course.enter(ship(10.0), Vec3::new(0.0, 1.0, -5.0), Vec3::Z * 10.0, Some(full_throttle()));
    course.enter(ship(10.0), Vec3::new(4.0, 1.0, -1.0), Vec3::ZERO, Some(RacerInput::default()));
    course.run(1.0);
    let (reverser, parked) = (course.race.standing(0), course.race.standing(1));
    assert_near(reverser.progress, -5.0, 0.01);
    assert!(reverser.rank == 2 && reverser.wrong_way && !parked.wrong_way);
    course.ships[0].input = None;
    course.run(8.0);
    let back = course.race.standing(0);
    assert!(back.progress > 10.0 && back.laps_done == 0 && !back.wrong_way, "{back:?}");
}

#[test]
fn laps_are_timed_to_within_a_tick_and_ranked_by_the_finish() {
    let line: Vec<Vec3> = (0..128u8)
        .map(|index| (TAU * f32::from(index) / 128.0).sin_cos())
        .map(|(sin, cos)| Vec3::new(0.0, -cos, -sin) * 50.0)
        .collect();
    let world = World::new(30.0, turns()[2]).with(hoop(50.0, 128), Vec3::ZERO);
    let mut course =
        Course::new(world, &Route::closed(&line).unwrap(), RaceConfig::default().with_laps(3));
    for (x, speed) in [(-3.0, 100.0), (3.0, 140.0)] {
        course.enter(
            ship(speed),
            Vec3::new(x, -49.0, 0.0),
            Vec3::NEG_Z * speed,
            Some(full_throttle()),
        );
    }
    course.run(12.0);
    assert!(course.race.is_over());
    for ((index, standing), speed) in course.race.standings().zip([140.0, 100.0]) {
        assert_eq!((standing.rank as usize, standing.lap, standing.laps_done), (2 - index, 3, 3));
        assert_near(standing.best_lap.unwrap(), TAU * 49.0 / speed, 0.005);
        assert_near(standing.finish_time.unwrap(), 3.0 * TAU * 49.0 / speed, 0.01);
    }
}

#[test]
fn ships_wait_on_the_grid_until_the_countdown_ends() {
    let rules = RaceConfig::default().with_grid(true).with_countdown(3.0);
    let mut course =
        Course::on(World::new(60.0, turns()[1]), &TrackConfig::default(), &ring(200.0), rules);
    (0..12).for_each(|_| course.enter_driven(ship(100.0)));
    let grid: Vec<Vec3> = (0..12).map(|index| course.at(index)).collect();
    course.run(3.0);
    for (index, &slot) in grid.iter().enumerate() {
        assert!(course.at(index).distance(slot) < 0.001 && (slot.y - 1.0).abs() < 0.001);
        assert_eq!(course.race.standing(index).rank as usize, index + 1);
        assert!(course.race.standing(index).progress < 0.0);
    }
    course.tick();
    assert!(course.ships.iter().all(|ship| ship.racer.speed() > 0.5));
}

#[test]
fn with_no_rules_a_ship_moves_from_the_first_tick_and_from_where_it_was_put() {
    let mut course =
        Course::new(World::upright().with_floor(), &rectangle(), RaceConfig::default());
    course.enter(ship(100.0), Vec3::new(0.0, 1.0, -50.0), Vec3::ZERO, None);
    course.tick();
    assert!((-50.1..-50.0).contains(&course.at(0).z));
}

#[test]
fn progress_does_not_jump_where_a_track_crosses_itself() {
    let eight = |index: u8| {
        let angle = TAU * f32::from(index) / 16.0;
        [300.0 * angle.sin(), 0.0, -150.0 * (2.0 * angle).sin()]
    };
    let (track, rules) =
        (TrackConfig::default().with_rails(false), RaceConfig::default().with_laps(2));
    let path: Vec<_> = (0..16).map(eight).collect();
    let mut course = Course::on(World::upright(), &track, &points(&path), rules.with_grid(true));
    course.enter_driven(ship(100.0));
    let mut before = course.race.standing(0).progress;
    course.watch(60.0, |course| {
        let now = course.race.standing(0).progress;
        assert!((0.0..2.5).contains(&(now - before)), "from {before} to {now}");
        before = now;
    });
    assert!(course.race.is_over());
}

#[test]
fn a_short_cut_to_a_later_part_of_the_route_gains_nothing() {
    let mut course =
        Course::new(World::upright().with_floor(), &rectangle(), RaceConfig::default());
    course.enter(ship(50.0), Vec3::new(0.0, 1.0, -10.0), Vec3::X * 50.0, Some(full_throttle()));
    while course.race.standing(0).respawns == 0 && course.race.time() < 2.0 {
        course.tick();
        assert_near(course.race.standing(0).progress, 10.0, 0.01);
    }
    assert!(course.at(0).distance(Vec3::new(0.0, 1.0, -10.0)) < 0.01, "{}", course.at(0));
}

#[test]
fn a_ship_that_falls_off_respawns_where_it_left() {
    for (turn, ground) in turns().into_iter().zip([-500.0, -12.0, -500.0]) {
        let world = World::new(60.0, turn)
            .with(Shape::cuboid(Vec3::new(20.0, 0.5, 400.0)), Vec3::NEG_Y * 0.25)
            .with(Shape::cuboid(Vec3::new(900.0, 1.0, 900.0)), Vec3::Y * ground);
        let mut course = Course::new(world, &rectangle(), RaceConfig::default());
        course.enter(
            ship(20.0),
            Vec3::new(0.0, 1.0, -50.0),
            Vec3::NEG_X * 20.0,
            Some(RacerInput::default()),
        );
        course.run(5.0);
        assert_eq!(course.race.standing(0).respawns, 1);
        assert!(course.at(0).distance(Vec3::new(0.0, 1.0, -50.0)) < 0.01, "{}", course.at(0));
        assert!(degrees(course.ships[0].racer.frame().forward(), turn * Vec3::NEG_Z) < 0.01);
    }
}

#[test]
fn a_ship_that_falls_into_a_gap_or_is_wrecked_respawns_beyond_it() {
    for hazard in 0..2 {
        let mut path =
            points(&[[0.0, 0.0, 10.0], [0.0, 0.0, -50.0], [0.0, 0.0, -150.0], [0.0, 0.0, -400.0]]);
        (path[1].gap, path[1].damage) = (hazard == 0, 1.0);
        let track = TrackConfig::default().with_closed(false);
        let mut course = Course::on(World::upright(), &track, &path, RaceConfig::default());
        course.enter(ship(30.0), Vec3::Y, Vec3::NEG_Z * 30.0, Some(full_throttle()));
        course.run(20.0);
        assert!(course.race.is_over());
        assert_eq!(course.race.standing(0).respawns, 1);
    }
}

#[test]
fn a_ship_respawns_on_the_side_of_a_pipe_that_it_was_riding() {
    for section in [Section::Pipe, Section::PipeOutside] {
        let track = TrackConfig::default().with_section(section);
        let mut course = Course::on(World::upright(), &track, &ring(400.0), RaceConfig::default());
        course.enter(ship(30.0), Vec3::Y, Vec3::new(20.0, 0.0, -20.0), Some(full_throttle()));
        course.run(1.8);
        assert!(course.ships[0].racer.frame().up().y < -0.5);
        let Course { world, route, race, ships, .. } = &mut course;
        race.respawn(0, route, &mut ships[0].racer, &ship(30.0), &world.context());
        assert!(ships[0].racer.is_grounded());
        assert_near(course.at(0).y, 1.0, 0.05);
    }
}

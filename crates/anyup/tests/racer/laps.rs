//! A lap is a whole lap, wherever it starts and however it is driven.

use std::f32::consts::TAU;

use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::track::{Route, TrackConfig};

use crate::course::{Course, ring};
use crate::races::rectangle;
use crate::world::{World, assert_near, full_throttle, ship, turns};

/// Round the origin to the left, from +X.
pub(crate) fn circle(radius: f32) -> Route {
    let point = |index: u8| (TAU * f32::from(index) / 48.0).sin_cos();
    let line: Vec<Vec3> =
        (0..48).map(point).map(|(sin, cos)| Vec3::new(cos, 0.0, -sin) * radius).collect();
    Route::closed(&line).unwrap()
}

/// Enters a ship that circles the origin at `radius`, at 20 m/s.
fn enter_circling(course: &mut Course, radius: f32) {
    let steer = -(20.0 / radius).to_degrees() / 100.0;
    let input = full_throttle().with_steer(steer);
    course.enter(ship(20.0), Vec3::new(radius, 1.0, 0.0), Vec3::NEG_Z * 20.0, Some(input));
}

#[test]
fn circling_the_infield_is_no_lap() {
    for (turn, (route, infield)) in
        turns().into_iter().zip([(60.0, 24.0), (150.0, 110.0), (25.0, 12.0)])
    {
        for respawn in [false, true] {
            let rules = RaceConfig::default().with_respawn(respawn);
            let mut course =
                Course::new(World::new(60.0, turn).with_floor(), &circle(route), rules);
            enter_circling(&mut course, infield);
            let mut was_warned = false;
            course.watch(TAU * route / 20.0, |now| {
                was_warned |= now.race.location(0).unwrap().off_course
            });
            let standing = course.race.standing(0);
            assert!(was_warned && standing.laps_done == 0, "{route} m: {standing:?}");
            assert_eq!(standing.respawns > 0, respawn);
        }
    }
}

#[test]
fn the_inside_of_a_wide_deck_is_no_cut() {
    let path: Vec<_> = ring(100.0)
        .iter()
        .rev()
        .map(|it| it.with_position(it.position - Vec3::X * 100.0))
        .collect();
    let track = TrackConfig::default().with_width(80.0);
    let mut course = Course::on(World::upright(), &track, &path, RaceConfig::default());
    course.route = circle(100.0);
    enter_circling(&mut course, 68.0);
    course.run(23.0);
    let standing = course.race.standing(0);
    assert_eq!((standing.laps_done, standing.respawns), (1, 0), "{standing:?}");
}

#[test]
fn with_no_respawning_a_ship_that_cuts_across_is_counted_a_lap_behind() {
    let rules = RaceConfig::default().with_respawn(false);
    let mut course = Course::new(World::upright().with_floor(), &rectangle(), rules);
    course.enter(ship(50.0), Vec3::new(0.0, 1.0, -100.0), Vec3::X * 50.0, Some(full_throttle()));
    course.run(1.9);
    assert_near(course.race.standing(0).progress, 400.0 - 1000.0, 0.1);
    course.ships[0].input = None;
    course.run(6.0);
    let standing = course.race.standing(0);
    assert!(standing.progress > -450.0 && !standing.wrong_way, "{standing:?}");
}

#[test]
fn with_no_respawning_a_ship_that_cuts_an_open_route_finishes_behind_one_that_does_not() {
    let corners = [[0.0, 0.0], [0.0, -300.0], [100.0, -300.0], [100.0, 100.0]];
    let route = Route::open(&corners.map(|[x, z]| Vec3::new(x, 0.0, z))).unwrap();
    for turn in turns() {
        let rules = RaceConfig::default().with_respawn(false);
        let mut course = Course::new(World::new(60.0, turn).with_floor(), &route, rules);
        let start = Vec3::new(0.0, 1.0, -50.0);
        course.enter(ship(50.0), start, Vec3::X * 50.0, Some(full_throttle()));
        course.enter(ship(50.0), Vec3::Y, Vec3::ZERO, None);
        course.run(1.9);
        let location = course.race.location(0).unwrap();
        assert_near(location.distance, 650.0, 0.1);
        // It left out 600 m, which takes 48 s at a quarter of its top speed.
        assert_near(location.penalty, 48.0, 0.1);
        course.ships[0].input = None;
        course.run(40.0);
        let [cut, fair] = [0, 1].map(|index| course.race.standing(index));
        assert!(course.race.is_over() && !location.off_course && cut.respawns == 0);
        assert!(
            (cut.rank, fair.rank) == (2, 1) && cut.finish_time > Some(48.0),
            "{cut:?} {fair:?}"
        );
    }
}

#[test]
fn ships_that_start_far_from_the_first_point_drive_one_whole_lap() {
    for (turn, share) in turns().into_iter().zip([0.5, 0.2, 0.75]) {
        let (route, rules) = (circle(100.0), RaceConfig::default().with_laps(1));
        let mut course = Course::new(World::new(60.0, turn).with_floor(), &route, rules);
        for ahead in [-3.0, 3.0] {
            let distance = share * route.length() + ahead;
            course.enter(
                ship(60.0),
                route.point(distance) + Vec3::Y,
                route.direction(distance) * 60.0,
                None,
            );
        }
        course.run(15.0);
        let [behind, front] = [0, 1].map(|index| course.race.standing(index));
        assert_eq!((front.rank, behind.rank), (1, 2));
        assert_near(front.finish_time.unwrap(), route.length() / 60.0, 0.3);
        assert_near(behind.finish_time.unwrap(), route.length() / 60.0 + 0.2, 0.5);
    }
}

#[test]
fn after_days_of_racing_a_crawl_still_counts_and_laps_are_timed_as_at_first() {
    let route = circle(60.0);
    let mut course = Course::new(World::upright().with_floor(), &route, RaceConfig::default());
    enter_circling(&mut course, 60.0);
    course.run(45.0);
    let first = course.race.standing(0).last_lap.unwrap();
    course.race.set_laps(0, 100_000, &course.route);
    course.race.end_tick(3e5);
    course.run(45.0);
    assert_near(course.race.standing(0).last_lap.unwrap(), first, 0.002);

    course.ships[0].input = Some(RacerInput::default().with_brake(1.0));
    course.run(3.0);
    course.ships[0].racer = course.ships[0].racer.with_speed(1.0);
    course.ships[0].input = Some(full_throttle().with_throttle(0.05));
    let before = course.race.location(0).unwrap().distance;
    course.run(1.0);
    assert_near(course.race.location(0).unwrap().distance - before, 1.0, 0.1);
}

#[test]
fn laps_and_ranks_hold_over_a_hundred_kilometres() {
    let rules = RaceConfig::default().with_laps(40).with_grid(true);
    let mut course =
        Course::on(World::new(30.0, turns()[2]), &TrackConfig::default(), &ring(400.0), rules);
    for speed in [480.0, 500.0] {
        course.enter_driven(ship(speed).with_steer_speed(300.0).with_grip(40.0).with_solid(false));
    }
    // These take several ticks to gain one of their long strides, as a slow ship does.
    for speed in [470.0, 490.0] {
        course.enter_driven(course.ships[0].config.with_top_speed(speed).with_hover_height(12.0));
    }
    let mut before = f32::MIN;
    course.watch(230.0, |now| {
        let standing = now.race.standing(1);
        assert!(standing.progress > before && (standing.rank == 1 || now.race.time() < 20.0));
        before = standing.progress;
    });
    assert!(course.race.standings().all(|(_, standing)| standing.respawns == 0));
    for (index, speed) in [(0, 480.0), (1, 500.0)] {
        let standing = course.race.standing(index);
        assert_near(standing.finish_time.unwrap(), 40.0 * TAU * 400.0 / speed, 4.0);
    }
}

#[test]
fn a_winner_that_loses_a_lap_no_longer_sets_the_time_to_finish_in() {
    let rules = RaceConfig::default().with_laps(2).with_finish_within(Some(3.0));
    let mut course = Course::new(World::upright().with_floor(), &circle(60.0), rules);
    [60.0, 65.0].into_iter().for_each(|radius| enter_circling(&mut course, radius));
    course.race.set_laps(0, 2, &course.route);
    assert_eq!(course.race.time_left(), Some(3.0));
    course.race.set_laps(0, 1, &course.route);
    assert_eq!(course.race.time_left(), None);
}

#[test]
fn the_race_ends_when_the_time_to_finish_in_runs_out() {
    let rules = RaceConfig::default().with_laps(1).with_grid(true).with_finish_within(Some(3.0));
    let mut course = Course::on(World::upright(), &TrackConfig::default(), &ring(100.0), rules);
    [90.0, 80.0, 20.0].into_iter().for_each(|speed| course.enter_driven(ship(speed)));
    course.run(30.0);
    let finishes = [0, 1, 2].map(|index| course.race.standing(index).finish_time);
    assert!(course.race.is_over() && finishes[1].is_some() && finishes[2].is_none());
    assert_near(course.race.time(), finishes[0].unwrap() + 3.0, 0.02);
    (0..30 * 60).for_each(|_| course.tick());
    assert_eq!((course.race.standing(2).rank, course.race.standing(2).finish_time), (3, None));
}

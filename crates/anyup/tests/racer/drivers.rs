//! Ships that drive themselves.

use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::Shape;
use anyup::track::{Route, Section, TrackConfig, TrackPoint};

use crate::course::{Course, points, ring};
use crate::world::{World, ship, turns};

pub(crate) fn one_lap() -> RaceConfig {
    RaceConfig::default().with_laps(1).with_grid(true)
}

/// Two straights of 600 m, joined by hairpins of 30 m radius.
pub(crate) fn hairpins() -> Vec<TrackPoint> {
    let half =
        [[0.0, 0.0], [0.0, -150.0], [0.0, -300.0], [30.0, -330.0], [60.0, -300.0], [60.0, -150.0]];
    let other = half.map(|[x, z]| [60.0 - x, -z]);
    half.into_iter().chain(other).map(|[x, z]| TrackPoint::at(Vec3::new(x, 0.0, z))).collect()
}

#[track_caller]
pub(crate) fn assert_all_finish(course: &mut Course, seconds: f32) {
    course.run(seconds);
    for (index, standing) in course.race.standings() {
        let is_clean = standing.finish_time.is_some() && standing.respawns == 0;
        assert!(is_clean, "ship {index} at {}: {standing:?}", course.at(index));
    }
}

#[test]
fn brakes_for_hairpins_and_touches_no_wall() {
    let presets = [RacerConfig::tight(), RacerConfig::floaty()];
    for (case, config) in presets.into_iter().cycle().take(6).enumerate() {
        let (speed, hz) = [(60.0, 240.0), (150.0, 60.0), (400.0, 30.0)][case / 2];
        let world = World::new(hz, turns()[case % 3]);
        let mut course =
            Course::on(world, &TrackConfig::default().with_width(16.0), &hairpins(), one_lap());
        course.enter_driven(config.with_top_speed(speed));
        let mut fastest = 0f32;
        course.watch(40.0, |course| fastest = fastest.max(course.ships[0].racer.speed()));
        let standing = course.race.standing(0);
        println!("{speed} m/s: {fastest} m/s at most, lap {:?}", standing.last_lap);
        assert!(course.race.is_over() && fastest > 0.6 * speed, "case {case}: {standing:?}");
        assert_eq!(course.ships[0].wall_hits, 0, "case {case}");
    }
}

#[test]
fn a_faster_driver_gets_past_a_slower_one_without_touching_it() {
    let mut course =
        Course::on(World::upright(), &TrackConfig::default(), &ring(250.0), RaceConfig::default());
    course.enter(ship(60.0), course.route.point(60.0) + Vec3::Y, Vec3::NEG_Z, None);
    course.enter_driven(ship(90.0));
    course.watch(8.0, |course| assert!(course.at(0).distance(course.at(1)) > 1.65));
    assert!(course.race.standing(1).progress > course.race.standing(0).progress + 100.0);
}

#[test]
fn goes_round_a_parked_ship_and_a_block_on_the_route() {
    let world = World::upright().with(Shape::cuboid(Vec3::new(7.0, 4.0, 2.0)), Vec3::NEG_Z * 300.0);
    let line = points(&[[0.0, 0.0, 10.0], [0.0, 0.0, -600.0]]);
    let mut course =
        Course::on(world, &TrackConfig::default().with_closed(false), &line, RaceConfig::default());
    course.enter_driven(ship(100.0));
    course.enter(ship(100.0), Vec3::new(0.0, 1.0, -8.0), Vec3::ZERO, Some(RacerInput::default()));
    course.run(11.0);
    assert!(course.race.standing(0).finish_time.is_some(), "{}", course.at(0));
    assert_eq!((course.ships[0].wall_hits, course.at(1).z), (0, -8.0));
}

#[test]
fn a_field_of_ships_stays_on_a_track_with_no_rails() {
    let track = TrackConfig::default().with_rails(false).with_width(18.0);
    let mut course =
        Course::on(World::new(60.0, turns()[2]), &track, &hairpins(), one_lap().with_laps(2));
    (0..12u8).for_each(|index| course.enter_driven(ship(80.0 + 3.0 * f32::from(index))));
    assert_all_finish(&mut course, 60.0);
}

#[test]
fn races_in_and_on_pipes_and_through_corkscrews_at_any_speed() {
    for (case, section) in [Section::Flat, Section::HalfPipe, Section::Pipe, Section::PipeOutside]
        .into_iter()
        .enumerate()
    {
        for (speed, hz) in [(120.0, 60.0), (833.0, 30.0)] {
            let mut path = ring(3.0 * speed);
            (path[2].bank, path[3].bank) = (Some(0.0), Some(360.0));
            let track = TrackConfig::default().with_section(section);
            let mut course =
                Course::on(World::new(hz, turns()[case % 3]), &track, &path, one_lap());
            (0..4u8).for_each(|index| {
                course.enter_driven(ship(speed * (0.85 + 0.05 * f32::from(index))))
            });
            assert_all_finish(&mut course, 30.0);
        }
    }
}

#[test]
fn a_coarse_route_off_the_middle_is_enough() {
    let mut course = Course::on(World::upright(), &TrackConfig::default(), &ring(150.0), one_lap());
    let corner = |index: u8| course.route.point(f32::from(index) / 14.0 * course.route.length());
    let corners: Vec<Vec3> =
        (0..14).map(|index| corner(index) + Vec3::new(2.0, 1.5, 0.0)).collect();
    course.route = Route::closed(&corners).unwrap();
    course.enter_driven(ship(100.0));
    assert_all_finish(&mut course, 16.0);
    assert_eq!(course.ships[0].wall_hits, 0);
}

#[test]
fn steers_onto_a_boost_pad_and_round_bad_ground() {
    let mut path =
        points(&[[0.0, 0.0, 10.0], [0.0, 0.0, -300.0], [0.0, 0.0, -600.0], [0.0, 0.0, -900.0]]);
    path[1] = path[1].with_boost(200.0).with_patch_length(Some(30.0)).with_patch_left(0.25);
    path[2] = path[2].with_damage(1.0).with_patch_length(Some(60.0)).with_patch_left(-0.25);
    let track = TrackConfig::default().with_closed(false);
    let mut course = Course::on(World::upright(), &track, &path, RaceConfig::default());
    course.enter_driven(ship(100.0));
    let mut fastest = 0f32;
    course.watch(15.0, |course| fastest = fastest.max(course.ships[0].racer.speed()));
    assert!(course.race.is_over() && fastest > 120.0, "{fastest} m/s");
    assert_eq!(course.ships[0].racer.health(), 1.0);
}

#[test]
fn turns_round_beside_a_wall() {
    let mut course =
        Course::on(World::upright(), &TrackConfig::default(), &hairpins(), RaceConfig::default());
    course.enter(ship(100.0), Vec3::new(9.0, 1.0, -100.0), Vec3::new(25.0, 0.0, 95.0), None);
    course.run(10.0);
    assert!(course.race.standing(0).progress > 200.0, "{:?}", course.race.standing(0));
}

#[test]
fn holds_a_narrow_ribbon_that_twists_as_it_bends() {
    let mut path = ring(150.0);
    for (point, index) in path.iter_mut().zip(0u8..) {
        point.bank = Some(90.0 * f32::from(index));
    }
    let track = TrackConfig::default().with_rails(false).with_width(16.0);
    let mut course = Course::on(World::upright(), &track, &path, one_lap().with_laps(3));
    course.enter_driven(ship(200.0));
    assert_all_finish(&mut course, 25.0);
}

//! Drivers choose their speed for a jump.

use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::surface::Shape;
use anyup::track::Route;

use crate::course::Course;
use crate::drivers::assert_all_finish;
use crate::world::{GRAVITY, World, ship, turns};

/// Each deck is this far under the one before, in metres.
const DROP: f32 = 10.0;
const RUN_UP: f32 = 900.0;

/// How far a ship flies at `speed` before it is level with the next deck.
fn flight(speed: f32) -> f32 {
    speed * (2.0 * DROP / GRAVITY).sqrt()
}

/// A straight along -Z whose first lip is at the origin, with a deck after each gap.
fn terraces(mut world: World, gaps_and_decks: &[[f32; 2]]) -> Course {
    let (mut line, mut end) = (Vec::new(), Vec3::new(0.0, DROP, RUN_UP));
    for [gap, length] in [[0.0, RUN_UP]].iter().chain(gaps_and_decks).copied() {
        let start = end - Vec3::new(0.0, DROP, gap);
        end = start - Vec3::Z * length;
        let deck = Shape::cuboid(Vec3::new(24.0, 1.0, length));
        world = world.with(deck, start.midpoint(end) - 0.5 * Vec3::Y);
        line.extend([start, end]);
    }
    line.pop();
    line.push(end + 20.0 * Vec3::Z);
    Course::new(world, &Route::open(&line).unwrap(), RaceConfig::default())
}

/// Races a ship to the finish, and returns its speed at the first lip and whether it boosted.
#[track_caller]
fn take_off(mut course: Course, top_speed: f32) -> (f32, bool) {
    course.enter(ship(top_speed), Vec3::new(0.0, 1.0, RUN_UP - 5.0), Vec3::ZERO, None);
    let (mut speed, mut boosted) = (0.0, false);
    course.watch(60.0, |now| {
        if now.at(0).z > 0.0 {
            speed = now.ships[0].racer.speed();
            boosted |= now.ships[0].racer.is_boosting();
        }
    });
    println!("a ship of {top_speed} m/s took off at {speed} m/s");
    assert_all_finish(&mut course, 0.0);
    (speed, boosted)
}

#[test]
fn boosts_only_for_a_gap_that_its_top_speed_would_not_clear() {
    for (turn, (hz, top_speed)) in
        turns().into_iter().zip([(60.0, 60.0), (30.0, 100.0), (120.0, 200.0)])
    {
        for needed in [0.7, 1.08, 1.22] {
            let course = terraces(World::new(hz, turn), &[[flight(needed * top_speed), 600.0]]);
            assert_eq!(take_off(course, top_speed).1, needed > 1.0, "{needed} of {top_speed} m/s");
        }
    }
}

#[test]
fn chooses_a_speed_that_lands_on_a_row_of_short_platforms() {
    // From 45 to 70 m/s a ship lands on the first, and from 78 m/s on the second.
    let platforms =
        [[flight(45.0), flight(70.0) - flight(45.0)], [flight(40.0), 60.0], [flight(35.0), 400.0]];
    for (turn, top_speed) in turns().into_iter().zip([72.0, 74.0, 76.0]) {
        let (speed, _) = take_off(terraces(World::new(60.0, turn), &platforms), top_speed);
        assert!(!(70.0..77.0).contains(&speed), "{speed} m/s");
    }
}

#[test]
fn slows_for_a_last_deck_that_it_would_overshoot() {
    for (turn, top_speed) in turns().into_iter().zip([110.0, 160.0, 250.0]) {
        let deck = [flight(45.0), flight(95.0) - flight(45.0)];
        let (speed, _) = take_off(terraces(World::new(60.0, turn), &[deck]), top_speed);
        assert!((45.0..95.0).contains(&speed), "{speed} m/s");
    }
}

/// Two decks with a gap from z = 0 to -60, over ground that is `depth` metres down.
fn gap_over_ground(world: World, depth: f32, thickness: f32, route_height: f32) -> Course {
    let deck = Shape::cuboid(Vec3::new(24.0, thickness, 200.0));
    let world = world
        .with(deck.clone(), Vec3::new(0.0, -0.5 * thickness, 100.0))
        .with(deck, Vec3::new(0.0, -0.5 * thickness, -160.0))
        .with(Shape::cuboid(Vec3::new(200.0, 1.0, 600.0)), Vec3::Y * (-0.5 - depth));
    let line = [190.0, 0.0, -250.0].map(|z| Vec3::new(0.0, route_height, z));
    Course::new(world, &Route::open(&line).unwrap(), RaceConfig::default())
}

/// Enters a ship at rest, has it put back, and returns where that is.
fn put_back_from(course: &mut Course, at: Vec3) -> Vec3 {
    course.enter(ship(20.0), at, Vec3::ZERO, Some(Default::default()));
    course.run(0.1);
    let Course { world, route, race, ships, .. } = course;
    let last = ships.len() - 1;
    race.respawn(last, route, &mut ships[last].racer, &ship(20.0), &world.context());
    course.run(0.1);
    course.at(last)
}

#[test]
fn a_ship_at_the_lip_is_put_back_beyond_a_gap_that_has_ground_under_it() {
    let depths = [0.6, 1.5, 2.5, 4.5, 8.0, 13.0, 18.0];
    for (turn, depth) in turns().into_iter().cycle().zip(depths) {
        for (thickness, route_height) in [(0.1, 0.0), (1.0, 0.0), (20.0, 1.0)] {
            let mut course =
                gap_over_ground(World::new(60.0, turn), depth, thickness, route_height);
            // Those that find the place taken must not be put in the pit behind it.
            for _ in 0..7 {
                let at = put_back_from(&mut course, Vec3::new(0.0, 1.0, 4.0));
                let is_beyond = (-80.0..-60.0).contains(&at.z) && (at.y - 1.0).abs() < 0.2;
                assert!(is_beyond, "over ground {depth} m down: {at}");
            }
        }
    }
}

#[test]
fn a_ship_in_a_pit_is_put_back_beyond_it_and_one_on_the_run_up_stays_there() {
    for (turn, (depth, route_height)) in
        turns().into_iter().zip([(1.0, 0.0), (2.5, 1.0), (4.0, 0.5)])
    {
        let mut course = gap_over_ground(World::new(60.0, turn), depth, 0.2, route_height);
        let at = put_back_from(&mut course, Vec3::new(0.0, 1.0 - depth, -20.0));
        assert!(at.distance(Vec3::new(0.0, 1.0, -62.5)) < 3.0, "{at}");
        for start in [100.0, -100.0].map(|z| Vec3::new(0.0, 1.0, z)) {
            assert!(put_back_from(&mut course, start).distance(start) < 0.01);
        }
    }
}

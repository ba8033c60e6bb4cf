//! A race on a route that the world found.

use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::{RacerConfig, RacerInput};
use anyup::surface::Shape;
use anyup::track::Route;
use anyup::world::{Object, WorldError};

use crate::{Yard, assert_near};

#[test]
fn a_game_finds_a_route_and_places_a_racer_on_it_as_its_road_moves() {
    for mut yard in Yard::each_empty() {
        let road = Object::ground(Shape::cuboid(Vec3::new(20.0, 1.0, 420.0)));
        let road = yard.add(road, [0.0, -0.5, -200.0]);
        assert!(matches!(yard.world.find_route(), Err(WorldError::NoRoute(_))));
        let start = yard.start([0.0, 1.0, 0.0]);
        let ship = yard.world.add_racer(start, RacerConfig::default()).unwrap();
        assert_eq!(yard.world.set_laps(ship, 1), Err(WorldError::NotInRace));

        let route = yard.world.find_route().unwrap();
        yard.world.add_race_on(road, &route, RaceConfig::default()).unwrap();
        yard.world.teleport(road, yard.pose([100.0, -0.5, -200.0])).unwrap();
        yard.world.set_progress(ship, 300.0).unwrap();
        assert_near(yard.place(ship), [100.0, 1.0, -300.0], 0.3);
        assert!((yard.world.location(ship).unwrap().unwrap().distance - 300.0).abs() < 0.01);
        yard.world.set_driver(ship, Some(DriverConfig::default())).unwrap();
        yard.run(3.0);
        let standing = yard.world.standing(ship).unwrap().unwrap();
        assert!(standing.finish_time.is_some() && standing.respawns == 0, "{standing:?}");
    }
}

#[test]
fn a_found_or_fitted_route_goes_with_a_deck_that_moves_as_one() {
    for (mut yard, is_found) in Yard::each_empty().zip([true, false, false, true]) {
        let lift = Movement::default().with_shuttle(Vec3::X * 30.0);
        let half = Object::ground(Shape::cuboid(Vec3::new(20.0, 1.0, 210.0)));
        let first = yard.add(half.clone().with_movement(lift), [0.0, -0.5, -95.0]);
        yard.world.attach(first, half.at(Vec3::NEG_Z * 210.0)).unwrap();
        yard.world.add_racer(yard.start([0.0, 1.0, 0.0]), RacerConfig::default()).unwrap();
        let line = Route::open(&[[0.0; 3], [0.0, 0.0, -400.0]].map(|at| yard.pose(at).position));
        let route = match is_found {
            true => yard.world.find_route().unwrap(),
            false => yard.world.fit_route(&line.unwrap(), RaceConfig::default()),
        };
        yard.world.add_race(&route, RaceConfig::default()).unwrap();
        yard.run(1.5);
        let moved = yard.place(first) - Vec3::new(0.0, -0.5, -95.0);
        assert!(moved.length() > 5.0, "{moved}");
        let point = yard.frame.local_point(yard.world.route_pose().point(route.point(300.0)));
        assert_near(point - moved, [0.0, 0.0, -300.0], 0.5);
    }
}

#[test]
fn a_route_stays_when_the_game_moves_one_of_several_decks() {
    for mut yard in Yard::each_empty() {
        let half = Object::ground(Shape::cuboid(Vec3::new(20.0, 1.0, 210.0)));
        let first = yard.add(half.clone(), [0.0, -0.5, -95.0]);
        yard.add(half, [0.0, -0.5, -305.0]);
        yard.world.add_racer(yard.start([0.0, 1.0, 0.0]), RacerConfig::default()).unwrap();
        yard.world.add_race(&yard.world.find_route().unwrap(), RaceConfig::default()).unwrap();
        yard.world.teleport(first, yard.pose([50.0, -0.5, -95.0])).unwrap();
        assert_eq!(yard.world.route_pose(), Pose::IDENTITY);
    }
}

#[test]
fn a_route_is_fitted_from_its_grid_wherever_the_racers_wait() {
    for mut yard in Yard::each_empty() {
        let road = Object::ground(Shape::cuboid(Vec3::new(20.0, 1.0, 420.0)));
        yard.add(road, [0.0, -0.5, -200.0]);
        let far_away = yard.pose([500.0, -300.0, 0.0]).position;
        yard.world.add_racer(far_away, RacerConfig::default()).unwrap();
        let ends = [[0.0; 3], [0.0, 0.0, -400.0]].map(|at| yard.pose(at).position);
        let rules = RaceConfig::default().with_grid(true);
        let route = yard.world.fit_route(&Route::open(&ends).unwrap(), rules);
        assert_near(yard.frame.local_vector(route.up(200.0).unwrap()), [0.0, 1.0, 0.0], 1e-2);
        assert!((route.width(200.0).unwrap() - 20.0).abs() < 1.0);
    }
}

#[test]
fn a_tap_of_respawn_between_two_ticks_counts() {
    let mut yard = Yard::each_empty().next().unwrap();
    yard.add(Object::ground(Shape::cuboid(Vec3::new(20.0, 1.0, 420.0))), [0.0, -0.5, -200.0]);
    let ship = yard.world.add_racer(yard.start([0.0, 1.0, 0.0]), RacerConfig::default()).unwrap();
    let route = yard.world.find_route().unwrap();
    yard.world.add_race(&route, RaceConfig::default()).unwrap();
    for down in [true, false] {
        yard.world.control(ship, RacerInput::default().with_respawn(down)).unwrap();
    }
    yard.run(0.5);
    assert_eq!(yard.world.standing(ship).unwrap().unwrap().respawns, 1);
}

//! A race on a route that the world found.

use anyup::glam::Vec3;
use anyup::race::{DriverConfig, RaceConfig};
use anyup::racer::RacerConfig;
use anyup::surface::Shape;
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

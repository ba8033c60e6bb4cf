//! Ships that join, leave, respawn together and are put elsewhere.

use anyup::frame::Frame;
use anyup::glam::Vec3;
use anyup::race::{Race, RaceConfig};
use anyup::racer::RacerInput;
use anyup::track::TrackConfig;

use crate::course::{Course, ring};
use crate::drivers::{hairpins, one_lap};
use crate::world::{World, assert_near, ship, turns};

fn on_a_ring(rules: RaceConfig) -> Course {
    Course::on(World::upright(), &TrackConfig::default(), &ring(300.0), rules)
}

#[test]
fn a_ship_that_leaves_gives_up_its_rank_its_index_and_its_slot() {
    let mut course = on_a_ring(one_lap().with_countdown(3.0));
    (0..4).for_each(|_| course.enter_driven(ship(100.0)));
    let Course { world, route, race, ships, .. } = &mut course;
    let (config, context, slot) = (ship(100.0), world.context(), ships[1].racer.position());
    let ranks =
        |race: &Race| race.standings().map(|(index, it)| (index, it.rank)).collect::<Vec<_>>();
    let first = race.clone();
    for _ in 0..100 {
        race.leave(1);
        assert!(ranks(race) == [(0, 1), (2, 2), (3, 3)] && !race.contains(1));
        let mut newcomer = world.start(&config, 0.0);
        assert_eq!(race.enter(route, &mut newcomer, &config, &context), 1);
        assert_eq!(newcomer.position(), slot);
    }
    assert_eq!(*race, first);
}

#[test]
fn a_ship_that_joins_or_is_placed_in_mid_lap_is_found() {
    for (turn, share) in turns().into_iter().zip([0.2, 0.45, 0.7]) {
        let mut course = Course::on(
            World::new(60.0, turn),
            &TrackConfig::default(),
            &hairpins(),
            RaceConfig::default(),
        );
        course.enter_driven(ship(60.0));
        course.run(1.0);
        let (route, back) = (course.route.clone(), turn.inverse());
        let distance = share * route.length();
        let (up, along) = (turn * Vec3::Y, route.direction(distance));
        let (config, context) = (ship(60.0), course.world.context());
        course.ships[0].racer.teleport(
            route.point(distance) + up,
            Frame::new(up, along),
            &config,
            &context,
        );
        course.enter(config, back * route.point(distance + 20.0) + Vec3::Y, back * along, None);
        course.tick();
        assert_near(course.race.standing(0).progress, distance, 0.1);
        assert_near(course.race.location(1).unwrap().distance, distance + 20.0, 0.1);
        course.watch(4.0, |now| {
            assert!(now.race.standings().all(|(_, it)| !it.wrong_way && it.respawns == 0))
        });
        assert!(course.race.standing(0).progress > distance + 100.0);
    }
}

#[test]
fn part_of_a_lap_is_never_the_best_lap() {
    let mut course = on_a_ring(RaceConfig::default());
    course.enter_driven(ship(150.0));
    course.run(0.5);
    course.enter(
        ship(150.0),
        course.route.point(800.0) + Vec3::Y,
        course.route.direction(800.0),
        None,
    );
    course.run(11.0);
    let joiner = course.race.standing(1);
    assert!(joiner.laps_done == 1 && joiner.best_lap.is_none(), "{joiner:?}");
}

#[test]
fn ships_that_respawn_together_never_overlap() {
    for (turn, width) in turns().into_iter().zip([24.0, 4.0, 10.0]) {
        let track = TrackConfig::default().with_width(width);
        let mut course =
            Course::on(World::new(60.0, turn), &track, &ring(200.0), RaceConfig::default());
        let (ghost, reset) =
            (ship(100.0).with_solid(false), RacerInput::default().with_respawn(true));
        (0..20).for_each(|_| course.enter(ghost, Vec3::Y, Vec3::ZERO, Some(reset)));
        // The button is held, and counts once.
        for _ in 0..3 {
            course.tick();
            for (index, standing) in course.race.standings() {
                assert!(standing.respawns == 1 && standing.progress < 0.01, "{standing:?}");
                assert!(course.ships[index].racer.is_grounded());
                assert!((0..index).all(|other| course.at(index).distance(course.at(other)) > 1.6));
            }
        }
    }
}

#[test]
fn a_game_sets_laps_and_progress() {
    let mut course = on_a_ring(one_lap().with_laps(9));
    (0..2).for_each(|_| course.enter_driven(ship(150.0)));
    let Course { world, route, race, ships, .. } = &mut course;
    let (lap, config) = (route.length(), ship(150.0));
    race.set_laps(0, 1, route);
    race.set_progress(1, 2.9 * lap, route, &mut ships[1].racer, &config, &world.context());
    race.set_config(race.config().with_laps(3));
    assert!(ships[1].racer.position().distance(route.point(0.9 * lap) + Vec3::Y) < 0.05);
    assert_near(race.standing(0).progress, lap - 5.0, 0.01);
    assert_eq!([0, 1].map(|index| race.standing(index).lap), [2, 3]);
    course.run(5.0);
    assert!(course.race.standing(1).finish_time.is_some());
    assert_eq!([0, 1].map(|index| course.race.standing(index).rank), [2, 1]);
    assert_eq!(course.race.standing(0).laps_done, 1);
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_race_its_route_and_its_drivers_go_on_alike_and_a_damaged_one_is_refused() {
    fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(live: &T) -> T {
        serde_json::from_str(&serde_json::to_string(live).unwrap()).unwrap()
    }
    let mut course = crate::branches::with_short_cut(World::new(60.0, turns()[2]));
    (0..3).for_each(|_| course.enter_driven(ship(80.0)));
    course.ships[0].skill.branch = Some(0);
    course.run(5.0);
    course.race.leave(1);
    assert_eq!(reloaded(&course.race), course.race);
    assert_eq!(reloaded(&course.route), course.route);
    assert_eq!(reloaded(&course.ships[0].driver), course.ships[0].driver);
    let mut saved = serde_json::to_value(&course.race).unwrap();
    saved["state"]["ranking"][0] = 7.into();
    let error = serde_json::from_value::<Race>(saved).unwrap_err().to_string();
    assert!(error.contains("its ranking does not list each ship once"), "{error}");
}

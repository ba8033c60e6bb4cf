//! Walkers, racers, races and cuts that a game saved one by one.

use anyup::Scratch;
use anyup::frame::Pose;
use anyup::grass::Cuts;
use anyup::race::{Driver, DriverConfig, Race};
use anyup::racer::{Racer, RacerInput};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{assert_mown, assert_near, in_each_format, json, played, scene};

#[test]
fn a_walker_saved_in_the_air_comes_down_where_its_jump_led() {
    let yard = played("yard.toml", 2.0);
    for mut walker in in_each_format::<Walker>("walker_in_air") {
        assert_near(walker.position(), [0.0, 0.774_743, -5.910_005], 1e-5);
        assert_near(walker.velocity(), [0.0, 2.890_218, -3.0], 1e-5);
        assert!(!walker.is_grounded());
        let input = WalkerInput::default().with_forward(0.5).with_jump(true);
        let (config, mut scratch, mut peak) = (WalkerConfig::default(), Scratch::default(), 0f32);
        for _ in 0..120 {
            walker.step(&config, input, &yard.world().context(), &mut scratch);
            peak = peak.max(walker.position().y);
        }
        assert!((peak - config.jump_height).abs() < 0.01, "it rose to {peak}");
        assert_near(walker.position(), [0.0, 0.0, -11.91], 0.02);
    }
}

#[test]
fn a_walker_saved_on_a_lift_rides_on() {
    for mut walker in in_each_format::<Walker>("walker_on_lift") {
        assert_near(walker.position(), [10.0, 4.5, 0.0], 1e-3);
        assert_near(walker.ground().unwrap().velocity, [0.0, 2.0, 0.0], 1e-3);
        let (mut yard, mut scratch) = (played("yard.toml", 2.0), Scratch::default());
        for _ in 0..60 {
            yard.step();
            let (config, context) = (WalkerConfig::default(), yard.world().context());
            walker.step(&config, WalkerInput::default(), &context, &mut scratch);
            assert!(walker.is_grounded());
        }
        assert_near(walker.position(), [10.0, 6.5, 0.0], 2e-3);
    }
}

#[test]
fn a_racer_saved_in_the_air_falls() {
    let oval = played("oval.toml", 0.0);
    let config = oval.scene().movers[2].racer().unwrap().config;
    for mut racer in in_each_format::<Racer>("racer_in_air") {
        assert_near(racer.position(), [-4.926_323, 2.693_438, -86.477_776], 1e-4);
        assert_near(racer.velocity(), [39.830_776, 5.547_502, -2.418_942], 1e-4);
        for _ in 0..6 {
            racer.step(
                &config,
                RacerInput::default(),
                &oval.world().context(),
                &mut Scratch::default(),
            );
        }
        assert!(!racer.is_grounded() && (racer.velocity().y - (5.5475 - 0.981)).abs() < 0.05);
    }
}

#[test]
fn a_race_saved_in_its_second_lap_is_finished_in_the_same_order() {
    let oval = played("oval.toml", 0.0);
    let (route, context) = (oval.scene().route.as_deref().unwrap(), oval.world().context());
    let leaders = in_each_format::<Racer>("racer_on_deck");
    for (mut race, leader) in in_each_format::<Race>("race").into_iter().zip(leaders) {
        assert_near(leader.position(), [38.656_95, 1.0, 75.916_664], 1e-4);
        assert!(
            leader.is_grounded() && race.config().laps == 2 && (race.time() - 13.0).abs() < 1e-3
        );
        assert_eq!([0, 1, 2].map(|index| race.standing(index).laps_done), [1, 1, 0]);
        assert_eq!(race.standing(0).best_lap, Some(11.216_667));
        let mut racers = [leader, json("racer_second"), json("racer_in_air")];
        let (mut drivers, mut scratch) = ([Driver::default(); 3], Scratch::default());
        for _ in 0..30 * 60 {
            for (index, (racer, driver)) in racers.iter_mut().zip(&mut drivers).enumerate() {
                let config = &oval.scene().movers[index].racer().unwrap().config;
                let sight = race.sight(index, route);
                let input = driver.drive(&DriverConfig::default(), sight, racer, config, &context);
                racer.step(config, input, &context, &mut scratch);
                race.follow(index, route, racer, config, &context);
            }
            race.end_tick(context.dt);
        }
        assert!(race.is_over());
        assert_eq!(race.standings().map(|(index, _)| index).collect::<Vec<_>>(), [0, 1, 2]);
        // What was left of the two laps, at its top speed of 60 m/s.
        let finish = race.standing(0).finish_time.unwrap();
        assert!((finish - (13.0 + (2.0 * route.length() - 672.83) / 60.0)).abs() < 1.5, "{finish}");
    }
}

#[test]
fn saved_cuts_open_with_the_same_ground_cut() {
    let yard = scene("yard.toml");
    for cuts in in_each_format::<Cuts>("cuts") {
        let (shape, config) = (yard.objects[1].shape.as_ref(), yard.objects[1].grass.as_ref());
        let pose: Pose = yard.objects[1].trajectory.start();
        let mut lawn = anyup::grass::Lawn::sow(shape.unwrap(), pose, config.unwrap()).unwrap();
        lawn.restore(&cuts).unwrap();
        assert_mown(&lawn);
    }
}

#[test]
fn each_state_is_saved_again_with_a_version_and_a_later_one_is_refused() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(name: &str) {
        let state: T = json(name);
        assert_eq!(bincode::deserialize::<T>(&bincode::serialize(&state).unwrap()).unwrap(), state);
        let mut saved = serde_json::to_value(&state).unwrap();
        assert_eq!(serde_json::from_value::<T>(saved.clone()).unwrap(), state);
        assert_eq!(saved["version"], 2, "{name}");
        saved["version"] = 99.into();
        let error = serde_json::from_value::<T>(saved).unwrap_err().to_string();
        assert!(error.contains("version 99"), "{error}");
    }
    check::<Walker>("walker_on_lift");
    check::<Racer>("racer_on_deck");
    check::<Race>("race");
}

use bevy::prelude::*;
use bevy_anyup::anyup::frame::Pose;
use bevy_anyup::anyup::nav::Status;
use bevy_anyup::anyup::track::{Track, TrackConfig, TrackPoint};
use bevy_anyup::prelude::*;

use crate::game::*;

#[test]
fn a_chaser_goes_round_a_wall_that_is_put_in_its_way_and_rests_when_its_quarry_is_gone() {
    let mut game = Game::new();
    game.spawn((Ground::cuboid(Vec3::new(40.0, 2.0, 40.0)), at(Vec3::NEG_Y)));
    let fox = game.walker(Vec3::Z * -10.0);
    let yak = game.spawn((Agent::chase(fox), at(Vec3::Z * 10.0)));
    game.run(HZ / 2);
    game.spawn(Ground::cuboid(Vec3::new(16.0, 10.0, 1.0)));
    game.run(8 * HZ);
    assert_near(game.position(yak), game.position(fox), 2.0);
    assert_eq!(game.get::<Agent>(yak).status(), Status::Arrived);

    game.edit::<Agent>(yak).errand = Errand::Flee(fox);
    game.run(HZ / 2);
    assert!(game.state(yak).velocity().length() > 3.0);
    game.entity(fox).despawn();
    game.run(HZ);
    assert!(game.state(yak).velocity().length() < 0.01);
}

/// A round track, and a race of one lap on it.
pub(crate) fn circuit(world: &mut World, center: Vec3) {
    let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    let points = corners.map(|corner| TrackPoint::at(center + corner * 99.0));
    let track = Track::new(&TrackConfig::default(), &points).unwrap();
    world.spawn(Ground::compound(track.bodies(Pose::IDENTITY).map(|body| body.shape)));
    let rules = RaceConfig::default().with_laps(1).with_grid(true).with_countdown(1.0);
    world.insert_resource(Race::new(track.route().clone(), rules));
}

#[test]
fn a_race_holds_its_grid_and_is_won_by_the_faster_driver() {
    let mut game = Game::new();
    circuit(game.world_mut(), Vec3::ZERO);
    let [slow, fast] = [40.0, 70.0].map(|speed| {
        game.spawn((AiDriver::default(), Racer(RacerConfig::default().with_top_speed(speed))))
    });
    let player = game.spawn(Contestant);
    game.edit::<RacerControls>(player).throttle = 1.0;
    game.run(HZ / 4);
    let on_the_grid = game.position(player);
    game.run(HZ / 2);
    assert_near(game.position(player), on_the_grid, 0.01);
    assert_near(on_the_grid, Vec3::X * 99.0, 15.0);

    game.edit::<RacerControls>(player).throttle = 0.0;
    let messages = game.hear::<RaceMessage>(25 * HZ);
    assert!(messages.iter().filter(|it| it.finished).map(|it| it.entity).eq([fast, slow]));
    let race = game.world().resource::<Race>();
    assert!(race.standings().map(|(entity, _)| entity).eq([fast, slow, player]));

    game.world_mut().resource_mut::<Race>().respawn(player);
    assert!(game.hear::<RaceMessage>(1).iter().any(|it| it.entity == player && it.respawned));
    assert_eq!(game.world().resource::<Race>().standing(player).unwrap().respawns, 1);
}

#[test]
fn a_race_is_over_without_a_ship_that_was_despawned() {
    let mut game = Game::new();
    circuit(game.world_mut(), Vec3::ZERO);
    let [gone, _] = [(); 2].map(|()| game.spawn(AiDriver::default()));
    game.run(2 * HZ);
    game.entity(gone).despawn();
    game.run(15 * HZ);
    let race = game.world().resource::<Race>();
    assert!(race.is_over() && race.standing(gone).is_none() && race.standings().count() == 1);
}

#[test]
fn a_game_that_is_saved_and_loaded_goes_on_with_the_same_bits() {
    let [mut first, mut second] = [(); 2].map(|()| Game::new());
    let controls = |game: &mut Game, ship, fox| {
        game.edit::<RacerControls>(ship).throttle = 0.2;
        game.edit::<WalkerControls>(fox).forward = 1.0;
    };
    circuit(first.world_mut(), Vec3::ZERO);
    let (ship, fox) = (first.spawn(Contestant), first.walker(Vec3::Y * 500.0));
    controls(&mut first, ship, fox);
    first.run(2 * HZ);
    let save = |game: &Game, ship, fox| {
        let race = &**game.world().resource::<Race>();
        serde_json::to_string(&(race, game.get::<RacerState>(ship), game.state(fox))).unwrap()
    };

    let (race, racer, walker): (_, RacerState, WalkerState) =
        serde_json::from_str(&save(&first, ship, fox)).unwrap();
    circuit(second.world_mut(), Vec3::ZERO);
    let route = second.world().resource::<Race>().route().clone();
    second.insert_resource(Race::resume(route, race));
    let (new_ship, new_fox) =
        (second.spawn((Contestant, racer)), second.spawn((Walker::default(), walker)));
    controls(&mut second, new_ship, new_fox);

    first.run(HZ);
    second.run(HZ);
    assert_eq!(save(&second, new_ship, new_fox), save(&first, ship, fox));
}

//! Movers that meet, and ground that hangs from them.

use bevy::prelude::*;
use bevy_anyup::anyup::geometry::Capsule;
use bevy_anyup::prelude::*;

use crate::game::*;

#[test]
fn a_stomp_is_a_contact_from_above_and_a_trigger_on_the_head_sees_only_the_hero() {
    at_each_pace(|game| {
        game.floor();
        let yak = game.spawn(Walker(WalkerConfig::default().with_height(1.0).with_radius(0.5)));
        let head = game.spawn((Trigger::sphere(0.4), at(Vec3::Y), ChildOf(yak)));
        let fox = game.walker(Vec3::Y * 4.0);
        let (mut contacts, mut entered) = (Vec::new(), Vec::new());
        game.watch(HZ, |game| {
            contacts.extend(game.heard::<ContactMessage>());
            entered.extend(game.heard::<TriggerEntered>().iter().map(|it| (it.trigger, it.mover)));
        });
        let stomp = contacts[0].seen_by(fox).unwrap();
        assert_eq!((stomp.other, &entered[..]), (yak, &[(head, fox)][..]));
        assert_near(stomp.normal, Vec3::Y, 0.01);
        assert!((stomp.speed - (2.0f32 * 9.81 * 3.0).sqrt()).abs() < 0.3, "{}", stomp.speed);
    });
}

#[test]
fn a_ram_is_a_contact_with_the_closing_speed() {
    at_each_pace(|game| {
        game.floor();
        let [ram, victim] =
            [0.0, -60.0].map(|z| game.spawn((Racer::default(), at(Vec3::new(0.0, 1.0, z)))));
        game.edit::<RacerControls>(ram).throttle = 1.0;
        let contact = game.hear::<ContactMessage>(3 * HZ)[0].seen_by(victim).unwrap();
        assert_near(contact.normal, Vec3::NEG_Z, 0.05);
        assert!(contact.other == ram && contact.speed > 30.0);
    });
}

#[test]
fn a_query_sees_movers_only_if_it_asks_to() {
    at_each_pace(|game| {
        let floor = game.floor();
        let [fox, yak] = [0.0, 3.0].map(|x| game.walker(Vec3::X * x));
        game.run(2);
        let look = |game: &mut Game, filter: AnyupFilter| {
            game.ask(move |world| world.cast_ray(Vec3::new(-5.0, 1.0, 0.0), Vec3::X, 20.0, filter))
                .map(|hit| (hit.entity, (hit.distance * 100.0).round() / 100.0))
        };
        assert_eq!(look(game, Layers::ALL.into()), None);
        assert_eq!(look(game, AnyupFilter::ALL), Some((fox, 4.6)));
        assert_eq!(look(game, AnyupFilter::ALL.except(fox)), Some((yak, 7.6)));
        let blast = Capsule::sphere(Vec3::X * 4.0, 1.5);
        assert_eq!(game.ask(move |world| world.overlapping(blast, AnyupFilter::ALL)), [floor, yak]);
        game.entity(fox).insert(Paused);
        game.entity(yak).despawn();
        game.run(1);
        assert_eq!(look(game, AnyupFilter::ALL), None);
    });
}

#[test]
fn walkers_of_two_teams_share_the_ground_and_pass_through_each_other() {
    at_each_pace(|game| {
        game.floor();
        let team = |own: u32| {
            Walker(
                WalkerConfig::default()
                    .with_layers(Layers(1 | own))
                    .with_in_layers(Some(Layers(own))),
            )
        };
        let (fox, yak) = (game.spawn(team(2)), game.spawn((team(4), at(Vec3::NEG_Z * 3.0))));
        game.edit::<WalkerControls>(fox).forward = 1.0;
        game.run(2 * HZ);
        assert_near(game.position(yak), Vec3::NEG_Z * 3.0, 0.02);
        assert!(game.position(fox).z < -10.0 && game.state(fox).is_grounded());
    });
}

#[test]
fn ground_that_hangs_from_a_mover_never_pushes_it_and_carries_a_rider_in_the_same_tick() {
    at_each_pace(|game| {
        game.floor();
        let beast = game.walker(Vec3::X * 20.0);
        game.spawn((Ground::cuboid(Vec3::new(1.5, 0.3, 1.5)), at(Vec3::Y * 1.7), ChildOf(beast)));
        let ship = game.spawn((Racer::default(), at(Vec3::Y)));
        game.spawn((Ground::cuboid(Vec3::new(3.0, 0.3, 6.0)), at(Vec3::Y * 0.6), ChildOf(ship)));
        let fox = game.walker(Vec3::new(0.0, 1.8, 2.0));
        game.run(HZ);
        assert_near(game.position(beast), Vec3::X * 20.0, 0.02);
        assert_near(game.position(ship), Vec3::Y, 0.02);
        game.edit::<RacerControls>(ship).throttle = 1.0;
        game.watch(2 * HZ, |game| {
            assert_near(game.position(fox) - game.position(ship), Vec3::new(0.0, 0.75, 2.0), 0.03);
        });
        assert!(game.position(ship).z < -30.0);
    });
}

#[test]
fn a_ship_close_behind_another_is_in_its_slipstream() {
    let [alone, behind] = [30.0, 0.0].map(|aside| {
        let mut game = Game::new();
        game.floor();
        let config = RacerConfig::default().with_slipstream(0.2).with_top_speed(60.0);
        let ships =
            [Vec3::new(aside, 1.0, -25.0), Vec3::Y].map(|it| game.spawn((Racer(config), at(it))));
        ships.iter().for_each(|&ship| game.edit::<RacerControls>(ship).throttle = 1.0);
        game.run(5 * HZ);
        game.position(ships[1]).z
    });
    assert!(behind < alone - 2.0, "{behind} and {alone}");
}

#[test]
fn a_thrown_coin_goes_to_the_player_and_not_to_a_chaser_that_passes_it_first() {
    at_each_pace(|game| {
        game.floor();
        let fox = game.walker(Vec3::NEG_Z * 12.0);
        let yak = game.spawn(Agent::chase(fox));
        let pickup = Trigger::sphere(0.6).with_role(TriggerRole::Pickup);
        let light = PropConfig::default().with_solid(false).with_bounce(0.0);
        let coin = game.spawn((Prop(light), pickup, at(Vec3::new(0.0, 1.0, -5.0))));
        let entered = game.hear::<TriggerEntered>(3 * HZ);
        assert!(entered.iter().map(|it| (it.trigger, it.mover)).eq([(coin, yak)]));
        assert!(game.get::<PropState>(coin).is_at_rest());
        game.entity(yak).despawn();
        game.edit::<WalkerControls>(fox).forward = -1.0;
        let reached = game.hear::<TriggerReached>(3 * HZ);
        assert!(reached.iter().map(|it| (it.trigger, it.mover)).eq([(coin, fox)]));
        assert_eq!(game.get::<Trigger>(coin).movers().len(), 0);
    });
}

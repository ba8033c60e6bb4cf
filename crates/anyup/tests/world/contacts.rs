//! Movers that meet.

use anyup::glam::Vec3;
use anyup::racer::RacerConfig;
use anyup::surface::Layers;
use anyup::walker::{WalkerConfig, WalkerInput};
use anyup::world::{Contact, Event, Handle};

use crate::{Yard, assert_near};

fn first_contact(events: &[Event], of: Handle) -> Option<Contact> {
    events
        .iter()
        .find_map(|event| if let Event::Contact(it) = event { it.seen_by(of) } else { None })
}

#[test]
fn a_stomp_has_the_normal_and_the_speed_of_the_fall() {
    for mut yard in Yard::each() {
        let (yak, fox) = (yard.walker([0.0; 3]), yard.walker([0.0, 3.8, 0.0]));
        // What the same fall of 2 m gives on the ground.
        let twin = yard.walker([9.0, 2.0, 0.0]);
        let events = yard.run(1.5);
        let landing = events.iter().find_map(|event| match event {
            Event::Walker { walker, events } if *walker == twin => events.landed,
            _ => None,
        });
        let stomp = first_contact(&events, fox).unwrap();
        assert_eq!(stomp.other, yak);
        assert_near(yard.frame.local_vector(stomp.normal), [0.0, 1.0, 0.0], 0.01);
        assert_near(yard.frame.local_point(stomp.point), [0.0, 1.8, 0.0], 0.02);
        assert!(
            (stomp.speed - landing.unwrap().speed).abs() < 30.0 * yard.dt,
            "{stomp:?} {landing:?}"
        );
    }
}

#[test]
fn two_ships_that_would_pass_through_each_other_in_a_tick_report_a_ram() {
    for mut yard in Yard::each() {
        let config = RacerConfig::default().with_top_speed(400.0);
        let [east, _] = [-1.0, 1.0].map(|side| {
            let start = yard.start([31.0 * side, 1.0, 0.0]).with_velocity(yard.vector([
                -300.0 * side,
                0.0,
                0.0,
            ]));
            yard.world.add_racer(start, config).unwrap()
        });
        let ram = first_contact(&yard.run(0.2), east).unwrap();
        assert_near(yard.frame.local_vector(ram.normal), [-1.0, 0.0, 0.0], 0.01);
        assert!((550.0..=600.1).contains(&ram.speed), "{ram:?}");
        assert!(yard.frame.local_point(ram.point).x.abs() < 0.1);
    }
}

#[test]
fn being_in_a_layer_is_apart_from_colliding_with_it() {
    const LEVEL: u32 = 1;
    const PLAYERS: u32 = 2;
    const GHOSTS: u32 = 4;
    let mover = |is_in, meets| {
        WalkerConfig::default().with_in_layers(Some(Layers(is_in))).with_layers(Layers(meets))
    };
    let (player, ghost) = (mover(PLAYERS, LEVEL | GHOSTS), mover(GHOSTS, LEVEL | PLAYERS));
    for (one, other, meet) in
        [(player, player, false), (ghost, ghost, false), (player, ghost, true)]
    {
        let mut yard = Yard::each().next().unwrap();
        let runner = yard.world.add_walker(Vec3::Z * 3.0, one).unwrap();
        yard.world.add_walker(Vec3::ZERO, other).unwrap();
        yard.world.control(runner, WalkerInput::default().with_forward(1.0)).unwrap();
        assert_eq!(first_contact(&yard.run(1.5), runner).is_some(), meet);
        assert!(yard.world.actors().iter().all(|actor| actor.is_grounded()));
    }
}

//! Zones, goals and pickups.

use anyup::glam::Vec3;
use anyup::prop::PropConfig;
use anyup::walker::WalkerInput;
use anyup::world::{Errand, Event, Object, Trigger, TriggerRole};

use crate::Yard;

fn crossings(events: Vec<Event>) -> Vec<Event> {
    let is_crossing = |it: &Event| {
        matches!(it, Event::Entered { .. } | Event::Exited { .. } | Event::Reached { .. })
    };
    events.into_iter().filter(is_crossing).collect()
}

#[test]
fn nothing_is_too_fast_for_a_thin_gate_and_a_teleport_touches_nothing() {
    for mut yard in Yard::each() {
        let trigger =
            yard.add(Object::trigger(Trigger::cuboid(Vec3::new(4.0, 4.0, 0.01))), [0.0, 2.0, 0.0]);
        let start = yard.start([0.0, 2.0, 41.0]).with_speed(2000.0);
        let mover = yard.world.add_prop(start, PropConfig::default()).unwrap();
        let fox = yard.walker([0.0, 0.0, 9.0]);
        yard.world.set(fox, "solid", false).unwrap();
        yard.world.teleport(fox, yard.pose([0.0, 0.0, -9.0])).unwrap();
        assert_eq!(
            crossings(yard.run(0.5)),
            [Event::Entered { trigger, mover }, Event::Exited { trigger, mover }]
        );
    }
}

#[test]
fn a_chaser_leaves_the_star_to_the_player_who_takes_it_once() {
    for mut yard in Yard::each() {
        let star = yard.add(
            Object::trigger(Trigger::sphere(0.5).with_role(TriggerRole::Pickup)),
            [0.0, 1.0, 0.0],
        );
        let (fox, yak) = (yard.walker([0.0, 0.0, 9.0]), yard.walker([0.0, 0.0, -4.0]));
        yard.world.set_errand(yak, Some(Errand::Chase(fox))).unwrap();
        let passed = crossings(yard.run(2.0));
        assert_eq!(
            passed,
            [
                Event::Entered { trigger: star, mover: yak },
                Event::Exited { trigger: star, mover: yak }
            ]
        );

        yard.world.remove(yak).unwrap();
        yard.world.control(fox, WalkerInput::default().with_forward(1.0)).unwrap();
        let taken = crossings(yard.run(3.0));
        assert_eq!(
            taken,
            [
                Event::Entered { trigger: star, mover: fox },
                Event::Reached { trigger: star, mover: fox }
            ]
        );
        assert_eq!(
            yard.world.reached_by(star).unwrap().map(|it| it.mover),
            yard.world.id(fox).ok()
        );
    }
}

#[test]
fn a_mover_that_is_removed_in_a_zone_leaves_it() {
    let mut yard = Yard::each().next().unwrap();
    let trigger = yard.add(Object::trigger(Trigger::sphere(2.0)), [0.0; 3]);
    let mover = yard.walker([0.0; 3]);
    yard.run(0.1);
    assert_eq!(yard.world.inside(trigger).unwrap().collect::<Vec<_>>(), [mover]);
    yard.world.remove(mover).unwrap();
    assert_eq!(yard.run(0.1), [Event::Exited { trigger, mover }]);
}

#[test]
fn a_thrown_coin_is_picked_up_where_it_comes_to_rest() {
    for mut yard in Yard::each() {
        let config = PropConfig::default().with_solid(false).with_bounce(0.0);
        let coin = yard.world.add_prop(yard.start([0.0, 3.0, -4.0]), config).unwrap();
        let pickup = Object::trigger(Trigger::sphere(0.5).with_role(TriggerRole::Pickup));
        let trigger = yard.world.attach(coin, pickup).unwrap();
        let mover = yard.walker([0.0; 3]);
        assert!(crossings(yard.run(1.5)).is_empty());
        yard.world.control(mover, WalkerInput::default().with_forward(1.0)).unwrap();
        assert!(yard.run(1.0).contains(&Event::Reached { trigger, mover }));
    }
}

//! A world passes over a walker that stands still, and nothing shows it.

use anyup::glam::Vec3;
use anyup::surface::Shape;
use anyup::walker::WalkerInput;
use anyup::world::{Action, Errand, Handle, Object};

use crate::Yard;

fn forward() -> WalkerInput {
    WalkerInput::default().with_forward(1.0)
}

#[test]
fn any_change_wakes_it_as_if_it_had_never_slept() {
    let changes: [fn(&mut Yard, Handle); 11] = [
        |yard, fox| yard.world.control(fox, forward()).unwrap(),
        |yard, fox| {
            yard.world.control(fox, WalkerInput::default().with_jump(true)).unwrap();
            yard.world.control(fox, WalkerInput::default()).unwrap();
        },
        |yard, fox| yard.world.overrule(fox, Some(forward().into())).unwrap(),
        |yard, fox| yard.world.act(fox, Action::Shove(Vec3::ONE * 3.0)).unwrap(),
        |yard, fox| yard.world.teleport(fox, yard.pose([3.0, 0.0, 0.0])).unwrap(),
        |yard, fox| {
            yard.world.set(fox, "radius", 0.6).unwrap();
            yard.walker([0.9, 0.0, 0.0]);
        },
        |yard, _| _ = yard.walker([0.3, 0.0, 0.0]),
        |yard, _| _ = yard.add(Object::ground(Shape::sphere(0.5)), [0.6, 0.4, 0.0]),
        |yard, _| yard.world.set_default_gravity(Some(yard.vector([0.0, 5.0, 0.0]))).unwrap(),
        |yard, _| {
            let (floor, _) = yard.world.things().next().unwrap();
            yard.world.move_to(floor, yard.pose([0.1, -0.5, 0.0])).unwrap();
        },
        |yard, fox| {
            let yak = yard.walker([6.0, 0.0, 0.0]);
            yard.world.set_errand(fox, Some(Errand::Chase(yak))).unwrap();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for (asleep, awake) in Yard::each().zip(Yard::each()).skip(1).take(2) {
            let play = |mut yard: Yard, is_kept_awake: bool| {
                let fox = yard.walker([0.0; 3]);
                yard.run(0.5);
                let rested = yard.place(fox);
                change(&mut yard, fox);
                let tick = |_| {
                    if is_kept_awake {
                        // Any edit has it step, though this one changes nothing.
                        yard.world.set_paused(fox, false).unwrap();
                    }
                    let (events, actor) = (yard.run(yard.dt), yard.world.actor(fox).unwrap());
                    (events, actor.drawn_pose(0.5), actor.teleported(), actor.actions().len())
                };
                let ticks: Vec<_> = (0..60).map(tick).collect();
                let moved = |it: Vec3| yard.frame.local_point(it).distance(rested) > 0.01;
                assert!(ticks.iter().any(|it| moved(it.1.position)), "change {index}");
                ticks
            };
            assert_eq!(play(asleep, false), play(awake, true), "change {index}");
        }
    }
}

#[test]
fn walkers_that_are_made_solid_in_play_are_parted() {
    for mut yard in Yard::each() {
        let pair = [0.0, 0.2].map(|x| yard.walker([x, 0.0, 0.0]));
        for (is_solid, apart) in [(false, 0.2), (true, 0.8)] {
            pair.into_iter().for_each(|it| yard.world.set(it, "solid", is_solid).unwrap());
            yard.run(0.5);
            assert!((yard.place(pair[0]).distance(yard.place(pair[1])) - apart).abs() < 0.01);
        }
    }
}

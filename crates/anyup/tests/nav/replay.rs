//! What a navigator has cached never changes what an agent does.

use anyup::frame::Pose;
use anyup::nav::Task;
use anyup::walker::WalkerConfig;

use crate::levels::{on_sphere, walled_planet};
use crate::world::World;

fn level() -> World {
    walled_planet(Pose::IDENTITY, 12.0, 2.0).block([-3.0, 11.0, -3.0], [3.0, 12.8, 3.0]).start(60.0)
}

fn play(world: &mut World, ticks: u32) {
    let home = on_sphere(12.0, -50.0, 0.0);
    for _ in 0..ticks {
        world.step(|index, movers| match index {
            0 => Some(Task::wander(home, 10.0)),
            _ => Some(Task::chase(movers[0].walker.position())),
        });
    }
}

#[test]
fn a_snapshot_replays_to_the_same_bits_with_a_cold_navigator_or_a_used_one() {
    let mut world = level();
    world.add(on_sphere(12.0, -50.0, 0.0), WalkerConfig::default());
    for index in 0..12 {
        world.add(
            on_sphere(12.0, 20.0 + 2.0 * index as f32, 30.0 * index as f32),
            WalkerConfig::default(),
        );
    }
    play(&mut world, 100);
    let snapshot = world.movers.clone();
    play(&mut world, 300);

    let used = level();
    for index in 0..20 {
        let point = |latitude| on_sphere(12.0, latitude, 47.0 * index as f32);
        used.path(&WalkerConfig::default(), point(-40.0), point(25.0));
    }
    for mut other in [level(), used] {
        other.movers = snapshot.clone();
        play(&mut other, 300);
        assert_eq!(other.movers, world.movers);
    }
}

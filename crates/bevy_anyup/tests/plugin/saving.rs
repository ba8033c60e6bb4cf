use bevy::prelude::*;
use bevy_anyup::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game::*;

fn reloaded<T: Serialize + DeserializeOwned>(saved: &T) -> T {
    ron::from_str(&ron::to_string(saved).unwrap()).unwrap()
}

#[test]
fn movers_load_onto_their_ground_in_a_level_that_lacks_a_smashed_crate() {
    let level = |game: &mut Game| {
        game.floor();
        let spin = Moving::new(Movement::default().with_spin(Vec3::Y * 90.0));
        game.spawn((
            Ground::cuboid(Vec3::new(4.0, 0.5, 4.0)),
            spin,
            at(Vec3::new(100.0, 5.0, 0.0)),
        ));
    };
    let mut first = Game::new();
    let smashed = first.spawn((Ground::cuboid(Vec3::ONE), at(Vec3::new(5.0, 0.5, 9.0))));
    level(&mut first);
    let fox = first.walker(Vec3::ZERO);
    let ship = first.spawn((Racer::default(), at(Vec3::new(-9.0, 1.0, 0.0))));
    let rock = first.spawn((Prop::default(), at(Vec3::new(9.0, 0.25, 0.0))));
    first.run(HZ);
    first.entity(smashed).despawn();
    first.run(10);
    at_each_pace(|game| {
        level(game);
        let loaded = [
            game.spawn((Walker::default(), reloaded(first.state(fox)))),
            game.spawn((Racer::default(), reloaded(first.get::<RacerState>(ship)))),
            game.spawn((Prop::default(), reloaded(first.get::<PropState>(rock)))),
        ];
        game.run(1);
        game.watch(HZ, |game| {
            for (new, old) in loaded.into_iter().zip([fox, ship, rock]) {
                assert_near(game.position(new), first.position(old), 0.01);
            }
        });
    });
}

#[test]
fn a_lift_that_is_loaded_goes_on_in_phase_with_its_rider() {
    let deck = || Ground::cuboid(Vec3::new(4.0, 0.5, 4.0));
    let mut first = Game::new();
    let lift = first.spawn((deck(), Moving::new(Movement::default().with_shuttle(Vec3::X * 20.0))));
    let fox = first.walker(Vec3::Y * 0.25);
    first.run(2 * HZ);
    at_each_pace(|game| {
        game.run(37);
        let rider = game.spawn((Walker::default(), reloaded(first.state(fox))));
        let loaded = game.spawn((deck(), reloaded(first.get::<Moving>(lift))));
        game.run(3 * HZ);
        // It has been out to 20 m, and has come a quarter of the way back.
        assert_near(game.position(loaded), Vec3::X * 15.0, 1e-3);
        assert_near(game.position(rider), Vec3::new(15.0, 0.25, 0.0), 0.02);
    });
}

#[test]
fn a_copy_of_a_state_is_a_snapshot_that_is_never_drawn_half_way() {
    at_each_pace(|game| {
        game.floor();
        let fox = game.walker(Vec3::ZERO);
        game.edit::<WalkerControls>(fox).forward = 1.0;
        game.run(HZ);
        let checkpoint = *game.state(fox);
        game.run(HZ);
        let end = game.position(fox);
        *game.edit::<WalkerState>(fox) = checkpoint;
        game.run(1);
        assert_near(game.drawn(fox).translation, checkpoint.position(), 0.1);
        game.run(HZ - 1);
        assert_eq!(game.position(fox), end);
    });
}

use std::sync::{Arc, Mutex};

use bevy::log::{tracing, tracing_subscriber};
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

fn dig_a_well(game: &mut Game) {
    let near = FieldConfig::default().with_range(Some(3.0));
    game.spawn((GravityField::point().with_config(near), at(Vec3::new(100.0, 20.0, 0.0))));
}

/// What is logged on this thread during `work`.
fn logged(work: impl FnOnce()) -> String {
    #[derive(Clone, Default)]
    struct Log(Arc<Mutex<Vec<u8>>>);
    impl std::io::Write for Log {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let log = Log::default();
    let writer = log.clone();
    tracing::subscriber::with_default(
        tracing_subscriber::fmt().with_writer(move || writer.clone()).finish(),
        work,
    );
    String::from_utf8(log.0.lock().unwrap().clone()).unwrap()
}

#[test]
fn a_default_gravity_that_the_game_has_set_holds_wherever_no_field_reaches() {
    let set_up = |app: &mut App| _ = app.insert_resource(DefaultGravity::default());
    at_each_pace_with(set_up, |game| {
        game.floor();
        let fox = game.walker(Vec3::ZERO);
        dig_a_well(game);
        game.run(4);
        game.edit::<WalkerControls>(fox).jump = true;
        assert!(game.hear::<WalkerMessage>(2 * HZ).iter().any(|it| it.landed.is_some()));
        assert_eq!(
            game.ask(|world| world.gravity_at(Vec3::new(102.0, 20.0, 0.0))),
            Vec3::NEG_X * 9.81
        );
    });
}

#[test]
fn with_none_set_space_is_weightless_and_a_walker_on_ground_there_is_told_of_once() {
    for well_first in [false, true] {
        at_each_pace(|game| {
            let log = logged(|| {
                game.floor();
                well_first.then(|| dig_a_well(game));
                game.spawn((Walker::default(), Name::new("fox")));
                game.run(4);
                dig_a_well(game);
                game.run(9);
            });
            assert_eq!(game.ask(|world| world.gravity_at(Vec3::ZERO)), Vec3::ZERO);
            assert!(
                log.matches("fox").count() == 1 && log.contains("insert a `DefaultGravity`"),
                "{log}"
            );
        });
    }
}

#[test]
fn a_walker_falls_to_the_ceiling_when_the_default_gravity_turns_over() {
    at_each_pace(|game| {
        game.floor();
        game.spawn((Ground::cuboid(Vec3::new(50.0, 1.0, 50.0)), at(Vec3::Y * 8.5)));
        let fox = game.walker(Vec3::ZERO);
        game.run(4);
        game.insert_resource(DefaultGravity(Vec3::Y * 20.0));
        game.run(3 * HZ);
        assert!(game.state(fox).is_grounded() && (game.position(fox).y - 8.0).abs() < 0.02);
    });
}

#[test]
fn a_point_field_on_a_planet_pulls_from_its_ground_as_in_a_world() {
    let mut game = Game::new();
    game.spawn((Ground::sphere(50.0), GravityField::point()));
    game.spawn((Ground::sphere(2.0), GravityField::point(), at(Vec3::Y * 60.0)));
    game.run(1);
    assert_eq!(game.ask(|world| world.up_at(Vec3::Y * 52.0)), Some(Dir3::Y));
}

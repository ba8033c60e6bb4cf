use std::fs;

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::session::{FLOOR, Session};

#[test]
fn a_save_is_played_once_and_in_the_next_frame_whether_it_writes_the_file_or_replaces_it() {
    let mut game = Session::of_text(FLOOR);
    let (file, draft) = (game.file("level.toml"), game.file("level.toml~"));
    fs::write(&file, format!("{FLOOR}speed = 9")).unwrap();
    game.play_save();
    assert_eq!(game.player::<Walker>().speed, 9.0);
    fs::write(&draft, format!("{FLOOR}speed = 7")).unwrap();
    fs::rename(&draft, &file).unwrap();
    game.play_save();
    assert_eq!(game.player::<Walker>().speed, 7.0);

    // Neither reading it nor saving another file starts the scene again. The system reports in
    // order, so word of those would come no later than that of the last save.
    fs::copy(&file, &draft).unwrap();
    game.run(0.1);
    let (mut ticks, mut restarts) = (game.resource::<Clock>().ticks(), 0);
    let mut count = |game: &Session| {
        let last = std::mem::replace(&mut ticks, game.resource::<Clock>().ticks());
        restarts += u32::from(ticks < last);
        ticks
    };
    game.wait_until(|game| count(game) > 50);
    fs::write(&file, format!("{FLOOR}speed = 5")).unwrap();
    game.wait_until(|game| {
        count(game);
        game.player::<Walker>().speed == 5.0
    });
    assert_eq!(restarts, 1);
}

#[test]
fn a_bad_save_shows_its_error_while_the_last_good_level_plays_on() {
    let mut game = Session::of_text(FLOOR);
    fs::write(game.file("level.toml"), format!("{FLOOR}sped = 9")).unwrap();
    game.wait_until(|game| game.screen().contains("line 7"));
    game.hold(KeyCode::KeyW, 2.0);
    game.assert_shows("line 7");
    game.assert_shows("speed");
    assert!(game.position().z < -11.0);

    fs::write(game.file("level.toml"), format!("{FLOOR}speed = 10")).unwrap();
    game.wait_until(|game| game.player::<Walker>().speed == 10.0);
    assert!(!game.screen().contains("line 7"));
}

#[test]
fn a_level_that_is_cut_off_and_then_exported_whole_is_reloaded() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender/halo.glb");
    let mut game = Session::of_copy(example.as_ref());
    let (file, whole) = (game.file("halo.glb"), fs::read(example).unwrap());
    fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    game.run(1.0);
    game.wait_until(|game| game.screen().contains("halo.glb"));
    assert!(game.resource::<Clock>().seconds() > 1.0);

    fs::write(&file, whole).unwrap();
    game.wait_until(|game| !game.screen().contains("halo.glb"));
    assert!(game.resource::<Clock>().seconds() < 1.0);
}

#[test]
fn a_level_with_nobody_in_it_gets_a_fox_on_its_ground() {
    let mut game =
        Session::of_text("[[object]]\nsphere = 8\nposition = [50, 0, 0]\ngravity = \"point\"");
    game.run(1.0);
    assert!((game.position().distance(Vec3::X * 50.0) - 8.0).abs() < 0.05);
}

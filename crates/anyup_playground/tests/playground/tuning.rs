use std::fs;

use anyup::config::Config;
use anyup::walker::Up;
use anyup_scene::replay::{Recording, Replay};
use anyup_scene::{Scene, Simulation};
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;
use bevy_anyup::prelude::*;

use crate::session::{FLOOR, Session};

const ANNOTATED: &str = r#"# My moon.
[[object]]
name = "moon"
sphere   = 8   # not too big
gravity = "point"

# The hero.
[[walker]]
name = "fox"
preset = "platformer"
position = [0, 8, 0]
max_slope = 40 # steeper looks silly
# The end.
"#;

fn tuning(mut game: Session) -> Session {
    game.tap(KeyCode::KeyT);
    game
}

/// The node that holds the text `words`.
fn labelled(world: &mut World, words: &str) -> Entity {
    let mut texts = world.query::<(&Text, &ChildOf)>();
    let found = texts.iter(world).find(|(text, _)| text.0 == words);
    found.unwrap_or_else(|| panic!("nothing is labelled {words:?}")).1.parent()
}

fn click(game: &mut Session, node: Entity) {
    for pointer in [Interaction::Pressed, Interaction::None] {
        game.app.world_mut().entity_mut(node).insert(pointer);
        game.app.update();
    }
}

/// Clicks a setting's slider at a `share` of its length.
fn slide(game: &mut Session, setting: &str, share: f32) {
    let world = game.app.world_mut();
    let row = labelled(world, setting);
    let slider = world.get::<Children>(row).unwrap()[1];
    let normalized = Some(Vec2::new(share - 0.5, 0.0));
    world.entity_mut(slider).insert(RelativeCursorPosition { cursor_over: true, normalized });
    click(game, slider);
}

fn turn_to(game: &mut Session, page: &str) {
    for _ in 0..100 {
        if game.screen().contains(&format!(" {page}\n")) {
            return;
        }
        let next = labelled(game.app.world_mut(), ">");
        click(game, next);
    }
    panic!("there is no page {page:?}");
}

#[test]
fn every_setting_of_a_walker_has_a_slider() {
    let mut game = tuning(Session::of_text(FLOOR));
    WalkerConfig::SETTINGS.iter().for_each(|setting| game.assert_shows(setting.name));
}

#[test]
fn a_slider_changes_the_running_walker_and_outlasts_a_restart() {
    let mut game = tuning(Session::of_text(FLOOR));
    slide(&mut game, "speed", 1.0);
    game.hold(KeyCode::KeyW, 0.5);
    assert!((game.player::<WalkerState>().velocity().length() - 60.0).abs() < 0.1);
    game.tap(KeyCode::KeyR);
    assert_eq!(game.player::<Walker>().speed, 60.0);
}

#[test]
fn tuning_during_a_recording_is_replayed_in_the_playground_and_with_no_engine() {
    let mut game = tuning(Session::of_text(ANNOTATED));
    let first_speed = game.player::<Walker>().speed;
    game.tap(KeyCode::F5);
    game.hold(KeyCode::KeyW, 0.5);
    slide(&mut game, "speed", 0.3);
    turn_to(&mut game, "moon: gravity");
    slide(&mut game, "strength", 0.7);
    game.tap(KeyCode::Space);
    game.hold(KeyCode::KeyW, 1.0);
    let (ticks, end) = (game.resource::<Clock>().ticks(), game.position());
    let tuned_speed = game.player::<Walker>().speed;
    assert_ne!(tuned_speed, first_speed);
    game.tap(KeyCode::F5);

    game.tap(KeyCode::F6);
    assert_eq!(game.player::<Walker>().speed, first_speed);
    assert!(game.run_until(4.0, |game| game.resource::<Clock>().ticks() == ticks));
    assert_eq!((game.position(), game.player::<Walker>().speed), (end, tuned_speed));
    assert_eq!(game.resource::<bevy_anyup::scene::Replay>().changes().next(), None);

    let scene = Scene::load(game.file("level.toml")).unwrap();
    let mut replay = Replay::new(Recording::load(game.file("level-run.json")).unwrap(), &scene);
    let mut simulation = Simulation::new(scene).unwrap();
    (0..ticks).for_each(|_| replay.step(&mut simulation));
    assert_eq!(replay.changes().next(), None);
    assert_eq!(simulation.actors()[0].pose().position, end);
}

#[test]
fn a_value_that_breaks_a_rule_is_refused_with_the_reason() {
    let mut game = tuning(Session::of_text(FLOOR));
    slide(&mut game, "radius", 1.0);
    assert_eq!(game.player::<Walker>().radius, 0.4);
    game.assert_shows("twice the radius");
}

#[test]
fn saving_changes_only_what_was_tuned_and_keeps_every_comment() {
    for ending in ["\n", "\r\n"] {
        let mut game = tuning(Session::of_text(&ANNOTATED.replace('\n', ending)));
        slide(&mut game, "max_slope", 1.0);
        turn_to(&mut game, "moon: gravity");
        slide(&mut game, "blend", 1.0);
        game.tap(KeyCode::F2);
        let expected = ANNOTATED
            .replace("max_slope = 40", "max_slope = 90")
            .replace("\"point\"\n", "\"point\"\ngravity_blend = true\n");
        assert_eq!(
            fs::read_to_string(game.file("level.toml")).unwrap(),
            expected.replace('\n', ending)
        );
        game.run(1.0);
        assert!(
            game.resource::<Clock>().seconds() > 1.0,
            "its own save does not restart the scene"
        );
    }
}

#[test]
fn each_kind_of_value_reads_back_as_it_was_tuned() {
    let mut game = tuning(Session::of_text(ANNOTATED));
    let sliders = [
        ("up", 1.0),
        ("air_jumps", 0.5),
        ("terminal_speed", 0.0),
        ("ring z", 0.8),
        ("solid", 0.0),
        ("layers", 0.15),
        ("coyote_seconds", 0.37),
    ];
    sliders.into_iter().for_each(|(setting, share)| slide(&mut game, setting, share));
    let tuned = game.player::<Walker>().0;
    assert_eq!((tuned.up, tuned.terminal_speed, tuned.solid), (Up::Surface, None, false));
    game.tap(KeyCode::F2);
    let saved = Scene::load(game.file("level.toml")).unwrap();
    assert_eq!(saved.movers[0].walker().unwrap().config, tuned);
}

#[test]
fn tuning_a_bare_level_is_saved_in_a_scene_file_beside_it() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender/halo.glb");
    let mut game = tuning(Session::of_copy(example.as_ref()));
    let name = game.player::<Name>();
    turn_to(&mut game, &name);
    slide(&mut game, "max_slope", 1.0);
    game.tap(KeyCode::F2);
    let saved = Scene::load(game.file("halo.toml")).unwrap();
    assert_eq!(saved.movers[saved.mover(&name).unwrap()].walker().unwrap().config.max_slope, 90.0);
    assert_eq!(fs::read(game.file("halo.glb")).unwrap(), fs::read(example).unwrap());
}

#[test]
fn saving_does_not_write_over_an_edit_that_has_a_mistake_in_it() {
    let mut game = tuning(Session::of_text(FLOOR));
    let edit = format!("{FLOOR}# An hour's work.\nspeed = ");
    fs::write(game.file("level.toml"), &edit).unwrap();
    game.run(1.0);
    slide(&mut game, "max_slope", 1.0);
    game.tap(KeyCode::F2);
    assert_eq!(fs::read_to_string(game.file("level.toml")).unwrap(), edit);
    game.assert_shows("Not saved");
}

use anyup_playground::{Autoplay, Source, Stage};
use bevy::input::mouse::MouseMotion;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::session::{FLOOR, Session};

#[test]
fn keys_run_the_fox_up_and_across_the_screen() {
    let mut game = Session::of_text(FLOOR);
    game.hold(KeyCode::KeyW, 1.0);
    game.run(0.5);
    assert!(game.position().distance(Vec3::new(0.0, 0.0, -6.0)) < 0.3, "{}", game.position());
    game.hold(KeyCode::ArrowRight, 1.0);
    game.run(0.5);
    assert!(game.position().distance(Vec3::new(6.0, 0.0, -6.0)) < 0.4, "{}", game.position());
}

#[test]
fn a_tap_shorter_than_a_frame_still_jumps() {
    let mut game = Session::of_text(FLOOR);
    game.tap(KeyCode::Space);
    assert!(game.position().y > 0.05);
}

#[test]
fn dragging_the_mouse_to_the_right_turns_the_view_and_the_keys_with_it() {
    let mut game = Session::of_text(FLOOR);
    game.app.world_mut().resource_mut::<ButtonInput<MouseButton>>().press(MouseButton::Right);
    game.app.world_mut().write_message(MouseMotion { delta: Vec2::new(360.0, 0.0) });
    game.run(0.5);
    game.hold(KeyCode::KeyW, 1.0);
    assert!(game.position().normalize().distance(Vec3::X) < 0.05, "{}", game.position());
}

#[test]
fn a_gamepad_runs_the_fox_and_its_buttons_are_listed() {
    let mut game = Session::of_text(FLOOR);
    game.assert_shows("WASD");
    let mut gamepad = Gamepad::default();
    gamepad.analog_mut().set(GamepadAxis::LeftStickX, -1.0);
    game.app.world_mut().spawn(gamepad);
    game.run(1.0);
    assert!(game.position().x < -5.0);
    game.assert_shows("L stick");
}

#[test]
fn a_script_plays_until_a_key_is_touched() {
    let mut game = Session::of_text(&format!("{FLOOR}input = [{{ at = 0, right = 1 }}]"));
    game.run(1.0);
    game.tap(KeyCode::KeyC);
    game.run(2.0);
    assert!((5.5..7.0).contains(&game.position().x), "{}", game.position());
}

#[test]
fn the_ship_answers_to_thrust_and_steering_and_shows_its_speed_lap_and_rank() {
    let mut game = Session::built_in("loop", Autoplay::Files);
    game.run(1.0);
    game.assert_shows("0 km/h\n");
    game.assert_shows("1st of 1");
    game.assert_shows("lap 1");
    game.hold(KeyCode::KeyW, 1.0);
    let before = game.player::<RacerState>();
    assert!(before.speed() > 10.0);
    game.assert_shows(&format!("{:.0} km/h", before.speed() * 3.6));
    game.hold(KeyCode::KeyD, 0.2);
    assert!(game.player::<RacerState>().frame().forward().dot(before.frame().right()) > 0.1);
}

#[test]
fn pause_step_and_slow_motion_count_out_the_ticks() {
    let mut game = Session::of_text(FLOOR);
    let mut ticks_after = |key, seconds| {
        game.tap(key);
        let before = game.resource::<Clock>().ticks();
        game.run(seconds);
        (before, game.resource::<Clock>().ticks() - before)
    };
    let (paused_at, while_paused) = ticks_after(KeyCode::KeyP, 1.0);
    assert_eq!(while_paused, 0);
    assert_eq!(ticks_after(KeyCode::Period, 1.0), (paused_at + 1, 0));
    assert_eq!(ticks_after(KeyCode::KeyP, 1.0).1, 60);
    assert!(ticks_after(KeyCode::Comma, 1.0).1.abs_diff(15) <= 1);
}

#[test]
fn the_menu_lists_every_scene_and_opens_the_chosen_one() {
    let mut game = Session::built_in("loop", Autoplay::Files);
    game.tap(KeyCode::Escape);
    Source::built_ins().for_each(|scene| game.assert_shows(&scene.name()));
    let place = Source::built_ins().position(|scene| scene.name() == "garden").unwrap();
    (0..place).for_each(|_| game.tap(KeyCode::ArrowDown));
    game.tap(KeyCode::Enter);
    assert!(game.resource::<Stage>().scene().title.contains("garden"));
    assert_eq!(game.player::<Name>().as_str(), "fox");
    assert!(!game.screen().contains("quit"));
}

#[test]
fn tab_hands_the_controls_to_the_next_mover() {
    let mut game =
        Session::of_text(&format!("{FLOOR}[[racer]]\nname = \"ship\"\nposition = [9, 1, 0]"));
    game.tap(KeyCode::Tab);
    game.hold(KeyCode::KeyW, 1.0);
    assert_eq!(game.player::<Name>().as_str(), "ship");
    assert!(game.position().z < -5.0);
    game.tap(KeyCode::Tab);
    assert!(game.position().length() < 0.1);
}

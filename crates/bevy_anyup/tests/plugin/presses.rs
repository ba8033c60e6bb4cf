use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

fn standing_fox(game: &mut Game) -> Entity {
    game.floor();
    let fox = game.walker(Vec3::ZERO);
    game.run(2);
    fox
}

#[test]
fn a_tap_in_any_frame_between_two_ticks_is_one_jump() {
    for tapped in 0..8 {
        let mut game = Game::new();
        let fox = standing_fox(&mut game);
        let mut jumps = 0;
        for frame in 0..24 {
            game.edit::<WalkerControls>(fox).jump = frame == tapped;
            game.frame(1.0 / 8.0);
            jumps += game.heard::<WalkerMessage>().iter().filter(|it| it.jumped.is_some()).count();
        }
        assert_eq!(jumps, 1, "tapped in frame {tapped}");
    }
}

#[test]
fn letting_go_and_pressing_again_between_two_ticks_is_a_second_jump() {
    let mut game = Game::new();
    let fox = standing_fox(&mut game);
    game.edit::<WalkerControls>(fox).jump = true;
    game.run(3 * HZ);
    assert!(game.state(fox).is_grounded());
    for down in [false, true] {
        game.edit::<WalkerControls>(fox).jump = down;
        game.frame(0.25);
    }
    let messages = game.hear::<WalkerMessage>(3 * HZ);
    assert_eq!(messages.iter().filter(|it| it.jumped.is_some()).count(), 1);
}

#[test]
fn a_tap_between_two_ticks_boosts_a_racer() {
    let mut game = Game::new();
    game.floor();
    let ship = game.spawn((Racer::default(), at(Vec3::Y)));
    game.run(2);
    for down in [true, false, false, false] {
        game.edit::<RacerControls>(ship).boost = down;
        game.frame(0.25);
    }
    assert!(game.get::<RacerState>(ship).is_boosting());
}

#[test]
fn a_press_in_the_pause_menu_is_not_a_jump() {
    let mut game = Game::new();
    let fox = standing_fox(&mut game);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    for down in [true, false] {
        game.edit::<WalkerControls>(fox).jump = down;
        game.run(1);
    }
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert!(game.hear::<WalkerMessage>(HZ).is_empty());
}

#[test]
fn nor_is_a_press_while_a_run_condition_holds_the_tick() {
    #[derive(Resource)]
    struct Menu;
    let mut game = Game::with(|app| {
        app.configure_sets(FixedPostUpdate, AnyupTick.run_if(not(resource_exists::<Menu>)));
    });
    let fox = standing_fox(&mut game);
    game.insert_resource(Menu);
    for down in [true, false] {
        game.edit::<WalkerControls>(fox).jump = down;
        game.run(1);
    }
    game.world_mut().remove_resource::<Menu>();
    assert!(game.hear::<WalkerMessage>(HZ).is_empty());
}

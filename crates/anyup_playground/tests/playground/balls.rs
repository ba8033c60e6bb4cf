use anyup_playground::Autoplay;
use anyup_scene::replay::Recording;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::session::{FLOOR, Session};

fn positions<C: Component>(game: &mut Session) -> Vec<Vec3> {
    let world = game.app.world_mut();
    let mut placed = world.query_filtered::<(&StableId, &Placement), With<C>>();
    placed.iter(world).sort::<&StableId>().map(|(_, it)| it.pose().position).collect()
}

#[test]
fn a_thrown_ball_knocks_a_yak_back_and_does_so_again_in_a_replay() {
    // Thrown from 2.1 m at 6 m/s upward, it is down to 1.2 m after 1.36 s.
    let mut game = Session::of_text(&format!("{FLOOR}[[walker]]\nposition = [0, 0, -14]"));
    game.tap(KeyCode::F5);
    game.tap(KeyCode::KeyE);
    game.run(3.0);
    let (ticks, balls) = (game.resource::<Clock>().ticks(), positions::<Prop>(&mut game));
    let walkers = positions::<Walker>(&mut game);
    assert!(balls.len() == 1 && walkers[0].length() < 0.01 && walkers[1].z < -17.0, "{walkers:?}");

    game.tap(KeyCode::F5);
    assert!(Recording::load(game.file("level-run.json")).is_ok());
    game.tap(KeyCode::F6);
    assert!(game.run_until(4.0, |game| game.resource::<Clock>().ticks() == ticks));
    assert_eq!((positions::<Prop>(&mut game), positions::<Walker>(&mut game)), (balls, walkers));
}

#[test]
fn the_parks_cannon_keeps_a_dozen_balls_about() {
    let mut game = Session::built_in("park", Autoplay::Files);
    game.run(12.0);
    let balls = positions::<Prop>(&mut game);
    assert!(balls.len() == 12 && balls.iter().all(|ball| ball.length() < 40.0), "{balls:?}");
}

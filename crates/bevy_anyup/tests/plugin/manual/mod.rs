//! The Bevy samples of the manual's topic pages, each of which is a file here.
//!
//! A page fences its sample as `rs`, so that the doctests of a crate with no Bevy pass it over.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_anyup::anyup::walker::Mode;
use bevy_anyup::prelude::*;

use crate::game::*;

/// Defines a function that starts a game from the sample of a `$page`, once it has found it there.
macro_rules! sample {
    ($page:ident $(, $play:ident)?) => {
        mod $page {
            include!(concat!(stringify!($page), ".rs"));

            pub(super) fn start() -> crate::game::Game {
                let sample = include_str!(concat!(stringify!($page), ".rs"));
                super::assert_is_shown(stringify!($page), sample);
                crate::game::Game::with(|app| {
                    super::hold_keys(app);
                    app.add_systems(Startup, spawn)$(.add_systems(Update, $play))?;
                })
            }
        }
    };
}

sample!(cameras, play);
sample!(grass, play);
sample!(gravity);
sample!(moves);
sample!(navigation, play);
sample!(races);
sample!(racing, play);
sample!(walkers, play);

fn assert_is_shown(page: &str, sample: &str) {
    let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let shown = text.lines().skip_while(|line| *line != "```rs").skip(1);
    let shown = Vec::from_iter(shown.take_while(|line| *line != "```"));
    assert_eq!(
        shown,
        Vec::from_iter(sample.lines()),
        "docs/{page}.md differs from manual/{page}.rs"
    );
}

fn hold_keys(app: &mut App) {
    let mut keys = ButtonInput::default();
    [KeyCode::KeyW, KeyCode::Space].into_iter().for_each(|key| keys.press(key));
    app.insert_resource(keys).init_resource::<AccumulatedMouseMotion>();
}

fn the<C: Component>(game: &mut Game) -> &C {
    game.world_mut().query::<&C>().single(game.world()).unwrap()
}

#[test]
fn the_walker_runs_and_jumps() {
    let mut game = walkers::start();
    assert!(game.hear::<WalkerMessage>(HZ).iter().any(|message| message.jumped.is_some()));
    assert!(the::<WalkerState>(&mut game).position().z < -2.0);
}

#[test]
fn the_otter_swims() {
    let mut game = moves::start();
    game.run(2 * HZ);
    assert_eq!(the::<WalkerState>(&mut game).mode(), Mode::Swim);
}

#[test]
fn the_ring_pulls_near_it_and_the_box_elsewhere() {
    let mut game = gravity::start();
    game.run(1);
    assert_near(game.ask(|it| it.gravity_at(Vec3::new(24.0, 30.0, 0.0))), Vec3::NEG_X * 4.0, 1e-3);
    assert_near(game.ask(|it| it.gravity_at(Vec3::NEG_Y * 6.0)), Vec3::Y * 9.81, 0.05);
}

#[test]
fn the_mouse_turns_the_camera_and_the_walker_goes_where_that_looks() {
    let mut game = cameras::start();
    game.run(1);
    game.insert_resource(AccumulatedMouseMotion { delta: Vec2::X * 450.0 });
    game.run(1);
    game.insert_resource(AccumulatedMouseMotion::default());
    game.run(HZ / 2);
    assert!(the::<WalkerState>(&mut game).velocity().x > 5.0);
}

#[test]
fn the_ship_holds_the_ball() {
    let mut game = racing::start();
    game.run(HZ);
    let ship = the::<RacerState>(&mut game);
    assert!(ship.speed() > 10.0 && (ship.position().length() - 31.0).abs() < 0.05);
}

#[test]
fn the_drivers_leave_the_player_on_the_grid() {
    let mut game = races::start();
    game.run(5 * HZ);
    let order = game.world().resource::<Race>().standings();
    let is_driven = order.map(|(ship, _)| game.world().entity(ship).contains::<AiDriver>());
    assert!(is_driven.eq([true, true, true, false]));
}

#[test]
fn the_chaser_arrives_and_flees() {
    let mut game = navigation::start();
    game.run(4 * HZ);
    assert!(matches!(the::<Agent>(&mut game).errand, Errand::Flee(_)));
}

#[test]
fn the_walker_mows() {
    let mut game = grass::start();
    game.run(3);
    assert!(the::<GrassState>(&mut game).missing().blades > 100);
}

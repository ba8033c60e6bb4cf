use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::{Scene, Simulation, builtin};
use bevy_anyup::scene::*;

use crate::game::*;

/// Some of everything that the runner does in a tick.
pub(crate) const MEDLEY: &str = r#"
    hz = 90

    [[object]]
    sphere = 10
    gravity = "point"
    gravity_range = 40
    spin = [3, 12, 0]
    rotation = [10, 20, 30]
    grass = 3

    [[object]]
    box = [4, 1, 4]
    position = [14, 0, 0]
    rotation = [0, 0, -90]
    shuttle = [2, 0, 1]
    shuttle_seconds = 1

    [[track]]
    points = [[399, 0, 0], [300, 9, 99], [201, 0, 0], [300, 0, -99]]

    [race]
    grid = true
    countdown = 0.5

    [[walker]]
    name = "fox"
    position = [0, 10, 0]
    input = [
        { at = 0, forward = 1 },
        { at = 1, jump = true },
        { at = 1.2, jump = false },
        { at = 2.5, launch = [0, 3, -3] },
        { at = 3.5, teleport = [0, 0, 10.1] },
        { at = 4, cut = 2 },
    ]

    [[walker]]
    name = "yak"
    position = [6, 8, 0]
    chase = "fox"

    [[walker]]
    name = "calf"
    position = [0, -10, 0]
    wander = 5

    [[walker]]
    name = "rider"
    position = [14.5, 0, 0]
    input = [{ at = 2, stick = [1, 0.5], camera_yaw = 40 }]

    [[racer]]
    name = "ace"
    driver = "ai"

    [[racer]]
    name = "learner"
    input = [{ at = 0, throttle = 1 }, { at = 1, boost = true, steer = 0.2 }]
"#;

pub(crate) fn open(game: &mut Game, spawn: OpenScene) -> Vec<Entity> {
    spawn.apply(game.world_mut()).unwrap();
    game.world().resource::<SpawnedScene>().mover_entities().to_vec()
}

fn assert_same_as_the_runner(game: &mut Game, scene: Scene, seconds: f64) {
    let mut runner = Simulation::new(scene).unwrap();
    let scene = runner.scene().clone();
    let movers = open(game, OpenScene::new(scene.clone()));
    for tick in 0..scene.ticks_in(seconds) {
        game.run(1);
        runner.step();
        for ((actor, &entity), mover) in runner.actors().iter().zip(&movers).zip(&scene.movers) {
            let pose = game.get::<Placement>(entity).pose();
            assert_eq!(pose, actor.pose(), "{} of {:?} in tick {tick}", mover.name, scene.title);
        }
    }
    let objects = game.world().resource::<SpawnedScene>().object_entities();
    let lawns = objects.iter().filter_map(|&object| game.world().get::<GrassState>(object));
    let blades = lawns.flat_map(|lawn| lawn.blades());
    assert!(blades.eq(runner.lawns().flat_map(|lawn| lawn.blades())), "the grass differs");
}

#[test]
fn a_spawned_scene_gives_the_same_bits_as_the_headless_runner_each_time() {
    let mut game = Game::new();
    for _ in 0..2 {
        assert_same_as_the_runner(&mut game, MEDLEY.parse().unwrap(), 5.0);
    }
}

#[test]
fn each_built_in_scene_gives_the_same_bits_as_the_headless_runner() {
    let mut game = Game::new();
    for built_in in builtin::ALL {
        let mut scene = built_in.load().unwrap();
        for object in &mut scene.objects {
            // Every blade is compared, so a lawn has at most one per m², and a vast one a few thousand.
            const VAST: f32 = 200.0;
            let size = object.shape.as_ref().map_or(0.0, |it| it.bounds().size().length());
            let most = if size < VAST { 1.0 } else { (50.0 / size).powi(2) };
            object.grass.iter_mut().for_each(|grass| grass.density = grass.density.min(most));
        }
        let past_the_countdown =
            2.0 + f64::from(scene.route.as_ref().map_or(0.0, |_| scene.race.countdown));
        assert_same_as_the_runner(&mut game, scene, past_the_countdown);
    }
}

#[test]
fn a_level_from_blender_gives_the_same_bits_as_the_headless_runner() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender/halo.glb");
    assert_same_as_the_runner(&mut Game::new(), Scene::load(path).unwrap(), 3.0);
}

#[test]
fn despawning_a_scene_leaves_nothing_of_it_and_all_of_the_game() {
    let mut game = Game::new();
    let own = game.spawn((Ground::sphere(1.0), at(Vec3::Y * 500.0)));
    open(&mut game, OpenScene::new(MEDLEY.parse::<Scene>().unwrap()));
    game.run(2);
    CloseScene.apply(game.world_mut());
    game.run(1);
    let mut placed = game.world_mut().query_filtered::<Entity, With<Placement>>();
    assert!(placed.iter(game.world()).eq([own]));
    assert_eq!(
        game.ask(|world| world.nearest(Vec3::ZERO, 999.0, Layers::ALL)).unwrap().entity,
        own
    );
    assert!(!game.world().contains_resource::<Race>());
}

#[test]
fn a_scene_that_is_not_valid_is_refused_and_the_last_one_plays_on() {
    let mut game = Game::new();
    let mut scene: Scene = MEDLEY.parse().unwrap();
    let fox = open(&mut game, OpenScene::new(scene.clone()))[0];
    scene.hz = 0.0;
    let problem = OpenScene::new(scene).apply(game.world_mut()).unwrap_err();
    assert!(problem.to_string().contains("hz"), "{problem}");
    game.run(45);
    assert!(game.state(fox).velocity().length() > 3.0);
}

//! What the keys of a scene mean.

use anyup::glam::{Quat, Vec3};
use anyup::gravity::Gravity;
use anyup::racer::RacerConfig;
use anyup::surface::{Layers, Surface};
use anyup::walker::Up;
use anyup_scene::{Input, Scene, Scenery};

use crate::stage::*;

#[test]
fn an_empty_file_is_ten_seconds_of_plain_gravity_at_60_hz() {
    let scene = scene("");
    assert_eq!((scene.hz, scene.seconds), (60.0, 10.0));
    assert_eq!(Scenery::new(&scene).fields().at(Vec3::splat(1e4)), Vec3::new(0.0, -9.81, 0.0));
    assert_eq!(run("", 10.0).ticks(), 600);
}

#[test]
fn three_angles_turn_about_the_fixed_x_then_y_then_z() {
    let turn =
        |text: &str| scene(&format!("[[object]]\nrotation = {text}")).objects[0].trajectory.start();
    let expected =
        Quat::from_rotation_z(0.5) * Quat::from_rotation_y(-1.0) * Quat::from_rotation_x(2.0);
    let angles = Vec3::new(2.0, -1.0, 0.5).map(f32::to_degrees);
    for axis in Vec3::AXES {
        assert_near(turn(&angles.to_string()).vector(axis), expected * axis, 1e-5);
        assert_near(turn(&(expected * 3.0).to_string()).vector(axis), expected * axis, 1e-5);
    }
}

#[test]
fn each_shape_has_the_size_asked_for_times_its_scale() {
    let shapes = [
        ("sphere = 2", [4.0, 4.0, 4.0]),
        ("hollow = 2", [4.0, 4.0, 4.0]),
        ("box = [1, 2, 3]", [1.0, 2.0, 3.0]),
        ("capsule = [1, 5]", [2.0, 5.0, 2.0]),
        ("cylinder = [1, 5]", [2.0, 5.0, 2.0]),
        ("cone = [1, 5]", [2.0, 5.0, 2.0]),
        ("torus = [5, 1]", [12.0, 2.0, 12.0]),
        ("lathe = [[1, 0], [3, 2]]", [6.0, 2.0, 6.0]),
        ("vertices = [[0, 0, 0], [1, 0, 0], [0, 2, 3]]\ntriangles = [[0, 1, 2]]", [1.0, 2.0, 3.0]),
    ];
    for (shape, size) in shapes {
        for scale in [Vec3::ONE, Vec3::splat(3.0), Vec3::new(-1.0, 2.0, 0.5)] {
            let scene = scene(&format!("[[object]]\nscale = {scale}\n{shape}"));
            let found = scene.objects[0].shape.as_ref().unwrap().bounds().size();
            assert_near(found, Vec3::from(size) * scale.abs(), 0.02);
        }
    }
}

#[test]
fn an_object_spins_in_world_axes_and_shuttles_there_and_back() {
    let keys = "position = [5, 0, 0]\nrotation = [90, 0, 0]\nspin = [0, 90, 0]
        shuttle = [0, 6, 0]\nshuttle_seconds = 2";
    let trajectory = scene(&format!("[[object]]\n{keys}")).objects[0].trajectory.clone();
    for (seconds, height) in [(1.0, 3.0), (2.0, 6.0), (3.5, 1.5), (5.0, 3.0)] {
        assert_near(trajectory.pose_at(seconds).position, Vec3::new(5.0, height, 0.0), 1e-5);
    }
    assert_near(trajectory.pose_at(1.0).vector(Vec3::Y), Vec3::X, 1e-5);
}

#[test]
fn an_object_that_is_not_solid_still_pulls() {
    let world = Scenery::new(&scene("[[object]]\nsphere = 5\nsolid = false\ngravity = 'surface'"));
    assert!(world.bodies().nearest(Vec3::X * 6.0, 10.0, Layers::ALL).is_none());
    assert_near(world.fields().at(Vec3::X * 6.0), Vec3::NEG_X * 9.81, 1e-5);
}

#[test]
fn keys_change_a_preset_and_leave_the_rest_of_it() {
    let scene = scene(
        "walker = [{ up = 'surface', air_jumps = 2 }]
            racer = [{ grip = 2, preset = 'floaty', camera_rate = 3 }]",
    );
    let (walker, racer) = (scene.movers[0].walker().unwrap(), scene.movers[1].racer().unwrap());
    assert_eq!((walker.config.up, walker.config.air_jumps), (Up::Surface, 2));
    assert_eq!((racer.config, racer.camera.rate), (RacerConfig::floaty().with_grip(2.0), 3.0));
}

#[test]
fn none_unsets_what_a_preset_has_set() {
    let scene = scene("walker = [{ preset = 'platformer', terminal_speed = 'none' }]");
    assert_eq!(scene.movers[0].walker().unwrap().config.terminal_speed, None);
}

#[test]
fn the_examples_in_the_manual_are_sound() {
    let read = |page| {
        let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap()
    };
    let manual = ["scene-format", "races", "grass", "blender"].map(read).concat();
    let manual = manual.replace("halo.glb", "moon.glb").replace("\"Planet\"", "\"Crater\"");
    let level = Level::new(serde_json::json!([{ "name": "Crater", "mesh": mesh::CUBE }]));
    for example in manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()) {
        let text = example.replace("itokawa.glb", "level.gltf").replace("moon.glb", "level.gltf");
        assert_eq!(Scene::from_text(&text, level.path("a.toml")).unwrap().warnings, []);
    }
}

#[test]
fn movers_are_named_by_their_number_unless_they_say() {
    let scene =
        scene("walker = [{}, { name = 'yak', count = 2, spacing = [3, 0, 0] }]\nracer = [{}]");
    let names: Vec<&str> = scene.movers.iter().map(|mover| &*mover.name).collect();
    assert_eq!(names, ["walker1", "yak 1", "yak 2", "racer1"]);
    assert_eq!(scene.movers[2].position, Vec3::X * 3.0);
}

#[test]
fn input_holds_from_the_first_tick_that_starts_at_or_after_its_time() {
    // 0.07 * 100 is a little over 7 in floating point, and the entries are out of order.
    let script =
        "[{ at = 0.101, forward = 0 }, { at = 0.07, forward = 1 }, { at = 0.09, right = -1 }]";
    let asked =
        follow(&format!("hz = 100\n[[walker]]\ninput = {script}"), 0.13).into_iter().map(|actor| {
            match actor.input() {
                Input::Walker(input) => [input.forward, input.right],
                _ => unreachable!(),
            }
        });
    let expected =
        [&[[0.0, 0.0]; 7][..], &[[1.0, 0.0]; 2], &[[1.0, -1.0]; 2], &[[0.0, -1.0]; 2]].concat();
    assert_eq!(asked.collect::<Vec<_>>(), expected);
}

#[test]
fn a_pickup_goes_to_the_first_mover_to_touch_it_even_at_speed() {
    let markers = "[[pickup]]\nposition = [0, 1, -407]\n[[goal]]\nposition = [9, 1, -407]";
    let ship = "[[racer]]\nposition = [0, 1, 0]\ntop_speed = 800\nstart_speed = 800
        input = [{ throttle = 1 }]";
    let simulation = run(&format!("{FLOOR}{markers}\n{ship}"), 1.0);
    assert_about(
        touches(&simulation, &simulation.handles().pickups)[0].unwrap().seconds as f32,
        407.0 / 800.0,
        1.0 / 60.0,
    );
    assert_eq!(touches(&simulation, &simulation.handles().goals), [None]);
}

#[test]
fn a_pickup_stays_with_its_taker_when_movers_are_removed() {
    let walkers = "[[walker]]\nposition = [9, 0, 0]\n[[walker]]\n[[pickup]]\nposition = [0, 1, 0]";
    let mut simulation = run(&format!("{FLOOR}{walkers}"), 0.1);
    let (all, taker) = (simulation.handles().clone(), simulation.actors()[1].id());
    for handles in &all.movers {
        simulation.world_mut().remove(handles.mover).unwrap();
        simulation.step();
        assert_eq!(touches(&simulation, &all.pickups)[0].map(|touch| touch.mover), Some(taker));
    }
}

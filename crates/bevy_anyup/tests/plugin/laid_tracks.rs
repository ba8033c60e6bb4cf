//! A track that is laid from the nodes of an `AnyupLevel` rides as one.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use serde_json::{Value, json};

use crate::game::*;
use crate::levels::{load, with_gltf};

const BOXES: u8 = 32;
const LOOP_RADIUS: f32 = 50.0;
const SPEED: f32 = 200.0;

/// The triangles of a cube of 1 m, as the bytes of a glTF buffer.
fn cube() -> Vec<u8> {
    let corner = |index: u8| [1, 2, 4].map(|bit| if index & bit == 0 { -0.5f32 } else { 0.5 });
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let corners = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
    corners.flat_map(corner).flat_map(f32::to_le_bytes).collect()
}

/// Writes `loop.gltf`, whose boxes go round the X axis. Each is `stretch` times as long as its
/// side of the polygon. Boxes that are `apart` have a custom property, and so ground of their own.
fn write_loop(folder: &Path, stretch: f32, apart: bool) {
    let (sin, cos) = (PI / f32::from(BOXES)).sin_cos();
    let node = |index: u8| {
        let turn = Quat::from_rotation_x(TAU * (f32::from(index) + 0.5) / f32::from(BOXES));
        let mut node = json!({
            "name": format!("Box{index}"),
            "mesh": 0,
            "translation": (turn * Vec3::NEG_Y * (LOOP_RADIUS * cos + 0.5)).to_array(),
            "rotation": turn.to_array(),
            "scale": [20.0, 1.0, 2.0 * LOOP_RADIUS * sin * stretch],
        });
        if apart {
            node["extras"] = json!({ "piece": index });
        }
        node
    };
    let (nodes, roots): (Vec<Value>, Vec<u8>) = (0..BOXES).map(|it| (node(it), it)).unzip();
    let bytes = cube();
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3",
            "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "cube.bin", "byteLength": bytes.len() }],
    });
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("cube.bin"), bytes).unwrap();
    std::fs::write(folder.join("loop.gltf"), gltf.to_string()).unwrap();
}

#[test]
fn a_loop_of_32_nodes_rides_as_a_circle() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("laid-tracks");
    let askew = Quat::from_axis_angle(Vec3::new(1.0, 2.0, -3.0).normalize(), 2.1);
    let cases = [(1.0, false, Quat::IDENTITY), (1.05, false, askew), (0.98, true, askew)];
    for (stretch, apart, turn) in cases {
        println!("boxes × {stretch}, apart: {apart}");
        write_loop(&folder, stretch, apart);
        let mut game = Game::with(|app| with_gltf(app, &folder));
        let level = load(&mut game, "loop.gltf#Scene0");
        game.entity(level).insert(Transform::from_rotation(turn));
        game.wait_until(|game| !game.entity(level).contains::<GroundLoading>());
        game.run(2);

        let path = LOOP_RADIUS - RacerConfig::default().hover_height;
        let start = at(turn * Vec3::NEG_Y * path).with_rotation(turn);
        let ship = game.spawn((Racer(RacerConfig::default().with_top_speed(SPEED)), start));
        game.edit::<RacerControls>(ship).throttle = 1.0;
        game.run(6 * HZ);

        let step = SPEED / HZ as f32 / path;
        let mut up = game.get::<RacerState>(ship).frame().up();
        for _ in 0..2 * HZ {
            game.run(1);
            let state = *game.get::<RacerState>(ship);
            let from_axis = (turn.inverse() * state.position()).with_x(0.0).length();
            let turned = 2.0 * (0.5 * up.distance(state.frame().up())).asin();
            assert!(state.is_grounded() && (from_axis - path).abs() < 0.025, "{from_axis} m");
            assert!((turned / step - 1.0).abs() < 0.05, "it turned by {turned}, not {step}");
            up = state.frame().up();
        }
    }
}

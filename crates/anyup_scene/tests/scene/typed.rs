//! Scene files as people type them and editors save them.

use std::fs;

use anyup::glam::Vec3;
use anyup_scene::{Scene, Simulation};
use serde_json::json;

use crate::stage::*;

const TEXT: &str = r#"# A café on a cube
[[object]]
model = "new levels/tést.gltf"
scale = 8.0
gravity = "surface"

[[walker]]
name = "fox"
position = [0.0, 8.0, 0.0]
input = [{ at = 0.0, forward = 1.0, jump = true }]

[[walker]]
position = [5.0, 8.0, 0.0]
up = "gravity"
chase = "fox"
"#;

fn outcome(file: &str, bytes: impl AsRef<[u8]>) -> u64 {
    let level = Level::new(json!([{ "mesh": mesh::CUBE }]));
    fs::create_dir(level.path("new levels")).unwrap();
    fs::rename(level.path("level.gltf"), level.path("new levels/tést.gltf")).unwrap();
    fs::write(level.path(file), bytes).unwrap();
    let scene = Scene::load(level.path(file)).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(scene.warnings, []);
    let mut simulation = Simulation::new(scene).unwrap();
    simulation.run(0.5);
    simulation.hash()
}

#[test]
fn the_way_that_a_scene_is_typed_changes_nothing() {
    let expected = outcome("a.toml", TEXT);
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("# A", "\u{FEFF}# A"),
        (".0", ""),
        ("/t", r"\t"),
        ("/t", r"\\t"),
        ("\"new levels/tést.gltf\"", r"'.\new levels\tést.gltf'"),
        ("\"new levels/tést", r#"".\new levels\t\u00e9st"#),
        ("new levels/tést.gltf", "NEW Levels/TÉST.GLTF"),
        ("\"surface\"", "\"Surface\""),
        ("\"gravity\"", "\"GRAVITY\""),
        ("chase = \"fox\"", "chase = \"Fox\""),
        ("true", "True"),
        ("true", "1"),
        ("position", "Position"),
        ("[[object]]", "[object]"),
    ];
    for (from, to) in changes {
        assert!(TEXT.contains(from));
        assert_eq!(outcome("a.toml", TEXT.replace(from, to)), expected, "{from:?} to {to:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{FEFF}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(outcome("A Scène.TOML", utf16), expected);
    assert_ne!(outcome("a.toml", TEXT.replace("8.0\n", "7.9\n")), expected);
}

#[test]
fn a_level_stands_for_a_scene_whatever_its_name_ends_in() {
    let level = Level::new(json!([{ "mesh": mesh::CUBE }]));
    for name in ["LEVEL.GLTF", "level.download"] {
        fs::copy(level.path("level.gltf"), level.path(name)).unwrap();
        let scene = Scene::load(level.path(name)).unwrap();
        assert_eq!(scene.objects[0].shape.as_ref().unwrap().bounds().size(), Vec3::splat(2.0));
    }
}

#[test]
fn a_route_file_may_come_from_a_spreadsheet() {
    let level = Level::new(json!([]));
    for rows in [
        "0,0,0\n1.5,0,0\n0,0,2\n",
        "\u{FEFF}x;y;z\r\n0;0;0\r\n\r\n1,5;0;0\r\n0;0;2",
        "0 0 0\n1.5 0 0\n0 0 2",
    ] {
        fs::write(level.path("route.csv"), rows).unwrap();
        let scene =
            Scene::from_text("[route]\nfile = 'route.csv'\nscale = 10", level.path("a.toml"))
                .unwrap();
        assert_about(scene.route.unwrap().length(), 15.0 + 25.0 + 20.0, 1e-4);
    }
    fs::write(level.path("route.csv"), "0,0,0\n1,0\n").unwrap();
    let error = Scene::from_text("route.file = 'route.csv'", level.path("a.toml")).unwrap_err();
    assert_eq!(error.place().line, Some(2), "{error}");
}

//! `anyup info`, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyup::glam::Vec3;
use serde_json::{Value, json};

const HALO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender/halo.glb");

fn info(file: &Path, flags: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_anyup")).arg("info").arg(file).args(flags).output().unwrap()
}

fn text_of(file: &Path, flags: &[&str]) -> String {
    let output = info(file, flags);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json_of(file: &Path) -> Value {
    serde_json::from_str(&text_of(file, &["--json"])).unwrap()
}

fn assert_bounds(json: &Value, expected: [[f32; 3]; 2]) {
    let found: [Vec3; 2] = serde_json::from_value(json["bounds"].clone()).unwrap();
    let near = |side: usize| found[side].abs_diff_eq(expected[side].into(), 1e-4);
    assert!(near(0) && near(1), "{found:?}");
}

/// Saves a level that is 2 m by 1 m, with one of each kind of dirt, as Blender's and with no
/// properties. `change` may edit its JSON.
fn dirty_level(folder: &Path, change: impl FnOnce(&mut Value)) -> std::path::PathBuf {
    let at = |x: f32, z: f32| [x, 0.0, z];
    let triangles = [
        [at(0.0, 0.0), at(0.0, 1.0), at(1.0, 1.0)],
        [at(0.0, 0.0), at(1.0, 1.0), at(1.0, 0.0)],
        [at(1.0, 0.0), at(1.0, 1.0), at(0.0, 0.0)],
        [at(1.002, 0.0), at(1.0, 1.0), at(2.0, 1.0)],
        [at(1.002, 0.0), at(2.0, 0.0), at(2.0, 1.0)],
        [at(0.0, 0.0), at(0.0, 0.0), at(2.0, 1.0)],
    ];
    let floats = triangles.as_flattened().as_flattened().iter();
    let bytes: Vec<u8> = floats.flat_map(|float| float.to_le_bytes()).collect();
    let mut json = json!({
        "asset": { "version": "2.0", "generator": "Khronos glTF Blender I/O v4.2" },
        "nodes": [{ "name": "Floor", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 18 }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "yard.bin", "byteLength": bytes.len() }],
    });
    change(&mut json);
    fs::write(folder.join("yard.bin"), bytes).unwrap();
    fs::write(folder.join("yard.gltf"), json.to_string()).unwrap();
    folder.join("yard.gltf")
}

#[test]
fn a_dirty_level_is_counted_as_given_and_each_flaw_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let level = dirty_level(folder.path(), |_| {});
    let json = json_of(&level);
    assert_eq!(json["triangles"], 6);
    assert_bounds(&json, [[0.0; 3], [2.0, 0.0, 1.0]]);
    let found = json!({
        "missing_normals": 6,
        "welded_vertices": 11,
        "stitched_vertices": 1,
        "degenerate_triangles": 1,
        "doubled_triangles": 1,
        "flipped_triangles": 1,
        "open_edges": 6,
    });
    assert_eq!(json["found"], found);
    let text = text_of(&level, &[]);
    assert!(text.contains("degenerate triangles, dropped: 1 in \"yard\""), "{text}");
}

#[test]
fn only_a_file_from_blender_with_no_properties_gets_the_hint() {
    let folder = tempfile::tempdir().unwrap();
    let hints = |change: fn(&mut Value)| {
        text_of(&dirty_level(folder.path(), change), &[]).contains("Include > Custom Properties")
    };
    assert!(hints(|_| {}));
    assert!(!hints(|json| json["nodes"][0]["extras"] = json!({ "author": "me" })));
    assert!(!hints(|json| json["asset"]["generator"] = json!("gltfpack")));
}

#[test]
fn a_scene_is_the_sum_of_its_objects_where_it_puts_them() {
    let folder = tempfile::tempdir().unwrap();
    dirty_level(folder.path(), |_| {});
    let scene = r#"
        [[object]]
        model = "yard.gltf"
        scale = 10
        rotation = [0, 90, 0]

        [[object]]
        name = "crate"
        box = [2, 2, 2]
        position = [0, 5, 0]
        rotation = [0, 45, 0]
        grass = 10

        [[object]]
        sphere = 1
        position = [5, -8, -5]
    "#;
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    let json = json_of(&folder.path().join("scene.toml"));
    assert_eq!((&json["triangles"], &json["blades"]), (&json!(6 + 12), &json!(240)));
    assert_bounds(&json, [[-2f32.sqrt(), -9.0, -20.0], [10.0, 6.0, 2f32.sqrt()]]);
    assert_eq!(json["lawns"], json!(["crate"]));
}

#[test]
fn a_scene_with_nothing_in_it_has_numbers_for_bounds() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("void.toml"), "").unwrap();
    let json = json_of(&folder.path().join("void.toml"));
    assert_eq!(json["triangles"], 0);
    assert_bounds(&json, [[0.0; 3]; 2]);
}

#[test]
fn the_level_from_blender_lists_what_its_properties_made() {
    let json = json_of(Path::new(HALO));
    assert_eq!(json["walkers"], json!(["Fox", "Yak"]));
    assert_eq!(json["racers"], json!(["Comet", "Swift"]));
    assert_eq!((&json["lawns"], &json["goals"]), (&json!(["Planet"]), &json!(["Star"])));
    assert_eq!((&json["hints"], &json["warnings"]), (&json!([]), &json!([])));
}

#[test]
fn a_missing_texture_warns_on_standard_error_and_leaves_the_json_whole() {
    let folder = tempfile::tempdir().unwrap();
    let level = dirty_level(folder.path(), |json| {
        json["materials"] = json!([{ "normalTexture": { "index": 0 } }]);
        json["textures"] = json!([{ "source": 0 }]);
        json["images"] = json!([{ "uri": "gone.png" }]);
    });
    let warning = String::from_utf8(info(&level, &["--json"]).stderr).unwrap();
    assert!(warning.starts_with("warning: ") && warning.contains("gone.png"), "{warning}");
    assert_eq!(json_of(&level)["triangles"], 6);
}

#[test]
fn a_bad_level_gets_status_2_and_one_line_with_the_file_and_the_object() {
    let folder = tempfile::tempdir().unwrap();
    type Change = fn(&mut Value);
    let changes: [(Change, &str); 3] = [
        (|json| json["nodes"][0]["children"] = json!([0]), "cycle"),
        (|json| json["accessors"][0]["count"] = json!(21), "damaged"),
        (
            |json| json["nodes"][0]["extras"] = json!({ "gravity": "piont" }),
            "did you mean \"point\"",
        ),
    ];
    for (change, cause) in changes {
        let output = info(&dirty_level(folder.path(), change), &["--json"]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert_eq!(message.lines().count(), 1);
        assert!(
            message.contains("yard.gltf, object \"Floor\": ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn blades_are_counted_as_paint_leaves_them() {
    let file = "../../crates/anyup_scene/tests/model/exported/painted_with_material.glb";
    let json = json_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
    assert!((1700..1860).contains(&json["blades"].as_u64().unwrap()), "{json}");
}

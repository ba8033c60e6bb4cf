use anyup::glam::{Affine3A, Vec3};
use anyup_scene::model::Model;
use serde_json::{Value, json};

use crate::builder::{F32, Gltf, I16, SQUARE, U8, corners, facing};

fn assert_bounds(model: &Model, min: [f32; 3], max: [f32; 3]) {
    let bounds = model.triangles(Affine3A::IDENTITY).bounds();
    let near = |found: Vec3, expected: [f32; 3]| found.abs_diff_eq(expected.into(), 1e-5);
    assert!(near(bounds.min, min) && near(bounds.max, max), "{bounds:?}");
}

fn with_mode(mode: u32, indices: &[u8]) -> Model {
    let mut gltf = Gltf::floor();
    gltf.primitive()["indices"] = json!(gltf.accessor(indices, U8, "SCALAR", indices.len()));
    gltf.primitive()["mode"] = json!(mode);
    gltf.load().unwrap()
}

#[test]
fn lists_strips_and_fans_all_face_the_same_way() {
    for model in [
        with_mode(4, &[0, 1, 2, 0, 2, 3]),
        with_mode(5, &[0, 1, 3, 2]),
        with_mode(6, &[0, 1, 2, 3]),
    ] {
        assert_eq!((model.triangle_count(), facing(&model)), (2, Vec3::Y));
    }
}

#[test]
fn lines_and_points_are_kept_for_routes_but_are_not_ground() {
    let expected: [&[[u32; 2]]; 4] =
        [&[], &[[0, 1], [2, 3]], &[[0, 1], [1, 2], [2, 3], [3, 0]], &[[0, 1], [1, 2], [2, 3]]];
    for (mode, lines) in (0..).zip(expected) {
        let model = with_mode(mode, &[0, 1, 2, 3]);
        assert_eq!(model.meshes[0].primitives[0].lines, lines);
        assert_eq!(model.meshes[0].primitives[0].positions, SQUARE.map(Vec3::from));
        assert!(model.triangles(Affine3A::IDENTITY).bounds().is_empty());
    }
}

#[test]
fn a_child_is_placed_by_each_of_its_parents() {
    let mut gltf = Gltf::floor();
    gltf.json["nodes"] = json!([
        { "name": "Floor", "mesh": 0, "translation": [1, 0, 0], "extras": { "grass": 40 } },
        { "name": "Arm", "children": [0], "rotation": [0, 0, 1, 1], "scale": [2, 2, 2] },
        { "children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 10, 1], "extras": 5 },
    ]);
    gltf.json["scenes"][0]["nodes"] = json!([2]);
    let model = gltf.load().unwrap();
    assert_bounds(&model, [0.0, 2.0, 10.0], [0.0, 4.0, 12.0]);
    let family: Vec<_> = model.nodes.iter().map(|node| (&*node.name, node.parent)).collect();
    assert_eq!(family, [("", None), ("Arm", Some(0)), ("Floor", Some(1))]);
    assert_eq!(model.nodes[2].extras["grass"], 40);
}

#[test]
fn a_mirrored_floor_still_faces_up() {
    let mut gltf = Gltf::floor();
    gltf.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_eq!(facing(&gltf.load().unwrap()), Vec3::Y);
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut gltf = Gltf::floor();
    let translations = gltf.floats(&[[0.0, 0.0, 0.0], [0.0, 5.0, 0.0]]);
    let scales = gltf.floats(&[[1.0; 3], [3.0; 3]]);
    let turns: [i16; 8] = [0, 0, 0, i16::MAX, 0, i16::MAX, 0, 0];
    let rotations = gltf.accessor(bytemuck::cast_slice(&turns), I16, "VEC4", 2);
    gltf.json["accessors"][rotations]["normalized"] = json!(true);
    gltf.instance(json!({ "TRANSLATION": translations, "ROTATION": rotations, "SCALE": scales }));
    gltf.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    let model = gltf.load().unwrap();
    assert_eq!(model.triangle_count(), 4);
    assert_bounds(&model, [-6.0, 0.0, -6.0], [2.0, 10.0, 2.0]);
}

#[test]
fn interleaved_and_quantised_positions_are_read() {
    let mut gltf = Gltf::floor();
    let padded =
        SQUARE.map(|[x, y, z]| [7, 7, x as i16 * i16::MIN, y as i16, z as i16 * i16::MAX, 7]);
    let positions = gltf.accessor(bytemuck::cast_slice(&padded), I16, "VEC3", 4);
    gltf.json["accessors"][positions]["normalized"] = json!(true);
    gltf.json["accessors"][positions]["byteOffset"] = json!(4);
    gltf.json["bufferViews"][positions]["byteStride"] = json!(12);
    gltf.primitive()["attributes"]["POSITION"] = json!(positions);
    assert_bounds(&gltf.load().unwrap(), [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
}

#[test]
fn a_sparse_accessor_replaces_vertices_with_or_without_a_base() {
    let mut gltf = Gltf::floor();
    let (indices, values) = (gltf.view(&[2]), gltf.view(bytemuck::cast_slice(&[0.5f32, 9.0, 0.5])));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": U8 },
        "values": { "bufferView": values },
    });
    assert_bounds(&gltf.load().unwrap(), [0.0; 3], [1.0, 9.0, 1.0]);
    gltf.json["accessors"][0]["bufferView"] = Value::Null;
    assert_bounds(&gltf.load().unwrap(), [0.0; 3], [0.5, 9.0, 0.5]);
}

#[test]
fn an_accessor_with_no_data_holds_zeros_as_gltf_says() {
    let mut gltf = Gltf::floor();
    gltf.json["accessors"][0]["bufferView"] = Value::Null;
    assert_bounds(&gltf.load().unwrap(), [0.0; 3], [0.0; 3]);
}

#[test]
fn vertices_that_no_triangle_uses_are_left_out() {
    for spare in [1, 100] {
        let mut gltf = Gltf::floor();
        let mut positions = vec![[f32::NAN; 3]; spare];
        positions.extend(SQUARE);
        let indices = [0, 1, 2, 0, 2, 3].map(|index| index + spare as u8);
        gltf.primitive()["attributes"]["POSITION"] = json!(gltf.floats(&positions));
        gltf.primitive()["indices"] = json!(gltf.accessor(&indices, U8, "SCALAR", 6));
        assert_eq!(corners(&gltf.load().unwrap()), corners(&Gltf::floor().load().unwrap()));
    }
}

#[test]
fn only_the_default_scene_counts_and_a_file_with_none_shows_every_node() {
    let mut gltf = Gltf::floor();
    gltf.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "translation": [0, 3, 0] }]);
    gltf.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }, { "name": "Empty" }]);
    gltf.json["scene"] = json!(1);
    assert_bounds(&gltf.load().unwrap(), [0.0, 3.0, 0.0], [1.0, 3.0, 1.0]);
    (gltf.json["scene"], gltf.json["scenes"]) = (Value::Null, json!([]));
    assert_bounds(&gltf.load().unwrap(), [0.0; 3], [1.0, 3.0, 1.0]);
}

#[test]
fn whole_numbers_may_be_written_with_a_point_and_unused_parts_may_be_broken() {
    let mut gltf = Gltf::floor();
    gltf.json["accessors"][0]["count"] = json!(4.0);
    gltf.json["accessors"][0]["componentType"] = json!(f64::from(F32));
    gltf.json["animations"] = json!([{ "channels": "none" }]);
    assert_eq!(facing(&gltf.load().unwrap()), Vec3::Y);
}

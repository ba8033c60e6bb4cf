use anyup::glam::Affine3A;
use anyup_scene::model::{Model, Problem, limits};
use serde_json::json;

use crate::builder::{Gltf, U8};
use crate::packed::RINGS;

fn limit_passed(gltf: &Gltf) -> usize {
    match gltf.load().unwrap_err().problem {
        Problem::OverLimit { limit, .. } => limit,
        other => panic!("not a limit: {other}"),
    }
}

#[test]
fn a_file_that_lies_is_refused_with_the_object_and_the_lie() {
    for (place, key, lie, cause) in [
        ("/accessors/0", "count", json!(4_000_000_000u64), "accessor 0 ends at byte 48000000000"),
        ("/accessors/0", "count", json!(3), "names vertex 3, but there are 3 vertices"),
        ("/accessors/0", "byteOffset", json!(u64::MAX), "accessor 0 ends at byte"),
        ("/accessors/0", "type", json!("MAT4"), "the wrong type"),
        ("/accessors/0", "componentType", json!(7), "7 is not a component type"),
        ("/accessors/0", "bufferView", json!(9), "buffer view 9 is used, but there are 2"),
        ("/accessors/1", "count", json!(5), "5 corners do not make whole triangles"),
        ("/accessors/1", "componentType", json!(5120), "not unsigned integers"),
        ("/bufferViews/0", "byteLength", json!(999), "ends at byte 999 of a buffer of 56"),
        ("/bufferViews/0", "byteStride", json!(4), "12-byte elements 4 bytes apart"),
        ("/buffers/0", "byteLength", json!(1e12), "cut off after 56 of 1000000000000 bytes"),
        ("/meshes/0/primitives/0", "mode", json!(9), "9 is not a primitive mode"),
        ("/meshes/0/primitives/0", "material", json!(0), "material 0 is used, but there are 0"),
        ("/nodes/0", "mesh", json!(1), "mesh 1 is used"),
        ("/nodes/0", "children", json!([4]), "node 4 is used"),
        ("/nodes/0", "rotation", json!([0, 0, 0, 0]), "its rotation is zero"),
        ("/nodes/0", "translation", json!([1e39, 0, 0]), "its transform is NaN, infinite"),
        ("/nodes/0", "scale", json!([1e30, 1, 1]), "a part of its mesh is NaN, infinite"),
        ("/scenes/0", "nodes", json!([0, 0]), "in the scene twice"),
    ] {
        let mut gltf = Gltf::floor();
        gltf.json.pointer_mut(place).unwrap()[key] = lie;
        let message = gltf.load().unwrap_err().to_string();
        assert!(message.starts_with("level.glb, object \"Floor\": "), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_nan_is_refused_in_a_vertex_and_in_the_text() {
    let mut gltf = Gltf::floor();
    gltf.binary[24..28].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(gltf.load().unwrap_err().to_string().contains("\"Floor\": vertex 2 is NaN"));
    let text = b"{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{\"scale\": [NaN, 1, 1]}]}";
    let message = Model::from_bytes("level.gltf", text).unwrap_err().to_string();
    assert!(message.contains("line 2, column 22: a number is NaN"), "{message}");
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    let floor = Gltf::floor();
    for whole in [floor.glb(), floor.json.to_string().into_bytes()] {
        for length in 4..whole.len() {
            let message = Model::from_bytes("level", &whole[..length]).unwrap_err().to_string();
            assert!(message.contains("cut off"), "{length}: {message}");
        }
    }
}

#[test]
fn a_cycle_of_nodes_is_refused_inside_the_scene_or_out() {
    for (nodes, name) in [
        (json!([{ "name": "Self", "children": [0] }]), "Self"),
        (
            json!([{ "children": [1] }, { "name": "Hen", "children": [2] }, { "children": [1] }]),
            "Hen",
        ),
        (json!([{}, { "children": [2] }, { "children": [1] }]), "#1"),
    ] {
        let mut gltf = Gltf::floor();
        gltf.json["nodes"] = nodes;
        let error = gltf.load().unwrap_err();
        assert!(matches!(error.problem, Problem::Cycle));
        assert_eq!(error.object.unwrap(), name);
    }
}

#[test]
fn nodes_that_double_at_every_level_are_refused_at_once() {
    let mut gltf = Gltf::floor();
    let forks = (1..200).map(|next| json!({ "children": [next, next] }));
    gltf.json["nodes"] = forks.chain([json!({ "mesh": 0 })]).collect();
    assert!(gltf.load().unwrap_err().to_string().contains("in the scene twice"));
}

#[test]
fn nesting_is_allowed_up_to_its_limit() {
    let chain = |length: usize| {
        let mut gltf = Gltf::floor();
        let links = (1..length).map(|next| json!({ "children": [next] }));
        gltf.json["nodes"] = links.chain([json!({ "mesh": 0 })]).collect();
        gltf
    };
    assert_eq!(chain(limits::NESTING).load().unwrap().triangle_count(), 2);
    assert_eq!(limit_passed(&chain(limits::NESTING + 1)), limits::NESTING);
    assert_eq!(limit_passed(&chain(100_000)), limits::NESTING);
}

#[test]
fn a_small_file_that_instances_billions_of_triangles_is_refused() {
    let mut gltf = Gltf::floor();
    gltf.primitive()["indices"] =
        json!(gltf.accessor(&[0, 1, 2].repeat(50_000), U8, "SCALAR", 150_000));
    let translations = gltf.floats(&vec![[0.0; 3]; 50_000]);
    gltf.instance(json!({ "TRANSLATION": translations }));
    assert_eq!(limit_passed(&gltf), limits::TRIANGLES);
    gltf.json["accessors"][translations]["count"] = json!(limits::INSTANCES + 1);
    gltf.primitive()["indices"] = json!(1);
    assert_eq!(limit_passed(&gltf), limits::INSTANCES);
}

#[test]
fn text_that_would_swell_when_parsed_is_refused() {
    let text = format!("{{\"nodes\": [{}{{}}]}}", "{},".repeat(limits::JSON_OBJECTS));
    let problem = Model::from_bytes("level.gltf", text.as_bytes()).unwrap_err().problem;
    assert!(matches!(problem, Problem::OverLimit { limit: limits::JSON_OBJECTS, .. }));
}

#[test]
fn packed_data_that_claims_a_vast_size_is_refused() {
    let mut gltf = Gltf::floor();
    gltf.json["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": {
        "buffer": 0, "byteLength": 48, "byteStride": 12, "count": 1e12, "mode": "ATTRIBUTES",
    }});
    assert_eq!(limit_passed(&gltf), limits::BYTES);
}

#[test]
fn an_unknown_extension_stops_a_file_only_if_it_is_needed() {
    let mut gltf = Gltf::floor();
    gltf.json["extensionsUsed"] = json!(["ACME_voxels", "KHR_texture_basisu"]);
    gltf.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    assert_eq!(gltf.load().unwrap().triangle_count(), 2);
    gltf.json["extensionsRequired"] = json!(["ACME_voxels"]);
    assert!(
        matches!(gltf.load().unwrap_err().problem, Problem::Extension(name) if name == "ACME_voxels")
    );
}

#[test]
fn random_damage_gives_an_error_or_finite_triangles() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (name, whole) in RINGS {
        for _ in 0..500 {
            let mut bytes = whole.to_vec();
            for _ in 0..rng.usize(1..4) {
                let byte = &mut bytes[rng.usize(..whole.len())];
                *byte = if byte.is_ascii_digit() { rng.u8(b'0'..=b'9') } else { rng.u8(..) };
            }
            match Model::from_bytes(name, &bytes) {
                Ok(model) => {
                    let positions = model.triangles(Affine3A::IDENTITY).positions;
                    assert!(positions.iter().all(|position| position.is_finite()));
                }
                Err(error) => assert!(error.to_string().starts_with(name)),
            }
        }
    }
}

//! Loading with no disk, and what a stranger's scene cannot learn.

use std::fs;
use std::io::ErrorKind::{NotFound, PermissionDenied};
use std::path::Path;

use anyup::frame::{Channel, Interpolation, Key, Pose};
use anyup::glam::{Affine3A, Vec3};
use anyup_scene::model::{HostNode, Model, Primitive};
use anyup_scene::{ErrorKind, MemoryFiles, Role, Scene, Simulation, limits};
use serde_json::json;

use crate::stage::*;

fn level() -> Level {
    Level::new(json!([
        { "name": "Moon", "mesh": mesh::CUBE, "scale": [5, 5, 5], "children": [1],
          "extras": { "gravity": "surface", "spin": [0, 90, 0] } },
        { "name": "Star", "mesh": mesh::CUBE, "translation": [2, 0, 0], "extras": { "pickup": 1 } },
        { "name": "Fox", "translation": [0, 5, 0],
          "extras": { "start": "walker", "input": [{ "forward": 1 }] } },
    ]))
}

fn outcome(scene: Scene) -> u64 {
    let mut simulation = Simulation::new(scene).unwrap();
    simulation.run(1.0);
    simulation.hash()
}

#[test]
fn a_scene_in_memory_asks_for_its_files_and_plays_as_on_disk() {
    let (level, mut files) = (level(), MemoryFiles::default());
    let text = b"[[object]]\nmodel = '..\\Models\\level.gltf'";
    let load = |files: &MemoryFiles| Scene::from_bytes("game/scenes/a.toml", text, files);
    assert_eq!(load(&files).unwrap_err().kind(), ErrorKind::File);
    assert_eq!(files.take_missing(), [Path::new("game/Models/level.gltf")]);
    files.insert("game/models/LEVEL.gltf", fs::read(level.path("level.gltf")).unwrap());
    assert_eq!(outcome(load(&files).unwrap()), outcome(level.load().unwrap()));
}

#[test]
fn a_hosts_own_nodes_mean_what_the_file_means() {
    let from_file = level().load().unwrap();
    let cube = &from_file.levels[0].model.meshes[0].primitives[0];
    let mut bare = Primitive::default();
    (bare.positions, bare.triangles) = (cube.positions.clone(), cube.triangles.clone());
    let locals = [
        Affine3A::from_scale(Vec3::splat(5.0)),
        Affine3A::from_translation(Vec3::X * 2.0),
        Affine3A::from_translation(Vec3::Y * 5.0),
    ];
    let nodes = from_file.levels[0].model.nodes.iter().zip(locals).map(|(node, transform)| {
        let mut own = HostNode::default();
        (own.name, own.parent, own.transform) = (node.name.clone(), node.parent, transform);
        own.extras = node.extras.clone();
        own.primitives.extend(node.mesh.map(|_| bare.clone()));
        own
    });
    let mut nodes: Vec<_> = nodes.collect();
    let scene = Scene::from_model(Model::from_nodes("level", nodes.clone()).unwrap()).unwrap();
    let [moon, star, fox] = &scene.levels[0].nodes[..] else { panic!("three nodes") };
    assert_eq!(
        (moon.object, star.object, &star.pickups, &fox.movers),
        (Some(0), None, &(0..1), &(0..1))
    );
    assert!(star.drawn && !fox.drawn && matches!(star.role, Some(Role::Pickup(1.0))));
    assert_near(
        scene.levels[0].node_transform(1, 1.0).translation.into(),
        Vec3::NEG_Z * 10.0,
        1e-4,
    );
    assert_eq!(outcome(scene), outcome(from_file));

    nodes[0].primitives[0].triangles[0][0] = 8;
    assert!(
        Model::from_nodes("level", nodes.clone()).unwrap_err().to_string().contains("vertex 8")
    );
    nodes[0].parent = Some(1);
    assert!(Model::from_nodes("level", nodes).unwrap_err().to_string().contains("its parent"));
}

#[test]
fn a_hosts_instances_and_keys_are_placed_by_their_parent_and_held_to_the_limits() {
    let cube = level().load().unwrap().levels[0].model.meshes[0].primitives[0].clone();
    let read = |nodes: &[HostNode]| Scene::from_model(Model::from_nodes("level", nodes.into())?);
    for turn in turns() {
        let mut nodes = vec![HostNode::default(); 2];
        nodes[0].transform = Affine3A::from_quat(turn) * Affine3A::from_scale(Vec3::splat(2.0));
        let coins = &mut nodes[1];
        (coins.parent, coins.primitives) = (Some(0), vec![cube.clone()]);
        coins.extras.insert("pickup".into(), json!(true));
        coins.instances = Some([Vec3::X, Vec3::Z].map(Affine3A::from_translation).into());
        let keys = vec![Key::new(0.0, Vec3::ZERO), Key::new(4.0, Vec3::Y * 4.0)];
        coins.keyframes.position = Channel::new(Interpolation::Linear, keys);
        let pickups = read(&nodes).unwrap().pickups;
        assert_eq!(pickups.len(), 2);
        for (pickup, start) in pickups.iter().zip([Vec3::X, Vec3::Z]) {
            let expected = turn * (start + Vec3::Y) * 2.0;
            assert_near(pickup.trajectory.pose_at(1.0).position, expected, 1e-5);
        }

        nodes[1].instances = Some(vec![Affine3A::from_translation(Vec3::X * 1e10)]);
        assert!(read(&nodes).unwrap_err().cause().contains("from the origin"));
        nodes[1].primitives[0].triangles = vec![[0, 1, 2]; 10_000];
        nodes[1].instances = Some(vec![Affine3A::IDENTITY; limits::TRIANGLES / 10_000 + 1]);
        assert_eq!(read(&nodes).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_placed_model_plays_as_the_scene_file_that_places_it() {
    let level = level();
    let model = Model::load(level.path("level.gltf")).unwrap();
    let place = |pose, scale| Scene::from_placed_model(model.clone(), pose, scale);
    assert_eq!(outcome(place(Pose::IDENTITY, Vec3::ONE).unwrap()), outcome(level.load().unwrap()));
    for turn in turns() {
        let scene = place(Pose::new(Vec3::X * 7.0, turn), Vec3::new(-1.0, 2.0, 0.5)).unwrap();
        assert_near(scene.movers[0].position, Vec3::X * 7.0 + turn * Vec3::Y * 10.0, 1e-5);
        let from_text = Scene::from_text(&scene.text, level.path("scene.toml")).unwrap();
        assert_eq!(outcome(scene), outcome(from_text));
    }
    for bad in [0.0, f32::NAN] {
        let error = place(Pose::IDENTITY, Vec3::new(1.0, bad, 1.0)).unwrap_err();
        assert!(error.cause().starts_with("`scale`"), "{error}");
    }
}

#[test]
fn a_level_says_whether_its_own_file_has_any_of_anyups_properties() {
    let ours = [
        json!({ "layers": 1 }),
        json!({ "playback": "loop" }),
        json!({ "Crease_Angle": 30 }),
        json!({ "anyup_version": 1 }),
    ];
    let theirs = [json!({}), json!({ "color": "#ff8800", "water": "deep", "name": "x", "box": 1 })];
    for (sets, expected) in [(&ours[..], true), (&theirs[..], false)] {
        for extras in sets {
            let on_node = Level::new(json!([{ "mesh": mesh::CUBE, "extras": extras }]));
            let on_scene = Level::with_extras(json!([{ "mesh": mesh::CUBE }]), extras.clone());
            for level in [on_node, on_scene] {
                let scene = level.load_with("solid = false").unwrap();
                assert_eq!(scene.levels[0].has_properties, expected, "{extras}");
            }
        }
    }
    let start = Level::new(json!([{ "extras": { "start": "walker" } }]));
    assert!(start.load().unwrap().levels[0].has_properties);
}

#[test]
fn a_semicolon_in_a_cause_is_not_taken_for_the_start_of_its_cure() {
    let mut json: serde_json::Value =
        serde_json::from_slice(&fs::read(level().path("level.gltf")).unwrap()).unwrap();
    json["buffers"][0]["uri"] = json!("a; b.bin");
    let cases = [(NotFound, Some("check its name and its folder")), (PermissionDenied, None)];
    for (kind, cure) in cases {
        let resolver = |_: &Path| Err(kind.into());
        let error =
            Scene::from_bytes("a.gltf", json.to_string().as_bytes(), &resolver).unwrap_err();
        assert_eq!((error.cause().contains("a; b.bin"), error.cure()), (true, cure), "{error}");
    }
}

#[test]
fn no_error_quotes_a_file_that_a_scene_only_names() {
    let secrets = [
        "hunter2:x:0:0\n",
        "1,2,3\nhunter2,4,5\n",
        "x,y,z,hunter2\n1,2,hunter2\n",
        r#"{ "asset": "hunter2" }"#,
        r#"{ "asset": { "version": "2.0" }, "scene": "hunter2" }"#,
        r#"{ "nodes": "hunter2", broken"#,
    ];
    for secret in secrets {
        let resolver = |path: &Path| match path.ends_with("private") {
            true => Ok(secret.as_bytes().to_vec()),
            false => Err(NotFound.into()),
        };
        for text in ["route.file = '../private'", "object.model = '../private'"] {
            let error = Scene::from_bytes("a.toml", text.as_bytes(), &resolver).unwrap_err();
            assert!(!error.to_string().contains("hunter2"), "{error}");
        }
    }
    let mut files = MemoryFiles::default();
    files.insert("home/hunter2.txt", "");
    let error = Scene::from_bytes("game/a.toml", b"route.file = '../home/hunter.txt'", &files);
    assert!(!error.unwrap_err().to_string().contains("hunter2"));
}

#[test]
fn a_copy_may_not_take_the_name_of_another_mover() {
    let error = refusal("walker = [{ name = 'a', count = 2 }, { name = 'a 2' }]");
    assert_eq!(error.kind(), ErrorKind::Name);
}

#[test]
fn text_that_would_be_copied_for_each_mover_is_limited() {
    let text =
        |key, letters| format!("[[walker]]\ncount = 100000\n{key} = '{}'", "é".repeat(letters));
    for key in ["name", "chase", "look"] {
        let error = refusal(&text(key, 100_000));
        assert_eq!((error.kind(), error.place().line), (ErrorKind::Limit, Some(3)));
    }
    assert_eq!(scene(&text("name", limits::NAME_LETTERS).replace("100000", "2")).movers.len(), 2);
    let long = json!([{ "name": "a".repeat(1000), "extras": { "start": "walker" } }]);
    assert_eq!(Level::new(long).load().unwrap_err().kind(), ErrorKind::Limit);
}

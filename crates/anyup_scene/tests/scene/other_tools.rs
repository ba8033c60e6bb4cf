//! What Godot, Unreal and the OMI extensions write into a level, and belts on turned nodes.

use std::fs;

use anyup::glam::{Quat, Vec3};
use anyup::gravity::{Fields, Gravity};
use anyup::surface::{Layers, Terrain};
use anyup::world::{Edit, World};
use anyup_scene::{Object, Scene};
use serde_json::{Value, json};

use crate::stage::mesh::CUBE;
use crate::stage::*;

/// The object that holds the mesh of the node with this index in the model.
fn object(scene: &Scene, node: usize) -> &Object {
    &scene.objects[scene.levels[0].nodes[node].object.unwrap()]
}

#[test]
fn a_collision_mesh_is_solid_and_unseen_in_place_of_the_mesh_it_is_named_after() {
    let (both, unseen, scenery) = ((true, true), (true, false), (false, true));
    let cases = [
        ("Wall", scenery),
        ("Wall-colonly", unseen),
        ("UCX_Rock_01", unseen),
        ("UBX_Rock_02", unseen),
        ("Rock", scenery),
        ("Tree.001", scenery),
        ("Tree_ConvColOnly.001", unseen),
        ("Tree", both),
        ("Barrier-colonly", unseen),
        ("Floor-col", both),
        ("UCX_Floor-col", unseen),
        ("Protocol", both),
    ];
    let nodes = cases.iter().map(|(name, _)| json!({ "name": name, "mesh": CUBE }));
    let level = Level::new(nodes.collect());
    let (scene, only_marked) = (level.load().unwrap(), level.load_with("solid = false").unwrap());
    for (index, (name, expected)) in cases.into_iter().enumerate() {
        let own = object(&scene, index);
        assert_eq!((own.layers != Layers::NONE, own.drawn), expected, "{name}");
        let is_marked = expected == unseen || name == "Floor-col";
        assert_eq!(object(&only_marked, index).layers != Layers::NONE, is_marked, "{name}");
    }
}

#[test]
fn a_collision_mesh_takes_its_owners_movement_and_surface_but_children_keep_their_own() {
    let level = Level::new(json!([
        { "name": "UCX_Lift", "mesh": CUBE },
        { "name": "Lift", "mesh": CUBE, "children": [2],
          "extras": { "shuttle": [0, 4, 0], "traction": 0.1 } },
        { "name": "Crate", "mesh": CUBE },
    ]));
    let scene = level.load().unwrap();
    let (hull, cargo) = (object(&scene, 0), object(&scene, 2));
    assert_eq!((hull.trajectory.pose_at(1.0).position, hull.terrain.traction), (Vec3::Y, 0.1));
    assert_eq!((cargo.layers, cargo.drawn, cargo.terrain.traction), (Layers::FIRST, true, 1.0));
}

#[test]
fn a_belt_runs_along_its_nodes_own_axes_at_its_own_speed() {
    let velocity = |object: &Object| object.trajectory.start().vector(object.terrain.conveyor);
    for turn in turns() {
        for scale in [[1.0; 3], [-4.0, 1.0, 2.0], [3.0, 0.0, -1.0], [-1.0; 3]].map(Vec3::from) {
            let level = Level::new(json!([
                { "rotation": turn, "scale": scale, "children": [1, 2], "extras": { "conveyor": [3, 0, 4] } },
                { "mesh": mesh::PAINTED },
                { "mesh": mesh::PAINTED, "rotation": Quat::from_rotation_y(1.0), "extras": { "spring": 1 } },
            ]));
            let expected = turn * (Vec3::new(3.0, 0.0, 4.0) * scale.signum());
            let scene = level.load().unwrap();
            assert_near(velocity(object(&scene, 1)), expected, 1e-4);
            assert_near(velocity(object(&scene, 2)), expected, 1e-4);
        }
        let text = format!(
            "[[object]]\nbox = 1\nscale = [-2, 1, 1]\nrotation = {turn}\nconveyor = [3, 0, 4]"
        );
        assert_near(velocity(&scene(&text).objects[0]), turn * Vec3::new(-3.0, 0.0, 4.0), 1e-4);
    }
}

#[test]
fn surface_keys_are_read_as_blender_writes_them_and_a_games_own_only_warn() {
    let ours =
        json!({ "traction": 0.1, "spring": 12, "one_way": 1, "climb": true, "ground_tag": 3.0 });
    let theirs = json!({
        "water": "deep", "spring": { "stiffness": 3 }, "playback": "pong", "ground_tag": "mud",
        "speed_limit": "50 km/h", "one_way": "north", "traction": -1,
    });
    let level =
        Level::new(json!([{ "mesh": CUBE, "extras": ours }, { "mesh": CUBE, "extras": theirs }]));
    let scene = level.load().unwrap();
    let ground = Terrain::default().with_traction(0.1).with_spring(12.0).with_ground_tag(3);
    assert_eq!(object(&scene, 0).terrain, ground.with_one_way(true).with_climb(true));
    assert_eq!((object(&scene, 1).terrain, scene.warnings.len()), (Terrain::default(), 7));
    assert!(refusal("[[object]]\nwater = 'deep'").cause().contains("true or false"));
}

/// A level with these `nodes`, whose file has these `extensions`.
fn extended(nodes: Value, extensions: Value) -> Level {
    let level = Level::new(nodes);
    let mut json: Value =
        serde_json::from_slice(&fs::read(level.path("level.gltf")).unwrap()).unwrap();
    json["extensions"] = extensions;
    fs::write(level.path("level.gltf"), json.to_string()).unwrap();
    level
}

/// The gravity of such a level, once it is added to a world. A peer that is sent the edits, and a
/// world that loads a save, must have the same.
fn gravity(nodes: Value, extensions: Value, keys: &str) -> Fields {
    let [mut world, mut peer, mut loaded] = [(); 3].map(|()| World::default());
    world.keep_edits(true);
    extended(nodes, extensions).load_with(keys).unwrap().add_to(&mut world).unwrap();
    world.step(1.0 / 60.0);
    let sent: Vec<Edit> =
        bincode::deserialize(&bincode::serialize(world.edits()).unwrap()).unwrap();
    sent.into_iter().for_each(|edit| _ = peer.apply(edit).unwrap());
    let saved = serde_json::to_string(&world.snapshot()).unwrap();
    loaded.restore(&serde_json::from_str(&saved).unwrap()).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut near = || Vec3::from([(); 3].map(|()| 2.0 * random.f32() - 1.0));
        let point = near() * near() * 150.0;
        let pulls = [&world, &peer, &loaded].map(|world| world.fields().at(point));
        assert_eq!(pulls, [pulls[0]; 3], "at {point}");
    }
    world.fields().clone()
}

fn zone(gravity: Value, trigger: Value) -> Value {
    json!({ "OMI_physics_gravity": gravity, "OMI_physics_body": { "trigger": trigger } })
}

#[test]
fn an_omi_zone_pulls_within_its_volume_and_the_worlds_gravity_outside() {
    let planet =
        json!({ "type": "point", "gravity": 8, "stop": true, "point": { "unitDistance": 5 } });
    let lift = json!({ "type": "directional", "gravity": -3, "priority": 1, "stop": true,
                       "directional": { "direction": [0, 0, 1] } });
    let nodes = json!([
        { "translation": [100, 0, 0], "extensions": zone(planet, json!({ "shape": 0 })) },
        { "translation": [110, 0, 0], "children": [2], "extensions": zone(lift, json!({ "nodes": [2] })) },
        { "scale": [1, 4, 1], "extensions": { "OMI_physics_body": { "trigger": { "shape": 1 } } } },
    ]);
    let shapes = json!([{ "type": "sphere", "sphere": { "radius": 20 } }, { "type": "box", "box": { "size": [2, 2, 2] } }]);
    let extensions = json!({
        "OMI_physics_gravity": { "gravity": 2, "direction": [1, 0, 0] },
        "OMI_physics_shape": { "shapes": shapes },
    });
    for turn in turns() {
        let fields = gravity(nodes.clone(), extensions.clone(), &format!("rotation = {turn}"));
        let pull = |x, y| turn.inverse() * fields.at(turn * Vec3::new(x, y, 0.0));
        assert_near(pull(100.0, 5.0), Vec3::NEG_Y * 8.0, 1e-3);
        assert_near(pull(90.0, 0.0), Vec3::X * 2.0, 1e-3);
        assert_near(pull(100.0, 19.9), Vec3::NEG_Y * 0.505, 1e-3);
        assert_near(pull(100.0, 20.1), Vec3::X * 2.0, 1e-3);
        assert_near(pull(110.5, 3.9), Vec3::NEG_Z * 3.0, 1e-3);
        assert!(pull(110.5, 4.1).x < -1.0);
    }
}

#[test]
fn each_omi_type_pulls_toward_its_nearest_point() {
    let shapes = json!([
        { "type": "capsule", "capsule": { "radiusBottom": 30, "radiusTop": 30, "height": 2 } },
        { "type": "convex", "convex": { "mesh": CUBE } },
        { "type": "cylinder", "cylinder": { "radius": 1, "height": 40 } },
    ]);
    let point = Vec3::new(9.0, 6.0, 0.0);
    for (kind, sizes, nearest) in [
        ("disc", json!({ "radius": 20 }), Vec3::X * 9.0),
        ("torus", json!({ "radius": 20 }), Vec3::X * 20.0),
        ("line", json!({ "points": [3, -9, 0, 3, 9, 0] }), Vec3::new(3.0, 6.0, 0.0)),
        ("shaped", json!({ "shape": 1 }), Vec3::new(1.0, 1.0, 0.0)),
        ("shaped", json!({ "shape": 2 }), Vec3::new(1.0, 6.0, 0.0)),
    ] {
        let own = json!({ "type": kind, "gravity": 1, kind: sizes });
        let nodes = json!([{ "extensions": zone(own, json!({ "shape": 0 })) }]);
        let fields = gravity(nodes, json!({ "OMI_physics_shape": { "shapes": shapes } }), "");
        assert_near(fields.at(point), (nearest - point).normalize(), 1e-3);
        assert_near(fields.at(Vec3::Y * 31.1), Vec3::NEG_Y * 9.81, 1e-3);
    }
}

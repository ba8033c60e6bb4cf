//! Keyframes, skins and morph targets, against glTF's own formulas.

use anyup::frame::Trajectory;
use anyup::glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use anyup_scene::Scene;
use anyup_scene::model::Model;
use serde_json::{Value, json};

use crate::builder::{F32, Gltf, U8, corners, facing};

/// Adds an animation of one channel.
fn key<const N: usize>(
    gltf: &mut Gltf,
    (node, path): (usize, &str),
    interpolation: &str,
    times: &[f32],
    values: &[[f32; N]],
) {
    let input = gltf.accessor(bytemuck::cast_slice(times), F32, "SCALAR", times.len());
    let output = gltf.floats(values);
    let animation = json!({
        "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
    });
    let all = gltf.json["animations"].as_array().into_iter().flatten().cloned();
    gltf.json["animations"] = all.chain([animation]).collect();
}

fn scene(gltf: &Gltf) -> Scene {
    Scene::from_model(gltf.load().unwrap()).unwrap()
}

/// The floor's height at each of these times.
fn heights<const N: usize>(gltf: &Gltf, times: [f64; N]) -> [f32; N] {
    let scene = scene(gltf);
    times.map(|seconds| scene.objects[0].trajectory.pose_at(seconds).position.y)
}

fn lift(interpolation: &str, times: &[f32], heights: &[f32]) -> Gltf {
    let mut gltf = Gltf::floor();
    let values: Vec<_> = heights.iter().map(|&height| [0.0, height, 0.0]).collect();
    key(&mut gltf, (0, "translation"), interpolation, times, &values);
    gltf
}

#[test]
fn each_interpolation_gives_the_value_of_the_specification() {
    let times = [0.0, 1.0, 1.5, 2.0, 3.0, 9.0];
    assert_eq!(heights(&lift("STEP", &[1.0, 3.0], &[2.0, 6.0]), times), [2., 2., 2., 2., 6., 6.]);
    assert_eq!(heights(&lift("LINEAR", &[1.0, 3.0], &[2.0, 6.0]), times), [2., 2., 3., 4., 6., 6.]);
    // The slopes and values of t³, which a cubic spline follows exactly.
    let cubic = lift("CUBICSPLINE", &[1.0, 3.0], &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]);
    assert_eq!(heights(&cubic, times), [1.0, 1.0, 3.375, 8.0, 27.0, 27.0]);
}

#[test]
fn keys_that_end_where_they_began_repeat_and_playback_says_otherwise() {
    let cycle = lift("LINEAR", &[0.0, 2.0, 4.0], &[0.0, 4.0, 0.0]);
    assert_eq!(heights(&cycle, [5.0, 4e6 + 2.5]), [2.0, 3.0]);
    for (playback, height) in
        [("auto", 4.0), ("once", 4.0), ("loop", 1.0), ("ping_pong", 3.0), ("none", 0.0)]
    {
        let mut gltf = lift("LINEAR", &[0.0, 2.0], &[0.0, 4.0]);
        gltf.json["scenes"][0]["extras"] = json!({ "playback": playback });
        assert_eq!(heights(&gltf, [2.5]), [height], "{playback}");
    }
}

#[test]
fn keys_that_change_nothing_place_a_node_and_leave_it_still() {
    let gltf = lift("LINEAR", &[0.0, 2.0], &[3.0, 3.0]);
    assert!(scene(&gltf).objects[0].trajectory.is_still());
    assert_eq!(corners(&gltf.load().unwrap())[0][0].y, 3.0);
}

#[test]
fn nested_keyframed_nodes_are_where_the_product_of_their_transforms_puts_them() {
    let mut rng = fastrand::Rng::with_seed(13);
    for case in 0..40 {
        let mut vector = |size: f32| Vec3::from([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * size));
        let mut gltf = Gltf::floor();
        // The last node's own scale may be uneven: it is only above a turn that one would shear.
        let scales = [vector(1.0).signum() * 2.0, vector(1.0).signum() * 0.7, vector(3.0)];
        gltf.json["nodes"] = json!([
            { "children": [1], "scale": scales[0] },
            { "children": [2], "scale": scales[1] },
            { "mesh": 0, "scale": scales[2] },
        ]);
        let mut expected = Affine3A::IDENTITY;
        let seconds = 0.05 * case as f32;
        for (node, scale) in scales.into_iter().enumerate() {
            let ends = [vector(5.0), vector(5.0)];
            let turns = [vector(2.0), vector(2.0)].map(Quat::from_scaled_axis);
            key(&mut gltf, (node, "translation"), "LINEAR", &[0.0, 2.0], &ends.map(Into::into));
            key(
                &mut gltf,
                (node, "rotation"),
                "LINEAR",
                &[0.0, 2.0],
                &turns.map(|it| it.to_array()),
            );
            let (at, turn) =
                (ends[0].lerp(ends[1], seconds / 2.0), turns[0].slerp(turns[1], seconds / 2.0));
            expected *= Affine3A::from_scale_rotation_translation(scale, turn, at);
        }
        let scene = scene(&gltf);
        let (object, corner) = (&scene.objects[0], Vec3::new(1.0, 0.0, 1.0));
        let stored = serde_json::to_string(&object.trajectory).unwrap();
        let trajectory: Trajectory = serde_json::from_str(&stored).unwrap();
        assert_eq!(trajectory, object.trajectory);
        let (_, in_object) = object.model.as_ref().unwrap().parts().next().unwrap();
        let solid = trajectory.pose_at(seconds.into()).point(in_object.transform_point3(corner));
        let drawn = scene.levels[0].node_transform(2, seconds.into()).transform_point3(corner);
        let expected = expected.transform_point3(corner);
        assert!(solid.distance(expected) < 2e-3 && drawn.distance(expected) < 2e-3, "case {case}");
    }
}

#[test]
fn the_instances_of_a_keyframed_node_move_with_it() {
    let mut gltf = Gltf::floor();
    let translations = gltf.floats(&[[0.0; 3], [10.0, 0.0, 0.0]]);
    gltf.instance(json!({ "TRANSLATION": translations }));
    let quarter = Quat::from_rotation_y(90f32.to_radians()).to_array();
    let ends = [[0.0; 4], [0.0, 0.0, 0.0, 1.0], [0.0; 4], [0.0; 4], quarter, [0.0; 4]];
    key(&mut gltf, (0, "rotation"), "CUBICSPLINE", &[0.0, 2.0], &ends);
    let object = &scene(&gltf).objects[0];
    assert_eq!(object.shape.as_ref().unwrap().bounds().max.x, 11.0);
    let far = object.trajectory.pose_at(1.0).point(Vec3::X * 10.0);
    assert!(far.distance(Vec3::new(1.0, 0.0, -1.0).normalize() * 10.0) < 1e-4, "{far}");
}

#[test]
fn the_animated_mesh_of_a_pickup_stays_a_part_of_it() {
    let mut gltf = lift("LINEAR", &[0.0, 1.0], &[0.0, 1.0]);
    gltf.json["nodes"] = json!([{ "mesh": 0 }, { "children": [0], "extras": { "pickup": true } }]);
    gltf.json["scenes"][0]["nodes"] = json!([1]);
    let scene = scene(&gltf);
    assert!(scene.objects.is_empty() && scene.pickups[0].model.is_some());
}

#[test]
fn keys_that_cannot_be_played_only_warn() {
    let warning = |gltf: &Gltf| scene(gltf).warnings[0].to_string();
    assert!(warning(&lift("LINEAR", &[2.0, 1.0], &[0.0, 1.0])).contains("in order of time"));
    assert!(
        warning(&lift("LINEAR", &[0.0, 1.0], &[0.0, f32::NAN, 1.0])).contains("3 values for 2")
    );
    assert!(warning(&lift("LINEAR", &[0.0, 1.0], &[0.0, f32::NAN])).contains("finite"));
    let mut gltf = Gltf::floor();
    key(&mut gltf, (0, "scale"), "LINEAR", &[0.0, 1.0], &[[1.0; 3], [2.0; 3]]);
    assert!(warning(&gltf).contains("\"Floor\" keeps one shape"));
    gltf.json["animations"] = json!([{ "channels": 7 }]);
    assert!(warning(&gltf).contains("animation #0"));
}

#[test]
fn a_nodes_own_morph_weights_replace_its_meshs() {
    let mut gltf = Gltf::floor();
    let targets = [[0.0, 2.0, 0.0], [0.0, 10.0, 0.0]].map(|offset| gltf.floats(&[offset; 4]));
    gltf.primitive()["targets"] = targets.map(|index| json!({ "POSITION": index })).into();
    gltf.json["meshes"][0]["weights"] = json!([1, 0.5]);
    gltf.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "weights": [-1, 0] }]);
    gltf.json["scenes"] = Value::Array(Vec::new());
    let heights: Vec<_> = corners(&gltf.load().unwrap()).iter().map(|all| all[0].y).collect();
    assert_eq!(heights, [7.0, 7.0, -2.0, -2.0]);
}

#[test]
fn a_skin_blends_its_joints_and_a_mirrored_one_still_faces_out() {
    let posed = |scale: [f32; 3]| -> Model {
        let mut gltf = Gltf::floor();
        let joints = gltf.accessor(&[0, 1, 0, 0].repeat(4), U8, "VEC4", 4);
        let weights = gltf.floats(&[Vec4::new(0.75, 0.25, 0.0, 0.0).to_array(); 4]);
        let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y * 4.0)];
        let binds = binds.map(|bind| bind.to_cols_array());
        let binds = gltf.accessor(bytemuck::cast_slice(&binds), F32, "MAT4", 2);
        gltf.primitive()["attributes"] =
            json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
        gltf.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]);
        gltf.json["nodes"] = json!([
            { "mesh": 0, "skin": 0, "translation": [50, 50, 50] },
            { "children": [2], "scale": scale },
            { "translation": [0, 12, 0] },
        ]);
        gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
        gltf.load().unwrap()
    };
    assert_eq!(corners(&posed([1.0; 3]))[0][2], Vec3::new(1.0, 2.0, 1.0));
    assert_eq!(facing(&posed([-2.0, 1.0, 1.0])), Vec3::Y * 2.0);
}

#[test]
fn a_key_that_holds_a_scale_overrules_the_nodes_own() {
    let mut gltf = Gltf::floor();
    key(&mut gltf, (0, "scale"), "LINEAR", &[0.0, 1.0], &[[2.0; 3], [2.0; 3]]);
    let bounds = gltf.load().unwrap().triangles(Affine3A::IDENTITY).bounds();
    assert_eq!(bounds.max, Vec3::new(2.0, 0.0, 2.0));
}

#[test]
fn a_mesh_with_no_joints_is_placed_as_if_its_node_had_no_skin() {
    let mut gltf = Gltf::floor();
    gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [10, 0, 0] }, {}]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.json["skins"] = json!([{ "joints": [1] }]);
    let bounds = gltf.load().unwrap().triangles(Affine3A::IDENTITY).bounds();
    assert_eq!(bounds.min, Vec3::new(10.0, 0.0, 0.0));
}

/// A floor that is skinned to node 2, which is a child of node 1.
fn skinned_floor() -> Gltf {
    let mut gltf = Gltf::floor();
    let joints = gltf.accessor(&[0; 16], U8, "VEC4", 4);
    let weights = gltf.floats(&[[1.0, 0.0, 0.0, 0.0]; 4]);
    gltf.primitive()["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    gltf.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "translation": [10, 0, 0] }, { "children": [2] }, {}]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    gltf.json["skins"] = json!([{ "joints": [2] }]);
    gltf
}

#[test]
fn a_skinned_node_places_those_of_its_primitives_that_have_no_joints() {
    let mut gltf = skinned_floor();
    let loose = Gltf::floor().primitive().clone();
    gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(loose);
    let bounds = gltf.load().unwrap().triangles(Affine3A::IDENTITY).bounds();
    assert_eq!((bounds.min, bounds.max), (Vec3::ZERO, Vec3::new(11.0, 0.0, 1.0)));
}

#[test]
fn keys_above_the_joints_warn_unless_they_carry_the_skin_too() {
    let mut gltf = skinned_floor();
    key(&mut gltf, (1, "translation"), "LINEAR", &[0.0, 1.0], &[[0.0; 3], [1.0; 3]]);
    assert_eq!(scene(&gltf).warnings.len(), 1);
    gltf.json["nodes"][1]["children"] = json!([0, 2]);
    gltf.json["scenes"][0]["nodes"] = json!([1]);
    assert_eq!(scene(&gltf).warnings, []);
}

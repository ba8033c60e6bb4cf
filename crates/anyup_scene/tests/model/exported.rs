//! Files as Blender 5 and gltfpack write them, and small ones written from the specification.

use anyup::glam::{Affine3A, Vec3};
use anyup::grass::Lawn;
use anyup::gravity::Gravity;
use anyup_scene::model::Model;
use anyup_scene::{Object, Scene, Simulation};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/model/exported");

fn scene(name: &str) -> Scene {
    let scene = Scene::load(format!("{FOLDER}/{name}")).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(scene.warnings, []);
    scene
}

/// The file as the model of an object with these further `keys`.
fn placed(name: &str, keys: &str) -> Scene {
    let text = format!("[[object]]\nmodel = '{name}'\n{keys}");
    Scene::from_text(&text, format!("{FOLDER}/scene.toml")).unwrap()
}

/// Where the first mover stands after `seconds`.
fn standing(scene: Scene, seconds: f64) -> Vec3 {
    let mut simulation = Simulation::new(scene).unwrap();
    simulation.run(seconds);
    assert!(simulation.actors()[0].is_grounded());
    simulation.actors()[0].pose().position
}

fn corners(name: &str) -> [Vec3; 2] {
    let model = Model::load(format!("{FOLDER}/{name}")).unwrap();
    let bounds = model.triangles(Affine3A::IDENTITY).bounds();
    [bounds.min, bounds.max]
}

#[test]
fn paint_that_the_material_ignores_still_thins_the_lawn() {
    let simulation = Simulation::new(scene("painted_with_material.glb")).unwrap();
    let blades: usize = simulation.lawns().map(Lawn::len).sum();
    assert!((1700..1860).contains(&blades), "{blades}");
    assert!(simulation.scene().levels[0].model.meshes[0].primitives[0].colors[0].x == 1.0);
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_alone() {
    assert_eq!(corners("skinned.glb"), [Vec3::new(19.5, -0.5, -0.5), Vec3::new(20.5, 0.5, 0.5)]);
}

#[test]
fn default_morph_weights_shape_a_mesh() {
    assert_eq!(corners("default_morph.gltf").map(|corner| corner.y), [3.0; 2]);
}

#[test]
fn a_start_that_is_placed_twice_gets_two_names() {
    let names = |scene: Scene| scene.movers.into_iter().map(|it| it.name).collect::<Vec<_>>();
    assert_eq!(names(scene("start_placed_twice.glb")), ["Fox", "Enemy", "Enemy 2"]);
    assert_eq!(
        names(placed("start_placed_twice.glb", "[[walker]]\nname = 'Enemy'\ncount = 2")),
        ["Fox", "Enemy", "Enemy 3", "Enemy 1", "Enemy 2"]
    );
}

#[test]
fn a_keyframed_lift_rises_with_its_rider_whichever_way_is_up() {
    for (keys, up) in [
        ("", Vec3::Y),
        ("rotation = [0, 0, 90]\ngravity = 'directional'", Vec3::NEG_X),
        ("rotation = [180, 0, 0]\nscale = [-1, 2, 1]\ngravity = 'directional'", Vec3::NEG_Y * 2.0),
    ] {
        let at_rest =
            standing(placed("keyframed_lift.glb", &format!("{keys}\nplayback = 'none'")), 2.0);
        let risen = standing(placed("keyframed_lift.glb", keys), 4.0) - at_rest;
        assert!(risen.distance(up * 5.0) < 0.02, "{keys}: {risen}");
    }
}

#[test]
fn a_level_means_the_same_after_gltfpack() {
    let (packed, plain) = (scene("halo_gltfpack.glb"), crate::blender::halo());
    let summary = |scene: &Scene| {
        let line = |object: &Object| {
            let triangles = object.model.iter().flat_map(|nodes| nodes.parts());
            let triangles: usize = triangles.map(|(part, _)| part.triangles.len()).sum();
            let has =
                [object.field.is_some(), object.grass.is_some(), object.trajectory.is_still()];
            format!("{} {triangles} {has:?} {}", object.name, object.terrain.boost)
        };
        let mut lines: Vec<_> = scene.objects.iter().map(line).collect();
        lines.sort();
        lines
    };
    assert_eq!(summary(&packed), summary(&plain));
    let length = |scene: &Scene| scene.route.as_ref().unwrap().length();
    assert!((length(&packed) - length(&plain)).abs() < 0.1);
    crate::blender::assert_plays(packed);
}

#[test]
fn an_accessor_with_no_view_and_a_hidden_floor_can_be_stood_on() {
    for (name, is_drawn) in [("accessor_without_view.gltf", true), ("node_visibility.gltf", false)]
    {
        assert_eq!(scene(name).objects[0].drawn, is_drawn);
        assert!(standing(scene(name), 2.0).length() < 0.02);
    }
}

#[test]
fn a_flat_or_mirrored_scale_leaves_a_fields_direction_as_it_is() {
    assert!(standing(scene("flat_scale_wall.gltf"), 2.0).length() < 0.02);
    let mirrored = scene("mirrored_field.glb");
    let field = mirrored.objects[0].field.as_ref().unwrap();
    assert!(field.pose.vector(Vec3::Y).distance(Vec3::Y) < 1e-6);
}

#[test]
fn a_drawn_curve_pulls_toward_itself() {
    let scene = scene("curve_gravity.glb");
    let mut fields = anyup::gravity::Fields::default();
    let field = scene.objects.iter().find_map(|object| object.field.clone()).unwrap();
    fields.insert(anyup::gravity::FieldId(0), field);
    assert!(fields.at(Vec3::X * 50.0).distance(Vec3::NEG_X * 9.81) < 0.01);
}

#[test]
fn each_gpu_instance_of_a_pickup_is_a_pickup() {
    let keys = "[[object.node]]\nname = 'Coins'\npickup = true\nspin = [0, 90, 0]";
    let scene = placed("instanced_pickups.glb", keys);
    assert_eq!((scene.pickups.len(), scene.objects.len()), (3, 1));
    for (number, pickup) in (1..).zip(&scene.pickups) {
        assert_eq!(pickup.name, format!("Coins {number}"));
        let centre = Vec3::new(0.0, 1.0, -3.0 * number as f32);
        assert_eq!(pickup.trajectory.pose_at(1.0).position, centre);
        let parts: Vec<_> = pickup.model.as_ref().unwrap().parts().collect();
        assert!(parts.len() == 1 && parts[0].1.translation.length() < 1e-5);
    }
}

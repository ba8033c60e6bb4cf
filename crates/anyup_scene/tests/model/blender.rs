//! The level that `examples/blender/halo.py` builds, as Blender exported it.

use std::path::Path;
use std::process::Command;

use anyup::glam::Vec3;
use anyup_scene::{Object, Scene, Simulation};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/blender");

pub(crate) fn halo() -> Scene {
    Scene::load(Path::new(FOLDER).join("halo.glb")).unwrap()
}

fn object<'a>(scene: &'a Scene, name: &str) -> &'a Object {
    scene.objects.iter().find(|object| object.name == name).unwrap()
}

/// Walkers keep to the planet while one catches the other, and racers lap the inside of the ring.
pub(crate) fn assert_plays(scene: Scene) {
    assert!(scene.warnings.is_empty(), "{:?}", scene.warnings);
    let [fox, yak, comet, swift] =
        ["Fox", "Yak", "Comet", "Swift"].map(|name| scene.mover(name).unwrap());
    let mut simulation = Simulation::new(scene).unwrap();
    let at = |simulation: &Simulation, mover: usize| simulation.actors()[mover].pose().position;
    assert!(at(&simulation, fox).distance(at(&simulation, yak)) > 5.0);
    let mut turned = [0.0; 2];
    for _ in 0..20 * 60 {
        let before = [comet, swift].map(|racer| at(&simulation, racer).with_y(0.0));
        simulation.step();
        for (lane, racer) in [comet, swift].into_iter().enumerate() {
            let now = at(&simulation, racer).with_y(0.0);
            assert!((now.length() - 59.0).abs() < 0.5, "{} m from the axis", now.length());
            turned[lane] += before[lane].cross(now).y.atan2(before[lane].dot(now));
        }
    }
    assert!(turned.iter().all(|&angle| angle > 2.0 * std::f32::consts::TAU), "{turned:?}");
    assert!(at(&simulation, fox).distance(at(&simulation, yak)) < 2.1);
    assert!(simulation.actors()[fox].is_grounded() && simulation.actors()[yak].is_grounded());
    let blades: Vec<_> = simulation.lawns().flat_map(|lawn| lawn.blades()).collect();
    let expected = 30.0 * 4.0 * std::f32::consts::PI * 14.0 * 14.0;
    assert!((blades.len() as f32 / expected - 1.0).abs() < 0.05, "{} blades", blades.len());
    let mut by_the_fox =
        blades.iter().filter(|blade| blade.root.distance(at(&simulation, fox)) < 0.4);
    assert!(by_the_fox.any(|blade| blade.up.angle_between(blade.direction) > 0.4));
}

#[test]
fn the_exported_level_plays_all_three_mechanics() {
    assert_plays(halo());
}

#[test]
fn its_properties_move_the_lift_and_mark_the_pads() {
    let scene = halo();
    let lift = &object(&scene, "Lift").trajectory;
    let rise = lift.pose_at(4.0).position - lift.start().position;
    assert!(rise.abs_diff_eq(lift.start().vector(Vec3::Y) * 7.0, 1e-3), "{rise}");
    assert!(!object(&scene, "Moon's pull").trajectory.is_still());
    assert_eq!(scene.objects.iter().filter(|object| object.terrain.boost > 0.0).count(), 3);
    assert_eq!(scene.objects.iter().filter(|object| object.grass.is_some()).count(), 1);
}

#[test]
fn a_scene_file_overrides_one_of_its_objects() {
    let scene = Scene::load(Path::new(FOLDER).join("bare.toml")).unwrap();
    let planet = object(&scene, "Planet");
    assert!(planet.grass.is_none() && planet.field.is_some());
    assert_eq!(scene.movers.len(), 4);
}

#[test]
#[ignore = "needs `blender` on the path"]
fn a_fresh_export_plays_too() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("halo.py");
    std::fs::copy(Path::new(FOLDER).join("halo.py"), &script).unwrap();
    let flags = ["--background", "--factory-startup", "--python-exit-code", "1", "--python"];
    assert!(Command::new("blender").args(flags).arg(&script).output().unwrap().status.success());
    assert_plays(Scene::load(folder.path().join("halo.glb")).unwrap());
}

//! What users stored with a release still opens, holds what it held, and plays on.
//!
//! Each folder here holds files that the release of its name wrote. They are never made again.
//! In `yard.toml` they were saved at 2 s, and in `oval.toml` at 14 s.

mod cuts;
mod files;
mod snapshots;
mod states;

use std::path::PathBuf;

use anyup::glam::Vec3;
use anyup_scene::{Scene, Simulation};
use serde::de::DeserializeOwned;

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "released", "dbf7906", name].iter().collect()
}

fn scene(name: &str) -> Scene {
    Scene::load(path(name)).unwrap()
}

/// The scene of this name, `seconds` after its start.
fn played(name: &str, seconds: f64) -> Simulation {
    let mut simulation = Simulation::new(scene(name)).unwrap();
    simulation.run(seconds);
    simulation
}

fn json<T: DeserializeOwned>(name: &str) -> T {
    serde_json::from_slice(&std::fs::read(path(&format!("{name}.json"))).unwrap()).unwrap()
}

/// One save, read from JSON, from JSON with its keys sorted, and from bincode.
fn in_each_format<T: DeserializeOwned>(name: &str) -> [T; 3] {
    let bytes = std::fs::read(path(&format!("{name}.bincode"))).unwrap();
    [json(name), serde_json::from_value(json(name)).unwrap(), bincode::deserialize(&bytes).unwrap()]
}

#[track_caller]
fn assert_near(found: Vec3, right: [f32; 3], within: f32) {
    assert!(found.distance(right.into()) <= within, "{found} is not within {within} of {right:?}");
}

/// The yard's mower cut a half disc of radius 2 m in front of it, at -10 along X.
#[track_caller]
fn assert_mown(lawn: &anyup::grass::Lawn) {
    let (mut short, mut long) = (0, 0);
    for blade in lawn.blades() {
        let offset = blade.root - Vec3::X * -10.0;
        if offset.length() < 1.7 && offset.z < -0.3 {
            assert!(blade.height < 0.15, "the blade at {} is not cut", blade.root);
            short += 1;
        } else if offset.length() > 2.3 || offset.z > 0.3 {
            assert!(blade.height > 0.15, "the blade at {} is cut", blade.root);
            long += 1;
        }
    }
    assert!(short > 100 && long > 900, "{short} short and {long} long blades");
}

//! What both fuzz targets share.

use std::path::Path;
use std::sync::LazyLock;

use anyup_scene::{Object, Scene, SceneError, Simulation};
use tempfile::TempDir;

/// Larger scenes are within the limits, but would leave the fuzzer no time.
const MOST_BLADES: f64 = 20_000.0;
const MOST_MOVERS: usize = 16;
const TICKS: usize = 3;

/// The only folder that a target reads. It holds one level, `halo.glb`.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let level = include_bytes!("../../examples/blender/halo.glb");
        std::fs::write(folder.path().join("halo.glb"), level).unwrap();
        folder
    });
    FOLDER.path()
}

/// A refusal must name its file, and a scene that loads must run with no NaN.
pub fn check(loaded: Result<Scene, SceneError>) {
    let scene = match loaded {
        Ok(scene) => scene,
        Err(error) => return assert!(error.place().file.is_some(), "no file is named: {error}"),
    };
    let blades = |object: &Object| Some(object.grass?.blades_on(object.shape.as_ref()?));
    let blades: f64 = scene.objects.iter().filter_map(blades).sum();
    if blades > MOST_BLADES || scene.movers.len() > MOST_MOVERS {
        return;
    }
    let Ok(mut simulation) = Simulation::new(scene) else { return };
    for _ in 0..TICKS {
        simulation.step();
    }
    for actor in simulation.actors() {
        let pose = actor.pose();
        assert!(pose.position.is_finite() && pose.rotation.is_finite(), "{pose:?}");
        assert!(actor.velocity().is_finite(), "{}", actor.velocity());
    }
}

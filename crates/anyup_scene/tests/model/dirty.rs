//! The same play on a clean mesh and on a dirty copy of it.

use anyup::glam::{Vec2, Vec3};
use anyup::surface::TriMesh;
use anyup_scene::{Scene, Simulation};
use serde_json::{Value, json};

use crate::builder::Gltf;

/// `clean` with every vertex split and up to 2 mm astray, a third of its triangles flipped, and
/// some doubled or collapsed.
fn soiled(clean: &[[Vec3; 3]]) -> Vec<[Vec3; 3]> {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut dirty = Vec::new();
    for corners in clean {
        let [a, b, c] =
            corners.map(|at| at + (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * 0.002);
        dirty.push(if rng.u8(..3) == 0 { [a, c, b] } else { [a, b, c] });
        match rng.u8(..20) {
            0 => dirty.push([c, b, a]),
            1 => dirty.push([a, b, b]),
            _ => {}
        }
    }
    dirty
}

/// Where the one mover of `rest`, the scene after its model, is at each tick. It must stay grounded.
fn path_on(triangles: &[[Vec3; 3]], rest: &str) -> Vec<Vec3> {
    let (folder, mut gltf) = (tempfile::tempdir().unwrap(), Gltf::floor());
    let corners: Vec<_> = triangles.as_flattened().iter().map(Vec3::to_array).collect();
    gltf.primitive()["attributes"]["POSITION"] = json!(gltf.floats(&corners));
    gltf.primitive()["indices"] = Value::Null;
    std::fs::write(folder.path().join("level.glb"), gltf.glb()).unwrap();
    let text = format!("[[object]]\nmodel = 'level.glb'\n{rest}");
    let scene = Scene::from_text(&text, folder.path().join("scene.toml")).unwrap();
    let mut simulation = Simulation::new(scene).unwrap();
    let step = |tick| {
        simulation.step();
        assert!(simulation.actors()[0].is_grounded(), "tick {tick}");
        simulation.actors()[0].pose().position
    };
    (0..600).map(step).collect()
}

/// The furthest that a mover on a dirty copy of `mesh` gets from one on the mesh itself, in metres.
fn parting(mesh: &TriMesh, rest: &str) -> f32 {
    let clean: Vec<_> = mesh.triangles().collect();
    let (on_clean, on_dirty) = (path_on(&clean, rest), path_on(&soiled(&clean), rest));
    assert!(on_clean.iter().any(|at| at.distance(on_clean[0]) > 19.0), "it reaches the far side");
    on_clean.iter().zip(on_dirty).map(|(clean, dirty)| clean.distance(dirty)).fold(0.0, f32::max)
}

#[test]
fn a_walker_goes_round_a_dirty_planet_as_round_a_clean_one() {
    let rest =
        "gravity = 'surface'\n[[walker]]\nposition = [0, 10, 0]\ninput = [{ at = 0, forward = 1 }]";
    let parting = parting(&TriMesh::icosphere(10.0, 3), rest);
    assert!(parting < 0.05, "{parting} m after 60 m");
}

#[test]
fn a_racer_rides_a_dirty_drum_as_it_rides_a_clean_one() {
    let drum = TriMesh::lathe(&[Vec2::new(50.0, -30.0), Vec2::new(50.0, 30.0)], 64);
    let rest = "[[racer]]\nposition = [49, 0, 0]\nup = [-1, 0, 0]\ntop_speed = 100\nstart_speed = 100\n\
                input = [{ at = 0, throttle = 1 }]";
    let parting = parting(&drum, rest);
    assert!(parting < 0.5, "{parting} m after 1 km");
}

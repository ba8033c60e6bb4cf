//! Running scenes, and writing small levels to run.

use std::fs;
use std::path::{Path, PathBuf};

use anyup::glam::{Quat, Vec3};
use anyup::world::Handle;
use anyup::world::stage::Touch;
use anyup_scene::{Actor, Scene, SceneError, Simulation};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A floor whose top is at y = 0.
pub(crate) const FLOOR: &str = "[[object]]\nbox = [4000, 2, 4000]\nposition = [0, -1, 0]\n";
/// A planet of radius 10 round the origin.
pub(crate) const PLANET: &str = "[[object]]\nsphere = 10\ngravity = 'point'\n";

#[track_caller]
pub(crate) fn scene(text: &str) -> Scene {
    text.parse().unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

#[track_caller]
pub(crate) fn refusal(text: &str) -> SceneError {
    Scene::from_text(text, "bad.toml").expect_err(text)
}

#[track_caller]
pub(crate) fn run(text: &str, seconds: f64) -> Simulation {
    let mut simulation = Simulation::new(scene(text)).unwrap().with_views();
    simulation.run(seconds);
    simulation
}

/// The first mover after each tick.
#[track_caller]
pub(crate) fn follow(text: &str, seconds: f64) -> Vec<Actor> {
    let mut simulation = run(text, 0.0);
    let tick = |_| {
        simulation.step();
        simulation.actors()[0].clone()
    };
    (0..scene(text).ticks_in(seconds)).map(tick).collect()
}

/// Who first came to each of `triggers`, and when.
pub(crate) fn touches(simulation: &Simulation, triggers: &[Handle]) -> Vec<Option<Touch>> {
    triggers.iter().map(|&trigger| simulation.world().reached_by(trigger).unwrap()).collect()
}

pub(crate) fn up(actor: &Actor) -> Vec3 {
    actor.pose().vector(Vec3::Y)
}

pub(crate) fn most(actors: &[Actor], measure: impl Fn(&Actor) -> f32) -> f32 {
    actors.iter().map(measure).fold(f32::MIN, f32::max)
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub(crate) fn assert_about(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

/// The same scene is tried the right way up, upside down and aslant.
pub(crate) fn turns() -> [Quat; 3] {
    [
        Quat::IDENTITY,
        Quat::from_xyzw(0.0, 0.0, 1.0, 0.0),
        Quat::from_scaled_axis(Vec3::new(0.9, -1.7, 0.4)),
    ]
}

/// A file of the corpus.
pub(crate) fn corpus(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("ANYUP_CORPUS").expect("ANYUP_CORPUS is set")).join(name)
}

/// Holds `text` against a file of the repository, or with `ANYUP_UPDATE` set, writes it there.
#[track_caller]
pub(crate) fn assert_pinned(path: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("ANYUP_UPDATE").is_some() {
        return fs::write(path, text).unwrap();
    }
    let pinned =
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let differing = text.lines().find(|line| !pinned.lines().any(|old| old == *line));
    assert!(
        pinned.lines().eq(text.lines()),
        "{} is out of date ({differing:?}); if that is meant, run `ANYUP_UPDATE=1 cargo test --test scene pinned`",
        path.display()
    );
}

/// The meshes of every level written here.
pub(crate) mod mesh {
    /// Two metres wide.
    pub(crate) const CUBE: usize = 0;
    /// The edges of a square 200 m wide in the XZ plane, in no order.
    pub(crate) const LOOP: usize = 1;
    /// A square 2 m wide that faces +Y, red at +X and with no red at -X.
    pub(crate) const PAINTED: usize = 2;
    /// Three edges from one vertex.
    pub(crate) const FORK: usize = 3;
}

/// A folder that holds `level.gltf`.
pub(crate) struct Level(TempDir);

impl Level {
    pub(crate) fn new(nodes: Value) -> Self {
        Self::with_extras(nodes, json!({}))
    }

    pub(crate) fn with_extras(nodes: Value, extras: Value) -> Self {
        let corners =
            (0..8).map(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        let square = |half: f32| {
            [[-half, 0.0, -half], [-half, 0.0, half], [half, 0.0, half], [half, 0.0, -half]]
        };
        let colors = [[0.0, 1.0, 0.0], [0.0, 1.0, 0.0], [1.0; 3], [1.0; 3]];
        let vectors: [Vec<[f32; 3]>; 4] =
            [corners.collect(), square(100.0).into(), square(1.0).into(), colors.into()];
        let sides =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let cube = sides.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect();
        let indices: [Vec<u8>; 4] =
            [cube, vec![2, 3, 1, 0, 0, 3, 2, 1], vec![0, 1, 2, 0, 2, 3], vec![0, 1, 0, 2, 0, 3]];

        let floats = vectors.iter().map(|list| {
            (
                list.as_flattened().iter().flat_map(|x| x.to_le_bytes()).collect(),
                list.len(),
                "VEC3",
                5126,
            )
        });
        let data: Vec<(Vec<u8>, _, _, _)> =
            floats.chain(indices.map(|list| (list.clone(), list.len(), "SCALAR", 5121))).collect();
        let uri = |bytes| {
            format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
        };
        let each = |make: &dyn Fn(usize) -> Value| (0..data.len()).map(make).collect::<Value>();
        let all = nodes.as_array().unwrap();
        let is_child = |index: &usize| {
            all.iter().any(|node| {
                node["children"].as_array().is_some_and(|children| children.contains(&json!(index)))
            })
        };
        let document = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": (0..all.len()).filter(|index| !is_child(index)).collect::<Vec<_>>(), "extras": extras }],
            "nodes": nodes,
            "buffers": each(&|at| json!({ "byteLength": data[at].0.len(), "uri": uri(&data[at].0) })),
            "bufferViews": each(&|at| json!({ "buffer": at, "byteLength": data[at].0.len() })),
            "accessors": each(&|at| json!({ "bufferView": at, "count": data[at].1, "type": data[at].2, "componentType": data[at].3 })),
            "meshes": [
                { "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 4 }] },
                { "primitives": [{ "attributes": { "POSITION": 1 }, "indices": 5, "mode": 1 }] },
                { "primitives": [{ "attributes": { "POSITION": 2, "COLOR_0": 3 }, "indices": 6 }] },
                { "primitives": [{ "attributes": { "POSITION": 1 }, "indices": 7, "mode": 1 }] },
            ],
        });
        let level = Self(TempDir::new().unwrap());
        fs::write(level.path("level.gltf"), document.to_string()).unwrap();
        level
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn load(&self) -> Result<Scene, SceneError> {
        Scene::load(self.path("level.gltf"))
    }

    /// The level as the model of an object with these further `keys`.
    pub(crate) fn load_with(&self, keys: &str) -> Result<Scene, SceneError> {
        Scene::from_text(
            &format!("[[object]]\nmodel = 'level.gltf'\n{keys}"),
            self.path("scene.toml"),
        )
    }
}

//! From a level's file to its first tick.

use std::f32::consts::TAU;
use std::io::Write;

use anyup::glam::Vec3;
use anyup_scene::{Scene, Simulation};
use serde_json::json;
use tempfile::NamedTempFile;

use crate::memory::weigh;
use crate::row::Row;
use crate::timing::{Timing, interleave};

const MILLION: usize = 1_000_000;
const MOST_SECONDS: f64 = 2.0;
/// What counts as in step: how much more a triangle may cost in a level ten times the size.
const MOST_GROWTH: f64 = 1.3;

/// How the level's vertices are shared.
#[derive(Clone, Copy, PartialEq)]
enum Shading {
    Smooth,
    /// Each triangle has three of its own, as in a flat-shaded export.
    Flat,
}

pub(crate) fn run() -> Vec<Row> {
    let [small, large] = [MILLION, 10 * MILLION].map(|triangles| level(triangles, Shading::Smooth));
    let flat = level(MILLION, Shading::Flat);
    let [small_time, flat_time] =
        interleave(5, [&mut || drop(open(&small)), &mut || drop(open(&flat))]);
    let [large_time] = interleave(3, [&mut || drop(open(&large))]);
    let [small_peak, large_peak] = [&small, &large].map(|file| weigh(|| open(file)).peak);

    let ready = |work: &str, time: Timing| {
        Row::figure(work, time)
            .with_target(&format!("under {MOST_SECONDS} s"), time.median < MOST_SECONDS)
    };
    let growth = large_peak as f64 / (10 * small_peak) as f64;
    let memory =
        format!("{} MB, against {} MB for 1 million", large_peak / MILLION, small_peak / MILLION);
    vec![
        ready("1 million triangles with surface gravity, from file to first tick", small_time),
        ready("the same, flat-shaded", flat_time),
        Row::costs(
            "10 million triangles, per million",
            large_time.per(10),
            "1 million",
            small_time,
            MOST_GROWTH,
        ),
        Row::figure("peak memory while loading 10 million", memory)
            .with_target(&format!("at most {MOST_GROWTH}× per triangle"), growth <= MOST_GROWTH),
    ]
}

fn open(level: &NamedTempFile) -> Simulation {
    let scene = Scene::load(level.path()).expect("the level is valid");
    let mut simulation = Simulation::new(scene).expect("the level is valid");
    simulation.run(0.5);
    assert!(simulation.actors()[0].is_grounded(), "the walker stands on the level");
    simulation
}

/// A `.glb` of a bumpy ring-shaped world with a walker on it. Its triangles are about a metre
/// long, however many there are.
fn level(triangles: usize, shading: Shading) -> NamedTempFile {
    let across = (triangles as f64 / 8.0).sqrt().ceil() as u32;
    let (round, tube) = (4 * across, across as f32 / TAU);
    let normal = |vertex: u32| {
        let (a, b) = (
            TAU * (vertex / across) as f32 / round as f32,
            TAU * (vertex % across) as f32 / across as f32,
        );
        Vec3::new(a.cos() * b.sin(), b.cos(), a.sin() * b.sin())
    };
    let position = |vertex: u32| {
        let angle = TAU * (vertex / across) as f32 / round as f32;
        let plain = Vec3::new(angle.cos(), 0.0, angle.sin()) * 4.0 * tube + normal(vertex) * tube;
        plain + normal(vertex) * 0.5 * (0.3 * plain.x).sin() * (0.3 * plain.z).sin()
    };
    let quad = |vertex: u32| {
        let at = |i, j| (vertex / across + i) % round * across + (vertex + j) % across;
        [at(0, 0), at(1, 1), at(0, 1), at(0, 0), at(1, 0), at(1, 1)]
    };
    let mut vertices: Vec<u32> = (0..round * across).collect();
    let mut indices: Vec<u32> = vertices.iter().copied().flat_map(quad).collect();
    if shading == Shading::Flat {
        let in_order = (0..indices.len() as u32).collect();
        vertices = std::mem::replace(&mut indices, in_order);
    }

    let vectors = vertices.iter().flat_map(|&vertex| [position(vertex), normal(vertex)]);
    let mut binary: Vec<u8> =
        vectors.flat_map(|vector| vector.to_array()).flat_map(f32::to_le_bytes).collect();
    let vertex_bytes = binary.len();
    binary.extend(indices.iter().flat_map(|index| index.to_le_bytes()));
    let vectors = |offset: usize| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3", "count": vertices.len() });
    let json = json!({
        "asset": { "version": "2.0" },
        "nodes": [
            { "name": "World", "mesh": 0, "extras": { "gravity": "surface" } },
            { "name": "Fox", "translation": position(0) + Vec3::Y * 0.1, "extras": { "start": "walker" } },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }] }],
        "accessors": [
            vectors(0),
            vectors(12),
            { "bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices.len() },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": vertex_bytes, "byteStride": 24 },
            { "buffer": 0, "byteOffset": vertex_bytes, "byteLength": 4 * indices.len() },
        ],
        "buffers": [{ "byteLength": binary.len() }],
    });
    save_glb(json.to_string().into_bytes(), &binary).expect("a temporary file can be written")
}

fn save_glb(mut json: Vec<u8>, binary: &[u8]) -> std::io::Result<NamedTempFile> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    let mut file = NamedTempFile::with_suffix(".glb")?;
    for part in [header.as_flattened(), &json, &word(binary.len()), b"BIN\0", binary] {
        file.write_all(part)?;
    }
    Ok(file)
}

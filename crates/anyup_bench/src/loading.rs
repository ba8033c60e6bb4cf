//! From a level's file to its first tick.

use std::f32::consts::TAU;

use anyup::glam::Vec3;
use anyup_scene::{Scene, Simulation};
use tempfile::NamedTempFile;

use crate::glb::Export;
use crate::memory::weigh;
use crate::row::Row;
use crate::timing::{Timing, interleave};
use crate::walkers::bumpy_ball;

const MILLION: usize = 1_000_000;
const MOST_SECONDS: f64 = 2.0;
/// What counts as in step: how much more a triangle may cost in a level ten times the size.
const MOST_GROWTH: f64 = 1.3;

/// How the level's vertices are shared.
#[derive(Clone, Copy)]
enum Shading {
    Smooth,
    /// Each triangle has three of its own, as in a flat-shaded export.
    Flat,
}

/// The memory that a triangle takes, once it is loaded and at the most on the way.
pub(crate) fn memory() -> Vec<Row> {
    const MOST_AT_THE_PEAK: f64 = 200.0;
    let mut rows = crate::walkers::memory();
    let corners = bumpy_ball(8);
    let triangles = corners.len() as f64 / 3.0;
    let export = Export::unwelded(corners.into_iter().map(|it| [it, it.normalize()]).collect());
    let file = export.save("point", &[Vec3::Y * 20.1]);
    let peak = weigh(|| open(&file)).peak as f64 / triangles;
    let work = "peak bytes a triangle, loading a `.glb` of 1.3 million unwelded, with normals";
    rows.push(
        Row::figure(work, format!("{peak:.0}"))
            .with_target(&format!("at most {MOST_AT_THE_PEAK}"), peak <= MOST_AT_THE_PEAK),
    );
    rows
}

pub(crate) fn run() -> Vec<Row> {
    let [small, large] = [MILLION, 10 * MILLION].map(|triangles| level(triangles, Shading::Smooth));
    let flat = level(MILLION, Shading::Flat);
    let [small_time, flat_time] =
        interleave(3, [&mut || drop(open(&small)), &mut || drop(open(&flat))]);
    let (small_peak, mut large_peak) = (weigh(|| open(&small)).peak, 0);
    // A load allocates so seldom that counting takes none of its time.
    let [large_time] = interleave(1, [&mut || large_peak = weigh(|| open(&large)).peak]);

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
    let vertex = |vertex: u32| [position(vertex), normal(vertex)];
    let indices = (0..round * across).flat_map(quad);
    let export = match shading {
        Shading::Smooth => Export {
            vertices: (0..round * across).map(vertex).collect(),
            indices: indices.collect(),
        },
        Shading::Flat => Export::unwelded(indices.map(vertex).collect()),
    };
    export.save("surface", &[position(0) + Vec3::Y * 0.1])
}

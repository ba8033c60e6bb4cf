//! The triangles between the ribs.

use glam::{Vec2, Vec3};

use super::ribs::Rib;
use super::{TrackConfig, TrackPoint};
use crate::surface::Terrain;

/// Faces across a track that is flat throughout. A twisted deck needs several.
const FLAT_COLUMNS: usize = 8;
/// Faces across a track that has a pipe somewhere.
const ROUND_COLUMNS: usize = 24;

/// What a [`Strip`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// Plain deck.
    Deck,
    /// The rails on both sides. They have no thickness, so draw both faces.
    Rail,
    /// Deck that boosts, slows or damages.
    Patch(Terrain),
}

/// Triangles of one kind, for drawing. Strips do not overlap, and are wound to face the racers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strip {
    /// What it is.
    pub part: Part,
    /// Its vertices, in metres.
    pub positions: Vec<Vec3>,
    /// The unit normal at each.
    pub normals: Vec<Vec3>,
    /// For each, `x` runs across the deck from -1 (left) to 1 (right), or up a rail from 0 to 1;
    /// `y` is the distance along the track, in metres.
    pub coordinates: Vec<Vec2>,
    /// Indices into the vertices.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    coordinates: Vec2,
}

/// Adds a band of quads to the strip of `part`. Each rung is a vertex behind and one ahead, and
/// they run from left to right as seen from the front.
fn add_band(strips: &mut Vec<Strip>, part: Part, rungs: impl IntoIterator<Item = [Vertex; 2]>) {
    let index = strips.iter().position(|strip| strip.part == part).unwrap_or_else(|| {
        let (positions, normals, coordinates, triangles) = Default::default();
        strips.push(Strip { part, positions, normals, coordinates, triangles });
        strips.len() - 1
    });
    let strip = &mut strips[index];
    for (count, rung) in rungs.into_iter().enumerate() {
        let here = strip.positions.len() as u32;
        strip.positions.extend(rung.map(|vertex| vertex.position));
        strip.normals.extend(rung.map(|vertex| vertex.normal));
        strip.coordinates.extend(rung.map(|vertex| vertex.coordinates));
        if count > 0 {
            strip.triangles.extend([[here - 2, here, here + 1], [here - 2, here + 1, here - 1]]);
        }
    }
}

fn on_deck(rib: &Rib, across: f32) -> Vertex {
    let (position, normal) = rib.deck(across);
    Vertex { position, normal, coordinates: Vec2::new(across, rib.distance) }
}

/// The vertex a `share` of the way up the rail at the edge `side` (-1 or 1).
fn on_rail(rib: &Rib, side: f32, share: f32, height: f32) -> Vertex {
    let (foot, up) = rib.deck(side);
    Vertex {
        position: foot + up * (share * height),
        normal: up.cross(rib.forward) * side,
        coordinates: Vec2::new(share, rib.distance),
    }
}

pub(super) fn strips(config: &TrackConfig, points: &[TrackPoint], ribs: &[Rib]) -> Vec<Strip> {
    let columns = if ribs.iter().all(Rib::is_flat) { FLAT_COLUMNS } else { ROUND_COLUMNS };
    let across = |column: usize| 2.0 * column as f32 / columns as f32 - 1.0;
    let mut strips = Vec::new();
    let mut stretch_start = &ribs[0];
    for (behind, ahead) in ribs.iter().zip(&ribs[1..]) {
        let point = &points[behind.stretch];
        if behind.stretch != stretch_start.stretch {
            stretch_start = behind;
        }
        if point.gap {
            continue;
        }
        let [left, right] = patch_columns(point, behind.distance - stretch_start.distance, columns);
        let patch = Part::Patch(point.terrain());
        for (part, from, to) in
            [(Part::Deck, 0, left), (patch, left, right), (Part::Deck, right, columns)]
        {
            if from < to {
                let rung = |column| [behind, ahead].map(|rib| on_deck(rib, across(column)));
                add_band(&mut strips, part, (from..=to).map(rung));
            }
        }
        if point.rails.unwrap_or(config.rails) && !(behind.is_pipe() && ahead.is_pipe()) {
            for (side, shares) in [(-1.0, [1.0, 0.0]), (1.0, [0.0, 1.0])] {
                let rung = |share| {
                    [behind, ahead].map(|rib| on_rail(rib, side, share, config.rail_height))
                };
                add_band(&mut strips, Part::Rail, shares.map(rung));
            }
        }
    }
    strips
}

/// The lines of vertices between which a point's patch lies, `along` metres after that point.
fn patch_columns(point: &TrackPoint, along: f32, columns: usize) -> [usize; 2] {
    if point.terrain() == Terrain::default() || point.patch_length.is_some_and(|end| along >= end) {
        return [0, 0];
    }
    let line = |across: f32| libm::roundf(0.5 * (across + 1.0) * columns as f32) as usize;
    let left = line(point.patch_left).min(columns - 1);
    [left, line(point.patch_right).max(left + 1)]
}

//! Smooth normals: at each corner, the mean over the faces that reach it with no crease between.

mod flats;
mod quads;
mod ribbons;

use glam::{DVec3, Vec3};

use super::faces::Faces;
use super::store::{Edge, FaceFlags};
use super::topology::{Topology, agree, next, start};

/// One of the corners that meet at a vertex.
#[derive(Clone, Copy)]
struct Corner {
    index: usize,
    /// -1 if its face is wound against the first of the fan, as across a Möbius strip's seam.
    side: f32,
}

impl Corner {
    /// The two half-edges of its face that end at it.
    fn half_edges(self) -> [usize; 2] {
        [self.index, next(next(self.index))]
    }
}

/// What smoothing finds out about the faces.
pub(super) struct Smoothed {
    /// Each belongs to corners of one vertex.
    pub(super) normals: Vec<Vec3>,
    /// The index of the normal at the start of each half-edge.
    pub(super) of_corner: Vec<u32>,
    pub(super) flags: Vec<FaceFlags>,
}

pub(super) fn smooth(faces: &Faces, topology: &Topology) -> Smoothed {
    let pins = flats::pins(faces, topology);
    let is_flat = |half_edge: &usize| pins.get(half_edge).is_some_and(|pin| pin.is_flat);
    // Two flat faces meet at an edge, however little they bend there.
    let across = |half_edge: usize| {
        topology.smooth_twin(half_edge).filter(|twin| !(is_flat(&half_edge) && is_flat(twin)))
    };
    let diagonals = quads::Diagonals::of(faces, topology);
    let (mut normals, mut of_corner) = (Vec::new(), vec![0; 3 * faces.len()]);
    let mut seen = vec![false; 3 * faces.len()];
    let mut fan = Vec::new();
    let spanning = ribbons::spanning(faces, across);
    for first in 0..seen.len() {
        if seen[first] {
            continue;
        }
        gather_fan(faces, across, first, &mut seen, &mut fan);
        let pinned = |corner: &Corner| -> DVec3 {
            let half_edges = corner.half_edges().into_iter();
            half_edges
                .filter_map(|half_edge| pins.get(&half_edge))
                .map(|pin| pin.normal.as_dvec3())
                .sum()
        };
        let mean = |normal: &dyn Fn(&Corner) -> DVec3| {
            let sum: DVec3 = fan.iter().map(|corner| normal(corner) * f64::from(corner.side)).sum();
            sum.try_normalize().map(DVec3::as_vec3)
        };
        let on_ribbon = || {
            let is_ribbon = fan.iter().all(|corner| spanning[corner.index / 3]);
            is_ribbon.then(|| ribbons::rim_normal(faces, topology, across, &fan)).flatten()
        };
        let usual = || mean(&|corner| weighted(faces, &diagonals, across, corner));
        let (normal, shared) = (mean(&pinned).or_else(on_ribbon).or_else(usual), normals.len());
        normals.extend(normal);
        for corner in &fan {
            of_corner[corner.index] = match normal {
                Some(_) if corner.side > 0.0 => shared,
                _ => {
                    normals.push(normal.map_or(faces.normal(corner.index / 3), |normal| -normal));
                    normals.len() - 1
                }
            } as u32;
        }
    }
    let flags = |face: usize| {
        let edges = [0, 1, 2].map(|edge| 3 * face + edge).map(|half_edge| Edge {
            is_hard: across(half_edge).is_none(),
            is_joined: topology.twin(half_edge).is_some(),
        });
        FaceFlags::new(edges, spanning[face])
    };
    Smoothed { normals, of_corner, flags: (0..faces.len()).map(flags).collect() }
}

/// Fills `fan` with the corners round its vertex that `first` is joined to, edge by edge.
fn gather_fan(
    faces: &Faces,
    across: impl Fn(usize) -> Option<usize>,
    first: usize,
    seen: &mut [bool],
    fan: &mut Vec<Corner>,
) {
    let vertex = start(faces, first);
    fan.clear();
    fan.push(Corner { index: first, side: 1.0 });
    seen[first] = true;
    let mut reached = 0;
    while let Some(&corner) = fan.get(reached) {
        for half_edge in corner.half_edges() {
            let Some(twin) = across(half_edge) else {
                continue;
            };
            let index = if start(faces, twin) == vertex { twin } else { next(twin) };
            if !std::mem::replace(&mut seen[index], true) {
                let alike = agree(faces, half_edge, twin);
                fan.push(Corner { index, side: if alike { corner.side } else { -corner.side } });
            }
        }
        reached += 1;
    }
}

/// A face's normal with Nelson Max's weight, which is exact for vertices on a sphere or a circle
/// however unevenly they are spread. A quad counts as one face, so that a twisted one does not lean
/// toward its diagonal.
fn weighted(
    faces: &Faces,
    diagonals: &quads::Diagonals,
    across: impl Fn(usize) -> Option<usize>,
    corner: &Corner,
) -> DVec3 {
    let at = |half_edge: usize| faces.corner(half_edge).as_dvec3();
    let mut share = 1.0;
    let [forth, back] = corner.half_edges();
    let [ahead, behind] = [(forth, next(forth)), (back, back)].map(|(half_edge, far_end)| {
        let twin = Some(half_edge).filter(|&half_edge| diagonals.has(half_edge)).and_then(&across);
        let twin = twin.filter(|&twin| diagonals.has(twin));
        share *= if twin.is_some() { 0.5 } else { 1.0 };
        at(twin.map_or(far_end, |twin| next(next(twin)))) - at(corner.index)
    });
    ahead.cross(behind) * (share / (ahead.length_squared() * behind.length_squared()))
}

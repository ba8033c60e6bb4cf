//! Smooth normals: at each corner, the mean over the faces that reach it with no crease between.

mod flats;
mod quads;
mod ribbons;

use glam::DVec3;

use super::clean::Face;
use super::topology::{Topology, next, start};
use crate::surface::Facet;

/// One of the corners that meet at a vertex.
#[derive(Clone, Copy)]
struct Corner {
    index: usize,
    /// -1 if its face is wound against the first of the fan, as across a Möbius strip's seam.
    side: f32,
}

impl Corner {
    /// The two half-edges of its face that end at it.
    fn halves(self) -> [usize; 2] {
        [self.index, next(next(self.index))]
    }
}

pub(super) fn facets(faces: &[Face], topology: &Topology) -> Vec<Facet> {
    let pins = flats::pins(faces, topology);
    let is_flat = |half: &usize| pins.get(half).is_some_and(|pin| pin.is_flat);
    // Two flat faces meet at an edge, however little they bend there.
    let across = |half: usize| {
        topology.softly_across(half).filter(|twin| !(is_flat(&half) && is_flat(twin)))
    };
    let diagonals = quads::Diagonals::of(faces, topology);
    let mut facets: Vec<Facet> = faces.iter().map(|face| Facet::lone(face.triangle)).collect();
    let mut seen = vec![false; 3 * faces.len()];
    let mut fan = Vec::new();
    let spanning = ribbons::spanning(faces, across);
    for first in 0..seen.len() {
        facets[first / 3].hard[first % 3] = across(first).is_none();
        facets[first / 3].spans = spanning[first / 3];
        if seen[first] {
            continue;
        }
        gather_fan(faces, across, first, &mut seen, &mut fan);
        let pinned = |corner: &Corner| -> DVec3 {
            let halves = corner.halves().into_iter();
            halves.filter_map(|half| pins.get(&half)).map(|pin| pin.normal.as_dvec3()).sum()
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
        if let Some(normal) = mean(&pinned).or_else(on_ribbon).or_else(usual) {
            for corner in &fan {
                facets[corner.index / 3].normals[corner.index % 3] = normal * corner.side;
            }
        }
    }
    facets
}

/// Fills `fan` with the corners round its vertex that `first` is joined to, edge by edge.
fn gather_fan(
    faces: &[Face],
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
        for half in corner.halves() {
            let Some(twin) = across(half) else {
                continue;
            };
            let index = if start(faces, twin) == vertex { twin } else { next(twin) };
            if !std::mem::replace(&mut seen[index], true) {
                let alike = start(faces, half) != start(faces, twin);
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
    faces: &[Face],
    diagonals: &quads::Diagonals,
    across: impl Fn(usize) -> Option<usize>,
    corner: &Corner,
) -> DVec3 {
    let at = |half: usize| faces[half / 3].triangle.corners[half % 3].as_dvec3();
    let mut share = 1.0;
    let [forth, back] = corner.halves();
    let [ahead, behind] = [(forth, next(forth)), (back, back)].map(|(half, far_end)| {
        let twin = Some(half).filter(|&half| diagonals.has(half)).and_then(&across);
        let twin = twin.filter(|&twin| diagonals.has(twin));
        share *= if twin.is_some() { 0.5 } else { 1.0 };
        at(twin.map_or(far_end, |twin| next(next(twin)))) - at(corner.index)
    });
    ahead.cross(behind) * (share / (ahead.length_squared() * behind.length_squared()))
}

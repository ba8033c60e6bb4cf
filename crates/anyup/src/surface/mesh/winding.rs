//! Making neighbouring faces agree on which side is the front.

use super::faces::Faces;
use super::topology::{Topology, agree};

/// The lead that one winding needs to decide a closed patch, as a share of the patch's area: nine
/// parts in ten against one.
const CLEAR_LEAD: f64 = 0.8;

/// Turns over the faces that are wound against their patch, and counts them.
///
/// A patch is the faces that can be reached from one seed. It stops at an edge with more than two
/// faces, where solids touch and their windings say nothing about each other.
pub(super) fn orient(faces: &mut Faces, topology: &mut Topology) -> usize {
    if !topology.has_winding_conflicts {
        return 0;
    }
    let mut patch = Patch { members: Vec::new(), against_seed: vec![None; faces.len()] };
    let mut flipped = 0;
    for seed in 0..faces.len() {
        if patch.against_seed[seed].is_some() {
            continue;
        }
        patch.gather(faces, topology, seed);
        if patch.can_be_bettered(faces, topology) {
            let seed_is_right = patch.seed_is_right(faces, topology);
            for face in patch.faces().filter(|&face| patch.is_against_seed(face) == seed_is_right) {
                topology.turn_over(faces, face);
                flipped += 1;
            }
        }
    }
    flipped
}

struct Patch {
    /// Its faces, with the seed first.
    members: Vec<u32>,
    /// For each face of this patch or an earlier one, whether it is wound against its seed.
    against_seed: Vec<Option<bool>>,
}

impl Patch {
    fn gather(&mut self, faces: &Faces, topology: &Topology, seed: usize) {
        self.members.clear();
        self.members.push(seed as u32);
        self.against_seed[seed] = Some(false);
        let mut reached = 0;
        while let Some(face) = self.members.get(reached).map(|&face| face as usize) {
            for half_edge in 3 * face..3 * face + 3 {
                if let Some(twin) = topology.manifold_twin(half_edge)
                    && self.against_seed[twin / 3].is_none()
                {
                    self.against_seed[twin / 3] =
                        Some(self.is_against_seed(face) == agree(faces, half_edge, twin));
                    self.members.push((twin / 3) as u32);
                }
            }
            reached += 1;
        }
    }

    fn faces(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|&face| face as usize)
    }

    fn half_edges(&self) -> impl Iterator<Item = usize> {
        self.faces().flat_map(|face| 3 * face..3 * face + 3)
    }

    fn is_against_seed(&self, face: usize) -> bool {
        self.against_seed[face] == Some(true)
    }

    /// Whether turning faces over would settle more quarrels than it starts. On a Möbius strip it
    /// would only move the seam.
    fn can_be_bettered(&self, faces: &Faces, topology: &Topology) -> bool {
        let gain = |half_edge: usize| match topology.manifold_twin(half_edge) {
            Some(twin) if self.is_against_seed(half_edge / 3) != self.is_against_seed(twin / 3) => {
                if agree(faces, half_edge, twin) {
                    -1
                } else {
                    1
                }
            }
            _ => 0,
        };
        self.half_edges().map(gain).sum::<i64>() > 0
    }

    /// The greater area decides, so that a hollow world stays hollow. Where that leaves doubt, a
    /// closed patch faces outward.
    fn seed_is_right(&self, faces: &Faces, topology: &Topology) -> bool {
        let origin = faces.corners(self.members[0] as usize)[0];
        let (mut area, mut lead, mut volume) = (0.0, 0.0, 0.0);
        for face in self.faces() {
            let triangle = faces.triangle(face);
            let vote =
                f64::from(triangle.area()) * if self.is_against_seed(face) { -1.0 } else { 1.0 };
            area += vote.abs();
            lead += vote;
            volume -= vote * f64::from(triangle.height(origin));
        }
        let is_closed =
            || self.half_edges().all(|half_edge| topology.manifold_twin(half_edge).is_some());
        if lead.abs() < CLEAR_LEAD * area && is_closed() { volume >= 0.0 } else { lead >= 0.0 }
    }
}

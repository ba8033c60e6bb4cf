//! Which triangles adjoin which, and making their winding agree.
//!
//! Edge `e` of face `f` is the half-edge `3 * f + e`, and starts at the corner of the same number.

use super::clean::Face;
use super::groups::by_vertex;
use super::{MeshConfig, MeshReport};

const NONE: u32 = u32::MAX;
/// Degrees added to the crease angle, so that rounding cannot decide a bend of exactly that angle.
const CREASE_SLACK: f32 = 0.05;
/// Of the faces on one edge, only this many are paired up; real meshes have far fewer.
const MOST_ON_AN_EDGE: usize = 16;

/// The neighbour of each half-edge.
#[derive(Clone, Debug, Default)]
pub(super) struct Topology {
    twins: Vec<u32>,
    /// Whether the surface goes on across the half-edge as one curve.
    soft: Vec<bool>,
    /// Whether any two neighbours were found to be wound against each other.
    has_quarrels: bool,
}

/// The vertex at which a half-edge starts.
pub(super) fn start(faces: &[Face], half: usize) -> u32 {
    faces[half / 3].vertices[half % 3]
}

/// The half-edge that follows in the same face.
pub(super) fn next(half: usize) -> usize {
    half - half % 3 + (half + 1) % 3
}

/// Whether the faces on two halves of one edge are wound the same way.
fn agree(faces: &[Face], a: usize, b: usize) -> bool {
    start(faces, a) != start(faces, b)
}

/// The cosine of the bend between the faces on two halves of one edge, however they are wound.
fn flatness(faces: &[Face], a: usize, b: usize) -> f32 {
    let cosine = faces[a / 3].triangle.normal.dot(faces[b / 3].triangle.normal);
    if agree(faces, a, b) { cosine } else { -cosine }
}

impl Topology {
    pub(super) fn of(
        faces: &[Face],
        vertices: usize,
        config: MeshConfig,
        report: &mut MeshReport,
    ) -> Self {
        let halves = 3 * faces.len();
        let crease = libm::cosf((config.crease_angle + CREASE_SLACK).to_radians());
        let mut topology =
            Self { twins: vec![NONE; halves], soft: vec![false; halves], has_quarrels: false };
        let is_soft = |[a, b]: [usize; 2]| flatness(faces, a, b) >= crease;
        report.open_edges = 0;
        for_each_edge(faces, vertices, |on_edge| match on_edge {
            [_] => report.open_edges += 1,
            [a, b] => {
                let pair = [a.half(), b.half()];
                topology.join(faces, pair, is_soft(pair));
            }
            _ => {
                let on_edge = &on_edge[..on_edge.len().min(MOST_ON_AN_EDGE)];
                while let Some(pair) =
                    topology.flattest_free_pair(faces, on_edge).filter(|&pair| is_soft(pair))
                {
                    topology.join(faces, pair, true);
                }
            }
        });
        topology
    }

    fn join(&mut self, faces: &[Face], [a, b]: [usize; 2], soft: bool) {
        (self.twins[a], self.twins[b]) = (b as u32, a as u32);
        (self.soft[a], self.soft[b]) = (soft, soft);
        self.has_quarrels |= !agree(faces, a, b);
    }

    /// Where a wall stands on a seam of the floor, the two floor faces are each other's neighbours.
    fn flattest_free_pair(&self, faces: &[Face], on_edge: &[HalfEdge]) -> Option<[usize; 2]> {
        let free =
            || on_edge.iter().map(|edge| edge.half()).filter(|&half| self.twins[half] == NONE);
        free()
            .flat_map(|a| free().filter(move |&b| a < b).map(move |b| [a, b]))
            .max_by(|&[a, b], &[c, d]| flatness(faces, a, b).total_cmp(&flatness(faces, c, d)))
    }

    pub(super) fn across(&self, half: usize) -> Option<usize> {
        Some(self.twins[half]).filter(|&twin| twin != NONE).map(|twin| twin as usize)
    }

    pub(super) fn softly_across(&self, half: usize) -> Option<usize> {
        self.across(half).filter(|_| self.soft[half])
    }

    /// Turns over the faces that are wound against their patch, and counts them.
    pub(super) fn orient(&mut self, faces: &mut [Face]) -> usize {
        if !self.has_quarrels {
            return 0;
        }
        let mut seen = vec![false; faces.len()];
        let mut patch = Vec::new();
        let mut flipped = 0;
        for seed in 0..faces.len() {
            if seen[seed] {
                continue;
            }
            self.gather_patch(faces, seed, &mut seen, &mut patch);
            if patch.iter().any(|member| member.against_seed) {
                let seed_is_right = self.seed_is_right(faces, &patch);
                for member in patch.iter().filter(|member| member.against_seed == seed_is_right) {
                    self.turn_over(faces, member.face as usize);
                    flipped += 1;
                }
            }
        }
        flipped
    }

    fn turn_over(&mut self, faces: &mut [Face], face: usize) {
        faces[face].turn_over();
        // Its first and last edges change places.
        let [first, last] = [3 * face, 3 * face + 2];
        self.twins.swap(first, last);
        self.soft.swap(first, last);
        for half in [first, last] {
            if let Some(twin) = self.across(half) {
                self.twins[twin] = half as u32;
            }
        }
    }

    /// Fills `patch` with the faces that are joined to `seed`.
    fn gather_patch(
        &self,
        faces: &[Face],
        seed: usize,
        seen: &mut [bool],
        patch: &mut Vec<Member>,
    ) {
        patch.clear();
        patch.push(Member { face: seed as u32, against_seed: false });
        seen[seed] = true;
        let mut reached = 0;
        while let Some(&Member { face, against_seed }) = patch.get(reached) {
            for half in halves(face) {
                if let Some(twin) = self.across(half).filter(|twin| !seen[twin / 3]) {
                    seen[twin / 3] = true;
                    let against_seed = against_seed == agree(faces, half, twin);
                    patch.push(Member { face: (twin / 3) as u32, against_seed });
                }
            }
            reached += 1;
        }
    }

    /// The greater area decides, so that a hollow world stays hollow. Where that leaves doubt, a
    /// closed patch faces outward.
    fn seed_is_right(&self, faces: &[Face], patch: &[Member]) -> bool {
        /// The lead that one winding needs, as a share of the area: nine parts in ten.
        const CLEAR_LEAD: f64 = 0.8;
        let origin = faces[patch[0].face as usize].triangle.corners[0];
        let (mut area, mut lead, mut volume) = (0.0, 0.0, 0.0);
        for member in patch {
            let triangle = &faces[member.face as usize].triangle;
            let vote = f64::from(triangle.area()) * if member.against_seed { -1.0 } else { 1.0 };
            area += vote.abs();
            lead += vote;
            volume -= vote * f64::from(triangle.height(origin));
        }
        let is_closed = || {
            patch.iter().flat_map(|member| halves(member.face)).all(|half| self.twins[half] != NONE)
        };
        if lead.abs() < CLEAR_LEAD * area && is_closed() { volume >= 0.0 } else { lead >= 0.0 }
    }
}

/// A face of a patch: the faces that can be reached from one seed across edges.
#[derive(Clone, Copy)]
struct Member {
    face: u32,
    against_seed: bool,
}

fn halves(face: u32) -> std::ops::Range<usize> {
    3 * face as usize..3 * face as usize + 3
}

/// A half-edge, filed under the lower of its two vertices. It sorts by the higher.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge(u64);

impl HalfEdge {
    fn higher_vertex(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn half(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Visits each edge of the mesh with the half-edges that lie on it.
fn for_each_edge(faces: &[Face], vertices: usize, mut visit: impl FnMut(&[HalfEdge])) {
    let entries = faces.iter().zip(0u64..).flat_map(|(face, index)| {
        let [a, b, c] = face.vertices;
        let entry = |start: u32, end: u32, edge| {
            (start.min(end), HalfEdge(u64::from(start.max(end)) << 32 | (3 * index + edge)))
        };
        [entry(a, b, 0), entry(b, c, 1), entry(c, a, 2)]
    });
    by_vertex(vertices, entries, |at_vertex| {
        at_vertex.chunk_by(|a, b| a.higher_vertex() == b.higher_vertex()).for_each(&mut visit);
    });
}

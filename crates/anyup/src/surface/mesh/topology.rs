//! Which triangles adjoin which.

use super::faces::Faces;
use super::groups::by_vertex;
use super::{MeshConfig, MeshReport, twists};

const NONE: u32 = u32::MAX;
/// Degrees added to the crease angle, so that rounding cannot decide a bend of exactly that angle.
const CREASE_SLACK: f32 = 0.05;
/// Of the faces on one edge, only this many are paired up; real meshes have far fewer.
const MOST_ON_AN_EDGE: usize = 16;

/// The neighbour of each half-edge.
pub(super) struct Topology {
    twins: Vec<u32>,
    seams: Vec<Seam>,
    /// Whether the only two faces on some edge were found to be wound against each other.
    pub(super) has_winding_conflicts: bool,
}

/// How the surface goes on across a half-edge.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Seam {
    /// It ends, or bends by more than the crease angle.
    Hard,
    /// As one curve.
    Soft,
    /// As one curve, but other faces lie on the edge too.
    Crowded,
}

/// The vertex at which a half-edge starts.
pub(super) fn start(faces: &Faces, half_edge: usize) -> u32 {
    faces.list[half_edge / 3].vertices[half_edge % 3]
}

/// The half-edge that follows in the same face.
pub(super) fn next(half_edge: usize) -> usize {
    half_edge - half_edge % 3 + (half_edge + 1) % 3
}

/// Whether the faces on two halves of one edge are wound the same way.
pub(super) fn agree(faces: &Faces, a: usize, b: usize) -> bool {
    start(faces, a) != start(faces, b)
}

/// The cosine of the bend between the faces on two halves of one edge, however they are wound.
pub(super) fn flatness(faces: &Faces, a: usize, b: usize) -> f32 {
    let cosine = faces.normal(a / 3).dot(faces.normal(b / 3));
    if agree(faces, a, b) { cosine } else { -cosine }
}

impl Topology {
    pub(super) fn of(faces: &Faces, config: MeshConfig, report: &mut MeshReport) -> Self {
        let half_edges = 3 * faces.len();
        let crease = libm::cosf((config.crease_angle + CREASE_SLACK).to_radians());
        let mut topology = Self {
            twins: vec![NONE; half_edges],
            seams: vec![Seam::Hard; half_edges],
            has_winding_conflicts: false,
        };
        let is_soft = |[a, b]: [usize; 2]| flatness(faces, a, b) >= crease;
        report.open_edges = 0;
        for_each_edge(faces, |on_edge| match on_edge {
            [_] => report.open_edges += 1,
            [a, b] => {
                let pair = [a.half_edge(), b.half_edge()];
                topology.join(pair, if is_soft(pair) { Seam::Soft } else { Seam::Hard });
                topology.has_winding_conflicts |= !agree(faces, a.half_edge(), b.half_edge());
            }
            _ => {
                let on_edge = &on_edge[..on_edge.len().min(MOST_ON_AN_EDGE)];
                while let Some(pair) = topology.likeliest_free_pair(faces, on_edge, is_soft) {
                    topology.join(pair, Seam::Crowded);
                }
            }
        });
        for half_edge in twists::folds(faces, &topology, crease) {
            topology.join([half_edge, topology.twins[half_edge] as usize], Seam::Soft);
        }
        topology
    }

    fn join(&mut self, [a, b]: [usize; 2], seam: Seam) {
        (self.twins[a], self.twins[b]) = (b as u32, a as u32);
        (self.seams[a], self.seams[b]) = (seam, seam);
    }

    /// Where a wall stands on a seam of the floor, the two floor faces are each other's neighbours.
    /// Where a sheet has two sides, each goes on into the one that faces its way.
    fn likeliest_free_pair(
        &self,
        faces: &Faces,
        on_edge: &[HalfEdge],
        is_soft: impl Fn([usize; 2]) -> bool,
    ) -> Option<[usize; 2]> {
        let free = || {
            on_edge
                .iter()
                .map(|edge| edge.half_edge())
                .filter(|&half_edge| self.twins[half_edge] == NONE)
        };
        let merit = |[a, b]: [usize; 2]| f32::from(agree(faces, a, b)) + flatness(faces, a, b);
        free()
            .flat_map(|a| free().filter(move |&b| a < b).map(move |b| [a, b]))
            .filter(|&pair| is_soft(pair))
            .max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
    }

    /// The half-edge of the neighbouring face that lies on the same edge.
    pub(super) fn twin(&self, half_edge: usize) -> Option<usize> {
        Some(self.twins[half_edge]).filter(|&twin| twin != NONE).map(|twin| twin as usize)
    }

    /// The twin of a half-edge, if there is no crease between them.
    pub(super) fn smooth_twin(&self, half_edge: usize) -> Option<usize> {
        self.twin(half_edge).filter(|_| self.seams[half_edge] != Seam::Hard)
    }

    /// The twin of a half-edge, if theirs are the only two faces on the edge.
    pub(super) fn manifold_twin(&self, half_edge: usize) -> Option<usize> {
        self.twin(half_edge).filter(|_| self.seams[half_edge] != Seam::Crowded)
    }

    pub(super) fn turn_over(&mut self, faces: &mut Faces, face: usize) {
        faces.turn_over(face);
        // Its first and last edges change places.
        let [first, last] = [3 * face, 3 * face + 2];
        self.twins.swap(first, last);
        self.seams.swap(first, last);
        for half_edge in [first, last] {
            if let Some(twin) = self.twin(half_edge) {
                self.twins[twin] = half_edge as u32;
            }
        }
    }
}

/// A half-edge, filed under the lower of its two vertices. It sorts by the higher.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge(u64);

impl HalfEdge {
    fn higher_vertex(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn half_edge(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Visits each edge of the mesh with the half-edges that lie on it.
fn for_each_edge(faces: &Faces, mut visit: impl FnMut(&[HalfEdge])) {
    let entries = faces.list.iter().zip(0u64..).flat_map(|(face, index)| {
        let [a, b, c] = face.vertices;
        let entry = |start: u32, end: u32, edge| {
            (start.min(end), HalfEdge(u64::from(start.max(end)) << 32 | (3 * index + edge)))
        };
        [entry(a, b, 0), entry(b, c, 1), entry(c, a, 2)]
    });
    by_vertex(faces.places.len(), entries, |at_vertex| {
        at_vertex.chunk_by(|a, b| a.higher_vertex() == b.higher_vertex()).for_each(&mut visit);
    });
}

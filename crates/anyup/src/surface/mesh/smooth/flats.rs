//! Telling the facets of a curve from faces that are meant to be flat.
//!
//! A straight that meets a loop is joined to it by a soft edge, like any two facets of that loop.
//! Smoothed alike, it would sag by metres. So each soft edge is judged by the profile across it:
//! a curve goes on bending the same way, at about the same rate.

use std::collections::BTreeMap;

use glam::Vec3;

use super::super::faces::Faces;
use super::super::topology::{Topology, agree, next};

/// Faces that bend by less than this sine (0.02°) lie in one plane.
const COPLANAR: f32 = 3.5e-4;
/// Where smoothing would move a face by less than this, in metres, nothing need be decided.
const NEGLIGIBLE_SAG: f32 = 0.01;
/// Where a straight meets a circle, the profile bends at most half as fast as on that circle.
const SAME_CURVE: f32 = 0.6;
/// A lone triangle has no profile to go by. It is flat if it is this much deeper than its neighbour.
const DWARFS: f32 = 8.0;
/// Bounds the walk across one plane.
const MOST_FACES: usize = 1024;

/// The normal that a half-edge must have at both its ends.
#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub(super) normal: Vec3,
    /// Whether its face is flat, not the last facet of a curve.
    pub(super) is_flat: bool,
}

/// The way straight across a plane from one of its edges.
#[derive(Clone, Copy)]
struct Run {
    /// In metres.
    depth: f32,
    /// The half-edge at which it leaves the plane.
    far: usize,
    is_one_triangle: bool,
}

struct Profiles<'a> {
    faces: &'a Faces<'a>,
    topology: &'a Topology,
}

/// The half-edges whose normal is known without taking a mean.
pub(super) fn pins(faces: &Faces, topology: &Topology) -> BTreeMap<usize, Pin> {
    let profiles = Profiles { faces, topology };
    (0..3 * faces.len()).filter_map(|half_edge| profiles.pin(half_edge)).collect()
}

/// Whether the surface goes on across a half-edge with no bend.
pub(super) fn is_coplanar(faces: &Faces, topology: &Topology, half_edge: usize) -> bool {
    let normal = |half_edge: usize| faces.normal(half_edge / 3);
    let twin = topology.smooth_twin(half_edge);
    twin.is_some_and(|twin| {
        normal(half_edge).cross(normal(twin)).length_squared() <= COPLANAR * COPLANAR
    })
}

impl Profiles<'_> {
    /// What the profile across `half_edge` says of that edge, or of the rim opposite to it.
    fn pin(&self, half_edge: usize) -> Option<(usize, Pin)> {
        let twin = self.topology.smooth_twin(half_edge)?;
        let (normal, beyond) = (self.normal(half_edge), self.normal_across(half_edge)?);
        let bend = normal.cross(beyond).length();
        let run = (bend > COPLANAR).then(|| self.run(half_edge))?;
        if run.depth * bend < 8.0 * NEGLIGIBLE_SAG {
            return None;
        }
        let flat = Some((half_edge, Pin { normal, is_flat: true }));
        let other = self.run(twin).depth;
        if run.is_one_triangle || self.is_in_kite(half_edge) {
            return flat.filter(|_| run.depth > DWARFS * other);
        }
        let is_last = self.topology.smooth_twin(run.far).is_none();
        if is_last && self.goes_on(half_edge) && self.is_curve(twin) {
            let onward = (normal - beyond) * (run.depth / (run.depth + other));
            return Some((run.far, Pin { normal: (normal + onward).normalize(), is_flat: false }));
        }
        flat.filter(|_| !self.is_curve(half_edge))
    }

    /// Whether the plane behind `half_edge` is a facet of a curve, with more of the mesh at both
    /// ends.
    fn is_curve(&self, half_edge: usize) -> bool {
        self.is_arched(half_edge)
            && (self.goes_on(half_edge) || self.goes_on(self.run(half_edge).far))
    }

    /// Whether the face of `half_edge` lies in a plane with a few others only by chance, as at the
    /// middle of a twist: they are joined by short edges, and the surface bends all round them.
    fn is_in_kite(&self, half_edge: usize) -> bool {
        const MOST: usize = 4;
        let length = |half_edge: usize| {
            self.corner(half_edge).distance_squared(self.corner(next(half_edge)))
        };
        let (mut faces, mut count) = ([half_edge / 3; MOST], 1);
        for reached in 0..MOST {
            let half_edges = [0, 1, 2].map(|edge| 3 * faces[reached] + edge);
            for half_edge in half_edges {
                let Some(twin) = self.topology.smooth_twin(half_edge) else { return false };
                if !is_coplanar(self.faces, self.topology, half_edge) || faces.contains(&(twin / 3))
                {
                    continue;
                }
                if count == MOST
                    || half_edges.iter().all(|&other| length(other) <= length(half_edge))
                {
                    return false;
                }
                (faces[count], count) = (twin / 3, count + 1);
            }
        }
        true
    }

    /// Whether the plane behind `half_edge` bends the same way at both its ends.
    fn is_arched(&self, half_edge: usize) -> bool {
        self.bend(half_edge) * self.bend(self.run(half_edge).far) > 0.0
    }

    /// Whether the bend at `half_edge` is in keeping with a curve on its other side.
    fn goes_on(&self, half_edge: usize) -> bool {
        self.topology.smooth_twin(half_edge).is_some_and(|twin| {
            self.is_arched(twin)
                && self.curvature(half_edge) >= SAME_CURVE * self.curvature(self.run(twin).far)
        })
    }

    /// How fast the profile bends at `half_edge`, in radians per metre.
    fn curvature(&self, half_edge: usize) -> f32 {
        self.topology.smooth_twin(half_edge).map_or(0.0, |twin| {
            2.0 * self.bend(half_edge).abs() / (self.run(half_edge).depth + self.run(twin).depth)
        })
    }

    /// The sine of the bend at a soft edge; positive where it is hollow.
    fn bend(&self, half_edge: usize) -> f32 {
        self.normal_across(half_edge)
            .map_or(0.0, |beyond| beyond.dot(self.inward(half_edge).normalize()))
    }

    fn run(&self, half_edge: usize) -> Run {
        /// Off the middle, so as not to run through the vertices of an even grid.
        const ALONG_EDGE: f32 = 0.47;
        let origin = self.corner(half_edge).lerp(self.corner(next(half_edge)), ALONG_EDGE);
        let way = self.inward(half_edge).normalize_or_zero();
        let mut run = Run { depth: 0.0, far: half_edge, is_one_triangle: true };
        let mut entry = half_edge;
        for _ in 0..MOST_FACES {
            let exit = |half_edge: usize| match -self.inward(half_edge).dot(way) {
                pace if pace > 0.0 => {
                    (origin - self.corner(half_edge)).dot(self.inward(half_edge)) / pace
                }
                _ => f32::INFINITY,
            };
            let [a, b] =
                [next(entry), next(next(entry))].map(|half_edge| (exit(half_edge), half_edge));
            (run.depth, run.far) = if a.0 <= b.0 { a } else { b };
            let is_coplanar = |&twin: &usize| {
                self.normal(twin).cross(self.normal(half_edge)).length() <= COPLANAR
            };
            match self.topology.smooth_twin(run.far).filter(is_coplanar) {
                Some(twin) => (entry, run.is_one_triangle) = (twin, false),
                None => break,
            }
        }
        run
    }

    fn corner(&self, half_edge: usize) -> Vec3 {
        self.faces.corner(half_edge)
    }

    fn normal(&self, half_edge: usize) -> Vec3 {
        self.faces.normal(half_edge / 3)
    }

    /// Into its face and square to it, as long as the edge.
    fn inward(&self, half_edge: usize) -> Vec3 {
        self.normal(half_edge).cross(self.corner(next(half_edge)) - self.corner(half_edge))
    }

    /// The normal of the face across a soft edge, on the same side as that of its own.
    fn normal_across(&self, half_edge: usize) -> Option<Vec3> {
        let twin = self.topology.smooth_twin(half_edge)?;
        let alike = agree(self.faces, half_edge, twin);
        Some(if alike { self.normal(twin) } else { -self.normal(twin) })
    }
}

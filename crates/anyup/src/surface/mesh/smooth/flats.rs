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
    (0..3 * faces.len()).filter_map(|half| profiles.pin(half)).collect()
}

/// Whether the surface goes on across a half-edge with no bend.
pub(super) fn is_coplanar(faces: &Faces, topology: &Topology, half: usize) -> bool {
    let normal = |half: usize| faces.normal(half / 3);
    let twin = topology.softly_across(half);
    twin.is_some_and(|twin| {
        normal(half).cross(normal(twin)).length_squared() <= COPLANAR * COPLANAR
    })
}

impl Profiles<'_> {
    /// What the profile across `half` says of that edge, or of the rim opposite to it.
    fn pin(&self, half: usize) -> Option<(usize, Pin)> {
        let twin = self.topology.softly_across(half)?;
        let (normal, beyond) = (self.normal(half), self.normal_across(half)?);
        let bend = normal.cross(beyond).length();
        let run = (bend > COPLANAR).then(|| self.run(half))?;
        if run.depth * bend < 8.0 * NEGLIGIBLE_SAG {
            return None;
        }
        let flat = Some((half, Pin { normal, is_flat: true }));
        let other = self.run(twin).depth;
        if run.is_one_triangle || self.is_in_kite(half) {
            return flat.filter(|_| run.depth > DWARFS * other);
        }
        let is_last = self.topology.softly_across(run.far).is_none();
        if is_last && self.goes_on(half) && self.is_curve(twin) {
            let onward = (normal - beyond) * (run.depth / (run.depth + other));
            return Some((run.far, Pin { normal: (normal + onward).normalize(), is_flat: false }));
        }
        flat.filter(|_| !self.is_curve(half))
    }

    /// Whether the plane behind `half` is a facet of a curve, with more of the mesh at both ends.
    fn is_curve(&self, half: usize) -> bool {
        self.is_arched(half) && (self.goes_on(half) || self.goes_on(self.run(half).far))
    }

    /// Whether the face of `half` lies in a plane with a few others only by chance, as at the middle
    /// of a twist: they are joined by short edges, and the surface bends all round them.
    fn is_in_kite(&self, half: usize) -> bool {
        const MOST: usize = 4;
        let length = |half: usize| self.corner(half).distance_squared(self.corner(next(half)));
        let (mut faces, mut count) = ([half / 3; MOST], 1);
        for reached in 0..MOST {
            let halves = [0, 1, 2].map(|edge| 3 * faces[reached] + edge);
            for half in halves {
                let Some(twin) = self.topology.softly_across(half) else { return false };
                if !is_coplanar(self.faces, self.topology, half) || faces.contains(&(twin / 3)) {
                    continue;
                }
                if count == MOST || halves.iter().all(|&other| length(other) <= length(half)) {
                    return false;
                }
                (faces[count], count) = (twin / 3, count + 1);
            }
        }
        true
    }

    /// Whether the plane behind `half` bends the same way at both its ends.
    fn is_arched(&self, half: usize) -> bool {
        self.bend(half) * self.bend(self.run(half).far) > 0.0
    }

    /// Whether the bend at `half` is in keeping with a curve on its other side.
    fn goes_on(&self, half: usize) -> bool {
        self.topology.softly_across(half).is_some_and(|twin| {
            self.is_arched(twin)
                && self.curvature(half) >= SAME_CURVE * self.curvature(self.run(twin).far)
        })
    }

    /// How fast the profile bends at `half`, in radians per metre.
    fn curvature(&self, half: usize) -> f32 {
        self.topology.softly_across(half).map_or(0.0, |twin| {
            2.0 * self.bend(half).abs() / (self.run(half).depth + self.run(twin).depth)
        })
    }

    /// The sine of the bend at a soft edge; positive where it is hollow.
    fn bend(&self, half: usize) -> f32 {
        self.normal_across(half).map_or(0.0, |beyond| beyond.dot(self.inward(half).normalize()))
    }

    fn run(&self, half: usize) -> Run {
        /// Off the middle, so as not to run through the vertices of an even grid.
        const ALONG_EDGE: f32 = 0.47;
        let origin = self.corner(half).lerp(self.corner(next(half)), ALONG_EDGE);
        let way = self.inward(half).normalize_or_zero();
        let mut run = Run { depth: 0.0, far: half, is_one_triangle: true };
        let mut entry = half;
        for _ in 0..MOST_FACES {
            let exit = |half: usize| match -self.inward(half).dot(way) {
                pace if pace > 0.0 => (origin - self.corner(half)).dot(self.inward(half)) / pace,
                _ => f32::INFINITY,
            };
            let [a, b] = [next(entry), next(next(entry))].map(|half| (exit(half), half));
            (run.depth, run.far) = if a.0 <= b.0 { a } else { b };
            let is_coplanar =
                |&twin: &usize| self.normal(twin).cross(self.normal(half)).length() <= COPLANAR;
            match self.topology.softly_across(run.far).filter(is_coplanar) {
                Some(twin) => (entry, run.is_one_triangle) = (twin, false),
                None => break,
            }
        }
        run
    }

    fn corner(&self, half: usize) -> Vec3 {
        self.faces.corner(half)
    }

    fn normal(&self, half: usize) -> Vec3 {
        self.faces.normal(half / 3)
    }

    /// Into its face and square to it, as long as the edge.
    fn inward(&self, half: usize) -> Vec3 {
        self.normal(half).cross(self.corner(next(half)) - self.corner(half))
    }

    /// The normal of the face across a soft edge, on the same side as that of its own.
    fn normal_across(&self, half: usize) -> Option<Vec3> {
        let twin = self.topology.softly_across(half)?;
        let alike = agree(self.faces, half, twin);
        Some(if alike { self.normal(twin) } else { -self.normal(twin) })
    }
}

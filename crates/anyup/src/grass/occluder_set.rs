//! The solid pieces round a bender, a gust or a cut, arranged so that most chunks test none of them.

use glam::{Vec3, Vec4};

use super::ball::Ball;
use super::batch::{BladeBatch, Row};
use super::occluder::Occluder;
use super::slab::Slab;
use super::visibility::{ON_FACE, visibility};
use super::zone::{Balls, Zone};
use crate::geometry::{Aabb, LaneSet, Segment, Vec3x4};

/// The pieces that share one ball. They come in the order of a tree, and so are neighbours.
const RUN: usize = 8;
/// Room is set aside for this many pieces, which is enough for a walker on most ground.
const USUAL_PIECES: usize = 64;

/// What may hide blades from one line of `sight`.
#[derive(Clone, Debug)]
pub(super) struct OccluderSet {
    pub(super) occluders: Vec<Occluder>,
    sight: Segment,
    /// The way that the pieces face on the whole, or zero.
    up: Vec3,
    /// The height of the highest piece, along `up` from the start of the sight, with a margin.
    top: f32,
    /// More than the metres by which a line may pass a piece and still count as crossing it.
    margin: f32,
    quads: Vec<OccluderQuad>,
    /// The ball of each run, if there are too many pieces to look at them all.
    runs: Vec<Balls>,
}

/// Four pieces, one to a lane. Places are measured from the start of the sight.
#[derive(Clone, Copy, Debug)]
struct OccluderQuad {
    corners: [Vec3x4; 3],
    /// How far each reaches past its corners, in metres. It is minus infinity for no piece.
    thickness: Vec4,
    /// The normal of a triangle on the side where the sight is, and the height of its plane along
    /// that. The height is infinite for a piece that the sight is not wholly to one side of.
    normal: Vec3x4,
    plane: Vec4,
}

impl OccluderQuad {
    fn new(occluders: &[Occluder], sight: Segment) -> Self {
        let (mut corners, mut normals) = ([[Vec3::ZERO; 4]; 3], [Vec3::ZERO; 4]);
        let (mut thickness, mut plane) = ([f32::NEG_INFINITY; 4], [f32::INFINITY; 4]);
        for (lane, occluder) in (0..4).zip(occluders) {
            let own;
            (own, thickness[lane]) = match *occluder {
                Occluder::Flat(triangle) => (triangle.corners, 0.0),
                Occluder::Round(it) => ([it.start, it.end, it.end], it.radius.abs()),
            };
            for (corners, own) in corners.iter_mut().zip(own) {
                corners[lane] = own - sight.start;
            }
            if let Occluder::Flat(triangle) = occluder {
                let (start, end) = (triangle.height(sight.start), triangle.height(sight.end));
                normals[lane] = triangle.normal * start.signum();
                if start.abs().min(end * start.signum()) > ON_FACE {
                    plane[lane] = -start.abs();
                }
            }
        }
        let corners = [Vec3x4::new(corners[0]), Vec3x4::new(corners[1]), Vec3x4::new(corners[2])];
        Self {
            corners,
            thickness: thickness.into(),
            normal: Vec3x4::new(normals),
            plane: plane.into(),
        }
    }

    /// The height of each along `up`.
    #[inline(always)]
    fn tops(&self, up: Vec3) -> Vec4 {
        let ([a, b, c], up) = (self.corners, Vec3x4::splat(up));
        a.dot(up).max(b.dot(up)).max(c.dot(up)) + self.thickness
    }

    /// The pieces that may lie between the sight and a `slab` that is measured from it.
    /// None does that is lower than `lowest`, or that has both in front of its plane.
    #[inline(always)]
    fn candidates(&self, slab: &Slab, lowest: f32, margin: f32) -> LaneSet {
        let clearance =
            self.normal.dot(Vec3x4::splat(slab.center)) - self.plane - (slab.half_depth + margin);
        let cosine = self.normal.dot(Vec3x4::splat(slab.normal));
        let slant = (1.0 - cosine * cosine).abs() * (slab.radius * slab.radius);
        let is_clear = (clearance * clearance.abs()).cmpgt(slant);
        LaneSet((self.tops(slab.normal).cmpge(Vec4::splat(lowest)) & !is_clear).bitmask())
    }
}

impl OccluderSet {
    /// `occluders` as they are seen from one `eye`.
    pub(super) fn new(occluders: Vec<Occluder>, eye: Vec3) -> Self {
        let (sight, quads, runs) = (Segment::new(eye, eye), Vec::new(), Vec::new());
        let mut occluder_set =
            Self { occluders, sight, up: Vec3::ZERO, top: 0.0, margin: 0.0, quads, runs };
        occluder_set.arrange(sight);
        occluder_set
    }

    /// One that can be filled again and again with no allocation, on most ground.
    pub(super) fn preallocated() -> Self {
        let quads = Vec::with_capacity(USUAL_PIECES / 4);
        Self { quads, ..Self::new(Vec::with_capacity(USUAL_PIECES), Vec3::ZERO) }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.occluders.is_empty()
    }

    /// Makes it ready for `sight`, after its occluders have changed.
    pub(super) fn arrange(&mut self, sight: Segment) {
        let facing = self.occluders.iter().filter_map(|occluder| match occluder {
            Occluder::Flat(it) if it.height(sight.start) > 0.0 => Some(it.normal),
            _ => None,
        });
        (self.sight, self.up) = (sight, facing.sum::<Vec3>().normalize_or_zero());
        self.margin = 2.0 * ON_FACE + 32.0 * f32::EPSILON * sight.start.abs().max_element();
        self.quads.clear();
        self.quads.extend(self.occluders.chunks(4).map(|quad| OccluderQuad::new(quad, sight)));
        let tops = self.quads.iter().map(|quad| quad.tops(self.up));
        self.top = tops.fold(Vec4::NEG_INFINITY, Vec4::max).max_element() + self.margin;

        self.runs.clear();
        if self.occluders.len() > USUAL_PIECES {
            let ball = |run: &[Occluder]| {
                Ball::around(run.iter().map(Occluder::bounds).fold(Aabb::EMPTY, Aabb::union))
            };
            let runs = self.occluders.chunks(Balls::MOST * RUN);
            self.runs.extend(runs.map(|runs| Balls::new(runs.chunks(RUN).map(ball))));
        }
    }

    /// Whether all of it is lower than both the sight and `slab`, as it is on most open ground.
    #[inline(always)]
    pub(super) fn is_below(&self, slab: &Slab) -> bool {
        self.top < self.sight.span().dot(self.up).min(0.0)
            && slab.is_within((slab.center - self.sight.start).dot(self.up) - self.top, self.up)
    }

    /// For each blade of `batch`, 0 if it is hidden and otherwise 1. It is `None` if none is.
    pub(super) fn visibility_of(&self, batch: &BladeBatch) -> Option<Row> {
        if self.is_empty() { None } else { self.visibility(&Slab::of(batch), || batch.clone()) }
    }

    /// The same for a `batch` whose middles are in `slab`. The batch itself is seldom needed.
    pub(super) fn visibility(
        &self,
        slab: &Slab,
        batch: impl FnOnce() -> BladeBatch,
    ) -> Option<Row> {
        let (sight, margin) = (self.sight, self.margin);
        if slab.is_empty() {
            return None;
        }
        let near = Slab { center: slab.center - sight.start, ..*slab };
        let bottom = near.center.dot(slab.normal) - slab.half_depth;
        let lowest = bottom.min(sight.span().dot(slab.normal)).min(0.0) - margin;
        // All lines of sight lie in this.
        let (radius, way) =
            (slab.radius + slab.half_depth, sight.nearest(slab.center) - slab.center);
        let corridor = Zone::swept(slab.center, Vec3::ZERO, [0.0; 2], radius + margin, way);
        let (runs, pieces) = (LaneSet::NONE, LaneSet::NONE);
        let mut candidates =
            Candidates { occluder_set: self, slab: near, lowest, corridor, next: 0, runs, pieces };
        let first = candidates.next()?;
        visibility(std::iter::once(first).chain(candidates), sight, &batch())
    }
}

impl PartialEq for OccluderSet {
    fn eq(&self, other: &Self) -> bool {
        (&self.occluders, self.sight) == (&other.occluders, other.sight)
    }
}

/// The pieces of a set that may hide something in one slab.
struct Candidates<'a> {
    occluder_set: &'a OccluderSet,
    /// Measured from the start of the sight.
    slab: Slab,
    lowest: f32,
    corridor: Zone,
    /// The next quad to look at.
    next: usize,
    /// Those of the present eight runs that meet the corridor.
    runs: LaneSet,
    /// The candidates that are left of the last quad.
    pieces: LaneSet,
}

impl<'a> Iterator for Candidates<'a> {
    type Item = &'a Occluder;

    #[inline]
    fn next(&mut self) -> Option<&'a Occluder> {
        const QUADS_IN_RUN: usize = RUN / 4;
        const QUADS_IN_BALLS: usize = Balls::MOST * QUADS_IN_RUN;
        let OccluderSet { occluders, quads, runs, margin, .. } = self.occluder_set;
        while self.pieces == LaneSet::NONE {
            let (quad, place) = (quads.get(self.next)?, self.next % QUADS_IN_BALLS);
            if place == 0 {
                let balls = runs.get(self.next / QUADS_IN_BALLS);
                self.runs = balls
                    .map_or(LaneSet::first(Balls::MOST), |balls| self.corridor.meets_among(balls));
            }
            if self.runs.has(place / QUADS_IN_RUN) {
                self.pieces = quad.candidates(&self.slab, self.lowest, *margin);
            }
            self.next += if self.runs == LaneSet::NONE { QUADS_IN_BALLS } else { 1 };
        }
        occluders.get(4 * (self.next - 1) + self.pieces.next()?)
    }
}

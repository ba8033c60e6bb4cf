//! The places of one cell's blades: even by area, with neither rows nor bald patches.
//!
//! They are the first points of Sobol's sequence, shuffled anew for each cell by Owen's method.
//! The first few are therefore an even sample too, which is what a far cell is drawn with.

use std::ops::Range;

use glam::{DVec2, Vec3};

use super::chart::{Chart, Patch};
use super::group::Part;
use super::{Cell, Ground, GroundHit};
use crate::geometry::with_best_simd;
use crate::grass::Growth;
use crate::grass::batch::{BLADES, BladeBatch, Row};
use crate::random::Rng;
use crate::surface::{Facet, TriMesh};

/// The sequence's second coordinate, with its bits reversed. Its first is then just the lane.
const SOBOL: [u32; BLADES] = {
    let (mut table, mut lane) = ([0; BLADES], 1);
    while lane < BLADES {
        let (bit, mut direction, mut step) = (lane.ilog2(), 1, 0);
        while step < bit {
            (direction, step) = (direction ^ direction << 1, step + 1);
        }
        table[lane] = table[lane - (1 << bit)] ^ direction;
        lane += 1;
    }
    table
};

/// The blades of a cell before they vary: each along the normal, and as tall as its paint says.
pub(in crate::grass) struct Places {
    pub(in crate::grass) batch: BladeBatch,
    /// The chance that each comes up.
    pub(in crate::grass) densities: Row,
}

/// A point of the unit square for each lane.
struct Shares([[f64; BLADES]; 2]);

impl Shares {
    #[inline(always)]
    fn new(seeds: u64) -> Self {
        let mut shares = [[0.0; BLADES]; 2];
        for (lane, &second) in SOBOL.iter().enumerate() {
            shares[0][lane] = shuffle(lane as u32, seeds as u32);
            shares[1][lane] = shuffle(second, (seeds >> 32) as u32);
        }
        Self(shares)
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> DVec2 {
        DVec2::new(self.0[0][lane], self.0[1][lane])
    }
}

/// Laine and Karras's hash, in which each bit changes only those above it. It takes a share with
/// its bits reversed, and keeps shares that were in different strata apart.
#[inline(always)]
fn shuffle(reversed: u32, seed: u32) -> f64 {
    let mut bits = reversed.wrapping_add(seed);
    for even in [0x6c50_b47c_u32, 0xb82f_1e52, 0xc7af_e638, 0x8d22_f6e6] {
        bits ^= bits.wrapping_mul(even);
    }
    (f64::from((bits.reverse_bits() >> 8).cast_signed()) + 0.5) / 16_777_216.0
}

impl Ground {
    /// The places of the first `lanes` blades of a leaf. `paint` is by the vertices of a mesh.
    pub(in crate::grass) fn places(&self, cell: &Cell, lanes: usize, paint: &[Growth]) -> Places {
        let mut places = Places { batch: BladeBatch::BARE, densities: [1.0; BLADES] };
        let parts = self.parts_of(cell.group);
        let lanes = lanes.min(cell.count as usize).min(BLADES);
        if self.is_planted() {
            // Parts are in a row, so reversed bits spread the first lanes along it.
            let spread = (0..BLADES as u8).map(|lane| usize::from(lane.reverse_bits() >> 2));
            for (lane, part) in spread.filter_map(|at| parts.get(at)).take(lanes).enumerate() {
                let sprout = self.sprouts[part.index as usize];
                places.batch.plant(lane, sprout.root, sprout.up, sprout.height);
            }
            return places;
        }
        let seeds = Rng::for_item(!cell.first, self.seed).next_u64();
        let mut shares = with_best_simd(
            #[inline(always)]
            || Shares::new(seeds),
        );
        if let [part] = parts {
            self.place(*part, cell.patch, &shares, 0..lanes, paint, &mut places);
            return places;
        }
        // The parts lie side by side along X, each as wide as its area.
        let start = self.tree.groups[cell.group as usize].parts.start as usize;
        let ends = &self.tree.ends[start..start + parts.len()];
        for lane in 0..lanes {
            let x = &mut shares.0[0][lane];
            let at = ends.partition_point(|end| *end <= *x).min(parts.len() - 1);
            let before = at.checked_sub(1).map_or(0.0, |last| ends[last]);
            *x = (*x - before) / (ends[at] - before);
            let part = parts[at];
            match self.shapes[part.shape as usize].as_mesh() {
                Some(mesh) => place_one(mesh, part, shares.get(lane), lane, paint, &mut places),
                None => self.place(part, Patch::WHOLE, &shares, lane..lane + 1, paint, &mut places),
            }
        }
        places
    }

    /// Places that are spread evenly over all of it, each along its normal.
    pub(in crate::grass) fn sample(&self) -> BladeBatch {
        let mut sample = BladeBatch::BARE;
        for lane in (0..BLADES).filter(|_| self.count() > 0) {
            let number = (2 * lane as u64 + 1) * self.count() / (2 * BLADES as u64);
            let mut cell = self.whole();
            while !cell.is_leaf() {
                let [low, high] = self.halves(&cell);
                cell = if number < low.end() { low } else { high };
            }
            let own = lane % cell.count as usize;
            let Places { batch, .. } = self.places(&cell, own + 1, &[]);
            sample.plant(lane, batch.roots.get(own), batch.ups.get(own), 1.0);
        }
        sample
    }

    fn place(
        &self,
        part: Part,
        patch: Patch,
        shares: &Shares,
        lanes: Range<usize>,
        paint: &[Growth],
        places: &mut Places,
    ) {
        let (chart, batch) = (self.chart(part), &mut places.batch);
        let lanes = lanes.start..lanes.end.min(BLADES);
        with_best_simd(
            #[inline(always)]
            || match chart {
                Chart::Round(chart) => {
                    for lane in lanes.clone() {
                        let (root, normal) = chart.point(patch.at(shares.get(lane)));
                        batch.plant(lane, root.as_vec3(), normal.as_vec3(), 1.0);
                    }
                }
                Chart::Flat(chart) => {
                    for lane in lanes.clone() {
                        batch.roots.set(lane, chart.point(patch.at(shares.get(lane))).as_vec3());
                        batch.heights[lane] = 1.0;
                    }
                }
            },
        );
        let Some(mesh) = self.shapes[part.shape as usize].as_mesh() else { return };
        let facet = mesh.facet(part.index as usize);
        let [a, b, c] = facet.triangle.corners;
        let across = (b - a).cross(c - a);
        // Dotted with an offset from the first corner, these give the weights of the other two.
        let to_b = (c - a).cross(across) / across.length_squared();
        let to_c = across.cross(b - a) / across.length_squared();
        with_best_simd(
            #[inline(always)]
            || {
                for lane in lanes.start..lanes.end.min(BLADES) {
                    let offset = batch.roots.get(lane) - a;
                    batch.ups.set(lane, smooth_normal(&facet, offset.dot(to_b), offset.dot(to_c)));
                }
            },
        );
        for lane in lanes.filter(|_| !paint.is_empty()) {
            let growth = painted(mesh, part, batch.roots.get(lane), paint);
            (places.densities[lane], batch.heights[lane]) = (growth.density, growth.height);
        }
    }

    /// The `paint` at `foot`.
    pub(in crate::grass) fn paint_at(&self, foot: &GroundHit, paint: &[Growth]) -> Growth {
        let mesh = self.shapes[foot.part.shape as usize].as_mesh().filter(|_| !paint.is_empty());
        mesh.map_or(Growth::FULL, |mesh| painted(mesh, foot.part, foot.position, paint))
    }
}

/// Places the blade of one `lane` at these `shares` of a triangle that is too small for a chart.
fn place_one(
    mesh: &TriMesh,
    part: Part,
    shares: DVec2,
    lane: usize,
    paint: &[Growth],
    places: &mut Places,
) {
    let facet = mesh.facet(part.index as usize);
    let ([a, b, c], out) = (facet.triangle.corners, (shares.x as f32).sqrt());
    let (to_b, to_c) = (out * (1.0 - shares.y as f32), out * shares.y as f32);
    let root = a + ((b - a) * to_b + (c - a) * to_c);
    let growth = if paint.is_empty() { Growth::FULL } else { painted(mesh, part, root, paint) };
    places.batch.plant(lane, root, smooth_normal(&facet, to_b, to_c), growth.height);
    places.densities[lane] = growth.density;
}

/// The normal of `facet` where its second and third corners have these weights.
#[inline(always)]
fn smooth_normal(facet: &Facet, to_b: f32, to_c: f32) -> Vec3 {
    let ([a, b, c], face) = (facet.normals, facet.triangle.normal);
    let smooth = a + ((b - a) * to_b.clamp(0.0, 1.0) + (c - a) * to_c.clamp(0.0, 1.0));
    let scale = smooth.length().recip();
    let pick = |smooth: f32, face: f32| if scale < f32::INFINITY { smooth * scale } else { face };
    Vec3::new(pick(smooth.x, face.x), pick(smooth.y, face.y), pick(smooth.z, face.z))
}

/// The `paint` at a `point` of one `part` of `mesh`.
fn painted(mesh: &TriMesh, part: Part, point: Vec3, paint: &[Growth]) -> Growth {
    let corners = mesh.sources(part.index as usize).map(|vertex| paint[vertex as usize]);
    let weights = mesh.triangle(part.index as usize).weights(point);
    Growth::new(
        blend(corners.map(|it| it.density), weights),
        blend(corners.map(|it| it.height), weights),
    )
}

/// Measuring from a corner keeps even paint exactly even.
fn blend([a, b, c]: [f32; 3], weights: Vec3) -> f32 {
    a + (b - a) * weights.y + (c - a) * weights.z
}

//! Mean normals, baked on a lattice over each facet when they are first asked for.
//!
//! A node's value depends only on the mesh, so it does not matter who bakes it, or when. A level
//! is ready at once, and pays only for the ground that is walked on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{UVec2, Vec2, Vec3};

use super::mean_normal::MeanNormal;
use crate::geometry::Triangle;
use crate::surface::TriMesh;

/// The greatest distance between nodes, as a share of the smoothing radius.
const SPACING: f32 = 0.3;
/// A facet that needs more steps along an edge gets no lattice. Few such fit in the ball, so the
/// mean is quick to take afresh.
const MOST_STEPS: u32 = 8;
/// Bits for each component of a baked normal.
const BITS: u32 = 21;
/// What a component of 1 is stored as. Zero is stored as twice this, so a baked node is never 0.
const ONE: f32 = (1 << (BITS - 2)) as f32;

#[derive(Debug)]
pub(super) struct Lattice {
    mean: MeanNormal,
    grids: Vec<Grid>,
    nodes: Vec<AtomicU64>,
}

/// The nodes of one facet, in rows of shrinking length.
#[derive(Clone, Copy, Debug)]
struct Grid {
    first: usize,
    steps: u32,
}

impl Lattice {
    pub(super) fn new(mesh: Arc<TriMesh>, radius: f32) -> Self {
        let mut count = 0;
        let mut grid = |triangle: &Triangle| {
            let longest =
                triangle.edges().iter().map(|edge| edge.span().length()).fold(0.0, f32::max);
            let grid =
                Grid { first: count, steps: ((longest / (SPACING * radius)).ceil() as u32).max(1) };
            if grid.steps <= MOST_STEPS {
                count = grid.node(UVec2::new(0, grid.steps)) + 1;
            }
            grid
        };
        let grids = mesh.facets().map(|facet| grid(&facet.triangle)).collect();
        let nodes = std::iter::repeat_with(AtomicU64::default).take(count).collect();
        Self { mean: MeanNormal::new(mesh, radius), grids, nodes }
    }

    /// The mean normal round `point`, which lies on `facet`.
    pub(super) fn mean_normal(&self, facet: usize, point: Vec3) -> Vec3 {
        let grid = self.grids[facet];
        if grid.steps > MOST_STEPS {
            return self.mean.at(point);
        }
        let triangle = &self.mean.mesh().triangle(facet);
        let weights = triangle.weights(point).max(Vec3::ZERO);
        let place = Vec2::new(weights.y, weights.z) * (grid.steps as f32 / weights.element_sum());
        let column = (place.x as u32).min(grid.steps - 1);
        let cell = UVec2::new(column, (place.y as u32).min(grid.steps - 1 - column));
        let Vec2 { x, y } = place - cell.as_vec2();
        let node = |offset: UVec2| self.baked(grid, triangle, cell + offset);
        if x + y <= 1.0 || cell.element_sum() + 1 == grid.steps {
            node(UVec2::ZERO) * (1.0 - x - y) + node(UVec2::X) * x + node(UVec2::Y) * y
        } else {
            node(UVec2::ONE) * (x + y - 1.0)
                + node(UVec2::X) * (1.0 - y)
                + node(UVec2::Y) * (1.0 - x)
        }
    }

    fn baked(&self, grid: Grid, triangle: &Triangle, at: UVec2) -> Vec3 {
        let node = &self.nodes[grid.node(at)];
        let mut packed = node.load(Ordering::Relaxed);
        if packed == 0 {
            let ([a, b, c], share) = (triangle.corners, at.as_vec2() / grid.steps as f32);
            let mean =
                self.mean.at(a + (b - a) * share.x + (c - a) * share.y).clamp_length_max(1.0);
            let parts = ((mean + 2.0) * ONE).round().as_u64vec3();
            packed = parts.x | parts.y << BITS | parts.z << (2 * BITS);
            node.store(packed, Ordering::Relaxed);
        }
        Vec3::from([0, 1, 2].map(|part| (packed >> (part * BITS) & ((1 << BITS) - 1)) as f32)) / ONE
            - 2.0
    }
}

impl Grid {
    fn node(self, at: UVec2) -> usize {
        self.first + (at.y * (2 * self.steps + 3 - at.y) / 2 + at.x) as usize
    }
}

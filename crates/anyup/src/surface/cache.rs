//! The triangles round one walker, kept from tick to tick.
//!
//! It holds a fact about a mesh, in that mesh's own frame: no other triangles reach into a region.
//! A mesh never changes, so no edit, move or rollback can make that untrue.

use std::fmt;

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec3;

use super::batch::{Batch, MeshView, load_triangles};
use super::piece::TOUCHING;
use super::{BodyId, TriMesh};
use crate::geometry::{Capsule, LANES, LaneSet, Prisms, prefetch_all};

/// The most triangles that are kept. With more, judging them all takes as long as a search.
const MOST_TRIANGLES: usize = 4 * LANES;
/// A mesh of at most this many triangles is searched as quickly as its triangles are kept.
const SMALL_MESH: usize = 64;
/// A fill pays for itself once it has spared this many searches.
const BREAK_EVEN: u32 = 2;
/// After fills that did not pay, at most this many searches go by before the next.
const LONGEST_WAIT: u32 = 127;

/// The triangles round one walker, which spare it most searches of a large mesh.
///
/// Each [`Scratch`](crate::Scratch) has one. Where many walkers share a scratch, give each its own,
/// with [`Scratch::with_cache`](crate::Scratch::with_cache). It holds no state: any cache gives the
/// same result, and a clone is empty. It takes 3 kB once it is used.
#[derive(Default)]
pub struct TriangleCache(Option<Box<Cache>>);

impl Clone for TriangleCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for TriangleCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TriangleCache").finish_non_exhaustive()
    }
}

#[derive(Default)]
struct Cache {
    /// What the blocks stand for.
    region: Option<Region>,
    count: usize,
    blocks: [Block; MOST_TRIANGLES / LANES],
    /// The [`vertex_indices`](TriMesh::vertex_indices) of each triangle.
    vertices: [[u32; 3]; MOST_TRIANGLES],
    /// The triangles that were last listed, one to a bit.
    last_listed: u32,
    usage: Usage,
}

/// A part of a mesh.
#[derive(Clone, Copy)]
struct Region {
    body: BodyId,
    /// The mesh's [`fingerprint`](TriMesh::fingerprint).
    mesh: u64,
    /// In the mesh's frame.
    capsule: Capsule,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Block {
    /// Measured from the start of the region.
    prisms: Prisms,
    indices: [u32; LANES],
}

/// How well the cache has served, which decides when it is filled.
#[derive(Default)]
struct Usage {
    /// How many more searches the last fill must spare to pay for itself.
    debt: u32,
    /// How many more searches go by before the next fill, and how many did before the last.
    wait: u32,
    last_wait: u32,
    /// Whether it has had triangles to offer since another mesh last asked.
    is_busy: bool,
    /// Where the last search of the mesh began, which shows the way that the walker goes.
    last_start: Vec3,
}

impl Usage {
    /// Whether to fill the cache in place of this search. Fills that do not pay grow rare.
    fn is_time_to_fill(&mut self) -> bool {
        if std::mem::take(&mut self.debt) > 0 {
            self.last_wait = (2 * self.last_wait + 1).min(LONGEST_WAIT);
            self.wait = self.last_wait;
        }
        let is_time = self.wait == 0;
        self.wait = self.wait.saturating_sub(1);
        is_time
    }

    #[inline]
    fn note_hit(&mut self) {
        if self.debt == 1 {
            self.last_wait = 0;
        }
        self.debt = self.debt.saturating_sub(1);
    }
}

impl TriangleCache {
    /// Asks for its memory, which a step needs a little later.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        if let Some(cache) = &self.0 {
            prefetch_all(&**cache);
        }
    }

    /// Adds the triangles in `view` to `batches`, unless the mesh is better searched.
    #[inline]
    pub(super) fn list(&mut self, view: &MeshView, batches: &mut Vec<Batch>) -> bool {
        if view.mesh.triangles().len() <= SMALL_MESH {
            return false;
        }
        let cache = self.0.get_or_insert_default();
        let Some(origin) = cache.cover(view) else { return false };
        cache.prefetch_last_listed(view.mesh);
        dispatch!(Level::new(), simd => {
            let mut listed = 0;
            for (block, first) in cache.blocks.iter().zip((0..cache.count).step_by(LANES)) {
                let lanes = LaneSet::first((cache.count - first).min(LANES));
                let separators = view.separators_of(simd, &block.prisms, origin);
                listed |= view.add_batch(simd, separators, lanes, block.indices, batches).0 << first;
            }
            cache.last_listed = listed;
        });
        true
    }
}

impl Cache {
    /// The same triangles are likely to be wanted again, and with many walkers they are in slow memory.
    #[inline(always)]
    fn prefetch_last_listed(&self, mesh: &TriMesh) {
        let mut left = self.last_listed;
        while left != 0 {
            let place = left.trailing_zeros() as usize;
            let index = self.blocks[place / LANES].indices[place % LANES];
            mesh.prefetch_face(index as usize);
            mesh.prefetch_vertices(self.vertices[place]);
            left &= left - 1;
        }
    }

    /// Sees that the blocks hold every triangle in `view`, and returns the point that they are
    /// measured from.
    #[inline]
    fn cover(&mut self, view: &MeshView) -> Option<Vec3> {
        let wanted =
            Region { body: view.body, mesh: view.mesh.fingerprint(), capsule: view.region };
        let own = self.region.filter(|it| (it.body, it.mesh) == (wanted.body, wanted.mesh));
        if own.is_some_and(|own| own.capsule.holds(wanted.capsule, TOUCHING)) {
            self.usage.note_hit();
        } else if own.is_none() && std::mem::take(&mut self.usage.is_busy) {
            // Two meshes that are both near must not take it from each other.
            return None;
        } else {
            self.refill(view.mesh, wanted)?;
        }
        self.usage.is_busy = self.count > 0;
        self.region.map(|region| region.capsule.start)
    }

    /// Takes the triangles of a region that holds the `wanted` one, and reaches on ahead of it.
    #[inline(never)]
    fn refill(&mut self, mesh: &TriMesh, wanted: Region) -> Option<()> {
        /// The region is this much wider than the wanted one, in radii of that.
        const MARGIN: f32 = 1.0;
        /// The share of that margin by which it lies ahead.
        const LEAD: f32 = 0.95;
        let Capsule { start, radius, .. } = wanted.capsule;
        let way = start - std::mem::replace(&mut self.usage.last_start, start);
        self.usage.is_time_to_fill().then_some(())?;

        let margin = MARGIN * radius;
        let ahead = wanted.capsule.moved(way.normalize_or_zero() * (LEAD * margin));
        let capsule = Capsule { radius: radius + margin, ..ahead };
        let (mut indices, mut count) = ([0; MOST_TRIANGLES], 0);
        mesh.bvh().near(capsule, |found| {
            if let Some(room) = indices.get_mut(count..count + found.len()) {
                room.copy_from_slice(found);
            }
            count += found.len();
        });
        self.usage.debt = BREAK_EVEN;
        let indices = indices.get(..count).filter(|_| capsule.holds(wanted.capsule, TOUCHING))?;
        // Short loops wait for the memory of all triangles at once.
        for (vertices, &index) in self.vertices.iter_mut().zip(indices) {
            *vertices = mesh.vertex_indices(index as usize);
        }
        self.vertices[..count].iter().for_each(|&vertices| mesh.prefetch_vertices(vertices));
        dispatch!(Level::new(), simd => {
            for (block, indices) in self.blocks.iter_mut().zip(indices.chunks(LANES)) {
                *block = Block::new(simd, mesh, indices, capsule);
            }
        });
        (self.region, self.count, self.last_listed) =
            (Some(Region { capsule, ..wanted }), count, 0);
        Some(())
    }
}

impl Block {
    #[inline(always)]
    fn new<S: Simd>(simd: S, mesh: &TriMesh, indices: &[u32], region: Capsule) -> Self {
        let loaded = load_triangles(simd, mesh, indices, region.start);
        let prisms = Prisms::new(simd, loaded.corners, loaded.normals, region.axis().span());
        Self { prisms, indices: loaded.indices }
    }
}

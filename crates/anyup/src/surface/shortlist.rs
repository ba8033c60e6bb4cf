//! The pieces within reach of a capsule, gathered once for many queries.
//!
//! A triangle of a mesh is only made into a piece, in the world, once a query gets past its plane.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::batch::{Batch, MeshView};
use super::last_body::LastBody;
use super::one_way::OneWay;
use super::piece::TOUCHING;
use super::shape::Placed;
use super::{BodyId, Contact, Layers, Piece, PieceOrShape, Surface, Trail, TriangleCache};
use crate::frame::Motion;
use crate::geometry::{Capsule, Vec3x8};

/// Which bodies count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BodySelection {
    All,
    /// Those that did not move in this tick.
    Still,
    Only(BodyId),
}

impl BodySelection {
    #[inline]
    pub(super) fn keeps(self, body: BodyId, surface: &dyn Surface) -> bool {
        match self {
            Self::All => true,
            Self::Still => surface.motion(body).is_none_or(Motion::is_still),
            Self::Only(only) => body == only,
        }
    }
}

/// How the pieces of one body count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Solidity {
    Absent,
    OneWay,
    Solid,
}

/// The bodies whose triangles a shortlist holds by their numbers. Any further ones near a capsule
/// have theirs made into pieces at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Meshes<'a>([Option<Placed<'a>>; 4]);

/// Where a piece is in a shortlist.
#[derive(Clone, Copy, Debug)]
struct Slot {
    batch: usize,
    lane: usize,
    piece: usize,
}

/// The memory of a [`Room`](super::Room).
#[derive(Debug, Default)]
pub(crate) struct Shortlist {
    /// All that may reach into `region`, in no order.
    batches: Vec<Batch>,
    pieces: Vec<Piece>,
    /// Every one-way piece that reaches into `region`.
    one_way: Vec<Slot>,
    pub(super) region: Option<Capsule>,
    pub(super) contacts: Vec<Contact>,
    /// One for each moving body that a mover has to deal with.
    pub(crate) trails: Vec<Trail>,
    pub(crate) cache: TriangleCache,
}

impl Shortlist {
    /// Whether it holds all that `capsule` can meet along `travel`.
    #[inline]
    pub(super) fn covers(&self, capsule: Capsule, travel: Vec3) -> bool {
        self.region.is_some_and(|region| {
            let spare = region.radius - capsule.radius - TOUCHING;
            let farthest =
                |offset: Vec3| offset.length_squared().max((offset + travel).length_squared());
            let farthest =
                farthest(capsule.start - region.start).max(farthest(capsule.end - region.end));
            spare >= 0.0 && farthest <= spare * spare
        })
    }

    /// Lists what is in `region`, and notes the `meshes` that the list refers to.
    #[inline]
    pub(super) fn gather<'a>(
        &mut self,
        surface: &'a dyn Surface,
        layers: Layers,
        region: Capsule,
        extra_piece: Option<&Piece>,
        meshes: &mut Meshes<'a>,
        solidity_of: impl Fn(BodyId) -> Solidity,
    ) {
        self.region = Some(region);
        self.batches.clear();
        self.pieces.clear();
        self.one_way.clear();
        meshes.0 = [None; _];
        let last = LastBody::default();
        surface.pieces_or_shapes_near(region, layers, &mut |part| {
            let solidity = last.get_or(part.body(), || solidity_of(part.body()));
            match part {
                _ if solidity == Solidity::Absent => {}
                PieceOrShape::Piece(piece) => self.add_piece(piece, region, solidity),
                PieceOrShape::Shape { shape, body, pose } => {
                    self.add_shape(Placed { shape, body, pose }, region, solidity, meshes);
                }
            }
        });
        if let Some(extra_piece) = extra_piece {
            self.add_piece(extra_piece, region, Solidity::Solid);
        }
    }

    #[inline]
    fn add_shape<'a>(
        &mut self,
        placed: Placed<'a>,
        region: Capsule,
        solidity: Solidity,
        meshes: &mut Meshes<'a>,
    ) {
        let vacancy = meshes.0.iter().position(Option::is_none);
        let (Some(mesh), Some(number), Solidity::Solid) =
            (placed.shape.as_mesh(), vacancy, solidity)
        else {
            let mut add = |piece| self.add_piece(&piece, region, solidity);
            return placed.shape.pieces_near(placed.body, placed.pose, region, &mut add);
        };
        let (view, known) = (MeshView::new(mesh, number, placed, region), self.batches.len());
        if !self.cache.list(&view, &mut self.batches) {
            view.search(&mut self.batches);
        }
        if self.batches.len() > known {
            meshes.0[number] = Some(placed);
        }
    }

    /// Adds `piece` if it reaches into `region`.
    fn add_piece(&mut self, piece: &Piece, region: Capsule, solidity: Solidity) {
        let nearest = piece.approach(region);
        if nearest.gap <= 0.0 {
            if !self.batches.last().is_some_and(Batch::has_room) {
                self.batches.push(Batch::default());
            }
            let (batch, index) = (self.batches.len() - 1, self.pieces.len());
            let lane = self.batches[batch].push(index, piece, nearest, region);
            self.batches[batch].lanes.set(lane, true);
            self.pieces.push(*piece);
            if solidity == Solidity::OneWay {
                self.one_way.push(Slot { batch, lane, piece: index });
            }
        }
    }

    #[inline]
    pub(super) fn has_one_way(&self) -> bool {
        !self.one_way.is_empty()
    }

    /// Of the one-way pieces, lets only those count that can bear a capsule with these `feet`.
    pub(super) fn admit_one_way(
        &mut self,
        rule: OneWay,
        feet: Capsule,
        surface: &dyn Surface,
        layers: Layers,
    ) {
        let near = self.one_way.iter().map(|slot| &self.pieces[slot.piece]);
        let any_near = |test: &dyn Fn(&Piece) -> bool| near.clone().any(test);
        for slot in &self.one_way {
            let bears = rule.bears(&self.pieces[slot.piece], feet, any_near, surface, layers);
            self.batches[slot.batch].lanes.set(slot.lane, bears);
        }
    }

    /// Visits every piece that counts, in no order.
    #[inline(always)]
    pub(super) fn visit_all(&self, meshes: &Meshes, mut visit: impl FnMut(&Piece)) {
        for batch in &self.batches {
            let mesh = batch.mesh.and_then(|mesh| meshes.0[usize::from(mesh)].as_ref());
            for lane in batch.lanes {
                let index = batch.indices[lane] as usize;
                visit(&match mesh {
                    Some(mesh) if !batch.placed.has(lane) => mesh.piece(index),
                    _ => self.pieces[index],
                });
            }
        }
    }

    /// Visits each piece that `capsule` may touch along `travel`, the likeliest of a batch first.
    /// `visit` returns the share of the move that is still of interest.
    #[inline(always)]
    pub(super) fn visit<S: Simd>(
        &mut self,
        simd: S,
        meshes: &Meshes,
        capsule: Capsule,
        travel: Vec3,
        mut visit: impl FnMut(&Piece) -> f32,
    ) {
        let Some(region) = self.region else { return };
        let mut share = 1.0;
        for batch in &mut self.batches {
            let separators = batch.separators.load(simd);
            let start = Vec3x8::splat(simd, capsule.start - region.start);
            let gaps = separators.height_of(start, Vec3x8::splat(simd, capsule.axis().span()))
                - capsule.radius;
            let closing = separators.normals.dot(Vec3x8::splat(simd, travel)).min(0.0);
            let mut lanes = batch.lanes;
            loop {
                let gaps = gaps + closing * share;
                lanes = lanes.and(gaps.simd_le(0.0));
                let Some(lane) = lanes.take_least(&gaps) else { break };
                let index = &mut batch.indices[lane];
                if !batch.placed.has(lane)
                    && let Some(placed) =
                        batch.mesh.and_then(|mesh| meshes.0[usize::from(mesh)].as_ref())
                {
                    self.pieces.push(placed.piece(*index as usize));
                    *index = self.pieces.len() as u32 - 1;
                    batch.placed.set(lane, true);
                }
                share = visit(&self.pieces[*index as usize]);
            }
        }
    }
}

//! The pieces within reach of a capsule, gathered once for many queries.

use glam::Vec3;

use super::one_way::OneWay;
use super::{BodyId, Contact, Layers, Piece, Surface};
use crate::frame::Motion;
use crate::geometry::Capsule;

/// Which bodies count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sift {
    All,
    /// Those that did not move in this tick.
    Still,
    Only(BodyId),
}

impl Sift {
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

/// Where a capsule's lower centre is as one moving body sees it. It got there through no face of
/// that body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trail {
    pub(crate) body: BodyId,
    pub(crate) point: Vec3,
}

/// A piece, and a plane that it lies wholly behind. Most queries get no further than the plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) piece: Piece,
    point: Vec3,
    normal: Vec3,
    /// To the region; negative.
    gap: f32,
}

impl Candidate {
    /// Adds `piece` to `list` if it reaches into `region`.
    #[inline(always)]
    fn add(piece: Piece, region: Capsule, list: &mut Vec<Self>) {
        let nearest = piece.approach(region);
        if nearest.gap <= 0.0 {
            list.push(Self {
                piece,
                point: nearest.point,
                normal: nearest.normal,
                gap: nearest.gap,
            });
        }
    }

    /// The piece stays at least this far from `capsule` all along `travel`.
    #[inline]
    pub(super) fn clearance(&self, capsule: Capsule, travel: Vec3) -> f32 {
        let height = |end: Vec3| (end - self.point).dot(self.normal);
        height(capsule.start).min(height(capsule.end)) - capsule.radius
            + self.normal.dot(travel).min(0.0)
    }
}

/// The memory of a [`Room`](super::Room).
#[derive(Debug, Default)]
pub(crate) struct Shortlist {
    /// Every solid piece that reaches into `region`, in no order, and then the one-way pieces that
    /// count for the present query.
    pub(super) candidates: Vec<Candidate>,
    solid_count: usize,
    /// Every one-way piece that reaches into `region`.
    one_way: Vec<Candidate>,
    pub(super) region: Option<Capsule>,
    pub(super) contacts: Vec<Contact>,
    /// One for each moving body that a mover has to deal with.
    pub(crate) trails: Vec<Trail>,
}

impl Shortlist {
    /// Whether it holds all that `capsule` can meet along `travel`.
    #[inline]
    pub(super) fn covers(&self, capsule: Capsule, travel: Vec3) -> bool {
        self.region.is_some_and(|region| {
            let spare = region.radius - capsule.radius;
            let farthest =
                |offset: Vec3| offset.length_squared().max((offset + travel).length_squared());
            let farthest =
                farthest(capsule.start - region.start).max(farthest(capsule.end - region.end));
            spare >= 0.0 && farthest <= spare * spare
        })
    }

    #[inline]
    pub(super) fn gather(
        &mut self,
        surface: &dyn Surface,
        layers: Layers,
        region: Capsule,
        guest: Option<Piece>,
        solidity_of: impl Fn(BodyId) -> Solidity,
    ) {
        self.region = Some(region);
        self.candidates.clear();
        self.one_way.clear();
        // Pieces come body by body, so the last answer nearly always serves.
        let mut last = None;
        surface.pieces_near(region, layers, &mut |piece| {
            let (_, solidity) = *last.insert(match last {
                Some((body, solidity)) if body == piece.id.body => (body, solidity),
                _ => (piece.id.body, solidity_of(piece.id.body)),
            });
            let list = match solidity {
                Solidity::Absent => return,
                Solidity::OneWay => &mut self.one_way,
                Solidity::Solid => &mut self.candidates,
            };
            Candidate::add(piece, region, list);
        });
        if let Some(guest) = guest {
            Candidate::add(guest, region, &mut self.candidates);
        }
        self.solid_count = self.candidates.len();
        // The nearest piece is the likeliest to stop a sweep, which then passes over most others.
        let gap = |index: &usize| self.candidates[*index].gap;
        if let Some(nearest) = (0..self.solid_count).min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            self.candidates.swap(0, nearest);
        }
    }

    #[inline]
    pub(super) fn has_one_way(&self) -> bool {
        !self.one_way.is_empty()
    }

    /// Makes candidates of the one-way pieces that can bear a capsule with these `feet`.
    pub(super) fn admit_one_way(
        &mut self,
        rule: OneWay,
        feet: Capsule,
        surface: &dyn Surface,
        layers: Layers,
    ) {
        let pieces = self.one_way.iter().map(|candidate| &candidate.piece);
        let bears = |it: &&Candidate| rule.bears(&it.piece, feet, pieces.clone(), surface, layers);
        self.candidates.truncate(self.solid_count);
        self.candidates.extend(self.one_way.iter().filter(bears));
    }
}

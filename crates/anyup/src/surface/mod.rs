//! What movers stand on and bump into.
//!
//! A [`Surface`] only hands out [`Piece`]s of geometry. All contacts, sweeps and probes are worked
//! out here, so a mover feels the same on every backend. [`Bodies`] is the built-in one.

mod batch;
mod best;
mod bodies;
mod body;
mod cache;
mod contact;
mod except;
mod facet;
mod impact;
mod journal;
mod last_body;
mod mesh;
mod nearby;
mod one_way;
mod piece;
mod room;
mod scale;
mod shape;
mod shortlist;
mod stamp;
mod sweep;
mod terrain;
mod trail;
mod water;

pub use bodies::Bodies;
pub use body::Body;
pub use cache::TriangleCache;
pub(crate) use contact::Contact;
pub use except::Except;
pub(crate) use facet::Facet;
pub use impact::Impact;
pub(crate) use journal::Bookmark;
pub use mesh::{MeshConfig, MeshError, MeshReport, TriMesh};
pub(crate) use nearby::Nearby;
pub(crate) use one_way::{OneWay, SolidTo};
pub(crate) use piece::{FirstTouch, Form};
pub use piece::{Hit, Piece, PieceId};
pub(crate) use room::Room;
pub use shape::Shape;
pub(crate) use shortlist::{BodySelection, Shortlist};
pub use stamp::Stamp;
pub use terrain::Terrain;
pub(crate) use trail::Trail;
pub use water::Water;

use glam::Vec3;

use crate::frame::{Motion, Pose};
use crate::geometry::{Aabb, Capsule, Ray};
use best::Best;

/// Names a rigid body. Choose numbers that are the same on every run and survive a rollback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct BodyId(pub u64);

/// Says whether a body counts in a query such as [`Surface::cast_ray_where`].
pub type BodyFilter<'a> = &'a dyn Fn(BodyId) -> bool;

/// A set of collision layers, one to a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer.
    pub const NONE: Self = Self(0);
    /// The first layer, which a body is on unless told otherwise.
    pub const FIRST: Self = Self(1);

    /// Whether the two share a layer.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What [`Surface::pieces_or_shapes_near`] hands over: a piece that is borrowed for one visit, or a
/// whole shape that is borrowed for as long as the surface is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PieceOrShape<'surface, 'piece> {
    /// One piece.
    Piece(&'piece Piece),
    /// Every piece of a shape.
    Shape {
        /// The shape, in its own frame.
        shape: &'surface Shape,
        /// The body that it is.
        body: BodyId,
        /// Where it is.
        pose: Pose,
    },
}

impl PieceOrShape<'_, '_> {
    /// The body that it is part of.
    #[inline]
    pub fn body(&self) -> BodyId {
        match *self {
            Self::Piece(piece) => piece.id.body,
            Self::Shape { body, .. } => body,
        }
    }
}

/// A source of geometry, in world space.
///
/// Only [`pieces`](Self::pieces) and [`motion`](Self::motion) must be written. The queries are
/// built on them, and may be overridden by faster ones that give the same answers.
pub trait Surface: Sync {
    /// Visits every piece on `layers` that may touch `bounds`, once each, in any order.
    /// Water is not solid, and has no pieces.
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece));

    /// A body's pose at the last tick and now, or `None` if it is gone.
    fn motion(&self, body: BodyId) -> Option<Motion>;

    /// Like [`pieces`](Self::pieces), for those that may touch `capsule`. A tilted capsule fills
    /// little of its box.
    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.pieces(capsule.bounds(), layers, visit);
    }

    /// Like [`pieces_near`](Self::pieces_near), but a [`Shape`] may be handed over whole. Walkers
    /// ask this on every step, and search a whole shape much faster, with the same result.
    fn pieces_or_shapes_near<'a>(
        &'a self,
        capsule: Capsule,
        layers: Layers,
        visit: &mut dyn FnMut(PieceOrShape<'a, '_>),
    ) {
        self.pieces_near(capsule, layers, &mut |piece| visit(PieceOrShape::Piece(&piece)));
    }

    /// What a body does to the movers on it.
    fn terrain(&self, _body: BodyId) -> Terrain {
        Terrain::default()
    }

    /// The water on `layers` that `point` is in, with its depth measured along the unit `up`.
    fn water(&self, _point: Vec3, _up: Vec3, _layers: Layers) -> Option<Water> {
        None
    }

    /// A value that changes whenever a body on `layers` near `bounds` does, or `None` if one moves.
    /// With it, a walker that stands still costs little.
    fn stamp(&self, _bounds: Aabb, _layers: Layers) -> Option<Stamp> {
        None
    }

    /// The mover that a body hangs from, which it never pushes.
    fn owner(&self, _body: BodyId) -> Option<BodyId> {
        None
    }

    /// Whether `point` is inside a solid on `layers`, such as a box. A walker that is climbs out.
    /// One-way ground does not count.
    fn contains(&self, _point: Vec3, _layers: Layers) -> bool {
        false
    }

    /// Visits every body on `layers` that moved in this tick and may have passed through `bounds`.
    ///
    /// A backend that leaves this out still pushes walkers, but only with bodies that move by less
    /// than a walker's radius in a tick.
    fn moving(&self, _bounds: Aabb, _layers: Layers, _visit: &mut dyn FnMut(BodyId)) {}

    /// The first thing on `layers` that `ray` meets.
    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.cast_ray_where(ray, layers, &|_| true)
    }

    /// Like [`cast_ray`](Self::cast_ray), among the bodies that `counts` accepts.
    fn cast_ray_where(&self, ray: Ray, layers: Layers, counts: BodyFilter) -> Option<Hit> {
        let mut best = Best::within(ray.length);
        let bounds = match ray.at(ray.length) {
            end if end.is_finite() => Aabb::of([ray.origin, end]),
            _ => Aabb::EVERYTHING,
        };
        self.pieces(bounds, layers, &mut |piece| {
            if counts(piece.id.body) {
                best.cast(&piece, ray);
            }
        });
        best.hit()
    }

    /// The point on `layers` that is nearest to `point`, if one is within `reach` metres.
    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.nearest_where(point, reach, layers, &|_| true)
    }

    /// Like [`nearest`](Self::nearest), among the bodies that `counts` accepts.
    fn nearest_where(
        &self,
        point: Vec3,
        reach: f32,
        layers: Layers,
        counts: BodyFilter,
    ) -> Option<Hit> {
        let mut best = Best::within(reach);
        self.pieces(Aabb::around(point, reach), layers, &mut |piece| {
            if counts(piece.id.body) {
                best.approach(&piece, point);
            }
        });
        best.hit()
    }

    /// The first thing on `layers` that `capsule` touches as it moves by `travel`. What it touches
    /// already counts only if the move goes further in.
    fn sweep(&self, capsule: Capsule, travel: Vec3, layers: Layers) -> Option<Hit> {
        /// One box round a long diagonal move would hold half the level, so it is asked about in
        /// stretches of this many radii.
        const STRETCH: f32 = 8.0;
        const MOST_STRETCHES: u32 = 32;
        let length = travel.length();
        let stretches = ((length / (STRETCH * capsule.radius)) as u32).min(MOST_STRETCHES - 1) + 1;
        let stretch = travel / stretches as f32;
        let mut best = Best::within(length);
        for done in (0..stretches).map(|done| stretch * done as f32) {
            if done.length() > best.reach() {
                break;
            }
            let bounds = capsule.moved(done).bounds().swept(stretch);
            self.pieces(bounds, layers, &mut |piece| best.sweep(&piece, capsule, travel));
        }
        best.hit()
    }
}

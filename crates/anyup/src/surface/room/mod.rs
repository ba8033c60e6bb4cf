//! Sweeps and contacts for one capsule as it moves through a tick.

mod touch;

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec3;

use super::contact::in_ring;
use super::last_body::LastBody;
use super::one_way::OneWay;
use super::piece::FirstTouch;
use super::shortlist::{BodySelection, Meshes, Shortlist, Solidity};
use super::sweep::Sweep;
use super::{BodyId, Contact, Hit, Layers, Piece, Surface, Terrain};
use crate::geometry::{Capsule, Planes, Ray};

/// How far a graze may sink in, as a share of the capsule's radius: 2 mm for a person.
const TOLERANCE: f32 = 0.005;

/// What stops a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    /// The share of the move that is free, from 0 to 1.
    pub(crate) share: f32,
    pub(crate) contact: Contact,
}

/// How far a slide went, and what it met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub(crate) travel: Vec3,
    pub(crate) met: Planes,
}

/// The surface round one capsule. It gathers pieces again only when a query leaves those it has.
pub(crate) struct Room<'a> {
    surface: &'a dyn Surface,
    layers: Layers,
    selection: BodySelection,
    /// The normal of the plane that the capsule is held in. Each normal is then one in that plane.
    ring: Option<Vec3>,
    tolerance: f32,
    /// How the capsule meets one-way ground. With none, that is solid from every side.
    one_way: Option<OneWay>,
    /// A piece that is no part of the surface.
    extra_piece: Option<Piece>,
    terrain: LastBody<Terrain>,
    meshes: Meshes<'a>,
    pub(crate) shortlist: &'a mut Shortlist,
}

impl<'a> Room<'a> {
    /// The room of a capsule that is about as large as `capsule`, and about there.
    #[inline(always)]
    pub(crate) fn new(
        surface: &'a dyn Surface,
        layers: Layers,
        capsule: Capsule,
        ring: Option<Vec3>,
        shortlist: &'a mut Shortlist,
    ) -> Self {
        /// The least tolerance, in metres; a sweep cannot tell much smaller gaps apart.
        const LEAST: f32 = 4e-4;
        let rounding = 4.0 * f32::EPSILON * capsule.start.length();
        let tolerance =
            (TOLERANCE * capsule.radius).max(rounding).max(LEAST).min(0.25 * capsule.radius);
        shortlist.region = None;
        shortlist.cache.prefetch();
        let (selection, terrain, meshes) =
            (BodySelection::All, LastBody::default(), Meshes::default());
        Self {
            surface,
            layers,
            selection,
            ring,
            tolerance,
            one_way: None,
            extra_piece: None,
            terrain,
            meshes,
            shortlist,
        }
    }

    /// From now on, one-way ground stops only what comes down on it against `up`, which need not be
    /// of unit length. `floor` is the body that the capsule stands on.
    #[inline]
    pub(crate) fn pass_one_way(&mut self, up: Vec3, floor: Option<BodyId>) {
        self.one_way = Some(OneWay { up, floor, tolerance: self.tolerance });
    }

    /// Adds a piece that is no part of the surface, such as another mover. Rays do not meet it.
    #[inline]
    pub(crate) fn set_extra_piece(&mut self, extra_piece: Option<Piece>) {
        (self.extra_piece, self.shortlist.region) = (extra_piece, None);
    }

    #[inline]
    pub(crate) fn terrain(&self, body: BodyId) -> Terrain {
        self.terrain.get_or(body, || self.surface.terrain(body))
    }

    /// How far a graze may sink in, in metres. Other tolerances are multiples of it.
    #[inline]
    pub(crate) fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// From now on, only these bodies count.
    pub(crate) fn select(&mut self, selection: BodySelection) {
        (self.selection, self.shortlist.region) = (selection, None);
    }

    /// How much further than a move of `length` metres is gathered, for what follows that move.
    #[inline]
    pub(crate) fn slack(&self, length: f32) -> f32 {
        0.25 * length + 12.0 * self.tolerance
    }

    /// Lists all that may come within `margin` of `capsule` along `travel`.
    #[inline(always)]
    fn ensure_gathered(&mut self, capsule: Capsule, margin: f32, travel: Vec3) {
        let feet = Capsule::sphere(capsule.start, capsule.radius);
        let capsule = Capsule { radius: capsule.radius + margin, ..capsule };
        if !self.shortlist.covers(capsule, travel) {
            let radius = capsule.radius + 0.5 * travel.length() + self.slack(travel.length());
            let region = Capsule { radius, ..capsule.moved(0.5 * travel) };
            self.gather(region);
        }
        if self.shortlist.has_one_way()
            && let Some(one_way) = self.one_way
        {
            self.shortlist.admit_one_way(one_way, feet, self.surface, self.layers);
        }
    }

    #[inline(never)]
    fn gather(&mut self, region: Capsule) {
        let Self { surface, selection, ref terrain, one_way, .. } = *self;
        let extra_piece = self.extra_piece.as_ref().filter(|_| selection == BodySelection::All);
        self.shortlist.gather(
            surface,
            self.layers,
            region,
            extra_piece,
            &mut self.meshes,
            |body| {
                if !selection.keeps(body, surface) {
                    Solidity::Absent
                } else if one_way.is_some()
                    && terrain.get_or(body, || surface.terrain(body)).one_way
                {
                    Solidity::OneWay
                } else {
                    Solidity::Solid
                }
            },
        );
    }

    /// The first thing that stops `capsule` as it moves by `travel`.
    pub(crate) fn sweep(&mut self, capsule: Capsule, travel: Vec3) -> Option<Block> {
        self.ensure_gathered(capsule, 0.0, travel);
        dispatch!(Level::new(), simd => self.first_block(simd, capsule, travel))
    }

    #[inline(always)]
    fn first_block<S: Simd>(&mut self, simd: S, capsule: Capsule, travel: Vec3) -> Option<Block> {
        let sweep = Sweep::new(capsule, travel, self.tolerance);
        // Of pieces hit at the same time, the one with the least gap is the face, not a neighbour's edge.
        let rank =
            |piece: &Piece, impact: &FirstTouch| (impact.share, impact.contact.gap, piece.id);
        let (mut first, mut limit) = (None::<(Piece, FirstTouch)>, 1.0);
        self.shortlist.visit(
            simd,
            &self.meshes,
            capsule,
            travel,
            #[inline(always)]
            |piece| {
                if let Some(impact) = sweep.stop(piece, limit)
                    && first
                        .as_ref()
                        .is_none_or(|(other, first)| rank(piece, &impact) < rank(other, first))
                {
                    (first, limit) = (Some((*piece, impact)), impact.share);
                }
                limit
            },
        );
        let (piece, impact) = first.as_ref()?;
        let contact = Contact::new(piece, impact.contact);
        Some(Block {
            share: impact.share,
            contact: self.ring.map_or(contact, |ring| contact.in_ring(ring)),
        })
    }

    /// Moves `capsule` by `travel`, sliding along whatever it meets.
    pub(crate) fn slide(&mut self, capsule: Capsule, travel: Vec3) -> Slide {
        let mut slide = Slide { travel: Vec3::ZERO, met: Planes::default() };
        let mut wanted = travel;
        for _ in 0..Planes::MOST {
            let leg = slide.met.slide(wanted);
            let Some(Block { share, contact }) = self.sweep(capsule.moved(slide.travel), leg)
            else {
                slide.travel += leg;
                break;
            };
            slide.travel += leg * share;
            wanted *= 1.0 - share;
            slide.met.add(contact.normal);
        }
        slide
    }

    /// The first thing that `ray` meets.
    pub(crate) fn cast(&self, ray: Ray) -> Option<Hit> {
        let hit = self.surface.cast_ray(ray, self.layers)?;
        Some(Hit { face_normal: self.in_ring(hit.face_normal), ..hit })
    }

    /// The unit `direction`, or the nearest one in the ring.
    #[inline(always)]
    pub(crate) fn in_ring(&self, direction: Vec3) -> Vec3 {
        self.ring.map_or(direction, |ring| in_ring(direction, ring))
    }
}

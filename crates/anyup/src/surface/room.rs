//! Sweeps and contacts for one capsule as it moves through a tick.
//!
//! A capsule rests exactly on what it touches. So that seams and rounding do not stop it, a move
//! that only grazes an edge may sink in by a small *give*.

use glam::Vec3;

use super::contact::{approach_from_start, seen_from_ring};
use super::one_way::OneWay;
use super::piece::FirstTouch;
use super::shortlist::{Shortlist, Sift, Solidity};
use super::terrain::LastTerrain;
use super::{BodyId, Contact, Form, Hit, Layers, Piece, Surface, Terrain};
use crate::frame::direction::flatten;
use crate::geometry::{Approach, Capsule, Planes, Ray, with_best_simd};

/// The give, as a share of the capsule's radius: 2 mm for a person.
const GIVE: f32 = 0.005;
/// A move that closes in by less than this share of its length grazes. The seam of a floor that
/// is sunk into by the whole give closes in by `sqrt(2 * GIVE)`, which is less.
const GRAZE: f32 = 0.15;
/// A move that closes in on a face by less than this share of its length runs along it.
const ALONG: f32 = 1e-3;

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
    sift: Sift,
    /// The normal of the plane that the capsule is held in. Each normal is then one in that plane.
    ring: Option<Vec3>,
    give: f32,
    /// How the capsule meets one-way ground. With none, that is solid from every side.
    one_way: Option<OneWay>,
    /// A piece that is no part of the surface.
    guest: Option<Piece>,
    terrain: LastTerrain,
    pub(crate) shortlist: &'a mut Shortlist,
}

impl<'a> Room<'a> {
    /// The room of a capsule that is about as large as `capsule`, and about there.
    #[inline]
    pub(crate) fn new(
        surface: &'a dyn Surface,
        layers: Layers,
        capsule: Capsule,
        ring: Option<Vec3>,
        shortlist: &'a mut Shortlist,
    ) -> Self {
        /// The least give, in metres; a sweep cannot tell much smaller gaps apart.
        const LEAST: f32 = 4e-4;
        let rounding = 4.0 * f32::EPSILON * capsule.start.length();
        let give = (GIVE * capsule.radius).max(rounding).max(LEAST).min(0.25 * capsule.radius);
        shortlist.region = None;
        let (sift, terrain) = (Sift::All, LastTerrain::default());
        Self { surface, layers, sift, ring, give, one_way: None, guest: None, terrain, shortlist }
    }

    /// From now on, one-way ground stops only what comes down on it against `up`, which need not be
    /// of unit length. `floor` is the body that the capsule stands on.
    #[inline]
    pub(crate) fn pass_one_way(&mut self, up: Vec3, floor: Option<BodyId>) {
        self.one_way = Some(OneWay { up, floor, give: self.give });
    }

    /// Adds a piece that is no part of the surface, such as another mover. Rays do not meet it.
    #[inline]
    pub(crate) fn set_guest(&mut self, guest: Option<Piece>) {
        (self.guest, self.shortlist.region) = (guest, None);
    }

    #[inline]
    pub(crate) fn terrain(&self, body: BodyId) -> Terrain {
        self.terrain.of(body, self.surface)
    }

    /// How far a graze may sink in, in metres. Other tolerances are multiples of it.
    #[inline]
    pub(crate) fn give(&self) -> f32 {
        self.give
    }

    /// From now on, only these bodies count.
    pub(crate) fn sift(&mut self, sift: Sift) {
        (self.sift, self.shortlist.region) = (sift, None);
    }

    /// How much further than a move of `length` metres is gathered, for what follows that move.
    #[inline]
    pub(crate) fn slack(&self, length: f32) -> f32 {
        0.25 * length + 12.0 * self.give
    }

    /// Makes the candidates all that may come within `margin` of `capsule` along `travel`.
    #[inline]
    fn cover(&mut self, capsule: Capsule, margin: f32, travel: Vec3) {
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

    fn gather(&mut self, region: Capsule) {
        let Self { surface, sift, ref terrain, one_way, .. } = *self;
        let guest = self.guest.filter(|_| sift == Sift::All);
        self.shortlist.gather(surface, self.layers, region, guest, |body| {
            if !sift.keeps(body, surface) {
                Solidity::Absent
            } else if one_way.is_some() && terrain.of(body, surface).one_way {
                Solidity::OneWay
            } else {
                Solidity::Solid
            }
        });
    }

    /// The first thing that stops `capsule` as it moves by `travel`.
    pub(crate) fn sweep(&mut self, capsule: Capsule, travel: Vec3) -> Option<Block> {
        self.cover(capsule, 0.0, travel);
        with_best_simd(
            #[inline(always)]
            || self.first_block(capsule, travel),
        )
    }

    #[inline(always)]
    fn first_block(&self, capsule: Capsule, travel: Vec3) -> Option<Block> {
        let length = travel.length();
        // Of two that it touches already, the nearer is the face and the other a neighbour's edge.
        let rank = |piece: &Piece, impact: FirstTouch| (impact.share, impact.contact.gap, piece.id);
        let mut first: Option<(&Piece, FirstTouch)> = None;
        for candidate in &self.shortlist.candidates {
            let piece = &candidate.piece;
            let limit = first.map_or(1.0, |(_, first)| first.share);
            if candidate.clearance(capsule, travel) <= 0.0
                && (first.is_none() || candidate.clearance(capsule, travel * limit) <= self.give)
                && !self.skims(piece, capsule, travel, length)
                && let Some(touch) = piece.sweep(capsule, travel, limit)
                && let Some(impact) = self.unless_grazing(piece, capsule, travel, touch)
                && first.is_none_or(|(other, first)| rank(piece, impact) < rank(other, first))
            {
                first = Some((piece, impact));
            }
        }
        first.map(|(piece, impact)| Block {
            share: impact.share,
            contact: self.contact(piece, impact.contact),
        })
    }

    /// Whether the move stays clear of the plane of a triangle, or runs along it.
    #[inline]
    fn skims(&self, piece: &Piece, capsule: Capsule, travel: Vec3, length: f32) -> bool {
        let Form::Facet(facet) = &piece.form else { return false };
        let (start, end) =
            (facet.triangle.height(capsule.start), facet.triangle.height(capsule.end));
        let side = 1f32.copysign(start);
        let closing = (-side * facet.triangle.normal.dot(travel)).max(0.0);
        let gap = (side * start).min(side * end) - capsule.radius - closing;
        gap > if closing < ALONG * length { -self.give } else { 0.0 }
    }

    /// What comes of `touch`: nothing, if it only grazes and stays within the give.
    #[inline]
    fn unless_grazing(
        &self,
        piece: &Piece,
        capsule: Capsule,
        travel: Vec3,
        touch: FirstTouch,
    ) -> Option<FirstTouch> {
        let on_face = piece.face_normal(touch.contact) == touch.contact.normal;
        if -touch.contact.normal.dot(travel)
            >= travel.length() * if on_face { ALONG } else { GRAZE }
        {
            return Some(touch);
        }
        let core = Capsule { radius: capsule.radius - self.give, ..capsule };
        let sunk = piece.sweep(core, travel, 1.0)?;
        Some(FirstTouch { contact: Approach { gap: touch.contact.gap, ..sunk.contact }, ..touch })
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

    /// Finds the [`contacts`](Self::contacts) within `margin` of `capsule`.
    pub(crate) fn touch(&mut self, capsule: Capsule, margin: f32) {
        self.cover(capsule, margin, Vec3::ZERO);
        with_best_simd(
            #[inline(always)]
            || self.find_contacts(capsule, margin),
        );
    }

    #[inline(always)]
    fn find_contacts(&mut self, capsule: Capsule, margin: f32) {
        let mut contacts = std::mem::take(&mut self.shortlist.contacts);
        contacts.clear();
        for candidate in &self.shortlist.candidates {
            if candidate.clearance(capsule, Vec3::ZERO) <= margin {
                let nearest = approach_from_start(&candidate.piece, capsule);
                if nearest.gap <= margin
                    && let Some(nearest) = seen_from_ring(nearest, capsule.radius, self.ring)
                {
                    contacts.push(self.contact(&candidate.piece, nearest));
                }
            }
        }
        contacts.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.piece.id.cmp(&b.piece.id)));
        self.shortlist.contacts = contacts;
    }

    /// What the last [`touch`](Self::touch) found, deepest first.
    #[inline]
    pub(crate) fn contacts(&self) -> &[Contact] {
        &self.shortlist.contacts
    }

    /// How deep the deepest of the contacts is, in metres.
    #[inline]
    pub(crate) fn overlap(&self) -> f32 {
        self.contacts().first().map_or(0.0, |deepest| -deepest.gap)
    }

    /// The first thing that `ray` meets.
    pub(crate) fn cast(&self, ray: Ray) -> Option<Hit> {
        let hit = self.surface.cast_ray(ray, self.layers)?;
        Some(Hit { face_normal: self.in_ring(hit.face_normal), ..hit })
    }

    #[inline]
    fn contact(&self, piece: &Piece, nearest: Approach) -> Contact {
        Contact {
            piece: *piece,
            point: nearest.point,
            normal: self.in_ring(nearest.normal),
            face: self.in_ring(piece.face_normal(nearest)),
            gap: nearest.gap,
        }
    }

    /// The unit `direction`, or the nearest one in the ring.
    #[inline]
    pub(crate) fn in_ring(&self, direction: Vec3) -> Vec3 {
        self.ring.map_or(direction, |ring| flatten(direction, ring).normalize_or(direction))
    }
}

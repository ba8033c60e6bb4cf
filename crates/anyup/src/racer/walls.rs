//! Telling walls from decks.

use glam::Vec3;

use super::arch::Arches;
use super::crease::{Crease, GENTLE, Plane, Slope};
use super::curve::is_flat;
use super::glance::Touch;
use super::plank::{JUST_PAST, are_parallel};
use super::ride::Footing;
use super::{Racer, Tick};
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, Ray};
use crate::surface::{Form, Piece};

/// A racer keeps this far off a wall, in metres, so that the wall's seams do not catch it.
const SKIN: f32 = 0.005;

/// The wall that ends a straight move.
#[derive(Clone, Copy)]
pub(super) struct WallHit {
    /// The share of the move that is free.
    pub(super) share: f32,
    pub(super) touch: Touch,
    /// The unit direction along the deck in which the wall pushes.
    pub(super) push: Vec3,
}

impl WallHit {
    /// The move along the deck that leaves a skin between the racer and the wall.
    fn depenetration(&self) -> Vec3 {
        self.push * (SKIN + self.depth())
    }

    /// Whether the racer is well in the wall, and `course` leads further in.
    fn blocks(&self, course: Vec3) -> bool {
        self.depth() > SKIN && self.push.dot(course) < 0.0
    }

    /// How far it is in the wall, in metres along the deck. Under a roof that slopes gently, that is
    /// many times as far as the roof is in it.
    fn depth(&self) -> f32 {
        -self.touch.contact.gap / self.push.dot(self.touch.contact.normal)
    }
}

/// Whether a contact with this `normal` pushes to a side, and not straight along `up` or against it.
pub(super) fn has_a_side(normal: Vec3, up: Vec3) -> bool {
    /// The least sine of its angle to that line.
    const OVERHEAD: f32 = 0.02;
    flatten(normal, up).length() > OVERHEAD
}

/// A grounded racer as walls meet it: a ball, with a skirt that reaches down to low rails.
#[derive(Clone, Copy)]
pub(super) struct Skirt<'a> {
    crease: Crease<'a>,
    arches: &'a Arches<'a>,
    pieces: &'a [Piece],
    /// From the centre of the lowest ball to the racer's own.
    capsule: Capsule,
    up: Vec3,
    /// The face under it.
    deck: Plane,
}

impl Racer {
    #[inline]
    pub(super) fn skirt<'a>(&self, footing: &Footing, tick: &'a Tick) -> Skirt<'a> {
        let (config, up) = (tick.config, self.frame.up());
        let drop = (footing.clearance - config.radius - config.kerb()).max(0.0);
        Skirt {
            crease: tick.crease,
            arches: &tick.arches,
            pieces: tick.nearby.pieces(),
            capsule: Capsule::new(self.position - up * drop, self.position, config.radius),
            up,
            deck: self.plane_of(footing),
        }
    }
}

impl Skirt<'_> {
    /// Whether there might be a wall anywhere along a move by `travel`.
    #[inline]
    pub(super) fn is_near_walls(&self, travel: Vec3) -> bool {
        self.pieces.iter().any(|piece| self.may_block(piece, travel))
    }

    #[inline]
    fn may_block(&self, piece: &Piece, travel: Vec3) -> bool {
        let Form::Facet(facet) = &piece.form else {
            return true;
        };
        let (capsule, normal) = (self.capsule, facet.triangle.normal);
        let height = facet.triangle.height(capsule.end);
        let normal = normal * 1f32.copysign(height);
        !self.crease.joins(normal, self.deck.normal) && {
            let nearer =
                travel.dot(normal).min(0.0) + (capsule.start - capsule.end).dot(normal).min(0.0);
            height.abs() + nearer <= capsule.radius + SKIN
        }
    }

    /// The unit push of a touch, flattened into the deck so that no rail lifts the racer; or
    /// `None` if what it touches is no wall.
    fn push(&self, Touch { piece, contact }: &Touch) -> Option<Vec3> {
        let level = flatten(contact.normal, self.up);
        let hit = piece.hit(*contact, 0.0);
        let face = Plane { point: hit.point, normal: hit.face_normal };
        let is_wall = !self.crease.joins(face.normal, self.deck.normal)
            && has_a_side(contact.normal, self.up)
            && hit.smooth_normal.dot(self.up) < GENTLE
            && self.is_above_kerb(piece, contact.point, level.normalize())
            && !self.crease.is_ramp(self.deck, face, Slope::Up);
        is_wall.then(|| level.normalize())
    }

    /// Whether `piece` rises by more than a kerb near `point`, unlike a lip or the side of a slab.
    /// That is measured from the racer's own deck, and from the deck at the foot of the piece.
    fn is_above_kerb(&self, piece: &Piece, point: Vec3, push: Vec3) -> bool {
        let config = self.crease.config;
        let above = Capsule::sphere(point + self.up * (2.0 * config.hover_height), 0.0);
        let (top, kerb) = (piece.approach(above).point, config.kerb());
        let height = self.deck.height(top).min((top - self.deck.point).dot(self.up));
        // It looks just before the piece, and then before a crack.
        let is_level_with_deck = |before: f32| {
            let over = top + push * (before * config.overhang()) + self.up * kerb;
            let down = Ray::new(over, -self.up, 2.0 * kerb);
            let mut ground = self.pieces.iter().filter_map(|piece| piece.cast(down));
            ground.any(|hit| self.crease.joins(hit.face_normal, self.deck.normal))
        };
        let is_low =
            || [JUST_PAST, 1.0].into_iter().any(is_level_with_deck) || self.is_joint(top, push);
        height > kerb && (height > config.hover_height || !is_low())
    }

    /// Whether `top` is the edge of a plank whose curve goes on from the racer's own. Beside the
    /// middle of a twist, each plank stands proud of the last.
    fn is_joint(&self, top: Vec3, push: Vec3) -> bool {
        let (config, face) = (self.crease.config, self.deck.normal);
        let next = (self.crease.deck_at(top - push * (JUST_PAST * config.overhang()), face))
            .filter(|next| is_flat(&next.facet) && !are_parallel(next.plane.normal, face));
        next.is_some_and(|next| {
            let point = next.plane.point;
            let own = self.arches.known(face).map_or(0.0, |own| own.at(point).bulge);
            let arch = self.arches.find(next, face);
            arch.is_some_and(|it| {
                self.deck.height(point) + it.at(point).bulge - own <= config.kerb()
            })
        })
    }

    /// The wall that `piece` is, if it is in that after a move by `shift`.
    fn overlap(&self, piece: &Piece, shift: Vec3) -> Option<WallHit> {
        let touch = Touch { piece: *piece, contact: piece.approach(self.capsule.moved(shift)) };
        let push = (touch.contact.gap < 0.5 * SKIN).then(|| self.push(&touch))??;
        Some(WallHit { share: 0.0, touch, push }).filter(|wall| wall.depth() > -0.5 * SKIN)
    }

    /// The move along the deck that takes it out of the walls that it is in, and one of those
    /// that `course` leads further into. Between two that leave it no room, it keeps to the middle.
    pub(super) fn depenetration(&self, course: Vec3) -> (Vec3, Option<WallHit>) {
        let walls = |shift| self.pieces.iter().filter(move |piece| self.may_block(piece, shift));
        let (mut shift, mut ahead) = (Vec3::ZERO, None);
        for piece in walls(Vec3::ZERO) {
            if let Some(wall) = self.overlap(piece, shift) {
                shift += wall.depenetration();
                if wall.blocks(course) {
                    ahead = Some(wall);
                }
            }
        }
        if shift == Vec3::ZERO {
            return (shift, ahead);
        }
        // Any further, and it might be put beyond what has been gathered.
        let shift = shift.clamp_length_max(0.9 * self.capsule.radius.abs());
        let backs = walls(shift).filter_map(|piece| self.overlap(piece, shift));
        let against = backs.filter(|wall| wall.push.dot(shift) < 0.0);
        let Some(back) = against.max_by(|a, b| a.depth().total_cmp(&b.depth())) else {
            return (shift, ahead);
        };
        let shift = shift + (0.5 * back.depenetration()).clamp_length_max(shift.length());
        (shift, ahead.or(Some(back).filter(|back| back.blocks(course))))
    }

    /// `stop` as it is from here, if it still touches that piece and the piece is still a wall.
    pub(super) fn still_at(&self, stop: WallHit) -> Option<WallHit> {
        let touch = Touch { contact: stop.touch.piece.approach(self.capsule), ..stop.touch };
        let push = (touch.contact.gap < SKIN).then(|| self.push(&touch))??;
        Some(WallHit { touch, push, ..stop })
    }

    /// The first wall in the way of a move by `travel`.
    pub(super) fn sweep(&self, travel: Vec3) -> Option<WallHit> {
        let mut stop: Option<WallHit> = None;
        for piece in self.pieces.iter().filter(|piece| self.may_block(piece, travel)) {
            let limit = stop.map_or(1.0, |stop| stop.share);
            if let Some(impact) = piece.sweep(self.capsule, travel, limit)
                && let touch = (Touch { piece: *piece, contact: impact.contact })
                && let Some(push) = self.push(&touch).filter(|push| push.dot(travel) < 0.0)
            {
                stop = Some(WallHit { share: impact.share, touch, push });
            }
        }
        stop
    }
}

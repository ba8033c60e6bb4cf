//! Finding the smooth deck under a point.

use glam::Vec3;

use super::arch::Curve;
use super::crease::{GENTLE, Plane};
use super::curve::{bulge, is_flat};
use super::{RacerConfig, Tick};
use crate::geometry::Capsule;
use crate::surface::{BodyId, Facet, Form, Piece};

/// A face that leans further than this cosine from the way a probe looks is not under it.
const UNDER: f32 = 0.5;

/// Where a racer stands.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    pub(super) body: BodyId,
    /// The normal of the curve that the mesh stands for.
    pub(super) up: Vec3,
    /// The face itself, at the point under the centre.
    pub(super) face: Plane,
    /// The height of the centre over that curve.
    pub(super) height: f32,
    /// The height of the centre over the face itself.
    pub(super) clearance: f32,
    /// How far outside the face the probe passed.
    pub(super) outside: f32,
    /// If it passed outside, the height of the centre over the nearest point of the rim.
    pub(super) over_rim: Option<f32>,
}

/// A place on one piece that may be the deck.
#[derive(Clone, Copy)]
pub(super) struct DeckHit<'a> {
    pub(super) piece: &'a Piece,
    pub(super) deck: Deck,
    /// Whether no normal passes through the centre, so that this is only the nearest point.
    pub(super) is_ridge: bool,
}

/// A look downward from a racer's centre, at the pieces that have been gathered.
pub(super) struct DeckProbe<'a, 'tick, F> {
    pub(super) tick: &'a Tick<'tick>,
    pub(super) centre: Vec3,
    /// How far down it looks.
    pub(super) reach: f32,
    /// The normal of the face that the racer comes from.
    pub(super) before: Vec3,
    /// Whether a place can be ridden.
    pub(super) accept: F,
}

impl<'a, F: Fn(&Deck) -> bool> DeckProbe<'a, '_, F> {
    /// The place whose smooth normal passes through the centre, starting from the guess `up`.
    ///
    /// Unlike the nearest point, that place neither jumps at a hollow edge nor rests on a ridge.
    pub(super) fn find(&self, up: Vec3) -> Option<DeckHit<'a>> {
        /// The square of an angle, in radians, too small to be worth another look.
        const SETTLED: f32 = 1e-6;
        const MOST_LOOKS: usize = 6;
        let mut hit = self.arched(self.highest(up)?);
        let mut miss = hit.deck.up.distance_squared(up);
        for _ in 0..MOST_LOOKS {
            if miss < SETTLED {
                break;
            }
            let up = hit.deck.up;
            let same =
                self.hit_on(hit.piece, up, self.reach).filter(|next| next.deck.outside == 0.0);
            let Some(next) = same.or_else(|| self.highest(up)).map(|next| self.arched(next)) else {
                break;
            };
            let next_miss = next.deck.up.distance_squared(up);
            if next_miss > 0.5 * miss {
                // No normal passes through the centre: it is over a ridge, and swings round that.
                return Some(self.ridge(hit.piece));
            }
            (hit, miss) = (next, next_miss);
        }
        Some(hit)
    }

    /// `found`, unless the racer's `up` would jump to that from an edge that is nearer. The next
    /// look would then find the edge again, and the two would hand it back and forth.
    #[inline]
    pub(super) fn or_nearer_edge(&self, found: DeckHit<'a>, up: Vec3) -> DeckHit<'a> {
        if found.deck.up.dot(up) >= GENTLE {
            return found;
        }
        let edge = self.ridge(found.piece);
        let Deck { up: away, face, height, .. } = edge.deck;
        let holds = away != face.normal && away.dot(up) >= GENTLE && height < found.deck.height;
        if holds { edge } else { found }
    }

    fn highest(&self, up: Vec3) -> Option<DeckHit<'a>> {
        let (mut best, mut reach) = (None, self.reach);
        for piece in self.tick.nearby.pieces() {
            if let Some(hit) = self.hit_on(piece, up, reach) {
                (best, reach) = (Some(hit), hit.deck.clearance + hit.deck.outside);
            }
        }
        best
    }

    /// The nearest point of the deck that `piece` is part of.
    fn ridge(&self, piece: &'a Piece) -> DeckHit<'a> {
        let on = |piece: &'a Piece| DeckHit { piece, deck: self.nearest_on(piece), is_ridge: true };
        let own = on(piece);
        let is_better = |deck: &Deck, best: &Deck| {
            deck.clearance < best.clearance
                && deck.face.normal.dot(own.deck.up) > UNDER
                && own.deck.face.height(deck.face.point) <= self.tick.config.kerb()
                && (self.accept)(deck)
        };
        let all = self.tick.nearby.pieces().iter();
        all.map(on).fold(own, |best, hit| if is_better(&hit.deck, &best.deck) { hit } else { best })
    }

    /// `hit` on the curve of its row of planks, if it is on one.
    #[inline]
    fn arched(&self, mut hit: DeckHit<'a>) -> DeckHit<'a> {
        if let Form::Facet(facet) = &hit.piece.form
            && is_flat(facet)
            && let Some(arch) = self.tick.arches.of(facet, hit.deck.face, self.before)
        {
            let Curve { up, bulge, .. } = arch.at(hit.deck.face.point);
            let bulge = bulge.max(deepest_bulge(self.tick.config));
            hit.deck.up = up;
            hit.deck.height = hit.deck.clearance - bulge;
            hit.deck.over_rim = hit.deck.over_rim.map(|height| height - bulge);
        }
        hit
    }

    /// Where a look along `-up` meets `piece`, if that is nearer than `reach` and can be ridden.
    #[inline]
    fn hit_on(&self, piece: &'a Piece, up: Vec3, reach: f32) -> Option<DeckHit<'a>> {
        let deck = match &piece.form {
            Form::Facet(facet) => self.deck_on_facet(piece.id.body, facet, up, reach)?,
            Form::Round(_) => self.nearest_on(piece),
        };
        let near = deck.clearance + deck.outside < reach && deck.face.normal.dot(up) > UNDER;
        (near && (self.accept)(&deck)).then_some(DeckHit { piece, deck, is_ridge: false })
    }

    #[inline]
    fn deck_on_facet(&self, body: BodyId, facet: &Facet, up: Vec3, reach: f32) -> Option<Deck> {
        let (triangle, config) = (&facet.triangle, self.tick.config);
        let over_plane = triangle.height(self.centre);
        let side = 1f32.copysign(over_plane);
        let normal = triangle.normal * side;
        let clearance = over_plane.abs() / normal.dot(up);
        if normal.dot(up) <= UNDER || clearance >= reach {
            return None;
        }
        let point = self.centre - up * clearance;
        let (mut weights, mut outside, mut over_rim) = (triangle.weights(point), 0.0, None);
        // A sliver that rounding has left with no area gives equal weights to any point.
        if weights.min_element() < 0.0 || weights == Vec3::splat(1.0 / 3.0) {
            let rim = triangle.approach_point(point);
            if rim.gap > config.overhang() {
                return None;
            }
            (weights, outside) = (triangle.weights(rim.point), rim.gap);
            over_rim = Some((self.centre - rim.point).dot(up));
        }
        let bulge = (bulge(facet, weights) * side).max(deepest_bulge(config));
        let [a, b, c] = facet.normals;
        Some(Deck {
            body,
            up: ((a * weights.x + b * weights.y + c * weights.z) * side).normalize_or(normal),
            face: Plane { point, normal },
            height: clearance - bulge,
            clearance,
            outside,
            over_rim: over_rim.map(|height| height.min(clearance) - bulge),
        })
    }

    fn nearest_on(&self, piece: &Piece) -> Deck {
        let contact = piece.approach(Capsule::sphere(self.centre, 0.0));
        let normal = piece.face_normal(contact);
        let bulge = match &piece.form {
            Form::Facet(facet) => {
                bulge(facet, facet.triangle.weights(contact.point))
                    * normal.dot(facet.triangle.normal)
            }
            Form::Round(_) => 0.0,
        };
        Deck {
            body: piece.id.body,
            up: contact.normal,
            face: Plane { point: contact.point, normal },
            height: contact.gap - bulge.max(0.0),
            clearance: contact.gap,
            outside: 0.0,
            over_rim: None,
        }
    }
}

/// How far behind a face its curve may lie, as a negative bulge. The core then stays off the face.
#[inline]
fn deepest_bulge(config: &RacerConfig) -> f32 {
    -0.85 * config.hover_height
}

//! Finding the smooth deck under a point.

use glam::Vec3;

use super::RacerConfig;
use crate::geometry::Capsule;
use crate::surface::{BodyId, Facet, Form, Piece};

/// A face that leans further than this cosine from the way a probe looks is not under it.
const UNDER: f32 = 0.5;

/// The lengths by which a racer reads a deck, in metres. They grow with its hover height.
impl RacerConfig {
    /// The most that the deck may rise or fall within a long stride.
    pub(super) fn lip(&self) -> f32 {
        0.2 * self.hover_height
    }

    /// It floats over anything lower than this. Rails do not grow with the ship, so nor does this
    /// past the lip of a usual one.
    pub(super) fn kerb(&self) -> f32 {
        self.lip().min(0.2)
    }

    /// How far below its centre it is solid. A ship may be wider than it is high, and a ball of its
    /// radius would then reach into the deck.
    pub(super) fn belly(&self) -> f32 {
        self.radius.min(0.9 * self.hover_height)
    }

    /// A deck still holds it this far past its edge. That bridges cracks, and covers the way that
    /// it leans over the foot of a shallow wall.
    pub(super) fn overhang(&self) -> f32 {
        2.0 * self.lip()
    }
}

/// Where a racer stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deck {
    pub(super) body: BodyId,
    /// The normal of the curve that the mesh stands for.
    pub(super) up: Vec3,
    /// The normal of the face itself.
    pub(super) face: Vec3,
    /// The height of the centre over that curve.
    pub(super) height: f32,
    /// The height of the centre over the face itself.
    pub(super) clearance: f32,
    /// How far outside the face the probe passed.
    pub(super) outside: f32,
    /// If it passed outside, the height of the centre over the nearest point of the rim.
    pub(super) over_rim: Option<f32>,
    /// Whether the curve is a saddle, as a ribbon that twists is.
    pub(super) twists: bool,
}

/// A place on one piece that may be the deck.
#[derive(Clone, Copy)]
struct Foot<'a> {
    piece: &'a Piece,
    deck: Deck,
}

/// A look downward from a racer's centre.
pub(super) struct Probe<'a, F> {
    pub(super) pieces: &'a [Piece],
    pub(super) config: &'a RacerConfig,
    pub(super) centre: Vec3,
    /// How far down it looks.
    pub(super) reach: f32,
    /// Whether a place can be ridden.
    pub(super) accept: F,
}

impl<'a, F: Fn(&Deck) -> bool> Probe<'a, F> {
    /// The place whose smooth normal passes through the centre, starting from the guess `up`.
    ///
    /// Unlike the nearest point, that place neither jumps at a hollow edge nor rests on a ridge.
    pub(super) fn deck(&self, up: Vec3) -> Option<Deck> {
        /// The square of an angle, in radians, too small to be worth another look.
        const SETTLED: f32 = 1e-6;
        const MOST_LOOKS: usize = 6;
        let mut foot = self.highest(up)?;
        let mut miss = foot.deck.up.distance_squared(up);
        for _ in 0..MOST_LOOKS {
            if miss < SETTLED {
                break;
            }
            let up = foot.deck.up;
            let same =
                self.foot_on(foot.piece, up, self.reach).filter(|next| next.deck.outside == 0.0);
            let Some(next) = same.or_else(|| self.highest(up)) else {
                break;
            };
            let next_miss = next.deck.up.distance_squared(up);
            if next_miss > 0.5 * miss {
                // No normal passes through the centre: it is over a ridge, and swings round that.
                return Some(self.nearest_on(foot.piece));
            }
            (foot, miss) = (next, next_miss);
        }
        Some(foot.deck)
    }

    fn highest(&self, up: Vec3) -> Option<Foot<'a>> {
        let (mut best, mut reach) = (None, self.reach);
        for piece in self.pieces {
            if let Some(foot) = self.foot_on(piece, up, reach) {
                (best, reach) = (Some(foot), foot.deck.clearance + foot.deck.outside);
            }
        }
        best
    }

    /// Where a look along `-up` meets `piece`, if that is nearer than `reach` and can be ridden.
    #[inline]
    fn foot_on(&self, piece: &'a Piece, up: Vec3, reach: f32) -> Option<Foot<'a>> {
        let foot = match &piece.form {
            Form::Facet(facet) => self.foot_on_facet(piece, facet, up, reach)?,
            Form::Round(_) => Foot { piece, deck: self.nearest_on(piece) },
        };
        let near =
            foot.deck.clearance + foot.deck.outside < reach && foot.deck.face.dot(up) > UNDER;
        (near && (self.accept)(&foot.deck)).then_some(foot)
    }

    #[inline]
    fn foot_on_facet(
        &self,
        piece: &'a Piece,
        facet: &Facet,
        up: Vec3,
        reach: f32,
    ) -> Option<Foot<'a>> {
        /// However hollow the curve, the centre stays this share of its hover height off the face.
        const LEAST_CLEARANCE: f32 = 0.1;
        let triangle = &facet.triangle;
        let over_plane = triangle.height(self.centre);
        let side = 1f32.copysign(over_plane);
        let face = triangle.normal * side;
        let clearance = over_plane.abs() / face.dot(up);
        if face.dot(up) <= UNDER || clearance >= reach {
            return None;
        }
        let point = self.centre - up * clearance;
        let (mut weights, mut outside, mut over_rim) = (triangle.weights(point), 0.0, None);
        if weights.min_element() < 0.0 {
            let rim = triangle.approach_point(point);
            if rim.gap > self.config.overhang() {
                return None;
            }
            (weights, outside) = (triangle.weights(rim.point), rim.gap);
            over_rim = Some((self.centre - rim.point).dot(up));
        }
        let deepest = (LEAST_CLEARANCE - 1.0) * self.config.hover_height;
        let bulge = (bulge(facet, weights) * side).max(deepest);
        let [a, b, c] = facet.normals;
        let up = ((a * weights.x + b * weights.y + c * weights.z) * side).normalize_or(face);
        let deck = Deck {
            body: piece.id.body,
            up,
            face,
            height: clearance - bulge,
            clearance,
            outside,
            over_rim: over_rim.map(|height| height.min(clearance) - bulge),
            twists: is_saddle(facet),
        };
        Some(Foot { piece, deck })
    }

    fn nearest_on(&self, piece: &Piece) -> Deck {
        let contact = piece.approach(Capsule::sphere(self.centre, 0.0));
        let face = piece.face_normal(contact);
        let bulge = match &piece.form {
            Form::Facet(facet) => {
                bulge(facet, facet.triangle.weights(contact.point))
                    * face.dot(facet.triangle.normal)
            }
            Form::Round(_) => 0.0,
        };
        let (height, clearance) = (contact.gap - bulge.max(0.0), contact.gap);
        Deck {
            body: piece.id.body,
            up: contact.normal,
            face,
            height,
            clearance,
            outside: 0.0,
            over_rim: None,
            twists: false,
        }
    }
}

/// How far in front of a facet its curve lies: half of Phong's projection, which fits a circle.
#[inline]
fn bulge(facet: &Facet, weights: Vec3) -> f32 {
    let (corners, normals) = (facet.triangle.corners, facet.normals);
    let edge = |i: usize, j: usize| {
        weights[i] * weights[j] * (corners[i] - corners[j]).dot(normals[i] - normals[j])
    };
    0.5 * (edge(0, 1) + edge(1, 2) + edge(2, 0))
}

/// Whether the curve of a facet bends one way about as much as it bends the other.
#[inline]
fn is_saddle(facet: &Facet) -> bool {
    let ([a, b, c], [n, o, p]) = (facet.triangle.corners, facet.normals);
    let (edges, turns, face) = ([b - a, c - a], [o - n, p - n], facet.triangle.normal);
    // How its normal turns along it, as a matrix: a twist has a large one whose trace is small.
    let slopes = [edges[1].cross(face), face.cross(edges[0])];
    let trace = turns[0].dot(slopes[0]) + turns[1].dot(slopes[1]);
    let term = |i: usize, j: usize| turns[i].dot(turns[j]) * slopes[i].dot(slopes[j]);
    term(0, 0) + term(1, 1) + 2.0 * term(0, 1) > 3.0 * trace * trace
}

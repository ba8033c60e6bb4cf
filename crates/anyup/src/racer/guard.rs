//! Keeping every face out of the core, a small ball round the centre. This overrides all other
//! rules.
//!
//! Riding follows a smooth curve, and tells walls from decks. Either can be wrong on a rough mesh,
//! so every move that they ask for is swept here against the real faces.

use glam::Vec3;

use super::glance::Touch;
use super::{Racer, Tick};
use crate::geometry::{Aabb, Capsule, Planes};
use crate::surface::{FirstTouch, Form, Piece};

impl Racer {
    /// Whether its core can move by `offset` and touch nothing.
    pub(super) fn is_clear(&self, offset: Vec3, tick: &mut Tick) -> bool {
        self.is_clear_for(tick.config.core(), offset, tick)
    }

    #[inline]
    fn is_clear_for(&self, radius: f32, offset: Vec3, tick: &mut Tick) -> bool {
        let ball = Capsule::sphere(self.position, radius);
        self.gather_also(ball.bounds().swept(offset), tick);
        first_touch(tick.nearby.pieces(), ball, offset).is_none()
    }

    /// Moves it by as much of `offset` as its core can slide. Returns the first thing that it met.
    pub(super) fn slide_core(&mut self, offset: Vec3, tick: &mut Tick) -> Option<Touch> {
        self.slide_ball(tick.config.core(), offset, tick)
    }

    /// Like [`slide_core`](Self::slide_core), for a ball of any `radius` round its centre.
    pub(super) fn slide_ball(
        &mut self,
        radius: f32,
        offset: Vec3,
        tick: &mut Tick,
    ) -> Option<Touch> {
        /// It is lifted this share of the ball off what it meets, so that rounding cannot creep in.
        const SKIN: f32 = 0.05;
        if self.is_clear_for(radius, offset, tick) {
            self.position += offset;
            return None;
        }
        self.gather_also(Aabb::around(self.position, offset.length() + 3.0 * radius), tick);
        let (mut met, mut wanted, mut first) = (Planes::default(), offset, None);
        for _ in 0..Planes::MOST {
            let ball = Capsule::sphere(self.position, radius);
            let Some(SweepHit { share, touch }) = first_touch(tick.nearby.pieces(), ball, wanted)
            else {
                self.position += wanted;
                break;
            };
            self.position += wanted * share;
            met.add(touch.contact.normal);
            let lift = touch.contact.normal * (SKIN * radius - touch.contact.gap);
            wanted = met.slide(met.slide(wanted * (1.0 - share)) + lift);
            first.get_or_insert(touch);
        }
        first
    }
}

/// What ends a straight move.
pub(super) struct SweepHit {
    /// The share of the move that is free.
    pub(super) share: f32,
    pub(super) touch: Touch,
}

/// The first of `pieces` that `ball` meets in a move by `travel`.
#[inline]
fn first_touch(pieces: &[Piece], ball: Capsule, travel: Vec3) -> Option<SweepHit> {
    first_touch_by(pieces, ball, travel, |piece, limit| piece.sweep(ball, travel, limit))
}

/// The same for any shape within `ball`. `sweep` tests it against one piece, up to a share of the
/// move.
#[inline]
pub(super) fn first_touch_by(
    pieces: &[Piece],
    ball: Capsule,
    travel: Vec3,
    sweep: impl Fn(&Piece, f32) -> Option<FirstTouch>,
) -> Option<SweepHit> {
    let (mut share, mut first) = (1.0, None);
    for piece in pieces.iter().filter(|piece| may_touch(piece, ball, travel)) {
        if let Some(impact) = sweep(piece, share) {
            (share, first) = (impact.share, Some(Touch { piece: *piece, contact: impact.contact }));
        }
    }
    Some(SweepHit { share, touch: first? })
}

/// Whether `ball` reaches the plane of `piece` in a move by `travel`.
#[inline]
fn may_touch(piece: &Piece, ball: Capsule, travel: Vec3) -> bool {
    let Form::Facet(facet) = &piece.form else { return true };
    let height = facet.triangle.height(ball.start);
    let nearer = travel.dot(facet.triangle.normal) * 1f32.copysign(height);
    height.abs() + nearer.min(0.0) <= ball.radius
}

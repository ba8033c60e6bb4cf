//! Which blades a wall or a deck hides from a bender, a gust or a cut.
//!
//! A blade is hidden if something solid lies between its middle and the source. Ground that faces
//! the way that the blade stands hides it only from above, as a deck does. So neither a knoll nor
//! the ground over a buried blast protects the grass on it.

use super::batch::{BLADES, BladeBatch, Points, Row};
use super::occluder::{CLEAR, Occluder};
use crate::geometry::{Segment, Triangle, with_best_simd};

/// A face is a floor to a blade if the cosine of the angle between them is above this.
const FLOOR: f32 = 0.5;
/// A source within this many metres of a face lies on it, and so in front of it.
pub(super) const ON_FACE: f32 = 2e-3;

/// For each blade of `batch`, 0 if `occluders` hide it from the nearest point of `sight`, and
/// otherwise 1. It is `None` if they hide none.
pub(super) fn visibility<'a>(
    occluders: impl IntoIterator<Item = &'a Occluder>,
    sight: Segment,
    batch: &BladeBatch,
) -> Option<Row> {
    let (eyes, middles) = with_best_simd(
        #[inline(always)]
        || {
            let (middles, span) = (batch.points_at(0.5), sight.span());
            let projector = sight.projector();
            let share = |lane| (middles.get(lane) - sight.start).dot(projector).clamp(0.0, 1.0);
            (Points::from_fn(|lane| sight.start + span * share(lane)), middles)
        },
    );
    let mut lines = Lines { entered: [-1.0; BLADES], left: [-1.0; BLADES] };
    for occluder in occluders {
        let Some(shares) = occluder.crossings(&eyes, &middles, ON_FACE) else { continue };
        match occluder {
            Occluder::Flat(triangle) => lines.cross(triangle, &shares, &middles, &batch.ups),
            Occluder::Round(capsule) => {
                for lane in (0..BLADES).filter(|&lane| shares[lane] < CLEAR) {
                    let outward = middles.get(lane) - capsule.axis().nearest(middles.get(lane));
                    if outward.normalize_or_zero().dot(batch.ups.get(lane)) <= FLOOR {
                        lines.entered[lane] = CLEAR;
                    }
                }
            }
        }
    }
    let is_hidden = |lane: usize| lines.entered[lane] > lines.left[lane];
    let mut visibility = [1.0; BLADES];
    batch.lanes().filter(|&lane| is_hidden(lane)).for_each(|lane| visibility[lane] = 0.0);
    visibility.contains(&0.0).then_some(visibility)
}

/// For each line of sight, the last share of the way at which it went under a floor, and at which
/// it came out of one. A wall counts as entered past the end.
struct Lines {
    entered: Row,
    left: Row,
}

impl Lines {
    fn cross(&mut self, triangle: &Triangle, shares: &Row, middles: &Points, ups: &Points) {
        with_best_simd(
            #[inline(always)]
            || {
                for (lane, &share) in shares.iter().enumerate() {
                    let is_floor = triangle.normal.dot(ups.get(lane)) > FLOOR;
                    let leaves = is_floor & (triangle.height(middles.get(lane)) > 0.0);
                    let (meets, at) = (share < CLEAR, if is_floor { share } else { CLEAR });
                    let (entered, left) = (self.entered[lane], self.left[lane]);
                    self.entered[lane] =
                        if meets & !leaves & (at > entered) { at } else { entered };
                    self.left[lane] = if meets & leaves & (at > left) { at } else { left };
                }
            },
        );
    }
}

//! A smooth line through a few points.

use glam::Vec3;

use crate::frame::direction::angle;

/// The part of the line between two neighbouring points: a cubic.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: Vec3,
    chord: Vec3,
    /// The derivative at each end.
    pace: [Vec3; 2],
}

impl Span {
    /// The point a `share` (0 to 1) of the way along.
    pub(super) fn point(self, share: f32) -> Vec3 {
        let rest = 1.0 - share;
        let bow = (self.pace[0] * rest - self.pace[1] * share) * (share * rest);
        self.start + self.chord * smoothstep(share) + bow
    }

    /// The unit direction there.
    pub(super) fn direction(self, share: f32) -> Vec3 {
        let rest = 1.0 - share;
        let pace = self.chord * (6.0 * share * rest)
            + self.pace[0] * (rest * (1.0 - 3.0 * share))
            + self.pace[1] * (share * (1.0 - 3.0 * rest));
        pace.normalize_or(self.chord.normalize())
    }
}

/// Rises from 0 to 1 with no slope at either end.
pub(super) fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// The spans through `points`, no two neighbours of which may coincide.
///
/// Three points in a row give a straight, and points spread evenly on a circle give that circle.
pub(super) fn spans(points: &[Vec3], closed: bool) -> Vec<Span> {
    let count = points.len() - usize::from(!closed);
    let chord = |index: usize| points[(index + 1) % points.len()] - points[index];
    let mut directions: Vec<Vec3> = (0..count).map(|index| chord(index).normalize()).collect();
    // Two more on each side: from across the seam, or those that would go on turning alike.
    for extra in 0..2 {
        let last = directions.len() - 1;
        let (before, after) = match closed {
            true => (directions[count - 1], directions[2 * extra]),
            false => {
                (onward(&directions, 0, 1.min(last)), onward(&directions, last, last.max(1) - 1))
            }
        };
        directions.insert(0, before);
        directions.push(after);
    }
    let tangents: Vec<Vec3> = directions.windows(4).map(tangent).collect();
    let span = |index: usize| {
        let ends = [tangents[index], tangents[index + 1]];
        // The length of handle that makes a cubic follow a circular arc.
        let cos = libm::cosf(0.25 * angle(ends[0], ends[1]));
        let pace = ends.map(|tangent| tangent * (chord(index).length() / (cos * cos)));
        Span { start: points[index], chord: chord(index), pace }
    };
    (0..count).map(span).collect()
}

/// The direction that would follow `directions[end]`, coming from `directions[inner]`.
fn onward(directions: &[Vec3], end: usize, inner: usize) -> Vec3 {
    let (end, inner) = (directions[end], directions[inner]);
    end * (2.0 * end.dot(inner)) - inner
}

/// The direction at the point amid four chords, by Akima's rule: the straighter side counts more.
fn tangent(chords: &[Vec3]) -> Vec3 {
    /// A turn, in radians, that is as good as none.
    const STRAIGHT: f32 = 1e-5;
    let (behind, ahead) = (angle(chords[0], chords[1]), angle(chords[2], chords[3]));
    (chords[1] * (ahead + STRAIGHT) + chords[2] * (behind + STRAIGHT)).normalize_or(chords[2])
}

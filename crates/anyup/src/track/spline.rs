//! A smooth line through a few points.

use glam::Vec3;

use crate::frame::direction::angle;
use crate::frame::smoothstep;

/// The part of the line between two neighbouring points: a cubic.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: Vec3,
    chord: Vec3,
    /// The derivative at each end.
    derivatives: [Vec3; 2],
}

impl Span {
    /// The point a `share` (0 to 1) of the way along.
    pub(super) fn point(self, share: f32) -> Vec3 {
        let rest = 1.0 - share;
        let bow = (self.derivatives[0] * rest - self.derivatives[1] * share) * (share * rest);
        self.start + self.chord * smoothstep(share) + bow
    }

    /// The unit direction there.
    pub(super) fn direction(self, share: f32) -> Vec3 {
        let rest = 1.0 - share;
        let derivative = self.chord * (6.0 * share * rest)
            + self.derivatives[0] * (rest * (1.0 - 3.0 * share))
            + self.derivatives[1] * (share * (1.0 - 3.0 * rest));
        derivative.normalize_or(self.chord.normalize())
    }
}

/// The spans through `points`, no two neighbours of which may coincide.
///
/// Three points in a row give a straight, and so do two that are far apart for their neighbours.
/// Points spread evenly on a circle give that circle.
pub(super) fn spans(points: &[Vec3], closed: bool) -> Vec<Span> {
    let count = points.len() - usize::from(!closed);
    let chord = |index: usize| points[(index % count + 1) % points.len()] - points[index % count];
    // The ends of an open line are taken to turn as their neighbours do.
    let turn = |point: usize| {
        let point = if closed { point + count } else { point.min(count - 1).max(1) };
        angle(chord(point - 1), chord(point))
    };
    let mut tangents: Vec<Vec3> = (0..=count)
        .map(|point| {
            let behind = if point > 0 { point - 1 } else { count - 1 };
            tangent([chord(behind), chord(point)], [turn(behind), turn(point + 1)])
        })
        .collect();
    if !closed {
        let mirrored = |tangent: Vec3, chord: Vec3| 2.0 * tangent.project_onto(chord) - tangent;
        tangents[0] = mirrored(tangents[1], chord(0));
        tangents[count] = mirrored(tangents[count - 1], chord(count - 1));
    }
    let span = |index: usize| {
        let ends = [tangents[index], tangents[index + 1]];
        // The length of handle that makes a cubic follow a circular arc.
        let cos = libm::cosf(0.25 * angle(ends[0], ends[1]));
        let derivatives = ends.map(|tangent| tangent * (chord(index).length() / (cos * cos)));
        Span { start: points[index], chord: chord(index), derivatives }
    };
    (0..count).map(span).collect()
}

/// The direction between two `chords`, given the `turns` at their far ends. As in Akima's spline,
/// the straighter side counts for more.
fn tangent(chords: [Vec3; 2], turns: [f32; 2]) -> Vec3 {
    /// A turn, in radians, that is as good as none.
    const STRAIGHT: f32 = 1e-5;
    /// A chord starts to count as a straight when it is this many times as long as the other.
    const LONG: f32 = 1.5;
    let pull = |side: usize| {
        let longer = (chords[side].length() / (LONG * chords[1 - side].length())).clamp(1.0, 100.0);
        chords[side].normalize() * ((turns[1 - side] + STRAIGHT) * libm::powf(longer, 4.0))
    };
    (pull(0) + pull(1)).normalize_or(chords[1].normalize())
}

//! Cross-sections along the spline: where they stand, and how they are turned and curled.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::spline::{Span, spans};
use super::{Edges, Section, TrackConfig, TrackPoint};
use crate::frame::direction::{angle, carry, flatten, signed_angle, turn};
use crate::frame::{Frame, smoothstep};

/// Ribs are at most this far apart, in widths of the track.
const LONGEST_STEP: f32 = 1.0 / 3.0;
/// From one rib to the next, the deck turns and rolls by about this many radians at most.
const SHARPEST_STEP: f32 = 2.5f32.to_radians();
/// Bounds the size of a track that is absurdly long for its width.
const MOST_STEPS: f32 = 1024.0;
/// Where the track climbs by more than this sine (45°), level has no useful meaning.
const STEEP: f32 = 0.707;

/// One cross-section.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    pub(super) point: Vec3,
    pub(super) forward: Vec3,
    pub(super) up: Vec3,
    /// From the start of the track, in metres.
    pub(super) distance: f32,
    /// The control point that it follows.
    pub(super) stretch: usize,
    /// How far it is from that point to the next, from 0 to 1.
    share: f32,
    profile: Profile,
}

/// An arc from edge to edge.
#[derive(Clone, Copy)]
struct Profile {
    /// In metres.
    length: f32,
    /// The angle through which it bends, in radians; positive is hollow.
    curl: f32,
}

impl Profile {
    fn at(point: &TrackPoint, config: &TrackConfig) -> Self {
        let (widths, curl) = match point.section.unwrap_or(config.section) {
            Section::Flat => (1.0, 0.0),
            Section::HalfPipe => (0.5 * PI, PI),
            Section::Pipe => (PI, TAU),
            Section::PipeOutside => (PI, -TAU),
        };
        Self { length: widths * point.width.unwrap_or(config.width), curl }
    }

    fn blend(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| if share < 1.0 { from + (to - from) * share } else { to };
        Self { length: mix(self.length, other.length), curl: mix(self.curl, other.curl) }
    }
}

impl Rib {
    pub(super) fn is_flat(&self) -> bool {
        self.profile.curl == 0.0
    }

    pub(super) fn edges(&self) -> Edges {
        let half = Some(0.5 * self.profile.length);
        Edges { left: half, right: half }
    }

    /// Whether its two edges meet.
    pub(super) fn is_pipe(&self) -> bool {
        self.profile.curl.abs() == TAU
    }

    /// The point and normal of the deck at `across`, from -1 (left) to 1 (right).
    pub(super) fn deck(&self, across: f32) -> (Vec3, Vec3) {
        let across = if self.is_pipe() && across == 1.0 { -1.0 } else { across };
        let (right, Profile { length, curl }) = (self.forward.cross(self.up), self.profile);
        let (arc, bend) = (0.5 * across * length, 0.5 * across * curl);
        let (sin, cos) = libm::sincosf(0.5 * bend);
        let chord = if bend == 0.0 { arc } else { arc * sin / (0.5 * bend) };
        (self.point + (right * cos + self.up * sin) * chord, turn(self.up, self.forward, -bend))
    }
}

/// The ribs of a track. A closed one ends with its first rib once more.
pub(super) fn ribs(config: &TrackConfig, points: &[TrackPoint]) -> Vec<Rib> {
    let positions: Vec<Vec3> = points.iter().map(|point| point.position).collect();
    let spans = spans(&positions, config.closed);
    let mut banks = banks(points, spans.len());
    if config.closed {
        // The last stretch rolls the shorter way to meet the first. A rough pass finds how far.
        let rough = level_ribs(config, points, &spans, &banks);
        let (first, last) = (rough[0], rough[rough.len() - 1]);
        let seam = signed_angle(last.up, first.up, first.forward) + banks[0];
        banks[spans.len()] = nearest_turn(seam, banks[spans.len() - 1]);
    }
    let mut ribs = level_ribs(config, points, &spans, &banks);
    for rib in &mut ribs {
        rib.up = turn(rib.up, rib.forward, bank_at(&banks, rib.stretch, rib.share));
    }
    if let [first, .., last] = &mut ribs[..]
        && config.closed
    {
        *last = Rib { distance: last.distance, stretch: last.stretch, ..*first };
    }
    ribs
}

/// The bank at the start of each span and at the end of the last, in radians.
fn banks(points: &[TrackPoint], spans: usize) -> Vec<f32> {
    // A corkscrew leaves whole turns behind it. After a level point, banks count from those.
    let (mut bank, mut whole_turns) = (0.0, 0.0);
    let next = |index: usize| {
        let set = points.get(index).and_then(|point| point.bank);
        if set.is_none() {
            whole_turns = nearest_turn(0.0, bank);
        }
        bank = whole_turns + set.unwrap_or(0.0).to_radians();
        bank
    };
    (0..=spans).map(next).collect()
}

/// `angle` plus the whole turns that bring it nearest to `near`.
fn nearest_turn(angle: f32, near: f32) -> f32 {
    angle + TAU * libm::roundf((near - angle) / TAU)
}

/// A cubic through the banks that never overshoots one, and rolls on through a corkscrew's points.
fn bank_at(banks: &[f32], stretch: usize, share: f32) -> f32 {
    let slope = |index: usize| {
        let behind = banks[index] - banks[index.max(1) - 1];
        let ahead = banks.get(index + 1).map_or(0.0, |next| next - banks[index]);
        if behind * ahead > 0.0 { 2.0 * behind * ahead / (behind + ahead) } else { 0.0 }
    };
    let rest = 1.0 - share;
    let bow = (slope(stretch) * rest - slope(stretch + 1) * share) * share * rest;
    banks[stretch] + (banks[stretch + 1] - banks[stretch]) * smoothstep(share) + bow
}

/// Unbanked ribs, set close enough for the `banks` that they will get.
fn level_ribs(
    config: &TrackConfig,
    points: &[TrackPoint],
    spans: &[Span],
    banks: &[f32],
) -> Vec<Rib> {
    let mut ribs: Vec<Rib> = Vec::new();
    for (stretch, &span) in spans.iter().enumerate() {
        let ends = [&points[stretch], &points[(stretch + 1) % points.len()]];
        let [from, to] = ends.map(|point| Profile::at(point, config));
        let roll = (banks[stretch + 1] - banks[stretch]).abs() + 0.5 * (to.curl - from.curl).abs();
        let steps = steps(span, roll, ends[0].width.unwrap_or(config.width));
        for step in 0..steps + usize::from(stretch + 1 == spans.len()) {
            let share = step as f32 / steps as f32;
            let (point, forward) = (span.point(share), span.direction(share));
            let (up, distance) = ribs.last().map_or((config.up, 0.0), |last| {
                (carry(last.up, last.forward, forward), last.distance + last.point.distance(point))
            });
            let up = Frame::new(forward, up).forward();
            let profile = from.blend(to, smoothstep(share));
            ribs.push(Rib { point, forward, up, distance, stretch, share, profile });
        }
    }
    level(&mut ribs, config.up.normalize());
    ribs
}

/// How many steps a span needs, if it rolls by `roll` radians.
fn steps(span: Span, roll: f32, width: f32) -> usize {
    const SAMPLES: u8 = 16;
    let (mut length, mut bend) = (0.0, 0.0);
    for sample in 0..SAMPLES {
        let [from, to] = [sample, sample + 1].map(|end| f32::from(end) / f32::from(SAMPLES));
        length += span.point(from).distance(span.point(to));
        bend += angle(span.direction(from), span.direction(to));
    }
    let steps = (length / (LONGEST_STEP * width)).max((bend + roll) / SHARPEST_STEP);
    libm::ceilf(steps).clamp(1.0, MOST_STEPS) as usize
}

/// Rolls ribs that were carried along without twist until they are level from side to side, the
/// right way up or upside down. Through a steep stretch, the roll is spread evenly.
fn level(ribs: &mut [Rib], level_up: Vec3) {
    let mut rolls = vec![0.0; ribs.len()];
    let mut anchor = 0;
    for (index, rib) in ribs.iter().enumerate() {
        if rib.forward.dot(level_up).abs() > STEEP {
            rolls[index] = rolls[anchor];
            continue;
        }
        let upright = signed_angle(rib.up, flatten(level_up, rib.forward), rib.forward);
        let (from, start) = (rolls[anchor], ribs[anchor].distance);
        let to = upright + PI * libm::roundf((from - upright) / PI);
        for between in anchor + 1..index {
            let share = (ribs[between].distance - start) / (rib.distance - start);
            rolls[between] = from + (to - from) * share;
        }
        (rolls[index], anchor) = (to, index);
    }
    for (rib, roll) in ribs.iter_mut().zip(rolls) {
        rib.up = turn(rib.up, rib.forward, roll);
    }
}

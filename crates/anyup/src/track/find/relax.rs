//! Smoothing a trail of stations into the line along the middle of the deck.

use super::station::{CURL, Station};
use crate::track::{Probe, Stop};

/// Wiggles shorter than about three widths of the road are smoothed away. This is that length in
/// steps, over 2π, to the fourth power.
const STIFFNESS: f32 = 13.0;
/// Enough for that stiffness to settle.
const SWEEPS: usize = 150;
/// Each round measures the deck square to the line that the last one gave.
const ROUNDS: usize = 4;
/// A station moves by at most this share of a step in a round, so that none passes another on the
/// inside of a corner.
const FURTHEST: f32 = 0.5;
/// The weight of a station where the deck has no clear middle. It holds it loosely where it is.
const LOOSE: f32 = 0.02;

/// How far to the right one station moves, in metres.
#[derive(Clone, Copy)]
struct Adjustment {
    shift: f32,
    /// The shift to the middle of the deck.
    middle: f32,
    /// How much that counts: little at a junction or beside an obstacle.
    weight: f32,
    /// The least and the most that keep it clear of the edges.
    limits: [f32; 2],
    /// The line's turn to the right there, in radians, as it stands and with the shifts so far.
    turn: f32,
    /// How much that counts: not at all at the ends of a jump.
    stiffness: f32,
    /// One over the distance to the next station.
    inverse_spacing: f32,
}

/// Moves each station sideways, so that the line is smooth and near the middle of the deck.
pub(super) fn relax(stations: &mut Vec<Station>, closed: bool, probe: &Probe) {
    let is_within = |steps: f32, new: &Station, old: &Station| {
        !new.by_air && new.foot.point.distance(old.foot.point) < steps * old.step(probe)
    };
    // The end of a circuit may have crept up to its beginning, or just past that.
    let overlaps = |first: &Station, last: &Station| {
        let ahead = (first.foot.point - last.foot.point).dot(first.foot.heading());
        is_within(1.5, first, last) && ahead < 0.3 * last.step(probe)
    };
    for _ in 0..ROUNDS {
        stations.dedup_by(|new, old| is_within(0.4, new, old));
        while closed && stations.len() > 3 && overlaps(&stations[0], &stations[stations.len() - 1])
        {
            stations.pop();
        }
        face_along(stations, closed);
        let mut adjustments: Vec<Adjustment> =
            (0..stations.len()).map(|at| measure(stations, at, closed, probe)).collect();
        loosen(&mut adjustments, closed);
        (0..SWEEPS).for_each(|_| relax_once(&mut adjustments));
        for (station, adjustment) in stations.iter_mut().zip(adjustments) {
            station.foot = probe.shifted(station.foot, adjustment.shift).unwrap_or(station.foot);
        }
    }
    face_along(stations, closed);
}

/// The stations before and after the one at `index`, unless a jump or an end lies between.
fn neighbours(stations: &[Station], index: usize, closed: bool) -> [Option<Station>; 2] {
    let count = stations.len();
    let [before, after] = [count - 1, 1].map(|step| stations[(index + step) % count]);
    [
        ((closed || index > 0) && !stations[index].by_air).then_some(before),
        ((closed || index + 1 < count) && !after.by_air).then_some(after),
    ]
}

fn face_along(stations: &mut [Station], closed: bool) {
    for index in 0..stations.len() {
        let foot = stations[index].foot;
        let [before, after] =
            neighbours(stations, index, closed).map(|it| it.map_or(foot.point, |it| it.foot.point));
        if before != after {
            stations[index].foot = foot.facing(after - before);
        }
    }
}

fn measure(stations: &[Station], index: usize, closed: bool, probe: &Probe) -> Adjustment {
    /// The deck's middle is the road's where its width is within these shares of the usual one.
    const USUAL: std::ops::Range<f32> = 0.75..1.3;
    let station = stations[index];
    let (foot, step) = (station.foot, station.step(probe));
    let [left, right] = probe.sides(foot, station.side_reach(probe), CURL);
    let across = left.length + right.length;
    let has_middle = neighbours(stations, index, closed).iter().all(Option::is_some)
        && left.stop != Stop::Reach
        && right.stop != Stop::Reach
        && USUAL.contains(&(across / station.width));
    // Nothing forces it off an edge: at the end of a deck, that may be the end itself.
    let margin = (0.25 * station.width).min(0.5 * across);
    let room = |side: f32| (side - margin).clamp(0.0, FURTHEST * step);
    let next = stations[(index + 1) % stations.len()].foot.point;
    let turn = match neighbours(stations, index, closed) {
        [Some(before), Some(after)] => {
            let toward = |other: Station| (other.foot.point - foot.point).normalize_or_zero();
            Some((toward(before) + toward(after)).dot(foot.frame.right()))
        }
        _ => None,
    };
    Adjustment {
        shift: 0.0,
        middle: if has_middle { 0.5 * (right.length - left.length) } else { 0.0 },
        weight: if has_middle { 1.0 } else { LOOSE },
        limits: [-room(left.length), room(right.length)],
        turn: turn.unwrap_or(0.0),
        stiffness: turn.map_or(0.0, |_| STIFFNESS * step * step),
        inverse_spacing: next.distance(foot.point).max(0.3 * step).recip(),
    }
}

/// Lets go of the middle near each place that has none, so that the line swings wide of an
/// obstacle in good time, and runs straight through a crossing.
fn loosen(adjustments: &mut [Adjustment], closed: bool) {
    /// In stations, of which there are about four to a width.
    const NEAR: isize = 6;
    let count = adjustments.len() as isize;
    let loose: Vec<isize> =
        (0..count).filter(|&at| adjustments[at as usize].weight == LOOSE).collect();
    let near = loose.into_iter().flat_map(|at| at - NEAR..=at + NEAR);
    for at in near.filter(|at| closed || (0..count).contains(at)) {
        let adjustment = &mut adjustments[at.rem_euclid(count) as usize];
        (adjustment.weight, adjustment.middle) = (LOOSE, 0.0);
    }
}

/// One Gauss-Seidel pass. It moves each station in turn so as to minimise the sum of squares of its
/// distance from the middle, and of the three turns that it affects.
fn relax_once(adjustments: &mut [Adjustment]) {
    /// Over-relaxation: going past that place makes the whole converge sooner.
    const OVERSHOOT: f32 = 1.5;
    let count = adjustments.len();
    for index in 0..count {
        let (before, after, own) =
            ((index + count - 1) % count, (index + 1) % count, adjustments[index]);
        let [behind, ahead] = [adjustments[before].inverse_spacing, own.inverse_spacing];
        let effects = [(before, behind), (index, -behind - ahead), (after, ahead)];
        let (mut slope, mut curve) = (own.weight * (own.shift - own.middle), own.weight);
        for (other, effect) in effects {
            slope += adjustments[other].stiffness * adjustments[other].turn * effect;
            curve += adjustments[other].stiffness * effect * effect;
        }
        let shift = (own.shift - OVERSHOOT * slope / curve).max(own.limits[0]).min(own.limits[1]);
        effects
            .into_iter()
            .for_each(|(other, effect)| adjustments[other].turn += effect * (shift - own.shift));
        adjustments[index].shift = shift;
    }
}

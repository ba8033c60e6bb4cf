//! Telling a rough line of points from a smooth one, and smoothing it.

use glam::Vec3;

use crate::track::{Probe, Route};

/// A route is coarse if it turns by more than this many degrees at most of its points.
const COARSE: f32 = 14.0;
/// It is noisy if at most of its points it turns this many degrees otherwise than at the last.
const NOISY: f32 = 4.0;

/// How the direction changes at each point that has two neighbours.
fn turns(route: &Route) -> Vec<Vec3> {
    let points = route.points();
    let round = points.iter().chain(points.iter().take(if route.is_closed() { 2 } else { 0 }));
    let direction = |from: Vec3, to: Vec3| (to - from).normalize_or_zero();
    let all: Vec<Vec3> = round.copied().collect();
    all.windows(3)
        .map(|three| direction(three[1], three[2]) - direction(three[0], three[1]))
        .collect()
}

pub(super) fn is_coarse(route: &Route) -> bool {
    median(turns(route).iter().map(|turn| turn.length())) > COARSE.to_radians()
}

pub(super) fn is_noisy(route: &Route) -> bool {
    median(turns(route).windows(2).map(|pair| pair[0].distance(pair[1]))) > NOISY.to_radians()
}

/// `route` with its noise averaged out, if it has any. Corners that are far apart are meant.
pub(super) fn smoothed(route: &Route, probe: &Probe) -> Option<Route> {
    const MOST_PASSES: usize = 200;
    /// In strides.
    const FAR_APART: f32 = 4.0;
    /// It is smooth when its turns differ by this share of what counts as noise.
    const SMOOTH: f32 = 0.15;
    let mut points = route.points().to_vec();
    let spacing = median(points.windows(2).map(|pair| pair[0].distance(pair[1])));
    if !is_noisy(route) || spacing > FAR_APART * probe.stride() || points.len() < 16 {
        return None;
    }
    let (count, ends) = (points.len(), usize::from(!route.is_closed()));
    for _ in 0..MOST_PASSES {
        let old = points.clone();
        for (index, point) in points.iter_mut().enumerate().take(count - ends).skip(ends) {
            *point = 0.5 * old[index]
                + 0.25 * (old[(index + count - 1) % count] + old[(index + 1) % count]);
        }
        let turn = |three: &[Vec3]| {
            (three[2] - three[1]).normalize_or_zero() - (three[1] - three[0]).normalize_or_zero()
        };
        let change = points.windows(4).map(|four| turn(four).distance(turn(&four[1..])));
        if median(change) < SMOOTH * NOISY.to_radians() {
            break;
        }
    }
    Route::new(&points, route.is_closed()).ok()
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

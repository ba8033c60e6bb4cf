//! Telling a rough line of points from a smooth one, and smoothing it.

use glam::Vec3;

use crate::sort::Sort;
use crate::track::{Probe, Route};

/// A route is coarse if it turns by more than this many degrees at most of its points.
const COARSE: f32 = 14.0;
/// It is noisy if most of its turns differ from the one before by more than this many degrees.
const NOISY: f32 = 4.0;

/// How the direction changes at each point that has two neighbours.
fn turns(route: &Route) -> Vec<Vec3> {
    let points = route.points();
    let round = points.iter().chain(points.iter().take(if route.is_closed() { 2 } else { 0 }));
    let all: Vec<Vec3> = round.copied().collect();
    all.windows(3).map(turn).collect()
}

/// How the direction changes at the second of `points`.
fn turn(points: &[Vec3]) -> Vec3 {
    (points[2] - points[1]).normalize_or_zero() - (points[1] - points[0]).normalize_or_zero()
}

pub(super) fn is_coarse(route: &Route) -> bool {
    median(turns(route).iter().map(|turn| turn.length())) > COARSE.to_radians()
}

pub(super) fn is_noisy(route: &Route) -> bool {
    median(turns(route).windows(2).map(|pair| pair[0].distance(pair[1]))) > NOISY.to_radians()
}

/// `route` with its noise averaged out, if it has any. Points that are far apart are real corners.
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
    let (noise, closed, mut passes) = (noise(&points), route.is_closed(), 0);
    while passes < MOST_PASSES {
        blur(&mut points, closed);
        passes += 1;
        let change = points.windows(4).map(|four| turn(four).distance(turn(&four[1..])));
        // Once the points have moved as far as the noise put them, more would only cut the bends.
        let moves = points.iter().zip(route.points()).map(|(new, given)| new - given);
        if median(change) < SMOOTH * NOISY.to_radians() || mean_square(moves) >= noise {
            break;
        }
    }
    // Blurring pulls each bend inward. Blurring the moves again leaves that pull without the noise,
    // and it is then undone.
    let mut pulls: Vec<Vec3> =
        points.iter().zip(route.points()).map(|(new, given)| new - given).collect();
    (0..passes).for_each(|_| blur(&mut pulls, closed));
    points.iter_mut().zip(pulls).for_each(|(point, pull)| *point -= pull);
    Route::new(&points, closed).ok()
}

/// Averages each of `values` with its neighbours. The ends of an open line stay as they are.
fn blur(values: &mut [Vec3], closed: bool) {
    let (old, count, ends) = (values.to_vec(), values.len(), usize::from(!closed));
    for (index, value) in values.iter_mut().enumerate().take(count - ends).skip(ends) {
        *value =
            0.5 * old[index] + 0.25 * (old[(index + count - 1) % count] + old[(index + 1) % count]);
    }
}

/// The mean square of the distance by which noise has moved each point. A fourth difference is next
/// to nothing on a curve, and the squares of its weights add up to 70.
fn noise(points: &[Vec3]) -> f32 {
    let difference = |at: &[Vec3]| at[0] + at[4] - 4.0 * (at[1] + at[3]) + 6.0 * at[2];
    mean_square(points.windows(5).map(difference)) / 70.0
}

fn mean_square(vectors: impl ExactSizeIterator<Item = Vec3>) -> f32 {
    let count = vectors.len() as f32;
    vectors.map(Vec3::length_squared).sum::<f32>() / count
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_distinct_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

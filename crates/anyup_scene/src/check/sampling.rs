//! Picking from, and summing up, many points or directions.

use std::f32::consts::TAU;
use std::ops::Range;

use anyup::frame::Frame;
use anyup::glam::{DVec3, Vec3};

pub(super) fn mean(points: impl IntoIterator<Item = Vec3>) -> Vec3 {
    let add = |(sum, count), point: Vec3| (sum + point.as_dvec3(), count + 1.0);
    let (sum, count) = points.into_iter().fold((DVec3::ZERO, 0f64), add);
    (sum / count.max(1.0)).as_vec3()
}

/// At most `count` of `items`, evenly spread over them.
pub(super) fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> + Clone {
    items.iter().step_by(items.len().div_ceil(count).max(1))
}

/// `count` unit directions, evenly spaced round `up`.
pub(super) fn compass(up: Vec3, count: u32) -> impl Iterator<Item = Vec3> + Clone {
    let frame = Frame::new(up, Vec3::ZERO);
    (0..count).map(move |step| frame.turned(TAU * step as f32 / count as f32).forward())
}

/// Each run of the numbers below `count` that are `wanted`.
pub(super) fn runs(
    count: usize,
    wanted: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..count).find(|&index| wanted(index))?;
        next = (start..count).find(|&index| !wanted(index)).unwrap_or(count);
        Some(start..next)
    })
}

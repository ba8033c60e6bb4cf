//! Bodies that lie flush with a lawn: roads on it, and floors under it.
//!
//! At one blade the two look the same. But nobody sows a lawn only to pave it over, so what is flush
//! with most of a lawn is its soil, and what is flush with less of it is paving. A lawn
//! that is a box is its own soil, so a body that is set into one of its faces is paving too.

use super::batch::{BLADES, BladeBatch};
use super::ground::Ground;
use super::obstacle::Obstacles;
use super::occluder::CLEAR;
use crate::geometry::Aabb;

/// Soil lies under at least this share of the ground that faces its way. So the top of a box counts
/// as a lawn by itself.
const MOST: f32 = 0.75;
/// Ground faces the same way if the cosine of the angle is above this.
const ALIKE: f32 = 0.5;

/// Decides which `obstacles` are paving, and which are soil, alone or as the tiles of a floor. What
/// is within `gap` metres of the `ground` is flush with it.
pub(super) fn find_soil(obstacles: &mut Obstacles, ground: &Ground, gap: f32) {
    let sample = &ground.sample();
    let (above, below) = (sample.lifted(gap), sample.lifted(-gap));
    // For each obstacle, a bit for each place of the sample that it is flush with.
    let mut flush = vec![0_u64; obstacles.all.len()];
    for lane in sample.lanes() {
        let bounds = Aabb::around(sample.roots.get(lane), gap);
        obstacles.tree.overlapping(bounds, |index| {
            let mut free = [CLEAR; BLADES];
            obstacles.all[index].occluders(bounds, &mut |it| it.narrow(&mut free, &above, &below));
            flush[index] |= u64::from(free[lane] < CLEAR) << lane;
        });
    }
    let mut rest = 0;
    for (obstacle, places) in obstacles.all.iter_mut().zip(flush) {
        let is_large = is_most(places, sample);
        obstacle.paves =
            !obstacle.has_grass && (!is_large || is_set_into_box(obstacle.bounds, ground, gap));
        rest |= if obstacle.paves && !is_large { places } else { 0 };
    }
    if is_most(rest, sample) {
        obstacles.all.iter_mut().for_each(|obstacle| obstacle.paves = false);
    }
}

/// Whether `ground` is a box, and more than `gap` metres of one face show all round these `bounds`.
fn is_set_into_box(bounds: Aabb, ground: &Ground, gap: f32) -> bool {
    let inner = ground.bounds.grown(-gap);
    let is_inside = bounds.min.cmpgt(inner.min) & bounds.max.cmplt(inner.max);
    matches!(&ground.shapes[..], [shape] if shape.as_cuboid().is_some())
        && is_inside.bitmask().count_ones() >= 2
}

/// Whether the `places` of `sample` are most of those that face as any of them does.
fn is_most(places: u64, sample: &BladeBatch) -> bool {
    let is_alike = |lane: &usize| {
        let mut own = sample.lanes().filter(|own| places >> own & 1 == 1);
        own.any(|own| sample.ups.get(own).dot(sample.ups.get(*lane)) > ALIKE)
    };
    places != 0
        && places.count_ones() as f32 >= MOST * sample.lanes().filter(is_alike).count() as f32
}

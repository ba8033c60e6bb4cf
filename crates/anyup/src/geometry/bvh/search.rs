//! Searches of a tree, which test the four boxes of a node at once.

use glam::{Vec3, Vec4};

use super::{Bvh, ITEM, LENIENCE, Node, VACANT, WIDTH};
use crate::geometry::{Aabb, Ray};

impl Bvh {
    /// Visits each item whose box overlaps `bounds`.
    #[inline]
    pub(crate) fn overlapping(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        if !self.nodes.is_empty() {
            let splat = |corner: Vec3| corner.to_array().map(Vec4::splat);
            self.overlap(0, &splat(bounds.min), &splat(bounds.max), &mut visit);
        }
    }

    fn overlap(&self, node: u32, min: &[Vec4; 3], max: &[Vec4; 3], visit: &mut impl FnMut(usize)) {
        let node = &self.nodes[node as usize];
        let mut lanes = node.overlaps(min, max);
        while lanes != 0 {
            match node.children[lanes.trailing_zeros() as usize % WIDTH] {
                VACANT => {}
                child if child & ITEM != 0 => visit((child ^ ITEM) as usize),
                child => self.overlap(child, min, max, visit),
            }
            lanes &= lanes - 1;
        }
    }

    /// Visits items within `reach` of `point`, near ones first. `visit` returns the reach that is
    /// still of interest.
    pub(crate) fn nearest(&self, point: Vec3, reach: f32, mut visit: impl FnMut(usize) -> f32) {
        let point = point.to_array().map(Vec4::splat);
        let distance_squared = |node: &Node| {
            let outside = |axis: usize| {
                (node.min[axis] - point[axis]).max(point[axis] - node.max[axis]).max(Vec4::ZERO)
            };
            let [x, y, z] = [0, 1, 2].map(outside);
            x * x + y * y + z * z
        };
        self.search(0, &mut (reach * reach), &distance_squared, &mut |item| {
            let reach = visit(item).max(0.0);
            reach * reach
        });
    }

    /// Visits items whose box `ray` meets, near ones first. `visit` returns the length that is
    /// still of interest.
    pub(crate) fn along(&self, ray: Ray, mut visit: impl FnMut(usize) -> f32) {
        let pad = Vec4::splat(ray.rounding());
        let origin = ray.origin.to_array().map(Vec4::splat);
        let pace = ray.inverse_direction().to_array().map(Vec4::splat);
        let entry = |node: &Node| {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::INFINITY);
            for axis in 0..3 {
                let low = (node.min[axis] - pad - origin[axis]) * pace[axis];
                let high = (node.max[axis] + pad - origin[axis]) * pace[axis];
                (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
            }
            Vec4::select((enter * LENIENCE).cmple(leave), enter, Vec4::INFINITY)
        };
        self.search(0, &mut { ray.length }, &entry, &mut visit);
    }

    /// Descends in order of `cost`, leaving out what costs more than `limit`.
    fn search(
        &self,
        node: u32,
        limit: &mut f32,
        cost: &impl Fn(&Node) -> Vec4,
        visit: &mut impl FnMut(usize) -> f32,
    ) {
        let Some(node) = self.nodes.get(node as usize) else {
            return;
        };
        let mut costs = cost(node) * LENIENCE;
        loop {
            let least = costs.min_element();
            if !(least <= *limit && least.is_finite()) {
                return;
            }
            let lane = costs.cmpeq(Vec4::splat(least)).bitmask().trailing_zeros() as usize % WIDTH;
            costs[lane] = f32::INFINITY;
            match node.children[lane] {
                VACANT => {}
                child if child & ITEM != 0 => *limit = limit.min(visit((child ^ ITEM) as usize)),
                child => self.search(child, limit, cost, visit),
            }
        }
    }
}

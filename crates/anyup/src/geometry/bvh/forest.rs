//! A few trees of falling size, so that adding an item rebuilds only a small one.
//!
//! A new item gets a tree of its own, which takes in each tree that is not much larger. So an item
//! is built into a tree about `log n` times in all, and every tree is as good as a fresh one.

use glam::Vec3;

use super::{Bvh, VACANT};
use crate::geometry::{Aabb, Ray};

/// A tree is taken into the next unless it has more than this many times as many items.
const RATIO: usize = 4;

/// Trees over items that are numbered from 0, as in a `Vec`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forest {
    trees: Vec<Tree>,
    /// Where each item is.
    leaves: Vec<Leaf>,
}

#[derive(Clone, Debug)]
struct Tree {
    bvh: Bvh,
    /// The item of each leaf, or `VACANT` for one that was removed.
    items: Vec<u32>,
    living: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Leaf {
    tree: u32,
    place: u32,
}

impl Forest {
    /// One tree over `count` items, whose boxes `bounds` gives.
    pub(crate) fn new(count: usize, bounds: impl Fn(usize) -> Aabb) -> Self {
        let mut forest = Self { trees: Vec::new(), leaves: vec![Leaf::default(); count] };
        forest.plant((0..count as u32).collect(), bounds);
        forest
    }

    /// Adds the next item. `bounds` gives the box of any item.
    pub(crate) fn push(&mut self, bounds: impl Fn(usize) -> Aabb) {
        let mut items = vec![self.leaves.len() as u32];
        self.leaves.push(Leaf::default());
        while let Some(tree) = self.trees.pop_if(|tree| tree.living <= RATIO * items.len()) {
            items.extend(tree.items.into_iter().filter(|&item| item != VACANT));
        }
        self.plant(items, bounds);
    }

    /// Removes an item, and gives its number to the last.
    pub(crate) fn swap_remove(&mut self, item: usize) {
        self.refit(item, Aabb::EMPTY);
        let Leaf { tree, place } = self.leaves.swap_remove(item);
        self.trees[tree as usize].items[place as usize] = VACANT;
        self.trees[tree as usize].living -= 1;
        if let Some(&Leaf { tree, place }) = self.leaves.get(item) {
            self.trees[tree as usize].items[place as usize] = item as u32;
        }
        while self.trees.pop_if(|tree| tree.living == 0).is_some() {}
    }

    /// Whether so many items were removed that a fresh forest would be searched faster.
    pub(crate) fn is_sparse(&self) -> bool {
        self.trees.iter().map(|tree| tree.items.len()).sum::<usize>() > RATIO * self.leaves.len()
    }

    /// Gives `item` a new box.
    pub(crate) fn refit(&mut self, item: usize, bounds: Aabb) {
        let Leaf { tree, place } = self.leaves[item];
        self.trees[tree as usize].bvh.refit(place as usize, bounds);
    }

    /// The box round all items.
    pub(crate) fn bounds(&self) -> Aabb {
        self.trees.iter().fold(Aabb::EMPTY, |all, tree| all.union(tree.bvh.bounds()))
    }

    /// As [`Bvh::overlapping`].
    #[inline]
    pub(crate) fn overlapping(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        for tree in &self.trees {
            tree.bvh.overlapping(bounds, |place| tree.item(place).map_or((), &mut visit));
        }
    }

    /// As [`Bvh::nearest`].
    pub(crate) fn nearest(&self, point: Vec3, mut reach: f32, mut visit: impl FnMut(usize) -> f32) {
        for tree in &self.trees {
            tree.bvh.nearest(point, reach.max(0.0), |place| {
                reach = tree.item(place).map_or(reach, &mut visit);
                reach
            });
        }
    }

    /// As [`Bvh::along`].
    pub(crate) fn along(&self, mut ray: Ray, mut visit: impl FnMut(usize) -> f32) {
        for tree in &self.trees {
            tree.bvh.along(ray, |place| {
                ray.length = tree.item(place).map_or(ray.length, &mut visit);
                ray.length
            });
        }
    }

    fn plant(&mut self, items: Vec<u32>, bounds: impl Fn(usize) -> Aabb) {
        for (place, &item) in (0..).zip(&items) {
            self.leaves[item as usize] = Leaf { tree: self.trees.len() as u32, place };
        }
        let bvh = Bvh::new(items.iter().map(|&item| bounds(item as usize)));
        self.trees.push(Tree { bvh, living: items.len(), items });
    }
}

impl Tree {
    #[inline]
    fn item(&self, place: usize) -> Option<usize> {
        Some(self.items[place]).filter(|&item| item != VACANT).map(|item| item as usize)
    }
}

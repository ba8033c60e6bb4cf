//! Finding the points near a point, and gathering near points into groups.

use std::collections::HashMap;

use anyup::geometry::Aabb;
use anyup::glam::{IVec3, Vec3};

/// Numbered points in cubic cells.
pub(super) struct Grid {
    cell: f32,
    cells: HashMap<IVec3, Vec<(u32, Vec3)>>,
}

impl Grid {
    /// An empty grid, best for searches that reach about `cell` metres.
    pub(super) fn new(cell: f32) -> Self {
        Self { cell, cells: HashMap::new() }
    }

    pub(super) fn insert(&mut self, number: u32, point: Vec3) {
        self.cells.entry(self.cell_of(point)).or_default().push((number, point));
    }

    /// Adds `point` unless there is one within a cell's width, and says whether it did.
    pub(super) fn claim(&mut self, point: Vec3) -> bool {
        let is_free = self.near(point, self.cell).next().is_none();
        if is_free {
            self.insert(0, point);
        }
        is_free
    }

    /// The numbers of the points within `reach` of `point`, in a fixed order.
    pub(super) fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = u32> {
        let cells = cells_between(self.cell_of(point - reach), self.cell_of(point + reach));
        let entries = cells.filter_map(|cell| self.cells.get(&cell)).flatten();
        entries.filter(move |(_, other)| other.distance(point) <= reach).map(|&(number, _)| number)
    }

    /// The numbers of the points in any of `boxes`, in order.
    pub(super) fn within(&self, boxes: impl Iterator<Item = Aabb>) -> Vec<u32> {
        let mut numbers = Vec::new();
        for bounds in boxes {
            let (low, high) = (self.cell_of(bounds.min), self.cell_of(bounds.max));
            let mut add = |entries: &Vec<(u32, Vec3)>| {
                let inside = entries.iter().filter(|it| bounds.overlaps(Aabb::around(it.1, 0.0)));
                numbers.extend(inside.map(|&(number, _)| number));
            };
            // It looks at the box's cells or at its own, whichever are fewer.
            if (high.as_vec3() - low.as_vec3() + 1.0).element_product() < self.cells.len() as f32 {
                cells_between(low, high).filter_map(|cell| self.cells.get(&cell)).for_each(add);
            } else {
                let is_inside = |cell: &IVec3| cell.cmpge(low).all() && cell.cmple(high).all();
                self.cells.iter().filter(|it| is_inside(it.0)).for_each(|it| add(it.1));
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    fn cell_of(&self, point: Vec3) -> IVec3 {
        (point / self.cell).floor().as_ivec3()
    }
}

fn cells_between(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    (low.x..=high.x).flat_map(move |x| {
        (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
    })
}

/// Groups `items` whose points are joined by steps of at most `reach` between items that are `akin`.
pub(super) fn clusters<T: Copy>(
    items: &[T],
    point: impl Fn(&T) -> Vec3,
    reach: f32,
    akin: impl Fn(&T, &T) -> bool,
) -> Vec<Vec<T>> {
    let mut grid = Grid::new(2.0 * reach);
    (0..).zip(items).for_each(|(number, item)| grid.insert(number, point(item)));
    let (mut taken, mut groups) = (vec![false; items.len()], Vec::new());
    for first in 0..items.len() {
        if std::mem::replace(&mut taken[first], true) {
            continue;
        }
        let (mut group, mut next) = (vec![items[first]], 0);
        while let Some(&item) = group.get(next) {
            for other in grid.near(point(&item), reach).map(|number| number as usize) {
                if !taken[other] && akin(&item, &items[other]) {
                    taken[other] = true;
                    group.push(items[other]);
                }
            }
            next += 1;
        }
        groups.push(group);
    }
    groups
}

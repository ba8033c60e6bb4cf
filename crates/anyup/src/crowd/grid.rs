//! Which of many boxes overlap, found through a hashed grid in time that goes with their number.

use glam::{IVec3, Vec3};

use crate::geometry::Aabb;

/// A box in more cells than this is held against every other box instead.
const MOST_CELLS: f32 = 64.0;
/// A box meets at most this many others in one cell. Only a heap in one place has more.
const MOST_MET: usize = 48;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: IVec3,
    /// A place in `Grid::items`.
    item: u32,
    /// The entry that went into the same bucket before it.
    next: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    name: u32,
    bounds: Aabb,
}

#[derive(Debug, Default)]
pub(crate) struct Grid {
    cells_per_metre: f32,
    items: Vec<Item>,
    oversized: Vec<Item>,
    /// The last entry of each bucket.
    buckets: Vec<Option<u32>>,
    entries: Vec<Entry>,
}

impl Grid {
    /// Empties it, and fits it to boxes like these. A cell is twice the size of the mean box, so
    /// that most are in few cells, and few are in each.
    pub(crate) fn reset(&mut self, boxes: impl Iterator<Item = Aabb>) {
        /// A box of the usual size is in at most this many cells.
        const CELLS_EACH: usize = 8;
        let (total, count) = boxes.fold((0.0, 0usize), |(total, count), bounds| {
            (total + bounds.size().max_element(), count + 1)
        });
        self.cells_per_metre = count as f32 / (2.0 * total);
        self.buckets.clear();
        self.buckets.resize((4 * count).next_power_of_two(), None);
        self.entries.clear();
        self.entries.reserve(CELLS_EACH * count);
        self.items.clear();
        self.items.reserve(2 * count);
        self.oversized.clear();
    }

    /// Adds a box under `name`, after visiting the name of each box that it overlaps, once.
    pub(crate) fn add(&mut self, name: u32, bounds: Aabb, mut visit: impl FnMut(u32)) {
        let (low, high) = (self.cell_of(bounds.min), self.cell_of(bounds.max));
        let is_oversized = (high.as_vec3() - low.as_vec3() + 1.0).element_product() > MOST_CELLS;
        let unsorted =
            self.oversized.iter().chain(if is_oversized { &self.items[..] } else { &[] });
        unsorted.filter(|other| other.bounds.overlaps(bounds)).for_each(|other| visit(other.name));
        if is_oversized {
            return self.oversized.push(Item { name, bounds });
        }
        self.items.push(Item { name, bounds });
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    self.enter(IVec3::new(x, y, z), bounds, &mut visit);
                }
            }
        }
    }

    /// Puts the last item in `cell`, after visiting those there that its `bounds` overlap.
    #[inline]
    fn enter(&mut self, cell: IVec3, bounds: Aabb, visit: &mut impl FnMut(u32)) {
        /// Large odd numbers, which spread neighbouring cells over the buckets.
        const SCATTER: IVec3 = IVec3::new(73_856_093, 19_349_663, 83_492_791);
        let mixed = cell.wrapping_mul(SCATTER);
        let bucket = (mixed.x ^ mixed.y ^ mixed.z) as usize & (self.buckets.len() - 1);
        let next = self.buckets[bucket].replace(self.entries.len() as u32);
        let entry_at = |index: Option<u32>| index.map(|index| self.entries[index as usize]);
        std::iter::successors(entry_at(next), |entry| entry_at(entry.next))
            .filter(|entry| entry.cell == cell)
            .map(|entry| self.items[entry.item as usize])
            .filter(|other| other.bounds.overlaps(bounds))
            .take(MOST_MET)
            // Of all the cells that two share, the least one reports them.
            .filter(|other| self.cell_of(bounds.min.max(other.bounds.min)) == cell)
            .for_each(|other| visit(other.name));
        self.entries.push(Entry { cell, item: self.items.len() as u32 - 1, next });
    }

    #[inline]
    fn cell_of(&self, point: Vec3) -> IVec3 {
        floor(point * self.cells_per_metre)
    }
}

/// Rounds down without a call into the maths library, which most x86-64 builds would make.
#[inline]
fn floor(point: Vec3) -> IVec3 {
    let cut = point.as_ivec3();
    cut.saturating_sub(IVec3::select(point.cmplt(cut.as_vec3()), IVec3::ONE, IVec3::ZERO))
}

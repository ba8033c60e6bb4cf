//! Which of many boxes overlap, found through a hashed grid in time that goes with their number.

use glam::{UVec3, Vec3};

use crate::geometry::Aabb;

/// A box in more cells than this is held against every other box instead.
const MOST_CELLS: u32 = 64;
/// A box meets at most this many others in one cell. Only a heap in one place has more.
const MOST_MET: usize = 48;
/// The place of no entry.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: UVec3,
    /// A place in `Grid::items`.
    item: u32,
    /// The entry that went into the same bucket before it, or [`NONE`].
    next: u32,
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
    /// The last entry of each bucket, or [`NONE`].
    buckets: Vec<u32>,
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
        self.buckets.resize((4 * count).next_power_of_two(), NONE);
        self.entries.clear();
        self.entries.reserve(CELLS_EACH * count);
        self.items.clear();
        self.items.reserve(2 * count);
        self.oversized.clear();
    }

    /// Adds a box under `name`, after visiting the name of each box that it overlaps, once.
    #[inline]
    pub(crate) fn add(&mut self, name: u32, bounds: Aabb, mut visit: impl FnMut(u32)) {
        let (low, past) = (self.cell_of(bounds.min), self.cell_of(bounds.max) + 1);
        let size = past.wrapping_sub(low).min(UVec3::splat(MOST_CELLS + 1));
        let mut meet = |others: &[Item]| {
            others.iter().filter(|it| it.bounds.overlaps(bounds)).for_each(|it| visit(it.name));
        };
        meet(&self.oversized);
        if size.element_product() > MOST_CELLS {
            meet(&self.items);
            return self.oversized.push(Item { name, bounds });
        }
        self.items.push(Item { name, bounds });
        for x in low.x..past.x {
            for y in low.y..past.y {
                for z in low.z..past.z {
                    self.enter(UVec3::new(x, y, z), bounds, &mut visit);
                }
            }
        }
    }

    /// Puts the last item in `cell`, after visiting those there that its `bounds` overlap.
    #[inline(always)]
    fn enter(&mut self, cell: UVec3, bounds: Aabb, visit: &mut impl FnMut(u32)) {
        /// Large odd numbers, which spread neighbouring cells over the buckets.
        const SCATTER: UVec3 = UVec3::new(73_856_093, 19_349_663, 83_492_791);
        let mixed = cell.wrapping_mul(SCATTER);
        let bucket = (mixed.x ^ mixed.y ^ mixed.z) as usize & (self.buckets.len() - 1);
        let first = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
        let (mut next, mut met) = (first, 0);
        while let Some(entry) = self.entries.get(next as usize).filter(|_| met < MOST_MET) {
            next = entry.next;
            if entry.cell == cell
                && let other = &self.items[entry.item as usize]
                && other.bounds.overlaps(bounds)
            {
                met += 1;
                // Of all the cells that two share, the least one reports them.
                if self.cell_of(bounds.min.max(other.bounds.min)) == cell {
                    visit(other.name);
                }
            }
        }
        self.entries.push(Entry { cell, item: self.items.len() as u32 - 1, next: first });
    }

    /// Cells are numbered by the bits of a float, which takes no conversion.
    #[inline(always)]
    fn cell_of(&self, point: Vec3) -> UVec3 {
        /// Floats within a third of this are the whole numbers, and their bits count up by one.
        const WHOLE: f32 = (3 << 22) as f32;
        let rounded = (point * self.cells_per_metre + WHOLE).max(Vec3::ONE);
        UVec3::from(rounded.to_array().map(f32::to_bits))
    }
}

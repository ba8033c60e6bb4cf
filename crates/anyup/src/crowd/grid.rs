//! Which of many boxes overlap, found through a hashed grid in time that goes with their number.

use glam::{IVec3, Vec3};

use crate::geometry::Aabb;

/// A box in more cells than this is held against every other box instead.
const MOST_CELLS: f32 = 64.0;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: IVec3,
    item: u32,
    /// The entry that went into the same bucket before it.
    next: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    boxes: Vec<Aabb>,
    /// The last entry of each bucket.
    buckets: Vec<Option<u32>>,
    entries: Vec<Entry>,
    oversized: Vec<u32>,
}

impl Grid {
    /// Replaces the boxes. An empty one overlaps nothing.
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = Aabb>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
    }

    /// Visits each pair of boxes that overlap, once, by their places in the list.
    pub(super) fn overlaps(&mut self, mut visit: impl FnMut(u32, u32)) {
        let per_metre = self.cell_size().recip();
        let cell_of = |point: Vec3| floor(point * per_metre);
        self.clear();
        for item in 0..self.boxes.len() as u32 {
            let bounds = self.boxes[item as usize];
            if bounds.is_empty() {
                continue;
            }
            let (low, high) = (cell_of(bounds.min), cell_of(bounds.max));
            if (high.as_vec3() - low.as_vec3() + 1.0).element_product() > MOST_CELLS {
                self.oversized.push(item);
                continue;
            }
            for x in low.x..=high.x {
                for y in low.y..=high.y {
                    for z in low.z..=high.z {
                        let cell = IVec3::new(x, y, z);
                        self.insert(cell, item, |other, theirs| {
                            // Of all the cells that two share, the least one reports them.
                            if bounds.overlaps(theirs)
                                && cell_of(bounds.min.max(theirs.min)) == cell
                            {
                                visit(other, item);
                            }
                        });
                    }
                }
            }
        }
        self.oversized_overlaps(visit);
    }

    /// Twice the size of the mean box, so that most are in few cells, and few are in each.
    fn cell_size(&self) -> f32 {
        let sizes = self.boxes.iter().filter(|bounds| !bounds.is_empty());
        let (sum, count) = sizes.fold((0.0, 0.0), |(sum, count), bounds| {
            (sum + bounds.size().max_element(), count + 1.0)
        });
        2.0 * sum / count
    }

    fn clear(&mut self) {
        /// Room for the eight cells that a box of the usual size can be in.
        const CELLS_EACH: usize = 8;
        self.buckets.clear();
        self.buckets.resize((4 * self.boxes.len()).next_power_of_two(), None);
        self.entries.clear();
        self.entries.reserve(CELLS_EACH * self.boxes.len());
        self.oversized.clear();
    }

    /// Puts `item` in `cell`, after showing it each item that is there already.
    #[inline]
    fn insert(&mut self, cell: IVec3, item: u32, mut meet: impl FnMut(u32, Aabb)) {
        /// Large odd numbers, which spread neighbouring cells over the buckets.
        const SCATTER: IVec3 = IVec3::new(73_856_093, 19_349_663, 83_492_791);
        let mixed = cell.wrapping_mul(SCATTER);
        let bucket = (mixed.x ^ mixed.y ^ mixed.z) as usize & (self.buckets.len() - 1);
        let next = self.buckets[bucket].replace(self.entries.len() as u32);
        let entry_at = |index: Option<u32>| index.map(|index| self.entries[index as usize]);
        for entry in std::iter::successors(entry_at(next), |entry| entry_at(entry.next)) {
            if entry.cell == cell {
                meet(entry.item, self.boxes[entry.item as usize]);
            }
        }
        self.entries.push(Entry { cell, item, next });
    }

    fn oversized_overlaps(&self, mut visit: impl FnMut(u32, u32)) {
        for &large in &self.oversized {
            for (other, &bounds) in (0..).zip(&self.boxes) {
                let seen = || other <= large && self.oversized.binary_search(&other).is_ok();
                if bounds.overlaps(self.boxes[large as usize]) && !seen() {
                    visit(large, other);
                }
            }
        }
    }
}

/// Rounds down without a call into the maths library, which most x86-64 builds would make.
#[inline]
fn floor(point: Vec3) -> IVec3 {
    let cut = point.as_ivec3();
    cut.saturating_sub(IVec3::select(point.cmplt(cut.as_vec3()), IVec3::ONE, IVec3::ZERO))
}

//! The unit of work.

use crate::geometry::Aabb;

/// How much work has been done, and where.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) struct Tally {
    pub(in crate::nav) work: u32,
    pub(in crate::nav) looked_at: Aabb,
}

impl Default for Tally {
    fn default() -> Self {
        Self { work: 0, looked_at: Aabb::EMPTY }
    }
}

impl Tally {
    pub(in crate::nav) const RAY: u32 = 1;
    pub(in crate::nav) const STEP: u32 = 3;

    #[inline]
    pub(in crate::nav) fn add(&mut self, work: u32, region: Aabb) {
        (self.work, self.looked_at) = (self.work + work, self.looked_at.union(region));
    }

    /// The work, if it was done in a tile with so many pieces.
    pub(in crate::nav) fn work_among(&self, pieces: u32) -> u32 {
        /// So many pieces in a tile double the cost of a step.
        const DOUBLING: u64 = 64;
        u32::try_from(u64::from(self.work) * (DOUBLING + u64::from(pieces)) / DOUBLING)
            .unwrap_or(u32::MAX / 2)
    }
}

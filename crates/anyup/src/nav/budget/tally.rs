//! The unit of work.

use crate::geometry::Aabb;

/// A kind of work. Each is counted where it is done, so dense ground and mesh gravity cost more.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) enum Work {
    /// A step of a trial, apart from what it asks of ground and gravity.
    Step,
    /// Asking for the pieces in a place, and dealing with one of them.
    Query,
    Piece,
    Ray,
    /// Asking for gravity: in a plain field, and in one that pulls toward a mesh.
    Pull,
    MeshPull,
    /// Taking one facet into the mean normal of such a field, where that is first asked for.
    Smoothing,
    /// A step of a search.
    Visit,
}

impl Work {
    /// What `count` of it cost. The ratios are fitted to the times of ticks on plain and dense levels.
    #[inline]
    pub(in crate::nav) fn units(self, count: u32) -> u32 {
        count.saturating_mul(match self {
            Self::Step => 30,
            Self::Query => 7,
            Self::Piece => 5,
            Self::Ray | Self::Smoothing => 6,
            Self::Pull => 3,
            Self::MeshPull => 25,
            Self::Visit => 15,
        })
    }
}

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
    #[inline]
    pub(in crate::nav) fn add(&mut self, work: Work, count: u32) {
        self.work = self.work.saturating_add(work.units(count));
    }

    #[inline]
    pub(in crate::nav) fn look_at(&mut self, region: Aabb) {
        self.looked_at = self.looked_at.union(region);
    }
}

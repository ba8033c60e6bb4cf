//! Getting out from inside a solid, where no contact shows the way.

use glam::Vec3;

use super::Motor;
use crate::geometry::{Aabb, Ray};

/// Which faces it may cross on its way out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MayCross {
    AnyFace,
    /// Only those of the solids that it comes out of.
    FacesOfSolids,
}

impl Motor<'_> {
    /// Gets out of a box or a sphere that has appeared round it.
    #[inline]
    pub(super) fn climb_out_of_solids(&mut self) {
        if !self.state.is_jammed && self.is_in_solid(self.state.center) {
            self.events.crushed = true;
            self.climb_out(MayCross::FacesOfSolids);
        }
    }

    #[inline]
    pub(super) fn is_in_solid(&self, point: Vec3) -> bool {
        self.context.surface.contains(point, self.config.layers)
    }

    /// Whether it would have room with its centre at `center`. It leaves the contacts of that
    /// place.
    pub(super) fn fits_at(&mut self, center: Vec3) -> bool {
        let hull = self.hull().moved(center - self.state.center);
        self.room.touch(hull, self.contact_margin());
        !self.is_squeezed() && !self.is_in_solid(center)
    }

    /// Whether a move by `way` crosses no face but those of the solids that it comes out of.
    fn leaves_solids_only(&self, way: Vec3) -> bool {
        let (start, mut is_open) = (self.state.center, true);
        let ray = Ray::between(start, start + way);
        self.context.surface.pieces(
            Aabb::of([start, start + way]),
            self.config.layers,
            &mut |piece| {
                is_open &= piece.cast(ray).is_none_or(|hit| {
                    let just_before = ray.at(hit.distance - self.room.tolerance());
                    hit.distance == 0.0 || (hit.from_behind && self.is_in_solid(just_before))
                });
            },
        );
        is_open
    }

    /// Moves to the nearest free place above or beside it, or to one below that is far nearer.
    pub(super) fn climb_out(&mut self, may_cross: MayCross) {
        /// Each try is this much further away than the last, up to some 50,000 radii.
        const GROWTH: f32 = 1.2;
        const TRIES: usize = 64;
        let (up, course, start) = (self.up(), self.state.course, self.state.center);
        let forward = if self.ring.is_some() { Vec3::ZERO } else { course.forward() };
        let ways = [up, course.right(), -course.right(), forward, -forward, -0.25 * up];
        let distances =
            std::iter::successors(Some(0.5 * self.state.radius), |last| Some(last * GROWTH));
        let mut tries = distances.take(TRIES).flat_map(|distance| ways.map(|way| way * distance));
        if let Some(way) = tries.find(|&way| {
            self.fits_at(start + way)
                && (may_cross == MayCross::AnyFace || self.leaves_solids_only(way))
        }) {
            self.state.center = start + way;
            let back = self.room.sweep(self.hull(), -way).map_or(0.0, |block| block.share);
            self.state.move_by(-way * back);
        }
    }
}

//! How a route meets the deck that it lies on.

use glam::Vec3;

use super::Route;
use crate::frame::{Frame, Pose};
use crate::gravity::Gravity;
use crate::surface::{BodyId, Surface};
use crate::track::RouteConfig;

impl Route {
    /// Where to [fit](Self::fitted) it from if a grid is to line up a ship that is now at `ship`:
    /// its first point, with that ship's up. A ship that was given no up stands against gravity.
    pub fn grid_start(&self, ship: Pose, gravity: &dyn Gravity) -> Pose {
        let (first, up) = (self.point(0.0), ship.vector(Vec3::Y));
        let is_untilted = up.abs_diff_eq(Vec3::Y, 1e-6);
        let up = gravity.pull(first, None).up().filter(|_| is_untilted).unwrap_or(up);
        Pose::new(first, Frame::new(up, self.direction(0.0)).rotation())
    }

    /// The body that it should [ride](Self::riding): the only one under it, or the first of
    /// several that move as one. `pose_in` says where a body will be in some seconds from now.
    pub fn deck_body(
        &self,
        config: &RouteConfig,
        surface: &dyn Surface,
        pose_in: impl Fn(BodyId, f64) -> Pose,
    ) -> Option<BodyId> {
        const SAMPLES: u8 = 32;
        /// How far from a route its deck may be, in hover heights.
        const NEAR: f32 = 10.0;
        /// When poses are compared, in seconds. No usual period of movement divides all of them.
        const TIMES: [f64; 3] = [0.37, 2.9, 23.0];
        let mut decks = (0..SAMPLES).filter_map(|sample| {
            let point = self.point(self.length() * f32::from(sample) / f32::from(SAMPLES));
            let hit = surface.nearest(point, NEAR * config.hover_height, config.layers)?;
            Some((hit.piece.body, point))
        });
        let (first, _) = decks.next()?;
        let moves = TIMES.into_iter().any(|seconds| pose_in(first, seconds) != pose_in(first, 0.0));
        let moves_alike = |body: BodyId, point: Vec3| {
            TIMES.into_iter().all(|seconds| {
                let [own, carried] = [body, first]
                    .map(|it| pose_in(it, seconds).point(pose_in(it, 0.0).local_point(point)));
                own.distance(carried) < config.hover_height
            })
        };
        decks
            .all(|(body, point)| body == first || (moves && moves_alike(body, point)))
            .then_some(first)
    }
}

//! Finding its bodies again after a load, when their ids may have changed.

use glam::Vec3;

use super::hint::Hint;
use super::{Motor, MotorConfig, MotorState};
use crate::geometry::{Aabb, Capsule};
use crate::surface::{BodyId, Hit};
use crate::{Context, Scratch};

impl MotorState {
    /// Finds what it stands on or holds in a world whose bodies and fields may have other ids than
    /// when it was saved. It stays where it is, and where the ids still fit nothing changes.
    pub fn resume(&mut self, config: &MotorConfig, context: &Context) {
        let mut found = *self;
        found.drive(config, context, &mut Scratch::default(), |motor| motor.find_bodies());
        (self.ground, self.hold, self.overruns) = (found.ground, found.hold, found.overruns);
        self.platform_velocity = found.platform_velocity;
        self.wake();
        self.field = context.gravity.pull(self.center, self.field).field;
        self.keep_ids();
    }

    /// Says that the ids that it was saved with still name the same bodies.
    pub(crate) fn keep_ids(&mut self) {
        self.was_loaded = Hint(false);
    }
}

impl Motor<'_> {
    #[inline]
    pub(super) fn check_ids_once_loaded(&mut self) {
        if std::mem::take(&mut self.state.was_loaded.0) {
            self.find_bodies();
        }
    }

    #[cold]
    fn find_bodies(&mut self) {
        let MotorState { mut ground, mut hold, overruns, perch, .. } = *self.state;
        let is_perch = |body: BodyId| perch.is_some_and(|perch| perch.body == body);
        let is_lost = |body: &mut BodyId, point: Vec3| {
            !is_perch(*body) && self.body_at(point, *body).map(|found| *body = found).is_none()
        };
        let fell = ground.take_if(|it| is_lost(&mut it.body, it.point)).is_some()
            | hold.take_if(|it| is_lost(&mut it.body, it.point)).is_some();
        let overruns =
            overruns.filter_map(|mut it| (!is_lost(&mut it.body, it.point)).then_some(it));
        (self.state.ground, self.state.hold, self.state.overruns) = (ground, hold, overruns);
        if fell {
            self.state.platform_velocity = Vec3::ZERO;
        }
        self.update_one_way_filter();
    }

    /// The body that is at `point`, or was there before this tick's move. That is `saved` if it can be.
    fn body_at(&self, point: Vec3, saved: BodyId) -> Option<BodyId> {
        if self.is_at(saved, point) {
            return Some(saved);
        }
        let (surface, layers, reach) =
            (self.context.surface, self.config.layers, self.config.full_radius());
        let mut moved = None;
        surface.moving(Aabb::around(point, reach), layers, &mut |body| {
            if moved.is_none_or(|other| body < other) && self.is_at(body, point) {
                moved = Some(body);
            }
        });
        let nearest = surface.nearest(point, reach, layers);
        let touched = nearest.filter(|hit| hit.distance <= 4.0 * self.room.tolerance());
        let body = |hit: Hit| hit.piece.body;
        touched.map(body).or(moved).or(nearest.map(body))
    }

    fn is_at(&self, body: BodyId, point: Vec3) -> bool {
        /// A point that it stood on or held is within this share of the radius of its body.
        const NEAR: f32 = 0.5;
        let (surface, layers) = (self.context.surface, self.config.layers);
        let Some(motion) = surface.motion(body) else { return false };
        [point, motion.carry(point)].into_iter().any(|point| {
            let ball = Capsule::sphere(point, NEAR * self.config.full_radius());
            let mut found =
                surface.water(point, self.up(), layers).is_some_and(|it| it.body == body);
            surface.pieces_near(ball, layers, &mut |piece| {
                found |= piece.id().body == body && piece.approach(ball).gap <= 0.0;
            });
            found
        })
    }
}

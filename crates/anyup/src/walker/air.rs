//! One stride through the air, and the landing that may end it.

use glam::Vec3;

use super::Ground;
use super::tick::Tick;
use crate::frame::direction::{carry, flatten};
use crate::geometry::Planes;
use crate::surface::Contact;
use crate::surface::Impact;

impl Tick<'_> {
    /// Falls for `dt` seconds, from a `mean` velocity that leaves gravity out.
    ///
    /// Half of gravity is added before the move and half after it. That is exact in an even
    /// field, so a jump is as high at any tick rate.
    pub(super) fn fly(&mut self, mean: Vec3, dt: f32) {
        let (start, limit) = (self.walker.center, self.fall_limit());
        let mut travel = self.fallen(mean, 0.5 * dt, limit) * dt;
        self.walker.own = self.fallen(self.walker.own, 0.5 * dt, limit);
        if let Some(ahead) = self.up_over_horizon(travel) {
            travel = travel.midpoint(carry(travel, self.up(), ahead));
            self.walker.own = carry(self.walker.own, self.up(), ahead);
        }
        let arrival = self.walker.own;
        let mut planes = Planes::default();
        let left = self.slide_through_air(travel, &mut planes);
        self.stand_in_gravity(start, dt);
        self.free();
        match self.find_ground().filter(|&ground| self.comes_down_on(ground, arrival)) {
            Some(ground) => {
                let impact = self.fallen(arrival, (0.5 - left) * dt, limit);
                self.land(ground, impact, dt);
                self.run(ground, self.walker.own * (left * dt), dt);
            }
            None => {
                if left > 0.0 {
                    // What stopped it does not bear it after all, so it must not hang there.
                    self.walker.center += self.room.slide(self.hull(), travel * left).travel;
                    self.stand_in_gravity(start, dt);
                }
                self.walker.own = planes.slide(self.fallen(self.walker.own, 0.5 * dt, limit));
            }
        }
    }

    /// `velocity` after `dt` seconds of gravity, falling no faster than `limit`.
    #[inline]
    fn fallen(&self, velocity: Vec3, dt: f32, limit: Option<f32>) -> Vec3 {
        if self.walker.is_dashing() {
            return velocity;
        }
        let pull = self.ring.map_or(self.walker.pull, |ring| flatten(self.walker.pull, ring));
        let fallen = velocity + pull * dt;
        let Some(limit) = limit else { return fallen };
        // A wall brakes any fall, but the air only stops gravity from adding to one.
        let up = self.up();
        let already = if self.walker.is_wall_sliding() { 0.0 } else { -velocity.dot(up) };
        fallen + up * (-fallen.dot(up) - limit.max(already)).max(0.0)
    }

    /// The up after the level part of `travel`. A jump bends round a planet by that turn, so a
    /// running one is no higher than a standing one, and never goes into orbit.
    fn up_over_horizon(&mut self, travel: Vec3) -> Option<Vec3> {
        /// A level move under this share of the whole is rounding.
        const PLUMB: f32 = 1e-4;
        let level = flatten(travel, self.up());
        let bends = !self.walker.moves.thrown && level.length() > PLUMB * travel.length();
        if bends { self.up_ahead(level) } else { None }
    }

    /// Moves by `travel` until it meets ground, and returns the share that is left.
    fn slide_through_air(&mut self, mut travel: Vec3, planes: &mut Planes) -> f32 {
        let mut left = 1.0;
        for _ in 0..Planes::MOST {
            let leg = planes.slide(travel) * left;
            let Some(block) = self.room.sweep(self.hull(), leg) else {
                self.walker.center += leg;
                return 0.0;
            };
            self.walker.center += leg * block.share;
            left *= 1.0 - block.share;
            let (contact, own) = (&block.contact, self.walker.own);
            planes.add(contact.normal);
            let bears = self.is_walkable(contact.normal) || self.can_cling_to(contact);
            if bears && (own.dot(self.up()) <= 0.0 || !contact.is_on_edge()) {
                return left;
            }
            if !bears {
                let closing = self.velocity_of(contact) - own - self.walker.carried;
                self.bump(contact, closing.dot(contact.normal));
                travel = self.without_climb(travel, contact);
                self.walker.own = self.without_climb(own, contact);
            }
            self.walker.own = planes.slide(self.walker.own);
        }
        left
    }

    /// `vector` less what a slope that is too steep to stand on would turn into a climb.
    fn without_climb(&self, vector: Vec3, contact: &Contact) -> Vec3 {
        if contact.normal.dot(self.up()) <= 0.0 {
            return vector;
        }
        let away = flatten(contact.normal, self.up()).normalize_or_zero();
        vector - away * vector.dot(away).min(0.0)
    }

    /// Whether touching `ground` at `velocity` is a landing. Brushing an edge on the way up is not.
    fn comes_down_on(&self, ground: Ground, velocity: Vec3) -> bool {
        /// The cosine of 2.5°.
        const ON_A_FACE: f32 = 0.999;
        let on_face = self.clings() || ground.plane.dot(ground.normal) > ON_A_FACE;
        velocity.dot(ground.plane) <= 0.0 && (on_face || velocity.dot(self.up()) <= 0.0)
    }

    /// Lands on `ground` with an own velocity of `impact`.
    fn land(&mut self, ground: Ground, impact: Vec3, dt: f32) {
        let drift = self.walker.carried - ground.velocity;
        let speed = (-(impact + drift - self.shove).dot(ground.normal)).max(0.0);
        let Ground { body, point, normal, .. } = ground;
        self.events.landed = Some(Impact { body, point, normal, speed });
        let level = if self.clings() { ground.plane } else { self.up() };
        let own = flatten(self.walker.own + drift, level);
        self.shove = Vec3::ZERO;
        self.stand_on(ground, dt);
        self.walker.own = flatten(own, self.up());
    }
}

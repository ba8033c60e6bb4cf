//! One stride through the air, and the landing that may end it.

use glam::Vec3;

use super::{Ground, Motor, Stride};
use crate::frame::direction::{carry, flatten, without_push_into};
use crate::frame::ease;
use crate::geometry::Planes;
use crate::surface::{Contact, Impact};

impl Motor<'_> {
    /// Falls for `dt` seconds.
    ///
    /// Half of gravity is added before the move and half after it. That is exact in an even
    /// field, so a jump is as high at any tick rate.
    pub(super) fn fly(&mut self, stride: Stride, dt: f32) {
        let start = self.state.center;
        self.state.own_velocity = self.velocity_after(self.state.own_velocity, 0.5 * dt, stride);
        let mut travel = (self.state.own_velocity + stride.drift) * dt;
        if let Some(ahead) = self.up_over_horizon(travel) {
            travel = travel.midpoint(carry(travel, self.up(), ahead));
            self.state.own_velocity = carry(self.state.own_velocity, self.up(), ahead);
        }
        let arrival = self.state.own_velocity;
        let mut planes = Planes::default();
        let left = self.slide_through_air(travel, &mut planes);
        self.stand_in_gravity(start, dt);
        self.resolve_overlaps();
        let ground = self.find_ground().or_else(|| self.scramble_for_ground());
        match ground.filter(|&ground| self.comes_down_on(ground, arrival)) {
            Some(ground) => {
                let impact = self.velocity_after(arrival, (0.5 - left) * dt, stride);
                self.land(ground, impact, dt);
                let level = self.state.own_velocity + flatten(stride.drift, self.up());
                self.run(ground, level * (left * dt), dt);
            }
            None => {
                if left > 0.0 {
                    // What stopped it is no ground after all. Use up the move, or it would hang
                    // there.
                    self.state.move_by(self.room.slide(self.hull(), travel * left).travel);
                    self.stand_in_gravity(start, dt);
                }
                self.state.own_velocity =
                    planes.slide(self.velocity_after(self.state.own_velocity, 0.5 * dt, stride));
            }
        }
    }

    /// `velocity` after `dt` seconds of gravity and layered acceleration.
    #[inline]
    fn velocity_after(&self, velocity: Vec3, dt: f32, stride: Stride) -> Vec3 {
        let pull =
            self.along_ring(self.state.pull * stride.gravity_scale + self.state.acceleration);
        let fallen = velocity + pull * dt;
        let Some(mut limit) = stride.fall_limit else { return fallen };
        let up = self.up();
        let excess = -velocity.dot(up) - limit;
        if excess > 0.0 {
            limit += excess * (1.0 - ease(stride.fall_braking, dt.max(0.0)));
        }
        fallen + up * (-fallen.dot(up) - limit).max(0.0)
    }

    /// The up after the level part of `travel`. A jump bends round a planet by that turn, so a
    /// running one is no higher than a standing one, and never goes into orbit.
    fn up_over_horizon(&mut self, travel: Vec3) -> Option<Vec3> {
        /// A move whose level part is under this share of its length is straight up or down.
        const PLUMB: f32 = 1e-4;
        let level = flatten(travel, self.up());
        let bends = !self.state.is_ballistic && level.length() > PLUMB * travel.length();
        if bends { self.up_ahead(level) } else { None }
    }

    /// Moves by `travel` until it meets ground, and returns the share that is left.
    fn slide_through_air(&mut self, mut travel: Vec3, planes: &mut Planes) -> f32 {
        let mut left = 1.0;
        for _ in 0..Planes::MOST {
            let leg = planes.slide(travel) * left;
            let Some(block) = self.room.sweep(self.hull(), leg) else {
                self.state.move_by(leg);
                return 0.0;
            };
            self.state.move_by(leg * block.share);
            left *= 1.0 - block.share;
            let (contact, own) = (&block.contact, self.state.own_velocity);
            if self.ring.is_some() && self.duck_under(contact) {
                continue;
            }
            planes.add(contact.normal);
            let bears = self.is_walkable(contact.normal) || self.can_cling_to(contact);
            if bears && (own.dot(self.up()) <= 0.0 || !contact.is_on_edge()) {
                return left;
            }
            if !bears {
                let closing = self.velocity_of(contact) - own - self.state.platform_velocity;
                self.report_impact(contact, closing.dot(contact.normal));
                travel = self.without_climb(travel, contact);
                self.state.own_velocity = self.without_climb(own, contact);
            }
            self.state.own_velocity = planes.slide(self.state.own_velocity);
        }
        left
    }

    /// `vector` less what a slope that is too steep to stand on would turn into a climb.
    fn without_climb(&self, vector: Vec3, contact: &Contact) -> Vec3 {
        if contact.normal.dot(self.up()) <= 0.0 {
            return vector;
        }
        without_push_into(vector, contact.normal, self.up())
    }

    /// Whether touching `ground` at `velocity` is a landing. Brushing an edge on the way up is not,
    /// and nor is a touch of the head before it has rolled over.
    fn comes_down_on(&self, ground: Ground, velocity: Vec3) -> bool {
        let on_face = self.clings() || ground.plane.dot(ground.normal) > Contact::ON_FACE;
        let is_underfoot = self.state.body_roll == Vec3::ZERO
            || ground.point.distance(self.state.center) < 2.0 * self.state.radius;
        is_underfoot
            && velocity.dot(ground.plane) <= 0.0
            && (on_face || velocity.dot(self.up()) <= 0.0)
    }

    /// Lands on `ground` with an own velocity of `impact`.
    pub(super) fn land(&mut self, ground: Ground, impact: Vec3, dt: f32) {
        let drift = self.state.platform_velocity - ground.velocity;
        let speed = (-(impact + drift - self.shove).dot(ground.normal)).max(0.0);
        let Ground { body, point, normal, .. } = ground;
        self.events.landed = Some(Impact { body, point, normal, speed });
        let level = if self.clings() { ground.plane } else { self.up() };
        let own = flatten(self.state.own_velocity + drift, level);
        self.shove = Vec3::ZERO;
        self.stand_on(ground, dt);
        self.state.own_velocity = flatten(own, self.up());
    }
}

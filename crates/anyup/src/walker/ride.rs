//! Being moved by bodies: carried by the ground, and shoved by whatever else moves.

use glam::Vec3;

use super::Ground;
use super::tick::Tick;
use crate::frame::rotation;
use crate::surface::Sift;

impl Tick<'_> {
    /// Catches up with the bodies, which have already moved for this tick.
    #[inline]
    pub(super) fn ride(&mut self) {
        let (start, dt) = (self.walker.center, self.context.dt);
        let ridden = match self.walker.ground {
            Some(ground) => self.go_with(ground),
            None => start + self.walker.carried * dt,
        };
        let mut end = self.shoved(ridden);
        if end == start {
            return;
        }
        if let Some(ring) = self.ring {
            end = start + (end - start).reject_from_normalized(ring);
        }
        self.room.sift(Sift::Still);
        let slide = self.room.slide(self.hull(), end - start);
        self.room.sift(Sift::All);
        self.walker.center = if slide.met.is_empty() { end } else { start + slide.travel };
        self.shove = (self.walker.center - ridden) / dt;
        self.walker.carried += self.shove;
    }

    /// Turns with `ground`, and returns where that has taken its centre.
    ///
    /// It goes by the change in the body's pose. A step along the body's velocity would drift
    /// outward on a turntable.
    #[inline]
    fn go_with(&mut self, ground: Ground) -> Vec3 {
        let walker = &mut *self.walker;
        let Some(motion) = self.context.surface.motion(ground.body) else { return walker.center };
        if motion.is_still() {
            walker.carried = Vec3::ZERO;
            return walker.center;
        }
        let mut ground = Ground { point: motion.carry(ground.point), ..ground };
        if motion.before.rotation != motion.now.rotation {
            let turn = motion.turn();
            walker.course = walker.course.rotated(turn);
            for vector in [&mut walker.own, &mut ground.normal, &mut ground.plane] {
                *vector = rotation::rotate(turn, *vector);
            }
        }
        walker.ground = Some(ground);
        walker.carried = motion.velocity_at(ground.point, self.context.dt);
        motion.carry(walker.center)
    }

    /// Where its centre ends up on the way to `end`, once moving bodies have pushed it aside.
    #[inline]
    fn shoved(&mut self, mut end: Vec3) -> Vec3 {
        let (surface, hull) = (self.context.surface, self.hull());
        let ridden = self.walker.ground.map(|ground| ground.body);
        let mut moving = std::mem::take(&mut self.room.shortlist.moving);
        surface.moving(hull.bounds().swept(end - hull.start), self.config.layers, &mut |body| {
            moving.extend(Some(body).filter(|&body| Some(body) != ridden));
        });
        moving.sort_unstable();
        for body in moving.drain(..) {
            // As the body sees it, the walker comes from where the body would have carried it.
            let from = surface.motion(body).map_or(end, |motion| motion.carry(hull.start));
            self.room.sift(Sift::Only(body));
            let slide = self.room.slide(hull.moved(from - hull.start), end - from);
            self.room.sift(Sift::All);
            if !slide.met.is_empty() {
                end = from + slide.travel;
            }
        }
        self.room.shortlist.moving = moving;
        end
    }
}

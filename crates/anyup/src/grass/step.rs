//! One tick of a lawn.

use super::press::{Contact, Press};
use super::push::Push;
use super::recovery::BEATS_PER_SECOND;
use super::ring::Ring;
use super::{Bender, Lawn};
use crate::frame::Motion;
use crate::geometry::Aabb;

impl Lawn {
    /// Moves on by `dt` seconds, in which the lawn's body made `motion` and `benders` pushed.
    ///
    /// The cost follows the number of blades within the benders' reach, not the size of the lawn.
    /// A tick of zero, negative or unknown length does nothing.
    pub fn step(&mut self, motion: Motion, benders: &[Bender], dt: f32) {
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        self.set_pose(motion.now);
        self.clock.seconds += f64::from(dt);
        self.dt = dt;
        self.gather_pushes(motion, benders);
        self.spread_rings();
        self.find_approaches();
        self.find_contacts();
        self.press();
        self.regrow();
    }

    fn gather_pushes(&mut self, motion: Motion, benders: &[Bender]) {
        let bounds = self.index.runs.bounds();
        self.pushes.clear();
        self.pushes.reserve(benders.len());
        self.rings.reserve(benders.len().saturating_sub(self.rings.len()));
        for (index, bender) in benders.iter().enumerate() {
            let Some(push) = Push::new(index, bender, motion, self.tallest) else { continue };
            if Aabb::around(push.origin, self.config.ring_radius).overlaps(bounds) {
                self.rings.extend(Ring::new(bender, &push, motion.now, self.clock));
            }
            if push.bounds.overlaps(bounds) {
                self.pushes.push(push);
            }
        }
    }

    fn spread_rings(&mut self) {
        self.rings.retain_mut(|ring| ring.spread(&self.config, self.clock));
    }

    fn find_approaches(&mut self) {
        self.approaches.clear();
        let pushes = self.pushes.iter().map(|push| push.bounds);
        for (source, bounds) in pushes.chain(self.rings.iter().map(Ring::bounds)).enumerate() {
            self.index
                .runs
                .overlapping(bounds, |run| self.approaches.push(Contact::new(run, source)));
        }
        self.approaches.sort_unstable();
    }

    fn find_contacts(&mut self) {
        self.contacts.clear();
        for approaches in self.approaches.chunk_by(|a, b| a.target() == b.target()) {
            for chunk in self.index.chunks_of(approaches[0].target()) {
                let ball = self.index.balls[chunk];
                for source in approaches.iter().map(|approach| approach.source()) {
                    let is_near = match self.pushes.get(source) {
                        Some(push) => push.nears(ball),
                        None => ball.meets(self.rings[source - self.pushes.len()].bounds()),
                    };
                    if is_near {
                        self.contacts.push(Contact::new(chunk, source));
                    }
                }
            }
        }
    }

    fn press(&mut self) {
        let beat = self.clock.beat();
        let press = Press {
            pushes: &self.pushes,
            rings: &self.rings,
            pressed: &self.pressed,
            beat,
            fading: 1.0 / (self.config.trail_seconds * BEATS_PER_SECOND),
            tallest: self.tallest,
            simd: self.simd,
        };
        press.run(&mut self.chunks, 0, &self.contacts);
        self.revision += 1;
        for contact in &self.contacts {
            self.pressed[contact.target()] = beat;
            self.revisions[contact.target()] = self.revision;
        }
    }
}

//! Staying on the right side of bodies that close on it.
//!
//! The centre stays between them, and the capsule ducks and then shrinks to fit. With too little
//! room it is jammed. If they close altogether, [`overrun`](super::overrun) takes over.
//!
//! The place for the centre is found with a probe: a small ball that fits where the capsule does
//! not.

use glam::Vec3;

use super::Motor;
use crate::geometry::{Capsule, Ray};
use crate::surface::{BodySelection, Trail};

/// The least share of its size at which it can still move. Any smaller, it would slip through cracks.
const SMALLEST: f32 = 0.25;
/// It shrinks by this factor until it fits.
const SHRINK: f32 = 0.95;

impl Motor<'_> {
    /// Moves the centre to a place that is reached from every one of the `trails` without crossing
    /// a face, and returns how far they pushed it. Ever smaller probes are tried for it.
    pub(super) fn stay_between(&mut self, trails: &mut [Trail]) -> Vec3 {
        let (start, least) = (self.state.center, self.smallest_probe());
        let mut radius = (0.5 * self.state.radius).max(least);
        let mut agreed = self.find_common_place(trails, radius);
        while !agreed && radius > least {
            radius = (0.5 * radius).max(least);
            agreed = self.find_common_place(trails, radius);
        }
        let pushed = self.state.center - start;
        if !(agreed && self.state.overruns.is_empty()) {
            self.follow_overruns();
            if !agreed {
                self.note_overruns(trails);
            }
            self.move_toward_overrun();
            self.jam();
        }
        pushed
    }

    /// Lets each body in turn push a probe of this `radius` at the centre, and says whether they
    /// came to agree on its place. Still bodies push last, so it never passes through one.
    fn find_common_place(&mut self, trails: &mut [Trail], radius: f32) -> bool {
        const MOST_ROUNDS: usize = 3;
        let agreed = (0..MOST_ROUNDS).any(|_| {
            let (mut goal, mut center) = (self.state.center, self.state.center);
            let mut all_reach = true;
            for trail in trails.iter_mut() {
                all_reach &= self.slide_probe(
                    BodySelection::Only(trail.body),
                    &mut trail.point,
                    goal,
                    radius,
                );
                goal = trail.point;
            }
            self.slide_probe(BodySelection::Still, &mut center, goal, radius);
            self.state.center = center;
            all_reach
        });
        self.room.select(BodySelection::All);
        agreed
    }

    /// Slides a probe from `point` toward `goal`, and says whether nothing was in its way.
    pub(super) fn slide_probe(
        &mut self,
        selection: BodySelection,
        point: &mut Vec3,
        goal: Vec3,
        radius: f32,
    ) -> bool {
        if *point == goal {
            return true;
        }
        self.room.select(selection);
        let slide = self.room.slide(Capsule::sphere(*point, radius), goal - *point);
        *point = if slide.met.is_empty() { goal } else { *point + slide.travel };
        slide.met.is_empty()
    }

    /// Makes the capsule as large as there is room for.
    pub(super) fn resize_to_fit(&mut self) {
        if !self.state.overruns.is_empty() {
            return;
        }
        while self.state.squash < 1.0 && self.try_grow() {}
        if self.state.is_jammed {
            return self.jam();
        }
        let center = self.state.center;
        self.depenetrate();
        while self.is_squeezed() {
            // A failed depenetration may end anywhere, so go back to where it began.
            self.state.center = center;
            if std::mem::replace(&mut self.state.is_crouching, true) {
                self.set_squash(self.state.squash * SHRINK);
            }
            if self.state.squash < self.smallest_squash() {
                return self.jam();
            }
            self.depenetrate();
        }
    }

    /// Grows by one step, if there is room.
    fn try_grow(&mut self) -> bool {
        let before = self.checkpoint();
        self.set_squash((self.state.squash / SHRINK).max(self.smallest_squash()).min(1.0));
        self.state.is_jammed = false;
        self.depenetrate();
        let fits = !self.is_squeezed();
        if !fits {
            self.rewind(before);
        }
        fits
    }

    /// Stops it where it is, as a ball whose feet are on any ground that is close under it.
    fn jam(&mut self) {
        let (full, probe) = (self.config.full_radius(), self.smallest_probe());
        let most = SHRINK * self.smallest_squash() * full;
        let below = self.room.cast(Ray::new(self.state.center, -self.up(), 2.0 * most));
        let sinks = below.map_or(0.0, |ground| (ground.distance - most).max(0.0));
        self.state.center -= self.up() * sinks;
        self.set_squash(below.map_or(most, |ground| ground.distance.max(probe).min(most)) / full);
        (self.state.is_jammed, self.state.is_crouching) = (true, true);
    }

    /// The radius of the smallest probe that is kept between bodies, in metres.
    pub(super) fn smallest_probe(&self) -> f32 {
        2.0 * self.room.tolerance()
    }

    /// A capsule that moves is several probes wide, however far from the origin it is.
    fn smallest_squash(&self) -> f32 {
        (4.0 * self.smallest_probe() / self.config.full_radius()).clamp(SMALLEST, 1.0)
    }

    pub(super) fn set_squash(&mut self, squash: f32) {
        (self.state.squash, self.state.radius) = (squash, squash * self.config.full_radius());
    }
}

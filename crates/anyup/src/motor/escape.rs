//! Slipping out sideways from bodies that would crush it near their edge.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::Motor;
use super::overrun::Overruns;
use crate::surface::{BodySelection, Trail};

/// How far it slips, in radii. The longest frees a capsule that sticks out from between the bodies
/// at all.
const SLIPS: [f32; 4] = [0.5, 1.0, 1.5, 2.0];

impl Motor<'_> {
    /// Undoes a squeeze that has just begun, if there is room for it close by. `start` is where its
    /// centre was before the bodies of `trails` moved.
    #[cold]
    pub(super) fn slip_out(&mut self, start: Vec3, trails: &mut Vec<Trail>) {
        let squeezed = self.checkpoint();
        let (course, is_free) = (self.state.course, self.ring.is_none());
        let (up, right, radius) = (self.up(), course.right(), self.config.full_radius());
        let level = (0..8).map(|eighths| course.turned(eighths as f32 * FRAC_PI_4).forward());
        let ways =
            level.filter(|_| is_free).chain([right, -right].into_iter().filter(|_| !is_free));
        for radii in SLIPS {
            for way in ways.clone().chain([up]) {
                self.set_squash(1.0);
                (self.state.is_jammed, self.state.overruns) = (false, Overruns::default());
                let slip = way * (radii * radius);
                self.find_trails(slip, trails);
                if self.try_slip(slip) && self.is_reachable_from(start, trails) {
                    return;
                }
                self.rewind(squeezed);
            }
        }
    }

    /// Moves its centre by `slip` and out of what it overlaps there, and says whether that frees it.
    fn try_slip(&mut self, slip: Vec3) -> bool {
        /// The longest slip, with the rise or fall of a centre that a squeeze had pressed aside.
        const FARTHEST: f32 = 2.25;
        let squeezed = self.state.center;
        self.state.center += slip;
        self.depenetrate();
        self.room.overlap() <= self.room.tolerance()
            && self.state.center.distance(squeezed) <= FARTHEST * self.state.radius
    }

    /// Whether the straight way from `start` to its centre crosses no face, as each body sees it.
    fn is_reachable_from(&mut self, start: Vec3, trails: &[Trail]) -> bool {
        let (surface, goal, probe) =
            (self.context.surface, self.state.center, self.smallest_probe());
        let moving = trails.iter().filter_map(|trail| {
            Some((BodySelection::Only(trail.body), surface.motion(trail.body)?.carry(start)))
        });
        let is_reached = moving
            .chain([(BodySelection::Still, start)])
            .all(|(selection, mut from)| self.slide_probe(selection, &mut from, goal, probe));
        self.room.select(BodySelection::All);
        is_reached
    }
}

//! Flooding the void beside a rim, to tell an opening of any shape from an outer edge.

use std::collections::HashSet;

use anyup::frame::Frame;
use anyup::glam::{IVec2, Vec3};

use super::attempt::Tester;

/// Looks for ground from above, as far down as a walker could step.
#[derive(Clone, Copy)]
pub(super) struct Plumb<'a> {
    pub(super) tester: &'a Tester<'a>,
    /// How far from a spot it is used, in metres.
    pub(super) outreach: f32,
}

/// What lies a step away.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beside {
    Ground,
    Wall,
    Void,
}

impl Plumb<'_> {
    /// What a walker at `feet` would meet in a move by `step`.
    pub(super) fn beside(self, feet: Vec3, up: Vec3, step: Vec3) -> Beside {
        let (site, config) = (self.tester.site, &self.tester.config);
        let lift = config.step_height + 0.5 * config.radius;
        let (eye, depth) = (feet + up * lift, lift + config.step_height + 2.0 * self.outreach);
        if site.cast(eye + step, -up, depth, config.layers).is_some() {
            Beside::Ground
        } else if site.cast(eye, step, step.length(), config.layers).is_some() {
            Beside::Wall
        } else {
            Beside::Void
        }
    }

    /// Points all over the void round `start`, if that ends within `extent` metres, covers less
    /// than `most_area`, and has ground along a third of its rim.
    pub(super) fn flood(
        self,
        start: Vec3,
        up: Vec3,
        extent: f32,
        most_area: f32,
    ) -> Option<Vec<Vec3>> {
        /// Cells across the extent, unless they would be smaller than half a walker's radius.
        const CELLS: f32 = 96.0;
        let size = (extent / CELLS).max(0.5 * self.tester.config.radius);
        let frame = Frame::new(up, Vec3::ZERO);
        let offset =
            |cell: IVec2| (frame.right() * cell.x as f32 + frame.forward() * cell.y as f32) * size;
        let (mut cells, mut seen) = (vec![IVec2::ZERO], HashSet::from([IVec2::ZERO]));
        let (mut next, mut grounds, mut walls) = (0, 0, 0);
        while let Some(&cell) = cells.get(next) {
            if offset(cell).length() > extent || next as f32 * size * size > most_area {
                return None;
            }
            for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
                if seen.contains(&(cell + step)) {
                    continue;
                }
                match self.beside(start + offset(cell), up, offset(step)) {
                    Beside::Ground => grounds += 1,
                    Beside::Wall => walls += 1,
                    Beside::Void => {
                        seen.insert(cell + step);
                        cells.push(cell + step);
                    }
                }
            }
            next += 1;
        }
        (2 * grounds >= walls).then(|| cells.into_iter().map(|cell| start + offset(cell)).collect())
    }
}

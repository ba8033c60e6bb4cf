//! Flooding the void beside a rim, to tell an opening of any shape from an outer edge.

use std::collections::HashSet;

use anyup::frame::Frame;
use anyup::glam::{IVec2, Vec3};
use anyup::walker::WalkerConfig;

use crate::check::level::TestLevel;

/// Looks for ground from above.
#[derive(Clone, Copy)]
pub(super) struct GroundProbe<'a> {
    pub(super) level: &'a TestLevel,
    pub(super) config: WalkerConfig,
    /// How far from a spot it is used, in metres.
    pub(super) probe_distance: f32,
    pub(super) depth: Depth,
}

/// How far down ground still counts.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    /// As far as a walker could step.
    Step,
    /// However far, if it shows this side: the other is the outside of the level.
    Any { is_behind: bool },
}

/// What lies a step away.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beside {
    Ground,
    Wall,
    Void,
}

/// A void that ends on every side.
pub(super) struct Void {
    /// Points all over it.
    pub(super) points: Vec<Vec3>,
    /// How far apart those are, in metres.
    pub(super) cell: f32,
    /// In metres: the diameter of a round one, and twice the width of a long one.
    pub(super) width: f32,
}

impl GroundProbe<'_> {
    /// What a walker at `feet` would meet in a move by `step`.
    pub(super) fn beside(self, feet: Vec3, up: Vec3, step: Vec3) -> Beside {
        let Self { level, config, .. } = self;
        let lift = config.step_height + 0.5 * config.radius;
        let (eye, near) = (feet + up * lift, lift + config.step_height + 2.0 * self.probe_distance);
        let is_ground = match self.depth {
            Depth::Step => level.cast(eye + step, -up, near, config.layers).is_some(),
            Depth::Any { is_behind } => level
                .cast(eye + step, -up, f32::MAX, config.layers)
                .is_some_and(|hit| hit.distance < near || hit.from_behind == is_behind),
        };
        if is_ground {
            Beside::Ground
        } else if level.cast(eye, step, step.length(), config.layers).is_some() {
            Beside::Wall
        } else {
            Beside::Void
        }
    }

    /// The void round `start`, if it ends within `extent` metres and has ground along a fifth of
    /// its rim. It makes for `way` first, so that an outer edge is soon known for one.
    pub(super) fn flood(self, start: Vec3, up: Vec3, way: Vec3, extent: f32) -> Option<Void> {
        /// Cells across the extent, unless they would be smaller than half a walker's radius.
        const CELLS: f32 = 96.0;
        let (size, frame) = ((extent / CELLS).max(0.5 * self.config.radius), Frame::new(up, way));
        let offset =
            |cell: IVec2| (frame.right() * cell.x as f32 + frame.forward() * cell.y as f32) * size;
        let (mut open, mut seen) = (vec![IVec2::ZERO], HashSet::from([IVec2::ZERO]));
        let (mut points, mut grounds, mut walls) = (Vec::new(), 0, 0);
        while let Some(cell) = open.pop() {
            if offset(cell).length() > extent {
                return None;
            }
            points.push(start + offset(cell));
            for step in [IVec2::NEG_Y, IVec2::X, IVec2::NEG_X, IVec2::Y] {
                if seen.contains(&(cell + step)) {
                    continue;
                }
                match self.beside(start + offset(cell), up, offset(step)) {
                    Beside::Ground => grounds += 1,
                    Beside::Wall => walls += 1,
                    Beside::Void => {
                        seen.insert(cell + step);
                        open.push(cell + step);
                    }
                }
            }
        }
        // Counted along a grid, a rim seems longer by about this much.
        let rim = (grounds + walls) as f32 * std::f32::consts::FRAC_PI_4;
        let width = 4.0 * size * points.len() as f32 / rim;
        (4 * grounds >= walls).then_some(Void { points, cell: size, width })
    }
}

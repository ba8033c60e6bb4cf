//! The next moments of a world in which the bodies near a walker keep moving.

use glam::Vec3;

use super::Situation;
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::nav::frozen::Frozen;
use crate::surface::{Bodies, Body, BodyId, Layers, Piece, Surface, Terrain, Water};

/// What the moving bodies are taken to do next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prediction {
    GoesOn,
    TurnsBack,
}

/// Like [`Frozen`], it has no `contains`.
pub(super) struct Forecast<'a> {
    rest: Frozen<'a>,
    movers: Bodies,
    /// What takes each mover on by a tick.
    strides: Vec<(BodyId, Pose)>,
}

impl<'a> Forecast<'a> {
    /// The world in this tick. From the next on, each moving body within `reach` metres follows
    /// the `prediction`.
    pub(super) fn new(reach: f32, prediction: Prediction, now: Situation<'a>) -> Self {
        let turns_back = prediction == Prediction::TurnsBack;
        let (surface, near) = (now.context.surface, Aabb::around(now.walker.position(), reach));
        let mut forecast =
            Self { rest: Frozen(surface), movers: Bodies::default(), strides: Vec::new() };
        let islands = now.navigator.level.islands().iter().skip(1);
        for (id, charted) in islands.flat_map(|island| island.bodies.iter()) {
            let Some(motion) = surface.motion(id) else { continue };
            if charted.shape.bounds().placed(motion.now).overlaps(near) {
                let stride = motion.now.pose(motion.before.inverse());
                forecast.strides.push((id, if turns_back { stride.inverse() } else { stride }));
                forecast.movers.insert(id, Body { motion, ..charted.clone() });
            }
        }
        forecast
    }

    /// Moves on by a tick.
    pub(super) fn advance(&mut self) {
        for &(id, stride) in &self.strides {
            let pose = self.movers.motion(id).unwrap_or_default().now;
            self.movers.set_motion(id, Motion::new(pose, stride.pose(pose)));
        }
    }
}

impl Surface for Forecast<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.movers.pieces(bounds, layers, visit);
        self.rest.pieces(bounds, layers, &mut |piece| {
            if self.movers.get(piece.id().body).is_none() {
                visit(piece);
            }
        });
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.movers.motion(body).or_else(|| self.rest.motion(body))
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.rest.terrain(body)
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        self.rest.water(point, up, layers)
    }

    fn moving(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(BodyId)) {
        self.movers.moving(bounds, layers, visit);
    }
}

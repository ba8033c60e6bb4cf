//! Following smooth ground with a few casts a metre, far more cheaply than a real walker does.

use anyup::frame::Frame;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{BodyId, Surface};
use anyup::walker::{Up, WalkerConfig};

use super::level::TestLevel;

/// The longest step, in radii. Any walker jumps a gap that fits between two.
const STEP: f32 = 2.5;

/// A point of ground that is gentle enough to stand on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) up: Vec3,
    /// Its body, if that moves.
    pub(super) carrier: Option<BodyId>,
}

/// Where a walk ended.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) at: Foothold,
    /// Whether a wall, an edge or a steep slope ended it early.
    pub(super) is_early: bool,
}

/// It takes only walks that can be taken back, with no jump and no drop.
#[derive(Clone, Copy)]
pub(super) struct GroundTracer<'a> {
    pub(super) level: &'a TestLevel,
    pub(super) config: WalkerConfig,
}

impl GroundTracer<'_> {
    /// The walker's up on a face with this `normal`, if it could stand there.
    pub(super) fn up_on(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        if self.config.up == Up::Surface {
            return Some(normal);
        }
        let up = self.level.world.fields().pull(point + normal * self.config.radius, None).up()?;
        (up.dot(normal) >= self.config.max_slope.to_radians().cos()).then_some(up)
    }

    /// The ground at about `feet`.
    pub(super) fn foothold(&self, feet: Vec3, up: Vec3) -> Option<Foothold> {
        let reach = self.config.step_height + self.config.radius;
        let hit = self.level.cast(feet + up * reach, -up, 2.0 * reach, self.config.layers)?;
        let normal = hit.face_normal * hit.face_normal.dot(up).signum();
        let carrier = Some(hit.piece.body).filter(|&body| !self.level.trajectory(body).is_still());
        Some(Foothold { point: hit.point, normal, up: self.up_on(hit.point, normal)?, carrier })
    }

    /// Walks `length` metres straight along `way`, bending with gravity.
    pub(super) fn walk(&self, from: Foothold, way: Vec3, length: f32) -> Stop {
        let steps = (length / (STEP * self.config.radius)).ceil();
        let (mut at, mut frame) = (from, Frame::new(from.up, way));
        for _ in 0..steps as u32 {
            match self.step(at, frame.forward() * (length / steps)) {
                Some(next) => (at, frame) = (next, frame.stood_up(next.up)),
                None => return Stop { at, is_early: true },
            }
        }
        Stop { at, is_early: false }
    }

    /// Whether a straight walk leads from one to the other.
    pub(super) fn joins(&self, from: Foothold, to: Vec3) -> bool {
        let way = (to - from.point).reject_from_normalized(from.up);
        let stop = self.walk(from, way, way.length());
        !stop.is_early && stop.at.point.distance(to) < self.config.radius + 0.05 * way.length()
    }

    /// One step, by a level `offset`.
    fn step(&self, from: Foothold, offset: Vec3) -> Option<Foothold> {
        let WalkerConfig { radius, height, step_height, layers, .. } = self.config;
        let slope = from.normal.dot(from.up).max(0.1);
        let on_its_plane = from.point + offset - from.up * (offset.dot(from.normal) / slope);
        let next = self.foothold(on_its_plane, from.up)?;
        let travel = next.point - from.point;
        let ledge = travel.dot((from.normal + next.normal).normalize_or_zero()).abs();
        // The body is lifted clear of the slope and of any step.
        let lift = step_height.max(radius * (1.2 / slope - 1.0));
        let [low, high] = [radius + lift, (height - radius).max(radius + lift)];
        let body =
            Capsule::new(from.point + from.up * low, from.point + from.up * high, 0.9 * radius);
        (next.carrier == from.carrier
            && ledge <= step_height.max(0.25 * radius)
            && self.level.world.bodies().sweep(body, travel, layers).is_none())
        .then_some(next)
    }
}

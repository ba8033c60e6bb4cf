//! Passing corners and doors without touching them.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::frame::direction::{flatten, signed_angle, turn};
use crate::geometry::Ray;
use crate::nav::ground_point::SKIN;

/// It passes a corner at this many radii from its axis, where there is room.
const CLEARANCE: f32 = 1.2;

/// It turns by no more than this many radians. A wall that needs more is for a route to get round.
const MOST_TURN: f32 = 1.3;

impl Agent {
    /// `toward`, turned so that the walker clears what it would brush in the next moments.
    pub(super) fn clear_walls(&self, toward: Vec3, now: Situation) -> Vec3 {
        /// How far it looks, in radii, beyond its drift.
        const LOOK: f32 = 3.0;
        let (config, up) = (now.config, now.walker.up());
        let left =
            self.waypoint(now).map_or(f32::INFINITY, |it| it.distance(now.walker.position()));
        // The start of a leap may be right beside a wall.
        let is_placing = matches!(self.aim, Aim::Onto(_)) && left < 2.0 * config.radius;
        if toward == Vec3::ZERO || config.ring.is_some() || is_placing {
            return toward;
        }
        // How far it slides off the line that it asks for, before its velocity has come round.
        let (heading, velocity) =
            (toward.normalize_or_zero(), flatten(now.walker.relative_velocity(), up));
        let seconds = config.acceleration_seconds / now.traction()
            * (velocity / config.speed).distance(toward);
        let drift = flatten(velocity, heading) * (0.5 * seconds);
        let length = (LOOK * config.radius).min(left.max(config.radius)) + drift.length();
        let course = heading * length + drift;

        let Some(mut angle) = turn_to_clear(course, now) else { return toward };
        for _ in 0..2 {
            match turn_to_clear(turn(course, up, angle), now) {
                Some(more) if more * angle >= 0.0 => angle += more,
                // It is between two jambs, and takes the middle.
                Some(back) => return turn(toward, up, angle + 0.5 * back),
                None => break,
            }
        }
        turn(toward, up, angle.clamp(-MOST_TURN, MOST_TURN))
    }
}

/// The least turn to the left, in radians, that takes a move by `course` past the first wall that
/// it would brush.
fn turn_to_clear(course: Vec3, now: Situation) -> Option<f32> {
    /// A little more than the tangent, so that the next sweep does not graze the same corner.
    const SPARE: f32 = 0.02;
    /// A contact that faces up or down by a higher cosine is ground or a roof.
    const UPRIGHT: f32 = 0.6;
    let (surface, config, feet) = (now.context.surface, now.config, now.feet());
    let clearance = CLEARANCE * config.radius;
    let hit = surface.sweep(feet.trunk(config, clearance), course, config.layers)?;
    // Stairs and ramps have ground within a step under the point that is touched.
    let under = Ray::new(
        hit.point + flatten(hit.normal, feet.up) * SKIN,
        -feet.up,
        config.step_height + SKIN,
    );
    if hit.normal.dot(feet.up).abs() > UPRIGHT
        || surface.terrain(hit.piece.body).one_way
        || surface.cast_ray(under, config.layers).is_some()
    {
        return None;
    }
    let corner = flatten(hit.point - feet.point, feet.up);
    let off = signed_angle(corner, course, feet.up);
    let needed = libm::asinf((clearance / corner.length()).min(1.0)) + SPARE;
    Some((needed - off.abs()).max(SPARE).copysign(off))
}

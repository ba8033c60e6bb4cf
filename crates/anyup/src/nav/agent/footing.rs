//! Keeping to the ground. Whatever an agent heads for, it only takes a step that it can stop after.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::Scratch;
use crate::frame::direction::{flatten, turn};
use crate::geometry::Ray;
use crate::nav::trial::{brake, is_avoided};
use crate::walker::{Up, Walker, WalkerInput};

impl Agent {
    /// Bends `input` away from walls and edges.
    pub(super) fn take_care(&mut self, input: WalkerInput, now: Situation) -> WalkerInput {
        if self.aim.is_leap() || !now.walker.is_grounded() || now.config.up == Up::Surface {
            self.bump.expected = None;
            return input;
        }
        if is_on_a_head(now) {
            return input.with_toward(way_down(input.toward, now));
        }
        self.lane.take_if(|_| now.navigator.has_changed());
        let mut toward = self.slip_past(input.toward, now);
        if !self.lane.is_some_and(|lane| lane.holds(toward, now)) {
            toward = resist_push(now).unwrap_or_else(|| {
                let toward = self.clear_walls(self.shun_edges(toward, now), now);
                match is_ground_ahead(toward, now) {
                    true => toward,
                    false => now.navigator.with_scratch(|scratch| safest(toward, scratch, now)),
                }
            });
            toward = (toward - belt(now) / now.config.speed).clamp_length_max(1.0);
        }
        self.expect(toward, now);
        input.with_toward(toward)
    }

    /// `toward`, turned a little from an edge that it runs along, to leave room for a nudge.
    fn shun_edges(&self, toward: Vec3, now: Situation) -> Vec3 {
        /// It looks this many radii ahead and to each side, and turns by this many radians.
        const LOOK: f32 = 1.25;
        const TURN: f32 = 0.3;
        let (config, feet, heading) = (now.config, now.feet(), toward.normalize_or_zero());
        let is_placing = self.waypoint(now).is_some_and(|point| {
            !matches!(self.aim, Aim::Past(_)) && point.distance(feet.point) < 4.0 * config.radius
        });
        if heading == Vec3::ZERO || config.ring.is_some() || is_placing {
            return toward;
        }
        let rise = config.step_height + 2.0 * LOOK * config.radius;
        let has_ground = |side: f32| {
            let eye =
                feet.point + (heading + feet.up.cross(heading) * side) * (LOOK * config.radius);
            let down = Ray::new(eye + feet.up * rise, -feet.up, 2.0 * rise);
            f32::from(now.context.surface.cast_ray(down, config.layers).is_some())
        };
        turn(toward, feet.up, TURN * (has_ground(1.0) - has_ground(-1.0)))
    }
}

fn is_on_a_head(now: Situation) -> bool {
    now.walker.ground().is_some_and(|ground| now.context.surface.motion(ground.body).is_none())
}

/// `toward` if there is ground to drop to that way from another mover's head, or else the way back.
fn way_down(toward: Vec3, now: Situation) -> Vec3 {
    /// It comes down within this many radii.
    const SPAN: [f32; 3] = [3.0, 6.0, 9.0];
    let (config, feet) = (now.config, now.feet());
    let has_ground = |way: &Vec3| {
        SPAN.into_iter().all(|radii| {
            let over = feet.point + way.normalize_or_zero() * (radii * config.radius);
            let down = Ray::new(over, -feet.up, 4.0 * config.height);
            now.context.surface.cast_ray(down, config.layers).is_some()
        })
    };
    [toward, -toward].into_iter().find(has_ground).unwrap_or_default()
}

/// The velocity at which a conveyor carries the walker.
fn belt(now: Situation) -> Vec3 {
    let surface = now.context.surface;
    let belt = now.walker.ground().and_then(|ground| {
        let velocity =
            Some(surface.terrain(ground.body).conveyor).filter(|it| *it != Vec3::ZERO)?;
        Some(surface.motion(ground.body)?.now.vector(velocity))
    });
    flatten(belt.unwrap_or_default(), now.walker.up())
}

/// The furthest that the walker may go in stopping from `speed`, on any ground of the level.
pub(super) fn skid(speed: f32, now: Situation) -> f32 {
    let config = now.config;
    let seconds = config.braking_seconds.max(config.acceleration_seconds);
    let seconds = seconds / now.navigator.level.least_traction().max(f32::EPSILON);
    speed * (2.0 * now.context.dt + 0.5 * seconds * (speed / config.speed).min(1.0))
}

/// The way back, for a walker that hangs over an edge or is being pushed to one.
fn resist_push(now: Situation) -> Option<Vec3> {
    /// A push is resisted from this many radii before the edge.
    const MARGIN: f32 = 2.5;
    /// A slower push, as a share of its own speed, is rounding. A faster one is a teleport.
    const PUSHES: std::ops::Range<f32> = 0.05..2.0;
    let own = (now.walker.relative_velocity() + belt(now)) * now.context.dt;
    let push = flatten(now.travel, now.walker.up());
    let excess =
        (push.length() - own.dot(push.normalize_or_zero())) / (now.config.speed * now.context.dt);
    // A walker that brakes has gone further than its velocity says, but by no more than this.
    let braked = now.context.dt / now.config.braking_seconds.min(now.config.acceleration_seconds);
    let is_pushed = PUSHES.contains(&(excess - 0.5 * braked.min(2.0)));
    let pushed = push.try_normalize().filter(|_| is_pushed);
    let pushed = pushed.filter(|&way| !has_ground_along(way, MARGIN * now.config.radius, now));
    overhang(now.walker, now.feet().point, now).or(pushed).map(|out| -out)
}

/// The unit direction in which `walker`, with its feet at `feet`, leans out over nothing.
fn overhang(walker: &Walker, feet: Vec3, now: Situation) -> Option<Vec3> {
    /// An edge that bears it at a lower cosine is more than 0.4 radii from its axis.
    const SQUARE: f32 = 0.92;
    let (ground, up, config) = (walker.ground()?, walker.up(), now.config);
    let arm = (walker.capsule(config).start - ground.point).normalize_or_zero();
    let out = flatten(arm, up)
        .try_normalize()
        .filter(|_| arm.dot(up).max(arm.dot(ground.normal)) < SQUARE)?;
    // The next stair, or the far side of a crack.
    let depth = 2.0 * config.snap_distance.max(config.step_height) + 2.0 * config.radius;
    let misses = |radii: f32| {
        let beyond = Ray::new(feet + (out * radii + up) * config.radius, -up, depth);
        now.context.surface.cast_ray(beyond, config.layers).is_none()
    };
    (misses(0.0) && misses(0.75)).then_some(out)
}

/// Whether rays find ground all the way to where the walker could stop after a tick of `toward`.
fn is_ground_ahead(toward: Vec3, now: Situation) -> bool {
    let (config, next) = (now.config, now.next_velocity(toward));
    let distance = skid(next.length(), now) + 0.25 * config.radius;
    next.try_normalize().is_none_or(|way| has_ground_along(way, distance, now))
}

/// Whether ground that the walker can keep to goes on for `distance` metres, or up to a wall.
fn has_ground_along(way: Vec3, distance: f32, now: Situation) -> bool {
    /// Past this many rays, it is left to a trial.
    const MOST_RAYS: f32 = 24.0;
    let (surface, config, feet) = (now.context.surface, now.config, now.feet());
    let count = (distance / config.radius).ceil();
    let (stride, steepest) = (distance / count, config.motor().min_ground_cosine());
    let (rise, mut point) = (config.step_height + stride, feet.point);
    for _ in 0..count.min(MOST_RAYS) as u32 {
        let eye = point + feet.up * rise;
        let down = Ray::new(eye + way * stride, -feet.up, rise + config.snap_distance);
        let hit = surface.cast_ray(down, config.layers).filter(|hit| {
            hit.face_normal.dot(feet.up) >= steepest
                && surface.terrain(hit.piece.body).spring == 0.0
        });
        match hit {
            Some(hit) if is_avoided(surface, hit.point, config) => return false,
            Some(hit) => point = hit.point,
            None => return false,
        }
    }
    count <= MOST_RAYS
}

/// The input nearest to `toward` after which a trial of the walker stops on firm ground.
fn safest(toward: Vec3, scratch: &mut Scratch, now: Situation) -> Vec3 {
    let (walker, config, dt) = (now.walker, now.config, now.context.dt);
    let first = FRAC_PI_4.copysign(walker.relative_velocity().cross(toward).dot(-walker.up()));
    let turns = [0.0, first, -first, 2.0 * first, -2.0 * first];
    // It skirts an edge that it meets at a slant, but does not set off along one that it faces.
    let turns = turns.into_iter().take(if config.ring.is_some() {
        1
    } else {
        3 + 2 * usize::from(now.pace() > 0.5 * config.speed)
    });
    let mut inputs = turns.map(|angle| turn(toward, walker.up(), angle));
    let is_safe = |toward: &Vec3| {
        let stopped = now.trial(scratch, |trial, mut walker| {
            trial.step(&mut walker, WalkerInput::default().with_toward(*toward), dt);
            trial.stop(walker)
        });
        stopped.is_some_and(|walker| overhang(&walker, walker.position(), now).is_none())
    };
    inputs.find(is_safe).unwrap_or_else(|| brake(walker, config, dt))
}

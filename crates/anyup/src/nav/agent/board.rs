//! Crossing to a body that moves otherwise than the ground: a lift, a turntable, an orbiting moon.
//!
//! No link between two islands would stay true, so the crossing is tried when it is wanted.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::frame::direction::flatten;
use crate::geometry::{Aabb, Ray};
use crate::nav::Status;
use crate::nav::leap::{Leap, Leaping};
use crate::nav::trial::Touchdown;
use crate::surface::BodyId;

/// How far ahead a crossing is aimed, in radii of the walker.
const REACHES: [f32; 3] = [5.0, 6.5, 10.0];

/// How often it thinks while it waits for a ferry that is near, in seconds. One may only touch its bank.
const WATCHFUL: f32 = 0.05;

impl Agent {
    /// Takes a step, a jump or a hop toward `goal` if that ends on another island, and helps.
    pub(super) fn try_boarding(&mut self, goal: Vec3, now: Situation) -> bool {
        let islands = &now.navigator.level.islands;
        let wanted =
            islands.island_of(now.navigator.body_under(goal, now.config.layers, now.context));
        let is_lost = self.plan.is_some() && self.aim == Aim::Hold;
        if !islands.any_moves() || (wanted == now.berth.island && !is_lost) {
            return false;
        }
        let (here, radius) = (now.walker.position(), now.config.radius);
        let leaps_toward = |point: Vec3| {
            let heading = flatten(point - here, now.walker.up()).normalize_or_zero();
            let aims = REACHES.map(|reach| Some(here + heading * (reach * radius)));
            let steps = aims.map(|aim| Leap { takeoff: None, aim });
            steps.into_iter().chain(aims.map(|aim| Leap { takeoff: Some(here), aim }))
        };
        let hop = Leap { takeoff: Some(here), aim: None };
        let aside = stepping_stone(goal, now).into_iter().flat_map(leaps_toward);
        let crossing = now.with_router(|_, scratch| {
            leaps_toward(goal).chain([hop]).chain(aside).find(|&leap| {
                now.trial(scratch).leap(*now.walker, leap).is_some_and(|down| {
                    let island = islands.island_of(down.walker.ground().map(|ground| ground.body));
                    let gains =
                        down.walker.position().distance(goal) < here.distance(goal) - radius;
                    let is_steered =
                        leap.aim.is_some() || down.walker.field() != now.walker.field();
                    island != now.berth.island
                        && (island == wanted || gains)
                        && is_steered
                        && stays_under(down, now)
                })
            })
        });
        if let Some(leap) = crossing {
            self.rest(Status::Moving);
            self.aim = Aim::Leap(leap.placed(now.berth.pose.inverse()), Leaping::default());
        }
        if is_lost && has_mover_within_reach(now) {
            self.wait = self.wait.min(WATCHFUL);
        }
        crossing.is_some()
    }
}

fn has_mover_within_reach(now: Situation) -> bool {
    let (reach, mut found) =
        (Aabb::around(now.walker.position(), REACHES[0] * now.config.radius), false);
    now.context.surface.moving(reach, now.config.layers, &mut |body| {
        found |= now.navigator.level.islands.island_of(Some(body)) != now.berth.island;
    });
    found
}

/// For a walker on one moving body, the origin of the nearest other one that is nearer to `goal`.
pub(super) fn stepping_stone(goal: Vec3, now: Situation) -> Option<Vec3> {
    /// How far it looks, in radii of the walker.
    const SIGHT: f32 = 100.0;
    let (here, surface, islands) =
        (now.walker.position(), now.context.surface, &now.navigator.level.islands);
    let origin = |body| surface.motion(body).unwrap_or_default().now.position;
    let own = origin(islands.carrier(now.berth.island)?);
    let wanted = now.navigator.body_under(goal, now.config.layers, now.context);
    if islands.island_of(wanted) == now.berth.island {
        return None;
    }
    let mut nearest: Option<(f32, BodyId)> = None;
    surface.moving(Aabb::around(here, SIGHT * now.config.radius), now.config.layers, &mut |body| {
        let rank = (origin(body).distance(own), body);
        if islands.island_of(Some(body)) != now.berth.island
            && origin(body).distance(goal) < own.distance(goal)
            && nearest.is_none_or(|other| rank < other)
        {
            nearest = Some(rank);
        }
    });
    nearest.map(|(_, body)| origin(body))
}

/// Whether the ground that a trial came down on, with every body at rest, will still be under the
/// walker when both it and the ground that the walker leaves have moved on.
fn stays_under(down: Touchdown, now: Situation) -> bool {
    let (Some(from), Some(onto)) = (now.walker.ground(), down.walker.ground()) else {
        return false;
    };
    // Ground with a field of its own catches what misses it.
    if down.walker.field() != now.walker.field() {
        return true;
    }
    let (surface, radius, up) = (now.context.surface, now.config.radius, down.walker.up());
    let motion = surface.motion(onto.body).unwrap_or_default();
    let velocity = motion.velocity_at(onto.point, now.context.dt) - from.velocity;
    let drift = flatten(velocity, up) * down.seconds;
    let island_of = |body| now.navigator.level.islands.island_of(body);
    // It may also stop and turn back on the way, as a ferry does at a bank.
    [-1.0, 1.0].into_iter().all(|share| {
        let over = down.walker.position() + drift * share + up * now.config.height;
        let ray = Ray::new(over, -up, now.config.height + radius + drift.length());
        surface
            .cast_ray(ray, now.config.layers)
            .is_some_and(|hit| island_of(Some(hit.piece.body)) == island_of(Some(onto.body)))
    })
}

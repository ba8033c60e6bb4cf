//! Crossing to a body that moves otherwise than the ground: a lift, a turntable, an orbiting moon.
//!
//! No link between two islands would stay true, so the crossing is tried when it is wanted.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::frame::direction::flatten;
use crate::nav::Status;
use crate::nav::leap::{Leap, Leaping};

/// How far ahead a crossing is aimed, in radii of the walker.
const REACHES: [f32; 2] = [5.0, 10.0];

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
        let heading = flatten(goal - here, now.walker.up()).normalize_or_zero();
        let aims = REACHES.map(|reach| Some(here + heading * (reach * radius)));
        let steps = aims.map(|aim| Leap { takeoff: None, aim });
        let jumps = [aims[0], aims[1], None].map(|aim| Leap { takeoff: Some(here), aim });
        let crossing = now.with_router(|_, scratch| {
            steps.into_iter().chain(jumps).find(|&leap| {
                now.trial(scratch).leap(*now.walker, leap).is_some_and(|down| {
                    let island = islands.island_of(down.walker.ground().map(|ground| ground.body));
                    let gains =
                        down.walker.position().distance(goal) < here.distance(goal) - radius;
                    let is_steered =
                        leap.aim.is_some() || down.walker.field() != now.walker.field();
                    island != now.berth.island && (island == wanted || gains) && is_steered
                })
            })
        });
        if let Some(leap) = crossing {
            self.rest(Status::Moving);
            self.aim = Aim::Leap(leap.placed(now.berth.pose.inverse()), Leaping::default());
        }
        crossing.is_some()
    }
}

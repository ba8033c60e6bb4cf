//! Tasks with no goal: fleeing and wandering.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Agent, Aim, Situation, ring};
use crate::frame::direction::flatten;
use crate::nav::Status;
use crate::nav::graph::{Graph, NodeId};
use crate::nav::mark::Mark;
use crate::walker::WalkerInput;

/// How many directions a fleeing agent weighs.
const ESCAPES: u32 = 12;

/// How far ahead a fleeing agent looks and a wandering one strolls, in radii of the walker.
const OUTLOOK: f32 = 20.0;

/// The shortest and longest rest between strolls, in seconds.
const RESTS: [f32; 2] = [0.5, 2.5];

impl Agent {
    pub(super) fn flee(&mut self, threat: Vec3, distance: f32, now: Situation) -> WalkerInput {
        let away = now.walker.position() - threat;
        if !away.is_finite() || away.length() >= distance {
            return self.rest(Status::Arrived);
        }
        if self.is_due(now) {
            self.aim = match now.config.ring {
                Some(normal) => {
                    Aim::Round(1f32.copysign(away.dot(ring::right(now.walker, normal))))
                }
                None => escape(threat, now).map_or(Aim::Hold, |end| Aim::Onto(Mark::loose(end))),
            };
            self.status = if self.aim == Aim::Hold { Status::Unreachable } else { Status::Moving };
        }
        let input = self.head(threat, distance, now);
        self.unstick(input, None, now)
    }

    pub(super) fn wander(&mut self, home: Vec3, radius: f32, now: Situation) -> WalkerInput {
        let size = now.config.radius;
        if now.walker.position().distance(home) > radius + 4.0 * size || self.plan.is_some() {
            return self.reach(home, radius.max(size), now);
        }
        let has_strolled = match self.aim {
            Aim::Stroll(point) => self.wait <= 0.0 || now.position().distance(point) < size,
            Aim::Hold => false,
            _ => true,
        };
        if has_strolled {
            self.rest(Status::Arrived);
            self.wait = RESTS[0] + (RESTS[1] - RESTS[0]) * self.dice.roll();
        } else if self.is_due(now) {
            self.stroll(home, radius, now);
        }
        self.head(home, radius, now)
    }

    /// Picks a point by chance, and sets off if it is near home and in sight.
    fn stroll(&mut self, home: Vec3, radius: f32, now: Situation) {
        /// It gives a stroll up after this many times as long as a run would take.
        const PATIENCE: f32 = 4.0;
        let mut way = self.dice.direction(now.walker.frame());
        if let Some(normal) = now.config.ring {
            way = flatten(way, normal.normalize_or_zero()).normalize_or_zero();
        }
        let length = (OUTLOOK * now.config.radius).min(radius) * (0.4 + 0.6 * self.dice.roll());
        let (pose, position) = (now.berth.pose, now.position());
        let end = now.with_router(|router, _| {
            let here = router.graph.locate(now.mark())?;
            Some(run(&mut router.graph, here, position, pose.local_vector(way) * length))
        });
        if let Some(end) = end.filter(|&end| pose.point(end).distance(home) <= radius) {
            (self.aim, self.status) = (Aim::Stroll(end), Status::Moving);
            self.wait = PATIENCE * length / now.config.speed;
        }
    }
}

/// The point in sight that is best to run to from `threat`, unless it is cornered.
fn escape(threat: Vec3, now: Situation) -> Option<Vec3> {
    let (pose, position) = (now.berth.pose, now.position());
    let threat = pose.local_point(threat);
    let frame = now.walker.frame();
    let straight = frame.turned(frame.angle_to(now.walker.position() - pose.point(threat)));
    now.with_router(|router, _| {
        let graph = &mut router.graph;
        let here = graph.locate(now.mark())?;
        let mut best = (position.distance(threat) + now.config.radius, None);
        for turn in 0..ESCAPES {
            let way = straight.turned(TAU * turn as f32 / ESCAPES as f32).forward();
            let end =
                run(graph, here, position, pose.local_vector(way) * (OUTLOOK * now.config.radius));
            // A way that leads past the threat counts for less, by how much nearer it comes.
            let passes = (position + 0.5 * (end - position)).distance(threat);
            let score = end.distance(threat) - (position.distance(threat) - passes).max(0.0);
            if score > best.0 {
                best = (score, Some(end));
            }
        }
        best.1
    })
}

/// Where a straight run by `travel` from `position`, which is at `here`, has to end.
pub(super) fn run(graph: &mut Graph, here: NodeId, position: Vec3, travel: Vec3) -> Vec3 {
    let mut end = position;
    let is_within = |point: Vec3| (point - position).dot(travel) <= travel.length_squared();
    graph.trace(here, position, position + travel, None, |passed| {
        end = if is_within(passed) { passed } else { end };
    });
    end
}

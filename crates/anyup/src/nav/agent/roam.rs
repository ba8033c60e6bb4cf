//! Tasks with no goal: fleeing and wandering.

use std::f32::consts::TAU;

use glam::Vec3;

use super::reach::Near;
use super::{Agent, Aim, Situation};
use crate::nav::Status;
use crate::nav::graph::{Graph, NodeId};
use crate::nav::ground_point::GroundPoint;
use crate::walker::WalkerInput;

/// How many directions a fleeing agent weighs.
const ESCAPES: u32 = 12;

/// How far ahead a fleeing agent looks and a wandering one strolls, in radii of the walker.
const OUTLOOK: f32 = 20.0;

/// The shortest and longest rest between strolls, in seconds.
const RESTS: [f32; 2] = [0.5, 2.5];

impl Agent {
    pub(super) fn flee(&mut self, threat: Vec3, distance: f32, now: Situation) -> WalkerInput {
        let away = now.walker.position().distance(threat);
        if !away.is_finite() || away >= distance {
            return self.rest(Status::Arrived);
        }
        if self.status == Status::Arrived {
            self.status = Status::Moving;
        }
        let is_due = self.is_due(now);
        if is_due {
            self.keep_up_with_movers(now);
            self.think(now, |agent, router, _| {
                let end = escape(threat, &mut router.graph, now);
                agent.aim = end.map_or(Aim::Hold, |end| Aim::Onto(GroundPoint::loose(end)));
                agent.status = end.map_or(Status::Unreachable, |_| Status::Moving);
            });
        }
        let input = self.head(threat, None, now);
        if is_due {
            self.watch_for_movers(input.toward, threat, now);
        }
        self.unstick(input, None, now)
    }

    pub(super) fn wander(&mut self, home: Vec3, radius: f32, now: Situation) -> WalkerInput {
        let (size, away) = (now.config.radius, now.walker.position().distance(home));
        let is_homing = self.plan.or(self.asked).is_some() || self.trip.is_some();
        if away > radius + 4.0 * size || (is_homing && away > radius.max(size)) {
            return self.approach(
                home,
                Near { distance: radius.max(size), stop: None, size: 0.0 },
                now,
            );
        }
        let has_strolled = match self.aim {
            Aim::Stroll(point) => self.wait <= 0.0 || now.position().distance(point) < size,
            Aim::Hold => is_homing,
            _ => true,
        };
        if has_strolled {
            self.rest(Status::Arrived);
            self.wait = RESTS[0] + (RESTS[1] - RESTS[0]) * self.dice.next_f32();
        } else if self.is_due(now) {
            self.think(now, |agent, router, _| agent.stroll(home, radius, &mut router.graph, now));
        }
        self.head(home, None, now)
    }

    /// Picks a point by chance, and sets off if it is near home and in sight.
    fn stroll(&mut self, home: Vec3, radius: f32, graph: &mut Graph, now: Situation) {
        /// It gives a stroll up after this many times as long as a run would take.
        const PATIENCE: f32 = 4.0;
        let (pose, position) = (now.island_frame.pose, now.position());
        let way = pose.local_vector(self.random_direction(now.walker));
        let length = (OUTLOOK * now.config.radius).min(radius) * (0.4 + 0.6 * self.dice.next_f32());
        let end =
            graph.locate(now.ground_point()).map(|here| run(graph, here, position, way, length));
        if let Some(end) = end.filter(|&end| pose.point(end).distance(home) <= radius) {
            (self.aim, self.status) = (Aim::Stroll(end), Status::Moving);
            self.wait = PATIENCE * length / now.config.speed;
        }
    }
}

/// The point in sight that is best to run to from `threat`, unless it is cornered.
fn escape(threat: Vec3, graph: &mut Graph, now: Situation) -> Option<Vec3> {
    let (pose, position, frame) = (now.island_frame.pose, now.position(), now.walker.frame());
    let straight = frame.turned(frame.angle_to(now.walker.position() - threat));
    let (threat, here) = (pose.local_point(threat), graph.locate(now.ground_point())?);
    let mut best = (position.distance(threat) + now.config.radius, None);
    for turn in 0..ESCAPES {
        let way = pose.local_vector(straight.turned(TAU * turn as f32 / ESCAPES as f32).forward());
        let end = run(graph, here, position, way, OUTLOOK * now.config.radius);
        // A way that leads past the threat counts for less, by how much nearer it comes.
        let passes = (position + 0.5 * (end - position)).distance(threat);
        let score = end.distance(threat) - (position.distance(threat) - passes).max(0.0);
        if score > best.0 {
            best = (score, Some(end));
        }
    }
    best.1
}

/// Where a straight run of `length` metres along `way` from `position`, which is at `here`, has to end.
fn run(graph: &mut Graph, here: NodeId, position: Vec3, way: Vec3, length: f32) -> Vec3 {
    let (way, mut end) = (graph.profile.turned_in(way), position);
    graph.trace(here, position, position + way * length, None, |passed, _| {
        let is_within = (passed - position).dot(way) <= length;
        end = if is_within { passed } else { end };
        is_within
    });
    end
}

//! Getting out of a jam: a crowd in a gap, or something in the way that the graph does not know.

use glam::Vec3;

use super::{Agent, Aim, Situation, roam};
use crate::frame::direction::flatten;
use crate::walker::WalkerInput;

/// Below this share of the speed that it asks for, a walker is held up: on its way, and near its goal.
const CRAWL: f32 = 0.15;
const JOSTLED: f32 = 0.6;

/// How long it pushes on before it tries something else, in seconds: at a wall or near its goal,
/// and in a crowd on its way.
const BRIEFLY: f32 = 0.1;
const IN_A_CROWD: f32 = 1.0;

/// A wall whose normal has a lower cosine with the way asked is in the way, and not just beside it.
const HEAD_ON: f32 = -0.8;

/// Within this many radii of a goal in sight, it queues rather than pushes.
const QUEUE: f32 = 20.0;

/// How long a dodge lasts, and a wait in a queue, in seconds.
const DODGE: f32 = 0.3;
const WAIT: f32 = 2.0;

impl Agent {
    /// Passes `input` on while it gets the walker somewhere. If it does not, jumps what is in the
    /// way, or steps aside by chance, which breaks the arches that a crowd forms across a gap.
    /// Behind a crowd round its goal, `to_go` metres away, it waits: a push would move them all.
    pub(super) fn unstick(
        &mut self,
        input: WalkerInput,
        to_go: Option<f32>,
        now: Situation,
    ) -> WalkerInput {
        let (config, dt, pose) = (now.config, now.context.dt, now.berth.pose);
        let heading = input.toward.normalize_or_zero();
        let center = pose.local_point(now.walker.capsule(config).start);
        let moved = center.distance(std::mem::replace(&mut self.last_center, center));
        let is_direct = matches!(self.aim, Aim::Goal { .. }) && now.walker.wall().is_none();
        let queue = to_go.filter(|&to_go| is_direct && to_go < QUEUE * config.radius);
        let least = input.toward.length() * config.speed * dt * queue.map_or(CRAWL, |_| JOSTLED);
        let is_held_up = moved < least && now.walker.is_grounded();
        self.stalled = (self.stalled + if is_held_up { dt } else { -dt }).max(0.0);

        let is_walled = now.walker.wall().is_some_and(|wall| wall.dot(heading) < HEAD_ON);
        let patience = if is_walled || queue.is_some() { BRIEFLY } else { IN_A_CROWD };
        let is_in_file = config.ring.is_some() && !is_walled;
        if !is_held_up || is_in_file || self.stalled < patience + config.acceleration_seconds {
            return input;
        }
        let jump = is_walled && (config.ring.is_some() || self.dice.roll() < 0.5);
        (self.aim, self.wait) = match queue {
            Some(to_go) => (Aim::Queue(to_go), WAIT * (0.5 + self.dice.roll())),
            None if jump => (Aim::Dodge { toward: pose.local_vector(heading), jump }, DODGE),
            None => (Aim::Dodge { toward: self.sidestep(now), jump }, DODGE),
        };
        self.stalled = 0.0;
        self.carry_on(now).unwrap_or_default()
    }

    /// A stick position by chance, which takes the walker no further than the ground goes.
    fn sidestep(&mut self, now: Situation) -> Vec3 {
        let (pose, position) = (now.berth.pose, now.position());
        let length = DODGE * now.config.speed;
        let travel = pose.local_vector(self.dice.direction(now.walker.frame())) * length;
        let end = now.with_router(|router, _| {
            let here = router.graph.locate(now.mark());
            here.map_or(position + travel, |here| {
                roam::run(&mut router.graph, here, position, travel)
            })
        });
        flatten(end - position, pose.local_vector(now.walker.up())) / length
    }
}

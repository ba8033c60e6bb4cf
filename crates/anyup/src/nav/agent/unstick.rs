//! Getting out of a jam: a crowd in a gap, or something in the way that the graph does not know.

use super::{Agent, Aim, Situation, roam};
use crate::frame::direction::flatten;
use crate::walker::WalkerInput;

/// Below this share of the speed that it asks for, a walker is held up.
const CRAWL: f32 = 0.15;

/// How long it pushes on before it tries something else, in seconds: against a wall, and in a crowd.
const AT_A_WALL: f32 = 0.2;
const IN_A_CROWD: f32 = 1.0;

/// A wall whose normal has a lower cosine with the way asked is in the way, and not just beside it.
const HEAD_ON: f32 = -0.8;

/// How long a dodge lasts, in seconds.
const DODGE: f32 = 0.3;

impl Agent {
    /// Passes `input` on while it gets the walker somewhere. If it does not, jumps what is in the
    /// way or steps aside by chance, which breaks the arches that a crowd forms across a gap.
    pub(super) fn unstick(
        &mut self,
        input: WalkerInput,
        is_queuing: bool,
        now: Situation,
    ) -> WalkerInput {
        let position = now.position();
        let asked = input.toward.length() * now.config.speed * now.context.dt;
        let moved = std::mem::replace(&mut self.last_position, position).distance(position);
        let is_held_up = moved < CRAWL * asked && now.walker.is_grounded();
        let change = if is_held_up { now.context.dt } else { -now.context.dt };
        self.stalled = (self.stalled + change).max(0.0);
        if self.stalled < AT_A_WALL || !is_held_up {
            return input;
        }
        let heading = input.toward.normalize_or_zero();
        let is_walled = now.walker.wall().is_some_and(|wall| wall.dot(heading) < HEAD_ON);
        let in_ring = now.config.ring.is_some();
        if !is_walled && (is_queuing || in_ring || self.stalled < IN_A_CROWD) {
            return input;
        }
        let jump = is_walled && (in_ring || self.dice.roll() < 0.5);
        let toward = match jump {
            true => now.berth.pose.local_vector(heading),
            false => self.sidestep(now),
        };
        (self.aim, self.wait, self.stalled) = (Aim::Dodge { toward, jump }, DODGE, 0.0);
        self.carry_on(now).unwrap_or(input)
    }

    /// A stick position by chance, which takes the walker no further than the ground goes.
    fn sidestep(&mut self, now: Situation) -> glam::Vec3 {
        let (pose, position) = (now.berth.pose, now.position());
        let length = DODGE * now.config.speed;
        let travel = pose.local_vector(self.dice.direction(now.walker.frame())) * length;
        let end = now.with_router(|router, _| {
            let here = router.graph.locate(position);
            here.map_or(position + travel, |here| {
                roam::run(&mut router.graph, here, position, travel)
            })
        });
        flatten(end - position, pose.local_vector(now.walker.up())) / length
    }
}

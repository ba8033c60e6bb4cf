//! Getting out of a jam: a crowd in a gap, or something in the way that the graph does not know.

use glam::Vec3;

use super::{Agent, Aim, Situation};
use crate::nav::leap::{Leap, Leaping};
use crate::nav::obstacle::Obstacle;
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

/// Within this many radii of the end of its way, it queues rather than pushes.
const QUEUE: f32 = 20.0;

/// How long a dodge lasts, and a wait in a queue, in seconds.
const DODGE: f32 = 0.3;
const WAIT: f32 = 2.0;

/// How an agent is being held up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stall {
    /// For how long it has been trying to move and failing.
    pub(super) seconds: f32,
    /// How many ways out it has tried near this place of its graph.
    pub(super) tries: u32,
    pub(super) place: Vec3,
}

impl Agent {
    /// Passes `input` on while it gets the walker somewhere. If it does not, tries by turns to get
    /// by and to go round. Behind a crowd round its goal, `to_go` metres away, it waits first: a
    /// push would move them all.
    pub(super) fn unstick(
        &mut self,
        input: WalkerInput,
        to_go: Option<f32>,
        now: Situation,
    ) -> WalkerInput {
        let (config, dt, heading) = (now.config, now.context.dt, input.toward.normalize_or_zero());
        let queue = to_go.filter(|&to_go| self.is_nearly_there(to_go, now));
        let least = input.toward.length() * config.speed * dt * queue.map_or(CRAWL, |_| JOSTLED);
        let is_trying =
            now.walker.is_grounded() && !self.aim.is_leap() && input.toward.length() > CRAWL;
        let is_held_up = is_trying && now.travel.dot(heading) < least;
        self.stall.seconds = (self.stall.seconds + if is_held_up { dt } else { -dt }).max(0.0);

        let is_walled = now.walker.wall().is_some_and(|wall| wall.dot(heading) < HEAD_ON);
        let is_hemmed_in = is_walled || config.ring.is_some();
        let patience = if is_hemmed_in || queue.is_some() { BRIEFLY } else { IN_A_CROWD };
        // It may have to turn right round first.
        let turning =
            config.acceleration_seconds / now.traction() * (1.0 + now.pace() / config.speed);
        // A wall that it meets before it has a route is for the route to get round.
        let is_early = is_walled && self.waited.is_some() && self.plan.is_none();
        if !is_held_up || is_early || self.stall.seconds < patience + turning {
            return input;
        }
        let is_same = now.position().distance(self.stall.place) < 0.5 * QUEUE * config.radius;
        let tries = if is_same { self.stall.tries } else { 0 };
        self.stall = Stall { seconds: 0.0, tries: (tries + 1) % 3, place: now.position() };
        let is_at_dead_end = matches!(self.aim, Aim::DeadEnd(_));
        match (tries, queue) {
            (_, Some(to_go)) if tries == 0 || is_at_dead_end => self.queue(to_go),
            (0, None) | (1, Some(_)) if is_hemmed_in && self.try_jumping(heading, now) => {}
            (0, None) | (2, _) if config.ring.is_none() => self.sidestep(now),
            _ => {
                let ahead = now.island_frame.pose.local_vector(heading) * (2.0 * config.radius);
                self.avoid(Obstacle::Jam(now.position() + ahead));
            }
        }
        self.carry_on(now).unwrap_or_default()
    }

    /// Stands still for a while, or until its goal is more than `to_go` metres away.
    pub(super) fn queue(&mut self, to_go: f32) {
        (self.aim, self.wait) = (Aim::Queue(to_go), WAIT * (0.5 + self.dice.next_f32()));
        self.waited = None;
    }

    pub(super) fn is_near_dead_end(&self, now: Situation) -> bool {
        let is_near = |end: Vec3| end.distance(now.position()) < QUEUE * now.config.radius;
        matches!(self.aim, Aim::DeadEnd(end) if is_near(end.point) && self.plan.is_some())
    }

    fn is_nearly_there(&self, to_go: f32, now: Situation) -> bool {
        let is_skirting = self.obstacles.iter().any(|it| matches!(it, Obstacle::Jam(_)));
        let left = match self.aim {
            Aim::DeadEnd(spot) => spot.point.distance(now.position()),
            Aim::Goal(_) => to_go,
            _ if is_skirting => to_go,
            _ => return false,
        };
        left < QUEUE * now.config.radius && now.walker.wall().is_none()
    }

    /// Jumps over what is ahead, if a trial comes down no lower than it stands.
    fn try_jumping(&mut self, heading: Vec3, now: Situation) -> bool {
        /// How far it aims, in radii: just past another of its size.
        const LENGTH: f32 = 5.0;
        let (here, up, config) = (now.walker.position(), now.walker.up(), now.config);
        let leap = Leap::jump(here, Some(here + heading * (LENGTH * config.radius)));
        let lands = |scratch: &mut _| now.trial(scratch, |trial, walker| trial.leap(walker, leap));
        let down = now.navigator.with_scratch(lands).map(|down| down.walker.position() - here);
        let helps = config.jump_height > 0.0
            && down
                .is_some_and(|it| it.dot(heading) > config.radius && it.dot(up) > -config.height);
        if helps {
            self.aim = Aim::Leap(leap.placed(now.island_frame.pose.inverse()), Leaping::default());
        }
        helps
    }

    /// Steps aside by chance, which breaks the arches that a crowd forms across a gap.
    fn sidestep(&mut self, now: Situation) {
        let way = self.random_direction(now.walker);
        (self.aim, self.wait) = (Aim::Dodge(now.island_frame.pose.local_vector(way)), DODGE);
        (self.lane, self.waited) = (None, None);
    }
}

//! The leaps that may leave a node, each with a guess at where it ends.

use glam::Vec3;

use super::leap_scan::{LONGEST_JUMP, Scan};
use super::leap_trial::RUN_UP;
use super::{Graph, Node};
use crate::frame::direction::flatten;
use crate::geometry::Capsule;
use crate::gravity::Gravity;
use crate::nav::ground_point::GroundPoint;
use crate::nav::leap::{Leap, is_another_field, jump_reach};

/// A leap that may lead somewhere.
pub(super) struct LeapGuess {
    pub(super) leap: Leap,
    /// The unit direction of its run-up, if it needs one.
    pub(super) run_up: Option<Vec3>,
    /// A guess at where it ends.
    pub(super) end: GroundPoint,
}

impl Graph {
    /// The leaps that may leave `node`, from which no walk leads along the `barred` directions.
    pub(super) fn leap_guesses(&mut self, node: &Node, barred: &[Vec3]) -> Vec<LeapGuess> {
        let mut leap_guesses = self.hops(node);
        for leap in self.leaps_overhead(node, barred).into_iter().flatten() {
            leap_guesses.push(self.guess(node, leap));
        }
        for &way in barred {
            self.add_leaps_along(node, way, &mut leap_guesses);
        }
        leap_guesses
    }

    /// About how many seconds `leap` takes to get from `node` to `end`, with its start and its stop.
    /// Too little would have a search try every leap along a ledge, before it walks on from the first.
    pub(super) fn guess_seconds(&self, node: &Node, leap: Leap, end: Vec3) -> f32 {
        /// The seconds of the start and the stop.
        const ON_THE_GROUND: f32 = 0.3;
        let config = &self.profile.config;
        let pull = self.surface.at(node.position + node.up * config.radius).length();
        let apex = leap.takeoff.map_or(0.0, |_| config.jump_height);
        let seconds = |height: f32| (2.0 * height.max(0.0) / pull.max(f32::EPSILON)).sqrt();
        ON_THE_GROUND + seconds(apex) + seconds(apex - (end - node.position).dot(node.up))
    }

    /// `leap`, which should end on the ground at or under its aim.
    fn guess(&mut self, node: &Node, leap: Leap) -> LeapGuess {
        let aim = leap.aim.unwrap_or(node.position);
        let over = aim + node.up * self.profile.config.radius;
        LeapGuess {
            leap,
            run_up: None,
            end: self.trial().ground_below(over).unwrap_or(GroundPoint::loose(aim)),
        }
    }

    /// Jumps into another field above: straight up, and with a run toward where that pulls.
    fn hops(&mut self, node: &Node) -> Vec<LeapGuess> {
        let (config, gravity) = (&self.profile.config, &self.surface);
        let apex = node.position + node.up * (jump_reach(config) + config.radius);
        self.tally.look_at(Capsule::new(node.position, apex, config.radius).bounds());
        if !is_another_field(gravity, apex, node.up) {
            return Vec::new();
        }
        let pull = flatten(self.profile.turned_in(gravity.at(apex)), node.up).try_normalize();
        let run = pull.map(|pull| Some(node.position + pull * (LONGEST_JUMP * self.spacing())));
        let end = self.trial().ground_below(apex).unwrap_or(GroundPoint::loose(apex));
        let leaps = [None].into_iter().chain(run).map(|aim| Leap::jump(node.position, aim));
        leaps.map(|leap| LeapGuess { leap, run_up: None, end }).collect()
    }

    /// Adds the leaps that may lead on along a `way` that is barred to a walk.
    fn add_leaps_along(&mut self, node: &Node, way: Vec3, leap_guesses: &mut Vec<LeapGuess>) {
        let Scan { drop, aim } = self.look(node, way);
        leap_guesses.extend(drop.and_then(|aim| {
            let end = self.trial().ground_below(aim)?;
            Some(LeapGuess { leap: Leap::drop(aim), run_up: None, end })
        }));
        let takeoff = (self.profile.config.jump_height > 0.0).then_some(node.position);
        let across = aim.map(|aim| Leap { takeoff, ..Leap::drop(aim) });
        let climb = self.top_of_climb(node, way).map(Leap::drop);
        for leap in across.into_iter().chain(climb).chain(self.bounces(node, way)) {
            let is_far = |aim: Vec3| aim.distance(node.position) > (RUN_UP + 1.0) * self.spacing();
            let needs_run = leap.takeoff.is_some() && leap.aim.is_some_and(is_far);
            leap_guesses
                .push(LeapGuess { run_up: needs_run.then_some(way), ..self.guess(node, leap) });
        }
    }
}

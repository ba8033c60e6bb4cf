//! Having the real walker make a leap. A long one takes several ticks.

use std::ops::ControlFlow;

use glam::Vec3;

use super::{Footprint, Graph, LeapCandidate, Node};
use crate::nav::budget::{Item, Tally};
use crate::nav::ground_point::GroundPoint;
use crate::nav::trial::Flight;

/// The run-up to a long jump, in spacings.
pub(super) const RUN_UP: f32 = 3.0;

/// What came of the trial of a leap, and what that cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct LeapTrial {
    made: Option<LeapResult>,
    tally: Tally,
}

/// A leap that the walker has made.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) struct LeapResult {
    /// Where it began, at rest.
    pub(super) start: Vec3,
    /// Where it came to rest.
    pub(in crate::nav) landing: GroundPoint,
    pub(super) seconds: f32,
}

/// A trial that has begun.
pub(super) struct PendingTrial {
    start: Vec3,
    /// There is none if the walker cannot stand at the start.
    flight: Option<Flight>,
    pub(super) tally: Tally,
}

impl Graph {
    /// The leap at `place`, if the walker can make it and gets anywhere by it.
    pub(in crate::nav) fn prove(&mut self, place: u32) -> Option<LeapResult> {
        let LeapCandidate { from, rank, .. } = *self.candidate(place);
        let Node { tile, rank: node, .. } = *self.node(from);
        self.pay_by_parts(tile, Item::Trial(node, rank), |graph, most| {
            let Tally { work, looked_at } = graph.continue_trial(place, most)?.tally;
            (work <= most).then_some((work, Footprint { ways: looked_at, ..Footprint::default() }))
        })?;
        self.candidate(place).tried?.made
    }

    /// Goes on with a trial until it is over, or its work is over `most`.
    fn continue_trial(&mut self, place: u32, most: u32) -> Option<LeapTrial> {
        let LeapCandidate { from, tried: None, .. } = *self.candidate(place) else {
            return self.candidate(place).tried;
        };
        let mut pending =
            self.pending_trials.remove(&place).unwrap_or_else(|| self.take_off(place));
        self.resume(pending.tally);
        let touchdown = loop {
            let Some(flight) = &mut pending.flight else { break None };
            pending.tally = self.tallied();
            if pending.tally.work > most {
                self.pending_trials.insert(place, pending);
                return None;
            }
            if let ControlFlow::Break(touchdown) = self.trial().fly(flight) {
                break touchdown;
            }
        };
        let Node { position, tile, .. } = *self.node(from);
        let made = touchdown
            .map(|it| LeapResult {
                start: pending.start,
                landing: GroundPoint::of(&it.walker),
                seconds: it.seconds,
            })
            .filter(|made| made.landing.point.distance(position) > self.spacing());
        let tried = LeapTrial { made, tally: self.tallied() };
        self.note_ways(tile);
        self.candidates[place as usize].tried = Some(tried);
        Some(tried)
    }

    fn take_off(&mut self, place: u32) -> PendingTrial {
        let LeapCandidate { from, leap, run_up, .. } = *self.candidate(place);
        let node = self.node(from).clone();
        self.resume(Tally::default());
        let start = run_up.and_then(|way| self.back_away(&node, way)).unwrap_or(node.position);
        let standing = self.trial().stand(GroundPoint { point: start, up: node.up });
        let flight = standing.map(|walker| Flight::new(walker, leap));
        PendingTrial { start, flight, tally: self.tallied() }
    }

    fn back_away(&mut self, node: &Node, way: Vec3) -> Option<Vec3> {
        let ground = self.ground_beside(node, way * -(RUN_UP * self.spacing()))?;
        let mut trial = self.trial();
        let walker = trial.stand(node.ground_point())?;
        trial.walk(walker, ground).map(|walker| walker.position())
    }
}

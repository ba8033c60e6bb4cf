//! Trying leaps as late as can be, since by then most are not needed.

use super::{Edge, Next, Search, Visit};
use crate::nav::graph::{Graph, LeapCandidate};

/// A leap waits until the search has gone so many spacings past its guessed cost. By then a walk,
/// or the leap beside it, has mostly got there.
const DOUBT: f32 = 10.0;

/// The same for one that is aimed at no node, such as at the top of a fence or a steep roof.
const LONG_SHOT: f32 = 30.0;

impl Search {
    /// Lists the leap at `place`, which is a way on from the node that was settled as `via`.
    pub(super) fn list_leap(&mut self, place: u32, via: Visit, graph: &Graph) {
        let LeapCandidate { end, cost, .. } = *graph.candidate(place);
        self.put_on_list(Next::Leap(place), via.cost + cost + DOUBT * graph.spacing(), end);
    }

    /// Lists the leap at `place` again, as a long shot.
    pub(super) fn put_off(&mut self, place: u32, graph: &Graph) -> Option<()> {
        let LeapCandidate { from, end, cost, .. } = *graph.candidate(place);
        let cost = self.visit(from)?.cost + cost + LONG_SHOT * graph.spacing();
        self.take_first(graph)?;
        self.area.add(graph.profile.lattice().tile_at(end.point));
        self.put_on_list(Next::LongShot(place), cost, end);
        Some(())
    }

    /// Tries the leap at `place`, unless the search has got to its other end in another way.
    pub(super) fn try_leap(&mut self, place: u32, graph: &mut Graph) -> Option<()> {
        let (LeapCandidate { from, end, .. }, is_forward) =
            (*graph.candidate(place), self.forward_goal.is_some());
        let other = if is_forward { graph.aim_of(place) } else { Some(from) };
        let is_needed = other.is_none_or(|other| self.visit(other).is_none());
        let made = is_needed.then(|| graph.prove(place)).flatten();
        let link = made.and_then(|_| graph.link(place)).filter(|link| graph.is_free(link));
        self.take_first(graph)?;
        for end in made.map(|made| made.landing).into_iter().chain([end]) {
            self.area.add(graph.profile.lattice().tile_at(end.point));
        }
        if let Some(link) = link {
            let (node, other) = if is_forward { (from, link.to) } else { (link.to, from) };
            let may_strand = graph.may_strand(&link);
            let edge = Edge { other, cost: link.cost, link: Some(place), may_strand };
            match self.visit(node) {
                Some(visit) => self.offer(node, visit, edge, graph),
                None => self.early.entry(node).or_default().push(edge),
            }
        }
        Some(())
    }
}

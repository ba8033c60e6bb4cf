//! A route from node to node.

use glam::Vec3;

use super::graph::{Graph, Link, NodeId, Sight};
use super::search::Search;

/// A node of a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) node: NodeId,
    /// The leap to the next step, unless that is a walk.
    pub(super) link: Option<Link>,
}

/// Where a route's last step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    AtGoal,
    /// Well on the way to a far goal.
    OnTheWay,
    /// As near to the goal as it gets.
    Short,
}

#[derive(Debug)]
pub(super) struct Route {
    /// Never empty.
    pub(super) steps: Vec<Step>,
    pub(super) ending: Ending,
}

impl Route {
    /// The nodes from `node` to where `search` began, or for a forward search the other way.
    pub(super) fn along(search: &Search, mut node: NodeId, graph: &mut Graph) -> Self {
        let mut steps = Vec::new();
        while let Some(visit) = search.visit(node) {
            let link = visit.link.and_then(|place| graph.free_of_charge(|it| it.link(place)));
            steps.push(Step { node, link });
            if visit.parent == node {
                break;
            }
            node = visit.parent;
        }
        if search.forward_goal.is_some() {
            // It keeps each link with the node that it ends at.
            steps.reverse();
            for index in 1..steps.len() {
                steps[index - 1].link = steps[index].link.take();
            }
        }
        Self { steps, ending: search.ending().unwrap_or(Ending::AtGoal) }
    }

    /// Where it ends.
    pub(super) fn end(&self, graph: &Graph) -> Vec3 {
        graph.node(self.steps[self.steps.len() - 1].node).position
    }

    /// The step that is nearest to `position`, of those that can be walked to from step `first`.
    pub(super) fn nearest_from(&self, graph: &Graph, position: Vec3, first: usize) -> usize {
        let away = |index: &usize| graph.node(self.steps[*index].node).position.distance(position);
        (first..=self.end_of_walk(first))
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .unwrap_or(first)
    }

    /// The last step that can be walked to from step `first`.
    pub(super) fn end_of_walk(&self, first: usize) -> usize {
        let last = self.steps.len() - 1;
        (first..last).find(|&index| self.steps[index].link.is_some()).unwrap_or(last)
    }

    /// A step of the walk that step `first` is in, as far along it as can be headed straight for
    /// from `position`, which is at `here`.
    pub(super) fn furthest_in_sight(
        &self,
        graph: &mut Graph,
        here: NodeId,
        position: Vec3,
        first: usize,
    ) -> Option<usize> {
        let mut sees = |index: usize| {
            let node = self.steps[index].node;
            graph.sight(here, position, graph.node(node).position, Some(node)) == Sight::Reaches
        };
        let last = self.end_of_walk(first);
        let leap_before = self.steps[..first].iter().rposition(|step| step.link.is_some());
        let earliest = leap_before.map_or(0, |index| index + 1);
        let behind = [0, 1, 2, 4, 8, 16, 32, 64].map(|back| first.checked_sub(back));
        let behind = behind.into_iter().flatten().filter(|&index| index >= earliest);
        let mut seen =
            [(first + 1).min(last)].into_iter().chain(behind).find(|&index| sees(index))?;
        // Twice as far each time while that is in sight, and then back by halves.
        let (mut stride, mut growing) = (1, true);
        while stride > 0 && seen < last {
            let next = (seen + stride).min(last);
            match sees(next) {
                true => seen = next,
                false => growing = false,
            }
            stride = if growing { stride * 2 } else { stride / 2 };
        }
        Some(seen)
    }
}

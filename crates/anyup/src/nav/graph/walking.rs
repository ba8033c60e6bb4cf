//! Finding the walks from one node. In a dense mesh that takes several ticks.

use glam::Vec3;

use super::walks::Walks;
use super::{Graph, Node, NodeId};
use crate::nav::budget::{Item, Tally, Work};
use crate::nav::ground_point::GroundPoint;
use crate::walker::Walker;

/// A walk serves the directions within about 35° of it.
const SERVES: f32 = 0.82;

/// How far a direction must be walkable not to be barred, in spacings.
const PROBE: f32 = 1.5;

/// A node whose walks are being found.
pub(super) struct Walking {
    found: Vec<NodeId>,
    /// The neighbours that are yet to be tried.
    doubtful: Vec<NodeId>,
    /// A bit for each point of the compass: those that no walk serves and that are yet to be tried,
    /// and those that were tried in vain.
    unserved: u8,
    barred: u8,
    /// The walker at rest on the node, once it has been put there.
    standing: Option<Option<Walker>>,
    pub(super) tally: Tally,
}

impl Graph {
    /// The walks from `id`, unless the meter refuses any of the work.
    pub(super) fn find_walks(&mut self, id: NodeId) -> Option<Walks> {
        let (node, mut ends) = (self.node(id).clone(), Vec::new());
        self.neighbours(id, &mut ends);
        self.pay_by_parts(node.tile, Item::Walks(node.rank), |graph, most| {
            let begun = graph.walking.remove(&id);
            let mut walking = begun.unwrap_or_else(|| graph.begin_walking(&node, &ends));
            graph.resume(walking.tally);
            while !walking.doubtful.is_empty() || walking.unserved != 0 {
                if walking.tally.work > most {
                    graph.walking.insert(id, walking);
                    return None;
                }
                graph.try_next(&node, &mut walking);
                walking.tally = graph.tallied();
            }
            let first = graph.walks.len() as u32;
            graph.walks.extend(walking.found);
            let walks = Walks { ends: first..graph.walks.len() as u32, barred: walking.barred };
            graph.nodes[id.0 as usize].walks = Some(walks);
            Some((walking.tally.work, graph.note_ways(node.tile)))
        })?;
        self.node(id).walks.clone()
    }

    /// Takes those of the walks from `node` to `ends` that need no trial.
    fn begin_walking(&mut self, node: &Node, ends: &[NodeId]) -> Walking {
        self.resume(Tally::default());
        self.tally.add(Work::Visit, 4);
        let compass = (0..).zip(self.compass(node.up)).filter(|&(_, way)| way != Vec3::ZERO);
        let mut walking = Walking {
            found: Vec::with_capacity(ends.len()),
            doubtful: Vec::new(),
            unserved: compass.fold(0, |all, (bit, _)| all | 1 << bit),
            barred: 0,
            standing: None,
            tally: Tally::default(),
        };
        let (mut near, mut is_ordinary) = (std::mem::take(&mut self.scratch.nearby), None);
        for &id in ends {
            let end = self.node(id).clone();
            match self.is_open_walk(node, &end)
                || (*is_ordinary.get_or_insert_with(|| self.gather_walks(node, ends, &mut near))
                    && self.is_clear_walk(node, &end, near.pieces()))
            {
                true => self.add_walk(node, id, &mut walking),
                false => walking.doubtful.push(id),
            }
        }
        self.scratch.nearby = near;
        Walking { tally: self.tallied(), ..walking }
    }

    /// Tries the next neighbour or, after the last, the next direction that none serves. Nodes lie
    /// unevenly, so a direction with none may still have ground.
    fn try_next(&mut self, node: &Node, walking: &mut Walking) {
        if let Some(end) = walking.doubtful.pop() {
            if self.gets_to(node, self.node(end).ground_point(), walking) {
                self.add_walk(node, end, walking);
            }
            return;
        }
        let (bit, distance) = (walking.unserved.trailing_zeros(), PROBE * self.spacing());
        let way = self.compass(node.up)[bit as usize];
        let is_free = !self.is_walled(node, way, distance)
            && self
                .ground_beside(node, way * distance)
                .is_some_and(|ground| self.gets_to(node, ground, walking));
        walking.unserved &= !(1 << bit);
        walking.barred |= u8::from(!is_free) << bit;
    }

    fn gets_to(&mut self, node: &Node, goal: GroundPoint, walking: &mut Walking) -> bool {
        let walker =
            *walking.standing.get_or_insert_with(|| self.trial().stand(node.ground_point()));
        walker.is_some_and(|walker| self.trial().walk(walker, goal).is_some())
    }

    fn add_walk(&self, node: &Node, end: NodeId, walking: &mut Walking) {
        walking.found.push(end);
        if walking.unserved != 0 {
            let way = node
                .ground_point()
                .way_to(self.node(end).ground_point(), self.profile.config.radius);
            let (way, compass) = (way.normalize_or_zero(), (0..).zip(self.compass(node.up)));
            for (bit, _) in compass.filter(|(_, point)| point.dot(way) > SERVES) {
                walking.unserved &= !(1 << bit);
            }
        }
    }
}

//! All the ground that a walker can get to, for tools that judge a level.

use glam::Vec3;

use super::Navigator;
use super::graph::{AgentProfile, Graph, NodeId};
use super::ground_point::GroundPoint;
use super::level::Level;
use super::table::Table;
use crate::config::{Config, ConfigError};
use crate::surface::BodyId;
use crate::walker::WalkerConfig;

/// Leaps from a spot that end nearer to each other than this, in spacings, are the same way.
const SAME_END: f32 = 2.0;

/// A flood through a level's graph, from wherever it is told to [`enter`](Self::enter).
///
/// Positions are those of the level as its [`Navigator`] was given it. The flood does not cross
/// between bodies that move apart.
pub struct Survey {
    level: Level,
    /// One for each island.
    graphs: Vec<Graph>,
    spots: Vec<Spot>,
    /// In step with `spots`.
    nodes: Vec<(usize, NodeId)>,
    known: Table<(usize, NodeId), u32>,
    ways: Vec<Way>,
    /// For each explored spot, where its ways are.
    spans: Table<u32, std::ops::Range<usize>>,
    strays: Vec<Stray>,
}

/// A place where the walker can stand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The feet.
    pub position: Vec3,
    /// The walker's unit up there.
    pub up: Vec3,
    /// Whether there is only smooth, gentle ground within three spacings.
    pub is_open: bool,
    /// A body that moves as this ground does, unless it is at rest.
    pub carrier: Option<BodyId>,
}

/// A walk or a leap that the walker has made from one spot to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Way {
    /// The index of the spot that it ends at.
    pub to: u32,
    /// Whether it is a drop or a jump.
    pub by_air: bool,
}

/// A leap that came to rest where there is no spot, such as the tip of a funnel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stray {
    /// The index of the spot that it began at.
    pub from: u32,
    /// Where the feet came to rest.
    pub position: Vec3,
}

impl Survey {
    /// A survey that has not begun, for a walker of this `config`. Its `ring` is not heeded.
    pub fn new(navigator: &Navigator, config: &WalkerConfig) -> Result<Self, ConfigError> {
        config.validate()?;
        let level = navigator.level.clone();
        let graph = |island| Graph::new(Clone::clone(island), AgentProfile::of_player(config));
        Ok(Self {
            graphs: level.islands().iter().map(graph).collect(),
            level,
            spots: Vec::new(),
            nodes: Vec::new(),
            known: Table::default(),
            ways: Vec::new(),
            spans: Table::default(),
            strays: Vec::new(),
        })
    }

    /// The distance between spots beside walls and edges, in metres. On open ground it is twice that.
    pub fn spacing(&self) -> f32 {
        self.graphs[0].spacing()
    }

    /// The index of the spot of a walker that stands on `body` with its `feet` and `up` so, if it
    /// has one.
    pub fn enter(&mut self, feet: Vec3, up: Vec3, body: Option<BodyId>) -> Option<u32> {
        let id = self.level.island_of(body);
        let island = self.level.islands().iter().position(|island| island.id == id)?;
        let node = self.graphs[island].locate(GroundPoint { point: feet, up })?;
        Some(self.spot_of(island, node))
    }

    /// Finds the ways from a spot, unless that has been done.
    pub fn explore(&mut self, spot: u32) {
        let (from, first) = (spot as usize, self.ways.len());
        let fresh = self.nodes.get(from).filter(|_| !self.spans.contains_key(&spot));
        let Some(&(island, node)) = fresh else { return };
        for place in self.graphs[island].walks_from(node) {
            let to = self.spot_of(island, self.graphs[island].walk(place));
            self.ways.push(Way { to, by_air: false });
        }
        let mut landings: Vec<Vec3> = Vec::new();
        for place in self.graphs[island].leaps_from(node) {
            let graph = &mut self.graphs[island];
            let Some(position) = graph.prove(place).map(|made| made.landing.point) else {
                continue;
            };
            if landings.iter().any(|known| known.distance(position) < SAME_END * graph.spacing()) {
                continue;
            }
            landings.push(position);
            if graph.end_of(place).is_none() {
                self.strays.push(Stray { from: from as u32, position });
            } else if let Some(link) = graph.link(place) {
                let to = self.spot_of(island, link.to);
                self.ways.push(Way { to, by_air: true });
            }
        }
        self.spans.insert(spot, first..self.ways.len());
    }

    /// Every spot found so far, in the order of finding.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The ways that leave a spot. There are none until it has been explored.
    pub fn ways(&self, spot: u32) -> &[Way] {
        self.spans.get(&spot).map_or(&[], |span| &self.ways[span.clone()])
    }

    /// The leaps so far that ended at no spot.
    pub fn strays(&self) -> &[Stray] {
        &self.strays
    }

    fn spot_of(&mut self, island: usize, id: NodeId) -> u32 {
        *self.known.entry((island, id)).or_insert_with(|| {
            let (node, carrier) = (self.graphs[island].node(id), self.level.islands()[island].id.0);
            self.spots.push(Spot {
                position: node.position,
                up: node.up,
                is_open: node.open,
                carrier,
            });
            self.nodes.push((island, id));
            self.spots.len() as u32 - 1
        })
    }
}

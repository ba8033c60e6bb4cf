//! All that one build of walker can get to.
//!
//! The spots and ways are those of the navigation graph, with the ways that play found besides.
//! On a large level, open ground is crossed by a [`CoarseGraph`] of far fewer spots.

mod coarse;
mod reachable;
mod rims;
mod zones;

pub(super) use zones::Zones;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use anyup::glam::Vec3;
use anyup::nav::Survey;

use super::grid::Grid;
use super::spot::{Footing, Spot};
use super::tracer::GroundTracer;
use coarse::CoarseGraph;
use reachable::Reachable;

/// The work that one check may spend on the graph. That is about 70,000 spots beside walls and
/// edges. Work is counted and not timed, so that every run gives the same report.
pub(super) const WORK: u32 = 700_000;

/// The work of a spot in the open, of one beside a wall or an edge, and of setting foot on a new
/// part of the graph.
const OPEN_WORK: u32 = 1;
const TIGHT_WORK: u32 = 10;
const ENTRY_WORK: u32 = 40;

/// A leap that came to rest where there is no spot, such as the tip of a funnel.
#[derive(Clone, Copy)]
pub(super) struct Stray {
    pub(super) from: u32,
    pub(super) position: Vec3,
}

/// Which spots are explored first, when there is not work enough for all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Coarse,
    /// Round a goal.
    Focus,
    /// Ground that no coarse graph leads to.
    Beyond,
    Rest,
}

#[derive(Default)]
struct Node {
    ways: Vec<u32>,
    /// Its number in the survey, if it came from there.
    surveyed: Option<u32>,
    is_explored: bool,
}

pub(super) struct Reach<'a> {
    tracer: GroundTracer<'a>,
    survey: Survey,
    /// The spots that walkers start at.
    pub(super) starts: Vec<u32>,
    spots: Vec<Spot>,
    /// In step with `spots`.
    nodes: Vec<Node>,
    of_survey: HashMap<u32, u32>,
    grid: Grid,
    waiting: BinaryHeap<Reverse<(Priority, u32)>>,
    coarse: Option<CoarseGraph>,
    focus: Option<Vec3>,
    reachable: Reachable,
    /// The ground that a walker could stand on, and that which was found, in m².
    walkable: f32,
    area: f32,
    /// The work that it may do, and that it has done.
    allowed: u32,
    spent: u32,
}

impl<'a> Reach<'a> {
    /// Nothing yet, on a level with so many m² of `walkable` ground.
    pub(super) fn new(tracer: GroundTracer<'a>, walkable: f32, work: u32) -> Option<Self> {
        let survey = Survey::new(&tracer.level.navigator, &tracer.config).ok()?;
        Some(Self::on(survey, tracer, walkable, work))
    }

    /// Starts an empty search that reuses the survey's cache.
    pub(super) fn anew(self) -> Self {
        Self::on(self.survey, self.tracer, self.walkable, self.allowed)
    }

    fn on(survey: Survey, tracer: GroundTracer<'a>, walkable: f32, allowed: u32) -> Self {
        Self {
            coarse: CoarseGraph::for_level(walkable, survey.spacing(), tracer),
            grid: Grid::new(4.0 * survey.spacing()),
            starts: Vec::new(),
            spots: Vec::new(),
            nodes: Vec::new(),
            of_survey: HashMap::new(),
            waiting: BinaryHeap::new(),
            focus: None,
            reachable: Reachable::default(),
            area: 0.0,
            spent: 0,
            tracer,
            survey,
            walkable,
            allowed,
        }
    }

    /// The distance between spots beside walls and edges, in metres.
    pub(super) fn spacing(&self) -> f32 {
        self.survey.spacing()
    }

    /// Every spot that has been found, explored or not.
    pub(super) fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub(super) fn spot(&self, index: u32) -> Spot {
        self.spots[index as usize]
    }

    /// About how much ground has been found, in m².
    pub(super) fn area(&self) -> f32 {
        self.area
    }

    /// Whether the work ran out before every spot was explored.
    pub(super) fn is_cut_short(&self) -> bool {
        self.waiting.iter().any(|&Reverse((_, spot))| !self.is_explored(spot))
    }

    /// The spot of a walker that stands so, if it has one. A new one is explored in its turn.
    pub(super) fn enter(&mut self, footing: Footing) -> Option<u32> {
        let surveyed = self.survey.enter(footing.feet, footing.up, footing.body)?;
        Some(self.spot_of(surveyed, Priority::Beyond))
    }

    /// Adds a way that a walker has made.
    pub(super) fn join(&mut self, from: u32, to: u32) {
        self.nodes[from as usize].ways.push(to);
        if self.is_reachable(from) && !self.is_reachable(to) {
            self.mark_reachable(vec![to]);
        }
    }

    /// Explores what is new, and tells `progress` about what share of all is done.
    pub(super) fn explore(&mut self, progress: &mut dyn FnMut(f32)) {
        while let Some(&Reverse((priority, index))) = self.waiting.peek() {
            let allowed = match priority {
                Priority::Coarse => u32::MAX,
                Priority::Focus => self.allowed + self.allowed / 2,
                Priority::Beyond | Priority::Rest => self.allowed,
            };
            if self.spent >= allowed {
                break;
            }
            self.waiting.pop();
            self.explore_spot(index, priority);
            if index.is_multiple_of(64) {
                let (found, spent) =
                    (self.area / self.walkable, self.spent as f32 / self.allowed as f32);
                progress(match self.coarse {
                    Some(_) => 0.3 * found.min(1.0) + 0.7 * spent,
                    None => found.max(spent),
                });
            }
        }
    }

    /// The spots that `from` has a way to.
    pub(super) fn next(&self, from: u32) -> impl Iterator<Item = u32> + use<'_> {
        self.nodes[from as usize].ways.iter().copied()
    }

    /// The spots within `reach` metres of `point`.
    pub(super) fn near(&self, point: Vec3, reach: f32) -> Vec<u32> {
        /// Beyond this many spacings, looking at every spot is quicker than at every cell.
        const WIDE: f32 = 60.0;
        if reach < WIDE * self.spacing() {
            return self.grid.near(point, reach).collect();
        }
        let spots = (0..).zip(self.spots());
        spots.filter(|(_, spot)| spot.position.distance(point) <= reach).map(|it| it.0).collect()
    }

    pub(super) fn strays(&self) -> Vec<Stray> {
        let own = |stray: &anyup::nav::Stray| {
            Some(Stray { from: *self.of_survey.get(&stray.from)?, position: stray.position })
        };
        self.survey.strays().iter().filter_map(own).collect()
    }

    fn is_explored(&self, spot: u32) -> bool {
        self.nodes[spot as usize].is_explored
    }

    fn explore_spot(&mut self, index: u32, priority: Priority) {
        let node = &mut self.nodes[index as usize];
        match (std::mem::replace(&mut node.is_explored, true), node.surveyed) {
            (true, _) => {}
            (false, None) if priority == Priority::Coarse => self.stride_from(index),
            (false, None) => {
                self.spent += ENTRY_WORK;
                let Spot { position, up, carrier, .. } = self.spot(index);
                if let Some(surveyed) = self.survey.enter(position, up, carrier) {
                    let fine = self.spot_of(surveyed, priority);
                    self.join_both(index, fine);
                    self.explore_spot(fine, priority);
                }
            }
            (false, Some(_)) if self.hand_to_coarse(index) => self.spent += OPEN_WORK,
            (false, Some(surveyed)) => self.follow_graph(index, surveyed, priority),
        }
    }

    fn follow_graph(&mut self, index: u32, surveyed: u32, priority: Priority) {
        let spot = self.spot(index);
        self.spent += if spot.is_open { OPEN_WORK } else { TIGHT_WORK };
        let is_beyond =
            priority == Priority::Beyond && !self.is_on_coarse_graph(spot.position, spot.up);
        self.survey.explore(surveyed);
        for way in self.survey.ways(surveyed).to_vec() {
            let priority = if is_beyond || way.by_air { Priority::Beyond } else { Priority::Rest };
            let to = self.spot_of(way.to, priority);
            self.join(index, to);
        }
    }

    fn spot_of(&mut self, surveyed: u32, priority: Priority) -> u32 {
        if let Some(&index) = self.of_survey.get(&surveyed) {
            return index;
        }
        let anyup::nav::Spot { position, up, is_open, carrier, .. } =
            self.survey.spots()[surveyed as usize];
        let width = self.spacing() * if is_open { 2.0 } else { 1.0 };
        let index = self.add(Spot { position, up, is_open, carrier, width }, Some(priority));
        self.nodes[index as usize].surveyed = Some(surveyed);
        self.of_survey.insert(surveyed, index);
        index
    }

    /// A spot with no `priority` needs no exploring.
    fn add(&mut self, spot: Spot, priority: Option<Priority>) -> u32 {
        let index = self.spots.len() as u32;
        self.spots.push(spot);
        self.reachable.marks.push(false);
        self.nodes.push(Node { is_explored: priority.is_none(), ..Node::default() });
        self.grid.insert(index, spot.position);
        self.area += spot.width * spot.width;
        let priority = priority.map(|priority| match priority {
            Priority::Coarse => priority,
            _ if self.is_in_focus(spot.position) => Priority::Focus,
            _ => priority,
        });
        self.waiting.extend(priority.map(|priority| Reverse((priority, index))));
        index
    }

    fn join_both(&mut self, one: u32, other: u32) {
        self.join(one, other);
        self.join(other, one);
    }
}

//! Following a road until it closes, and trying side roads and jumps where it does not.

use std::f32::consts::PI;

use super::DeadEnd;
use super::station::Station;
use crate::frame::direction::angle;
use crate::track::{Foot, Probe, Stop};

/// Bounds the search: about 120 km of a road that is 24 m wide.
const MOST_STATIONS: usize = 20_000;
/// A road is lost after this many strides with no edge on either side.
const OPEN_GROUND: f32 = 60.0;
/// A station meets only those that are more than this many widths back along its own trail.
const RECENT: f32 = 2.0;

/// What a search found.
pub(super) struct Trail {
    pub(super) stations: Vec<Station>,
    /// Why it ends, unless it is a circuit.
    pub(super) end: Option<DeadEnd>,
}

impl Trail {
    fn length(&self) -> f32 {
        self.stations.last().map_or(0.0, |last| last.distance - self.stations[0].distance)
    }

    /// Whether it is long enough to race on, and longer than it is wide.
    pub(super) fn is_a_route(&self, probe: &Probe) -> bool {
        let width = self.stations.iter().map(|station| station.width).fold(f32::MAX, f32::min);
        self.length() > (1.5 * width).max(4.0 * probe.stride())
    }
}

/// A depth-first search of the roads from one start.
pub(super) struct Search<'a> {
    pub(super) probe: Probe<'a>,
    /// From the start to where the search is now.
    pub(super) path: Vec<Station>,
    /// The stations of roads that led nowhere.
    abandoned: Vec<Station>,
}

impl<'a> Search<'a> {
    /// The first circuit that can be reached from `foot`, or else the longest road.
    pub(super) fn run(foot: Foot, probe: Probe<'a>) -> Trail {
        let mut longest = Trail { stations: Vec::new(), end: Some(DeadEnd::OpenGround) };
        let Some(first) = Station::first(foot, &probe) else { return longest };
        let mut search = Self { probe, path: vec![first], abandoned: Vec::new() };
        loop {
            let end = match search.follow() {
                Ok(stations) => return Trail { stations, end: None },
                Err(end) => end,
            };
            if end == DeadEnd::Rim && search.has_room() && search.jump() {
                continue;
            }
            let length = search.path.last().map_or(0.0, |last| last.distance);
            if longest.stations.is_empty() || length > longest.length() {
                longest = Trail { stations: search.path.clone(), end: Some(end) };
            }
            if !search.has_room() || !search.back_up() {
                return longest;
            }
        }
    }

    fn has_room(&self) -> bool {
        self.path.len() + self.abandoned.len() < MOST_STATIONS
    }

    pub(super) fn last(&self) -> Station {
        self.path[self.path.len() - 1]
    }

    /// Follows the road until it meets its own trail, and returns that circuit.
    fn follow(&mut self) -> Result<Vec<Station>, DeadEnd> {
        let fork = self.last().distance;
        while let Some(next) = self.last().advance(&self.probe).filter(|_| self.has_room()) {
            if next.open_for > OPEN_GROUND * self.probe.stride() {
                self.cut_back(self.path.iter().rposition(|it| it.open_for == 0.0).unwrap_or(0));
                return Err(DeadEnd::OpenGround);
            }
            let old =
                self.path.partition_point(|it| it.distance < next.distance - RECENT * next.width);
            let meeting = |(index, old): (usize, &Station)| Some((index, self.meets(&next, old)?));
            match self.path[..old].iter().enumerate().find_map(meeting) {
                Some((index, Meeting::Along { aside })) => return Ok(self.close(index, aside)),
                Some((index, Meeting::Against)) => {
                    // It has turned round in a wide end, which is its furthest place from here.
                    let away = |at: &usize| self.path[*at].foot.point.distance(next.foot.point);
                    let end = (index..self.path.len()).max_by(|a, b| away(a).total_cmp(&away(b)));
                    self.cut_back(end.unwrap_or(index));
                    return Err(DeadEnd::Wall);
                }
                None => {}
            }
            let is_clear_of_fork = next.distance > fork + RECENT * next.width;
            if is_clear_of_fork && self.abandoned.iter().any(|old| self.meets(&next, old).is_some())
            {
                return Err(DeadEnd::Wall);
            }
            self.path.push(next);
        }
        let stop = self.go_straight(2.0 * self.last().width);
        Err(if stop == Stop::Rim { DeadEnd::Rim } else { DeadEnd::Wall })
    }

    /// Adds stations straight ahead for `length` metres, or up to an edge.
    fn go_straight(&mut self, length: f32) -> Stop {
        let step = self.last().step(&self.probe);
        for _ in 0..libm::ceilf(length / step) as usize {
            let walk = self.probe.walk(self.last().foot, step);
            if walk.length > 0.0 {
                self.path.push(self.last().then(walk.end));
            }
            if walk.met_an_edge() {
                return walk.stop;
            }
        }
        Stop::Reach
    }

    /// Abandons the path after the station at `index`.
    fn cut_back(&mut self, index: usize) {
        self.abandoned.extend(self.path.drain(index + 1..));
    }

    /// Goes back to the last place with another way on, and takes that.
    fn back_up(&mut self) -> bool {
        while self.path.len() > 1 {
            let was_a_landing = self.last().by_air;
            self.cut_back(self.path.len() - 2);
            if (was_a_landing && self.jump())
                || (self.path.len().is_multiple_of(2) && self.turn_off())
            {
                return true;
            }
        }
        false
    }

    /// Turns into a side road that has not been tried, if there is one here.
    fn turn_off(&mut self) -> bool {
        /// A side road is at least this many widths long.
        const SHORTEST: f32 = 2.0;
        let (here, probe) = (self.last(), self.probe);
        let side_road = here.openings(&probe).find(|way| {
            way.feel.met_an_edge() | (way.feel.stop == Stop::Reach)
                && way.feel.length > SHORTEST * here.width
                && self.explored(way.feel.end, here.width).next().is_none()
                && here.passable(way.angle, way.feel, &probe) > SHORTEST * here.width
        });
        let Some(way) = side_road else { return false };
        // It walks far enough that this way counts as tried, whatever comes of it.
        self.path.pop();
        self.path.push(Station { foot: here.foot.turned(way.angle), ..here });
        let index = self.path.len() - 1;
        self.go_straight(way.feel.length - 0.7 * here.width);
        self.path[index] = here;
        self.abandoned.push(Station { foot: way.feel.end.turned(0.5 * PI), ..here });
        self.path.len() > index + 1
    }

    /// The stations so far that are on the same part of the deck as `foot`.
    pub(super) fn explored(&self, foot: Foot, width: f32) -> impl Iterator<Item = &Station> {
        self.path.iter().chain(&self.abandoned).filter(move |old| {
            let apart = foot.point - old.foot.point;
            let height = apart.dot((foot.up() + old.foot.up()).normalize_or_zero()).abs();
            apart.length() < 0.75 * width.max(old.width)
                && height < self.probe.stride()
                && (old.is_in_pipe || foot.up().dot(old.foot.up()) > -0.5)
        })
    }

    /// Whether `new` stands abreast of `old`, on the same road.
    fn meets(&self, new: &Station, old: &Station) -> Option<Meeting> {
        let (apart, probe) = (old.foot.point - new.foot.point, &self.probe);
        let step = new.step(probe).max(old.step(probe));
        if apart.length_squared() > new.width * new.width
            || apart.dot(new.foot.heading()).abs() > 0.6 * step
        {
            return None;
        }
        let round = angle(new.foot.up(), old.foot.up()) * new.width / PI;
        let across = apart.dot(new.foot.frame.right());
        let asides = if new.is_in_pipe { [round, -round] } else { [across; 2] };
        let aside = asides.into_iter().find(|&aside| {
            (new.is_in_pipe || aside.abs() < 0.4 * new.width)
                && probe.shifted(new.foot, aside).is_some_and(|foot| {
                    let miss = crate::frame::direction::flatten(
                        old.foot.point - foot.point,
                        foot.heading(),
                    );
                    miss.length() < (0.1 * new.width).max(probe.pace())
                        && foot.up().dot(old.foot.up()) > 0.7
                })
        })?;
        match new.foot.heading().dot(old.foot.heading()) {
            cos if cos > 0.95 => Some(Meeting::Along { aside }),
            cos if cos < -0.95 => Some(Meeting::Against),
            _ => None,
        }
    }

    /// The circuit from the station at `index` to the last, whose end is eased `aside` metres to
    /// the right to meet its beginning.
    fn close(&self, index: usize, aside: f32) -> Vec<Station> {
        /// The slope at which it moves over.
        const EASE: f32 = 0.08;
        let mut circuit = self.path[index..].to_vec();
        let end = self.last().distance;
        for station in circuit.iter_mut().rev() {
            let left = aside.abs() - EASE * (end - station.distance);
            if left <= 0.0 {
                break;
            }
            station.foot =
                self.probe.shifted(station.foot, left.copysign(aside)).unwrap_or(station.foot);
        }
        circuit
    }
}

/// How a station stands to an earlier one that it is abreast of.
#[derive(Clone, Copy)]
enum Meeting {
    /// They head the same way, and the earlier one is this many metres to the right.
    Along {
        aside: f32,
    },
    Against,
}

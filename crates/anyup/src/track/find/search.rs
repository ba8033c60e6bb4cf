//! Following a road until it closes, and trying side roads and jumps where it does not.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use super::DeadEnd;
use super::station::Station;
use super::trail::{Trail, end_of_road, within};
use crate::track::{Foot, Probe, Stop};

/// Bounds the search: about 120 km of a road that is 24 m wide.
const MOST_STATIONS: usize = 20_000;
/// A road is lost after this many strides with no edge on either side.
const OPEN_GROUND: f32 = 60.0;
/// A station meets only those that are more than this many widths back along its own trail.
const RECENT: f32 = 2.0;
/// Two roads that cross at a slant run together for less than this many widths.
pub(super) const TOGETHER: f32 = 4.0;

/// A depth-first search of the roads from one start.
pub(super) struct Search<'a> {
    pub(super) probe: Probe<'a>,
    /// From the start to where the search is now.
    pub(super) path: Vec<Station>,
    /// The stations of roads that led nowhere.
    abandoned: Vec<Station>,
    /// How much further it may go, in metres.
    pub(super) range: f32,
}

impl<'a> Search<'a> {
    /// The first circuit that can be reached from `foot`, or else the longest road. It looks for
    /// one of up to `longest` metres.
    pub(super) fn run(foot: Foot, probe: Probe<'a>, longest: f32) -> Trail {
        /// With its wrong turns, it may go this many times as far as the road is long.
        const DETOURS: f32 = 2.0;
        let mut best = Trail { stations: Vec::new(), end: Some(DeadEnd::OpenGround) };
        let Some(first) = Station::first(foot, &probe, longest) else { return best };
        let range = DETOURS * longest + TOGETHER * first.width;
        let mut search = Self { probe, path: vec![first], abandoned: Vec::new(), range };
        loop {
            let end = match search.follow().map(|stations| Trail { stations, end: None }) {
                Ok(circuit) if circuit.is_round_open_ground() => DeadEnd::OpenGround,
                Ok(circuit) => return circuit,
                Err(end) => end,
            };
            if end == DeadEnd::Rim && search.jump() {
                continue;
            }
            search.back_to_the_road(end, &mut best);
            if !search.has_room() || !search.back_up() {
                return best;
            }
        }
    }

    /// The path has come to an `end`. Keeps the part that is road as the `best`, if it is longer
    /// than that. What has strayed far beyond the road is abandoned. A landing just past the road
    /// stays on the path, so that `back_up` tries another jump in its place.
    fn back_to_the_road(&mut self, end: DeadEnd, best: &mut Trail) {
        let last = end_of_road(&self.path);
        let (distance, next) = (self.path[last].distance, self.path.get(last + 1).copied());
        if best.stations.is_empty() || distance - self.path[0].distance > best.length() {
            let cause =
                |next: Station| if next.by_air { DeadEnd::Rim } else { DeadEnd::OpenGround };
            let end = Some(next.map_or(end, cause));
            *best = Trail { stations: self.path[..=last].to_vec(), end };
        }
        if let Some(next) = next
            && self.last().distance - distance > OPEN_GROUND * self.probe.stride()
        {
            self.cut_back(last + usize::from(next.by_air));
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.range > 0.0 && self.path.len() + self.abandoned.len() < MOST_STATIONS
    }

    pub(super) fn last(&self) -> Station {
        self.path[self.path.len() - 1]
    }

    /// Follows the road until it runs along its own trail, and returns that circuit.
    fn follow(&mut self) -> Result<Vec<Station>, DeadEnd> {
        // How far it has run along a trail, and where it last met that.
        let (mut together, mut met) = (0f32, None);
        while let Some(next) = self.last().advance(&self.probe).filter(|_| self.has_room()) {
            if next.open_for > OPEN_GROUND * self.probe.stride() {
                return Err(DeadEnd::OpenGround);
            }
            let (meeting, step) = (self.meeting(&next), next.step(&self.probe));
            together = (together + if meeting.is_some() { step } else { -step }).max(0.0);
            met = meeting.map(|it| (it, self.path.len())).or(met).filter(|_| together > 0.0);
            self.path.push(next);
            self.range -= step;
            if together > TOGETHER * next.width {
                break;
            }
        }
        match met {
            Some((Meeting::Along { index, aside }, end)) => Ok(self.close(index..end, aside)),
            Some((Meeting::Against { index }, end)) => {
                // It has turned round in a wide end, which is its furthest place from here.
                let away = |at: usize| self.path[at].foot.point.distance(self.path[end].foot.point);
                let turn = (index..end).max_by(|&a, &b| away(a).total_cmp(&away(b)));
                self.cut_back(turn.unwrap_or(index));
                Err(DeadEnd::Wall)
            }
            Some((Meeting::Abandoned, _)) if together > self.last().width => Err(DeadEnd::Wall),
            _ => match self.go_straight(2.0 * self.last().width) {
                Stop::Rim => Err(DeadEnd::Rim),
                _ => Err(DeadEnd::Wall),
            },
        }
    }

    /// The first station of all so far that `new` stands abreast of, on the same road.
    fn meeting(&self, new: &Station) -> Option<Meeting> {
        let older = self.path.partition_point(|it| it.distance < new.distance - RECENT * new.width);
        let on_path =
            within(&self.path[..older], new.foot.point, new.width).find_map(|(index, old)| {
                let aside = new.abreast_of(old, &self.probe)?;
                let is_along = new.foot.heading().dot(old.foot.heading()) > 0.0;
                Some(if is_along {
                    Meeting::Along { index, aside }
                } else {
                    Meeting::Against { index }
                })
            });
        let is_abandoned =
            || self.abandoned.iter().any(|old| new.abreast_of(old, &self.probe).is_some());
        on_path.or_else(|| is_abandoned().then_some(Meeting::Abandoned))
    }

    /// Adds stations straight ahead for `length` metres, or up to an edge.
    fn go_straight(&mut self, length: f32) -> Stop {
        let step = self.last().step(&self.probe);
        for _ in 0..libm::ceilf(length / step) as usize {
            let walk = self.probe.walk(self.last().foot, step);
            let is_on_a_road = self.last().is_road_at(walk.end, &self.probe);
            let next = Station { is_on_a_road, ..self.last().followed_by(walk.end) };
            // The very edge takes the place of a station that is just before it.
            if walk.length < 0.5 * step && self.path.len() > 1 && !self.last().by_air {
                let last = self.path.len() - 1;
                self.path[last] = next;
            } else if walk.length > 0.0 {
                self.path.push(next);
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
        let has_edges = |angle: f32| {
            [0.6, 1.0].into_iter().any(|share| {
                let inside = probe.walk(here.foot.turned(angle), share * SHORTEST * here.width);
                here.is_road_at(inside.end, &probe)
            })
        };
        let side_road = here.openings(&probe).find(|way| {
            way.walk.stop != Stop::Curl
                && way.walk.length > SHORTEST * here.width
                && self.explored(way.walk.end, here.width).next().is_none()
                && here.passable(way.angle, way.walk, &probe) > SHORTEST * here.width
                && has_edges(way.angle)
        });
        let Some(way) = side_road else { return false };
        self.path.pop();
        self.path.push(Station { foot: here.foot.turned(way.angle), ..here });
        let index = self.path.len() - 1;
        self.go_straight(way.walk.length - 0.7 * here.width);
        self.path[index] = here;
        // Mark the far end as explored. It is turned by 90°, so that `meeting` never matches it.
        self.abandoned.push(Station { foot: way.walk.end.turned(FRAC_PI_2), ..here });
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

    /// The circuit of this `part` of the path, whose end is eased `aside` metres to the right to
    /// meet its beginning.
    fn close(&self, part: Range<usize>, aside: f32) -> Vec<Station> {
        /// The slope at which it moves over.
        const EASE: f32 = 0.08;
        let mut circuit = self.path[part.clone()].to_vec();
        let end = self.path[part.end].distance;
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

/// An earlier station that a new one is abreast of.
#[derive(Clone, Copy)]
enum Meeting {
    /// It is at this index of the path, heads the same way, and is so many metres to the right.
    Along {
        index: usize,
        aside: f32,
    },
    /// It is at this index of the path, and heads the other way.
    Against {
        index: usize,
    },
    Abandoned,
}

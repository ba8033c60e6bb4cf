//! Short cuts and pit lanes: lines that leave a route and join it again.

use super::Route;
use super::join::{Stretch, join};
use crate::frame::Pose;
use crate::track::TrackError;

/// Another way to cover a stretch of the main line.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Branch {
    /// As it was given.
    pub(super) line: Route,
    /// Where it leaves the main line.
    pub(super) fork: f32,
    /// How many metres of the main line it stands in for.
    pub(super) span: f32,
    /// The whole course by way of it. On a circuit, this begins at the fork.
    lap: Route,
}

impl Branch {
    pub(super) fn new(main: &Route, line: Route, fork: f32, span: f32) -> Self {
        let start = if main.closed { fork } else { 0.0 };
        let parts = [
            Stretch { route: main, from: start, to: fork },
            Stretch { route: &line, from: 0.0, to: line.length() },
            Stretch { route: main, from: fork + span, to: start + main.length() },
        ];
        let lap = join(&parts, main.closed).unwrap_or_else(|_| line.clone());
        Self { lap, line, fork, span }
    }

    pub(super) fn placed(&self, pose: Pose, main: &Route) -> Self {
        Self::new(main, self.line.placed(pose), self.fork, self.span)
    }
}

impl Route {
    /// The most branches that a route may have.
    pub(crate) const MOST_BRANCHES: usize = 64;

    /// This route with another way round a part of it: a short cut or a pit lane. The `branch` is
    /// an open route that begins and ends near this one. It may span the starting line. A route may
    /// have up to 64 branches.
    pub fn with_branch(mut self, branch: Route) -> Result<Self, TrackError> {
        /// An end that lies beside the route is joined to it over this many times that distance.
        const TAPER: f32 = 3.0;
        if self.branches.len() == Self::MOST_BRANCHES {
            return Err(TrackError::TooManyBranches);
        }
        let [first, last] = [0.0, branch.length()].map(|end| self.nearest_match(branch.point(end)));
        let (from, to) = (first.distance, last.distance);
        let between = if self.closed { self.wrap(to - from) } else { to - from };
        let (fork, merge) = (from - TAPER * first.cost, from + between + TAPER * last.cost);
        let span = if self.closed { merge - fork } else { self.wrap(merge) - self.wrap(fork) };
        if branch.closed || between <= 0.0 || (self.closed && span >= self.length()) {
            return Err(TrackError::StrayBranch);
        }
        self.branches.push(Branch::new(&self, branch.main_line(), self.wrap(fork), span));
        Ok(self)
    }

    /// Its branches, in the order in which they were added. They are numbered from 0.
    pub fn branches(&self) -> impl ExactSizeIterator<Item = &Route> {
        self.branches.iter().map(|branch| &branch.line)
    }

    /// This route with no branches and no carrier.
    pub(crate) fn main_line(&self) -> Self {
        Self { branches: Vec::new(), carrier: None, ..self.clone() }
    }

    /// The whole course by way of a `branch`. With none, or with one that it does not have, that
    /// is its main line.
    pub(crate) fn way(&self, branch: Option<u32>) -> Way<'_> {
        let branch = branch.and_then(|number| Some((number, self.branches.get(number as usize)?)));
        Way { main: self, branch }
    }

    /// The way by each of its branches.
    pub(crate) fn detours(&self) -> impl Iterator<Item = Way<'_>> {
        (0..).zip(&self.branches).map(|branch| Way { main: self, branch: Some(branch) })
    }
}

/// A whole course: the main line of a route, or that with one branch taken.
///
/// A *distance* is in metres along this course. *Progress* is in metres of the main line, so that
/// ships on different ways can be ranked: a branch counts as the stretch that it stands in for.
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    main: &'a Route,
    branch: Option<(u32, &'a Branch)>,
}

/// How a course is measured: where the fork is, how far the merge is from that, and a whole lap.
#[derive(Clone, Copy)]
struct Scale {
    fork: f32,
    span: f32,
    lap: f32,
}

impl<'a> Way<'a> {
    pub(crate) fn main(self) -> &'a Route {
        self.main
    }

    pub(crate) fn branch(self) -> Option<u32> {
        self.branch.map(|(number, _)| number)
    }

    pub(crate) fn line(self) -> &'a Route {
        self.branch.map_or(self.main, |(_, branch)| &branch.lap)
    }

    pub(crate) fn distance(self, progress: f32) -> f32 {
        self.scales().map_or(progress, |[main, own]| self.convert(progress, main, own))
    }

    pub(crate) fn progress(self, distance: f32) -> f32 {
        self.scales().map_or(distance, |[main, own]| self.convert(distance, own, main))
    }

    /// The progress at its fork, if `progress` is between there and its merge.
    pub(crate) fn fork_behind(self, progress: f32) -> Option<f32> {
        let (_, branch) = self.branch?;
        let past = progress - branch.fork;
        let past = if self.main.closed { self.main.wrap(past) } else { past };
        (0.0..branch.span).contains(&past).then_some(progress - past)
    }

    /// Where a ship at `progress` on this way would be on the `other`, had it driven as far from
    /// the fork between them. It is `None` if they do not run apart at `progress`.
    pub(crate) fn abreast(self, progress: f32, other: Self) -> Option<f32> {
        let fork = self.fork_behind(progress).or(other.fork_behind(progress))?;
        Some(other.distance(fork) + self.distance(progress) - self.distance(fork))
    }

    fn scales(self) -> Option<[Scale; 2]> {
        let (_, &Branch { fork, span, ref lap, .. }) = self.branch?;
        let main = Scale { fork, span, lap: self.main.length() };
        let span = (lap.length() - (main.lap - span)).max(f32::MIN_POSITIVE);
        Some([main, Scale { fork: if lap.closed { 0.0 } else { fork }, span, lap: lap.length() }])
    }

    fn convert(self, at: f32, from: Scale, to: Scale) -> f32 {
        let laps = if self.main.closed { libm::floorf((at - from.fork) / from.lap) } else { 0.0 };
        let past = at - from.fork - laps * from.lap;
        let within = past.max(0.0).min(from.span);
        to.fork + laps * to.lap + (past - within) + within / from.span * to.span
    }
}

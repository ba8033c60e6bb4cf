//! The line that a race follows.

use anyup::race::RaceConfig;
use anyup::track::{Route, TrackError};
use anyup::world::World;

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, Failure, Result};
use crate::pointers::{Buffer, list, output};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// Another way round a part of a route. It begins and ends near that route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupBranch {
    pub points: *const AnyupVec3,
    pub point_count: usize,
}

/// The line that a race follows. All zeros finds one from the ground and the racers' places and headings.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupRoute {
    /// A line near the middle of the deck, in driving order. It is fitted to the deck.
    pub points: *const AnyupVec3,
    pub point_count: usize,
    /// Its short cuts and pit lanes, which are numbered from 0.
    pub branches: *const AnyupBranch,
    pub branch_count: usize,
    /// The object that it moves with. With none, it goes with a deck that is one object or moves as one.
    pub carrier: AnyupHandle,
    /// Whether it ends at its last point, as a sprint does, and does not go back to its first.
    pub open: bool,
}

/// The deck at one place on a route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupDeck {
    pub point: AnyupVec3,
    /// The unit direction of travel.
    pub direction: AnyupVec3,
    /// Its normal, or zero where that is not known.
    pub up: AnyupVec3,
    /// How far it reaches to the left, or -1 where that is not known.
    pub left: f32,
    /// The same, to the right.
    pub right: f32,
}

/// What an [`AnyupRoute`] gives, in anyup's axes.
pub(crate) struct Lines {
    main: Option<Route>,
    branches: Vec<Route>,
}

impl From<TrackError> for Failure {
    fn from(error: TrackError) -> Self {
        AnyupStatus::BadValue.because(error)
    }
}

impl AnyupRoute {
    pub(crate) unsafe fn lines(&self, axes: AnyupAxes) -> Result<Lines> {
        let points =
            |first, count| axes.points_in(unsafe { list(first, count, "points") }?, "points");
        let main = match &points(self.points, self.point_count)?[..] {
            [] => None,
            line if self.open => Some(Route::open(line)?),
            line => Some(Route::closed(line)?),
        };
        let branch = |it: &AnyupBranch| Ok(Route::open(&points(it.points, it.point_count)?)?);
        let branches = unsafe { list(self.branches, self.branch_count, "branches") }?;
        Ok(Lines { main, branches: branches.iter().map(branch).collect::<Result<_>>()? })
    }
}

impl Lines {
    pub(crate) fn on_the_deck_of(self, world: &World, rules: RaceConfig) -> Result<Route> {
        let main = self.main.map_or_else(|| world.find_route(), Ok)?;
        Ok(world.fit_route(&self.branches.into_iter().try_fold(main, Route::with_branch)?, rules))
    }
}

/// Lists the points of the race's route, wherever its carrier has taken it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_route(
    world: *const AnyupWorld,
    buffer: *mut AnyupVec3,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let (points, carried) =
                (world.route().into_iter().flat_map(Route::points), world.route_pose());
            Buffer::new(buffer, capacity, count)?
                .fill(points.map(|&point| axes.vector_out(carried.point(point))))
        })
    }
}

/// Gives the deck at a `distance` along the race's route, wherever its carrier has taken it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_deck_at(
    world: *const AnyupWorld,
    distance: f32,
    deck: *mut AnyupDeck,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let none = || AnyupStatus::BadValue.because("this world has no race");
            let (route, distance) =
                (world.route().ok_or_else(none)?, axes.length_in(distance, "distance")?);
            let carried = world.route_pose();
            let edges = route.edges(distance);
            let reach = |edge: Option<f32>| edge.map_or(-1.0, |it| axes.length_out(it));
            output(deck, "deck")?.write(AnyupDeck {
                point: axes.vector_out(carried.point(route.point(distance))),
                direction: axes.direction_out(carried.vector(route.direction(distance))),
                up: axes.direction_out(carried.vector(route.up(distance).unwrap_or_default())),
                left: reach(edges.left),
                right: reach(edges.right),
            });
            Ok(())
        })
    }
}

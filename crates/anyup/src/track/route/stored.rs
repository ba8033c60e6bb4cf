//! How a route is saved.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Branch, Edges, Route, Slice};
use crate::frame::Pose;
use crate::stored::{self, NoVersion1, Saved};
use crate::surface::BodyId;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    closed: bool,
    main: StoredLine,
    branches: Vec<StoredBranch>,
    carrier: Option<(BodyId, Pose)>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    points: Vec<Vec3>,
    distances: Vec<f32>,
    profile: Vec<StoredSlice>,
}

#[derive(Serialize, Deserialize)]
struct StoredSlice {
    distance: f32,
    up: Vec3,
    left: Option<f32>,
    right: Option<f32>,
}

#[derive(Serialize, Deserialize)]
struct StoredBranch {
    line: StoredLine,
    fork: f32,
    span: f32,
}

impl Saved for Route {
    const NAME: &'static str = "Route";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = NoVersion1;

    fn store(&self) -> Stored {
        let branch = |&Branch { ref line, fork, span, .. }: &Branch| StoredBranch {
            line: StoredLine::of(line),
            fork,
            span,
        };
        Stored {
            closed: self.closed,
            main: StoredLine::of(self),
            branches: self.branches.iter().map(branch).collect(),
            carrier: self.carrier,
        }
    }

    fn upgrade(old: NoVersion1) -> Stored {
        match old {}
    }

    fn load(Stored { closed, main, branches, carrier }: Stored) -> Result<Self, String> {
        let mut route = Self { carrier, ..main.load(closed)? };
        let is_sound = |pose: Pose| pose.position.is_finite() && pose.rotation.is_normalized();
        if carrier.is_some_and(|(_, pose)| !is_sound(pose)) {
            return Err("the pose of its carrier is not a position and a unit rotation".into());
        }
        if branches.len() > Self::MOST_BRANCHES {
            return Err("it has too many branches".into());
        }
        for StoredBranch { line, fork, span } in branches {
            let lap = 0.0..=route.length();
            if !(lap.contains(&fork) && lap.contains(&span) && span > 0.0) {
                return Err("a branch does not lie along it".into());
            }
            route.branches.push(Branch::new(&route, line.load(false)?, fork, span));
        }
        Ok(route)
    }
}
stored::serde_by_saved!(Route);

impl StoredLine {
    fn of(route: &Route) -> Self {
        let slice = |&Slice { distance, up, edges: Edges { left, right } }: &Slice| StoredSlice {
            distance,
            up,
            left,
            right,
        };
        Self {
            points: route.points.clone(),
            distances: route.distances.clone(),
            profile: route.profile.iter().map(slice).collect(),
        }
    }

    fn load(self, closed: bool) -> Result<Route, String> {
        let Self { points, distances, profile } = self;
        if points.len() < 2 || !points.iter().all(|point| point.length_squared().is_finite()) {
            return Err("it does not have two or more finite points".into());
        }
        let rises = distances.is_sorted_by(|a, b| a < b && b.is_finite());
        if distances.len() != points.len() || distances[0] != 0.0 || !rises {
            return Err("its distances do not rise from 0, one for each point".into());
        }
        let slice = |StoredSlice { distance, up, left, right }| {
            let sum = distance + up.length_squared() + left.unwrap_or(0.0) + right.unwrap_or(0.0);
            sum.is_finite().then_some(Slice { distance, up, edges: Edges { left, right } })
        };
        let profile = profile.into_iter().map(slice).collect::<Option<_>>();
        let profile = profile.ok_or("what it knows of its deck is not finite")?;
        Ok(Route::bare(points, distances, closed).with_profile(profile))
    }
}

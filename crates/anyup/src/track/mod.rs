//! Tracks built from a few points, and the routes that races follow.
//!
//! ```
//! use anyup::track::{Track, TrackConfig, TrackPoint};
//! use anyup::{frame::Pose, glam::Vec3, surface::Bodies};
//!
//! let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
//! let points = corners.map(|corner| TrackPoint::at(corner * 100.0).with_bank(Some(20.0)));
//! let track = Track::new(&TrackConfig::default(), &points)?;
//! assert!((track.route().length() - 628.3).abs() < 0.5);
//!
//! let mut bodies = Bodies::default();
//! for body in track.bodies(Pose::IDENTITY) {
//!     bodies.add(body);
//! }
//! # Ok::<(), anyup::track::TrackError>(())
//! ```

mod config;
mod find;
mod probe;
mod ribs;
mod route;
mod spline;
mod strips;

pub use config::{Section, TrackConfig, TrackPoint};
pub use find::DeadEnd;
pub use probe::RouteConfig;
pub(crate) use probe::{EdgeRule, Foot, Landing, Probe, Stop, Walk, Walls};
pub use route::{Edges, Route};
pub(crate) use route::{Slice, Way};
pub use strips::{Part, Strip};

use glam::Vec3;

use crate::config::{Config, ConfigError};
use crate::frame::Pose;
use crate::surface::{Body, MeshError, Shape, Terrain, TriMesh};

/// Why points could not be made into a track or a route. Points are counted from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrackError {
    /// There are not enough different points.
    #[error("it needs at least {needed} different points, but has {found}")]
    TooFewPoints {
        /// How many there are.
        found: usize,
        /// How many there must be.
        needed: usize,
    },
    /// A point of a route is NaN or infinite.
    #[error("point {point} is not at a finite position")]
    NotFinite {
        /// Its index.
        point: usize,
    },
    /// Two neighbouring points of a track are at one place.
    #[error("points {point} and {next} are at the same place; remove one of them")]
    Repeated {
        /// The index of the first.
        point: usize,
        /// The index of the second.
        next: usize,
    },
    /// No route could be found on the mesh.
    #[error("at ({:.1}, {:.1}, {:.1}), {cause}", position.x, position.y, position.z)]
    NoRoute {
        /// Where the search ended.
        position: Vec3,
        /// Why it could not go on.
        cause: DeadEnd,
    },
    /// A branch does not leave its route and join it further on.
    #[error("a branch must be an open line that leaves the route and joins it further on")]
    StrayBranch,
    /// A route has as many branches as it may.
    #[error("a route may have at most {} branches", Route::MOST_BRANCHES)]
    TooManyBranches,
    /// A setting of one point is out of range.
    #[error("point {point}: {problem}")]
    Point {
        /// Its index.
        point: usize,
        /// What is wrong.
        problem: ConfigError,
    },
    /// A setting of the track is out of range.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The track is too large to be held in `f32`.
    #[error(transparent)]
    Mesh(#[from] MeshError),
}

/// A deck and rails along a spline, with its route.
#[derive(Clone, Debug)]
pub struct Track {
    strips: Vec<Strip>,
    /// The whole track, and then each kind of patch once more, lying flush with it.
    shapes: Vec<(Shape, Terrain)>,
    route: Route,
}

impl Track {
    /// Builds the track that passes through `points`.
    pub fn new(config: &TrackConfig, points: &[TrackPoint]) -> Result<Self, TrackError> {
        config.validate()?;
        let points = checked(points, config.closed)?;
        let ribs = ribs::ribs(config, points);
        let strips = strips::strips(config, points, &ribs);
        let mut shapes = vec![(shape_of(&strips)?, Terrain::default())];
        for strip in &strips {
            if let Part::Patch(terrain) = strip.part {
                shapes.push((shape_of(std::slice::from_ref(strip))?, terrain));
            }
        }
        let line: Vec<Vec3> = ribs.iter().map(|rib| rib.point).collect();
        let route = Route::new(&line, config.closed)?;
        let profile = ribs.iter().map(|rib| (rib.point, rib.up, rib.edges()));
        Ok(Self { strips, shapes, route: route.with_profile(Slice::along(profile)) })
    }

    /// The line along the middle of its deck.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Its triangles, for drawing.
    pub fn strips(&self) -> &[Strip] {
        &self.strips
    }

    /// What to add to a surface for it to stand at `pose`: first the whole track, then one body
    /// for each kind of pad or patch.
    pub fn bodies(&self, pose: Pose) -> impl ExactSizeIterator<Item = Body> {
        let body = move |(shape, terrain): &(Shape, Terrain)| {
            Body::new(shape.clone(), pose).with_terrain(*terrain)
        };
        self.shapes.iter().map(body)
    }
}

/// The points to build from. A closed track may end with its first point once more.
fn checked(points: &[TrackPoint], closed: bool) -> Result<&[TrackPoint], TrackError> {
    /// Points nearer than this, in metres, have no direction between them.
    const APART: f32 = 1e-3;
    let coincide = |a: &TrackPoint, b: &TrackPoint| a.position.distance(b.position) < APART;
    for (index, point) in points.iter().enumerate() {
        point.validate().map_err(|problem| TrackError::Point { point: index, problem })?;
        if points.get(index + 1).is_some_and(|next| coincide(point, next)) {
            return Err(TrackError::Repeated { point: index, next: index + 1 });
        }
    }
    let points = match points {
        [first, .., last] if closed && coincide(first, last) => &points[..points.len() - 1],
        _ => points,
    };
    let needed = if closed { 3 } else { 2 };
    if points.len() < needed {
        return Err(TrackError::TooFewPoints { found: points.len(), needed });
    }
    Ok(points)
}

fn shape_of(strips: &[Strip]) -> Result<Shape, MeshError> {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for strip in strips {
        let first = positions.len() as u32;
        positions.extend(&strip.positions);
        triangles.extend(strip.triangles.iter().map(|corners| corners.map(|index| first + index)));
    }
    TriMesh::new(&positions, &triangles).map(Shape::mesh)
}

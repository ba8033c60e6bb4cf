//! Sowing: where blades grow, and how each stands.

mod arrange;
mod dice;
mod scatter;
mod vary;

pub(super) use scatter::area;

use glam::Vec3;

use super::{GrassConfig, Lawn};
use crate::config::{Config, ConfigError};
use crate::frame::Pose;
use crate::frame::direction::angle;
use crate::gravity::Gravity;
use crate::surface::Shape;
use arrange::Seeds;
use dice::Dice;
use scatter::Place;

/// Over this many degrees below `max_slope`, grass dwindles to nothing.
const SLOPE_FADE: f32 = 5.0;

/// Why a lawn could not be sown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SowError {
    /// There would be more than [`Lawn::MAX_BLADES`]. Nothing large was allocated.
    #[error(
        "{blades:.0} blades of grass are more than the limit of {}; lower the density or sow a smaller area",
        Lawn::MAX_BLADES
    )]
    TooManyBlades {
        /// How many were asked for.
        blades: f64,
    },
    /// The shape's size or the pose is NaN or infinite.
    #[error("grass cannot be sown on a shape whose size or place is not finite")]
    NotFinite,
    /// The paint is shorter than the mesh's list of positions.
    #[error("the mesh uses vertex {vertex}, but only {painted} vertices are painted")]
    MissingPaint {
        /// The vertex that has no paint.
        vertex: u32,
        /// How many have.
        painted: usize,
    },
    /// A sprout's root, direction or height cannot be used.
    #[error("sprout {index} needs a finite root, a direction and a positive height")]
    BadSprout {
        /// Its place in the list.
        index: usize,
    },
    /// A setting is out of range.
    #[error(transparent)]
    Config(#[from] ConfigError),
}

/// How well grass grows somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// The share of the blades that come up, from 0 to 1.
    pub density: f32,
    /// What their height is multiplied by.
    pub height: f32,
}

impl Growth {
    /// As the config says.
    pub const FULL: Self = Self::new(1.0, 1.0);
    /// No grass.
    pub const BARE: Self = Self::new(0.0, 1.0);

    /// A share `density` of the blades, at `height` times their height.
    pub const fn new(density: f32, height: f32) -> Self {
        Self { density, height }
    }

    fn times(self, other: Self) -> Self {
        Self::new(self.density * other.density, self.height * other.height)
    }
}

/// A place where a blade may grow, in world space as the body lies when it is sown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// A point of the surface.
    pub position: Vec3,
    /// The smooth unit normal there.
    pub normal: Vec3,
}

/// A blade, tuft or flower that is planted by hand, in its body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprout {
    /// Where it grows.
    pub root: Vec3,
    /// Its direction at rest.
    pub up: Vec3,
    /// Its length, in metres.
    pub height: f32,
}

impl Sprout {
    /// At `root`, and `height` metres long along `up`, which need not be of unit length.
    pub const fn new(root: Vec3, up: Vec3, height: f32) -> Self {
        Self { root, up, height }
    }
}

/// A shape to sow, with all that makes its grass grow unevenly.
///
/// ```
/// use anyup::grass::{GrassConfig, Growth, Seedbed, Spot};
/// use anyup::{frame::Pose, surface::Shape};
///
/// let path = |spot: Spot| if spot.position.x.abs() < 1.0 { Growth::BARE } else { Growth::FULL };
/// let planet = Shape::sphere(5.0);
/// let lawn = Seedbed::new(&planet, Pose::IDENTITY).with_growth(&path).sow(&GrassConfig::meadow())?;
/// assert!(lawn.blades().all(|blade| blade.root.x.abs() >= 1.0));
/// # Ok::<(), anyup::grass::SowError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Seedbed<'a> {
    shapes: &'a [Shape],
    pose: Pose,
    gravity: Option<&'a dyn Gravity>,
    paint: &'a [Growth],
    growth: Option<&'a dyn Fn(Spot) -> Growth>,
}

impl<'a> Seedbed<'a> {
    /// All of `shape`, on a body at `pose`. A mesh is sown on the side that its triangles face.
    pub fn new(shape: &'a Shape, pose: Pose) -> Self {
        Self::compound(std::slice::from_ref(shape), pose)
    }

    /// All the `shapes` of one body at `pose`, as one lawn.
    pub fn compound(shapes: &'a [Shape], pose: Pose) -> Self {
        Self { shapes, pose, gravity: None, paint: &[], growth: None }
    }

    /// Sets the gravity that `max_slope` is measured against. Without it no ground is too steep.
    #[must_use]
    pub fn with_gravity(self, gravity: &'a dyn Gravity) -> Self {
        Self { gravity: Some(gravity), ..self }
    }

    /// Sets the growth at each of the positions that the mesh was made from, as from a painted
    /// vertex colour. It is blended across each triangle. An empty list is no paint.
    #[must_use]
    pub fn with_paint(self, paint: &'a [Growth]) -> Self {
        Self { paint, ..self }
    }

    /// Sets a function of your own that says how well grass grows at each spot.
    #[must_use]
    pub fn with_growth(self, growth: &'a dyn Fn(Spot) -> Growth) -> Self {
        Self { growth: Some(growth), ..self }
    }

    /// Sows it evenly by area. Paint, slope and your function then thin and shorten the blades.
    pub fn sow(&self, config: &GrassConfig) -> Result<Lawn, SowError> {
        let count = self.shapes.iter().map(|shape| config.blades_on(shape)).sum();
        let mut seeds = Seeds::for_count(count, self.pose, config)?;
        self.check_paint()?;
        let mut sow = |place: Place| {
            let mut dice = Dice::at(place.position, config.seed);
            let growth = place.paint.times(self.growth_at(&place, config));
            let sprout = vary::sprout(&place, growth, config, &mut dice);
            if dice.share() < growth.density && sprout.height > 0.0 && sprout.height.is_finite() {
                seeds.push(sprout);
            }
        };
        for shape in self.shapes {
            scatter::scatter(shape, self.paint, config, &mut sow);
        }
        Ok(seeds.into_lawn(self.pose, config))
    }

    fn growth_at(&self, place: &Place, config: &GrassConfig) -> Growth {
        let spot = || Spot {
            position: self.pose.point(place.position),
            normal: self.pose.vector(place.normal),
        };
        let by_slope = self.gravity.filter(|_| config.max_slope < 180.0).and_then(|gravity| {
            let spot = spot();
            let halfway_up = spot.position + spot.normal * (0.5 * config.height);
            let slope = angle(spot.normal, gravity.pull(halfway_up, None).up()?).to_degrees();
            let fade = SLOPE_FADE.min(0.5 * config.max_slope).max(f32::EPSILON);
            let thriving = ((config.max_slope - slope) / fade).clamp(0.0, 1.0);
            Some(Growth::new(thriving, 0.5 + 0.5 * thriving))
        });
        let by_function = self.growth.map_or(Growth::FULL, |growth| growth(spot()));
        by_function.times(by_slope.unwrap_or(Growth::FULL))
    }

    fn check_paint(&self) -> Result<(), SowError> {
        let painted = self.paint.len();
        let meshes = self.shapes.iter().filter_map(Shape::as_mesh).filter(|_| painted > 0);
        let used = meshes.flat_map(|mesh| (0..mesh.facets().len()).flat_map(|it| mesh.sources(it)));
        match used.max() {
            Some(vertex) if vertex as usize >= painted => {
                Err(SowError::MissingPaint { vertex, painted })
            }
            _ => Ok(()),
        }
    }
}

impl Lawn {
    /// Sows all of `shape` evenly, on a body at `pose`. A [`Seedbed`] can sow unevenly.
    pub fn sow(shape: &Shape, pose: Pose, config: &GrassConfig) -> Result<Self, SowError> {
        Seedbed::new(shape, pose).sow(config)
    }

    /// A lawn of just these `sprouts`, in an order of its own, on a body at `pose`. The settings
    /// from `density` to `max_slope` play no part.
    pub fn plant(sprouts: &[Sprout], pose: Pose, config: &GrassConfig) -> Result<Self, SowError> {
        let mut seeds = Seeds::for_count(sprouts.len() as f64, pose, config)?;
        for (index, &Sprout { root, up, height }) in sprouts.iter().enumerate() {
            let sound = root.length().is_finite() && height > 0.0 && height.is_finite();
            let up = up.try_normalize().filter(|_| sound).ok_or(SowError::BadSprout { index })?;
            seeds.push(Sprout { root, up, height });
        }
        Ok(seeds.into_lawn(pose, config))
    }
}

impl Seeds {
    /// Room for `count` blades, unless they cannot be sown.
    fn for_count(count: f64, pose: Pose, config: &GrassConfig) -> Result<Self, SowError> {
        config.validate()?;
        if !(count.is_finite() && pose.position.is_finite() && pose.rotation.is_finite()) {
            return Err(SowError::NotFinite);
        }
        if count > Lawn::MAX_BLADES as f64 {
            return Err(SowError::TooManyBlades { blades: count });
        }
        Ok(Self::with_capacity(count as usize + 1))
    }
}

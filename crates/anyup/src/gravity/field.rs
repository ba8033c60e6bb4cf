//! One gravity field: a shape, a place and a strength.

use std::fmt::Debug;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::FieldRecipe;
use crate::config::{ConfigError, settings};
use crate::frame::Pose;
use crate::frame::direction::unit;
use crate::geometry::Aabb;

/// How a point lies to a field's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearing {
    /// The unit direction against the pull, or zero where no way is better than another.
    pub up: Vec3,
    /// How far the point is from the shape, in metres; negative inside a solid.
    pub distance: f32,
}

impl Bearing {
    /// A bearing with `up`, which need not be of unit length.
    #[inline]
    pub fn new(up: Vec3, distance: f32) -> Self {
        Self { up: unit(up).unwrap_or_default(), distance }
    }

    /// The bearing of `point`, for a pull toward `nearest`.
    #[inline]
    pub fn toward(nearest: Vec3, point: Vec3) -> Self {
        Self::new(point - nearest, point.distance(nearest))
    }

    pub(super) fn inverted(self) -> Self {
        Self { up: -self.up, distance: self.distance.abs() }
    }
}

/// The form of a field, in its own frame. Implement it to add a shape of your own.
///
/// ```
/// use anyup::{glam::Vec3, gravity::{Bearing, FieldShape}};
///
/// /// Pulls toward the XZ plane from both sides.
/// #[derive(Debug)]
/// struct Sheet;
///
/// impl FieldShape for Sheet {
///     fn bearing(&self, point: Vec3) -> Bearing {
///         Bearing::toward(point.with_y(0.0), point)
///     }
/// }
/// ```
pub trait FieldShape: Debug + Send + Sync + 'static {
    /// Which way is up at `point`, and how far that is from the shape.
    fn bearing(&self, point: Vec3) -> Bearing;

    /// The same for an inverted field. By default, the opposite way.
    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        self.bearing(point).inverted()
    }

    /// A box that holds the shape. A field with bounds is not asked about points far from it.
    fn bounds(&self) -> Aabb {
        Aabb::EVERYTHING
    }

    /// How far from the shape its ground is, in metres. Beside other fields, it is as near as that.
    fn ground_distance(&self) -> f32 {
        0.0
    }

    /// What it is made of, if it is a built-in shape. A save holds any other only by reference.
    fn recipe(&self) -> Option<FieldRecipe> {
        None
    }
}

impl<S: FieldShape + ?Sized> FieldShape for Arc<S> {
    fn bearing(&self, point: Vec3) -> Bearing {
        S::bearing(self, point)
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        S::inverted_bearing(self, point)
    }

    fn bounds(&self) -> Aabb {
        S::bounds(self)
    }

    fn ground_distance(&self) -> f32 {
        S::ground_distance(self)
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        S::recipe(self)
    }
}

/// How a field weakens beyond its [`falloff_distance`](field@FieldConfig::falloff_distance).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Falloff {
    /// It does not: jumps feel the same at any height.
    #[default]
    None,
    /// Evenly, to nothing at its range.
    Linear,
    /// With the square of the distance, as real gravity does.
    InverseSquare,
}

crate::config::choices!(Falloff { None = "none", Linear = "linear", InverseSquare = "inverse_square" });

settings! {
    /// The strength and reach of a field. In a scene file each name starts with `gravity_`.
    pub struct FieldConfig {
        /// The pull, in m/s². Zero makes a weightless zone.
        strength: f32 = 9.81 => 0.0..=1e6,
        /// How far from the shape it reaches, in metres. With none, it reaches everywhere.
        range: Option<f32> = None => 0.0..=1e9,
        /// Where fields overlap, the highest priority wins, and among equals the nearest.
        priority: i32 = 0,
        /// How it weakens with distance.
        falloff: Falloff = Falloff::None,
        /// How far from the shape it keeps its full strength, in metres. For a real planet round a
        /// point, this is the radius.
        falloff_distance: f32 = 0.0 => 0.0..=1e9,
        /// Pulls outward, for the inside of a hollow world or a drum.
        inverted: bool = false,
        /// Mixes with the other blending fields of its priority, by nearness.
        blend: bool = false,
    }
    check FieldConfig::check;
}

impl FieldConfig {
    fn check(&self) -> Result<(), ConfigError> {
        match self.falloff {
            Falloff::Linear if self.range.is_none_or(|range| range <= self.falloff_distance) => {
                Err(ConfigError::new(
                    "range",
                    "must be given, and be beyond the falloff distance, for a linear falloff to end at",
                ))
            }
            Falloff::InverseSquare if self.falloff_distance <= 0.0 => Err(ConfigError::new(
                "falloff_distance",
                "must be positive for an inverse-square falloff; set it to the planet's radius",
            )),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn reach(&self) -> f32 {
        self.range.unwrap_or(f32::INFINITY)
    }

    #[inline]
    fn strength_at(&self, distance: f32) -> f32 {
        let full = self.falloff_distance;
        let share = match self.falloff {
            _ if distance <= full => 1.0,
            Falloff::None => 1.0,
            Falloff::Linear => (1.0 - (distance - full) / (self.reach() - full)).clamp(0.0, 1.0),
            Falloff::InverseSquare => (full / distance) * (full / distance),
        };
        self.strength * share
    }
}

/// A shape that pulls, somewhere in the world. Cloning shares the shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its form, in its own frame.
    pub shape: Arc<dyn FieldShape>,
    /// Where it is.
    pub pose: Pose,
    /// Its strength and reach.
    pub config: FieldConfig,
}

/// What one field does at one point.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) acceleration: Vec3,
    pub(super) distance: f32,
}

impl Field {
    /// A field of this `shape` at `pose`.
    pub fn new(shape: impl FieldShape, pose: Pose, config: FieldConfig) -> Self {
        Self { shape: Arc::new(shape), pose, config }
    }

    /// A world box that holds its shape.
    pub(crate) fn bounds(&self) -> Aabb {
        self.shape.bounds().placed(self.pose)
    }

    /// How far from its shape its ground is, in metres. For an inverted field, that is zero.
    pub(crate) fn ground_distance(&self) -> f32 {
        if self.config.inverted { 0.0 } else { self.shape.ground_distance() }
    }

    /// Whether its settings leave its shape's bearing as it is, and its strength the same everywhere.
    pub(super) fn is_plain(&self) -> bool {
        let FieldConfig { strength, priority, .. } = self.config;
        self.pose.rotation == Quat::IDENTITY
            && self.config == FieldConfig { strength, priority, ..FieldConfig::default() }
    }

    /// The acceleration of its [`sample`](Self::sample), if it [is plain](Self::is_plain).
    #[inline(always)]
    pub(super) fn plain_acceleration(&self, point: Vec3) -> Option<Vec3> {
        let Bearing { up, distance } = self.shape.bearing(point - self.pose.position);
        Some(up * -self.config.strength).filter(|it| (it.element_sum() + distance).is_finite())
    }

    /// Its pull at a world point, whatever its range, unless that is not a number.
    #[inline(always)]
    pub(super) fn sample(&self, point: Vec3) -> Option<Sample> {
        let is_turned = self.pose.rotation != Quat::IDENTITY;
        let local =
            if is_turned { self.pose.local_point(point) } else { point - self.pose.position };
        let bearing = match self.config.inverted {
            true => self.shape.inverted_bearing(local),
            false => self.shape.bearing(local),
        };
        let distance = bearing.distance.max(0.0);
        let up = if is_turned { self.pose.vector(bearing.up) } else { bearing.up };
        let acceleration = up * -self.config.strength_at(distance);
        let is_finite = (acceleration.element_sum() + bearing.distance).is_finite();
        is_finite.then_some(Sample { acceleration, distance })
    }
}

//! One rigid thing: ground, a field, a lawn, a trigger, or any mix of them.

use std::sync::Arc;

use glam::Vec3;

use super::error::finite;
use super::{Result, Trigger};
use crate::config::{Config, ConfigError};
use crate::frame::{Motion, Movement, Pose, Trajectory};
use crate::grass::{GrassConfig, Growth};
use crate::gravity::{Field, FieldConfig, FieldForm, FieldRecipe, FieldShape};
use crate::surface::{Body, Layers, Shape, Terrain};

/// One rigid thing: ground, a gravity field, a lawn, a trigger, or any mix of them. Cloning it
/// shares its mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// What a save knows it by, and [`find`](super::World::find). Names need not differ.
    pub name: String,
    /// Where it is, and how it moves by itself. If it is attached, that is in its parent's frame.
    pub trajectory: Trajectory,
    /// Its geometry in its own frame, with any scale baked in.
    pub shape: Option<Shape>,
    /// The layers that its shape is in: none, if that is not solid.
    pub layers: Layers,
    /// What its shape does to movers.
    pub terrain: Terrain,
    /// The shape of its field, if it has one.
    pub gravity: Option<Attraction>,
    /// The strength and reach of that field.
    pub gravity_config: FieldConfig,
    /// The grass on its shape.
    pub grass: Option<GrassConfig>,
    /// How well that grass grows at each vertex. If it is empty, equally everywhere.
    pub paint: Arc<[Growth]>,
    /// The volume that reports the movers in it.
    pub trigger: Option<Trigger>,
}

/// The shape of an object's field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attraction {
    /// A built-in one. A point and a surface are fitted to the object's own shape.
    Form(FieldForm),
    /// Any one, ready made.
    Shape(Arc<dyn FieldShape>),
}

impl From<FieldForm> for Attraction {
    fn from(form: FieldForm) -> Self {
        Self::Form(form)
    }
}

impl From<Arc<dyn FieldShape>> for Attraction {
    fn from(shape: Arc<dyn FieldShape>) -> Self {
        Self::Shape(shape)
    }
}

impl Attraction {
    /// The field's shape, on an object with this `ground`.
    pub fn shape(
        &self,
        ground: Option<&Shape>,
    ) -> std::result::Result<Arc<dyn FieldShape>, ConfigError> {
        match self {
            Self::Form(form) => {
                FieldRecipe { ground: ground.cloned(), ..form.clone().into() }.build()
            }
            Self::Shape(shape) => Ok(shape.clone()),
        }
    }
}

impl Default for Object {
    /// Nothing at all, at the origin.
    fn default() -> Self {
        Self {
            name: String::new(),
            trajectory: Trajectory::default(),
            shape: None,
            layers: Layers::FIRST,
            terrain: Terrain::default(),
            gravity: None,
            gravity_config: FieldConfig::default(),
            grass: None,
            paint: Arc::default(),
            trigger: None,
        }
    }
}

impl Object {
    /// Solid ground of this `shape`, at the origin.
    pub fn ground(shape: Shape) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    /// A field and nothing else, at the origin.
    pub fn field(gravity: impl Into<Attraction>) -> Self {
        Self::default().with_gravity(gravity)
    }

    /// A trigger and nothing else, at the origin.
    pub fn trigger(trigger: Trigger) -> Self {
        Self::default().with_trigger(trigger)
    }

    /// Sets its name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets where it starts.
    #[must_use]
    pub fn at(self, position: Vec3) -> Self {
        let rotation = self.trajectory.start().rotation;
        self.with_pose(Pose::new(position, rotation))
    }

    /// Sets where it starts, and how it is turned there.
    #[must_use]
    pub fn with_pose(self, pose: Pose) -> Self {
        Self { trajectory: self.trajectory.with_start(pose), ..self }
    }

    /// Has it spin, shuttle or orbit.
    #[must_use]
    pub fn with_movement(self, movement: Movement) -> Self {
        Self { trajectory: self.trajectory.with_movement(movement), ..self }
    }

    /// Sets the layers that its shape is in.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets what its shape does to movers.
    #[must_use]
    pub fn with_terrain(self, terrain: Terrain) -> Self {
        Self { terrain, ..self }
    }

    /// Gives it a field.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<Attraction>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    /// Sets the strength and reach of its field.
    #[must_use]
    pub fn with_gravity_config(self, gravity_config: FieldConfig) -> Self {
        Self { gravity_config, ..self }
    }

    /// Grows grass on its shape.
    #[must_use]
    pub fn with_grass(self, grass: GrassConfig) -> Self {
        Self { grass: Some(grass), ..self }
    }

    /// Gives it a trigger.
    #[must_use]
    pub fn with_trigger(self, trigger: Trigger) -> Self {
        Self { trigger: Some(trigger), ..self }
    }

    /// Whether it has grass, and a lawn that was sown for `other` is its own too.
    pub(super) fn grows_as(&self, other: &Self) -> bool {
        let shapes = self.shape.as_ref().zip(other.shape.as_ref());
        self.grass.zip(other.grass).is_some_and(|(own, other)| own.sows_like(&other))
            && shapes.is_some_and(|(own, other)| own.is_same(other))
            && (Arc::ptr_eq(&self.paint, &other.paint) || self.paint == other.paint)
    }

    pub(super) fn body(&self, motion: Motion) -> Option<Body> {
        let shape = self.shape.clone().filter(|_| self.layers != Layers::NONE)?;
        let body = Body::new(shape, motion.now).with_layers(self.layers).with_terrain(self.terrain);
        Some(Body { motion, ..body })
    }

    /// Checks every part, and makes the shape of its field.
    pub(super) fn prepare(mut self) -> Result<Plan> {
        let start = self.trajectory.start().checked()?;
        if start != self.trajectory.start() {
            self = self.with_pose(start);
        }
        self.trajectory.validate()?;
        if let Some(round) = self.shape.as_ref().and_then(Shape::as_capsule) {
            finite("shape", round.start.abs() + round.end.abs() + round.radius)?;
            if round.radius < 0.0 {
                return Err(ConfigError::new("shape", "must not have a negative radius").into());
            }
        }
        if let Some(size) = self.shape.as_ref().and_then(Shape::as_cuboid) {
            finite("shape", size)?;
        }
        self.terrain.validate()?;
        self.gravity_config.validate()?;
        self.trigger.iter().try_for_each(Config::validate)?;
        self.grass.iter().try_for_each(Config::validate)?;
        if self.grass.is_some() && self.shape.is_none() {
            return Err(ConfigError::new("grass", "needs a shape to grow on").into());
        }
        let field = self.gravity.as_ref().map(|it| it.shape(self.shape.as_ref())).transpose()?;
        Ok(Plan { object: self, field })
    }
}

/// An object that has been checked. Snapshots share it.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) object: Object,
    pub(super) field: Option<Arc<dyn FieldShape>>,
}

impl Plan {
    pub(super) fn field_at(&self, pose: Pose) -> Option<Field> {
        Some(Field { shape: self.field.clone()?, pose, config: self.object.gravity_config })
    }
}

//! Which way things fall.

mod fallback;

pub use fallback::DefaultGravity;
pub(crate) use fallback::{EngineGravity, init, warn_of_weightless, watch};

use std::sync::Arc;

use anyup::geometry::Aabb;
use anyup::gravity::{FieldConfig, FieldForm, FieldShape, shapes};
use anyup::surface::Shape;
use anyup::world::Attraction;
use bevy::prelude::*;

use crate::id::NeedsId;
use crate::shared::Shared;
use crate::{GroundShape, Placement};

/// Makes an entity pull. The field moves and turns with it.
///
/// A field that takes its form from the entity's [`Ground`](crate::Ground) follows its scale too.
/// Other shapes, and every `range`, are in metres whatever the scale.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// use bevy_anyup::anyup::gravity::shapes::Torus;
///
/// fn build(mut commands: Commands) {
///     commands.spawn((Ground::cuboid(Vec3::splat(8.0)), GravityField::surface()));
///     commands.spawn(GravityField::new(Torus::new(20.0, 3.0)).with_range(5.0).with_priority(1));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default)]
#[require(Placement, NeedsId)]
#[reflect(Component, Default, Debug)]
pub struct GravityField {
    pub(crate) form: Form,
    /// Its strength and reach.
    pub config: FieldConfig,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub(crate) enum Form {
    #[default]
    Point,
    Directional,
    Surface,
    Given(Given),
}

#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug)]
pub(crate) enum Given {
    Shape(Shared<dyn FieldShape>),
    /// A shape that grows with its entity.
    #[cfg(feature = "scene")]
    Scaled(Shared<dyn FieldShape>),
}

impl GravityField {
    /// Pulls toward the entity's origin.
    pub fn point() -> Self {
        Self::default()
    }

    /// Pulls along the entity's -Y. Its range is measured from the box round its ground, if any.
    pub fn directional() -> Self {
        Self { form: Form::Directional, ..default() }
    }

    /// Pulls toward the nearest point of the entity's own ground, smoothed over facets.
    pub fn surface() -> Self {
        Self { form: Form::Surface, ..default() }
    }

    /// One of [`anyup::gravity::shapes`], or a shape of your own.
    pub fn new(shape: impl FieldShape) -> Self {
        Self { form: Form::Given(Given::Shape(Shared(Arc::new(shape)))), ..default() }
    }

    /// A field of a level, whose `shape` is scaled with that.
    #[cfg(feature = "scene")]
    pub(crate) fn scaled(shape: Arc<dyn FieldShape>) -> Self {
        Self { form: Form::Given(Given::Scaled(Shared(shape))), ..default() }
    }

    /// Sets [`config`](field@Self::config).
    #[must_use]
    pub fn with_config(self, config: FieldConfig) -> Self {
        Self { config, ..self }
    }

    /// Sets the pull, in m/s².
    #[must_use]
    pub fn with_strength(self, strength: f32) -> Self {
        Self { config: self.config.with_strength(strength), ..self }
    }

    /// Has it reach only this far from its shape, in metres.
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { config: self.config.with_range(Some(range)), ..self }
    }

    /// Has it win, wherever it reaches, over the fields of a lower priority.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { config: self.config.with_priority(priority), ..self }
    }
}

impl Form {
    /// Whether it takes its shape from the entity's ground.
    pub(crate) fn is_fitted(&self) -> bool {
        !matches!(self, Self::Given(_))
    }

    pub(crate) fn is_scaled(&self) -> bool {
        !self.is_fitted() && !matches!(self, Self::Given(Given::Shape(_)))
    }

    #[cfg_attr(not(feature = "scene"), expect(unused_variables))]
    pub(crate) fn shape(&self, ground: Option<&GroundShape>, stretch: Mat3) -> Arc<dyn FieldShape> {
        let parts = ground.map_or(&[][..], GroundShape::shapes);
        let fit = |form: FieldForm, part: Option<&Shape>| Attraction::from(form).shape(part).ok();
        let fitted = match (self, parts) {
            (Self::Point, _) => fit(FieldForm::Point, parts.first()),
            (Self::Directional, _) => match parts.iter().map(Shape::bounds).reduce(Aabb::union) {
                Some(zone) => fit(FieldForm::Directional { zone }, None),
                None => return Arc::new(shapes::Directional::default()),
            },
            (Self::Surface, [only]) => fit(FieldForm::Surface { smoothing: None }, Some(only)),
            (Self::Surface, _) => None,
            (Self::Given(Given::Shape(shape)), _) => return shape.0.clone(),
            #[cfg(feature = "scene")]
            (Self::Given(Given::Scaled(shape)), _) => {
                return shapes::Scaled::of(shape.0.clone(), stretch);
            }
        };
        fitted.unwrap_or_else(|| Arc::new(shapes::Compound::new(parts.iter().cloned())))
    }
}

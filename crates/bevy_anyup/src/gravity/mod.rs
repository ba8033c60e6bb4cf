//! Which way things fall.

mod index;

pub(crate) use index::{Pulls, index};

use std::sync::Arc;

use anyup::geometry::Aabb;
use anyup::gravity::{Bearing, FieldConfig, FieldShape, shapes};
use bevy::prelude::*;

use crate::id::Named;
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
///     let near = FieldConfig::default().with_range(Some(5.0)).with_priority(1);
///     commands.spawn(GravityField::new(Torus::new(20.0, 3.0)).with_config(near));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default)]
#[require(Placement, Named)]
#[reflect(Component, Default, Debug)]
pub struct GravityField {
    form: Form,
    /// Its strength and reach.
    pub config: FieldConfig,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
enum Form {
    #[default]
    Point,
    Directional,
    Surface,
    Given(Given),
}

#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug)]
enum Given {
    Shape(Shared<dyn FieldShape>),
    #[cfg(feature = "scene")]
    Fitted(Shared<dyn Fit>),
}

/// Makes a field's shape from its entity's ground and scale.
#[cfg(feature = "scene")]
pub(crate) trait Fit:
    Fn(Option<&anyup::surface::Shape>, Vec3) -> Option<Arc<dyn FieldShape>> + Send + Sync + 'static
{
}

#[cfg(feature = "scene")]
impl<F> Fit for F where
    F: Fn(Option<&anyup::surface::Shape>, Vec3) -> Option<Arc<dyn FieldShape>>
        + Send
        + Sync
        + 'static
{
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

    #[cfg(feature = "scene")]
    pub(crate) fn fitted(fit: impl Fit) -> Self {
        Self { form: Form::Given(Given::Fitted(Shared(Arc::new(fit)))), ..default() }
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
}

impl Form {
    fn is_fitted(&self) -> bool {
        !matches!(self, Self::Point | Self::Given(Given::Shape(_)))
    }

    #[cfg_attr(not(feature = "scene"), expect(unused_variables))]
    fn shape(&self, ground: Option<&GroundShape>, scale: Vec3) -> Arc<dyn FieldShape> {
        let parts = ground.map_or(&[][..], GroundShape::shapes);
        match self {
            Self::Point => Arc::new(
                parts
                    .first()
                    .map_or(shapes::Planet::new(0.0), |part| shapes::Planet::within(part.bounds())),
            ),
            Self::Directional => {
                let zone = parts.iter().map(|part| part.bounds()).reduce(Aabb::union);
                Arc::new(zone.map_or_else(default, shapes::Directional::within))
            }
            Self::Surface => {
                Arc::new(Nearest(parts.iter().cloned().map(shapes::Surface::new).collect()))
            }
            Self::Given(Given::Shape(shape)) => shape.0.clone(),
            #[cfg(feature = "scene")]
            Self::Given(Given::Fitted(fit)) => {
                (fit.0)(parts.first(), scale).unwrap_or_else(|| Arc::new(Nearest(Vec::new())))
            }
        }
    }
}

/// The surface of a compound. With no parts, it pulls nothing.
#[derive(Debug)]
struct Nearest(Vec<shapes::Surface>);

impl Nearest {
    fn least(&self, bearing: impl Fn(&shapes::Surface) -> Bearing) -> Bearing {
        let nearest = self.0.iter().map(bearing).min_by(|a, b| a.distance.total_cmp(&b.distance));
        nearest.unwrap_or(Bearing::new(Vec3::ZERO, f32::INFINITY))
    }
}

impl FieldShape for Nearest {
    fn bearing(&self, point: Vec3) -> Bearing {
        self.least(|part| part.bearing(point))
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        self.least(|part| part.inverted_bearing(point))
    }

    fn bounds(&self) -> Aabb {
        self.0.iter().map(FieldShape::bounds).reduce(Aabb::union).unwrap_or(Aabb::EVERYTHING)
    }
}

/// The gravity, in m/s², while there is no [`GravityField`] at all. By default, 9.81 along -Y.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Default, Debug)]
pub struct DefaultGravity(pub Vec3);

impl Default for DefaultGravity {
    fn default() -> Self {
        Self(Vec3::NEG_Y * FieldConfig::default().strength)
    }
}

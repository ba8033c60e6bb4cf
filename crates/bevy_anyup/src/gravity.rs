//! Which way things fall.

use std::sync::Arc;

use anyup::config::Config;
use anyup::frame::Pose;
use anyup::geometry::Aabb;
use anyup::gravity::{Bearing, Field, FieldConfig, FieldId, FieldShape, Fields, Gravity, shapes};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::shared::Shared;
use crate::{GroundShape, Placement, StableId};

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
#[require(Placement)]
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
            Self::Point => Arc::new(shapes::Point),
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

/// All fields. It is only a cache of the components, so a rollback need not save it.
#[derive(Resource, Default)]
pub(crate) struct Pulls {
    pub(crate) fields: Fields,
    entries: HashMap<FieldId, Entry>,
    /// Counts the times that [`index`] has run.
    round: u64,
    /// Counts the times that a field was added, changed or removed.
    pub(crate) edits: u64,
}

struct Entry {
    entity: Entity,
    field: GravityField,
    shape: Arc<dyn FieldShape>,
    /// If its form is fitted: whether it had ground, and its scale.
    fitted_to: Option<(bool, Vec3)>,
    pose: Pose,
    /// The last round in which its entity was there.
    seen: u64,
}

impl Pulls {
    pub(crate) fn gravity<'a>(&'a self, default: &'a DefaultGravity) -> &'a dyn Gravity {
        if self.entries.is_empty() { &default.0 } else { &self.fields }
    }

    pub(crate) fn entity(&self, field: FieldId) -> Option<Entity> {
        self.entries.get(&field).map(|entry| entry.entity)
    }
}

type Indexed<'a> =
    (NameOrEntity, &'a StableId, &'a GravityField, &'a Placement, Option<Ref<'a, GroundShape>>);

pub(crate) fn index(pulls: ResMut<Pulls>, sources: Query<Indexed>) {
    let Pulls { fields, entries, round, edits } = pulls.into_inner();
    *round += 1;
    for (name, id, field, placement, ground) in &sources {
        let (id, pose, entity) = (FieldId(id.get()), placement.pose(), name.entity);
        let ground = ground.filter(|_| field.form.is_fitted());
        let scale = placement.scale();
        let fitted_to = field.form.is_fitted().then_some((ground.is_some(), scale));
        let same_shape = entries.get_mut(&id).filter(|old| {
            old.field.form == field.form
                && old.fitted_to == fitted_to
                && !ground.as_ref().is_some_and(Ref::is_changed)
        });
        match same_shape {
            Some(old) if old.field.config == field.config => {
                if old.pose != pose {
                    fields.set_pose(id, pose);
                }
                (old.entity, old.pose, old.seen) = (entity, pose, *round);
            }
            old => {
                let shape = old.map_or_else(
                    || field.form.shape(ground.as_deref(), scale),
                    |old| old.shape.clone(),
                );
                if let Err(problem) = field.config.validate() {
                    warn!("the `GravityField` of {name} is out of range: {problem}");
                }
                fields.insert(id, Field::new(shape.clone(), pose, field.config));
                let field = field.clone();
                entries.insert(id, Entry { entity, field, shape, fitted_to, pose, seen: *round });
                *edits += 1;
            }
        }
    }
    for (id, _) in entries.extract_if(|_, entry| entry.seen != *round) {
        fields.remove(id);
        *edits += 1;
    }
}

//! `gravity` and the keys that begin with it.

use std::sync::Arc;

use anyup::geometry::{Aabb, Capsule};
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, FieldForm, FieldRecipe, FieldShape, shapes};
use anyup::surface::Shape;

use super::syntax::{Item, Keys};
use crate::error::{Place, Result, Warning};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Point,
    Directional,
    Surface,
    Box,
    Segment,
    Capsule,
    Cylinder,
    Disc,
    Torus,
    Cone,
    Curve,
}

const KINDS: [(&str, Option<Kind>); 12] = [
    ("point", Some(Kind::Point)),
    ("directional", Some(Kind::Directional)),
    ("surface", Some(Kind::Surface)),
    ("box", Some(Kind::Box)),
    ("segment", Some(Kind::Segment)),
    ("capsule", Some(Kind::Capsule)),
    ("cylinder", Some(Kind::Cylinder)),
    ("disc", Some(Kind::Disc)),
    ("torus", Some(Kind::Torus)),
    ("cone", Some(Kind::Cone)),
    ("curve", Some(Kind::Curve)),
    ("none", None),
];

/// A gravity field as it was asked for. Sizes that were left out are fitted to its object.
#[derive(Clone, Debug)]
pub(super) struct FieldPlan {
    /// Its strength and reach.
    pub(super) config: FieldConfig,
    kind: Kind,
    size: Option<Vec3>,
    radius: Option<f32>,
    height: Option<f32>,
    tube_radius: Option<f32>,
    smoothing: Option<f32>,
    points: Vec<Vec3>,
    closed: bool,
    /// A shape that the file gives whole, in place of all the above.
    ready: Option<Arc<dyn FieldShape>>,
    place: Place,
}

impl FieldPlan {
    pub(super) fn read(keys: &mut Keys, warnings: &mut Vec<Warning>) -> Result<Option<Self>> {
        let item = keys.item("gravity");
        let kind = item.map(|item| item.choice(&KINDS)).transpose()?;
        let length = |item: &Item| if item.number()? == 0.0 { Ok(0.0) } else { item.size() };
        let plan = Self {
            config: keys.settings("gravity_", FieldConfig::default())?,
            kind: kind.flatten().unwrap_or(Kind::Point),
            size: keys.get("gravity_size", Item::sizes)?,
            radius: keys.get("gravity_radius", length)?,
            height: keys.get("gravity_height", length)?,
            tube_radius: keys.get("gravity_tube_radius", length)?,
            smoothing: keys.get("gravity_smoothing", length)?,
            points: keys.get("gravity_points", |item| item.each(Item::vector))?.unwrap_or_default(),
            closed: keys.get("gravity_closed", Item::flag)?.unwrap_or(false),
            ready: None,
            place: item.map_or(keys.place(), |item| &item.place).clone(),
        };
        if let (None, Some(stray)) = (kind, keys.first_with("gravity_")) {
            warnings.push(stray.place.warning(format!(
                "`{}` does nothing without `gravity` beside it; a level's own field is changed in an `[[object.node]]`",
                stray.key
            )));
        }
        Ok(kind.flatten().map(|_| plan))
    }

    /// All that was asked of its shape, as JSON. Stored fingerprints depend on this text.
    pub(super) fn shape_keys(&self) -> Box<str> {
        let kind = KINDS.iter().find(|(_, kind)| *kind == Some(self.kind)).map(|(name, _)| name);
        let Self { size, radius, height, tube_radius, smoothing, points, closed, .. } = self;
        let keys = (kind, size, radius, height, tube_radius, smoothing, points, closed);
        serde_json::to_string(&keys).unwrap_or_default().into()
    }

    /// Whether it pulls toward its object's own shape.
    pub(super) fn is_surface(&self) -> bool {
        self.kind == Kind::Surface
    }

    /// A field whose shape needs no fitting.
    pub(super) fn ready(shape: Arc<dyn FieldShape>, config: FieldConfig, place: &Place) -> Self {
        Self {
            config,
            kind: Kind::Point,
            size: None,
            radius: None,
            height: None,
            tube_radius: None,
            smoothing: None,
            points: Vec::new(),
            closed: false,
            ready: Some(shape),
            place: place.clone(),
        }
    }

    /// The field's shape, for an object with this `shape`. An object with none, such as one of
    /// Blender's empties, reaches its `scale` in metres along each axis.
    pub(super) fn shape(&self, shape: Option<&Shape>, scale: Vec3) -> Result<Arc<dyn FieldShape>> {
        match shape {
            // A recipe would refuse a mesh whose triangles were all dropped, and a level may have
            // one.
            Some(shape) if self.is_surface() => Ok(Arc::new(match self.smoothing {
                Some(smoothing) => shapes::Surface::with_smoothing(shape.clone(), smoothing),
                None => shapes::Surface::new(shape.clone()),
            })),
            _ => self.fitted(shape.map(Shape::bounds), scale),
        }
    }

    /// Gives a curve with no points of its own the `line` of its object, in that object's frame.
    pub(super) fn follow(&mut self, line: impl FnOnce() -> Result<Vec<Vec3>>) -> Result<()> {
        if self.kind == Kind::Curve && self.points.is_empty() {
            self.points = line()?;
        }
        Ok(())
    }

    pub(super) fn fitted(&self, bounds: Option<Aabb>, scale: Vec3) -> Result<Arc<dyn FieldShape>> {
        if let Some(shape) = &self.ready {
            return Ok(shape.clone());
        }
        let bounds = bounds.filter(|bounds| !bounds.is_empty());
        let size = self.size.or(bounds.map(Aabb::size)).unwrap_or(2.0 * scale.abs());
        let center = bounds.map_or(Vec3::ZERO, Aabb::center);
        let half_width = 0.5 * size.x.max(size.z);
        let (radius, height) = (self.radius.unwrap_or(half_width), self.height.unwrap_or(size.y));
        let needs = |what, cure| {
            self.place.bad_value(format!("this `gravity` needs {what}")).with_cure(cure)
        };
        let (form, center) = match (self.kind, &self.points[..]) {
            (Kind::Point, _) => {
                let fitted = bounds.map(|it| shapes::Planet::within(it).ground_distance());
                (FieldForm::Planet { radius: self.radius.or(fitted).unwrap_or(0.0) }, Vec3::ZERO)
            }
            (Kind::Directional, _) => {
                let zone = match bounds.is_none() && self.size.is_none() {
                    true => Aabb::around(Vec3::ZERO, 0.0),
                    false => Aabb::of([center - 0.5 * size, center + 0.5 * size]),
                };
                (FieldForm::Directional { zone }, Vec3::ZERO)
            }
            (Kind::Surface, _) => {
                return Err(needs(
                    "a surface to pull toward",
                    "give the object a mesh or a shape, or use \"point\"",
                ));
            }
            (Kind::Box, _) => (FieldForm::Cuboid { size }, center),
            (Kind::Segment, &[start, end]) => {
                (FieldForm::Capsule(Capsule::new(start, end, 0.0)), Vec3::ZERO)
            }
            (Kind::Segment, []) => {
                // It stops short of an object's ends, or there would be no up on them.
                let ends =
                    bounds.filter(|_| self.height.is_none()).map_or(0.0, |_| 2.0 * half_width);
                (FieldForm::Capsule(Capsule::upright(0.0, height - ends)), center)
            }
            (Kind::Segment, _) => {
                return Err(needs("two `gravity_points`", "for more, use \"curve\""));
            }
            (Kind::Capsule, _) => (FieldForm::Capsule(Capsule::upright(radius, height)), center),
            (Kind::Cylinder, _) => (FieldForm::Cylinder { radius, height }, center),
            (Kind::Disc, _) => (FieldForm::Disc { radius }, center),
            (Kind::Cone, _) => (FieldForm::Cone { radius, height }, center),
            (Kind::Torus, _) => {
                let tube_radius = self.tube_radius.unwrap_or(bounds.map_or(0.0, |_| 0.5 * size.y));
                let fitted = half_width - bounds.map_or(0.0, |_| tube_radius);
                let radius = self.radius.unwrap_or(fitted.max(0.0));
                (FieldForm::Torus { radius, tube_radius }, center)
            }
            (Kind::Curve, [] | [_]) => {
                return Err(needs("a line to pull toward", "give two or more `gravity_points`"));
            }
            (Kind::Curve, points) => {
                (FieldForm::Curve { points: points.into(), closed: self.closed }, Vec3::ZERO)
            }
        };
        let mut recipe = FieldRecipe::from(form);
        recipe.center = center;
        recipe.build().map_err(|error| self.place.bad_value(error))
    }
}

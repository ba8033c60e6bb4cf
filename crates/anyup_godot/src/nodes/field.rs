//! `AnyUpGravityField`.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use anyup::config::Unit;
use anyup::geometry::{Aabb, Capsule};
use anyup::glam::Vec3;
use anyup::gravity::{FieldForm, FieldShape, shapes};
use anyup::world::{Attraction, Object, SettingGroup};
use godot::prelude::*;

use crate::bridge::{Anchor, Bridge, CarriedPose, NodeTracker, Piece};
use crate::ground::{Grounds, ParentGround};
use crate::memo::Memo;
use crate::path_curve::PathCurve;
use crate::problem::{Problem, Result};
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Rank};

const SHAPES: &[&str] = &[
    "point",
    "surface",
    "directional",
    "box",
    "capsule",
    "cylinder",
    "cone",
    "disc",
    "torus",
    "curve",
];

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let length = |name, default, help| Property::amount(name, default, Unit::Metres, help);
    let shape = "What it pulls toward. `surface` is the ground that it is a child of, and \
        `directional` pulls along its own -Y. Each other shape is centred on it, with Y as its \
        axis.";
    let size = "The full size of its box. The range of a directional field is measured from that.";
    let smoothing = "Near the ground, up is the mean normal within this distance.";
    Schema::new(
        "AnyUpGravityField",
        "Pulls walkers, racers, props and rigid bodies toward a shape.",
    )
    .with(Property::choice("shape", SHAPES, shape))
    .with(
        Property::vector("size", Vec3::splat(10.0), size)
            .shown_if("shape", &["directional", "box"]),
    )
    .with(
        length("radius", 5.0, "For a torus, it is to the middle of the tube.")
            .shown_if("shape", &["capsule", "cylinder", "cone", "disc", "torus"]),
    )
    .with(
        length("height", 20.0, "From end to end.")
            .shown_if("shape", &["capsule", "cylinder", "cone"]),
    )
    .with(length("tube_radius", 1.0, "The radius of the tube.").shown_if("shape", &["torus"]))
    .with(length("smoothing", 2.0, smoothing).shown_if("shape", &["surface"]))
    .with(
        Property::node("path", "Path3D", "The line that it pulls toward.")
            .shown_if("shape", &["curve"]),
    )
    .section("Gravity", SettingGroup::FIELD.prefix)
    .settings(SettingGroup::FIELD)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpGravityField {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpGravityField {}

node_class!(AnyUpGravityField, SCHEMA, FieldMember);

#[derive(Default)]
struct FieldMember {
    tracker: NodeTracker,
    parent_ground: ParentGround,
    curve: PathCurve,
    building: Memo<[u64; 4]>,
    /// A surface takes time to learn, so it is kept while its form and its ground stay the same.
    shape: Option<((FieldForm, u64), Arc<dyn FieldShape>)>,
    anchor: Anchor,
}

impl Member for FieldMember {
    fn rank(&self) -> Rank {
        Rank::Field
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds) -> Result {
        let (values, shape) = (&link.values, link.values.choice("shape", SHAPES)?);
        if matches!(shape, "point" | "surface") {
            self.parent_ground.follow(&link.node, grounds);
        }
        let (location, curve) = match shape {
            "surface" => {
                let leader =
                    self.parent_ground.leader(grounds).inspect_err(|_| self.anchor.clear(bridge));
                (Some(leader?.1), 0)
            }
            "curve" => {
                let path =
                    values.node("path")?.ok_or_else(|| Problem::new("a curve needs a `path`"))?;
                (self.tracker.follow_foreign(&path, bridge)?, self.curve.follow(&path)?)
            }
            _ => (self.tracker.follow(&link.node, bridge)?, 0),
        };
        let Some(location) = location else { return Ok(()) };
        if self.building.is_due([
            values.revision(),
            self.tracker.revision,
            self.parent_ground.revision,
            curve,
        ]) {
            let piece = self.piece(values, shape, location, grounds);
            self.building.outcome =
                piece.and_then(|it| self.anchor.set(bridge, link.id(), location, vec![it]));
        }
        self.anchor.follow(bridge, location)?;
        self.building.outcome.clone()
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.anchor.clear(bridge);
    }
}

impl FieldMember {
    fn piece(
        &mut self,
        values: &PropertyValues,
        shape: &str,
        location: CarriedPose,
        grounds: &Grounds,
    ) -> Result<Piece> {
        let key = (self.form(values, shape)?, self.parent_ground.revision);
        let Piece { object, offset } = match shape {
            "surface" => self.parent_ground.piece(grounds)?,
            _ => Object::default().into(),
        };
        let planet = self.parent_ground.bounds(grounds, location.pose).filter(|_| shape == "point");
        let pull: Arc<dyn FieldShape> = match (&self.shape, planet) {
            (_, Some(bounds)) => Arc::new(shapes::Planet::within(bounds)),
            (Some((known, pull)), _) if *known == key => pull.clone(),
            _ => Attraction::Form(key.0.clone()).shape(object.shape.as_ref())?,
        };
        self.shape = Some((key, pull.clone()));
        let config = values.config(SettingGroup::FIELD)?;
        Ok(Piece { object: Object::field(pull).with_gravity_config(config), offset })
    }

    fn form(&self, values: &PropertyValues, shape: &str) -> Result<FieldForm> {
        let scale = self.tracker.stretch.scale().abs();
        let across = |name| Result::Ok(values.amount(name)? * scale.x.max(scale.z));
        let (radius, height) = (across("radius")?, values.amount("height")? * scale.y);
        let size = values.vector("size")?.abs() * scale;
        Ok(match shape {
            "surface" => FieldForm::Surface { smoothing: Some(values.amount("smoothing")?) },
            "directional" => FieldForm::Directional { zone: Aabb::of([-0.5 * size, 0.5 * size]) },
            "box" => FieldForm::Cuboid { size },
            "capsule" => FieldForm::Capsule(Capsule::upright(radius, height)),
            "cylinder" => FieldForm::Cylinder { radius, height },
            "cone" => FieldForm::Cone { radius, height },
            "disc" => FieldForm::Disc { radius },
            "torus" => FieldForm::Torus { radius, tube_radius: across("tube_radius")? },
            "curve" => {
                let line = self.curve.line()?;
                let points = line.points.iter().map(|&it| self.tracker.stretch.0 * it).collect();
                FieldForm::Curve { points, closed: line.closed }
            }
            _ => FieldForm::Point,
        })
    }
}

//! `AnyUpGravityField`.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use anyup::config::Unit;
use anyup::geometry::{Aabb, Capsule};
use anyup::glam::Vec3;
use anyup::gravity::{FieldForm, FieldShape, shapes};
use anyup::world::{Attraction, Object, SettingGroup};
use godot::prelude::*;

use crate::ground::{Footing, Grounds};
use crate::problem::{Memo, Problem, Result};
use crate::property::{Property, Schema, Sheet};
use crate::space::{Link, Member, Rank};
use crate::stage::{Anchor, Piece, Seat, Site, Stage};
use crate::watch::PathCurve;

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
    sheet: Rc<Sheet>,
}

#[godot_api]
impl AnyUpGravityField {}

node_class!(AnyUpGravityField, SCHEMA, FieldMember);

#[derive(Default)]
struct FieldMember {
    site: Site,
    footing: Footing,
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

    fn sync(&mut self, link: &Link, stage: &mut Stage, grounds: &mut Grounds) -> Result {
        let (sheet, shape) = (&link.sheet, link.sheet.choice("shape", SHAPES)?);
        if matches!(shape, "point" | "surface") {
            self.footing.follow(&link.node, grounds);
        }
        let (seat, curve) = match shape {
            "surface" => {
                let leader = self.footing.leader(grounds).inspect_err(|_| self.anchor.clear(stage));
                (Some(leader?.1), 0)
            }
            "curve" => {
                let path =
                    sheet.node("path")?.ok_or_else(|| Problem::new("a curve needs a `path`"))?;
                (self.site.follow(&path, stage)?, self.curve.follow(&path)?)
            }
            _ => (self.site.follow(&link.node, stage)?, 0),
        };
        let Some(seat) = seat else { return Ok(()) };
        if self.building.is_due([
            sheet.revision(),
            self.site.revision,
            self.footing.revision,
            curve,
        ]) {
            let piece = self.piece(sheet, shape, seat, grounds);
            self.building.outcome =
                piece.and_then(|it| self.anchor.set(stage, link.id(), seat, vec![it]));
        }
        self.anchor.follow(stage, seat)?;
        self.building.outcome.clone()
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, _: &mut Grounds) {
        self.anchor.clear(stage);
    }
}

impl FieldMember {
    fn piece(
        &mut self,
        sheet: &Sheet,
        shape: &str,
        seat: Seat,
        grounds: &Grounds,
    ) -> Result<Piece> {
        let key = (self.form(sheet, shape)?, self.footing.revision);
        let Piece { object, offset } = match shape {
            "surface" => self.footing.piece(grounds)?,
            _ => Object::default().into(),
        };
        let planet = self.footing.bounds(grounds, seat.pose).filter(|_| shape == "point");
        let pull: Arc<dyn FieldShape> = match (&self.shape, planet) {
            (_, Some(bounds)) => Arc::new(shapes::Planet::within(bounds)),
            (Some((known, pull)), _) if *known == key => pull.clone(),
            _ => Attraction::Form(key.0.clone()).shape(object.shape.as_ref())?,
        };
        self.shape = Some((key, pull.clone()));
        let config = sheet.config(SettingGroup::FIELD)?;
        Ok(Piece { object: Object::field(pull).with_gravity_config(config), offset })
    }

    fn form(&self, sheet: &Sheet, shape: &str) -> Result<FieldForm> {
        let scale = self.site.stretch.scale().abs();
        let across = |name| Result::Ok(sheet.amount(name)? * scale.x.max(scale.z));
        let (radius, height) = (across("radius")?, sheet.amount("height")? * scale.y);
        let size = sheet.vector("size")?.abs() * scale;
        Ok(match shape {
            "surface" => FieldForm::Surface { smoothing: Some(sheet.amount("smoothing")?) },
            "directional" => FieldForm::Directional { zone: Aabb::of([-0.5 * size, 0.5 * size]) },
            "box" => FieldForm::Cuboid { size },
            "capsule" => {
                let end = Vec3::Y * (0.5 * height - radius).max(0.0);
                FieldForm::Capsule(Capsule::new(-end, end, radius))
            }
            "cylinder" => FieldForm::Cylinder { radius, height },
            "cone" => FieldForm::Cone { radius, height },
            "disc" => FieldForm::Disc { radius },
            "torus" => FieldForm::Torus { radius, tube_radius: across("tube_radius")? },
            "curve" => {
                let line = self.curve.line()?;
                let points = line.points.iter().map(|&it| self.site.stretch.0 * it).collect();
                FieldForm::Curve { points, closed: line.closed }
            }
            _ => FieldForm::Point,
        })
    }
}

//! `AnyUpLawn`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::config::Unit;
use anyup::frame::Pose;
use anyup::grass::{Cut, Eye, Gust};
use anyup::world::{Handle, SettingGroup};
use godot::prelude::*;

use crate::by_name::{ByName, singleton};
use crate::convert::{Placement, affine, finite, finite_number, rigid, transform3d, vec3};
use crate::grass::{Blades, Look};
use crate::ground::{Footing, Grounds};
use crate::problem::{Memo, Result};
use crate::property::{Property, Schema, Sheet};
use crate::space::{Link, Member, Rank, with_thing};
use crate::stage::{Anchor, Piece, Stage};

const DEFAULT_MESH: &str = "res://addons/anyup/grass/blade.tres";
const DEFAULT_MATERIAL: &str = "res://addons/anyup/grass/meadow.tres";

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "Grass on the ground that it is a child of. It parts round movers, and can be cut.";
    let schema = Schema::new("AnyUpLawn", about)
        .section("Grass", SettingGroup::GRASS.prefix)
        .settings(SettingGroup::GRASS);
    with_look(schema)
});

/// Adds the properties that say how grass is drawn.
pub(super) fn with_look(schema: Schema) -> Schema {
    let material = "With none, it is `addons/anyup/grass/meadow.tres`. Copy that to change it.";
    let mesh = "The model of one blade, 1 tall along +Y. With none, it is a plain ribbon.";
    let detail = "Within this distance every blade is drawn, and none past eight times as far.";
    schema
        .section("Blades", "blade_")
        .with(Property::resource("blade_material", "Material", material))
        .with(Property::resource("blade_mesh", "Mesh", mesh))
        .with(Property::amount("blade_detail_distance", 12.0, Unit::Metres, detail))
        .with(Property::flag("blade_shadows", false, "Whether blades cast shadows."))
}

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpLawn {
    base: Base<Node3D>,
    sheet: Rc<Sheet>,
}

/// Points are global.
#[godot_api]
impl AnyUpLawn {
    /// Cuts all grass within a ball, on this lawn and on any other, and gives how many blades fell.
    #[func(gd_self)]
    fn cut(this: Gd<Self>, center: Vector3, radius: f32) -> i64 {
        with_thing(this, |stage, _| {
            let ball = Cut::sphere(finite("center", center)?, finite_number("radius", radius)?);
            Ok(stage.world.cut(ball).blades as i64)
        })
    }

    /// Sends a ring out through all grass, as from an explosion.
    #[func(gd_self)]
    fn blast(this: Gd<Self>, center: Vector3, radius: f32) {
        with_thing(this, |stage, _| {
            stage
                .world
                .blow(Gust::blast(finite("center", center)?, finite_number("radius", radius)?));
            Ok(())
        });
    }

    /// How tall its grass is within `radius` of a point, in metres.
    #[func(gd_self)]
    fn get_height_at(this: Gd<Self>, point: Vector3, radius: f32) -> f32 {
        with_thing(this, |stage, object| {
            let (point, radius) = (finite("point", point)?, finite_number("radius", radius)?);
            Ok(stage.world.lawn(object)?.map_or(0.0, |lawn| lawn.height_at(point, radius)))
        })
    }

    /// Whether someone is moving through it within `radius` of a point.
    #[func(gd_self)]
    fn is_stirred(this: Gd<Self>, point: Vector3, radius: f32) -> bool {
        with_thing(this, |stage, object| {
            let (point, radius) = (finite("point", point)?, finite_number("radius", radius)?);
            Ok(stage.world.lawn(object)?.is_some_and(|lawn| lawn.is_stirred(point, radius)))
        })
    }

    #[func(gd_self)]
    fn get_blade_count(this: Gd<Self>) -> i64 {
        with_thing(this, |stage, object| {
            Ok(stage.world.lawn(object)?.map_or(0, |it| it.len() as i64))
        })
    }
}

node_class!(AnyUpLawn, SCHEMA, LawnMember);

#[derive(Default)]
struct LawnMember {
    footing: Footing,
    sowing: Memo<[u64; 2]>,
    anchor: Anchor,
    /// The node that it grows on, and where it is in that node's frame.
    bed: Option<(InstanceId, Pose)>,
    painter: Painter,
    blades: Blades,
}

impl Member for LawnMember {
    fn rank(&self) -> Rank {
        Rank::Lawn
    }

    fn sync(&mut self, link: &Link, stage: &mut Stage, grounds: &mut Grounds) -> Result {
        self.footing.follow(&link.node, grounds);
        let (leader, seat) =
            self.footing.leader(grounds).inspect_err(|_| self.anchor.clear(stage))?;
        if self.sowing.is_due([link.sheet.revision(), self.footing.revision]) {
            self.sowing.outcome =
                self.footing.piece(grounds).and_then(|Piece { object, offset }| {
                    let object = object.with_grass(link.sheet.config(SettingGroup::GRASS)?);
                    self.bed = Some((leader.instance_id(), offset));
                    self.anchor.set(stage, link.id(), seat, vec![Piece { object, offset }])
                });
        }
        self.anchor.follow(stage, seat)?;
        self.sowing.outcome.clone().and(self.painter.follow(&link.sheet, stage))
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, _: &mut Grounds) {
        self.anchor.clear(stage);
    }

    fn handle(&self) -> Option<Handle> {
        self.anchor.handle()
    }

    fn draw(&mut self, link: &Link, stage: &Stage) -> Option<Look> {
        let mut draw = || {
            let lawn = stage.world.lawn(self.anchor.handle()?).ok()??;
            let look = self.painter.look.clone().filter(|_| link.node.is_visible_in_tree())?;
            // Blades go where their ground is drawn, which may be between ticks or past the last.
            let (leader, offset) = self.bed?;
            let mut leader = Gd::<Node3D>::try_from_instance_id(leader).ok()?;
            let pose = Placement::of(affine(leader.get_global_transform_interpolated())).ok()?.pose;
            let transform = transform3d(rigid(pose.pose(offset)));
            self.blades.draw(lawn, &eyes(&link.node, stage), transform, &look);
            Some(look)
        };
        draw().or_else(|| {
            self.blades = Blades::default();
            None
        })
    }
}

/// Reads the properties that [`with_look`] adds.
#[derive(Default)]
pub(super) struct Painter {
    pub(super) look: Option<Look>,
    reading: Memo<u64>,
}

impl Painter {
    pub(super) fn follow(&mut self, sheet: &Sheet, stage: &Stage) -> Result {
        if self.reading.is_due(sheet.revision()) {
            self.reading.outcome = Self::read(sheet, stage).map(|look| self.look = Some(look));
        }
        self.reading.outcome.clone()
    }

    fn read(sheet: &Sheet, stage: &Stage) -> Result<Look> {
        let resource = |name: &str, default: &str| match sheet.object::<Resource>(name)? {
            Some(resource) => Result::Ok(resource),
            None => Ok(try_load(default)?),
        };
        Ok(Look {
            scenario: stage.home.read("scenario")?,
            mesh: resource("blade_mesh", DEFAULT_MESH)?,
            material: resource("blade_material", DEFAULT_MATERIAL)?,
            casts_shadows: sheet.flag("blade_shadows"),
            detail_distance: sheet.amount("blade_detail_distance")?,
        })
    }
}

/// The camera of a node's viewport, or of the editor, and anyup's cameras in other viewports.
pub(super) fn eyes(node: &Gd<Node3D>, stage: &Stage) -> Vec<Eye> {
    let viewport: Option<Gd<Node>> = match stage.is_edited {
        true => {
            singleton("EditorInterface").and_then(|it| it.ask("get_editor_viewport_3d", &[])).ok()
        }
        false => node.get_viewport().map(Gd::upcast),
    };
    let main = viewport.and_then(|it| it.ask::<Gd<Node3D>>("get_camera_3d", &[]).ok());
    let lenses = stage.lenses.iter().filter_map(|&id| Gd::<Node3D>::try_from_instance_id(id).ok());
    let others = lenses.filter(|lens| lens.is_inside_tree() && Some(lens) != main.as_ref());
    let eye = |camera: Gd<Node3D>| Eye::perspective(vec3(camera.get_global_position()));
    others.chain(main.clone()).map(eye).collect()
}

//! How the grass of a lawn or of a level is drawn, and for which cameras.

use anyup::config::Unit;
use anyup::grass::Eye;
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::by_name::{ByName, singleton};
use crate::convert::vec3;
use crate::grass::Look;
use crate::memo::Memo;
use crate::problem::Result;
use crate::property::{Property, PropertyValues, Schema};

const DEFAULT_MESH: &str = "res://addons/anyup/grass/blade.tres";
const DEFAULT_MATERIAL: &str = "res://addons/anyup/grass/meadow.tres";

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

/// Reads the properties that [`with_look`] adds.
#[derive(Default)]
pub(super) struct Painter {
    pub(super) look: Option<Look>,
    reading: Memo<u64>,
}

impl Painter {
    pub(super) fn follow(&mut self, values: &PropertyValues, bridge: &Bridge) -> Result {
        self.reading
            .run(values.revision(), || Self::read(values, bridge).map(|it| self.look = Some(it)))
    }

    fn read(values: &PropertyValues, bridge: &Bridge) -> Result<Look> {
        let resource = |name: &str, default: &str| match values.object::<Resource>(name)? {
            Some(resource) => Result::Ok(resource),
            None => Ok(try_load(default)?),
        };
        Ok(Look {
            scenario: bridge.world_3d.read("scenario")?,
            mesh: resource("blade_mesh", DEFAULT_MESH)?,
            material: resource("blade_material", DEFAULT_MATERIAL)?,
            casts_shadows: values.flag("blade_shadows"),
            detail_distance: values.amount("blade_detail_distance")?,
        })
    }
}

/// The camera of a node's viewport, or of the editor, and anyup's cameras in other viewports.
pub(super) fn eyes(node: &Gd<Node3D>, bridge: &Bridge) -> Vec<Eye> {
    let viewport: Option<Gd<Node>> = match bridge.is_edited {
        true => {
            singleton("EditorInterface").and_then(|it| it.ask("get_editor_viewport_3d", &[])).ok()
        }
        false => node.get_viewport().map(Gd::upcast),
    };
    let main = viewport.and_then(|it| it.ask::<Gd<Node3D>>("get_camera_3d", &[]).ok());
    let cameras_3d =
        bridge.cameras_3d.iter().filter_map(|&id| Gd::<Node3D>::try_from_instance_id(id).ok());
    let others = cameras_3d
        .filter(|camera_3d| camera_3d.is_inside_tree() && Some(camera_3d) != main.as_ref());
    let eye = |camera: Gd<Node3D>| Eye::perspective(vec3(camera.get_global_position()));
    others.chain(main.clone()).map(eye).collect()
}

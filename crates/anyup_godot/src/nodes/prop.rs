//! `AnyUpProp`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::{Action, Handle, SettingGroup};
use godot::prelude::*;

use super::mover::{self, Mover};
use crate::bridge::Bridge;
use crate::convert::vec3;
use crate::ground::Grounds;
use crate::problem::Result;
use crate::property::{PropertyValues, Schema};
use crate::space::{Link, Member, Rank};

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about =
        "A light ball that falls in any gravity and never tunnels: a rock, a coin or a missile.";
    Schema::new("AnyUpProp", about)
        .with(mover::collision_layer())
        .section("Prop", "")
        .settings(SettingGroup::PROP)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpProp {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpProp {
    #[signal]
    fn hit(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn came_to_rest();
    #[signal]
    fn touched(other: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn harvested(blades: i64, center: Vector3);
}

node_class!(AnyUpProp, SCHEMA, PropMember);
mover_methods!(AnyUpProp);

#[derive(Default)]
struct PropMember(Mover);

impl Member for PropMember {
    fn rank(&self) -> Rank {
        Rank::Mover
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        self.0
            .sync(link, bridge, SettingGroup::PROP, |it, start, config| it.add_prop(start, config))
    }

    fn leave(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.0.leave(link, bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.0.handle
    }

    fn show(&mut self, link: &Link, bridge: &mut Bridge) {
        self.0.show(link, bridge);
    }
}

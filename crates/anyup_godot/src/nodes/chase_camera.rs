//! `AnyUpChaseCamera`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::{Handle, SettingGroup, World};
use godot::prelude::*;

use super::camera::{self, Camera};
use crate::bridge::Bridge;
use crate::ground::Grounds;
use crate::problem::Result;
use crate::property::{PropertyValues, Schema};
use crate::space::{Link, Member, Moment, Rank};

const TARGET_CLASS: &str = "AnyUpRacer";

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "Chases a racer through loops and pipes. It shows its view through its child \
        `Camera3D`, and makes one if it has none.";
    camera::schema("AnyUpChaseCamera", about, TARGET_CLASS)
        .section("Camera", "")
        .settings(SettingGroup::CHASE_CAMERA)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub(super) struct AnyUpChaseCamera {
    base: Base<Node3D>,
    pub(super) values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpChaseCamera {}

node_class!(AnyUpChaseCamera, SCHEMA, ChaseMember);

#[derive(Default)]
struct ChaseMember(Camera);

impl Member for ChaseMember {
    fn rank(&self) -> Rank {
        Rank::Camera
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        self.0.sync(link, bridge, TARGET_CLASS, SettingGroup::CHASE_CAMERA, World::add_chase_camera)
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.0.leave(bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.0.handle
    }

    fn update_camera(&mut self, link: &Link, bridge: &mut Bridge, moment: Moment) {
        self.0.update_camera(link, bridge, moment.share);
    }
}

//! `AnyUpChaseCamera`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::{Handle, SettingGroup, World};
use godot::prelude::*;

use super::camera::{self, Camera};
use crate::ground::Grounds;
use crate::problem::Result;
use crate::property::{Schema, Sheet};
use crate::space::{Link, Member, Moment, Rank};
use crate::stage::Stage;

const FILMS: &str = "AnyUpRacer";

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "Chases a racer through loops and pipes. It shows its view through its child \
        `Camera3D`, and makes one if it has none.";
    camera::schema("AnyUpChaseCamera", about, FILMS)
        .section("Camera", "")
        .settings(SettingGroup::CHASE_CAMERA)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub(super) struct AnyUpChaseCamera {
    base: Base<Node3D>,
    pub(super) sheet: Rc<Sheet>,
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

    fn sync(&mut self, link: &Link, stage: &mut Stage, _: &mut Grounds) -> Result {
        self.0.sync(link, stage, FILMS, SettingGroup::CHASE_CAMERA, World::add_chase_camera)
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, _: &mut Grounds) {
        self.0.leave(stage);
    }

    fn handle(&self) -> Option<Handle> {
        self.0.handle
    }

    fn film(&mut self, link: &Link, stage: &mut Stage, moment: Moment) {
        self.0.film(link, stage, moment.share);
    }
}

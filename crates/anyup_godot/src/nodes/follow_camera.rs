//! `AnyUpFollowCamera`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::config::Unit;
use anyup::glam::Vec2;
use anyup::world::{Handle, SettingGroup, World};
use godot::prelude::*;

use super::actions::Actions;
use super::camera::{self, Camera};
use crate::bridge::Bridge;
use crate::ground::Grounds;
use crate::problem::Result;
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Moment, Rank, with_thing};

const TARGET_CLASS: &str = "AnyUpWalker";
const STICK: [&str; 4] = ["look_left", "look_right", "look_down", "look_up"];

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "Follows a walker round any planet, and has it steer by the screen. It shows \
        its view through its child `Camera3D`, and makes one if it has none.";
    let speed = "How fast its actions turn it, in degrees per second.";
    let mouse = "How far each pixel of a captured mouse's move turns it, in degrees.";
    camera::schema("AnyUpFollowCamera", about, TARGET_CLASS)
        .section("Camera", "")
        .settings(SettingGroup::FOLLOW_CAMERA)
        .section("Look", "look_")
        .with(Property::action("look_left", "", "The action that turns it to the left."))
        .with(Property::action("look_right", "", "The action that turns it to the right."))
        .with(Property::action("look_up", "", "The action that tilts it up."))
        .with(Property::action("look_down", "", "The action that tilts it down."))
        .with(Property::amount("look_speed", 150.0, Unit::DegreesPerSecond, speed))
        .with(Property::amount("look_mouse", 0.15, Unit::Degrees, mouse))
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub(super) struct AnyUpFollowCamera {
    base: Base<Node3D>,
    pub(super) values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpFollowCamera {
    /// Turns it to the right by `yaw` and upward by `pitch`, in degrees.
    #[func(gd_self)]
    fn look(this: Gd<Self>, yaw: f32, pitch: f32) {
        with_thing(this, |bridge, camera| Ok(bridge.world.look(camera, yaw, pitch)?));
    }
}

node_class!(AnyUpFollowCamera, SCHEMA, FollowMember);

#[derive(Default)]
struct FollowMember {
    camera: Camera,
    actions: Actions,
}

impl Member for FollowMember {
    fn rank(&self) -> Rank {
        Rank::Camera
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        let group = SettingGroup::FOLLOW_CAMERA;
        let outcome = self.camera.sync(link, bridge, TARGET_CLASS, group, World::add_follow_camera);
        if let Some((walker, camera)) = self.camera.target.zip(self.camera.handle)
            && (self.camera.is_current() || !bridge.steering_cameras.contains_key(&walker))
        {
            bridge.steering_cameras.insert(walker, camera);
        }
        outcome?;
        link.values.amount("look_speed").and(link.values.amount("look_mouse"))?;
        self.actions.follow(&link.values, &STICK)
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.camera.leave(bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.camera.handle
    }

    fn steer(&mut self, link: &Link, bridge: &mut Bridge, dt: f32) -> Result {
        self.turn(bridge, self.actions.stick(STICK) * link.values.amount("look_speed")? * dt)
    }

    fn update_camera(&mut self, link: &Link, bridge: &mut Bridge, Moment { share, mouse }: Moment) {
        if let Some(degrees) =
            link.values.amount("look_mouse").ok().filter(|_| link.node.can_process())
        {
            _ = self.turn(bridge, Vec2::new(mouse.x, -mouse.y) * degrees);
        }
        self.camera.update_camera(link, bridge, share);
    }
}

impl FollowMember {
    fn turn(&self, bridge: &mut Bridge, degrees: Vec2) -> Result {
        match self.camera.handle.filter(|_| degrees != Vec2::ZERO && self.camera.is_current()) {
            Some(camera) => Ok(bridge.world.look(camera, degrees.x, degrees.y)?),
            None => Ok(()),
        }
    }
}

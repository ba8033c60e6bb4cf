//! `AnyUpWalker`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::glam::Vec2;
use anyup::walker::{Walker, WalkerInput};
use anyup::world::{Action, Handle, SettingGroup};
use godot::prelude::*;

use super::actions::Actions;
use super::motor::AnyUpMotor;
use super::mover::{self, Mover, ScriptInput};
use crate::bridge::Bridge;
use crate::convert::{vec3, vector3};
use crate::ground::Grounds;
use crate::problem::Result;
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_thing};

const STICK: [&str; 4] = ["action_left", "action_right", "action_back", "action_forward"];
const ACTIONS: [&str; 7] =
    [STICK[0], STICK[1], STICK[2], STICK[3], "action_jump", "action_crouch", "action_dash"];

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about =
        "A character that walks, jumps and climbs whichever way is up. Its origin is its feet.";
    Schema::new("AnyUpWalker", about)
        .inputs(SettingGroup::WALKER_INPUT)
        .with(mover::use_input_map())
        .with(mover::collision_layer())
        .section("Actions", "action_")
        .with(Property::action("action_left", "ui_left", "The action that moves it to the left."))
        .with(Property::action(
            "action_right",
            "ui_right",
            "The action that moves it to the right.",
        ))
        .with(Property::action("action_forward", "ui_up", "The action that moves it forward."))
        .with(Property::action("action_back", "ui_down", "The action that moves it back."))
        .with(Property::action("action_jump", "ui_accept", "The action that has it jump."))
        .with(Property::action("action_crouch", "", "The action that has it crouch and dive."))
        .with(Property::action("action_dash", "", "The action that has it dash."))
        .section("Walking", "")
        .settings(SettingGroup::WALKER)
        .section_at("step_height", "Steps and Slopes")
        .section_at("jump_height", "Jumping")
        .section_at("crouch_height", "Moves")
        .section_at("solid", "Contact")
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub(super) struct AnyUpWalker {
    base: Base<Node3D>,
    pub(super) values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpWalker {
    #[signal]
    fn landed(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn jumped(from: GString);
    #[signal]
    fn left_ground();
    #[signal]
    fn dashed();
    #[signal]
    fn hit_wall(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn hit_ceiling(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn bounced(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn changed_field();
    #[signal]
    fn crushed();
    #[signal]
    fn changed_mode(mode: GString);
    #[signal]
    fn touched(other: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn harvested(blades: i64, center: Vector3);

    /// The unit up that it moves by.
    #[func(gd_self)]
    fn get_up_direction(this: Gd<Self>) -> Vector3 {
        read(this, |walker, _| vector3(walker.up()))
    }

    /// Its velocity without that of what carries it, for animation.
    #[func(gd_self)]
    fn get_relative_velocity(this: Gd<Self>) -> Vector3 {
        read(this, |walker, _| vector3(walker.relative_velocity()))
    }

    /// The node that it stands on, or null.
    #[func(gd_self)]
    fn get_floor(this: Gd<Self>) -> Option<Gd<Node3D>> {
        read(this, |walker, bridge| bridge.node_of_body(walker.ground()?.body))
    }

    /// The unit normal of what it stands on, or zero.
    #[func(gd_self)]
    fn get_floor_normal(this: Gd<Self>) -> Vector3 {
        read(this, |walker, _| walker.ground().map(|it| vector3(it.normal)).unwrap_or_default())
    }

    /// The `ground_tag` of what it stands on, or 0.
    #[func(gd_self)]
    fn get_floor_tag(this: Gd<Self>) -> u32 {
        read(this, |walker, _| walker.ground().map_or(0, |ground| ground.tag))
    }

    /// "walk", "dash", "glide", "hang", "pull_up", "climb", "swim", or "own" in a move of the
    /// game's.
    #[func(gd_self)]
    fn get_mode(this: Gd<Self>) -> GString {
        read(this, |walker, _| walker.mode().name().into())
    }

    #[func(gd_self)]
    fn is_crouching(this: Gd<Self>) -> bool {
        read(this, |walker, _| walker.is_crouching())
    }

    /// Moves it at this velocity during the next tick, on top of its own move: root motion, or
    /// wind.
    #[func(gd_self)]
    fn drift(this: Gd<Self>, velocity: Vector3) {
        mover::act(this, Action::Drift(vec3(velocity)));
    }

    /// Hands it to a move of the game's own, which drives it through the motor in each tick.
    #[func(gd_self)]
    fn begin_move(this: Gd<Self>) -> Gd<AnyUpMotor> {
        AnyUpMotor::take_over(this.upcast())
    }
}

node_class!(AnyUpWalker, SCHEMA, WalkerMember);
mover_methods!(AnyUpWalker);

fn read<T: Default>(node: Gd<AnyUpWalker>, read: fn(&Walker, &Bridge) -> T) -> T {
    with_thing(node, |bridge, handle| {
        Ok(bridge.world.actor(handle)?.walker().map(|it| read(it, bridge)).unwrap_or_default())
    })
}

#[derive(Default)]
struct WalkerMember {
    mover: Mover,
    script: ScriptInput<WalkerInput>,
    actions: Actions,
}

impl Member for WalkerMember {
    fn rank(&self) -> Rank {
        Rank::Mover
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        self.mover.sync(link, bridge, SettingGroup::WALKER, |it, start, config| {
            it.add_walker(start, config)
        })?;
        if link.values.flag("use_input_map") {
            self.actions.follow(&link.values, &ACTIONS)
        } else {
            Ok(())
        }
    }

    fn leave(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.mover.leave(link, bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.mover.handle
    }

    fn steer(&mut self, link: &Link, bridge: &mut Bridge, _: f32) -> Result {
        let Some(walker) = self.mover.handle else { return Ok(()) };
        let (mut input, outcome) = self.script.read(&link.values);
        if link.values.flag("use_input_map") && bridge.world.actor(walker)?.errand().is_none() {
            let stick: Vec2 = self.actions.stick(STICK);
            match bridge.steering_cameras.get(&walker) {
                Some(&camera) => input.toward += bridge.world.stick(camera, stick)?,
                None => {
                    (input.right, input.forward) = (input.right + stick.x, input.forward + stick.y)
                }
            }
            input.jump |= self.actions.is_down("action_jump");
            input.crouch |= self.actions.is_down("action_crouch");
            input.dash |= self.actions.is_down("action_dash");
        }
        bridge.world.control(walker, input)?;
        outcome
    }

    fn show(&mut self, link: &Link, bridge: &mut Bridge) {
        self.mover.show(link, bridge);
    }
}

//! `AnyUpRacer`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::racer::{Racer, RacerInput};
use anyup::world::{Action, Actor, Handle, SettingGroup};
use godot::prelude::*;

use super::actions::Actions;
use super::mover::{self, Mover, ScriptInput};
use crate::bridge::Bridge;
use crate::convert::{finite_number, vec3};
use crate::ground::Grounds;
use crate::memo::Memo;
use crate::problem::{Problem, Result};
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_thing};

/// Each property, with its default and its help.
const ACTIONS: [(&str, &str, &str); 10] = [
    ("action_throttle", "ui_up", "The action that opens the throttle."),
    ("action_reverse", "ui_down", "The action that brakes it, and then drives it backward."),
    ("action_left", "ui_left", "The action that steers it to the left."),
    ("action_right", "ui_right", "The action that steers it to the right."),
    ("action_boost", "ui_accept", "The action that boosts it."),
    ("action_left_brake", "", "The action of its left airbrake."),
    ("action_right_brake", "", "The action of its right airbrake."),
    ("action_nose_up", "", "The action that lifts its nose in the air."),
    ("action_nose_down", "", "The action that lowers its nose in the air."),
    ("action_respawn", "", "The action that puts it back on the route."),
];

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "A hover ship that holds to its track through loops and pipes. It faces -Z.";
    let driver = "Whether an AI drives it along the route of the `AnyUpRace`.";
    let schema = Schema::new("AnyUpRacer", about)
        .inputs(SettingGroup::RACER_INPUT)
        .with(mover::use_input_map())
        .with(Property::flag("use_driver", false, driver))
        .with(mover::collision_layer())
        .section("Actions", "action_");
    let actions = ACTIONS.map(|(name, default, help)| Property::action(name, default, help));
    actions
        .into_iter()
        .fold(schema, Schema::with)
        .section("Hovering", "")
        .settings(SettingGroup::RACER)
        .section_at("top_speed", "Driving")
        .section_at("boost_factor", "Boost")
        .section_at("air_control", "Flying")
        .section_at("bounce", "Hull")
        .section_at("solid", "Contact")
        .section("Driver", SettingGroup::DRIVER.prefix)
        .settings(SettingGroup::DRIVER)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub(super) struct AnyUpRacer {
    base: Base<Node3D>,
    pub(super) values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpRacer {
    #[signal]
    fn landed(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn left_ground();
    #[signal]
    fn hit_wall(body: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn on_pad();
    #[signal]
    fn damaged(share: f32);
    #[signal]
    fn wrecked();
    #[signal]
    fn crushed();
    #[signal]
    fn lap_completed(seconds: f32);
    #[signal]
    fn finished();
    #[signal]
    fn respawned();
    #[signal]
    fn touched(other: Option<Gd<Node3D>>, normal: Vector3, speed: f32);
    #[signal]
    fn harvested(blades: i64, center: Vector3);

    /// In m/s.
    #[func(gd_self)]
    fn get_speed(this: Gd<Self>) -> f32 {
        mover::read(this, |actor: &Actor| actor.racer().map_or(0.0, Racer::speed))
    }

    #[func(gd_self)]
    fn is_boosting(this: Gd<Self>) -> bool {
        mover::read(this, |actor: &Actor| actor.racer().is_some_and(Racer::is_boosting))
    }

    /// The share of a full tank that it has.
    #[func(gd_self)]
    fn get_boost_left(this: Gd<Self>) -> f32 {
        mover::read(this, |actor: &Actor| actor.racer().map_or(0.0, Racer::boost_left))
    }

    #[func(gd_self)]
    fn set_boost_left(this: Gd<Self>, share: f32) {
        change(this, share, Racer::set_boost_left);
    }

    /// From 0 to 1.
    #[func(gd_self)]
    fn get_health(this: Gd<Self>) -> f32 {
        mover::read(this, |actor: &Actor| actor.racer().map_or(0.0, Racer::health))
    }

    #[func(gd_self)]
    fn set_health(this: Gd<Self>, share: f32) {
        change(this, share, Racer::set_health);
    }

    /// Puts it back on the route in the next tick.
    #[func(gd_self)]
    fn respawn(this: Gd<Self>) {
        with_thing(this, |bridge, racer| Ok(bridge.world.respawn(racer)?));
    }

    /// How it is doing, by the names of [`Standing`](anyup::race::Standing). It is empty with no
    /// race.
    #[func(gd_self)]
    fn get_standing(this: Gd<Self>) -> VarDictionary {
        with_thing(this, |bridge, racer| {
            let Some(standing) = bridge.world.standing(racer)? else { return Ok(vdict! {}) };
            let time =
                |seconds: Option<f32>| seconds.map_or_else(Variant::nil, |it| it.to_variant());
            Ok(vdict! {
                "rank" => standing.rank,
                "lap" => standing.lap,
                "laps_done" => standing.laps_done,
                "progress" => standing.progress,
                "last_lap" => &time(standing.last_lap),
                "best_lap" => &time(standing.best_lap),
                "finish_time" => &time(standing.finish_time),
                "wrong_way" => standing.wrong_way,
                "respawns" => standing.respawns,
            })
        })
    }
}

node_class!(AnyUpRacer, SCHEMA, RacerMember);
mover_methods!(AnyUpRacer);

fn change(node: Gd<AnyUpRacer>, share: f32, set: fn(&mut Racer, f32)) {
    with_thing(node, |bridge, racer| {
        let share = finite_number("share", share)?;
        Ok(bridge.world.with_racer(racer, |racer| set(racer, share))?)
    });
}

#[derive(Default)]
struct RacerMember {
    mover: Mover,
    driver_memo: Memo<(u64, Handle)>,
    script: ScriptInput<RacerInput>,
    actions: Actions,
}

impl Member for RacerMember {
    fn rank(&self) -> Rank {
        Rank::Mover
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        let values = &link.values;
        self.mover.sync(link, bridge, SettingGroup::RACER, |it, start, config| {
            it.add_racer(start, config)
        })?;
        let Some(racer) = self.mover.handle else { return Ok(()) };
        self.driver_memo.run((values.revision(), racer), || {
            let driver = values.flag("use_driver").then(|| values.config(SettingGroup::DRIVER));
            Ok(bridge.world.set_driver(racer, driver.transpose()?)?)
        })?;
        match (values.flag("use_driver"), values.flag("use_input_map")) {
            (true, _) if !bridge.has_race_node && bridge.world.race().is_none() => {
                Err(Problem::new("its driver has no route to follow: add an AnyUpRace"))
            }
            (false, true) => self.actions.follow(values, &ACTIONS.map(|(name, ..)| name)),
            _ => Ok(()),
        }
    }

    fn leave(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.mover.leave(link, bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.mover.handle
    }

    fn steer(&mut self, link: &Link, bridge: &mut Bridge, _: f32) -> Result {
        let Some(racer) = self.mover.handle else { return Ok(()) };
        let ((mut input, outcome), actions) = (self.script.read(&link.values), &self.actions);
        if link.values.flag("use_input_map") && !link.values.flag("use_driver") {
            input.throttle += actions.strength("action_throttle");
            input.reverse += actions.strength("action_reverse");
            input.steer += actions.strength("action_right") - actions.strength("action_left");
            input.pitch +=
                actions.strength("action_nose_up") - actions.strength("action_nose_down");
            input.left_brake += actions.strength("action_left_brake");
            input.right_brake += actions.strength("action_right_brake");
            input.boost |= actions.is_down("action_boost");
            input.respawn |= actions.is_down("action_respawn");
        }
        bridge.world.control(racer, input)?;
        outcome
    }

    fn show(&mut self, link: &Link, bridge: &mut Bridge) {
        self.mover.show(link, bridge);
    }
}

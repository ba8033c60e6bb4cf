//! `AnyUpAgent`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::config::Unit;
use anyup::glam::Vec3;
use anyup::nav::Status;
use anyup::world::{Errand, ErrandConfig, Handle, Object, SettingGroup};
use godot::prelude::*;

use crate::bridge::{Anchor, Bridge, NodeTracker};
use crate::ground::Grounds;
use crate::memo::Memo;
use crate::path_curve::PathCurve;
use crate::problem::{Problem, Result};
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_thing};
use crate::tree::{is_mover, parent_3d};

const ERRANDS: &[&str] = &["wander", "chase", "flee", "go_to", "patrol", "none"];

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about =
        "Has the walker that it is a child of find its own way. It needs no navigation mesh.";
    let errand = "What the walker does. With `none`, the game steers it.";
    let target = "What it chases, flees, goes to or wanders round: a mover, or any other 3D node.";
    let destination = "The global point that it goes to, if it has no `target`.";
    let radius =
        "How far it strays from its `target`, or else from where it began or was teleported to.";
    let path = "It goes round the points of this path, and they move with that.";
    Schema::new("AnyUpAgent", about)
        .with(Property::choice("errand", ERRANDS, errand))
        .with(
            Property::node("target", "Node3D", target)
                .shown_if("errand", &["wander", "chase", "flee", "go_to"]),
        )
        .with(
            Property::vector("destination", Vec3::ZERO, destination).shown_if("errand", &["go_to"]),
        )
        .with(
            Property::amount("wander_radius", 8.0, Unit::Metres, radius)
                .shown_if("errand", &["wander"]),
        )
        .with(Property::node("path", "Path3D", path).shown_if("errand", &["patrol"]))
        .settings(SettingGroup::ERRAND)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpAgent {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpAgent {
    #[signal]
    fn arrived();
    #[signal]
    fn status_changed(status: GString);

    /// "moving", "arrived", "unreachable" or "falling", or "none" with no errand.
    #[func(gd_self)]
    fn get_status(this: Gd<Self>) -> GString {
        with_thing(this, |bridge, walker| Ok(word(bridge.world.actor(walker)?.errand())))
    }
}

node_class!(AnyUpAgent, SCHEMA, AgentMember);

fn word(status: Option<Status>) -> GString {
    status.map_or("none", Status::name).into()
}

/// What an errand was made from. With another, it is given anew.
#[derive(PartialEq)]
struct ErrandInputs {
    walker: Handle,
    aim: Option<Handle>,
    revisions: [u64; 3],
    home: Option<Vec3>,
}

#[derive(Default)]
struct AgentMember {
    walker: Option<Handle>,
    /// Where the walker began, or was last teleported to.
    home: Option<Vec3>,
    /// It stands in the world for a target or a path that is no mover.
    marker: Anchor,
    tracker: NodeTracker,
    marking: Memo<(InstanceId, u64)>,
    curve: PathCurve,
    assigning: Memo<ErrandInputs>,
    status: Option<Status>,
}

impl Member for AgentMember {
    fn rank(&self) -> Rank {
        Rank::Agent
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        let parent = parent_3d(&link.node).filter(|parent| parent.is_class("AnyUpWalker"));
        let parent = parent.ok_or_else(|| Problem::new("it must be a child of an AnyUpWalker"))?;
        self.walker = bridge.movers.get(&parent.instance_id()).copied();
        let (Some(walker), values) = (self.walker, &link.values) else { return Ok(()) };
        let errand = values.choice("errand", ERRANDS)?;
        let guide = match errand {
            "none" => Ok(None),
            "patrol" => values.node("path"),
            _ => values.node("target"),
        };
        // With its marker gone, the walker stands still.
        let guide = guide.inspect_err(|_| self.drop_marker(bridge))?;
        let curve =
            guide.iter().filter(|_| errand == "patrol").map(|it| self.curve.follow(it)).next();
        let aim = guide.as_ref().map(|node| self.stand_in(node, bridge)).transpose()?;
        if aim == Some(None) {
            return Ok(());
        }
        let revisions = [values.revision(), self.tracker.revision, curve.unwrap_or(Ok(0))?];
        let (aim, actor) = (aim.flatten(), bridge.world.actor(walker)?);
        if self.home.is_none() || actor.teleported() {
            self.home = Some(actor.position());
        }
        let home = self.home.filter(|_| errand == "wander" && aim.is_none());
        if self.assigning.is_due(ErrandInputs { walker, aim, revisions, home }) {
            self.assigning.outcome = self.assign(values, bridge, walker, errand, aim);
        }
        self.assigning.outcome.clone()
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.drop_marker(bridge);
        self.walker.take().into_iter().for_each(|walker| _ = bridge.world.set_errand(walker, None));
    }

    fn handle(&self) -> Option<Handle> {
        self.walker
    }

    /// The walker pauses by itself.
    fn set_paused(&mut self, _: &mut Bridge, _: bool) {}

    fn show(&mut self, link: &Link, bridge: &mut Bridge) {
        let status = self.walker.and_then(|walker| bridge.world.actor(walker).ok()?.errand());
        if std::mem::replace(&mut self.status, status) != status {
            bridge.emit(link.id(), "status_changed", vslice![word(status)]);
            if status == Some(Status::Arrived) {
                bridge.emit(link.id(), "arrived", &[]);
            }
        }
    }
}

impl AgentMember {
    /// What stands for `node` in the world, unless that is not there yet.
    fn stand_in(&mut self, node: &Gd<Node3D>, bridge: &mut Bridge) -> Result<Option<Handle>> {
        if is_mover(node) {
            return Ok(bridge.movers.get(&node.instance_id()).copied());
        }
        let Some(location) = self.tracker.follow_foreign(node, bridge)? else { return Ok(None) };
        if self.marking.is_due((node.instance_id(), self.tracker.revision)) {
            self.marker.clear(bridge);
            self.marker.set(
                bridge,
                node.instance_id(),
                location,
                vec![Object::default().into()],
            )?;
        }
        self.marker.follow(bridge, location)?;
        Ok(self.marker.handle())
    }

    fn drop_marker(&mut self, bridge: &mut Bridge) {
        self.marker.clear(bridge);
        self.marking = Memo::default();
    }

    fn assign(
        &self,
        values: &PropertyValues,
        bridge: &mut Bridge,
        walker: Handle,
        errand: &str,
        aim: Option<Handle>,
    ) -> Result {
        let radius = values.amount("wander_radius")?;
        let errand = match (errand, aim) {
            ("none", _) => return Ok(bridge.world.set_errand(walker, None)?),
            ("chase", Some(target)) => Errand::Chase(target),
            ("flee", Some(target)) => Errand::Flee(target),
            ("go_to", Some(target)) => Errand::On(target, Errand::GoTo(Vec3::ZERO).into()),
            ("go_to", None) => Errand::GoTo(values.vector("destination")?),
            ("wander", Some(target)) => {
                Errand::On(target, Errand::Wander { home: Vec3::ZERO, radius }.into())
            }
            ("wander", None) => Errand::Wander { home: self.home.unwrap_or_default(), radius },
            ("patrol", Some(path)) => {
                let posts = self.curve.corners()?.into_iter().map(|it| self.tracker.stretch.0 * it);
                Errand::On(path, Errand::Patrol(posts.collect()).into())
            }
            ("patrol", None) => return Err(Problem::new("to patrol, it needs a `path`")),
            _ => return Err(Problem::new(format!("to {errand}, it needs a `target`"))),
        };
        let config: ErrandConfig = values.config(SettingGroup::ERRAND)?;
        bridge.world.set_errand(walker, Some(errand))?;
        Ok(bridge.world.set_config(walker, config)?)
    }
}

//! `AnyUpAgent`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::config::Unit;
use anyup::glam::Vec3;
use anyup::nav::Status;
use anyup::world::{Errand, ErrandConfig, Handle, Object, SettingGroup};
use godot::prelude::*;

use crate::ground::Grounds;
use crate::problem::{Memo, Problem, Result};
use crate::property::{Property, Schema, Sheet};
use crate::space::{Link, Member, Rank, with_thing};
use crate::stage::{Anchor, Site, Stage, is_mover, parent_3d};
use crate::watch::PathCurve;

const ERRANDS: &[&str] = &["wander", "chase", "flee", "go_to", "patrol", "none"];

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about =
        "Has the walker that it is a child of find its own way. It needs no navigation mesh.";
    let errand = "What the walker does. With `none`, the game steers it.";
    let target = "What it chases, flees, goes to or wanders round: a mover, or any other 3D node.";
    let destination = "The global point that it goes to, if it has no `target`.";
    let radius = "How far it strays from its `target`, or else from where it began.";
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
    sheet: Rc<Sheet>,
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
        with_thing(this, |stage, walker| Ok(word(stage.world.actor(walker)?.errand())))
    }
}

node_class!(AnyUpAgent, SCHEMA, AgentMember);

fn word(status: Option<Status>) -> GString {
    GString::from(&status.map_or_else(|| "none".into(), |it| format!("{it:?}").to_lowercase()))
}

#[derive(Default)]
struct AgentMember {
    walker: Option<Handle>,
    /// Where the walker began.
    home: Option<Vec3>,
    /// It stands in the world for a target or a path that is no mover.
    marker: Anchor,
    site: Site,
    marking: Memo<(InstanceId, u64)>,
    curve: PathCurve,
    assigning: Memo<(Handle, Option<Handle>, [u64; 3])>,
    status: Option<Status>,
}

impl Member for AgentMember {
    fn rank(&self) -> Rank {
        Rank::Agent
    }

    fn sync(&mut self, link: &Link, stage: &mut Stage, _: &mut Grounds) -> Result {
        let parent = parent_3d(&link.node).filter(|parent| parent.is_class("AnyUpWalker"));
        let parent = parent.ok_or_else(|| Problem::new("it must be a child of an AnyUpWalker"))?;
        self.walker = stage.movers.get(&parent.instance_id()).copied();
        let (Some(walker), sheet) = (self.walker, &link.sheet) else { return Ok(()) };
        let errand = sheet.choice("errand", ERRANDS)?;
        let guide = match errand {
            "none" => Ok(None),
            "patrol" => sheet.node("path"),
            _ => sheet.node("target"),
        };
        // With its marker gone, the walker stands still.
        let guide = guide.inspect_err(|_| self.drop_marker(stage))?;
        let curve =
            guide.iter().filter(|_| errand == "patrol").map(|it| self.curve.follow(it)).next();
        let aim = guide.as_ref().map(|node| self.stand_in(node, stage)).transpose()?;
        if aim == Some(None) {
            return Ok(());
        }
        let revisions = [sheet.revision(), self.site.revision, curve.unwrap_or(Ok(0))?];
        if self.assigning.is_due((walker, aim.flatten(), revisions)) {
            self.assigning.outcome = self.assign(sheet, stage, walker, errand, aim.flatten());
        }
        self.assigning.outcome.clone()
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, _: &mut Grounds) {
        self.drop_marker(stage);
        self.walker.take().into_iter().for_each(|walker| _ = stage.world.set_errand(walker, None));
    }

    fn handle(&self) -> Option<Handle> {
        self.walker
    }

    /// The walker pauses by itself.
    fn set_paused(&mut self, _: &mut Stage, _: bool) {}

    fn show(&mut self, link: &Link, stage: &mut Stage) {
        let status = self.walker.and_then(|walker| stage.world.actor(walker).ok()?.errand());
        if std::mem::replace(&mut self.status, status) != status {
            stage.emit(link.id(), "status_changed", vslice![word(status)]);
            if status == Some(Status::Arrived) {
                stage.emit(link.id(), "arrived", &[]);
            }
        }
    }
}

impl AgentMember {
    /// What stands for `node` in the world, unless that is not there yet.
    fn stand_in(&mut self, node: &Gd<Node3D>, stage: &mut Stage) -> Result<Option<Handle>> {
        if is_mover(node) {
            return Ok(stage.movers.get(&node.instance_id()).copied());
        }
        let Some(seat) = self.site.follow(node, stage)? else { return Ok(None) };
        if self.marking.is_due((node.instance_id(), self.site.revision)) {
            self.marker.clear(stage);
            self.marker.set(stage, node.instance_id(), seat, vec![Object::default().into()])?;
        }
        self.marker.follow(stage, seat)?;
        Ok(self.marker.handle())
    }

    fn drop_marker(&mut self, stage: &mut Stage) {
        self.marker.clear(stage);
        self.marking = Memo::default();
    }

    fn assign(
        &mut self,
        sheet: &Sheet,
        stage: &mut Stage,
        walker: Handle,
        errand: &str,
        aim: Option<Handle>,
    ) -> Result {
        let home = *self.home.get_or_insert(stage.world.pose(walker)?.position);
        let radius = sheet.amount("wander_radius")?;
        let errand = match (errand, aim) {
            ("none", _) => return Ok(stage.world.set_errand(walker, None)?),
            ("chase", Some(target)) => Errand::Chase(target),
            ("flee", Some(target)) => Errand::Flee(target),
            ("go_to", Some(target)) => Errand::On(target, Errand::GoTo(Vec3::ZERO).into()),
            ("go_to", None) => Errand::GoTo(sheet.vector("destination")?),
            ("wander", Some(target)) => {
                Errand::On(target, Errand::Wander { home: Vec3::ZERO, radius }.into())
            }
            ("wander", None) => Errand::Wander { home, radius },
            ("patrol", Some(path)) => {
                let posts = self.curve.corners()?.into_iter().map(|it| self.site.stretch.0 * it);
                Errand::On(path, Errand::Patrol(posts.collect()).into())
            }
            ("patrol", None) => return Err(Problem::new("to patrol, it needs a `path`")),
            _ => return Err(Problem::new(format!("to {errand}, it needs a `target`"))),
        };
        let config: ErrandConfig = sheet.config(SettingGroup::ERRAND)?;
        stage.world.set_errand(walker, Some(errand))?;
        Ok(stage.world.set_config(walker, config)?)
    }
}

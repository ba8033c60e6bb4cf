//! `AnyUpTrigger`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::{Handle, Object, SettingGroup, Trigger};
use godot::prelude::*;

use crate::bridge::{Anchor, Bridge, NodeTracker};
use crate::ground::Grounds;
use crate::memo::Memo;
use crate::problem::Result;
use crate::property::{PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_thing};

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about =
        "A zone, a goal or a pickup. It tests each mover's whole move, so none is too fast for it.";
    Schema::new("AnyUpTrigger", about)
        .section("Trigger", SettingGroup::TRIGGER.prefix)
        .settings(SettingGroup::TRIGGER)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpTrigger {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpTrigger {
    #[signal]
    fn entered(mover: Option<Gd<Node3D>>);
    /// The mover is null if it was freed inside.
    #[signal]
    fn exited(mover: Option<Gd<Node3D>>);
    /// A mover took a pickup, or was the first to reach a goal.
    #[signal]
    fn reached(mover: Option<Gd<Node3D>>);

    /// The movers that were in it during the last tick.
    #[func(gd_self)]
    fn get_movers(this: Gd<Self>) -> Array<Gd<Node3D>> {
        with_thing(this, |bridge, trigger| {
            Ok(bridge.world.inside(trigger)?.filter_map(|mover| bridge.node(mover)).collect())
        })
    }
}

node_class!(AnyUpTrigger, SCHEMA, TriggerMember);

#[derive(Default)]
struct TriggerMember {
    tracker: NodeTracker,
    building: Memo<[u64; 2]>,
    anchor: Anchor,
}

impl Member for TriggerMember {
    fn rank(&self) -> Rank {
        Rank::Trigger
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, _: &mut Grounds) -> Result {
        let location =
            self.tracker.follow(&link.node, bridge).inspect_err(|_| self.anchor.clear(bridge))?;
        let Some(location) = location else { return Ok(()) };
        let built = self.building.run([link.values.revision(), self.tracker.revision], || {
            let trigger: Trigger = link.values.config(SettingGroup::TRIGGER)?;
            let object = Object::trigger(trigger.scaled(self.tracker.stretch.scale()));
            self.anchor.set(bridge, link.id(), location, vec![object.into()])
        });
        self.anchor.follow(bridge, location).and(built)
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.anchor.clear(bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.anchor.handle()
    }
}

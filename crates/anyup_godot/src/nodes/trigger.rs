//! `AnyUpTrigger`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::{Handle, Object, SettingGroup, Trigger};
use godot::prelude::*;

use crate::ground::Grounds;
use crate::problem::{Memo, Result};
use crate::property::{Schema, Sheet};
use crate::space::{Link, Member, Rank, with_thing};
use crate::stage::{Anchor, Site, Stage};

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
    sheet: Rc<Sheet>,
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
        with_thing(this, |stage, trigger| {
            Ok(stage.world.inside(trigger)?.filter_map(|mover| stage.node(mover)).collect())
        })
    }
}

node_class!(AnyUpTrigger, SCHEMA, TriggerMember);

#[derive(Default)]
struct TriggerMember {
    site: Site,
    building: Memo<[u64; 2]>,
    anchor: Anchor,
}

impl Member for TriggerMember {
    fn rank(&self) -> Rank {
        Rank::Trigger
    }

    fn sync(&mut self, link: &Link, stage: &mut Stage, _: &mut Grounds) -> Result {
        let seat = self.site.follow(&link.node, stage).inspect_err(|_| self.anchor.clear(stage))?;
        let Some(seat) = seat else { return Ok(()) };
        if self.building.is_due([link.sheet.revision(), self.site.revision]) {
            let scale = self.site.stretch.scale().abs();
            self.building.outcome =
                link.sheet.config(SettingGroup::TRIGGER).and_then(|it: Trigger| {
                    let trigger =
                        it.with_size(it.size * scale).with_radius(it.radius * scale.max_element());
                    self.anchor.set(stage, link.id(), seat, vec![Object::trigger(trigger).into()])
                });
        }
        self.anchor.follow(stage, seat)?;
        self.building.outcome.clone()
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, _: &mut Grounds) {
        self.anchor.clear(stage);
    }

    fn handle(&self) -> Option<Handle> {
        self.anchor.handle()
    }
}

//! `AnyUpLawn`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::frame::Pose;
use anyup::grass::{Cut, Gust};
use anyup::world::{Handle, SettingGroup};
use godot::prelude::*;

use super::blade_look::{Painter, eyes, with_look};
use crate::bridge::{Anchor, Bridge, Piece};
use crate::convert::{Placement, affine, finite, finite_number, rigid, transform3d};
use crate::grass::{Blades, Look};
use crate::ground::{Grounds, ParentGround};
use crate::memo::Memo;
use crate::problem::Result;
use crate::property::{PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_thing};

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "Grass on the ground that it is a child of. It parts round movers, and can be cut.";
    let schema = Schema::new("AnyUpLawn", about)
        .section("Grass", SettingGroup::GRASS.prefix)
        .settings(SettingGroup::GRASS);
    with_look(schema)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpLawn {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

/// Points are global.
#[godot_api]
impl AnyUpLawn {
    /// Cuts all grass within a ball, on this lawn and on any other, and gives how many blades fell.
    #[func(gd_self)]
    fn cut(this: Gd<Self>, center: Vector3, radius: f32) -> i64 {
        with_thing(this, |bridge, _| {
            let ball = Cut::sphere(finite("center", center)?, finite_number("radius", radius)?);
            Ok(bridge.world.cut(ball).blades as i64)
        })
    }

    /// Sends a ring out through all grass, as from an explosion.
    #[func(gd_self)]
    fn blast(this: Gd<Self>, center: Vector3, radius: f32) {
        with_thing(this, |bridge, _| {
            bridge
                .world
                .blow(Gust::blast(finite("center", center)?, finite_number("radius", radius)?));
            Ok(())
        });
    }

    /// How tall its grass is within `radius` of a point, in metres.
    #[func(gd_self)]
    fn get_height_at(this: Gd<Self>, point: Vector3, radius: f32) -> f32 {
        with_thing(this, |bridge, object| {
            let (point, radius) = (finite("point", point)?, finite_number("radius", radius)?);
            Ok(bridge.world.lawn(object)?.map_or(0.0, |lawn| lawn.height_at(point, radius)))
        })
    }

    /// Whether someone is moving through it within `radius` of a point.
    #[func(gd_self)]
    fn is_stirred(this: Gd<Self>, point: Vector3, radius: f32) -> bool {
        with_thing(this, |bridge, object| {
            let (point, radius) = (finite("point", point)?, finite_number("radius", radius)?);
            Ok(bridge.world.lawn(object)?.is_some_and(|lawn| lawn.is_stirred(point, radius)))
        })
    }

    #[func(gd_self)]
    fn get_blade_count(this: Gd<Self>) -> i64 {
        with_thing(this, |bridge, object| {
            Ok(bridge.world.lawn(object)?.map_or(0, |it| it.len() as i64))
        })
    }
}

node_class!(AnyUpLawn, SCHEMA, LawnMember);

#[derive(Default)]
struct LawnMember {
    parent_ground: ParentGround,
    sowing: Memo<[u64; 2]>,
    anchor: Anchor,
    /// The node that it grows on, and where it is in that node's frame.
    bed: Option<(InstanceId, Pose)>,
    painter: Painter,
    blades: Blades,
}

impl Member for LawnMember {
    fn rank(&self) -> Rank {
        Rank::Lawn
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds) -> Result {
        self.parent_ground.follow(&link.node, grounds);
        let (leader, location) =
            self.parent_ground.leader(grounds).inspect_err(|_| self.anchor.clear(bridge))?;
        let sown = self.sowing.run([link.values.revision(), self.parent_ground.revision], || {
            let Piece { object, offset } = self.parent_ground.piece(grounds)?;
            let object = object.with_grass(link.values.config(SettingGroup::GRASS)?);
            self.bed = Some((leader.instance_id(), offset));
            self.anchor.set(bridge, link.id(), location, vec![Piece { object, offset }])
        });
        self.anchor.follow(bridge, location)?;
        sown.and(self.painter.follow(&link.values, bridge))
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.anchor.clear(bridge);
    }

    fn handle(&self) -> Option<Handle> {
        self.anchor.handle()
    }

    fn draw(&mut self, link: &Link, bridge: &Bridge) -> Option<Look> {
        let mut draw = || {
            let lawn = bridge.world.lawn(self.anchor.handle()?).ok()??;
            let look = self.painter.look.clone().filter(|_| link.node.is_visible_in_tree())?;
            // Blades go where their ground is drawn, which may be between ticks or past the last.
            let (leader, offset) = self.bed?;
            let mut leader = Gd::<Node3D>::try_from_instance_id(leader).ok()?;
            let pose = Placement::of(affine(leader.get_global_transform_interpolated())).ok()?.pose;
            let transform = transform3d(rigid(pose.pose(offset)));
            self.blades.draw(lawn, &eyes(&link.node, bridge), transform, &look);
            Some(look)
        };
        draw().or_else(|| {
            self.blades = Blades::default();
            None
        })
    }
}

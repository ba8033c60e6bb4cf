//! `AnyUpGround`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::SettingGroup;
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::ground::{GroundOverride, Grounds, Kind, Tuning};
use crate::memo::Memo;
use crate::problem::{Problem, Result};
use crate::property::{PropertyValues, Schema};
use crate::space::{Link, Member, Rank};
use crate::tree::parent_3d;

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "Makes the meshes below it ground, and gives all ground below it its kind of \
        surface. With no children, it does so for its parent. Physics bodies are ground without it.";
    Schema::new("AnyUpGround", about)
        .settings(SettingGroup::OBJECT)
        .section("For Racers", "")
        .settings(SettingGroup::TERRAIN)
        .section_at("traction", "For Walkers")
        .section("Mesh", "")
        .settings(SettingGroup::MESH)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpGround {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpGround {}

node_class!(AnyUpGround, SCHEMA, GroundMember);

#[derive(Default)]
struct GroundMember {
    /// The node that it applies to: itself, or its parent.
    root: Option<InstanceId>,
    checking: Memo<[u64; 2]>,
}

impl Member for GroundMember {
    fn rank(&self) -> Rank {
        Rank::Ground
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds) -> Result {
        let parent = (link.node.get_child_count() == 0).then(|| parent_3d(&link.node)).flatten();
        let root =
            parent.filter(|it| Kind::of(it).is_some()).map_or(link.id(), |it| it.instance_id());
        if self.root != Some(root) {
            self.leave(link, bridge, grounds);
            grounds.set_override(
                root,
                Some(GroundOverride { node: link.id(), values: link.values.clone() }),
                bridge,
            );
            self.root = Some(root);
        }
        self.checking.run([grounds.revision(), link.values.revision()], || {
            let bare = "it has nothing to make ground: give it a mesh, a body, CSG or a grid map";
            let contents = match grounds.is_any_under(link.id()) {
                false => Err(Problem::new(bare)),
                true if bridge.is_edited => grounds.problem_under(link.id()).map_or(Ok(()), Err),
                true => Ok(()),
            };
            Tuning::read(&link.values).and(contents)
        })
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, grounds: &mut Grounds) {
        self.root.take().into_iter().for_each(|root| grounds.set_override(root, None, bridge));
    }
}

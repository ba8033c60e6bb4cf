//! `AnyUpGround`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::SettingGroup;
use godot::prelude::*;

use crate::ground::{Cover, Grounds, Kind, Tuning};
use crate::problem::{Memo, Problem, Result};
use crate::property::{Schema, Sheet};
use crate::space::{Link, Member, Rank};
use crate::stage::{Stage, parent_3d};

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
    sheet: Rc<Sheet>,
}

#[godot_api]
impl AnyUpGround {}

node_class!(AnyUpGround, SCHEMA, GroundMember);

#[derive(Default)]
struct GroundMember {
    /// The node that it covers: itself, or its parent.
    root: Option<InstanceId>,
    checking: Memo<[u64; 2]>,
}

impl Member for GroundMember {
    fn rank(&self) -> Rank {
        Rank::Ground
    }

    fn sync(&mut self, link: &Link, stage: &mut Stage, grounds: &mut Grounds) -> Result {
        let parent = (link.node.get_child_count() == 0).then(|| parent_3d(&link.node)).flatten();
        let root =
            parent.filter(|it| Kind::of(it).is_some()).map_or(link.id(), |it| it.instance_id());
        if self.root != Some(root) {
            self.leave(link, stage, grounds);
            grounds.cover(root, Some(Cover { node: link.id(), sheet: link.sheet.clone() }), stage);
            self.root = Some(root);
        }
        if self.checking.is_due([grounds.revision(), link.sheet.revision()]) {
            let bare = "it has nothing to make ground: give it a mesh, a body, CSG or a grid map";
            let contents = match grounds.is_any_under(link.id()) {
                false => Err(Problem::new(bare)),
                true if stage.is_edited => grounds.problem_under(link.id()).map_or(Ok(()), Err),
                true => Ok(()),
            };
            self.checking.outcome = Tuning::read(&link.sheet).and(contents);
        }
        self.checking.outcome.clone()
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, grounds: &mut Grounds) {
        self.root.take().into_iter().for_each(|root| grounds.cover(root, None, stage));
    }
}

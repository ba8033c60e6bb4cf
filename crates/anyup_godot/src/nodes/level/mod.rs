//! `AnyUpLevel`: what the custom properties of an imported glTF ask for.

mod files;
mod movers;
mod scenery;

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::world::{Event, Handle};
use anyup_scene::SceneHandles;
use godot::prelude::*;

use super::blade_look::{Painter, eyes, with_look};
use crate::bridge::Bridge;
use crate::convert::{Placement, affine, rigid, transform3d};
use crate::grass::{Blades, Look};
use crate::ground::{Grounds, LEVEL_MARK};
use crate::memo::Memo;
use crate::problem::Result;
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_space};
use files::LevelFiles;
use scenery::Scenery;

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "The importer adds this to a glTF that has anyup's custom properties. It gives the \
        level's ground, gravity, grass, movers and race, just as `anyup sim` reads them.";
    let look = |name, help| Property::resource(name, "PackedScene", help);
    let schema = Schema::new("AnyUpLevel", about)
        .with(Property::hidden_text("file", "The name of the level among its `files`."))
        .with(Property::hidden_dictionary(
            "files",
            "The bytes of the level and of its buffers, by name.",
        ))
        .with(Property::flag("adds_camera", true, "Whether its player gets a camera."))
        .with(look(
            "walker_scene",
            "What each of its walkers looks like. With none, it is a capsule.",
        ))
        .with(look("racer_scene", "What each of its racers looks like. With none, it is a ball."));
    with_look(schema)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
struct AnyUpLevel {
    base: Base<Node3D>,
    values: Rc<PropertyValues>,
}

#[godot_api]
impl AnyUpLevel {
    /// A mover took one of its pickups, or was the first to reach one of its goals.
    #[signal]
    fn reached(marker: GString, mover: Option<Gd<Node3D>>);

    /// Reads the glTF at `path`, which Godot has made into the nodes below `root`, and adds a level
    /// to those if it has any of anyup's properties. Each must hold its index as `gltf_node`.
    #[func]
    fn add_to(mut root: Gd<Node>, path: GString) {
        match files::gather(&path.to_string()) {
            Ok(None) => {}
            Ok(Some(LevelFiles { file, files })) => {
                let mut level = Self::new_alloc();
                level.bind().values.put("file", file.to_variant());
                level.bind().values.put("files", files.to_variant());
                level.set_name("AnyUpLevel");
                root.add_child(&level);
                level.set_owner(&root);
                root.set_meta(LEVEL_MARK, &true.to_variant());
            }
            Err(problem) => godot::global::push_error(vslice![problem.to_string()]),
        }
    }

    /// The `AnyUpWalker` or `AnyUpRacer` that starts at the object of this name, or null.
    #[func(gd_self)]
    fn get_mover(this: Gd<Self>, name: GString) -> Option<Gd<Node3D>> {
        with_space(&this.upcast(), |space| {
            let mover = space.bridge.world.find(&name.to_string());
            Ok(mover
                .filter(|&it| space.bridge.world.actor(it).is_ok())
                .and_then(|it| space.bridge.node(it)))
        })
    }
}

node_class!(AnyUpLevel, SCHEMA, LevelMember);

#[derive(Default)]
struct LevelMember {
    /// Its transform at the last look. It is not loaded anew while that is still changing.
    transform: Option<Transform3D>,
    loading: Memo<(Transform3D, usize)>,
    handles: SceneHandles,
    scenery: Option<Scenery>,
    /// The nodes that it made for its movers, cameras and race.
    nodes: Vec<InstanceId>,
    is_paused: bool,
    painter: Painter,
    lawns: Vec<(Handle, Blades)>,
}

impl Member for LevelMember {
    fn rank(&self) -> Rank {
        Rank::Level
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds) -> Result {
        let transform = link.node.get_global_transform();
        let placement = Placement::of(affine(transform))?;
        let is_settled = self.transform.replace(transform).is_none_or(|last| last == transform);
        let files = link.values.variant("files").try_to::<VarDictionary>().unwrap_or_default();
        if is_settled && self.loading.is_due((transform, files.len())) {
            self.leave(link, bridge, grounds);
            self.loading.outcome = self.load(link, bridge, files, placement);
        }
        self.loading.outcome.clone()?;
        if self.lawns.is_empty() { Ok(()) } else { self.painter.follow(&link.values, bridge) }
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.objects().for_each(|object| _ = bridge.nodes.remove(&object));
        std::mem::take(&mut self.handles).remove_from(&mut bridge.world);
        for id in self.nodes.drain(..) {
            if let Ok(mut node) = Gd::<Node>::try_from_instance_id(id) {
                node.get_parent().into_iter().for_each(|mut parent| parent.remove_child(&node));
                node.queue_free();
            }
        }
        self.scenery.take().into_iter().for_each(Scenery::restore);
        self.lawns.clear();
        self.is_paused = false;
    }

    fn set_paused(&mut self, bridge: &mut Bridge, paused: bool) {
        if std::mem::replace(&mut self.is_paused, paused) != paused {
            self.objects().for_each(|object| _ = bridge.world.set_paused(object, paused));
        }
    }

    fn show(&mut self, link: &Link, bridge: &mut Bridge) {
        let Some(scenery) = &mut self.scenery else { return };
        scenery.show(bridge, self.is_paused);
        for index in 0..bridge.world.events().len() {
            if let Event::Reached { trigger, mover } = bridge.world.events()[index]
                && (self.handles.goals.contains(&trigger)
                    || self.handles.pickups.contains(&trigger))
                && let Ok(name) = bridge.world.object(trigger).map(|it| it.name.clone())
            {
                scenery.take(trigger);
                bridge.emit(link.id(), "reached", vslice![name, bridge.node(mover)]);
            }
        }
    }

    fn draw(&mut self, link: &Link, bridge: &Bridge) -> Option<Look> {
        let Some(look) = self.painter.look.clone().filter(|_| link.node.is_visible_in_tree())
        else {
            self.lawns.iter_mut().for_each(|(_, blades)| *blades = Blades::default());
            return None;
        };
        let (eyes, share) = (eyes(&link.node, bridge), bridge.drawn_share);
        for (object, blades) in &mut self.lawns {
            if let (Ok(Some(lawn)), Ok(pose)) =
                (bridge.world.lawn(*object), bridge.world.drawn_pose(*object, share))
            {
                blades.draw(lawn, &eyes, transform3d(rigid(pose)), &look);
            }
        }
        Some(look)
    }
}

impl LevelMember {
    fn load(
        &mut self,
        link: &Link,
        bridge: &mut Bridge,
        files: VarDictionary,
        placement: Placement,
    ) -> Result {
        let file = link.values.variant("file").to_string();
        let scene = LevelFiles { file, files }.load(placement)?;
        self.handles = scene.add_to(&mut bridge.world)?;
        let has_lawn = |object: &Handle| bridge.world.lawn(*object).is_ok_and(|it| it.is_some());
        let lawns = self.handles.objects.iter().copied().filter(has_lawn);
        self.lawns = lawns.map(|object| (object, Blades::default())).collect();
        if !bridge.is_edited {
            self.scenery = Some(Scenery::new(&link.node, &scene, &self.handles, bridge)?);
            movers::add_nodes(link, &scene, &self.handles, bridge, &mut self.nodes)?;
        }
        Ok(())
    }

    fn objects(&self) -> impl Iterator<Item = Handle> {
        self.handles.objects.iter().chain(&self.handles.goals).chain(&self.handles.pickups).copied()
    }
}

//! Listens to the scene tree, and runs every space. It needs no node and no autoload.

use std::cell::{Cell, RefCell};

use anyup::glam::Vec2;
use anyup::world::Handle;
use godot::classes::input::MouseMode;
use godot::classes::{Engine, Input, RenderingServer};
use godot::prelude::*;

use super::{Link, Moment, Space};
use crate::bridge::Bridge;
use crate::by_name::ByName;
use crate::problem::{Problem, Result};
use crate::tree::world_3d_of;

/// `Object.CONNECT_DEFERRED`.
const DEFERRED: i32 = 1;

/// What has happened in the tree since the spaces last looked.
#[derive(Default)]
struct Inbox {
    joined: Vec<Link>,
    entered: Vec<InstanceId>,
    left: Vec<InstanceId>,
}

thread_local! {
    static SPACES: RefCell<Vec<Space>> = const { RefCell::new(Vec::new()) };
    static INBOX: RefCell<Inbox> = RefCell::default();
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    static MOUSE: Cell<Vec2> = const { Cell::new(Vec2::ZERO) };
}

/// Takes note that one of anyup's nodes has entered the tree.
pub(crate) fn join(link: Link) {
    INBOX.with_borrow_mut(|inbox| inbox.joined.push(link));
    start_up();
}

/// Connects to the scene tree, unless that is done or there is none yet.
pub(crate) fn start_up() {
    if !IS_LISTENING.get() {
        IS_LISTENING.set(listen().is_ok());
    }
}

/// Lets go of all of Godot's objects, while its servers are still there.
pub(crate) fn shut_down() {
    drop((SPACES.take(), INBOX.take()));
}

/// Does `work` in the space of a node. If that fails, it prints why.
pub(crate) fn with_space<T: Default>(
    node: &Gd<Node3D>,
    work: impl FnOnce(&mut Space) -> Result<T>,
) -> T {
    let done = with_spaces(|spaces| {
        let known = spaces.iter().position(|it| it.keys.contains_key(&node.instance_id()));
        match known.or_else(|| spaces.iter().position(|space| space.bridge.holds(node))) {
            Some(index) => work(&mut spaces[index]),
            None if node.is_inside_tree() => Err(Problem::new("its world has no anyup node")),
            None => Err(Problem::new("it is not in the scene tree")),
        }
    });
    let busy = || Err(Problem::new("anyup is in the middle of its tick; use `call_deferred`"));
    done.unwrap_or_else(busy).inspect_err(|problem| problem.report(node)).unwrap_or_default()
}

/// Does `work` to the thing that a node stands for. If that fails, it prints why.
pub(crate) fn with_thing<C: Inherits<Node3D>, T: Default>(
    node: Gd<C>,
    work: impl FnOnce(&mut Bridge, Handle) -> Result<T>,
) -> T {
    let node = node.upcast::<Node3D>();
    with_space(&node, |space| {
        let thing = space.thing(node.instance_id())?;
        work(&mut space.bridge, thing)
    })
}

/// Does `work` once the spaces have caught up with the tree, unless they are in use.
fn with_spaces<T>(work: impl FnOnce(&mut Vec<Space>) -> T) -> Option<T> {
    SPACES.with(|spaces| {
        let mut spaces = spaces.try_borrow_mut().ok()?;
        // A level adds nodes as it arrives.
        while catch_up(&mut spaces) {}
        Some(work(&mut spaces))
    })
}

/// Empties the inbox, and says whether it held anything.
fn catch_up(spaces: &mut Vec<Space>) -> bool {
    let Inbox { joined, entered, left } = INBOX.take();
    let had_any = joined.len() + entered.len() + left.len() > 0;
    for space in spaces.iter_mut() {
        left.iter().for_each(|&node| space.note_departure(node));
    }
    spaces.retain(|space| !space.entries.is_empty());
    for link in joined.into_iter().filter(|link| link.node.is_instance_valid()) {
        let Some((world_3d, root)) = world_3d_of(&link.node).zip(root()) else { continue };
        let index = spaces
            .iter()
            .position(|space| space.bridge.world_3d == world_3d)
            .unwrap_or_else(|| {
                spaces.push(Space::new(world_3d, root));
                spaces.len() - 1
            });
        spaces[index].join(link);
    }
    for space in spaces {
        let nodes = entered.iter().filter_map(|&id| Gd::<Node3D>::try_from_instance_id(id).ok());
        nodes.for_each(|node| space.offer(&node));
        space.sync_newcomers();
    }
    had_any
}

fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn root() -> Option<Gd<Node>> {
    Some(tree()?.get_root()?.upcast())
}

fn listen() -> Result {
    let (tree, root) = tree().zip(root()).ok_or_else(|| Problem::new("there is no scene tree"))?;
    let connect = |to: Gd<Object>, signal: &'static str, flags: i32, run: fn(&[&Variant])| {
        to.tell("connect", vslice![signal, Callable::from_fn(signal, run), flags])
    };
    let tree = tree.upcast::<Object>();
    connect(tree.clone(), "node_added", 0, |it| note(it, |inbox| &mut inbox.entered))?;
    connect(tree.clone(), "node_removed", 0, |it| note(it, |inbox| &mut inbox.left))?;
    connect(RenderingServer::singleton().upcast(), "frame_pre_draw", 0, |_| draw())?;
    if godot::init::is_editor_hint() {
        return connect(tree, "process_frame", DEFERRED, |_| check());
    }
    connect(root.upcast(), "window_input", 0, note_mouse)?;
    connect(tree.clone(), "process_frame", DEFERRED, |_| update_cameras())?;
    // Deferred, it comes after every node's `_physics_process` of the same tick.
    connect(tree, "physics_frame", DEFERRED, |_| tick())
}

fn note(arguments: &[&Variant], list: fn(&mut Inbox) -> &mut Vec<InstanceId>) {
    let node = arguments.first().and_then(|node| node.object_id_unchecked());
    INBOX.with_borrow_mut(|inbox| list(inbox).extend(node));
}

fn note_mouse(arguments: &[&Variant]) {
    let event = arguments.first().and_then(|event| event.try_to::<Gd<Object>>().ok());
    if let Some(event) = event.filter(|event| event.is_class("InputEventMouseMotion"))
        && Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
        && let Ok(Vector2 { x, y }) = event.read("screen_relative")
    {
        MOUSE.set(MOUSE.get() + Vec2::new(x, y));
    }
}

fn tick() {
    let Some((tree, root)) = tree().zip(root()) else { return };
    let dt = root.get_physics_process_delta_time() as f32;
    let emissions = with_spaces(|spaces| {
        spaces.iter_mut().for_each(|space| space.tick(dt, tree.is_paused()));
        spaces.iter_mut().flat_map(|space| space.bridge.emissions.drain(..)).collect::<Vec<_>>()
    });
    emissions.into_iter().flatten().for_each(|emission| emission.emit());
}

/// Keeps the editor's warnings and its preview of grass up to date.
fn check() {
    with_spaces(|spaces| {
        for space in spaces {
            space.sync();
            space.report();
        }
    });
}

/// How far through the last tick Godot draws its nodes, unless it draws them at that tick's end.
fn interpolation() -> Option<f64> {
    let tree = tree().filter(|tree| tree.is_physics_interpolation_enabled() && !tree.is_paused());
    tree.map(|_| Engine::singleton().get_physics_interpolation_fraction())
}

fn update_cameras() {
    let moment = Moment { share: interpolation().unwrap_or(1.0) as f32, mouse: MOUSE.take() };
    with_spaces(|spaces| spaces.iter_mut().for_each(|space| space.update_cameras(moment)));
}

fn draw() {
    let dt = root().map_or(0.0, |root| root.get_physics_process_delta_time());
    let ahead = interpolation().unwrap_or(0.0) * dt;
    with_spaces(|spaces| spaces.iter_mut().for_each(|space| space.draw(ahead)));
}

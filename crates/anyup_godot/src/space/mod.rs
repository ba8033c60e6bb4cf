//! Keeps one world in step with the nodes of one `World3D`.

mod events;
mod hub;
mod member;

pub(crate) use hub::{join, shut_down, start_up, with_space, with_thing};
pub(crate) use member::{Link, Member, Moment, Rank};

use std::collections::{BTreeMap, HashMap};

use anyup::world::Handle;
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::grass::Clippings;
use crate::ground::Grounds;
use crate::problem::{Problem, Result};
use crate::tree::descendants;

/// A node's rank, and its place in the order of arrival.
type Key = (Rank, u64);

struct Entry {
    link: Link,
    member: Box<dyn Member>,
    problem: Option<Problem>,
}

pub(crate) struct Space {
    pub(crate) bridge: Bridge,
    grounds: Grounds,
    entries: BTreeMap<Key, Entry>,
    keys: HashMap<InstanceId, Key>,
    arrivals: u64,
    /// Those that are not yet in the world.
    newcomers: Vec<Key>,
    /// Whether a field or a level says which way things fall.
    has_own_gravity: bool,
    was_pulling: bool,
    /// How many of the world's events have been made into signals.
    events_sent: usize,
    clippings: Clippings,
}

impl Space {
    /// The space of a `world_3d`, with the ground that it has in the tree below `root`.
    fn new(world_3d: Gd<Resource>, root: Gd<Node>) -> Self {
        let mut space = Self {
            bridge: Bridge::new(world_3d),
            grounds: Grounds::default(),
            entries: BTreeMap::new(),
            keys: HashMap::new(),
            arrivals: 0,
            newcomers: Vec::new(),
            has_own_gravity: false,
            was_pulling: false,
            events_sent: 0,
            clippings: Clippings::default(),
        };
        descendants(root).iter().for_each(|node| space.offer(node));
        space
    }

    fn offer(&mut self, node: &Gd<Node3D>) {
        self.grounds.offer(node, &mut self.bridge);
    }

    fn join(&mut self, link: Link) {
        if !self.keys.contains_key(&link.id()) {
            let member = (link.new_member)();
            let key = (member.rank(), self.arrivals);
            self.arrivals += 1;
            self.keys.insert(link.id(), key);
            self.newcomers.push(key);
            self.entries.insert(key, Entry { link, member, problem: None });
        }
    }

    /// Takes out a node that left the tree. A mover that only changed its parent goes on as it was.
    fn note_departure(&mut self, node: InstanceId) {
        let is_mover = self.keys.get(&node).is_some_and(|(rank, _)| *rank == Rank::Mover);
        if !(is_mover && Gd::try_from_instance_id(node).is_ok_and(|it| self.bridge.holds(&it))) {
            self.forget(node);
        }
    }

    fn forget(&mut self, node: InstanceId) -> Option<Link> {
        self.grounds.forget(node, &mut self.bridge);
        let mut entry = self.entries.remove(&self.keys.remove(&node)?)?;
        entry.member.leave(&entry.link, &mut self.bridge, &mut self.grounds);
        Some(entry.link)
    }

    /// Takes a node out of the world, and puts it in anew.
    pub(crate) fn renew(&mut self, node: &Gd<Node3D>) {
        match self.forget(node.instance_id()) {
            Some(link) => self.join(link),
            None => self.offer(node),
        }
    }

    /// Puts what has arrived into the world.
    fn sync_newcomers(&mut self) {
        let mut keys = std::mem::take(&mut self.newcomers);
        keys.sort_unstable();
        let (overrides, others) = keys.split_at(keys.partition_point(|key| key.0 == Rank::Ground));
        overrides.iter().for_each(|key| self.sync_entry(*key));
        self.grounds.sync_new(&mut self.bridge);
        if !others.is_empty() {
            self.choose_gravity();
        }
        others.iter().for_each(|key| self.sync_entry(*key));
    }

    fn sync_entry(&mut self, key: Key) {
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.sync(&mut self.bridge, &mut self.grounds);
        }
    }

    /// The thing that a node stands for, as the node now has it.
    fn thing(&mut self, node: InstanceId) -> Result<Handle> {
        let absent = || Problem::new("it is not in the world yet");
        let entry =
            self.keys.get(&node).and_then(|it| self.entries.get_mut(it)).ok_or_else(absent)?;
        let problem = entry.member.sync(&entry.link, &mut self.bridge, &mut self.grounds).err();
        entry.member.handle().ok_or_else(|| problem.unwrap_or_else(absent))
    }

    /// Brings the world up to date with every node.
    fn sync(&mut self) {
        self.bridge.steering_cameras.clear();
        self.bridge.cameras_3d.clear();
        self.bridge.has_race_node = self.has_any(Rank::Race);
        self.choose_gravity();
        let (bridge, grounds, first) = (&mut self.bridge, &mut self.grounds, (Rank::Level, 0));
        self.entries.range_mut(..first).for_each(|(_, entry)| entry.sync(bridge, grounds));
        grounds.sync(bridge);
        self.entries.range_mut(first..).for_each(|(_, entry)| entry.sync(bridge, grounds));
    }

    fn has_any(&self, rank: Rank) -> bool {
        self.entries.range((rank, 0)..=(rank, u64::MAX)).next().is_some()
    }

    /// With no field and no level, things fall as the project's settings say.
    fn choose_gravity(&mut self) {
        self.has_own_gravity = self.has_any(Rank::Level) || self.has_any(Rank::Field);
        let gravity = Grounds::engine_gravity(&self.bridge).ok().filter(|_| !self.has_own_gravity);
        if gravity != self.bridge.default_gravity {
            self.bridge.default_gravity = gravity;
            _ = self.bridge.world.set_default_gravity(gravity);
        }
    }

    /// Runs one physics tick. In a paused tree it runs only if some node is set to go on.
    fn tick(&mut self, dt: f32, is_tree_paused: bool) {
        self.sync();
        let (bridge, mut is_running) = (&mut self.bridge, !is_tree_paused);
        for Entry { link, member, problem } in self.entries.values_mut() {
            let is_awake = link.node.can_process();
            is_running |= is_awake;
            member.set_paused(bridge, !is_awake);
            if let Some(Err(refusal)) = is_awake.then(|| member.steer(link, bridge, dt)) {
                problem.get_or_insert(refusal);
            }
        }
        self.report();
        if is_running && dt > 0.0 {
            self.step(dt, is_tree_paused);
        }
    }

    fn step(&mut self, dt: f32, is_tree_paused: bool) {
        // A game's own move adds to the events of the last step.
        self.send_events();
        self.bridge.world.step(dt);
        self.events_sent = 0;
        for Entry { link, member, .. } in self.entries.values_mut() {
            member.show(link, &mut self.bridge);
        }
        self.send_events();
        self.grounds.show(&self.bridge);
        self.clippings.gather(&self.bridge.world);
        // One more pull after the last field has gone wakes the bodies that slept in it.
        if !is_tree_paused && (self.has_own_gravity || self.was_pulling) {
            self.was_pulling = self.has_own_gravity;
            _ = self.grounds.pull_rigid_bodies(&self.bridge, dt);
        }
    }

    /// Shows each new problem: as an error in a game, and as a warning on its node in the editor.
    fn report(&mut self) {
        for Entry { link, problem, .. } in self.entries.values_mut() {
            if *link.values.problem.borrow() != *problem {
                link.values.problem.replace(problem.clone());
                match self.bridge.is_edited {
                    true => link.node.update_configuration_warnings(),
                    false => problem.iter().for_each(|problem| problem.report(&link.node)),
                }
            }
        }
    }

    fn update_cameras(&mut self, moment: Moment) {
        self.bridge.drawn_share = moment.share;
        for (_, Entry { link, member, .. }) in self.entries.range_mut((Rank::Camera, 0)..) {
            member.update_camera(link, &mut self.bridge, moment);
        }
    }

    fn draw(&mut self, ahead: f64) {
        let grass_owners = self.entries.range_mut((Rank::Level, 0)..(Rank::Mover, 0));
        let looks =
            grass_owners.filter_map(|(_, entry)| entry.member.draw(&entry.link, &self.bridge));
        let first = looks.reduce(|first, _| first);
        self.clippings.draw(self.bridge.world.seconds() + ahead, first.as_ref());
    }
}

impl Entry {
    fn sync(&mut self, bridge: &mut Bridge, grounds: &mut Grounds) {
        self.problem = self.member.sync(&self.link, bridge, grounds).err();
    }
}

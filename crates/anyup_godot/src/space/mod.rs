//! Keeps one world in step with the nodes of one `World3D`.

mod events;
mod hub;
mod member;

pub(crate) use hub::{join, shut_down, start_up, with_space, with_thing};
pub(crate) use member::{Link, Member, Moment, Rank};

use std::collections::{BTreeMap, HashMap};

use anyup::world::Handle;
use godot::prelude::*;

use crate::grass::Clippings;
use crate::ground::Grounds;
use crate::problem::{Problem, Result};
use crate::stage::{Stage, descendants};

/// A node's rank, and its place in the order of arrival.
type Key = (Rank, u64);

struct Entry {
    link: Link,
    member: Box<dyn Member>,
    problem: Option<Problem>,
}

pub(crate) struct Space {
    pub(crate) stage: Stage,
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
    /// The space of a `home`, with the ground that it has in the tree below `root`.
    fn new(home: Gd<Resource>, root: Gd<Node>) -> Self {
        let mut space = Self {
            stage: Stage::new(home),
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
        self.grounds.offer(node, &mut self.stage);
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
        if !(is_mover && Gd::try_from_instance_id(node).is_ok_and(|it| self.stage.holds(&it))) {
            self.forget(node);
        }
    }

    fn forget(&mut self, node: InstanceId) -> Option<Link> {
        self.grounds.forget(node, &mut self.stage);
        let mut entry = self.entries.remove(&self.keys.remove(&node)?)?;
        entry.member.leave(&entry.link, &mut self.stage, &mut self.grounds);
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
        let (covers, others) = keys.split_at(keys.partition_point(|key| key.0 == Rank::Ground));
        covers.iter().for_each(|key| self.sync_entry(*key));
        self.grounds.sync_new(&mut self.stage);
        if !others.is_empty() {
            self.choose_gravity();
        }
        others.iter().for_each(|key| self.sync_entry(*key));
    }

    fn sync_entry(&mut self, key: Key) {
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.sync(&mut self.stage, &mut self.grounds);
        }
    }

    /// The thing that a node stands for, as the node now has it.
    fn thing(&mut self, node: InstanceId) -> Result<Handle> {
        let absent = || Problem::new("it is not in the world yet");
        let entry =
            self.keys.get(&node).and_then(|it| self.entries.get_mut(it)).ok_or_else(absent)?;
        let problem = entry.member.sync(&entry.link, &mut self.stage, &mut self.grounds).err();
        entry.member.handle().ok_or_else(|| problem.unwrap_or_else(absent))
    }

    /// Brings the world up to date with every node.
    fn sync(&mut self) {
        self.stage.steering_cameras.clear();
        self.stage.lenses.clear();
        self.stage.has_race_node = self.has_any(Rank::Race);
        self.choose_gravity();
        let (stage, grounds, first) = (&mut self.stage, &mut self.grounds, (Rank::Level, 0));
        self.entries.range_mut(..first).for_each(|(_, entry)| entry.sync(stage, grounds));
        grounds.sync(stage);
        self.entries.range_mut(first..).for_each(|(_, entry)| entry.sync(stage, grounds));
    }

    fn has_any(&self, rank: Rank) -> bool {
        self.entries.range((rank, 0)..=(rank, u64::MAX)).next().is_some()
    }

    /// With no field and no level, things fall as the project's settings say.
    fn choose_gravity(&mut self) {
        self.has_own_gravity = self.has_any(Rank::Level) || self.has_any(Rank::Field);
        let gravity = Grounds::engine_gravity(&self.stage).ok().filter(|_| !self.has_own_gravity);
        if gravity != self.stage.default_gravity {
            self.stage.default_gravity = gravity;
            _ = self.stage.world.set_default_gravity(gravity);
        }
    }

    /// Runs one physics tick. In a paused tree it runs only if some node is set to go on.
    fn tick(&mut self, dt: f32, is_tree_paused: bool) {
        self.sync();
        let (stage, mut is_running) = (&mut self.stage, !is_tree_paused);
        for Entry { link, member, problem } in self.entries.values_mut() {
            let is_awake = link.node.can_process();
            is_running |= is_awake;
            member.set_paused(stage, !is_awake);
            if let Some(Err(refusal)) = is_awake.then(|| member.steer(link, stage, dt)) {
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
        self.stage.world.step(dt);
        self.events_sent = 0;
        for Entry { link, member, .. } in self.entries.values_mut() {
            member.show(link, &mut self.stage);
        }
        self.send_events();
        self.grounds.show(&self.stage);
        self.clippings.gather(&self.stage.world);
        // One more pull after the last field has gone wakes the bodies that slept in it.
        if !is_tree_paused && (self.has_own_gravity || self.was_pulling) {
            self.was_pulling = self.has_own_gravity;
            _ = self.grounds.pull_rigid_bodies(&self.stage, dt);
        }
    }

    /// Shows each new problem: as an error in a game, and as a warning on its node in the editor.
    fn report(&mut self) {
        for Entry { link, problem, .. } in self.entries.values_mut() {
            if *link.sheet.problem.borrow() != *problem {
                link.sheet.problem.replace(problem.clone());
                match self.stage.is_edited {
                    true => link.node.update_configuration_warnings(),
                    false => problem.iter().for_each(|problem| problem.report(&link.node)),
                }
            }
        }
    }

    fn film(&mut self, moment: Moment) {
        self.stage.drawn_share = moment.share;
        for (_, Entry { link, member, .. }) in self.entries.range_mut((Rank::Camera, 0)..) {
            member.film(link, &mut self.stage, moment);
        }
    }

    fn draw(&mut self, ahead: f64) {
        let gardens = self.entries.range_mut((Rank::Level, 0)..(Rank::Mover, 0));
        let looks = gardens.filter_map(|(_, entry)| entry.member.draw(&entry.link, &self.stage));
        let first = looks.reduce(|first, _| first);
        self.clippings.draw(self.stage.world.seconds() + ahead, first.as_ref());
    }
}

impl Entry {
    fn sync(&mut self, stage: &mut Stage, grounds: &mut Grounds) {
        self.problem = self.member.sync(&self.link, stage, grounds).err();
    }
}

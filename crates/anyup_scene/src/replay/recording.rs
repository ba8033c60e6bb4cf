//! A run of a scene.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyup::frame::Pose;
use anyup::world::{Action, Actor, Edit, Input};

use super::header::{self, Header};
use super::reel_file::ReelFile;
use super::{Take, fingerprint};
use crate::error::Result;
use crate::run::Simulation;
use crate::scene::Scene;

/// A run of a scene, from its start. It is stored as JSON.
#[derive(Clone, Debug)]
pub struct Recording {
    header: Header,
    takes: Vec<Take>,
    /// For each name, an index into `takes`.
    named: HashMap<String, usize>,
    /// Those that are in memory, in order, each with its tick.
    edits: Vec<(u64, Edit)>,
    /// The file that it was loaded from.
    reel_file: Option<Arc<ReelFile>>,
    /// The number of recorded ticks, including those with no movers.
    ticks: u64,
}

/// One mover's tick, as a host hands it to [`Recording::record_tick`].
#[derive(Clone, Copy, Debug)]
pub struct MoverTick<'a> {
    /// No other mover has it at the same time.
    pub name: &'a str,
    /// What it was asked.
    pub input: Input,
    /// What was done to it.
    pub actions: &'a [Action],
    /// Where it was at the end.
    pub pose: Pose,
}

impl<'a> From<&'a Actor> for MoverTick<'a> {
    fn from(actor: &'a Actor) -> Self {
        Self {
            name: actor.name(),
            input: actor.input(),
            actions: actor.actions(),
            pose: actor.pose(),
        }
    }
}

impl Recording {
    /// The version of the file format. Every earlier one is read too.
    pub const VERSION: u32 = header::VERSION;

    /// An empty recording of `scene`, with a take for each of its movers.
    pub fn new(scene: &Scene) -> Self {
        let takes = scene.movers.iter().map(|mover| Take::new(&mover.name)).collect();
        Self::of(Header::of(scene), takes, None)
    }

    /// Fails if a long recording's file was changed while in use. Its takes then end early.
    pub fn check_file(&self) -> Result<()> {
        self.reel_file
            .as_ref()
            .and_then(|reel_file| reel_file.failure())
            .cloned()
            .map_or(Ok(()), Err)
    }

    /// Adds the tick that `simulation` has just run. After a rollback, it replaces what was undone.
    pub fn record(&mut self, simulation: &Simulation) {
        self.rewind(simulation.ticks().saturating_sub(1));
        self.record_tick(simulation.edits(), simulation.actors().iter().map(MoverTick::from));
    }

    /// Keeps only its first `ticks`, as after a rollback. One that plays from its file stays whole.
    pub fn rewind(&mut self, ticks: u64) {
        if self.reel_file.is_some() || ticks >= self.ticks {
            return;
        }
        while let Some(late) = self.takes.pop_if(|take| take.first_tick() >= ticks.max(1)) {
            self.named.remove(late.name());
        }
        self.takes.iter_mut().for_each(|take| take.rewind(ticks));
        self.edits.truncate(self.edits.partition_point(|&(at, _)| at < ticks));
        self.ticks = ticks;
    }

    /// Adds a tick of a host with a loop of its own: the `edits` that led up to its end, and each
    /// of the `movers` that is there then. A name that is new gets a take.
    pub fn record_tick<'a>(
        &mut self,
        edits: impl IntoIterator<Item = &'a Edit>,
        movers: impl IntoIterator<Item = MoverTick<'a>>,
    ) {
        let tick = self.ticks;
        let edits = edits.into_iter().filter(|edit| !edit.is_input());
        self.edits.extend(edits.map(|edit| (tick, edit.clone())));
        for MoverTick { name, input, actions, pose } in movers {
            let take = self.take_of(name).unwrap_or_else(|| {
                self.named.insert(name.into(), self.takes.len());
                self.takes.push(Take::new(name));
                self.takes.len() - 1
            });
            self.takes[take].push_at(tick, input, actions, pose);
        }
        self.ticks += 1;
    }

    /// What the game did to the world for `tick`, in order, apart from giving input.
    pub(super) fn edits(&self, tick: u64) -> impl Iterator<Item = Edit> + use<> {
        let reel = self.reel_file.as_ref().and_then(|reel_file| reel_file.reel(tick));
        let all = reel.as_ref().map_or(&self.edits, |reel| &reel.edits);
        let due = all[all.partition_point(|&(at, _)| at < tick)..].iter();
        let due = due.take_while(|(at, _)| *at == tick).map(|(_, edit)| edit.clone());
        due.collect::<Vec<_>>().into_iter()
    }

    /// The index among its [`takes`](Self::takes) of the mover of this name.
    pub fn take_of(&self, name: &str) -> Option<usize> {
        self.named.get(name).copied()
    }

    /// The [`source`](Scene::source) of the scene that it was made in.
    pub fn scene(&self) -> &Path {
        Path::new(&self.header.scene)
    }

    /// Whether `scene` has the ground, fields, movers, goals and pickups that it was made with.
    pub fn is_of(&self, scene: &Scene) -> bool {
        let Header { level, details, .. } = &self.header;
        *level == fingerprint::level(scene)
            && details.as_ref().is_none_or(|details| *details == fingerprint::details(scene))
    }

    /// The version of anyup that made it.
    pub fn made_by(&self) -> &str {
        &self.header.anyup
    }

    /// Its ticks per second.
    pub fn hz(&self) -> f64 {
        self.header.hz
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How long it is.
    pub fn seconds(&self) -> f64 {
        self.ticks() as f64 / self.hz()
    }

    /// In step with the [`movers`](Scene::movers) of its scene. Those that came later follow.
    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// Where to draw the ghost of a take at any time, on any tick rate.
    pub fn ghost(&self, take: usize, seconds: f64) -> Option<Pose> {
        self.takes.get(take)?.pose_after(seconds * self.hz())
    }

    pub(super) fn of(header: Header, takes: Vec<Take>, reel_file: Option<Arc<ReelFile>>) -> Self {
        let in_file = reel_file.as_ref().map_or(0, |reel_file| reel_file.ticks());
        let ticks = takes.iter().map(Take::ticks).fold(in_file, u64::max);
        let named = takes.iter().map(|take| take.name().into()).zip(0..).collect();
        Self { header, takes, named, edits: Vec::new(), reel_file, ticks }
    }

    pub(super) fn header(&self) -> &Header {
        &self.header
    }

    pub(super) fn has_details(&self) -> bool {
        self.header.details.is_some()
    }

    pub(super) fn edits_in_memory(&self) -> usize {
        self.edits.len()
    }

    /// Frees its takes and edits, once they have been written. The next tick begins new takes.
    pub(super) fn forget(&mut self) {
        self.takes.clear();
        self.named.clear();
        self.edits.clear();
    }
}

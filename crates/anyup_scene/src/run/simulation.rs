//! A scene, its world and its scripts.

use std::fmt;
use std::sync::Arc;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::grass::Lawn;
use anyup::race::Race;
use anyup::world::{Action, Edit, Handle, World, WorldError};

use super::scripts::Looks;
use super::{Actor, Input, SceneHandles, Snapshot};
use crate::error::{ErrorKind, Place, Result};
use crate::scene::Scene;

/// A scene as it runs: a [`World`], and the scripts that play in it.
///
/// Movers step in parallel on rayon's current pool. The result is the same on any number of
/// threads.
pub struct Simulation {
    scene: Arc<Scene>,
    world: World,
    handles: SceneHandles,
    /// The indices of the movers that have scripts.
    scripted: Vec<usize>,
    watched: bool,
}

impl Simulation {
    /// Checks the scene, sows its grass and stands its movers at their starts.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self> {
        let scene: Arc<Scene> = scene.into();
        let mut world = World::with_dt(scene.dt());
        let handles = scene.add_to(&mut world)?;
        world.set_level(scene.level_number());
        world.keep_edits(true);
        Ok(Self {
            scripted: (0..scene.movers.len())
                .filter(|&it| scene.movers[it].is_scripted())
                .collect(),
            watched: false,
            scene,
            world,
            handles,
        })
    }

    /// Runs every mover's camera too. That changes nothing else.
    #[must_use]
    pub fn with_views(mut self) -> Self {
        self.watched = true;
        self.wake_cameras();
        self
    }

    /// Whether it runs every mover's camera.
    pub(crate) fn has_views(&self) -> bool {
        self.watched
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.play_scripts();
        self.world.step(self.scene.dt());
    }

    /// Gives each mover what its script asks for in the next tick. [`step`](Self::step) does so;
    /// call this before stepping the [world](Self::world_mut) yourself.
    pub fn play_scripts(&mut self) {
        if self.world.is_in_tick() {
            return;
        }
        self.world.keep_edits(false);
        let mut looks = Looks::new(&self.world, self.scene.hz);
        for &index in &self.scripted {
            let own = self.handles.movers[index];
            let actor = self.world.actor(own.mover).ok();
            if actor.is_some_and(Actor::is_taken_over) {
                continue;
            }
            let acts = actor.is_some_and(|it| !it.is_overruled() && !it.is_paused());
            // A mover that the game has removed has no more part to play.
            _ = self.scene.movers[index].play(
                own,
                acts,
                self.scene.hz,
                &mut looks,
                &mut self.world,
            );
        }
        looks.share(&mut self.world);
        self.world.keep_edits(true);
    }

    /// Stops the script of one of the scene's movers, so that the game can
    /// [control](World::control) it. After a rollback to an earlier tick, the script plays again.
    pub fn stop_script(&mut self, mover: Handle) {
        let is_scripted = || self.scripted.iter().any(|&it| self.handles.movers[it].mover == mover);
        if self.world.actor(mover).is_ok_and(|it| !it.is_taken_over()) && is_scripted() {
            _ = self.world.take_over(mover);
        }
    }

    /// [Applies](World::apply) an edit of a peer that runs the same scene. Scripts play and stop as
    /// they did there.
    pub fn apply(&mut self, edit: Edit) -> std::result::Result<Option<Handle>, WorldError> {
        if matches!(edit, Edit::StepTo { .. }) {
            self.play_scripts();
        }
        self.world.apply(edit)
    }

    /// Runs for `seconds` more.
    pub fn run(&mut self, seconds: f64) {
        (0..self.scene.ticks_in(seconds)).for_each(|_| self.step());
    }

    /// Takes one of the [`actors`](Self::actors) from its script, errand or driver, and holds this
    /// `input` for it. `None`, or an input that it cannot take, hands it back.
    pub fn control(&mut self, mover: usize, input: Option<Input>) {
        if let Some(mover) = self.handle(mover)
            && self.world.overrule(mover, input).is_err()
        {
            _ = self.world.overrule(mover, None);
        }
    }

    /// Does `action` to one of the [`actors`](Self::actors) in the next tick.
    pub fn act(&mut self, mover: usize, action: Action) {
        _ = self.handle(mover).map(|mover| self.world.act(mover, action));
    }

    /// What it runs.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.ticks()
    }

    /// The time at the end of the last tick.
    pub fn seconds(&self) -> f64 {
        self.ticks() as f64 / self.scene.hz
    }

    /// Its world, as that is at the end of the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its world, to add to, change or remove from between ticks. A recording holds those edits.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The handle of each thing of its scene. [`World::reached_by`] tells who came to a goal or
    /// took a pickup.
    pub fn handles(&self) -> &SceneHandles {
        &self.handles
    }

    /// The edits that the game made for the last tick, apart from those that only shape input.
    pub(crate) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.world.edits().iter().filter(|edit| !edit.is_input())
    }

    /// Its movers: in step with [`Scene::movers`] until one is removed, and then any that were
    /// added.
    pub fn actors(&self) -> &[Actor] {
        self.world.actors()
    }

    /// The race, if the scene has a route.
    pub fn race(&self) -> Option<&Race> {
        self.world.race()
    }

    /// The lawn of each object that has grass, in their order.
    pub fn lawns(&self) -> impl Iterator<Item = &Lawn> {
        self.world.lawns().map(|(_, lawn)| lawn)
    }

    /// Its state at the end of the last tick.
    pub fn snapshot(&self) -> Snapshot {
        self.world.snapshot()
    }

    /// Goes back, or forward, to a snapshot of the same scene. One of another scene is refused,
    /// and changes nothing.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.world.restore(snapshot).map_err(|error| match error {
            WorldError::OtherLevel => {
                Place::default().error(ErrorKind::BadValue, "the snapshot is of another scene")
            }
            error => Place::default().error(ErrorKind::BadValue, error),
        })?;
        self.wake_cameras();
        Ok(())
    }

    /// The [hash](World::hash) of its world.
    pub fn hash(&self) -> u64 {
        self.world.hash()
    }

    /// Puts a mover where a recording says that it was at the end of the last tick.
    pub(crate) fn pin(&mut self, mover: usize, pose: Pose, velocity: Vec3) {
        self.world.keep_edits(false);
        _ = self.handle(mover).map(|mover| self.world.pin(mover, pose, velocity));
        self.world.keep_edits(true);
    }

    fn handle(&self, mover: usize) -> Option<Handle> {
        self.world.handle(self.actors().get(mover)?.id())
    }

    fn wake_cameras(&mut self) {
        self.world.keep_edits(false);
        for own in self.handles.movers.iter().filter(|_| self.watched) {
            _ = self.world.set_paused(own.camera, false);
        }
        self.world.keep_edits(true);
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields
            .field("scene", &self.scene.title)
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}

//! The tick.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use anyup::Scratch;
use anyup::crowd::{Crowd, Solid};
use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::grass::{Bender, Lawn};
use anyup::nav::Navigator;
use anyup::race::Race;
use rayon::prelude::*;

use super::actor::Kind;
use super::racing::Racing;
use super::walking::Walking;
use super::{Actor, Input, Tick, Touch, touch};
use crate::error::Result;
use crate::scene::{Action, Errand, Scene, Setup, World};

/// Fewer movers than this step sooner than another thread wakes.
const BATCH: usize = 16;

/// A scene as it runs.
///
/// Movers step in parallel on rayon's current pool. The result is the same on any number of
/// threads.
pub struct Simulation {
    pub(super) scene: Arc<Scene>,
    pub(super) world: World,
    pub(super) ticks: u64,
    pub(super) actors: Vec<Actor>,
    pub(super) race: Option<Race>,
    /// Each with the index of its object.
    pub(super) lawns: Vec<(usize, Lawn)>,
    pub(super) goals: Vec<Option<Touch>>,
    pub(super) pickups: Vec<Option<Touch>>,
    navigator: Navigator,
    watched: bool,
    room: Room,
}

/// Lists that are kept only so that a warm tick allocates nothing.
#[derive(Default)]
struct Room {
    scratches: Vec<Scratch>,
    positions: Vec<Vec3>,
    crowd: Crowd,
    solids: Vec<Solid>,
    solid_actors: Vec<usize>,
    benders: Vec<Bender>,
}

impl Simulation {
    /// Checks the scene, sows its grass and stands its movers at their starts.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self> {
        let scene: Arc<Scene> = scene.into();
        scene.validate()?;
        let mut world = World::new(&scene);
        let mut race = scene.route.as_ref().map(|_| Race::new(scene.race));
        let actors = cast(&scene, &world, &mut race);
        let sown: Vec<_> =
            scene.objects.par_iter().map(|object| object.sow(world.fields())).collect();
        let lawns = sown
            .into_iter()
            .enumerate()
            .filter_map(|(index, lawn)| Some(lawn.transpose()?.map(|lawn| (index, lawn))));
        let lawns = lawns.collect::<Result<_>>()?;
        world.move_to(0);
        Ok(Self {
            navigator: Navigator::new(world.bodies(), world.fields().clone()),
            goals: vec![None; scene.goals.len()],
            pickups: vec![None; scene.pickups.len()],
            ticks: 0,
            watched: false,
            room: Room::default(),
            scene,
            world,
            actors,
            race,
            lawns,
        })
    }

    /// Runs every mover's camera too. That changes nothing else.
    #[must_use]
    pub fn with_views(self) -> Self {
        Self { watched: true, ..self }
    }

    /// Whether it runs every mover's camera.
    pub(crate) fn has_views(&self) -> bool {
        self.watched
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.world.move_to(self.ticks);
        self.step_actors();
        self.part_solids();
        self.follow_race();
        self.bend_grass();
        self.touch_markers();
        self.film();
        self.ticks += 1;
    }

    /// Runs for `seconds` more.
    pub fn run(&mut self, seconds: f64) {
        (0..self.scene.ticks_in(seconds)).for_each(|_| self.step());
    }

    /// Takes a mover from its script, errand or driver, and holds this `input` for it. `None`, or
    /// an input for the other kind of mover, hands it back.
    pub fn control(&mut self, mover: usize, input: Option<Input>) {
        if let Some(actor) = self.actors.get_mut(mover) {
            actor.control = input;
        }
    }

    /// Does `action` to a mover in the next tick.
    pub fn act(&mut self, mover: usize, action: Action) {
        if let Some(actor) = self.actors.get_mut(mover) {
            actor.queued.push(action);
        }
    }

    /// What it runs.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The time at the end of the last tick.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / self.scene.hz
    }

    /// The bodies and fields, as they are at the end of the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// In step with [`Scene::movers`].
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// The race, if the scene has a route.
    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref()
    }

    /// The lawn of each object that has grass, in their order.
    pub fn lawns(&self) -> impl Iterator<Item = &Lawn> {
        self.lawns.iter().map(|(_, lawn)| lawn)
    }

    /// Who first reached each of [`Scene::goals`].
    pub fn goals(&self) -> &[Option<Touch>] {
        &self.goals
    }

    /// Who took each of [`Scene::pickups`].
    pub fn pickups(&self) -> &[Option<Touch>] {
        &self.pickups
    }

    /// Puts a mover where a recording says that it was at the end of the last tick.
    pub(crate) fn pin(&mut self, mover: usize, pose: Pose, velocity: Vec3) {
        self.actors[mover].pin(pose, velocity, &self.world.context());
    }

    fn step_actors(&mut self) {
        let Room { scratches, positions, .. } = &mut self.room;
        positions.clear();
        positions.extend(self.actors.iter().map(Actor::position));
        let tick = Tick {
            number: self.ticks,
            hz: self.scene.hz,
            context: self.world.context(),
            navigator: &self.navigator,
            positions,
            race: self.race.as_ref().zip(self.scene.route.as_deref()),
        };
        let step = |(actors, scratch): (&mut [Actor], &mut Scratch)| {
            actors.iter_mut().for_each(|actor| actor.step(&tick, scratch));
        };
        // A few batches to a thread even out movers that cost more than others.
        let batches = self.actors.len().div_ceil(BATCH).clamp(1, 4 * rayon::current_num_threads());
        scratches.resize_with(batches, Scratch::default);
        match self.actors.len().div_ceil(batches) {
            _ if batches == 1 => step((&mut self.actors, &mut scratches[0])),
            batch => self.actors.par_chunks_mut(batch).zip(scratches).for_each(step),
        }
    }

    fn part_solids(&mut self) {
        let Room { scratches, crowd, solids, solid_actors, .. } = &mut self.room;
        let (context, scratch) = (self.world.context(), &mut scratches[0]);
        solids.clear();
        solid_actors.clear();
        for (index, actor) in self.actors.iter().enumerate() {
            if let Some(solid) = actor.solid() {
                solids.push(solid);
                solid_actors.push(index);
            }
        }
        crowd.part(solids, &context, scratch);
        for (solid, &index) in solids.iter().zip(&*solid_actors) {
            self.actors[index].parted(solid, &context, scratch);
        }
    }

    fn follow_race(&mut self) {
        let (Some(race), Some(route)) = (&mut self.race, &self.scene.route) else { return };
        let context = self.world.context();
        for actor in &mut self.actors {
            if let Kind::Racer(racing) = &mut actor.kind {
                racing.report(race, route, &context);
            }
        }
        race.end_tick(context.dt);
    }

    fn bend_grass(&mut self) {
        if self.lawns.is_empty() {
            return;
        }
        let (dt, benders) = (self.scene.dt(), &mut self.room.benders);
        benders.clear();
        benders.extend(self.actors.iter().map(|actor| actor.bender(dt)));
        for (object, lawn) in &mut self.lawns {
            lawn.step(
                self.scene.objects[*object].trajectory.motion(self.ticks, self.scene.hz),
                benders,
                dt,
            );
            for actor in &self.actors {
                let cuts = actor.actions().iter().filter_map(|action| action.cut(actor.pose()));
                cuts.for_each(|cut| _ = lawn.cut(cut));
            }
        }
    }

    fn touch_markers(&mut self) {
        let seconds = (self.ticks + 1) as f64 / self.scene.hz;
        let goals = self.scene.goals.iter().zip(&mut self.goals);
        for (marker, first) in goals.chain(self.scene.pickups.iter().zip(&mut self.pickups)) {
            *first = first.or_else(|| touch::first(marker, &self.actors, seconds, self.scene.dt()));
        }
    }

    fn film(&mut self) {
        let context = self.world.context();
        for actor in &mut self.actors {
            actor.film(self.watched, self.ticks, self.scene.hz, &context);
        }
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields.field("scene", &self.scene.title).field("ticks", &self.ticks).finish_non_exhaustive()
    }
}

/// An actor for each mover. Racers enter the race in their order.
fn cast(scene: &Scene, world: &World, race: &mut Option<Race>) -> Vec<Actor> {
    let indices: HashMap<&str, usize> =
        scene.movers.iter().map(|mover| &*mover.name).zip(0..).collect();
    let context = world.context();
    let kinds = (0..).zip(&scene.movers).map(|(seed, mover)| match &mover.setup {
        Setup::Walker(setup) => {
            let target = setup.errand.as_ref().and_then(Errand::target).map(|name| indices[name]);
            Kind::Walker(Walking::new(mover, setup, seed, target, &context).into())
        }
        Setup::Racer(setup) => Kind::Racer(
            Racing::new(mover, setup, race.as_mut().zip(scene.route.as_deref()), &context).into(),
        ),
    });
    kinds.map(Actor::new).collect()
}

//! A game that is stepped by hand.

use std::time::{Duration, Instant};

use bevy::ecs::component::Mutable;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::transform::systems::StaticTransformOptimizations;
use bevy_anyup::prelude::*;

/// Bevy's default, at which a tick is a whole number of nanoseconds.
pub(crate) const HZ: usize = 64;
pub(crate) const RADIUS: f32 = 10.0;

#[derive(Deref, DerefMut)]
pub(crate) struct Game {
    #[deref]
    app: App,
    /// How many ticks each frame of [`run`](Self::run) lasts.
    pace: f64,
}

/// Plays `test` at four frames a tick, at one, and at three ticks a frame, each part way between
/// two ticks.
pub(crate) fn at_each_pace(test: impl Fn(&mut Game)) {
    at_each_pace_with(|_| {}, test);
}

pub(crate) fn at_each_pace_with(set_up: impl Fn(&mut App), test: impl Fn(&mut Game)) {
    for pace in [0.25, 1.0, 3.0] {
        println!("at {pace} ticks a frame");
        let mut game = Game { pace, ..Game::with(&set_up) };
        game.frame(0.375);
        test(&mut game);
    }
}

/// Handing each system to a thread costs more than these small games do.
pub(crate) fn run_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(set_up: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, AnyupPlugin::default()));
        app.edit_schedule(FixedPostUpdate, |schedule| {
            let (ambiguity_detection, hierarchy_detection) = (LogLevel::Error, LogLevel::Error);
            let strict =
                ScheduleBuildSettings { ambiguity_detection, hierarchy_detection, ..default() };
            schedule.set_build_settings(strict);
        });
        // Bevy's search for unmoved trees of `Transform`s starts several tasks in each frame.
        app.insert_resource(StaticTransformOptimizations::Disabled);
        set_up(&mut app);
        run_on_one_thread(&mut app);
        app.finish();
        app.cleanup();
        // The first frame only starts the clock.
        app.update();
        Self { app, pace: 1.0 }
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn planet(&mut self) -> Entity {
        self.spawn((Ground::sphere(RADIUS), GravityField::point()))
    }

    /// A wide slab whose top is at zero.
    pub(crate) fn floor(&mut self) -> Entity {
        self.spawn((Ground::cuboid(Vec3::new(2000.0, 2.0, 2000.0)), at(Vec3::NEG_Y)))
    }

    pub(crate) fn walker(&mut self, feet: Vec3) -> Entity {
        self.spawn((Walker::default(), at(feet)))
    }

    /// One frame that lasts this many ticks.
    pub(crate) fn frame(&mut self, ticks: f64) {
        let tick = self.world().resource::<Time<Fixed>>().timestep();
        let length = Duration::mul_f64(tick, ticks);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    pub(crate) fn run(&mut self, ticks: usize) {
        self.watch(ticks, |_| {});
    }

    /// Runs exactly so many ticks, and calls `look` after each frame.
    pub(crate) fn watch(&mut self, ticks: usize, mut look: impl FnMut(&mut Self)) {
        let mut left = ticks as f64;
        while left > 0.0 {
            self.frame(self.pace.min(left));
            left -= self.pace;
            look(self);
        }
    }

    /// Runs until `done`, which waits on a task or a file.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, done: impl FnMut(&mut Self) -> bool) {
        self.wait(done, |game| game.run(1));
    }

    /// The same, but no tick passes.
    #[track_caller]
    pub(crate) fn wait_between_ticks(&mut self, done: impl FnMut(&mut Self) -> bool) {
        self.wait(done, |game| game.frame(0.0));
    }

    #[track_caller]
    fn wait(&mut self, mut done: impl FnMut(&mut Self) -> bool, go_on: fn(&mut Self)) {
        let begun = Instant::now();
        while !done(self) {
            assert!(begun.elapsed() < Duration::from_secs(120), "it is still waiting");
            std::thread::sleep(Duration::from_millis(1));
            go_on(self);
        }
    }

    /// Runs, and gives each `M` that was written meanwhile.
    pub(crate) fn hear<M: Message>(&mut self, ticks: usize) -> Vec<M> {
        self.heard::<M>();
        let mut heard = Vec::new();
        self.watch(ticks, |game| heard.extend(game.heard()));
        heard
    }

    /// How many entities pass the filter `F`.
    pub(crate) fn count<F: QueryFilter>(&mut self) -> usize {
        self.world_mut().query_filtered::<(), F>().iter(self.world()).count()
    }

    /// Where an entity is drawn.
    pub(crate) fn drawn(&self, entity: Entity) -> Transform {
        self.get::<GlobalTransform>(entity).compute_transform()
    }

    pub(crate) fn heard<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).expect("the entity has the component")
    }

    pub(crate) fn edit<C: Component<Mutability = Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).expect("the entity has the component")
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn state(&self, walker: Entity) -> &WalkerState {
        self.get(walker)
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec3 {
        self.get::<Placement>(entity).pose().position
    }

    pub(crate) fn ask<T: 'static>(
        &mut self,
        question: impl Fn(AnyupQuery) -> T + Send + Sync + 'static,
    ) -> T {
        self.world_mut().run_system_once(move |world: AnyupQuery| question(world)).unwrap()
    }
}

pub(crate) fn at(position: Vec3) -> Transform {
    Transform::from_translation(position)
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, expected: Vec3, within: f32) {
    assert!(found.distance(expected) <= within, "{found} is not within {within} of {expected}");
}

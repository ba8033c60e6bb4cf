//! anyup's walkers in a `World`, of which whole ticks are measured.

use anyup::glam::Vec2;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::world::{Handle, Object, Start, World};
use rayon::ThreadPool;

use super::course::{self, Course, DT, Sticks};
use super::{Sighting, Troupe};
use crate::timing::threads;

pub(super) const VALID: &str = "the benchmark's world is valid";

pub(super) struct InWorld {
    pub(super) world: World,
    /// Each walker, and the stick that it was last given.
    walkers: Vec<(Handle, Vec2)>,
    /// With none, they stand still.
    sticks: Option<Sticks>,
    pool: ThreadPool,
}

impl InWorld {
    /// Walkers on one thread that meet the ground but not each other, as the peers' do.
    pub(super) fn new(course: &Course) -> Self {
        Self::with_config(course, WalkerConfig::default().with_solid(false))
    }

    pub(super) fn with_config(course: &Course, config: WalkerConfig) -> Self {
        let mut world = World::default();
        let ground = Object::ground(course.shape.clone()).with_gravity(course.down.form());
        world.add_object(ground).expect(VALID);
        Self::in_level(world, &course.starts, config)
    }

    /// Walkers on one thread, in a `world` that has its ground and fields.
    pub(super) fn in_level(
        mut world: World,
        starts: &[course::Start],
        config: WalkerConfig,
    ) -> Self {
        let sticks = Some(Sticks::new(starts.len()));
        let starts = starts.iter().map(|it| Start::at(it.feet).with_facing(it.frame.forward()));
        let walkers =
            starts.map(|it| (world.add_walker(it, config).expect(VALID), Vec2::ZERO)).collect();
        Self { world, walkers, sticks, pool: threads(1) }
    }

    pub(super) fn standing_still(self) -> Self {
        Self { sticks: None, ..self }
    }

    pub(super) fn on_threads(self, count: usize) -> Self {
        Self { pool: threads(count), ..self }
    }
}

pub(super) fn input(stick: Vec2) -> WalkerInput {
    WalkerInput::default().with_right(stick.x).with_forward(stick.y)
}

pub(super) fn sighting(walker: &Walker) -> Sighting {
    Sighting { position: walker.position(), up: walker.up(), is_grounded: walker.is_grounded() }
}

impl Troupe for InWorld {
    fn tick(&mut self) {
        self.run(1);
    }

    fn run(&mut self, ticks: usize) {
        self.run_within(ticks, |work| work());
    }

    fn run_within(&mut self, ticks: usize, wrapper: fn(&mut dyn FnMut())) {
        let Self { world, walkers, sticks, pool } = self;
        let mut tick = || {
            let sticks = sticks.as_mut().map_or(&[][..], Sticks::next);
            // An input holds until it is changed.
            for ((walker, given), &stick) in walkers.iter_mut().zip(sticks) {
                if std::mem::replace(given, stick) != stick {
                    world.control(*walker, input(stick)).expect(VALID);
                }
            }
            world.step(DT);
        };
        pool.install(|| wrapper(&mut || (0..ticks).for_each(|_| tick())));
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.world.actors().iter().filter_map(|actor| actor.walker()).map(sighting).collect()
    }
}

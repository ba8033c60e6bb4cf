//! The tick.

use super::stage::Crossing;
use super::{Actor, Edit, Event, World};

/// The stages of a tick, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Stage {
    /// Ground, fields and triggers move.
    Objects,
    /// Agents and drivers choose their input.
    Steer,
    /// Walkers, racers and props step.
    Move,
    /// Solid movers are parted, and their contacts are reported.
    Part,
    /// Laps are counted, and fallen ships are put back.
    Race,
    /// Blades bend and are cut.
    Grass,
    /// Triggers see who came and went.
    Triggers,
    /// Cameras follow.
    Cameras,
}

impl World {
    /// Runs one tick of `dt` seconds, or the rest of one that [`step_to`](Self::step_to) began.
    /// Keep `dt` the same for a run to repeat. One that is not a positive time does nothing.
    pub fn step(&mut self, dt: f32) {
        if self.run_stages(dt, None) {
            self.stage = None;
            self.handles.end_tick();
            self.journal.end_tick();
        }
    }

    /// Runs a tick of `dt` seconds up to `stage`, and stops before that. The game can then read and
    /// edit the world as the stage will find it, and go on with [`step`](Self::step) or another of these.
    ///
    /// ```
    /// # use anyup::world::{Stage, World};
    /// # let mut world = World::default();
    /// world.step_to(Stage::Move, 1.0 / 60.0);
    /// // The lifts have moved and the agents have chosen, but nobody has stepped.
    /// world.step(1.0 / 60.0);
    /// ```
    pub fn step_to(&mut self, stage: Stage, dt: f32) {
        if self.run_stages(dt, Some(stage)) {
            self.journal.note(|| Edit::StepTo { stage, dt });
            self.stage = self.stage.max(Some(stage));
        }
    }

    /// Runs the stages that are still to come before `stop`, and returns whether a tick is under way.
    fn run_stages(&mut self, dt: f32, stop: Option<Stage>) -> bool {
        type Run = fn(&mut World);
        const STAGES: [(Stage, Run); 8] = [
            (Stage::Objects, World::move_objects),
            (Stage::Steer, World::steer),
            (Stage::Move, World::move_actors),
            (Stage::Part, World::part_solids),
            (Stage::Race, World::run_race),
            (Stage::Grass, World::bend_grass),
            (Stage::Triggers, World::watch_triggers),
            (Stage::Cameras, World::step_cameras),
        ];
        let Some(next) = self.stage.or_else(|| self.begin_tick(dt)) else { return false };
        self.work.mover_bodies.take();
        for (stage, run) in STAGES {
            if stage >= next && stop.is_none_or(|stop| stage < stop) {
                run(self);
            }
        }
        true
    }

    fn begin_tick(&mut self, dt: f32) -> Option<Stage> {
        self.clock.set_dt(dt).then(|| {
            self.clock.advance();
            self.events.clear();
            Stage::Objects
        })
    }

    fn move_objects(&mut self) {
        self.objects.advance(self.clock.seconds());
    }

    fn steer(&mut self) {
        self.steer_agents();
        self.steer_drivers();
    }

    fn run_race(&mut self) {
        self.follow_race();
        if !self.actors.census().has_carriers {
            return;
        }
        // What hangs from a ship that was put back arrives with it, and sweeps nothing on the way.
        for place in 0..self.actors.all.len() {
            let actor = &self.actors.all[place];
            if actor.carries && actor.teleported() {
                self.teleport_descendants(actor.id);
            }
        }
    }

    fn watch_triggers(&mut self) {
        let Self { objects, actors, visits, clock, handles, events, .. } = self;
        let movers = actors.all.iter().filter_map(Actor::swept_capsule);
        objects.triggers.detect(movers, visits, clock.seconds(), |crossing, visit| {
            let both = handles.recent(visit.trigger).zip(handles.recent(visit.mover));
            events.extend(both.map(|(trigger, mover)| match crossing {
                Crossing::Entered => Event::Entered { trigger, mover },
                Crossing::Exited => Event::Exited { trigger, mover },
                Crossing::Reached => Event::Reached { trigger, mover },
            }));
        });
    }
}

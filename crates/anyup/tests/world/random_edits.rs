//! Any run of edits plays the same again: from its journal, after a rollback and from a save.

use anyup::frame::{Movement, Pose};
use anyup::glam::{Quat, Vec2, Vec3};
use anyup::grass::{Cut, GrassConfig, Gust};
use anyup::gravity::{FieldConfig, FieldForm};
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::surface::{Shape, TriMesh};
use anyup::walker::WalkerInput;
use anyup::world::{
    Action, Edit, Errand, Handle, Kind, Object, Stage, Start, Trigger, TriggerRole, World,
    WorldError,
};

use crate::{random_vector, slab};

const DT: f32 = 1.0 / 60.0;

/// A world, and a player who does anything to it.
pub(crate) struct Game {
    pub(crate) world: World,
    rng: fastrand::Rng,
}

fn level() -> World {
    let mut world = World::default();
    world.set_default_gravity(Some(Vec3::NEG_Y * 9.81)).unwrap();
    world.add_object(slab(30.0).at(Vec3::NEG_Y * 0.5)).unwrap();
    world
}

impl Game {
    pub(crate) fn new(seed: u64) -> Self {
        Self { world: level(), rng: fastrand::Rng::with_seed(seed) }
    }

    pub(crate) fn play(&mut self) {
        for stage in [None, Some(Stage::Move), Some(Stage::Triggers)] {
            if let Some(stage) = stage.filter(|_| self.rng.u8(..8) == 0) {
                self.world.step_to(stage, DT);
            }
            // Many are asked of the wrong kind of thing, and refused.
            _ = if self.rng.u8(..12) == 0 { self.add().map(drop) } else { self.change() };
        }
        self.world.step(DT);
    }

    /// Anything but the floor.
    fn any(&mut self) -> Handle {
        let things: Vec<_> = self.world.things().skip(1).collect();
        self.rng.choice(things).map_or(Handle::from_bits(0), |(thing, _)| thing)
    }

    fn point(&mut self) -> Vec3 {
        random_vector(&mut self.rng, 1.0) * Vec3::new(6.0, 1.0, 6.0) + Vec3::Y * 1.5
    }

    fn add(&mut self) -> Result<Handle, WorldError> {
        let (other, point, vector) = (self.any(), self.point(), random_vector(&mut self.rng, 4.0));
        let (world, start) = (&mut self.world, Start::at(point).with_velocity(vector));
        let movement = Movement::default().with_shuttle(vector).with_spin(vector * 9.0);
        let well = FieldConfig::default().with_range(Some(3.0));
        match self.rng.u8(..12) {
            0 | 1 => world.add_walker(start, Default::default()),
            2 => world.add_racer(start, Default::default()),
            3 => world.add_prop(start, Default::default()),
            4 => world.add_object(slab(3.0).at(point).with_movement(movement)),
            5 => world.add_object(
                slab(1.0).at(point).with_grass(GrassConfig::default().with_density(10.0)),
            ),
            6 => world.add_object(
                Object::ground(Shape::mesh(TriMesh::icosphere(1.0, 0)))
                    .at(point)
                    .with_gravity(FieldForm::Point)
                    .with_gravity_config(well),
            ),
            7 => world.add_object(
                Object::trigger(Trigger::sphere(3.0).with_role(TriggerRole::Goal)).at(point),
            ),
            8 => world.attach(other, slab(1.0).at(vector).with_trigger(Trigger::sphere(2.0))),
            9 if world.kind(other) == Ok(Kind::Racer) => {
                world.add_chase_camera(other, Default::default())
            }
            9 | 10 => world.add_follow_camera(other, Default::default()),
            _ => world.add_race(
                crate::editing::oval().route(),
                RaceConfig::default().with_countdown(0.2).with_respawn(false),
            ),
        }
    }

    fn change(&mut self) -> Result<(), WorldError> {
        let (thing, other, point) = (self.any(), self.any(), self.point());
        let (vector, yes) = (random_vector(&mut self.rng, 1.0), self.rng.bool());
        let (world, pose) = (&mut self.world, Pose::new(point, Quat::from_rotation_y(vector.x)));
        match self.rng.u8(..26) {
            0 if yes => world.remove(thing),
            1 => world.set_paused(thing, yes),
            2 => world.teleport(thing, pose),
            3 => world.move_to(thing, pose),
            4 => world.face(thing, pose.rotation),
            5 => world.shift(thing, vector * 0.1),
            6 => {
                let pushes = [
                    Action::Launch,
                    Action::Shove,
                    Action::Bounce,
                    Action::Accelerate,
                    Action::Drift,
                ];
                world.act(thing, pushes[self.rng.usize(..pushes.len())](vector * 6.0))
            }
            7 => world.act(thing, Action::Cut { radius: 4.0, degrees: 360.0 }),
            8 => world.set(thing, "radius", 0.3 + 0.1 * vector.x),
            9 => world.set(thing, "spin", vector * 30.0),
            10 => world.set_errand(thing, yes.then_some(Errand::Chase(other))),
            11 => world.set_driver(thing, yes.then(Default::default)),
            12 => world.set_target(thing, other),
            13 => world.look(thing, 20.0 * vector.x, 9.0 * vector.y),
            14 => world.stick(thing, Vec2::new(vector.x, vector.y)).map(drop),
            15 => world.set_racing(thing, yes),
            16 => world.with_racer(thing, |racer| racer.set_health(0.5)),
            17 => world.with_walker(thing, |walker, _, _, _| walker.knock_back(vector, 0.2)),
            18 => {
                world.blow(Gust::blast(point, 2.0));
                Ok(_ = world.cut(Cut::sphere(point, 2.0)))
            }
            24 => world.set_laps(thing, yes.into()),
            25 => world.set_progress(thing, 300.0 * vector.x),
            19 | 20 => {
                world.control(thing, RacerInput::default().with_throttle(0.05).with_steer(vector.x))
            }
            _ => world.control(thing, WalkerInput::default().with_toward(vector).with_jump(yes)),
        }
    }
}

/// All that a game can see of a world, apart from how blades lean and what handles there are.
fn outcome(world: &World) -> String {
    let things =
        world.things().map(|(it, _)| (world.id(it), world.pose(it).ok(), world.view(it, 1.0).ok()));
    let actors = world.actors().iter().map(|it| (it.velocity(), it.events(), it.errand()));
    let cuts = world.lawns().map(|(_, lawn)| lawn.missing());
    let ranks = world.standings().map(|(_, standing)| standing);
    let (things, actors): (Vec<_>, Vec<_>) = (things.collect(), actors.collect());
    format!(
        "{things:?} {actors:?} {:?} {:?} {}",
        cuts.collect::<Vec<_>>(),
        ranks.collect::<Vec<_>>(),
        world.events().len()
    )
}

#[test]
fn the_journal_plays_a_run_again() {
    for seed in 0..6 {
        let (mut game, mut copy) = (Game::new(seed), level());
        game.world.keep_edits(true);
        for tick in 0..240 {
            game.play();
            let edits: Vec<Edit> =
                serde_json::from_str(&serde_json::to_string(game.world.edits()).unwrap()).unwrap();
            edits.into_iter().for_each(|edit| _ = copy.apply(edit).unwrap());
            copy.step(DT);
            assert_eq!(outcome(&copy), outcome(&game.world), "seed {seed}, tick {tick}");
            assert_eq!(copy.events(), game.world.events());
        }
        assert_eq!(copy.hash(), game.world.hash());
    }
}

#[test]
fn a_rollback_and_a_save_both_go_on_as_the_run_did() {
    for seed in 0..8 {
        let mut game = Game::new(seed);
        (0..150).for_each(|_| game.play());
        let (snapshot, rng, things) =
            (game.world.snapshot(), game.rng.clone(), game.world.things().collect::<Vec<_>>());
        let go_on = |game: &mut Game| {
            (0..90).map(|_| (game.play(), outcome(&game.world)).1).collect::<Vec<_>>()
        };
        let first = go_on(&mut game);

        game.world.restore(&snapshot).unwrap();
        assert!(game.world.things().eq(things));
        let from_json = serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap();
        let from_bincode = bincode::deserialize(&bincode::serialize(&snapshot).unwrap()).unwrap();
        let loaded = [from_json, from_bincode].map(|saved| {
            let mut world = level();
            world.restore(&saved).unwrap();
            world
        });
        for (way, world) in [game.world].into_iter().chain(loaded).enumerate() {
            for (tick, (again, first)) in
                go_on(&mut Game { world, rng: rng.clone() }).iter().zip(&first).enumerate()
            {
                assert_eq!(again, first, "seed {seed}, way {way}, tick {tick}");
            }
        }
    }
}

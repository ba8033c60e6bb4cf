//! The same random edits, through a `World` and through the plugin.

use std::collections::{BTreeMap, HashMap};

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_anyup::anyup::frame::Pose;
use bevy_anyup::anyup::gravity::FieldForm;
use bevy_anyup::anyup::surface::Shape;
use bevy_anyup::anyup::world::{self as core, Event, Handle, Id, Kind, Object, Start};
use bevy_anyup::prelude::*;
use bevy_anyup::scene::anyup_scene::replay::Recording;
use bevy_anyup::scene::anyup_scene::{Scene, Simulation};
use bevy_anyup::scene::{Edits, OpenScene, Recorder, Replay, SceneId};
use bevy_anyup::{Action, StateRegistry};
use fastrand::Rng;

use crate::game::*;
use crate::scenes::{MEDLEY, open};

/// Makes one edit, or tries to. Unless it `adds`, it neither adds nor removes anything.
fn edit(world: &mut core::World, own_cameras: &mut Vec<Handle>, adds: bool, rng: &mut Rng) {
    let mut vector = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
    let (way, turn) = (vector(), Quat::from_scaled_axis(vector() * 3.0));
    let spot = (vector() + Vec3::Y).normalize() * 11.0;
    let things: Vec<_> = world.things().collect();
    let mut any = |kinds: &[Kind]| {
        // The planet stays, and the scene's cameras have no entities.
        let fit = things[1..].iter().filter(|(it, kind)| {
            kinds.contains(kind) && (*kind != Kind::Camera || own_cameras.contains(it))
        });
        rng.choice(fit.collect::<Vec<_>>()).map_or(Handle::from_bits(0), |(thing, _)| *thing)
    };
    let (walker, racer, object, camera) =
        (any(&[Kind::Walker]), any(&[Kind::Racer]), any(&[Kind::Object]), any(&[Kind::Camera]));
    let mover = any(&[Kind::Walker, Kind::Racer, Kind::Prop]);
    let thing =
        any(&[Kind::Object, Kind::Walker, Kind::Racer, Kind::Prop, Kind::Camera, Kind::Race]);
    let slab = Object::ground(Shape::cuboid(Vec3::new(2.0, 0.4, 2.0)));
    let role = [TriggerRole::Zone, TriggerRole::Goal, TriggerRole::Pickup][rng.usize(..3)];
    let trigger = core::Trigger::sphere(3.0).with_role(role);
    let well = FieldConfig::default().with_range(Some(3.0)).with_priority(1);
    _ = match rng.u8(if adds { 0..30 } else { 11..30 }) {
        0 => world
            .add_object(slab.at(spot).with_movement(Movement::default().with_shuttle(way)))
            .map(drop),
        1 => world.add_object(Object::trigger(trigger).at(spot)).map(drop),
        2 => world
            .add_object(Object::field(FieldForm::Point).with_gravity_config(well).at(spot * 1.3))
            .map(drop),
        3 => world.attach(mover, slab.at(Vec3::Y * 2.0).with_trigger(trigger)).map(drop),
        4 => world.add_walker(Start::at(spot).with_facing(way), default()).map(drop),
        5 => world.add_racer(Start::at(spot * 1.1).with_up(spot), default()).map(drop),
        6 | 7 => world.add_prop(Start::at(spot).with_velocity(way * 5.0), default()).map(drop),
        8 => world.add_follow_camera(walker, default()).map(|it| own_cameras.push(it)),
        9 => world.add_chase_camera(racer, default()).map(|it| own_cameras.push(it)),
        10 => world.remove(thing),
        11 => world.set_paused(thing, true),
        12..=14 => world.set_paused(thing, false),
        15 => world.teleport(mover, Pose::new(spot, turn)),
        16 => world.teleport(object, Pose::new(spot, turn)),
        17 => world.move_to(object, Pose::new(spot, turn)),
        18 => world.face(mover, turn),
        19 => world.shift(mover, way * 0.1),
        20 => world.act(mover, Action::Launch(way * 6.0)),
        21 => {
            world.control(walker, WalkerInput::default().with_forward(1.0).with_jump(way.x > 0.0))
        }
        22 => {
            world.control(racer, RacerInput::default().with_throttle(way.x.abs()).with_steer(way.y))
        }
        23 => world.set_errand(walker, (way.x > 0.0).then_some(core::Errand::Chase(mover))),
        24 => world.set_driver(racer, (way.x > 0.0).then(default)),
        25 => world.set_racing(racer, way.x > 0.0).and(world.respawn(racer)),
        26 => world.look(camera, 40.0 * way.x, 20.0 * way.y),
        27 => world.set_target(camera, mover),
        28 => world.set(walker, "speed", 4.0 + way.x).and(world.set(object, "spin", way * 30.0)),
        _ => world.set_default_gravity((way.x > 0.0).then_some(way * 9.0)),
    };
}

/// A scene in the runner and in the plugin.
struct Pair {
    runner: Simulation,
    recording: Recording,
    game: Game,
    cameras: Vec<Handle>,
    /// They are kept after a removal, which is an event too.
    ids: (BTreeMap<Handle, Id>, HashMap<Entity, Id>),
    /// How many events of each kind have been compared.
    seen: BTreeMap<String, usize>,
}

impl Pair {
    fn new(scene: Scene) -> Self {
        let mut game = Game::new();
        open(&mut game, OpenScene::new(scene.clone()).recorded());
        let (recording, runner) = (Recording::new(&scene), Simulation::new(scene).unwrap());
        let mut pair =
            Self { runner, recording, game, cameras: default(), ids: default(), seen: default() };
        pair.note_ids();
        pair
    }

    fn id_of(&self, mover: &str) -> Id {
        self.ids.0[&self.runner.world().find(mover).unwrap()]
    }

    fn note_ids(&mut self) {
        let world = self.runner.world();
        self.ids.0.extend(world.things().map(|(thing, _)| (thing, world.id(thing).unwrap())));
        let mut things = self.game.world_mut().query::<(Entity, &SceneId)>();
        self.ids.1.extend(things.iter(self.game.world()).map(|(entity, id)| (entity, id.0)));
    }

    fn tick(&mut self, adds: bool, rng: &mut Rng) {
        if rng.u8(..2) == 0 {
            edit(self.runner.world_mut(), &mut self.cameras, adds, rng);
        }
        self.runner.step();
        self.recording.record(&self.runner);
        for edit in self.runner.world().edits() {
            self.game.world_mut().resource_mut::<Edits>().push(edit.clone());
        }
        self.game.run(1);
        self.note_ids();
        let when =
            format!("in tick {}, after {:?}", self.runner.ticks(), self.runner.world().edits());
        self.assert_same_poses(&when);
        let (mut expected, mut found) = (self.events_of_the_runner(), self.events_of_the_plugin());
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{when}");
        for event in found {
            *self.seen.entry(event.split(' ').next().unwrap().into()).or_default() += 1;
        }
    }

    fn assert_same_poses(&mut self, when: &str) {
        let (world, game) = (self.runner.world(), self.game.world_mut());
        type Camera<'a> = (Option<&'a FollowCamera>, Option<&'a ChaseCamera>);
        for (id, placement, drawn, (follow, chase)) in
            game.query::<(&SceneId, &Placement, &Transform, Camera)>().iter(game)
        {
            let thing = world.handle(id.0).unwrap();
            match follow.map(|it| it.target).or(chase.map(|it| it.target)) {
                None => assert_eq!(Ok(placement.pose()), world.pose(thing), "{id:?} {when}"),
                Some(target)
                    if game.get_entity(target).is_ok() && !world.is_paused(thing).unwrap() =>
                {
                    // Each frame ends just as a tick does, so it shows the start of that tick.
                    let right = world.view(thing, 0.0).unwrap().pose;
                    let gap = drawn.translation.distance(right.position)
                        + drawn.forward().distance(right.rotation * Vec3::NEG_Z);
                    assert!(gap < 1e-4, "the view of {id:?} is {gap} off {when}");
                }
                Some(_) => {}
            }
        }
    }

    fn assert_same_recording(&self, name: &str) {
        let plugin = file_of(self.game.world().resource::<Recorder>(), &format!("{name}-plugin"));
        assert!(plugin == file_of(&self.recording, &format!("{name}-runner")));
    }

    fn events_of_the_runner(&self) -> Vec<String> {
        let id = |thing: Handle| self.ids.0[&thing];
        let describe = |event: &Event| {
            Some(match *event {
                Event::Walker { walker, events } => format!("walker {:?}", (id(walker), events)),
                Event::Racer { racer, events } => format!("racer {:?}", (id(racer), events)),
                Event::Prop { prop, events } => format!("prop {:?}", (id(prop), events)),
                Event::Race { racer, events } => format!("race {:?}", (id(racer), events)),
                Event::Contact(contact) => format!("contact {:?}", contact.map(|it| Some(id(it)))),
                Event::Entered { trigger, mover } => {
                    format!("entered {:?}", [trigger, mover].map(id))
                }
                Event::Exited { trigger, mover } => {
                    format!("exited {:?}", [trigger, mover].map(id))
                }
                Event::Reached { trigger, mover } => {
                    format!("reached {:?}", [trigger, mover].map(id))
                }
                _ => return None,
            })
        };
        self.runner.world().events().iter().filter_map(describe).collect()
    }

    fn events_of_the_plugin(&mut self) -> Vec<String> {
        fn all<M: Message>(game: &mut Game, describe: impl Fn(M) -> String) -> Vec<String> {
            game.heard().into_iter().map(describe).collect()
        }
        let (game, id) = (&mut self.game, |entity: Entity| self.ids.1[&entity]);
        [
            all(game, |it: WalkerMessage| format!("walker {:?}", (id(it.entity), it.events))),
            all(game, |it: RacerMessage| format!("racer {:?}", (id(it.entity), it.events))),
            all(game, |it: PropMessage| format!("prop {:?}", (id(it.entity), it.events))),
            all(game, |it: RaceMessage| format!("race {:?}", (id(it.entity), it.events))),
            all(game, |it: ContactMessage| format!("contact {:?}", it.0.map(|it| Some(id(it))))),
            all(game, |it: TriggerEntered| format!("entered {:?}", [it.trigger, it.mover].map(id))),
            all(game, |it: TriggerExited| format!("exited {:?}", [it.trigger, it.mover].map(id))),
            all(game, |it: TriggerReached| format!("reached {:?}", [it.trigger, it.mover].map(id))),
        ]
        .concat()
    }
}

/// A snapshot of the plugin, as a rollback crate takes one. Nothing may be spawned or despawned.
struct Snapshot<'a> {
    world: &'a mut World,
    restores: Vec<Restore>,
}

type Restore = Box<dyn FnOnce(&mut World)>;

impl StateRegistry for Snapshot<'_> {
    fn component<C: Component<Mutability = Mutable> + Clone>(&mut self) {
        let mut all = self.world.query_filtered::<(Entity, Option<&C>), With<SceneId>>();
        let saved: Vec<_> =
            all.iter(self.world).map(|(entity, it)| (entity, it.cloned())).collect();
        self.restores.push(Box::new(|world| {
            for (entity, saved) in saved {
                match (saved, world.get_mut::<C>(entity)) {
                    (Some(saved), Some(mut own)) => *own = saved,
                    (Some(saved), None) => _ = world.entity_mut(entity).insert(saved),
                    (None, _) => _ = world.entity_mut(entity).remove::<C>(),
                }
            }
        }));
    }

    fn resource<R: Resource<Mutability = Mutable> + Clone>(&mut self) {
        let saved = self.world.get_resource::<R>().cloned();
        self.restores.push(Box::new(|world| match saved {
            Some(saved) => world.insert_resource(saved),
            None => _ = world.remove_resource::<R>(),
        }));
    }
}

fn file_of(recording: &Recording, name: &str) -> Vec<u8> {
    let path =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("parity-{name}.json"));
    recording.save(&path).unwrap();
    std::fs::read(path).unwrap()
}

fn medley() -> Scene {
    MEDLEY.parse().unwrap()
}

#[test]
fn random_edits_give_the_same_poses_events_views_and_recording() {
    let (mut pair, mut rng) = (Pair::new(medley()), Rng::with_seed(0));
    (0..250).for_each(|_| pair.tick(true, &mut rng));
    pair.assert_same_recording("edits");
}

#[test]
fn an_edit_that_a_world_refuses_is_dropped_whole_and_not_recorded() {
    use core::Edit;
    let mut pair = Pair::new(medley());
    let (planet, fox, yak) = (Id(0), pair.id_of("fox"), pair.id_of("yak"));
    let set = |id, values: &[(&str, f32)]| {
        Edit::Set(id, values.iter().map(|&(name, value)| (name.into(), value.into())).collect())
    };
    let edits = [
        set(fox, &[("jump_hight", 2.0)]),
        set(yak, &[("speed", 1.0), ("errand_distance", -1.0)]),
        Edit::Shift(fox, Vec3::NAN),
        Edit::Teleport(fox, Pose::at(Vec3::INFINITY)),
        Edit::MoveTo(planet, Pose::at(Vec3::NAN)),
        Edit::Act(fox, Action::Launch(Vec3::NAN)),
        Edit::Errand(yak, Some(core::Errand::GoTo(Vec3::NAN))),
        Edit::DefaultGravity(Some(Vec3::NAN)),
    ];
    for edit in edits {
        assert!(pair.runner.world_mut().apply(edit.clone()).is_err(), "{edit:?}");
        pair.game.world_mut().resource_mut::<Edits>().push(edit.clone());
        pair.game.run(1);
        pair.runner.step();
        assert!(pair.game.world().resource::<Edits>().done().is_empty(), "{edit:?}");
    }
    pair.game.run(30);
    (0..30).for_each(|_| pair.runner.step());
    pair.assert_same_poses("after the refused edits");
}

#[test]
fn a_mover_that_is_taken_from_its_script_goes_on_alike() {
    let (mut pair, mut rng) = (Pair::new(medley()), Rng::with_seed(5));
    (0..20).for_each(|_| pair.tick(false, &mut rng));
    for name in ["fox", "learner"] {
        let mover = pair.runner.world().find(name).unwrap();
        pair.runner.stop_script(mover);
    }
    (0..100).for_each(|_| pair.tick(false, &mut rng));
    assert_eq!(pair.game.count::<With<bevy_anyup::scene::Script>>(), 1, "only the rider's is left");
}

#[test]
fn random_edits_replay_in_the_plugin() {
    let (mut pair, mut rng) = (Pair::new(medley()), Rng::with_seed(0));
    (0..250).for_each(|_| pair.tick(true, &mut rng));
    let mut game = Game::new();
    open(&mut game, OpenScene::new(medley()).replaying(pair.recording));
    game.run(250);
    assert_eq!(game.world().resource::<Replay>().changes().next(), None);
}

#[test]
fn random_edits_give_the_same_across_a_snapshot() {
    let mut seen = BTreeMap::<String, usize>::new();
    let seeds = std::env::var("ANYUP_SEEDS").map_or(3, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let (mut pair, mut rng) = (Pair::new(medley()), Rng::with_seed(seed));
        (0..250).for_each(|_| pair.tick(true, &mut rng));

        let saved = pair.runner.snapshot();
        let mut snapshot = Snapshot { world: pair.game.world_mut(), restores: Vec::new() };
        snapshot.register_anyup();
        snapshot.component::<Transform>();
        snapshot.component::<Eased>();
        snapshot.component::<FollowCamera>();
        snapshot.component::<ChaseCamera>();
        let restores = snapshot.restores;
        (0..40).for_each(|_| pair.tick(false, &mut rng));
        pair.runner.restore(&saved).unwrap();
        restores.into_iter().for_each(|restore| restore(pair.game.world_mut()));
        (0..100).for_each(|_| pair.tick(true, &mut rng));
        pair.assert_same_recording("snapshot");
        pair.seen.into_iter().for_each(|(kind, count)| *seen.entry(kind).or_default() += count);
    }
    assert_eq!(seen.len(), 8, "some kind of event never came: {seen:?}");
}

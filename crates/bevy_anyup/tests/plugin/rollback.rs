use std::any::TypeId;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyup::anyup::frame::{Pose, Trajectory};
use bevy_anyup::grass::{Cut, Harvest};
use bevy_anyup::prelude::*;
use bevy_anyup::{OnTrajectory, StableIds, StateRegistry};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};

use crate::game::{Game, RADIUS, at, run_on_one_thread};
use crate::rivals::circuit;

type Session = GgrsConfig<u8, usize>;

const FRAMES: u64 = 240;

struct Ggrs<'a>(&'a mut App);

impl StateRegistry for Ggrs<'_> {
    fn component<C: Component<Mutability = Mutable> + Clone>(&mut self) {
        self.0.rollback_component_with_clone::<C>();
    }

    fn resource<R: Resource<Mutability = Mutable> + Clone>(&mut self) {
        self.0.rollback_resource_with_clone::<R>();
    }
}

fn hash(state: &impl serde::Serialize) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_string(state).unwrap().hash(&mut hasher);
    hasher.finish()
}

#[derive(Component, Clone)]
struct Player;

/// What each tick gave, which no rollback touches.
#[derive(Resource, Default)]
struct Log {
    ticks: BTreeMap<u64, BTreeMap<StableId, u64>>,
    runs: u64,
    mismatches: usize,
    coins_taken: BTreeMap<u64, usize>,
    harvests: BTreeMap<u64, Harvest>,
    races: BTreeMap<u64, u64>,
    /// What a ray met before each tick, each time that it was played.
    sights: BTreeMap<u64, Vec<Option<Vec3>>>,
    /// Each entity that the ledge has been.
    ledges: Vec<Entity>,
}

#[derive(Component, Clone)]
struct Ledge;

#[derive(Component, Clone)]
struct Swelling;

fn build(mut commands: Commands) {
    let spin = Moving::new(Movement::default().with_spin(Vec3::new(5.0, 20.0, 0.0)));
    commands.spawn((
        Rollback,
        Ground::sphere(RADIUS),
        GravityField::point(),
        spin,
        Grass(default()),
    ));
    commands.spawn((Rollback, Ledge, Ground::cuboid(Vec3::splat(3.0)), at(Vec3::X * 15.0)));
    commands.spawn((Rollback, Walker::default(), at(Vec3::X * 16.5)));
    let fox = commands.spawn((Rollback, Player, Walker::default(), at(Vec3::Y * RADIUS))).id();
    commands.spawn((Rollback, Agent::chase(fox), at(Vec3::Z * RADIUS)));
    for turn in 0..8 {
        let spot = Quat::from_rotation_x(-0.25 * turn as f32 - 0.2) * Vec3::Y * RADIUS;
        // The planet's spin carries the fox to its left.
        commands.spawn((Rollback, Trigger::sphere(3.0), at(Quat::from_rotation_y(0.6) * spot)));
    }
    commands.spawn((
        Rollback,
        Swelling,
        Ground::sphere(2.0),
        GravityField::point(),
        at(Vec3::Z * 60.0),
    ));
    commands.spawn((Rollback, Walker::default(), at(Vec3::Z * 62.0)));
    commands.spawn((Rollback, Prop::default(), at(Vec3::new(3.0, 14.0, 0.0))));
    // As a level's lift is, this one is left out of the rollback.
    let shuttle =
        Trajectory::new(Pose::at(Vec3::Z * -60.0), Movement::default().with_shuttle(Vec3::X * 9.0));
    let lift = (Ground::sphere(2.0), GravityField::point(), at(Vec3::Z * -60.0));
    commands.spawn((lift, OnTrajectory(shuttle)));
    commands.spawn((Rollback, Walker::default(), at(Vec3::Z * -62.0)));
    commands.queue(|world: &mut World| circuit(world, Vec3::Y * 900.0));
    commands.spawn_batch([(Rollback, Contestant); 2]);
    commands.spawn((Rollback, AiDriver::default()));
}

fn press(mut commands: Commands, frame: Res<RollbackFrameCount>) {
    let buttons = fastrand::Rng::with_seed(frame.0 as u64 / 7).u8(..);
    commands.insert_resource(LocalInputs::<Session>([(0, buttons)].into()));
}

fn play(
    inputs: Res<PlayerInputs<Session>>,
    mut walkers: Query<&mut WalkerControls, With<Player>>,
    mut racers: Query<(&StableId, &mut RacerControls)>,
) {
    let down = |bit: u8| inputs[0].0 >> bit & 1 == 1;
    let sideways = f32::from(down(0)) - f32::from(down(1));
    for mut walker in &mut walkers {
        (walker.forward, walker.right, walker.jump) = (1.0, 0.3 * sideways, down(2));
    }
    for (id, mut racer) in &mut racers {
        let side = if id.get() % 2 == 0 { 1.0 } else { -1.0 };
        (racer.throttle, racer.steer, racer.boost) = (1.0, side * sideways, down(3));
    }
}

/// Spawns and despawns in the middle of what is rolled back, also the ground under a walker.
fn referee(
    mut commands: Commands,
    clock: Res<Clock>,
    mut log: ResMut<Log>,
    mut entered: MessageReader<TriggerEntered>,
    ledge: Option<Single<Entity, With<Ledge>>>,
) {
    log.coins_taken.insert(clock.ticks(), entered.len());
    for message in entered.read() {
        commands.entity(message.trigger).try_despawn();
    }
    if let Some(ledge) = ledge {
        log.ledges.push(*ledge);
        if clock.ticks() == 50 {
            commands.entity(*ledge).despawn();
        }
    }
    if clock.ticks().is_multiple_of(60) {
        commands.spawn((Rollback, Ground::cuboid(Vec3::ONE), at(Vec3::NEG_X * 13.0)));
        commands.spawn((Rollback, Player, Walker::default(), at(Vec3::NEG_X * 13.5)));
    }
}

/// Runs before the tick. Now and then it scales some ground under its rider, and has the lawn sown
/// anew.
fn look_and_swell(
    (world, clock, mut log): (AnyupQuery, Res<Clock>, ResMut<Log>),
    mut planet: Single<&mut Transform, With<Swelling>>,
    mut grass: Single<&mut Grass>,
) {
    let hit = world.nearest(Vec3::new(0.0, 9.0, -60.0), 20.0, Layers::ALL);
    log.sights.entry(clock.ticks()).or_default().push(hit.map(|hit| hit.point));
    if clock.ticks() % 20 == 10 {
        planet.scale *= 1.1;
    }
    if clock.ticks() == 100 {
        grass.density *= 1.5;
    }
}

fn mow(
    clock: Res<Clock>,
    mut cutter: GrassCutter,
    mut log: ResMut<Log>,
    fox: Query<(&StableId, &WalkerState), With<Player>>,
) {
    let (_, fox) = fox.iter().min_by_key(|(id, _)| **id).unwrap();
    log.harvests.insert(clock.ticks(), cutter.cut(Cut::sphere(fox.position(), 1.0)));
}

fn note(
    clock: Res<Clock>,
    mut log: ResMut<Log>,
    walkers: Query<(&StableId, &WalkerState)>,
    racers: Query<(&StableId, &RacerState)>,
    race: Res<Race>,
) {
    let walkers = walkers.iter().map(|(id, state)| (*id, hash(state)));
    let states = walkers.chain(racers.iter().map(|(id, state)| (*id, hash(state)))).collect();
    log.ticks.insert(clock.ticks(), states);
    log.races.insert(clock.ticks(), hash(&**race));
    log.runs += 1;
}

/// Plays a session in which each frame goes back `depth` frames and plays them again.
fn session(depth: usize) -> Log {
    let mut app = session_app(depth);
    app.add_systems(Startup, build)
        .add_systems(GgrsSchedule, look_and_swell.before(AnyupTick))
        .add_systems(GgrsSchedule, (mow, note, referee).chain().after(AnyupTick));
    (0..FRAMES + 20).for_each(|_| app.update());
    app.world_mut().remove_resource().unwrap()
}

fn session_app(depth: usize) -> App {
    let session = SessionBuilder::<Session>::new()
        .with_num_players(1)
        .and_then(|builder| builder.add_player(PlayerType::Local, 0))
        .and_then(|builder| builder.with_check_distance(depth).start_synctest_session());
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Session>::default()))
        .add_plugins(AnyupPlugin::in_schedule(GgrsSchedule))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(bevy_ggrs::Session::SyncTest(session.unwrap()))
        .init_resource::<Log>()
        .add_observer(|_: On<SyncTestMismatch>, mut log: ResMut<Log>| log.mismatches += 1)
        .add_systems(ReadInputs, press)
        .add_systems(GgrsSchedule, play.in_set(AnyupSystems::Input))
        .rollback_component_with_copy::<Transform>()
        .rollback_component_with_clone::<Player>()
        .rollback_component_with_clone::<Ledge>()
        .checksum_component::<WalkerState>(hash)
        .checksum_component::<RacerState>(hash)
        .checksum_component::<GrassCuts>(hash)
        .checksum_resource::<Race>(|race| hash(&**race));
    Ggrs(&mut app).register_anyup();
    run_on_one_thread(&mut app);
    app
}

#[test]
fn rolling_back_in_every_frame_changes_no_bit() {
    let (straight, mut rolled) = (session(0), session(7));
    assert_eq!(rolled.mismatches, 0);
    for tick in 1..=FRAMES {
        assert_eq!(rolled.ticks[&tick], straight.ticks[&tick], "in tick {tick}");
    }
    assert_eq!(rolled.coins_taken, straight.coins_taken);
    assert_eq!(rolled.harvests, straight.harvests);
    assert_eq!(rolled.races, straight.races);
    for (tick, sights) in rolled.sights.range(1..=FRAMES) {
        assert!(
            sights.iter().all(|it| it.is_some() && *it == straight.sights[tick][0]),
            "before tick {tick}"
        );
    }

    assert!(rolled.runs > 7 * FRAMES, "each tick was played again and again");
    assert!(rolled.coins_taken.values().sum::<usize>() >= 3);
    assert!(rolled.harvests.values().filter(|it| **it != Harvest::default()).count() > 20);
    rolled.ledges.dedup();
    assert!(rolled.ledges.len() > 1, "the ledge came back as another entity");
}

#[test]
fn ids_come_out_the_same_after_a_rollback_to_the_start_and_beside_a_camera() {
    let mut game = Game::new();
    let [fox, scenery, yak] = [game.walker(Vec3::ZERO), game.floor(), game.walker(Vec3::X)];
    let saved = [fox, yak].map(|entity| (entity, *game.get::<StableId>(entity)));
    let count = *game.world().resource::<StableIds>();
    for _ in 0..2 {
        game.spawn(FollowCamera::new(fox));
        game.run(1);
        assert_eq!([fox, scenery, yak].map(|it| game.get::<StableId>(it).get()), [0, 1, 2]);
        saved.into_iter().for_each(|(entity, id)| _ = game.entity(entity).insert(id));
        game.insert_resource(count);
    }
}

#[cfg(feature = "scene")]
#[test]
fn a_level_comes_in_the_same_tick_however_long_it_takes_to_load() {
    let [quick, slow] = [(0, 0), (7, 30)].map(|(depth, frames_late)| {
        let mut app = session_app(depth);
        crate::levels::with_gltf(&mut app, "../anyup_scene/tests/model/exported");
        app.add_systems(GgrsSchedule, note.after(AnyupTick));
        circuit(app.world_mut(), Vec3::Y * 900.0);
        app.finish();
        let asset = app.world().resource::<Assets<WorldAsset>>().reserve_handle();
        let level = app.world_mut().spawn((WorldAssetRoot(asset), AnyupLevel)).id();
        app.world_mut().spawn((Rollback, Walker::default(), at(Vec3::Y)));
        (0..frames_late).for_each(|_| app.update());
        let asset = app.world().resource::<AssetServer>().load("keyframed_lift.glb#Scene0");
        app.world_mut().entity_mut(level).insert(WorldAssetRoot(asset));
        let begun = std::time::Instant::now();
        while app.world().resource::<Clock>().ticks() < 100 {
            assert_eq!(app.world().resource::<Log>().mismatches, 0);
            assert!(begun.elapsed() < Duration::from_secs(120));
            app.update();
        }
        app.world_mut().remove_resource::<Log>().unwrap()
    });
    assert_eq!(slow.mismatches, 0);
    assert!(quick.ticks.range(1..90).eq(slow.ticks.range(1..90)));
}

#[test]
fn a_gait_tells_a_landing_once_though_its_tick_is_played_again() {
    let mut app = session_app(7);
    circuit(app.world_mut(), Vec3::Y * 900.0);
    app.world_mut().spawn((Rollback, Ground::cuboid(Vec3::splat(2.0))));
    let fox = app.world_mut().spawn((Rollback, Gait::default(), at(Vec3::Y * 2.0))).id();
    let landings = (0..45).map(|_| {
        app.update();
        app.world().get::<Gait>(fox).unwrap().events.iter().filter(|it| it.landed.is_some()).count()
    });
    assert_eq!(landings.sum::<usize>(), 1);
}

/// It decides the tick in which an engine's body wakes.
#[test]
fn the_last_pull_on_a_body_is_rolled_back() {
    struct Listed(Vec<TypeId>);
    impl StateRegistry for Listed {
        fn component<C: Component>(&mut self) {
            self.0.push(TypeId::of::<C>());
        }
        fn resource<R: Resource>(&mut self) {}
    }
    let mut listed = Listed(Vec::new());
    listed.register_anyup();
    assert!(listed.0.contains(&TypeId::of::<bevy_anyup::engine::LastPull>()));
}

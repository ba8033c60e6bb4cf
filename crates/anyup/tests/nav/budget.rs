//! Work is spread over ticks, a change undoes only what it touches, and a replay is exact.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyup::frame::{Frame, Motion, Pose};
use anyup::glam::Vec3;
use anyup::gravity::shapes::Point;
use anyup::gravity::{Bearing, Field, FieldConfig, FieldId, FieldShape};
use anyup::nav::{Status, Task};
use anyup::surface::{Body, BodyId, Shape, TriMesh};

use crate::levels::{on_sphere, two_rooms};
use crate::world::{Level, World, poses, usual};

const RADIUS: f32 = 15.0;

/// A planet's field, which counts how often it is asked. Every step of a trial asks it.
#[derive(Debug, Default)]
struct Counted(AtomicU32);

impl FieldShape for Counted {
    fn bearing(&self, point: Vec3) -> Bearing {
        self.0.fetch_add(1, Ordering::Relaxed);
        Point.bearing(point)
    }
}

fn direction(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.f32() - 0.5)).normalize()
}

/// A planet with 20 walls, a walker at its top, and six slow chasers below.
fn maze(field: impl FieldShape) -> World {
    let mut rng = fastrand::Rng::with_seed(3);
    let level = Level::empty(Pose::IDENTITY).shape(Shape::sphere(RADIUS), Pose::IDENTITY);
    let level = (0..20).fold(level.field(field, Vec3::ZERO, FieldConfig::default()), |level, _| {
        let up = (direction(&mut rng) * Vec3::new(1.0, 0.4, 1.0)).normalize();
        let pose = Pose::new(up * (RADIUS + 1.0), Frame::new(up, direction(&mut rng)).rotation());
        level.shape(Shape::cuboid(Vec3::new(6.0, 4.0, 1.0)), pose)
    });
    let mut world = level.live(60.0);
    world.add(Vec3::Y * RADIUS, usual());
    for _ in 0..6 {
        let feet = (direction(&mut rng) * 0.4 - Vec3::Y).normalize() * RADIUS;
        world.add(feet, usual().with_speed(4.0).with_solid(false));
    }
    world
}

/// Makes a crate come and go at `place`, a door there start and stop, and a field there pulse.
fn churn(world: &mut World, place: Vec3) {
    let (tick, level) = (world.tick, &mut world.level);
    let cube = |at: Vec3| Body::new(Shape::cuboid(Vec3::ONE), Pose::at(at));
    match tick % 64 {
        0 => level.bodies.insert(BodyId(100), cube(place)),
        32 => _ = level.bodies.remove(BodyId(100)),
        _ => {}
    }
    let door = |tick: i32| place + Vec3::new(2.0, 0.0, 0.01 * (tick % 400).min(60) as f32);
    if tick == 0 {
        level.bodies.insert(BodyId(101), cube(door(0)));
        let well = FieldConfig::default().with_range(Some(1.0));
        level.fields.insert(FieldId(100), Field::new(Point, Pose::at(place * 1.3), well));
    }
    level
        .bodies
        .set_motion(BodyId(101), Motion::new(Pose::at(door(tick)), Pose::at(door(tick + 1))));
    let mut well = level.fields.get(FieldId(100)).unwrap().clone();
    well.config.strength = 1.0 + (tick % 20) as f32;
    level.fields.insert(FieldId(100), well);
}

fn play(world: &mut World, ticks: u32, place: Option<Vec3>) {
    for _ in 0..ticks {
        place.into_iter().for_each(|place| churn(world, place));
        world.chase();
    }
}

/// A tick allows at most 1,000 steps of a trial, and each asks for gravity two or three times.
const MOST_PULLS: u32 = 6000;

const NEAR: Vec3 = Vec3::new(15.3, 0.0, 0.0);
const FAR: Vec3 = Vec3::new(500.0, 9.0, 0.0);

#[test]
fn no_tick_does_much_more_than_its_share_and_everyone_arrives() {
    let field = Arc::new(Counted::default());
    let mut world = maze(field.clone());
    let work: Vec<_> = (0..1200)
        .map(|_| {
            play(&mut world, 1, Some(NEAR));
            field.0.swap(0, Ordering::Relaxed)
        })
        .collect();
    let most = work.iter().max().unwrap();
    assert!(*most < MOST_PULLS, "{most} of {} in one tick", work.iter().sum::<u32>());
    assert!(world.movers[1..].iter().all(|mover| mover.agent.status() == Status::Arrived));
}

#[test]
fn a_field_that_keeps_moving_nearby_holds_up_no_search() {
    let mut world = maze(Point);
    // It has no range, and passes too far off to take hold of anyone.
    let moon = |tick: i32| Pose::at(on_sphere(2.4 * RADIUS, 0.0, tick as f32));
    let field = world.level.fields.add(Field::new(Point, moon(0), FieldConfig::default()));
    for tick in 0..1200 {
        world.level.fields.set_pose(field, moon(tick));
        world.chase();
    }
    assert!(world.movers[1..].iter().all(|mover| mover.agent.status() == Status::Arrived));
}

#[test]
fn a_dent_in_a_mesh_is_paid_for_like_any_other_change() {
    let planet = |dent: f32| {
        let mut corners: Vec<Vec3> = TriMesh::icosphere(RADIUS, 3).triangles().flatten().collect();
        let deepest = corners[corners.len() / 3];
        corners.iter_mut().filter(|it| **it == deepest).for_each(|it| *it *= 1.0 - dent);
        let faces = (0..corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|it| 3 * face + it));
        Shape::mesh(TriMesh::new(&corners, &faces.collect::<Vec<_>>()).unwrap())
    };
    let field = Arc::new(Counted::default());
    let mut world = maze(field.clone());
    let work = (0..300).map(|tick| {
        if tick % 100 == 0 {
            let shape = planet(1e-5 * tick as f32);
            world.level.bodies.insert(BodyId(0), Body::new(shape, Pose::IDENTITY));
        }
        world.chase();
        field.0.swap(0, Ordering::Relaxed)
    });
    assert!(work.max() < Some(MOST_PULLS));
}

#[test]
fn a_change_far_away_builds_nothing_again() {
    let [quiet, churned] = [None, Some(FAR)].map(|place| {
        let field = Arc::new(Counted::default());
        let mut world = maze(field.clone());
        play(&mut world, 400, place);
        field.0.load(Ordering::Relaxed)
    });
    assert!(churned < quiet + quiet / 10, "{churned} against {quiet}");
}

#[test]
#[cfg(feature = "serde")]
fn a_rollback_gives_the_same_bits_with_a_cache_from_the_future_or_with_none() {
    use anyup::nav::{Agent, Navigator, Progress};

    for (saved_at, place) in [(3, NEAR), (40, FAR), (70, NEAR), (200, NEAR)] {
        let mut world = maze(Point);
        play(&mut world, saved_at, Some(place));
        let (saved, progress) = (world.clone(), world.navigator.progress());
        play(&mut world, 150, Some(place));

        let (mut cold, mut rewound) = (saved.clone(), saved.clone());
        (cold.navigator, rewound.navigator) = (Navigator::default(), world.navigator.clone());
        let text = serde_json::to_string(&(&progress, saved.movers[1].agent)).unwrap();
        let (loaded, agent): (Progress, Agent) = serde_json::from_str(&text).unwrap();
        cold.movers[1].agent = agent;
        cold.navigator.restore(&loaded);
        rewound.navigator.restore(&progress);
        for mut other in [cold, rewound] {
            play(&mut other, 150, Some(place));
            assert_eq!(other.movers, world.movers, "saved at {saved_at}");
            assert!(other.navigator.progress() == world.navigator.progress());
        }
    }
}

#[test]
fn goes_on_when_a_door_is_taken_away() {
    for pose in poses(2) {
        let level = two_rooms(pose, 2.0).block([9.0, 0.0, -0.2], [11.0, 3.0, 0.2]);
        let mut world = level.live(60.0);
        let (door, _) = world.level.bodies.iter().last().unwrap();
        world.add([0.0, 0.0, -8.0], usual());
        world.add([0.0, 0.0, 8.0], usual());
        (0..400).for_each(|_| world.chase());
        assert_eq!(world.movers[1].agent.status(), Status::Unreachable);
        world.level.bodies.remove(door);
        (0..400).for_each(|_| world.chase());
        assert_eq!(world.movers[1].agent.status(), Status::Arrived);
    }
}

#[test]
fn stops_when_the_bridge_ahead_is_taken_away() {
    for pose in poses(2) {
        let level = Level::floor(pose, 20.0).block([30.0, -1.0, -10.0], [50.0, 0.0, 10.0]);
        let mut world = level.block([10.0, -1.0, -10.0], [30.0, 0.0, 10.0]).live(60.0);
        let (bridge, goal) =
            (world.level.bodies.iter().last().unwrap().0, world.at(Vec3::X * 40.0));
        world.add(Vec3::ZERO, usual());
        for _ in 0..400 {
            if world.position(0).x > 9.0 {
                world.level.bodies.remove(bridge);
            }
            world.step(|_, _| Some(Task::go_to(goal)));
        }
        assert_eq!(
            (world.movers[0].agent.status(), world.movers[0].flights),
            (Status::Unreachable, 0)
        );
    }
}

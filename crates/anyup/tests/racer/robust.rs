//! What every step promises: no NaN, no allocation, and a copy that is a snapshot.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyup::camera::{ChaseCamera, ChaseConfig};
use anyup::glam::Vec3;
use anyup::race::RaceConfig;
use anyup::racer::RacerInput;
use anyup::surface::{Shape, TriMesh};
use anyup::track::TrackConfig;
use anyup::{Context, Scratch};

use crate::course::{Course, ring};
use crate::world::{World, full_throttle, ship, turns};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: all the work is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn race() -> Course {
    let rules = RaceConfig::default().with_grid(true);
    let mut course = Course::on(World::upright(), &TrackConfig::default(), &ring(100.0), rules);
    (0..6u8).for_each(|index| course.enter_driven(ship(70.0 + 8.0 * f32::from(index))));
    course.enter(ship(100.0), Vec3::Y, Vec3::ZERO, Some(full_throttle()));
    course
}

#[test]
fn a_warm_race_allocates_nothing() {
    let mut course = race();
    course.run(30.0);
    let config = ChaseConfig::default();
    let mut camera = ChaseCamera::new(&config, course.ships[0].racer.pose(), Vec3::ZERO);
    let before = ALLOCATIONS.get();
    course.watch(10.0, |course| {
        let racer = &course.ships[0].racer;
        camera.step(&config, racer.pose(), racer.hull(), racer.velocity(), &course.world.context());
    });
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_race_goes_on_from_a_snapshot_with_the_same_bits() {
    let (mut first, mut second) = (race(), race());
    first.run(5.0);
    #[cfg(not(feature = "serde"))]
    fn copy<T: Clone>(state: &T) -> T {
        state.clone()
    }
    #[cfg(feature = "serde")]
    fn copy<T: serde::Serialize + serde::de::DeserializeOwned>(state: &T) -> T {
        serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap()
    }
    second.race = copy(&first.race);
    for (from, to) in first.ships.iter().zip(&mut second.ships) {
        (to.racer, to.driver) = (copy(&from.racer), copy(&from.driver));
    }
    first.run(5.0);
    second.run(5.0);
    assert!(first.ships.iter().zip(&second.ships).all(|(a, b)| a.racer == b.racer));
    assert!(first.race.standings().eq(second.race.standings()));
}

#[test]
fn nonsense_never_makes_nan() {
    let world = World::upright().with_floor();
    let mut random = fastrand::Rng::with_seed(5);
    let mut wild = || random.choice([f32::NAN, f32::INFINITY, -1e30, 0.0, 1.0, 0.5]).unwrap();
    let mut racer = world.start(&ship(100.0), 50.0);
    assert!(racer.with_speed(1e20).speed().is_finite());
    for _ in 0..3000 {
        let input =
            RacerInput::default().with_throttle(wild()).with_steer(wild()).with_pitch(wild());
        let config = ship(wild()).with_grip(wild()).with_hull_rate(wild()).with_radius(wild());
        let gravity = Vec3::NEG_Y * wild();
        racer.set_velocity(Vec3::new(wild(), wild(), wild()));
        let context = Context::new(&world.bodies, &gravity, wild());
        racer.step(&config, input, &context, &mut Scratch::default());
        assert!(racer.position().is_finite() && racer.velocity().is_finite());
        assert!(racer.pose().rotation.is_normalized() && racer.hull().position.is_finite());
    }
}

#[test]
fn wild_driving_never_gets_out_of_a_closed_room() {
    let mut random = fastrand::Rng::with_seed(6);
    for case in 0..24 {
        let world = World::new(30.0, turns()[case % 3])
            .with(Shape::cuboid(Vec3::splat(60.0)), Vec3::Y * 30.0)
            .with(Shape::sphere(20.0), Vec3::new(15.0, -18.5, 15.0))
            .with(Shape::mesh(TriMesh::icosphere(40.0, 2)), Vec3::new(-20.0, -37.0, -20.0))
            .with(Shape::mesh(TriMesh::torus(8.0, 1.5, 16)), Vec3::new(15.0, 0.0, -15.0));
        let config = ship([40.0, 200.0, 833.0][case / 8]);
        let config = config.with_hover_height([1.0, 0.5, 2.0, 1.0][case % 4]);
        let mut racer = world.spawn(&config, Vec3::new(-15.0, 3.0, 15.0), Vec3::Y, Vec3::ZERO);
        for _ in 0..60 {
            let input =
                full_throttle().with_steer(2.0 * random.f32() - 1.0).with_pitch(random.f32() - 0.5);
            for now in world.run(racer, &config, input, 0.5) {
                assert!(
                    (now.at - Vec3::Y * 30.0).abs().max_element() < 30.0,
                    "case {case}: {racer:?} {now:?}"
                );
                racer = now.racer;
            }
        }
    }
}

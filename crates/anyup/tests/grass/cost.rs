//! Memory, counted by the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::grass::{Bender, Cut, GrassConfig, Gust, Lawn};
use anyup::surface::Shape;

use crate::stage::*;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
    static FREED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        FREED.set(FREED.get() + layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_step_allocates_nothing() {
    let mut lawn = planet(GrassConfig::default().with_regrow_seconds(1.0));
    lawn.cut(Cut::sphere(POLE, 2.0));
    let walkers = |step: u32| {
        let at = |step: u32, lane: u32| someone(ground(step as f32 * 0.1, lane as f32 * 2.0));
        let landing = |lane| if step % 60 == lane * 8 { 5.0 } else { 0.0 };
        [0, 1, 2, 3].map(|it| at(step + 1, it).swept_from(&at(step, it)).with_landing(landing(it)))
    };
    (0..60).for_each(|step| tick(&mut lawn, &walkers(step)));
    let before = ALLOCATED.get();
    (60..600).for_each(|step| tick(&mut lawn, &walkers(step)));
    assert_eq!(ALLOCATED.get(), before);
}

fn held() -> usize {
    ALLOCATED.get().wrapping_sub(FREED.get())
}

#[test]
fn sowing_two_billion_blades_takes_next_to_no_memory() {
    let before = ALLOCATED.get();
    let lawn = Lawn::sow(&Shape::sphere(1000.0), Pose::IDENTITY, &GrassConfig::meadow()).unwrap();
    assert_eq!(lawn.len(), 2_010_619_298);
    assert!(ALLOCATED.get() - before < 2000);
}

#[test]
fn a_blade_that_is_awake_takes_at_most_37_bytes_and_gives_them_back() {
    // Memory is counted for each thread, so all the work must be on one.
    #[cfg(feature = "rayon")]
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(wake_and_rest);
    #[cfg(not(feature = "rayon"))]
    wake_and_rest();
}

fn wake_and_rest() {
    let before = held();
    let mut lawn = planet(GrassConfig::default().with_density(200.0));
    let giant = Bender::upright(Vec3::NEG_Y * 11.0, Vec3::Y, 22.0).with_reach(11.0);
    tick(&mut lawn, &[giant]);
    assert!(lawn.blades_in_memory() >= lawn.len());
    let each = held().wrapping_sub(before) as f32 / lawn.len() as f32;
    assert!((28.0..=37.0).contains(&each), "{each} bytes a blade");
    wait(&mut lawn, 3.1);
    assert!(lawn.blades_in_memory() == 0 && held().wrapping_sub(before) < lawn.len());
}

#[test]
fn a_far_gust_takes_no_memory_and_a_deserted_lawn_gives_all_back() {
    let (mut lawn, before) = (planet(GrassConfig::default()), held());
    lawn.blow(Gust::blast(POLE * 3.0, 5.0));
    wait(&mut lawn, 0.1);
    assert_eq!(held(), before);
    tick(&mut lawn, &[someone(POLE)]);
    assert!(held().wrapping_sub(before) > 1_000_000);
    wait(&mut lawn, 9.0);
    assert!(held().wrapping_sub(before) < 50_000);
}

#[test]
fn a_cut_copies_little_of_a_long_history_that_a_snapshot_shares() {
    let config = GrassConfig::default().with_regrow_seconds(f32::INFINITY);
    let mut lawn = Lawn::sow(&field(100.0), Pose::IDENTITY, &config).unwrap();
    let spot =
        |at: u16| Cut::sphere(Vec3::new((at / 60).into(), 0.0, (at % 60).into()) * 0.6, 0.25);
    (0..3000).for_each(|at| _ = lawn.cut(spot(at)));
    let cost = |at: u16| {
        let (_snapshot, before) = (lawn.cuts(), ALLOCATED.get());
        assert!(lawn.cut(spot(at)).blades > 0);
        ALLOCATED.get() - before
    };
    // A copy of it all would take 8 bytes for each cut.
    assert!((3000..3010).map(cost).min().unwrap() < 12_000);
}

#[test]
fn too_dense_a_lawn_is_refused_before_anything_is_allocated() {
    let (before, config) = (ALLOCATED.get(), GrassConfig::default().with_density(1e5));
    assert!(Lawn::sow(&Shape::sphere(250.0), Pose::IDENTITY, &config).is_err());
    assert_eq!(ALLOCATED.get(), before);
}

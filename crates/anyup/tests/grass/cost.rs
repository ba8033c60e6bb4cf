//! Memory, counted by the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyup::frame::Pose;
use anyup::grass::{Cut, GrassConfig, Lawn};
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

#[test]
fn a_blade_takes_at_most_32_bytes() {
    let (allocated, freed) = (ALLOCATED.get(), FREED.get());
    let mut lawn = planet(GrassConfig::default().with_density(200.0));
    tick(&mut lawn, &[someone(POLE)]);
    let held = (ALLOCATED.get() - allocated) - (FREED.get() - freed);
    assert!(held <= 32 * lawn.len(), "{} bytes a blade", held as f32 / lawn.len() as f32);
}

#[test]
fn too_many_blades_are_refused_before_anything_is_allocated() {
    let before = ALLOCATED.get();
    assert!(Lawn::sow(&Shape::sphere(250.0), Pose::IDENTITY, &GrassConfig::default()).is_err());
    assert_eq!(ALLOCATED.get(), before);
}

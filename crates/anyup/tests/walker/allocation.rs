//! A warm step allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyup::camera::{FollowConfig, FollowRig};
use anyup::frame::{Movement, Pose};
use anyup::glam::Vec3;
use anyup::gravity::{FieldConfig, shapes};
use anyup::walker::WalkerConfig;

use crate::crowds::Herd;
use crate::stage::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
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

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_warm_crowd_with_every_move_allocates_nothing() {
    let mut stage = Stage::new(Pose::IDENTITY);
    let planet = stage.add(bumpy_planet(4), Pose::IDENTITY);
    let field = stage.field(shapes::Point, Pose::IDENTITY, FieldConfig::default());
    stage.set_moving(planet, Some(field), Movement::default().with_spin(Vec3::Y * 5.0));
    stage.block([-1.0, 0.0, -4.0], [1.0, 23.0, -3.0]);
    let mut herd = Herd::new(stage, [([0.0, 21.0, 0.0], WalkerConfig::platformer()); 20]);
    let mut play = |ticks: usize| {
        for tick in 0..ticks {
            herd.tick(|index, feet| {
                let beat = tick / 20 + index;
                let input =
                    idle().with_toward(-feet.with_y(0.0)).with_right((beat % 3) as f32 - 1.0);
                input.with_jump(beat % 4 == 0).with_dash(beat % 7 == 0).with_crouch(beat % 5 == 0)
            });
        }
    };
    assert!(allocations_in(|| play(900)) > 0);
    assert_eq!(allocations_in(|| play(600)), 0);
}

#[test]
fn a_camera_allocates_nothing() {
    let mut play = Stage::new(Pose::IDENTITY).with_floor().play([0.0; 3], usual());
    let (config, mut rig) = (FollowConfig::default(), FollowRig::default());
    play.tick(idle());
    let (target, context) = (play.walker.follow_target(&usual(), 0, false), play.stage.context());
    rig.look(0.0, 80.0);
    assert_eq!(allocations_in(|| (0..2).for_each(|_| _ = rig.step(&config, target, &context))), 0);
}

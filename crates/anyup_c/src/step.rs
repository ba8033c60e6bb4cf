//! Stepping a world, and its time.

use anyup::world::Stage;

use crate::call::{AnyupStatus, call};
use crate::pointers::{choice, output, shared, unique};
use crate::world::{AnyupWorld, read};

/// A world's time.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupClock {
    /// How many ticks have begun.
    pub ticks: u64,
    /// The time at the end of the latest one.
    pub seconds: f64,
    /// The length of a tick that its scene file asks for, or else 1/60.
    pub scene_dt: f32,
    /// How many ticks its scene file asks for.
    pub scene_ticks: u64,
}

/// The stages of a tick, in their order.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "C passes these as plain numbers, which are checked")]
pub enum AnyupStage {
    /// Ground, fields and triggers move.
    Objects = 0,
    /// Agents and drivers choose their input.
    Steer = 1,
    /// Walkers, racers and props step.
    Move = 2,
    /// Solid movers are parted.
    Part = 3,
    /// Laps are counted, and fallen ships are put back.
    Race = 4,
    /// Blades bend and are cut.
    Grass = 5,
    /// Triggers see who came and went.
    Triggers = 6,
    /// Cameras follow.
    Cameras = 7,
}

/// Runs one tick of `dt` seconds, or the rest of one that anyup_step_to began. Keep `dt` the same
/// for a run to repeat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_step(world: *mut AnyupWorld, dt: f32) -> AnyupStatus {
    call(|| Ok(unsafe { unique(world, "world") }?.in_pool(|simulation| simulation.step_by(dt))?))
}

/// Runs a tick up to an AnyupStage, and stops before that, for the game to read and edit the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_step_to(world: *mut AnyupWorld, stage: i32, dt: f32) -> AnyupStatus {
    use Stage::{Cameras, Grass, Move, Objects, Part, Race, Steer, Triggers};
    call(|| {
        let stage = choice(
            &[Objects, Steer, Move, Part, Race, Grass, Triggers, Cameras],
            stage,
            "AnyupStage",
        )?;
        Ok(unsafe { unique(world, "world") }?
            .in_pool(|simulation| simulation.step_to(stage, dt))?)
    })
}

/// Gives a world's time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_clock(
    world: *const AnyupWorld,
    clock: *mut AnyupClock,
) -> AnyupStatus {
    call(|| {
        let (world, clock) = unsafe { (shared(world, "world")?, output(clock, "clock")?) };
        let (core, scene) = (world.core(), world.simulation.scene());
        let scene_ticks = scene.ticks_in(scene.seconds);
        clock.write(AnyupClock {
            ticks: core.ticks(),
            seconds: core.seconds(),
            scene_dt: scene.dt(),
            scene_ticks,
        });
        Ok(())
    })
}

/// Gives a hash of what the simulation has done. Peers that agree give the same one, as `anyup sim` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_hash(world: *const AnyupWorld, hash: *mut u64) -> AnyupStatus {
    unsafe { read(world, |world, _| output(hash, "hash").map(|to| _ = to.write(world.hash()))) }
}

//! Reading a walker's motor, and what is round it. None of this changes the world.

use crate::axes::AnyupVec3;
use crate::call::AnyupStatus;
use crate::pointers::{Buffer, output};
use crate::queries::AnyupHit;
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// What a move of the game's own needs to know of its walker.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupMotor {
    /// The centre of its capsule's lower end. Gravity is felt there, and the body pivots on it.
    pub center: AnyupVec3,
    pub velocity: AnyupVec3,
    /// Its velocity without that of what carries it.
    pub relative_velocity: AnyupVec3,
    /// The unit up that it moves by.
    pub up: AnyupVec3,
    /// The acceleration that acts on it.
    pub gravity: AnyupVec3,
    /// How far its feet are under water, or 0.
    pub water_depth: f32,
    pub grounded: bool,
}

/// Gives the state of a walker's motor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor(
    world: *const AnyupWorld,
    walker: AnyupHandle,
    state: *mut AnyupMotor,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            output(state, "state")?.write(world.inspect_motor(walker.into(), |motor| {
                AnyupMotor {
                    center: axes.vector_out(motor.state().center()),
                    velocity: axes.vector_out(motor.state().velocity()),
                    relative_velocity: axes.vector_out(motor.state().relative_velocity()),
                    up: axes.direction_out(motor.up()),
                    gravity: axes.vector_out(motor.gravity()),
                    water_depth: axes.length_out(motor.water().map_or(0.0, |water| water.depth)),
                    grounded: motor.state().is_grounded(),
                }
            })?);
            Ok(())
        })
    }
}

/// Finds what would first stop its capsule, if that began `offset` from where it is and moved by `travel`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_sweep(
    world: *const AnyupWorld,
    walker: AnyupHandle,
    offset: AnyupVec3,
    travel: AnyupVec3,
    hit: *mut AnyupHit,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let (offset, travel) =
                (axes.vector_in(offset, "offset")?, axes.vector_in(travel, "travel")?);
            let met = world.inspect_motor(walker.into(), |motor| motor.sweep(offset, travel))?;
            output(hit, "hit")?
                .write(met.map(|met| AnyupHit::of(met, world, axes)).unwrap_or_default());
            Ok(())
        })
    }
}

/// Lists all that is within `reach` of its capsule, nearest first. A distance is the gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_contacts(
    world: *const AnyupWorld,
    walker: AnyupHandle,
    reach: f32,
    buffer: *mut AnyupHit,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let (reach, buffer) =
                (axes.size_in(reach, "reach")?, Buffer::new(buffer, capacity, count)?);
            world.inspect_motor(walker.into(), |motor| {
                buffer.fill(motor.contacts(reach).map(|hit| AnyupHit::of(hit, world, axes)))
            })?
        })
    }
}

//! Pushing, turning and placing movers.

use anyup::world::Action;

use crate::axes::{AnyupPose, AnyupQuat, AnyupVec3};
use crate::call::AnyupStatus;
use crate::pointers::choice;
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, edit};

/// What anyup_act does with its vector.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "C passes these as plain numbers, which are checked")]
pub enum AnyupPush {
    /// Throws it at this velocity, relative to its ground.
    Launch = 0,
    /// Sets its velocity.
    Velocity = 1,
    /// Adds to its velocity.
    Shove = 2,
    /// Makes its speed along this velocity equal to it, and gives a walker its air jumps back.
    Bounce = 3,
    /// Speeds it up by this acceleration for one tick.
    Accelerate = 4,
    /// Moves a walker at this velocity for one tick, on top of its own move: wind, or root motion.
    Drift = 5,
}

/// Does an AnyupPush to a mover just before its next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_act(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    push: i32,
    vector: AnyupVec3,
) -> AnyupStatus {
    let actions = [
        Action::Launch,
        Action::Velocity,
        Action::Shove,
        Action::Bounce,
        Action::Accelerate,
        Action::Drift,
    ];
    unsafe {
        edit(world, |world, axes| {
            Ok(world.act(
                mover.into(),
                choice(&actions, push, "AnyupPush")?(axes.vector_in(vector, "vector")?),
            )?)
        })
    }
}

/// Throws a mover just before its next step, and takes away its control for `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_knock_back(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    velocity: AnyupVec3,
    seconds: f32,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            Ok(world.act(
                mover.into(),
                Action::KnockBack { velocity: axes.vector_in(velocity, "velocity")?, seconds },
            )?)
        })
    }
}

/// Turns a mover at once, with the velocity that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_face(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    rotation: AnyupQuat,
) -> AnyupStatus {
    unsafe { edit(world, |world, axes| Ok(world.face(mover.into(), axes.rotation_in(rotation))?)) }
}

/// Moves a mover by `offset` and changes nothing else. The move is not swept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shift(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    offset: AnyupVec3,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| Ok(world.shift(mover.into(), axes.vector_in(offset, "offset")?)?))
    }
}

/// Has a mover cut the grass in front of it in the next tick, with a swing `degrees` wide. What it
/// cuts comes as an ANYUP_EVENT_KIND_HARVEST.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_swing(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    radius: f32,
    degrees: f32,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let radius = axes.reach_in(radius, "radius")?;
            Ok(world.act(mover.into(), Action::Cut { radius, degrees })?)
        })
    }
}

/// Puts a mover where a server or a recording says that it is. It reports exactly that pose and
/// velocity until its next step, and its camera does not cut.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_pin(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    pose: AnyupPose,
    velocity: AnyupVec3,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let (pose, velocity) = (axes.pose_in(pose)?, axes.vector_in(velocity, "velocity")?);
            Ok(world.pin(mover.into(), pose, velocity)?)
        })
    }
}

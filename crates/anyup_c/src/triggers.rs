//! Who is in a trigger, and who came first.

use crate::call::AnyupStatus;
use crate::pointers::{Buffer, output};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// A mover's coming first to a goal or a pickup.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupTouch {
    /// That mover, if it is still here.
    pub mover: AnyupHandle,
    /// The time at the end of that tick, or -1 if nobody has come.
    pub seconds: f64,
}

/// Lists the movers that were in a trigger during the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_inside(
    world: *const AnyupWorld,
    trigger: AnyupHandle,
    buffer: *mut AnyupHandle,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            Buffer::new(buffer, capacity, count)?
                .fill(world.inside(trigger.into())?.map(Into::into))
        })
    }
}

/// Gives who took a pickup or first reached a goal, and when.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_reached_by(
    world: *const AnyupWorld,
    trigger: AnyupHandle,
    touch: *mut AnyupTouch,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            let first = world.reached_by(trigger.into())?;
            output(touch, "touch")?.write(AnyupTouch {
                mover: first.and_then(|it| world.handle(it.mover)).into(),
                seconds: first.map_or(-1.0, |it| it.seconds),
            });
            Ok(())
        })
    }
}

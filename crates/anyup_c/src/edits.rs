//! A tick's changes as text, for a peer in lockstep.

use std::ffi::c_char;

use anyup::world::Edit;

use crate::call::{AnyupStatus, call};
use crate::pointers::{Buffer, output, text, unique};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// Gives every change that the game made before and during the last tick: a line for each, and then
/// a NUL. They are for a peer that runs the same version of anyup, in any axes, and not for keeping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_edits(
    world: *const AnyupWorld,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            let (buffer, mut lines) =
                (Buffer::new(buffer.cast::<u8>(), capacity, count)?, Vec::new());
            for edit in world.edits() {
                serde_json::to_writer(&mut lines, edit)
                    .map_err(|error| AnyupStatus::BadValue.because(error))?;
                lines.push(b'\n');
            }
            buffer.fill(lines.into_iter().chain([0]))
        })
    }
}

/// Makes the change of one line of anyup_edits. Applying each line to a like world, and stepping,
/// plays that tick again to the bit. `added` may be null. It gets the thing that was added, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_apply_edit(
    world: *mut AnyupWorld,
    line: *const c_char,
    added: *mut AnyupHandle,
) -> AnyupStatus {
    call(|| {
        let (world, line) = unsafe { (unique(world, "world")?, text(line, "line")?) };
        let edit: Edit = serde_json::from_str(line).map_err(|error| {
            AnyupStatus::BadValue.because(format!("this is not an edit: {error}"))
        })?;
        let handle = world.in_pool(|simulation| simulation.apply(edit))?;
        if let Ok(added) = unsafe { output(added, "added") } {
            added.write(handle.into());
        }
        Ok(())
    })
}

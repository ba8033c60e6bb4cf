//! Rollback and saved games.

use anyup::world::Snapshot;

use crate::call::{AnyupStatus, call};
use crate::pointers::{Buffer, destroy, hand_over, list, output, shared, unique};
use crate::world::{AnyupWorld, read};

/// All that the later ticks of a world depend on. It shares that world's meshes, so it is cheap.
pub struct AnyupSnapshot(Snapshot);

/// Takes a snapshot, between ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_snapshot_take(
    world: *const AnyupWorld,
    snapshot: *mut *mut AnyupSnapshot,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            output(snapshot, "snapshot").map(|to| hand_over(AnyupSnapshot(world.snapshot()), to))
        })
    }
}

/// Makes a world what a snapshot holds. To load a save, build the level first, in any order.
/// `missing` may be null. It gets how many objects were left out, because the level lacks their mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_restore(
    world: *mut AnyupWorld,
    snapshot: *const AnyupSnapshot,
    missing: *mut usize,
) -> AnyupStatus {
    call(|| {
        let (world, AnyupSnapshot(snapshot)) =
            unsafe { (unique(world, "world")?, shared(snapshot, "snapshot")?) };
        let restored = world.in_pool(|simulation| simulation.world_mut().restore(snapshot))?;
        if let Ok(missing) = unsafe { output(missing, "missing") } {
            missing.write(restored.missing.len());
        }
        Ok(())
    })
}

/// Gives a snapshot as the bytes of a save, which every later version of anyup can load in any axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_snapshot_save(
    snapshot: *const AnyupSnapshot,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    call(|| {
        let (AnyupSnapshot(snapshot), buffer) =
            unsafe { (shared(snapshot, "snapshot")?, Buffer::new(buffer, capacity, count)?) };
        buffer.fill(
            serde_json::to_vec(snapshot).map_err(|error| AnyupStatus::BadValue.because(error))?,
        )
    })
}

/// Reads the bytes of a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_snapshot_load(
    bytes: *const u8,
    size: usize,
    snapshot: *mut *mut AnyupSnapshot,
) -> AnyupStatus {
    call(|| {
        let (bytes, snapshot) =
            unsafe { (list(bytes, size, "bytes")?, output(snapshot, "snapshot")?) };
        let read = serde_json::from_slice(bytes).map_err(|error| {
            AnyupStatus::BadFile.because(format!("this is not a sound save: {error}"))
        });
        read.map(|read| hand_over(AnyupSnapshot(read), snapshot))
    })
}

/// Destroys a snapshot. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_snapshot_destroy(snapshot: *mut AnyupSnapshot) {
    unsafe { destroy(snapshot) }
}

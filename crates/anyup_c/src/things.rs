//! What can be done to a thing of any kind.

use std::ffi::c_char;

use anyup::world::{Handle, Kind};

use crate::axes::{AnyupPose, finite};
use crate::call::AnyupStatus;
use crate::pointers::{Buffer, list, output, outputs, text};
use crate::world::{AnyupWorld, edit, read};

/// Names one thing of one world. It is never given out twice. With `bits` at 0 it names nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnyupHandle {
    pub bits: u64,
}

/// What a handle names.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupKind {
    /// Ground, a field, a lawn, a trigger, or any mix of them.
    Object = 0,
    Walker = 1,
    Racer = 2,
    Prop = 3,
    Camera = 4,
    Race = 5,
}

/// One thing of a world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupThing {
    pub handle: AnyupHandle,
    pub kind: AnyupKind,
    pub paused: bool,
}

impl AnyupHandle {
    pub(crate) fn named(self) -> Option<Handle> {
        (self.bits != 0).then(|| self.into())
    }
}

impl From<AnyupHandle> for Handle {
    fn from(handle: AnyupHandle) -> Self {
        Self::from_bits(handle.bits)
    }
}

impl From<Handle> for AnyupHandle {
    fn from(handle: Handle) -> Self {
        Self { bits: handle.to_bits() }
    }
}

impl From<Option<Handle>> for AnyupHandle {
    fn from(handle: Option<Handle>) -> Self {
        handle.map(Self::from).unwrap_or_default()
    }
}

impl From<Kind> for AnyupKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Walker => Self::Walker,
            Kind::Racer => Self::Racer,
            Kind::Prop => Self::Prop,
            Kind::Camera => Self::Camera,
            Kind::Race => Self::Race,
            _ => Self::Object,
        }
    }
}

/// Lists every thing, from the oldest on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_things(
    world: *const AnyupWorld,
    buffer: *mut AnyupThing,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            let thing = |(it, kind): (Handle, Kind)| AnyupThing {
                handle: it.into(),
                kind: kind.into(),
                paused: world.is_paused(it) == Ok(true),
            };
            Buffer::new(buffer, capacity, count)?.fill(world.things().map(thing))
        })
    }
}

/// Says whether a handle names something that is still here. With a null world, none does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_contains(world: *const AnyupWorld, thing: AnyupHandle) -> bool {
    unsafe { world.as_ref() }.is_some_and(|world| world.core().contains(thing.into()))
}

/// Finds the mover of this name, or else the oldest object that has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_find(
    world: *const AnyupWorld,
    name: *const c_char,
    thing: *mut AnyupHandle,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            let (name, thing) = (text(name, "name")?, output(thing, "thing")?);
            let missing =
                || AnyupStatus::UnknownName.because(format!("nothing is called {name:?}"));
            thing.write(world.find(name).ok_or_else(missing)?.into());
            Ok(())
        })
    }
}

/// Gives the name of a mover or an object, and then a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_name(
    world: *const AnyupWorld,
    thing: AnyupHandle,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            let name = world.name(thing.into())?;
            Buffer::new(buffer.cast::<u8>(), capacity, count)?.fill(name.bytes().chain([0]))
        })
    }
}

/// Removes anything, with the objects that hang from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_remove(world: *mut AnyupWorld, thing: AnyupHandle) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.remove(thing.into())?)) }
}

/// Stops anything, or lets it go on as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_paused(
    world: *mut AnyupWorld,
    thing: AnyupHandle,
    paused: bool,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.set_paused(thing.into(), paused)?)) }
}

/// Puts a mover or an object at `pose` now. It touches nothing on the way. A mover arrives at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_teleport(
    world: *mut AnyupWorld,
    thing: AnyupHandle,
    pose: AnyupPose,
) -> AnyupStatus {
    unsafe { edit(world, |world, axes| Ok(world.teleport(thing.into(), axes.pose_in(pose)?)?)) }
}

/// Gives where to draw each of some movers, objects and cameras, a `share` (0 to 1) of the way
/// through the last tick. `poses` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_poses(
    world: *const AnyupWorld,
    things: *const AnyupHandle,
    count: usize,
    share: f32,
    poses: *mut AnyupPose,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let share = finite(share, "share")?.clamp(0.0, 1.0);
            for (&thing, pose) in
                list(things, count, "things")?.iter().zip(outputs(poses, count, "poses")?)
            {
                pose.write(axes.pose_out(world.drawn_pose(thing.into(), share)?));
            }
            Ok(())
        })
    }
}

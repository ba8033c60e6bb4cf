//! The cameras that follow walkers and racers.

use anyup::glam::Vec2;
use anyup::world::{Kind, SettingGroup};

use crate::axes::{AnyupPose, AnyupVec3, finite};
use crate::call::AnyupStatus;
use crate::pointers::output;
use crate::things::AnyupHandle;
use crate::values::{AnyupSetting, Given};
use crate::world::{AnyupWorld, edit, read};

/// What a camera shows. It looks along its forward axis.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupView {
    pub pose: AnyupPose,
    /// Its field of view from bottom to top.
    pub fov: f32,
}

/// Adds a camera on a walker, with settings of the group "follow_camera", or on a racer, with those
/// of "chase_camera".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_camera(
    world: *mut AnyupWorld,
    target: AnyupHandle,
    settings: *const AnyupSetting,
    setting_count: usize,
    handle: *mut AnyupHandle,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let (given, handle) =
                (Given::read(settings, setting_count, axes)?, output(handle, "handle")?);
            let camera =
                match world.kind(target.into())? {
                    Kind::Racer => world
                        .add_chase_camera(target.into(), given.only(SettingGroup::CHASE_CAMERA)?),
                    _ => world
                        .add_follow_camera(target.into(), given.only(SettingGroup::FOLLOW_CAMERA)?),
                };
            handle.write(camera?.into());
            Ok(())
        })
    }
}

/// Gives the mover that a camera follows, unless that has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_camera_target(
    world: *const AnyupWorld,
    camera: AnyupHandle,
    target: *mut AnyupHandle,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            output(target, "target")?.write(world.camera_target(camera.into())?.into());
            Ok(())
        })
    }
}

/// Has a camera blend over to another mover of the same kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_target(
    world: *mut AnyupWorld,
    camera: AnyupHandle,
    target: AnyupHandle,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.set_target(camera.into(), target.into())?)) }
}

/// Turns a walker's camera to the right and upward. It shows in the very next anyup_view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_look(
    world: *mut AnyupWorld,
    camera: AnyupHandle,
    yaw: f32,
    pitch: f32,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.look(camera.into(), yaw, pitch)?)) }
}

/// Gives the way on the ground that a stick points on the screen of a walker's camera, for the
/// `toward` of an AnyupWalkerInput. It stays steady through a hop between planets. Call it before every tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_stick(
    world: *mut AnyupWorld,
    camera: AnyupHandle,
    right: f32,
    up: f32,
    toward: *mut AnyupVec3,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            output(toward, "toward")?
                .write(axes.direction_out(world.stick(camera.into(), Vec2::new(right, up))?));
            Ok(())
        })
    }
}

/// Gives what a camera shows, a `share` (0 to 1) of the way through the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_view(
    world: *const AnyupWorld,
    camera: AnyupHandle,
    share: f32,
    view: *mut AnyupView,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let shown = world.view(camera.into(), finite(share, "share")?.clamp(0.0, 1.0))?;
            output(view, "view")?
                .write(AnyupView { pose: axes.pose_out(shown.pose), fov: shown.fov });
            Ok(())
        })
    }
}

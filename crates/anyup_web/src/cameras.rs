//! The cameras that follow walkers and racers.

use anyup::frame::Pose;
use anyup::glam::{Vec2, Vec3};
use anyup::world::{Handle, SettingGroup};

use crate::call::export;
use crate::failure::Result;
use crate::host::Host;
use crate::options::Options;

export! {
    add_follow_camera(walker, settings);
    add_chase_camera(racer, settings);
    camera_target(camera);
    set_target(camera, target);
    look(camera, yaw, pitch);
    stick(camera, right, up);
    view(camera, share);
}

fn add_follow_camera(host: &mut Host, walker: Handle, settings: Options) -> Result<Handle> {
    Ok(host.world_mut().add_follow_camera(walker, settings.only(SettingGroup::FOLLOW_CAMERA)?)?)
}

fn add_chase_camera(host: &mut Host, racer: Handle, settings: Options) -> Result<Handle> {
    Ok(host.world_mut().add_chase_camera(racer, settings.only(SettingGroup::CHASE_CAMERA)?)?)
}

fn camera_target(host: &mut Host, camera: Handle) -> Result<Option<Handle>> {
    Ok(host.world().camera_target(camera)?)
}

fn set_target(host: &mut Host, camera: Handle, target: Handle) -> Result {
    Ok(host.world_mut().set_target(camera, target)?)
}

fn look(host: &mut Host, camera: Handle, yaw: f32, pitch: f32) -> Result {
    Ok(host.world_mut().look(camera, yaw, pitch)?)
}

fn stick(host: &mut Host, camera: Handle, right: f32, up: f32) -> Result<Vec3> {
    Ok(host.world_mut().stick(camera, Vec2::new(right, up))?)
}

fn view(host: &mut Host, camera: Handle, share: f32) -> Result<(Pose, f32)> {
    let view = host.world().view(camera, share.clamp(0.0, 1.0))?;
    Ok((view.pose, view.fov))
}

//! What can be done to a thing of any kind.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::world::{Handle, Kind};

use crate::call::{export, export_direct};
use crate::failure::Result;
use crate::host::Host;
use crate::wire::{Input, List, Output, Put};

export! {
    things();
    kind(thing);
    contains(thing);
    find(name);
    name(thing);
    id(thing);
    remove(thing);
    is_paused(thing);
    set_paused(thing, paused);
    teleport(thing, position, rotation);
    pose(thing);
}

export_direct! {
    poses;
}

fn things(host: &mut Host) -> Result<impl Put> {
    Ok(List(host.world().things().map(|(thing, _)| thing)))
}

fn kind(host: &mut Host, thing: Handle) -> Result<&'static str> {
    Ok(match host.world().kind(thing)? {
        Kind::Walker => "walker",
        Kind::Racer => "racer",
        Kind::Prop => "prop",
        Kind::Camera => "camera",
        Kind::Race => "race",
        _ => "object",
    })
}

fn contains(host: &mut Host, thing: Handle) -> Result<bool> {
    Ok(host.world().contains(thing))
}

fn find(host: &mut Host, name: String) -> Result<Option<Handle>> {
    Ok(host.world().find(&name))
}

fn name(host: &mut Host, thing: Handle) -> Result<&str> {
    Ok(host.world().name(thing)?)
}

fn id(host: &mut Host, thing: Handle) -> Result<u64> {
    Ok(host.world().id(thing)?.0)
}

fn remove(host: &mut Host, thing: Handle) -> Result {
    host.world_mut().remove(thing)?;
    host.drawings.remove(thing);
    Ok(())
}

fn is_paused(host: &mut Host, thing: Handle) -> Result<bool> {
    Ok(host.world().is_paused(thing)?)
}

fn set_paused(host: &mut Host, thing: Handle, paused: bool) -> Result {
    Ok(host.world_mut().set_paused(thing, paused)?)
}

fn teleport(host: &mut Host, thing: Handle, position: Vec3, rotation: Option<Quat>) -> Result {
    let pose = pose_with_default_rotation(host, thing, position, rotation)?;
    Ok(host.world_mut().teleport(thing, pose)?)
}

/// A pose for `thing`. With no `rotation`, a mover keeps its own, and an object has its first.
pub(crate) fn pose_with_default_rotation(
    host: &Host,
    thing: Handle,
    position: Vec3,
    rotation: Option<Quat>,
) -> Result<Pose> {
    let own = match host.world().object(thing) {
        Ok(object) => object.trajectory.start(),
        Err(_) => host.world().pose(thing)?,
    };
    Ok(Pose::new(position, rotation.unwrap_or(own.rotation)))
}

fn pose(host: &mut Host, thing: Handle) -> Result<Pose> {
    Ok(host.world().pose(thing)?)
}

/// Takes a share and a list of things, and gives a pose for each: all NaN if it is not there.
fn poses(host: &mut Host, input: &mut Input, output: &mut Output) -> Result {
    const GONE: Pose = Pose { position: Vec3::NAN, rotation: Quat::NAN };
    let (world, share) = (host.world(), input.take::<f32>("share")?.clamp(0.0, 1.0));
    while input.take("things")? {
        world.drawn_pose(input.take("things")?, share).unwrap_or(GONE).put(output);
    }
    Ok(())
}

//! A walker's motor, for moves of the game's own.

use anyup::glam::Vec3;
use anyup::motor::{Hold, Stride};
use anyup::walker::Mode;
use anyup::world::Handle;

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::queries::located;
use crate::wire::{List, Put, Reach};

export! {
    set_mode(walker, mode);
    remember(walker, first, numbers);
    recall(walker);
    motor_state(walker);
    motor_set_velocity(walker, velocity, ballistic);
    motor_travel(walker, gravity_scale, seconds);
    motor_float(walker, seconds);
    motor_slide(walker, travel);
    motor_snap(walker, reach);
    motor_stand(walker, up);
    motor_crouch(walker, down);
    motor_hold(walker, thing, point, normal);
    motor_let_go(walker);
    motor_sweep(walker, offset, travel);
    motor_contacts(walker, reach);
}

/// With no number, it walks again.
fn set_mode(host: &mut Host, walker: Handle, mode: Option<u32>) -> Result {
    let mode = mode.map_or(Mode::Walk, Mode::Own);
    Ok(host.world_mut().with_walker(walker, |it, _, _, _| it.set_mode(mode))?)
}

fn remember(host: &mut Host, walker: Handle, first: usize, numbers: Vec<f32>) -> Result {
    Ok(host.world_mut().with_walker(walker, |it, _, _, _| it.remember(first, &numbers))??)
}

fn recall(host: &mut Host, walker: Handle) -> Result<impl Put> {
    let wrong = || Failure::new("wrongKind", "only a walker remembers numbers");
    Ok(List(*host.world().actor(walker)?.walker().ok_or_else(wrong)?.memory()))
}

fn motor_state(host: &mut Host, walker: Handle) -> Result<impl Put> {
    Ok(host.world().inspect_motor(walker, |motor| {
        let state = motor.state();
        let vectors = (
            state.center(),
            state.velocity(),
            state.relative_velocity(),
            motor.up(),
            motor.gravity(),
        );
        (vectors, motor.water().map_or(0.0, |water| water.depth), state.is_grounded())
    })?)
}

fn motor_set_velocity(host: &mut Host, walker: Handle, velocity: Vec3, ballistic: bool) -> Result {
    Ok(host.world_mut().with_motor(walker, |motor| {
        motor.state_mut().set_velocity(velocity);
        motor.state_mut().set_ballistic(ballistic);
    })?)
}

fn motor_travel(
    host: &mut Host,
    walker: Handle,
    gravity_scale: f32,
    seconds: Option<f32>,
) -> Result {
    let stride = Stride::default().with_gravity_scale(gravity_scale);
    Ok(host.world_mut().with_motor(walker, |motor| match seconds {
        Some(seconds) => motor.advance(stride, seconds),
        None => motor.travel(stride),
    })?)
}

fn motor_float(host: &mut Host, walker: Handle, seconds: f32) -> Result {
    Ok(host.world_mut().with_motor(walker, |motor| motor.float(seconds))?)
}

fn motor_slide(host: &mut Host, walker: Handle, travel: Vec3) -> Result<Vec3> {
    Ok(host.world_mut().with_motor(walker, |motor| motor.slide(travel))?)
}

fn motor_snap(host: &mut Host, walker: Handle, reach: f32) -> Result<bool> {
    Ok(host.world_mut().with_motor(walker, |motor| motor.snap(reach))?)
}

fn motor_stand(host: &mut Host, walker: Handle, up: Option<Vec3>) -> Result {
    Ok(host.world_mut().with_motor(walker, |motor| motor.stand_along(up.unwrap_or_default()))?)
}

fn motor_crouch(host: &mut Host, walker: Handle, down: bool) -> Result {
    Ok(host.world_mut().with_motor(walker, |motor| motor.crouch(down))?)
}

fn motor_hold(host: &mut Host, walker: Handle, thing: Handle, point: Vec3, normal: Vec3) -> Result {
    let hold = Hold::new(host.world().id(thing)?, point, normal.normalize_or_zero());
    Ok(host.world_mut().with_motor(walker, |motor| motor.take_hold(hold))?)
}

fn motor_let_go(host: &mut Host, walker: Handle) -> Result {
    Ok(host.world_mut().with_motor(walker, |motor| motor.state_mut().let_go())?)
}

fn motor_sweep(host: &mut Host, walker: Handle, offset: Vec3, travel: Vec3) -> Result<impl Put> {
    let hit = host.world().inspect_motor(walker, |motor| motor.sweep(offset, travel))?;
    Ok(hit.and_then(|hit| located(host.world(), hit)))
}

fn motor_contacts(host: &mut Host, walker: Handle, Reach(reach): Reach) -> Result<impl Put> {
    let hits: Vec<_> =
        host.world().inspect_motor(walker, |motor| motor.contacts(reach).collect())?;
    let world = host.world();
    Ok(List(hits.into_iter().filter_map(|hit| located(world, hit))))
}

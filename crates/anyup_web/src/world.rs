//! Stepping the world, and what happened in a tick.

use anyup::glam::Vec3;
use anyup::world::{Stage, World};
use anyup_scene::limits::HZ;

use crate::call::{export, export_direct};
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::subsystems::SUBSYSTEMS;
use crate::wire::{Input, Output, Put, Word, Writer};

export! {
    begin(hz);
    step_to(stage, dt);
    clock();
    hash();
    events();
    set_default_gravity(acceleration);
}

export_direct! {
    step;
}

/// Begins an empty world, with no subsystem.
fn begin(host: &mut Host, hz: f64) -> Result {
    if !HZ.contains(&hz) {
        let problem = format!("must be from {} to {}, but is {hz}", HZ.start(), HZ.end());
        return Err(Failure::invalid("hz", problem));
    }
    let mut world = World::with_dt(hz.recip() as f32);
    world.keep_edits(true);
    world.set_withheld(SUBSYSTEMS.map(|(_, it)| it).into());
    host.game = Box::new(world);
    Ok(())
}

/// Takes the length of the tick.
fn step(host: &mut Host, input: &mut Input, _: &mut Output) -> Result {
    let dt = input.take("dt")?;
    check_tick(dt)?;
    host.game.play_scripts();
    host.world_mut().step(dt);
    Ok(())
}

fn step_to(host: &mut Host, stage: Word, dt: f32) -> Result {
    const STAGES: [(&str, Stage); 8] = [
        ("objects", Stage::Objects),
        ("steer", Stage::Steer),
        ("move", Stage::Move),
        ("part", Stage::Part),
        ("race", Stage::Race),
        ("grass", Stage::Grass),
        ("triggers", Stage::Triggers),
        ("cameras", Stage::Cameras),
    ];
    let stage = stage.among("stage", &STAGES)?;
    check_tick(dt)?;
    host.game.play_scripts();
    host.world_mut().step_to(stage, dt);
    Ok(())
}

fn check_tick(dt: f32) -> Result {
    match dt.is_normal() && dt > 0.0 {
        true => Ok(()),
        false => Err(Failure::invalid("dt", format!("must be a positive time, but is {dt}"))),
    }
}

fn clock(host: &mut Host) -> Result<(u64, f64)> {
    Ok((host.world().ticks(), host.world().seconds()))
}

fn hash(host: &mut Host) -> Result<String> {
    Ok(format!("{:016x}", host.world().hash()))
}

fn events(host: &mut Host) -> Result<impl Put> {
    Ok(Writer(|output: &mut Output| {
        host.world().notices(|it| {
            (true, it.kind as u32, it.mover, it.other).put(output);
            (it.point, it.normal, it.speed, it.amount).put(output);
        });
        false.put(output);
    }))
}

fn set_default_gravity(host: &mut Host, acceleration: Option<Vec3>) -> Result {
    Ok(host.world_mut().set_default_gravity(acceleration)?)
}

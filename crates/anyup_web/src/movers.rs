//! Walkers, racers and props.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::nav::Status;
use anyup::racer::Racer;
use anyup::walker::{Mode, Walker};
use anyup::world::{self, Action, Actor, Errand, Handle, Kind, SettingGroup, Start};

use crate::call::{export, export_direct};
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::options::{Options, take_controls};
use crate::wire::{Input, Output, Put, Take, Word};

export! {
    add_walker(start, settings);
    add_racer(start, settings);
    add_prop(start, settings);
    push(mover, action, vector);
    knock_back(mover, velocity, seconds);
    swing(mover, radius, degrees);
    face(mover, rotation);
    shift(mover, offset);
    pin(mover, pose, velocity);
    set_errand(walker, errand);
    mover_state(mover);
}

export_direct! {
    control;
    overrule;
}

impl Take for Start {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let mut start = Self::at(input.take("position")?);
        start.facing = input.take::<Option<_>>("facing")?.unwrap_or(start.facing);
        start.up = input.take::<Option<_>>("up")?.unwrap_or(start.up);
        start.speed = input.take("start_speed")?;
        start.name = input.take("name")?;
        start.seed = input.take::<Option<u32>>("seed")?.map(u64::from);
        Ok(match input.take("velocity")? {
            Some(velocity) => start.with_velocity(velocity),
            None => start,
        })
    }
}

fn add_walker(host: &mut Host, start: Start, settings: Options) -> Result<Handle> {
    Ok(host.world_mut().add_walker(start, settings.only(SettingGroup::WALKER)?)?)
}

fn add_racer(host: &mut Host, start: Start, settings: Options) -> Result<Handle> {
    Ok(host.world_mut().add_racer(start, settings.only(SettingGroup::RACER)?)?)
}

fn add_prop(host: &mut Host, start: Start, settings: Options) -> Result<Handle> {
    Ok(host.world_mut().add_prop(start, settings.only(SettingGroup::PROP)?)?)
}

/// Takes a mover and its controls. That ends its script, if it has one.
fn control(host: &mut Host, input: &mut Input, _: &mut Output) -> Result {
    let mover = input.take("mover")?;
    let controls = controls_of(host, mover, input)?;
    host.world_mut().control(mover, controls)?;
    host.game.stop_script(mover);
    Ok(())
}

/// Takes a mover, and its controls if it is to have any.
fn overrule(host: &mut Host, input: &mut Input, _: &mut Output) -> Result {
    let (mover, is_given): (_, bool) = (input.take("mover")?, input.take("input")?);
    let controls = is_given.then(|| controls_of(host, mover, input)).transpose()?;
    Ok(host.world_mut().overrule(mover, controls)?)
}

fn controls_of(host: &Host, mover: Handle, input: &mut Input) -> Result<world::Input> {
    // An actor is found sooner than the kind of any thing.
    let kind = host.world().actor(mover).map(Actor::kind).or_else(|_| host.world().kind(mover))?;
    Ok(match kind {
        Kind::Walker => world::Input::Walker(take_controls(input, &SettingGroup::WALKER_INPUT)?),
        Kind::Racer => world::Input::Racer(take_controls(input, &SettingGroup::RACER_INPUT)?),
        kind => return Err(Failure::new("wrongKind", format!("{kind} takes no input"))),
    })
}

fn push(host: &mut Host, mover: Handle, action: Word, vector: Vec3) -> Result {
    type Push = fn(Vec3) -> Action;
    const PUSHES: [(&str, Push); 6] = [
        ("launch", Action::Launch),
        ("velocity", Action::Velocity),
        ("shove", Action::Shove),
        ("bounce", Action::Bounce),
        ("accelerate", Action::Accelerate),
        ("drift", Action::Drift),
    ];
    Ok(host.world_mut().act(mover, action.among("action", &PUSHES)?(vector))?)
}

fn knock_back(host: &mut Host, mover: Handle, velocity: Vec3, seconds: f32) -> Result {
    Ok(host.world_mut().act(mover, Action::KnockBack { velocity, seconds })?)
}

fn swing(host: &mut Host, mover: Handle, radius: f32, degrees: f32) -> Result {
    Ok(host.world_mut().act(mover, Action::Cut { radius, degrees })?)
}

fn face(host: &mut Host, mover: Handle, rotation: Quat) -> Result {
    Ok(host.world_mut().face(mover, rotation)?)
}

fn shift(host: &mut Host, mover: Handle, offset: Vec3) -> Result {
    Ok(host.world_mut().shift(mover, offset)?)
}

fn pin(host: &mut Host, mover: Handle, pose: Pose, velocity: Vec3) -> Result {
    Ok(host.world_mut().pin(mover, pose, velocity)?)
}

impl Take for Errand {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let word: Word = input.take("errand")?;
        let errand = match word.as_str() {
            "chase" => Self::Chase(input.take("chase")?),
            "flee" => Self::Flee(input.take("flee")?),
            "go_to" => Self::GoTo(input.take("go_to")?),
            "patrol" => Self::Patrol(input.take("patrol")?),
            "wander" => Self::Wander { radius: input.take("wander")?, home: input.take("home")? },
            _ => {
                return Err(
                    word.is_none_of("errand", &["chase", "flee", "go_to", "patrol", "wander"])
                );
            }
        };
        Ok(match input.take("on")? {
            Some(carrier) => Self::On(carrier, errand.into()),
            None => errand,
        })
    }
}

fn set_errand(host: &mut Host, walker: Handle, errand: Option<Errand>) -> Result {
    Ok(host.world_mut().set_errand(walker, errand)?)
}

fn mover_state(host: &mut Host, mover: Handle) -> Result<impl Put> {
    let world = host.world();
    let actor = world.actor(mover)?;
    let (walker, racer) = (actor.walker(), actor.racer());
    let ground = walker.and_then(Walker::ground);
    let speed = walker.map(|it| it.relative_velocity().length()).or(racer.map(Racer::speed));
    Ok((
        (
            actor.pose(),
            actor.velocity(),
            speed.unwrap_or(actor.velocity().length()),
            actor.teleported(),
        ),
        (
            actor.is_grounded(),
            actor.ground().and_then(|body| world.handle(body)),
            actor.ground_normal().unwrap_or_default(),
            ground.map_or(0, |ground| ground.tag),
        ),
        (mode_of(walker), walker.is_some_and(Walker::is_crouching), errand_of(actor)),
        (
            racer.map_or(1.0, Racer::health),
            racer.map_or(0.0, Racer::boost_left),
            racer.is_some_and(Racer::is_boosting),
        ),
    ))
}

/// An index into the package's `MODES`, and the number of a mode of the game's own.
fn mode_of(walker: Option<&Walker>) -> (u32, u32) {
    match walker.map(Walker::mode) {
        Some(Mode::Dash) => (1, 0),
        Some(Mode::Glide) => (2, 0),
        Some(Mode::Hang) => (3, 0),
        Some(Mode::PullUp) => (4, 0),
        Some(Mode::Climb) => (5, 0),
        Some(Mode::Swim) => (6, 0),
        Some(Mode::Own(number)) => (7, number),
        _ => (0, 0),
    }
}

/// An index into the package's `ERRAND_STATES`.
fn errand_of(actor: &Actor) -> u32 {
    match actor.errand() {
        None => 0,
        Some(Status::Arrived) => 2,
        Some(Status::Unreachable) => 3,
        Some(Status::Falling) => 4,
        Some(_) => 1,
    }
}

//! Adding and reading walkers, racers and props.

use std::ffi::c_char;

use anyup::config::Config;
use anyup::nav::Status;
use anyup::racer::Racer;
use anyup::walker::{Mode, Walker};
use anyup::world::{Actor, Handle, SettingGroup, Start, World, WorldError};

use crate::axes::{AnyupAxes, AnyupPose, AnyupVec3};
use crate::call::AnyupStatus;
use crate::pointers::{Buffer, optional_text, output};
use crate::things::{AnyupHandle, AnyupKind};
use crate::values::{AnyupSetting, Given};
use crate::world::{AnyupWorld, edit, read};

/// Where and how a mover begins.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupStart {
    /// A walker's feet, or the centre of a racer or a prop. A walker stands up in the gravity there.
    pub pose: AnyupPose,
    /// Its speed along its forward axis.
    pub speed: f32,
    /// A name that no other mover has, for saves and for anyup_find. It may be null.
    pub name: *const c_char,
}

/// How a walker's errand is going.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupProgress {
    /// It has no errand.
    None = 0,
    Moving = 1,
    Arrived = 2,
    /// It found no way, and goes to the nearest place that it can reach.
    Unreachable = 3,
    Falling = 4,
}

/// The move that a walker is in.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupMode {
    /// It walks, jumps or falls. A racer and a prop are always in this.
    Walk = 0,
    Dash = 1,
    Glide = 2,
    Hang = 3,
    PullUp = 4,
    Climb = 5,
    Swim = 6,
    /// A move of the game's own.
    Own = 7,
}

/// A walker, a racer or a prop, as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupMover {
    pub handle: AnyupHandle,
    /// What it stands, hovers or lies on, if anything.
    pub ground: AnyupHandle,
    pub kind: AnyupKind,
    /// A walker's feet or another's centre. Draw it where anyup_poses says.
    pub pose: AnyupPose,
    pub velocity: AnyupVec3,
    /// The normal of a walker's or a racer's ground, or zero.
    pub ground_normal: AnyupVec3,
    /// The "ground_tag" of a walker's ground.
    pub ground_tag: u32,
    pub mode: AnyupMode,
    /// The number of a mode of the game's own.
    pub own_mode: u32,
    pub errand: AnyupProgress,
    /// A racer's, from 1 (whole) to 0 (wrecked).
    pub health: f32,
    /// What is left in a racer's boost tank, from 0 to 1.
    pub boost_left: f32,
    /// How much a racer is sheltered by those ahead, from 0 to 1.
    pub slipstream: f32,
    /// The pad or plate that a racer is on, if any.
    pub patch: AnyupHandle,
    pub grounded: bool,
    pub boosting: bool,
    /// Whether it was teleported or respawned in the last tick, or since.
    pub teleported: bool,
}

impl AnyupMover {
    fn of(actor: &Actor, world: &World, axes: AnyupAxes) -> Self {
        let (walker, racer) = (actor.walker(), actor.racer());
        let mode = walker.map(Walker::mode).unwrap_or_default();
        Self {
            handle: world.handle(actor.id()).into(),
            ground: actor.ground().and_then(|body| world.handle(body)).into(),
            kind: actor.kind().into(),
            pose: axes.pose_out(actor.pose()),
            velocity: axes.vector_out(actor.velocity()),
            ground_normal: axes.direction_out(actor.ground_normal().unwrap_or_default()),
            ground_tag: walker.and_then(Walker::ground).map_or(0, |ground| ground.tag),
            mode: match mode {
                Mode::Dash => AnyupMode::Dash,
                Mode::Glide => AnyupMode::Glide,
                Mode::Hang => AnyupMode::Hang,
                Mode::PullUp => AnyupMode::PullUp,
                Mode::Climb => AnyupMode::Climb,
                Mode::Swim => AnyupMode::Swim,
                Mode::Own(_) => AnyupMode::Own,
                _ => AnyupMode::Walk,
            },
            own_mode: if let Mode::Own(number) = mode { number } else { 0 },
            errand: match actor.errand() {
                None => AnyupProgress::None,
                Some(Status::Arrived) => AnyupProgress::Arrived,
                Some(Status::Unreachable) => AnyupProgress::Unreachable,
                Some(Status::Falling) => AnyupProgress::Falling,
                Some(_) => AnyupProgress::Moving,
            },
            health: racer.map_or(1.0, |racer| racer.health()),
            boost_left: racer.map_or(0.0, |racer| racer.boost_left()),
            slipstream: racer.map_or(0.0, Racer::slipstream),
            patch: racer.and_then(Racer::patch).and_then(|body| world.handle(body)).into(),
            grounded: actor.is_grounded(),
            boosting: racer.is_some_and(Racer::is_boosting),
            teleported: actor.teleported(),
        }
    }
}

/// What adds one kind of mover, and the group of its settings.
struct Maker<C> {
    group: SettingGroup,
    add: fn(&mut World, Start, C) -> std::result::Result<Handle, WorldError>,
}

impl<C: Config> Maker<C> {
    unsafe fn add(
        self,
        world: *mut AnyupWorld,
        start: AnyupStart,
        settings: *const AnyupSetting,
        count: usize,
        handle: *mut AnyupHandle,
    ) -> AnyupStatus {
        unsafe {
            edit(world, |world, axes| {
                let (handle, config) = (
                    output(handle, "handle")?,
                    Given::read(settings, count, axes)?.only(self.group)?,
                );
                let mut begin = Start::from(axes.pose_in(start.pose)?)
                    .with_speed(axes.length_in(start.speed, "speed")?);
                begin.name = optional_text(start.name, "name")?.map(Into::into);
                handle.write((self.add)(world, begin, config)?.into());
                Ok(())
            })
        }
    }
}

/// Gives a start at rest at `position`, unturned and with no name.
#[unsafe(no_mangle)]
pub extern "C" fn anyup_start_at(position: AnyupVec3) -> AnyupStart {
    AnyupStart {
        pose: AnyupPose { position, ..AnyupPose::IDENTITY },
        speed: 0.0,
        name: std::ptr::null(),
    }
}

/// Adds a walker, with settings of the group "walker". Add its ground and fields first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_walker(
    world: *mut AnyupWorld,
    start: AnyupStart,
    settings: *const AnyupSetting,
    setting_count: usize,
    handle: *mut AnyupHandle,
) -> AnyupStatus {
    unsafe {
        Maker { group: SettingGroup::WALKER, add: World::add_walker }.add(
            world,
            start,
            settings,
            setting_count,
            handle,
        )
    }
}

/// Adds a racer, with settings of the group "racer". If there is a race, it enters that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_racer(
    world: *mut AnyupWorld,
    start: AnyupStart,
    settings: *const AnyupSetting,
    setting_count: usize,
    handle: *mut AnyupHandle,
) -> AnyupStatus {
    unsafe {
        Maker { group: SettingGroup::RACER, add: World::add_racer }.add(
            world,
            start,
            settings,
            setting_count,
            handle,
        )
    }
}

/// Adds a rock, a shell, a coin or a missile, with settings of the group "prop".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_prop(
    world: *mut AnyupWorld,
    start: AnyupStart,
    settings: *const AnyupSetting,
    setting_count: usize,
    handle: *mut AnyupHandle,
) -> AnyupStatus {
    unsafe {
        Maker { group: SettingGroup::PROP, add: World::add_prop }.add(
            world,
            start,
            settings,
            setting_count,
            handle,
        )
    }
}

/// Gives one mover's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_mover(
    world: *const AnyupWorld,
    mover: AnyupHandle,
    state: *mut AnyupMover,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            output(state, "state")?.write(AnyupMover::of(world.actor(mover.into())?, world, axes));
            Ok(())
        })
    }
}

/// Lists every mover's state, from the oldest on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_movers(
    world: *const AnyupWorld,
    buffer: *mut AnyupMover,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            Buffer::new(buffer, capacity, count)?
                .fill(world.actors().iter().map(|it| AnyupMover::of(it, world, axes)))
        })
    }
}

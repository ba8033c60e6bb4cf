//! Walkers, racers and props.

use std::ffi::c_char;

use anyup::config::Config;
use anyup::nav::Status;
use anyup::racer::RacerInput;
use anyup::walker::{Mode, Walker, WalkerInput};
use anyup::world::{Action, Actor, Errand, Handle, Input, SettingGroup, Start, World, WorldError};

use crate::axes::{AnyupAxes, AnyupPose, AnyupQuat, AnyupVec3};
use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{Buffer, choice, list, optional_text, output, unique};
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

/// What a walker is asked.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupWalkerInput {
    /// Along its course, from -1 to 1.
    pub forward: f32,
    /// To the right of its course, from -1 to 1.
    pub right: f32,
    /// A world direction to move in, as anyup_stick gives. Its length, up to 1, is the share of top speed.
    pub toward: AnyupVec3,
    /// A world direction to face. With zero, it faces the way that it moves.
    pub face: AnyupVec3,
    pub jump: bool,
    pub crouch: bool,
    pub dash: bool,
}

/// What a racer is asked. Each number is from 0 to 1, unless it says otherwise.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupRacerInput {
    pub throttle: f32,
    pub brake: f32,
    pub reverse: f32,
    pub left_brake: f32,
    pub right_brake: f32,
    /// From -1 (left) to 1 (right).
    pub steer: f32,
    /// In the air, from -1 (nose down) to 1 (nose up).
    pub pitch: f32,
    pub boost: bool,
}

/// What anyup_act does with its vector.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "C passes these as plain numbers, which are checked")]
pub enum AnyupPush {
    /// Throws it at this velocity, relative to its ground.
    Launch = 0,
    /// Sets its velocity.
    Velocity = 1,
    /// Adds to its velocity.
    Shove = 2,
    /// Makes its speed along this velocity equal to it, and gives a walker its air jumps back.
    Bounce = 3,
    /// Speeds it up by this acceleration for one tick.
    Accelerate = 4,
    /// Moves a walker at this velocity for one tick, on top of its own move: wind, or root motion.
    Drift = 5,
}

/// What a walker does by itself.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupErrand {
    /// Nothing: the game steers it.
    None = 0,
    /// Goes after the target.
    Chase = 1,
    /// Keeps away from the target.
    Flee = 2,
    /// Goes to the one point.
    GoTo = 3,
    /// Goes round the points.
    Patrol = 4,
    /// Strolls within the radius of the one point.
    Wander = 5,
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
    pub grounded: bool,
    /// Whether it was teleported or respawned in the last tick, or since.
    pub teleported: bool,
}

impl AnyupMover {
    fn of(actor: &Actor, world: &World, axes: AnyupAxes) -> Self {
        let (walker, racer) = (actor.walker(), actor.racer());
        let footing = walker.and_then(Walker::ground).map(|it| (it.body, it.normal));
        let footing = footing.or(racer.and_then(|it| it.ground()).map(|it| (it.body, it.normal)));
        let body = footing.map(|(body, _)| body).or(actor.prop().and_then(|it| it.ground()));
        let mode = walker.map(Walker::mode).unwrap_or_default();
        Self {
            handle: world.handle(actor.id()).into(),
            ground: body.and_then(|body| world.handle(body)).into(),
            kind: actor.kind().into(),
            pose: axes.pose_out(actor.pose()),
            velocity: axes.vector_out(actor.velocity()),
            ground_normal: axes
                .direction_out(footing.map(|(_, normal)| normal).unwrap_or_default()),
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
            grounded: actor.is_grounded(),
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

/// Takes a mover from its script, if it has one, and gives it an input.
unsafe fn control(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    input: impl FnOnce(AnyupAxes) -> Input,
) -> AnyupStatus {
    call(|| {
        let world = unsafe { unique(world, "world") }?;
        let input = input(world.axes);
        world.core_mut().control(mover.into(), input)?;
        world.simulation.stop_script(mover.into());
        Ok(())
    })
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

/// Sets a walker's sticks and buttons. They hold until they are changed, and a button that is down
/// only between two ticks still counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_control_walker(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    input: AnyupWalkerInput,
) -> AnyupStatus {
    let convert = |axes: AnyupAxes| {
        let mut own = WalkerInput::default().with_forward(input.forward).with_right(input.right);
        (own.toward, own.face) = (axes.direction_in(input.toward), axes.direction_in(input.face));
        own.with_jump(input.jump).with_crouch(input.crouch).with_dash(input.dash).into()
    };
    unsafe { control(world, walker, convert) }
}

/// Sets a racer's sticks, triggers and buttons, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_control_racer(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    input: AnyupRacerInput,
) -> AnyupStatus {
    let mut own = RacerInput::default()
        .with_throttle(input.throttle)
        .with_brake(input.brake)
        .with_reverse(input.reverse);
    (own.left_brake, own.right_brake) = (input.left_brake, input.right_brake);
    unsafe {
        control(world, racer, |_| {
            own.with_steer(input.steer).with_pitch(input.pitch).with_boost(input.boost).into()
        })
    }
}

/// Does an AnyupPush to a mover just before its next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_act(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    push: i32,
    vector: AnyupVec3,
) -> AnyupStatus {
    let actions = [
        Action::Launch,
        Action::Velocity,
        Action::Shove,
        Action::Bounce,
        Action::Accelerate,
        Action::Drift,
    ];
    unsafe {
        edit(world, |world, axes| {
            Ok(world.act(
                mover.into(),
                choice(&actions, push, "AnyupPush")?(axes.vector_in(vector, "vector")?),
            )?)
        })
    }
}

/// Throws a mover just before its next step, and takes away its control for `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_knock_back(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    velocity: AnyupVec3,
    seconds: f32,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            Ok(world.act(
                mover.into(),
                Action::KnockBack { velocity: axes.vector_in(velocity, "velocity")?, seconds },
            )?)
        })
    }
}

/// Turns a mover at once, with the velocity that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_face(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    rotation: AnyupQuat,
) -> AnyupStatus {
    unsafe { edit(world, |world, axes| Ok(world.face(mover.into(), axes.rotation_in(rotation))?)) }
}

/// Moves a mover by `offset` and changes nothing else. The move is not swept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shift(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
    offset: AnyupVec3,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| Ok(world.shift(mover.into(), axes.vector_in(offset, "offset")?)?))
    }
}

/// Gives a walker an AnyupErrand. For one that goes by points, `target` may be a mover or an object
/// in whose frame they lie, so that they ride with it. On an errand, a walker also has the settings
/// of the group "errand", and the game's buttons still count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_errand(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    errand: i32,
    target: AnyupHandle,
    points: *const AnyupVec3,
    point_count: usize,
    radius: f32,
) -> AnyupStatus {
    use AnyupErrand::{Chase, Flee, GoTo, Patrol, Wander};
    let convert = |axes: AnyupAxes| -> Result<Option<Errand>> {
        let points = axes.points_in(unsafe { list(points, point_count, "points") }?, "points")?;
        let by_points = match (
            choice(&[AnyupErrand::None, Chase, Flee, GoTo, Patrol, Wander], errand, "AnyupErrand")?,
            &points[..],
        ) {
            (AnyupErrand::None, _) => return Ok(None),
            (Chase, _) => return Ok(Some(Errand::Chase(target.into()))),
            (Flee, _) => return Ok(Some(Errand::Flee(target.into()))),
            (GoTo, &[point]) => Errand::GoTo(point),
            (Wander, &[home]) => Errand::Wander { home, radius: axes.length_in(radius, "radius")? },
            (Patrol, [_, ..]) => Errand::Patrol(points),
            _ => {
                return Err(AnyupStatus::BadValue
                    .because(format!("this errand cannot have {point_count} points")));
            }
        };
        Ok(Some(match target.named() {
            Some(carrier) => Errand::On(carrier, by_points.into()),
            None => by_points,
        }))
    };
    unsafe { edit(world, |world, axes| Ok(world.set_errand(walker.into(), convert(axes)?)?)) }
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

//! A walker's motor, for moves of the game's own.

use anyup::motor::{Hold, Motor, Stride};
use anyup::walker::{Mode, Walker};

use crate::axes::{AnyupAxes, AnyupVec3, finite};
use crate::call::{AnyupStatus, Result};
use crate::pointers::{Buffer, list, output, outputs};
use crate::queries::AnyupHit;
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, edit, read};

/// What a move of the game's own needs to know of its walker.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupMotor {
    /// The centre of its capsule's lower end. Gravity is felt there, and the body pivots on it.
    pub center: AnyupVec3,
    pub velocity: AnyupVec3,
    /// Its velocity without that of what carries it.
    pub relative_velocity: AnyupVec3,
    /// The unit up that it moves by.
    pub up: AnyupVec3,
    /// The acceleration that acts on it.
    pub gravity: AnyupVec3,
    /// How far its feet are under water, or 0.
    pub water_depth: f32,
    pub grounded: bool,
}

/// Lends a walker's motor. `prepare` checks the arguments first, so that a refusal changes nothing.
unsafe fn drive<A>(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    prepare: impl FnOnce(AnyupAxes) -> Result<A>,
    work: impl FnOnce(&mut Motor, A, AnyupAxes),
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let arguments = prepare(axes)?;
            Ok(world.with_motor(walker.into(), |motor| work(motor, arguments, axes))?)
        })
    }
}

fn duration(seconds: f32) -> Result<f32> {
    finite(AnyupAxes::Gltf.reach_in(seconds, "seconds")?, "seconds")
}

/// Puts a walker in a mode of the game's own, with any number. Its steps then only carry it with
/// its ground. Move it once after each step, with the calls that begin with anyup_motor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_begin_move(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    mode: u32,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, _| {
            Ok(world.with_walker(walker.into(), |it, _, _, _| it.set_mode(Mode::Own(mode)))?)
        })
    }
}

/// Has a walker walk again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_end_move(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, _| {
            Ok(world.with_walker(walker.into(), |it, _, _, _| it.set_mode(Mode::Walk))?)
        })
    }
}

fn check_memory(first: usize, count: usize) -> Result {
    match first.checked_add(count).is_some_and(|end| end <= Walker::MEMORY) {
        true => Ok(()),
        false => Err(AnyupStatus::BadIndex
            .because(format!("a walker remembers only {} numbers", Walker::MEMORY))),
    }
}

/// Keeps some numbers in a walker, from the place `first` on, so that every snapshot holds the state
/// of the game's move. They are not converted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_remember(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    first: usize,
    numbers: *const f32,
    count: usize,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, _| {
            let numbers =
                check_memory(first, count).and_then(|()| list(numbers, count, "numbers"))?;
            Ok(world.with_walker(walker.into(), |it, _, _, _| it.remember(first, numbers))??)
        })
    }
}

/// Gives back numbers that anyup_remember kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_recall(
    world: *const AnyupWorld,
    walker: AnyupHandle,
    first: usize,
    numbers: *mut f32,
    count: usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, _| {
            let numbers =
                check_memory(first, count).and_then(|()| outputs(numbers, count, "numbers"))?;
            let wrong = || AnyupStatus::WrongKind.because("only a walker remembers numbers");
            let memory = world.actor(walker.into())?.walker().ok_or_else(wrong)?.memory();
            numbers.iter_mut().zip(&memory[first..]).for_each(|(to, number)| _ = to.write(*number));
            Ok(())
        })
    }
}

/// Gives the state of a walker's motor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    state: *mut AnyupMotor,
) -> AnyupStatus {
    unsafe {
        drive(
            world,
            walker,
            |_| output(state, "state"),
            |motor, state, axes| {
                state.write(AnyupMotor {
                    center: axes.vector_out(motor.state().center()),
                    velocity: axes.vector_out(motor.state().velocity()),
                    relative_velocity: axes.vector_out(motor.state().relative_velocity()),
                    up: axes.direction_out(motor.up()),
                    gravity: axes.vector_out(motor.gravity()),
                    water_depth: axes.length_out(motor.water().map_or(0.0, |water| water.depth)),
                    grounded: motor.state().is_grounded(),
                });
            },
        )
    }
}

/// Sets its velocity now. It stays on the ground unless that leads away from it. In a `ballistic`
/// flight it flies as a stone does, where a jump would bend round a planet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_set_velocity(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    velocity: AnyupVec3,
    ballistic: bool,
) -> AnyupStatus {
    unsafe {
        drive(
            world,
            walker,
            |axes| axes.vector_in(velocity, "velocity"),
            |motor, velocity, _| {
                motor.state_mut().set_velocity(velocity);
                motor.state_mut().set_ballistic(ballistic);
            },
        )
    }
}

/// Moves it at its velocity for one whole tick. On the ground it runs: up steps, round walls and
/// down onto the ground again. In the air it falls, by `gravity_scale` times gravity, and may land.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_travel(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    gravity_scale: f32,
) -> AnyupStatus {
    let stride =
        |_| Ok(Stride::default().with_gravity_scale(finite(gravity_scale, "gravity_scale")?));
    unsafe { drive(world, walker, stride, |motor, stride, _| motor.travel(stride)) }
}

/// Like anyup_motor_travel, for a part of the tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_advance(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    gravity_scale: f32,
    seconds: f32,
) -> AnyupStatus {
    let stride = |_| {
        Ok((
            Stride::default().with_gravity_scale(finite(gravity_scale, "gravity_scale")?),
            duration(seconds)?,
        ))
    };
    unsafe {
        drive(world, walker, stride, |motor, (stride, seconds), _| motor.advance(stride, seconds))
    }
}

/// Moves it at its velocity for `seconds`, with no weight. It stays upright, and never lands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_float(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    seconds: f32,
) -> AnyupStatus {
    unsafe { drive(world, walker, |_| duration(seconds), |motor, seconds, _| motor.float(seconds)) }
}

/// Takes it off the ground and moves it by `travel`, sliding along what it meets. `moved` gets how far it went.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_slide(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    travel: AnyupVec3,
    moved: *mut AnyupVec3,
) -> AnyupStatus {
    unsafe {
        let prepare =
            |axes: AnyupAxes| Ok((axes.vector_in(travel, "travel")?, output(moved, "moved")?));
        drive(world, walker, prepare, |motor, (travel, moved), axes| {
            _ = moved.write(axes.vector_out(motor.slide(travel)))
        })
    }
}

/// Lands it on ground that is within `reach` below its feet. `landed` says whether there was any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_snap(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    reach: f32,
    landed: *mut bool,
) -> AnyupStatus {
    unsafe {
        let prepare = |axes: AnyupAxes| {
            Ok((finite(axes.reach_in(reach, "reach")?, "reach")?, output(landed, "landed")?))
        };
        drive(world, walker, prepare, |motor, (reach, landed), _| {
            _ = landed.write(motor.snap(reach))
        })
    }
}

/// Stands it along `up`, and its body rolls after that. With zero, it stands against gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_stand(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    up: AnyupVec3,
) -> AnyupStatus {
    unsafe {
        drive(
            world,
            walker,
            |axes| axes.heading_in(up, "up"),
            |motor, up, _| match up.try_normalize() {
                Some(up) => motor.stand_along(up),
                None => motor.stand_up(),
            },
        )
    }
}

/// Has it go down, or stand up if there is room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_crouch(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    down: bool,
) -> AnyupStatus {
    unsafe { drive(world, walker, |_| Ok(()), |motor, (), _| motor.crouch(down)) }
}

/// Has it hold on to what a query hit, which carries it from now on. With null, it lets go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_hold(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    hit: *const AnyupHit,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let hold = |hit: &AnyupHit| {
                let (point, normal) =
                    (axes.vector_in(hit.point, "point")?, axes.heading_in(hit.normal, "normal")?);
                Result::Ok(Hold::new(
                    world.id(hit.thing.into())?,
                    point,
                    normal.normalize_or_zero(),
                ))
            };
            let hold = hit.as_ref().map(hold).transpose()?;
            Ok(world.with_motor(walker.into(), |motor| match hold {
                Some(hold) => motor.take_hold(hold),
                None => motor.state_mut().let_go(),
            })?)
        })
    }
}

/// Finds what would first stop its capsule, if that began `offset` from where it is and moved by `travel`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_sweep(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    offset: AnyupVec3,
    travel: AnyupVec3,
    hit: *mut AnyupHit,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let (offset, travel, hit) = (
                axes.vector_in(offset, "offset")?,
                axes.vector_in(travel, "travel")?,
                output(hit, "hit")?,
            );
            let met = world.with_motor(walker.into(), |motor| motor.sweep(offset, travel))?;
            hit.write(met.map(|met| AnyupHit::of(met, world, axes)).unwrap_or_default());
            Ok(())
        })
    }
}

/// Lists all that is within `reach` of its capsule, nearest first. A distance is the gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_motor_contacts(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    reach: f32,
    buffer: *mut AnyupHit,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let (reach, buffer) = (
                finite(axes.reach_in(reach, "reach")?, "reach")?,
                Buffer::new(buffer, capacity, count)?,
            );
            let hits: Vec<_> =
                world.with_motor(walker.into(), |motor| motor.contacts(reach).collect())?;
            buffer.fill(hits.into_iter().map(|hit| AnyupHit::of(hit, world, axes)))
        })
    }
}

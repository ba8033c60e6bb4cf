//! A walker's motor, for moves of the game's own.

use anyup::motor::{Hold, Motor, Stride};
use anyup::walker::{Mode, Walker};

use crate::axes::{AnyupAxes, AnyupVec3, finite};
use crate::call::{AnyupStatus, Result};
use crate::pointers::{list, output, outputs};
use crate::queries::AnyupHit;
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, edit, read};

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
    AnyupAxes::Gltf.size_in(seconds, "seconds")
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
        let prepare =
            |axes: AnyupAxes| Ok((axes.size_in(reach, "reach")?, output(landed, "landed")?));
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
        drive(world, walker, |axes| axes.heading_in(up, "up"), |motor, up, _| motor.stand_along(up))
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

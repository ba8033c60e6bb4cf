//! The race, its drivers, and what weapons do to ships.

use anyup::racer::Racer;
use anyup::world::SettingGroup;

use crate::axes::{AnyupAxes, finite};
use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{Buffer, output, unique};
use crate::routes::AnyupRoute;
use crate::things::AnyupHandle;
use crate::values::{AnyupSetting, Given};
use crate::world::{AnyupWorld, edit, read};

/// One ship's place in the race. Times are from the start signal, and are negative until there is one.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupStanding {
    pub racer: AnyupHandle,
    /// 1 for the leader.
    pub rank: u32,
    /// The lap that it is on, from 1.
    pub lap: u32,
    pub laps_done: u32,
    pub respawns: u32,
    /// How far it is along the route from the starting line, over all laps.
    pub progress: f32,
    /// How far it is to the right of the route.
    pub offset: f32,
    /// The number of the branch that it is on, or -1.
    pub branch: i32,
    pub last_lap: f32,
    pub best_lap: f32,
    pub finish_time: f32,
    pub wrong_way: bool,
    /// Whether it is cutting the course. It makes no progress until it is back.
    pub off_course: bool,
}

/// The state of the race.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupRace {
    /// The time since the start signal, which is negative during the countdown.
    pub time: f32,
    /// The length of one lap.
    pub length: f32,
    /// Whether it has ships, and all have finished or retired.
    pub over: bool,
}

/// Begins the race, with settings of the group "race". Every racer enters it, now or when it is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_race(
    world: *mut AnyupWorld,
    route: AnyupRoute,
    settings: *const AnyupSetting,
    setting_count: usize,
    handle: *mut AnyupHandle,
) -> AnyupStatus {
    call(|| {
        let (world, handle) = unsafe { (unique(world, "world")?, output(handle, "handle")?) };
        let rules = unsafe { Given::read(settings, setting_count, world.axes) }?
            .only(SettingGroup::RACE)?;
        let (lines, carrier) = (unsafe { route.lines(world.axes) }?, route.carrier.named());
        let race = world.in_pool(|simulation| {
            let world = simulation.world_mut();
            let route = lines.on_the_deck_of(world, rules)?;
            Result::Ok(match carrier {
                Some(object) => world.add_race_on(object, &route, rules)?,
                None => world.add_race(&route, rules)?,
            })
        });
        handle.write(race?.into());
        Ok(())
    })
}

/// Gives the state of the race.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_race(
    world: *const AnyupWorld,
    state: *mut AnyupRace,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let none = || AnyupStatus::BadValue.because("this world has no race");
            let (state, (race, route)) =
                (output(state, "state")?, world.race().zip(world.route()).ok_or_else(none)?);
            state.write(AnyupRace {
                time: race.time(),
                length: axes.length_out(route.length()),
                over: race.is_over(),
            });
            Ok(())
        })
    }
}

/// Lists each ship's standing, from the leader down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_standings(
    world: *const AnyupWorld,
    buffer: *mut AnyupStanding,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            Buffer::new(buffer, capacity, count)?.fill(world.standings().map(|(racer, it)| {
                let location = world.location(racer).ok().flatten();
                AnyupStanding {
                    racer: racer.into(),
                    rank: it.rank,
                    lap: it.lap,
                    laps_done: it.laps_done,
                    respawns: it.respawns,
                    progress: axes.length_out(it.progress),
                    offset: axes.length_out(location.map_or(0.0, |it| it.offset)),
                    branch: location.and_then(|it| it.branch).map_or(-1, u32::cast_signed),
                    last_lap: it.last_lap.unwrap_or(-1.0),
                    best_lap: it.best_lap.unwrap_or(-1.0),
                    finish_time: it.finish_time.unwrap_or(-1.0),
                    wrong_way: it.wrong_way,
                    off_course: location.is_some_and(|it| it.off_course),
                }
            }))
        })
    }
}

/// Has an AI drive a racer, with settings of the group "driver".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_driver(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    settings: *const AnyupSetting,
    setting_count: usize,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            Ok(world.set_driver(
                racer.into(),
                Some(Given::read(settings, setting_count, axes)?.only(SettingGroup::DRIVER)?),
            )?)
        })
    }
}

/// Hands a racer back from its AI to the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_clear_driver(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.set_driver(racer.into(), None)?)) }
}

/// Takes a racer out of the race, or enters it again as a newcomer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_racing(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    racing: bool,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.set_racing(racer.into(), racing)?)) }
}

/// Puts a racer back on the route in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_respawn(world: *mut AnyupWorld, racer: AnyupHandle) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.respawn(racer.into())?)) }
}

/// Sets how many laps a racer has done, and leaves it where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_laps(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    laps_done: u32,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.set_laps(racer.into(), laps_done)?)) }
}

/// Puts a racer at rest on the route, this far along it over all laps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_progress(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    progress: f32,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            Ok(world.set_progress(racer.into(), axes.length_in(progress, "progress")?)?)
        })
    }
}

unsafe fn affect(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    amount: impl FnOnce(AnyupAxes) -> Result<f32>,
    effect: fn(&mut Racer, f32),
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let amount = amount(axes)?;
            Ok(world.with_racer(racer.into(), |racer| effect(racer, amount))?)
        })
    }
}

/// Sets a racer's health, from 0 to 1. At 0 it is wrecked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_health(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    health: f32,
) -> AnyupStatus {
    unsafe { affect(world, racer, |_| finite(health, "health"), Racer::set_health) }
}

/// Sets what is left in a racer's boost tank, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_boost_left(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    share: f32,
) -> AnyupStatus {
    unsafe { affect(world, racer, |_| finite(share, "share"), Racer::set_boost_left) }
}

/// Takes away a racer's control for `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_stun(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    seconds: f32,
) -> AnyupStatus {
    unsafe { affect(world, racer, |_| finite(seconds, "seconds"), Racer::stun) }
}

/// Holds a racer to a speed. With infinity, it is free again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_speed_limit(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    speed: f32,
) -> AnyupStatus {
    let limit =
        |racer: &mut Racer, speed: f32| racer.set_speed_limit(speed.is_finite().then_some(speed));
    unsafe { affect(world, racer, |axes| axes.reach_in(speed, "speed"), limit) }
}

//! The sticks and buttons of walkers and racers.

use anyup::racer::RacerInput;
use anyup::walker::WalkerInput;
use anyup::world::Input;

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, call};
use crate::pointers::unique;
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, edit};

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

impl AnyupWalkerInput {
    fn convert(self, axes: AnyupAxes) -> Input {
        let mut own = WalkerInput::default().with_forward(self.forward).with_right(self.right);
        (own.toward, own.face) = (axes.direction_in(self.toward), axes.direction_in(self.face));
        own.with_jump(self.jump).with_crouch(self.crouch).with_dash(self.dash).into()
    }
}

impl AnyupRacerInput {
    fn convert(self) -> Input {
        let mut own = RacerInput::default()
            .with_throttle(self.throttle)
            .with_brake(self.brake)
            .with_reverse(self.reverse);
        (own.left_brake, own.right_brake) = (self.left_brake, self.right_brake);
        own.with_steer(self.steer).with_pitch(self.pitch).with_boost(self.boost).into()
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
        Ok(world.simulation.take_control(mover.into(), input)?)
    })
}

/// Sets a walker's sticks and buttons. They hold until they are changed, and a button that is down
/// only between two ticks still counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_control_walker(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    input: AnyupWalkerInput,
) -> AnyupStatus {
    unsafe { control(world, walker, |axes| input.convert(axes)) }
}

/// Sets a racer's sticks, triggers and buttons, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_control_racer(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    input: AnyupRacerInput,
) -> AnyupStatus {
    unsafe { control(world, racer, |_| input.convert()) }
}

/// Holds an input that takes the place of the game's and of the walker's errand, as in a cutscene or
/// a replay, until anyup_hand_back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_overrule_walker(
    world: *mut AnyupWorld,
    walker: AnyupHandle,
    input: AnyupWalkerInput,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| Ok(world.overrule(walker.into(), Some(input.convert(axes)))?))
    }
}

/// Holds an input that takes the place of the game's and of the racer's driver, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_overrule_racer(
    world: *mut AnyupWorld,
    racer: AnyupHandle,
    input: AnyupRacerInput,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.overrule(racer.into(), Some(input.convert()))?)) }
}

/// Ends the overruling of a walker or a racer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_hand_back(
    world: *mut AnyupWorld,
    mover: AnyupHandle,
) -> AnyupStatus {
    unsafe { edit(world, |world, _| Ok(world.overrule(mover.into(), None)?)) }
}

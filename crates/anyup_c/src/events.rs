//! What happened in a tick.

use anyup::world::NoticeKind;

use crate::axes::AnyupVec3;
use crate::call::AnyupStatus;
use crate::pointers::Buffer;
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// What an event is of. A later version may add more.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupEventKind {
    /// It came down on the ground.
    Landed = 0,
    /// It left the ground.
    LeftGround = 1,
    /// It jumped.
    Jumped = 2,
    /// It began a dash.
    Dashed = 3,
    /// It ran into a wall. For a prop, it hit anything.
    HitWall = 4,
    /// Its head met something.
    HitCeiling = 5,
    /// It presses on a wall or a ceiling. This comes in every tick that it does.
    Pushed = 6,
    /// A spring threw it.
    Bounced = 7,
    /// Another field has it now, or none does.
    ChangedField = 8,
    /// It began or ended a move, such as climbing.
    ChangedMode = 9,
    /// It is squeezed into less room than it needs.
    Crushed = 10,
    /// It is on a boost pad.
    OnPad = 11,
    /// It lost health.
    Damaged = 12,
    /// It lost the last of its health.
    Wrecked = 13,
    /// A prop stopped moving.
    CameToRest = 14,
    /// It touched another mover. Each of the two gets one of these.
    Contact = 15,
    /// It completed a lap.
    Lap = 16,
    /// It finished the race.
    Finished = 17,
    /// It was put back on the route.
    Respawned = 18,
    /// It cut the course.
    CutCourse = 19,
    /// Its time to finish in ran out.
    TimedOut = 20,
    /// It came into a trigger.
    Entered = 21,
    /// It left a trigger.
    Exited = 22,
    /// It took a pickup, or was the first to reach a goal.
    Reached = 23,
    /// Its swing cut grass about the point.
    Harvest = 24,
}

/// The header is generated from this crate alone, so it names the numbers again. They must agree.
macro_rules! assert_same_numbers {
    ($($kind:ident)*) => {
        $(const _: () = assert!(AnyupEventKind::$kind as i32 == NoticeKind::$kind as i32);)*
    };
}

assert_same_numbers! {
    Landed LeftGround Jumped Dashed HitWall HitCeiling Pushed Bounced ChangedField ChangedMode
    Crushed OnPad Damaged Wrecked CameToRest Contact Lap Finished Respawned CutCourse
    TimedOut Entered Exited Reached Harvest
}

/// One thing that happened to one mover.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupEvent {
    pub mover: AnyupHandle,
    /// The ground, the other mover or the trigger, if there is one.
    pub other: AnyupHandle,
    /// An AnyupEventKind.
    pub kind: i32,
    /// Where the two touched, if they did.
    pub point: AnyupVec3,
    /// The unit direction in which the mover was pushed, if it was.
    pub normal: AnyupVec3,
    /// How fast the two were closing.
    pub speed: f32,
    /// The seconds of a lap, the health that was lost, or the number of blades that were cut.
    pub amount: f32,
}

/// Lists what happened in the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_events(
    world: *const AnyupWorld,
    buffer: *mut AnyupEvent,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let mut buffer = Buffer::new(buffer, capacity, count)?;
            world.notices(|notice| {
                buffer.push(AnyupEvent {
                    mover: notice.mover.into(),
                    other: notice.other.into(),
                    kind: notice.kind as i32,
                    point: axes.vector_out(notice.point),
                    normal: axes.direction_out(notice.normal),
                    speed: axes.length_out(notice.speed),
                    amount: notice.amount,
                });
            });
            buffer.finish()
        })
    }
}

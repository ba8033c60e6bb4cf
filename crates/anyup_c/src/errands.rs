//! What walkers do by themselves.

use anyup::world::Errand;

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, Result};
use crate::pointers::{choice, list};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, edit};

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

//! Reading, cutting and blowing grass.

use anyup::grass::{Cut, Gust, Lawn};
use anyup::world::World;

use crate::axes::{AnyupAxes, AnyupVec3, finite};
use crate::call::{AnyupStatus, Result};
use crate::pointers::{Buffer, output};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, edit, read};

/// One blade of grass, in world space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupBlade {
    pub root: AnyupVec3,
    /// Its unit direction at rest.
    pub up: AnyupVec3,
    /// Its unit direction now.
    pub direction: AnyupVec3,
    /// Its length now, which is less after a cut.
    pub height: f32,
}

/// How much grass a cut took.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupHarvest {
    /// How many blades are shorter for it.
    pub blades: u64,
    /// The length that they lost, all together.
    pub length: f32,
    /// The middle of those blades, for the game's loot.
    pub center: AnyupVec3,
}

/// The top of a blade that was cut, to be drawn as it flies.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupClipping {
    pub position: AnyupVec3,
    pub up: AnyupVec3,
    pub velocity: AnyupVec3,
    pub length: f32,
}

pub(crate) fn lawn(world: &World, object: AnyupHandle) -> Result<&Lawn> {
    world.lawn(object.into())?.ok_or_else(|| AnyupStatus::WrongKind.because("it has no grass"))
}

unsafe fn mow(
    world: *mut AnyupWorld,
    harvest: *mut AnyupHarvest,
    cut: impl FnOnce(AnyupAxes) -> Result<Cut>,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let (harvest, cut) = (output(harvest, "harvest")?, cut(axes)?);
            let fell = world.cut(cut);
            harvest.write(AnyupHarvest {
                blades: fell.blades as u64,
                length: axes.length_out(fell.length),
                center: axes.vector_out(fell.center),
            });
            Ok(())
        })
    }
}

/// Lists the blades of an object's lawn whose roots are within `radius` of `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_blades(
    world: *const AnyupWorld,
    object: AnyupHandle,
    center: AnyupVec3,
    radius: f32,
    buffer: *mut AnyupBlade,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let mut buffer = Buffer::new(buffer, capacity, count)?;
            lawn(world, object)?.blades_near(
                axes.vector_in(center, "center")?,
                axes.size_in(radius, "radius")?,
                |blade| {
                    buffer.push(AnyupBlade {
                        root: axes.vector_out(blade.root),
                        up: axes.direction_out(blade.up),
                        direction: axes.direction_out(blade.direction),
                        height: axes.length_out(blade.height),
                    });
                },
            );
            buffer.finish()
        })
    }
}

/// Gives the mean length of the blades of an object's lawn within `radius` of `point`, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_grass_height(
    world: *const AnyupWorld,
    object: AnyupHandle,
    point: AnyupVec3,
    radius: f32,
    height: *mut f32,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let metres = lawn(world, object)?
                .height_at(axes.vector_in(point, "point")?, axes.size_in(radius, "radius")?);
            output(height, "height")?.write(axes.length_out(metres));
            Ok(())
        })
    }
}

/// Cuts every lawn with a ball, such as a blast or a mower.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_cut_sphere(
    world: *mut AnyupWorld,
    center: AnyupVec3,
    radius: f32,
    harvest: *mut AnyupHarvest,
) -> AnyupStatus {
    unsafe {
        mow(world, harvest, |axes| {
            Ok(Cut::sphere(axes.vector_in(center, "center")?, axes.size_in(radius, "radius")?))
        })
    }
}

/// Cuts every lawn with a sword's swing round `center`, in the plane square to `up`, `degrees` wide about `facing`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_cut_arc(
    world: *mut AnyupWorld,
    center: AnyupVec3,
    up: AnyupVec3,
    facing: AnyupVec3,
    radius: f32,
    degrees: f32,
    harvest: *mut AnyupHarvest,
) -> AnyupStatus {
    unsafe {
        mow(world, harvest, |axes| {
            let up = axes
                .heading_in(up, "up")?
                .try_normalize()
                .ok_or_else(|| AnyupStatus::BadValue.because("`up` is zero"))?;
            let (center, facing) =
                (axes.vector_in(center, "center")?, axes.heading_in(facing, "facing")?);
            Ok(Cut::arc(
                center,
                up,
                facing,
                axes.size_in(radius, "radius")?,
                finite(degrees, "degrees")?,
            ))
        })
    }
}

/// Blows on the grass within `radius` of `center`: along `direction` for `seconds`, or with a zero
/// direction, outward as a blast does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_blow(
    world: *mut AnyupWorld,
    center: AnyupVec3,
    direction: AnyupVec3,
    radius: f32,
    seconds: f32,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let (center, radius) =
                (axes.vector_in(center, "center")?, axes.size_in(radius, "radius")?);
            world.blow(match axes.heading_in(direction, "direction")?.try_normalize() {
                Some(direction) => {
                    Gust::along(center, direction, radius, finite(seconds, "seconds")?)
                }
                None => Gust::blast(center, radius),
            });
            Ok(())
        })
    }
}

/// Lists the tops of the blades that were cut in the last tick, or since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_clippings(
    world: *const AnyupWorld,
    buffer: *mut AnyupClipping,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            Buffer::new(buffer, capacity, count)?.fill(world.clippings().iter().map(|it| {
                AnyupClipping {
                    position: axes.vector_out(it.position),
                    up: axes.direction_out(it.up),
                    velocity: axes.vector_out(it.velocity),
                    length: axes.length_out(it.length),
                }
            }))
        })
    }
}

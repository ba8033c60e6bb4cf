//! The blades of a lawn of any size that are near some cameras, as arrays for instancing.

use anyup::glam::Vec3;
use anyup::grass::{BladeBend, BladeInstance, Eye, LawnView};

use crate::axes::{AnyupAxes, AnyupVec3, finite};
use crate::call::{AnyupStatus, call};
use crate::grass::lawn;
use crate::pointers::{destroy, hand_over, list, output, unique};
use crate::things::AnyupHandle;
use crate::world::{AnyupWorld, read};

/// The places in one tile of an AnyupLawnArrays.
pub const ANYUP_TILE: usize = 1024;
const _: () = assert!(ANYUP_TILE == LawnView::TILE);

/// What is drawn of one lawn. It only reads that lawn, so cameras never change a game.
#[derive(Default)]
pub struct AnyupLawnView {
    view: LawnView,
    instances: Vec<AnyupBladeInstance>,
    bends: Vec<AnyupBladeBend>,
}

/// A blade at rest, as three attributes of four floats, in its object's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct AnyupBladeInstance {
    pub root: AnyupVec3,
    /// Its uncut length, or 0 where there is no blade.
    pub length: f32,
    /// Its unit direction at rest.
    pub up: AnyupVec3,
    /// From 0 to 1. The higher it is, the sooner the blade is left out with distance.
    pub rank: f32,
    /// White, for the game to multiply its colour by.
    pub color: AnyupVec3,
    /// A random number from 0 to 1, for its heading and tint.
    pub random: f32,
}

/// How a blade is bent and cut. It points along `up * sqrt(1 - dot(tilt, tilt)) + tilt`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct AnyupBladeBend {
    pub tilt: AnyupVec3,
    /// The share of its length that it has.
    pub grown: f32,
}

/// A view's arrays, and which of their tiles to upload. They last until its next update.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupLawnArrays {
    pub instances: *const AnyupBladeInstance,
    pub bends: *const AnyupBladeBend,
    /// The length of both, which is ANYUP_TILE times a number of tiles. It never falls.
    pub count: usize,
    /// The tiles whose instances changed.
    pub replaced: *const usize,
    pub replaced_count: usize,
    /// The tiles whose bends changed.
    pub bent: *const usize,
    pub bent_count: usize,
    /// For the shader. On a large lawn it may be less than was asked for.
    pub detail_distance: f32,
}

impl AnyupBladeInstance {
    fn of([root, up, [red, green, blue, random]]: BladeInstance, axes: AnyupAxes) -> Self {
        Self {
            root: axes.vector_out(Vec3::from_slice(&root)),
            length: axes.length_out(root[3]),
            up: axes.direction_out(Vec3::from_slice(&up)),
            rank: up[3],
            color: AnyupVec3 { x: red, y: green, z: blue },
            random,
        }
    }
}

impl AnyupBladeBend {
    fn of([x, y, z, grown]: BladeBend, axes: AnyupAxes) -> Self {
        Self { tilt: axes.direction_out(Vec3::new(x, y, z)), grown }
    }
}

impl AnyupLawnView {
    /// Converts the tiles that the last update changed.
    fn arrays(&mut self, axes: AnyupAxes) -> AnyupLawnArrays {
        let Self { view, instances, bends } = self;
        instances.resize(view.instances().len(), AnyupBladeInstance::default());
        bends.resize(view.bends().len(), AnyupBladeBend::default());
        for place in view.replaced().iter().flat_map(|&tile| LawnView::places(tile)) {
            instances[place] = AnyupBladeInstance::of(view.instances()[place], axes);
        }
        for place in view.bent().iter().flat_map(|&tile| LawnView::places(tile)) {
            bends[place] = AnyupBladeBend::of(view.bends()[place], axes);
        }
        AnyupLawnArrays {
            instances: instances.as_ptr(),
            bends: bends.as_ptr(),
            count: instances.len(),
            replaced: view.replaced().as_ptr(),
            replaced_count: view.replaced().len(),
            bent: view.bent().as_ptr(),
            bent_count: view.bent().len(),
            detail_distance: axes.length_out(view.detail_distance()),
        }
    }
}

/// Creates a view with no blades yet. Keep one for each lawn, and use it from one thread at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_lawn_view_create(view: *mut *mut AnyupLawnView) -> AnyupStatus {
    call(|| unsafe { output(view, "view") }.map(|to| hand_over(AnyupLawnView::default(), to)))
}

/// Has a view follow an object's lawn, as cameras at `eyes` see it. Every blade is drawn within
/// `detail_distance` of one, and none past eight times that. Blades spring back as they will have
/// `ahead` seconds after the last tick. New ground fills in over a few updates, the nearest first.
#[unsafe(no_mangle)]
#[allow(clippy::too_many_arguments, reason = "a list is two arguments in C")]
pub unsafe extern "C" fn anyup_lawn_view_update(
    view: *mut AnyupLawnView,
    world: *const AnyupWorld,
    object: AnyupHandle,
    eyes: *const AnyupVec3,
    eye_count: usize,
    detail_distance: f32,
    ahead: f32,
    arrays: *mut AnyupLawnArrays,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let (view, arrays) = (unique(view, "view")?, output(arrays, "arrays")?);
            let (lawn, ahead) = (lawn(world, object)?, finite(ahead, "ahead")?);
            let eyes = axes.points_in(list(eyes, eye_count, "eyes")?, "eyes")?;
            let metres = axes.length_in(detail_distance, "detail_distance")?;
            if metres <= 0.0 {
                return Err(AnyupStatus::BadValue.because("`detail_distance` must be positive"));
            }
            view.view.set_detail_distance(metres);
            view.view.update(lawn, &Vec::from_iter(eyes.into_iter().map(Eye::perspective)), ahead);
            arrays.write(view.arrays(axes));
            Ok(())
        })
    }
}

/// Destroys a view. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_lawn_view_destroy(view: *mut AnyupLawnView) {
    unsafe { destroy(view) }
}

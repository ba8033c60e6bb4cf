//! The shapes of ground.

use anyup::config::ConfigError;
use anyup::surface::{MeshError, Shape, TriMesh};
use anyup::world::SettingGroup;

use crate::axes::{AnyupAxes, AnyupCapsule, AnyupVec3};
use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{destroy, hand_over, list, output, shared};
use crate::values::{AnyupSetting, Given};
use crate::world::AnyupWorld;

/// A sphere, a capsule, a box or a mesh. Any number of objects and worlds can share one, and it can
/// be destroyed as soon as they have it.
pub struct AnyupShape(pub(crate) Shape);

unsafe fn make(
    world: *const AnyupWorld,
    shape: *mut *mut AnyupShape,
    body: impl FnOnce(&AnyupWorld, AnyupAxes) -> Result<Shape>,
) -> AnyupStatus {
    call(|| {
        let (world, shape) = unsafe { (shared(world, "world")?, output(shape, "shape")?) };
        body(world, world.axes).map(|made| hand_over(AnyupShape(made), shape))
    })
}

/// Makes an exact, solid sphere round the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shape_sphere(
    world: *const AnyupWorld,
    radius: f32,
    shape: *mut *mut AnyupShape,
) -> AnyupStatus {
    let ball = AnyupCapsule { start: AnyupVec3::default(), end: AnyupVec3::default(), radius };
    unsafe { anyup_shape_capsule(world, ball, shape) }
}

/// Makes an exact, solid capsule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shape_capsule(
    world: *const AnyupWorld,
    capsule: AnyupCapsule,
    shape: *mut *mut AnyupShape,
) -> AnyupStatus {
    unsafe { make(world, shape, |_, axes| Ok(Shape::capsule(axes.capsule_in(capsule)?))) }
}

/// Makes a solid box round the origin, of this full size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shape_box(
    world: *const AnyupWorld,
    size: AnyupVec3,
    shape: *mut *mut AnyupShape,
) -> AnyupStatus {
    unsafe { make(world, shape, |_, axes| Ok(Shape::cuboid(axes.vector_in(size, "size")?.abs()))) }
}

/// Makes a mesh of triangles, which are three `indices` each. It need not be closed or welded. Bake
/// any scale into the vertices. The settings are those of the group "mesh".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shape_mesh(
    world: *const AnyupWorld,
    vertices: *const AnyupVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    settings: *const AnyupSetting,
    setting_count: usize,
    shape: *mut *mut AnyupShape,
) -> AnyupStatus {
    unsafe {
        make(world, shape, |world, axes| {
            let config = Given::read(settings, setting_count, axes)?.only(SettingGroup::MESH)?;
            let positions =
                axes.points_in(list(vertices, vertex_count, "vertices")?, "vertices")?;
            let (triangles @ [_, ..], []) = list(indices, index_count, "indices")?.as_chunks()
            else {
                let problem =
                    format!("must be three for each of some triangles, but are {index_count}");
                return Err(ConfigError::new("indices", problem).into());
            };
            let wound =
                |&[a, b, c]: &[u32; 3]| if axes.winds_clockwise() { [a, c, b] } else { [a, b, c] };
            let triangles: Vec<_> = triangles.iter().map(wound).collect();
            let mesh =
                world.pool().install(|| TriMesh::with_config(&positions, &triangles, config));
            mesh.map(Shape::mesh).map_err(|error| match error {
                MeshError::MissingVertex { .. } => AnyupStatus::BadIndex.because(error),
                _ => AnyupStatus::BadValue.because(error),
            })
        })
    }
}

/// Destroys a shape. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_shape_destroy(shape: *mut AnyupShape) {
    unsafe { destroy(shape) }
}

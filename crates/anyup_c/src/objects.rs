//! Ground, fields, lawns and triggers.

use std::ffi::c_char;
use std::ptr::null;

use anyup::geometry::{Aabb, Capsule};
use anyup::glam::Vec3;
use anyup::grass::Growth;
use anyup::gravity::FieldForm;
use anyup::world::{Object, ObjectConfig, SettingGroup};

use crate::axes::{AnyupAxes, AnyupPose, AnyupVec3, finite};
use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{Buffer, choice, list, optional_text, output, shared, unique};
use crate::shapes::AnyupShape;
use crate::things::AnyupHandle;
use crate::values::{AnyupSetting, Given};
use crate::world::{AnyupWorld, edit, read};

/// What an object's field pulls toward. A shape that is round is so about the object's up axis.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum AnyupGravity {
    /// It has no field.
    None = 0,
    /// Its origin, as the centre of the largest planet that fits in its shape.
    Point = 1,
    /// Its own down. The range is measured from a box of `size`.
    Directional = 2,
    /// The nearest point of its own shape, smoothed over `radius`, or over 2 m if that is 0.
    Surface = 3,
    /// A box of `size`.
    Box = 4,
    /// A capsule of `radius`, which is `height` from tip to tip.
    Capsule = 5,
    /// A cylinder of `radius` and `height`.
    Cylinder = 6,
    /// A cone of `radius` and `height`.
    Cone = 7,
    /// A flat disc of `radius`.
    Disc = 8,
    /// A ring of `radius`, with a tube of `tube_radius`.
    Torus = 9,
    /// The line through `points`.
    Curve = 10,
    /// The line through `points` and back to the first.
    Loop = 11,
}

/// The shape of a field. Each AnyupGravity says which sizes it reads.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupField {
    /// An AnyupGravity.
    pub gravity: i32,
    pub size: AnyupVec3,
    pub radius: f32,
    pub height: f32,
    pub tube_radius: f32,
    pub points: *const AnyupVec3,
    pub point_count: usize,
}

/// How well grass grows at a vertex.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupGrowth {
    /// The share of the blades that come up, from 0 to 1.
    pub density: f32,
    /// What their height is multiplied by.
    pub height: f32,
}

/// One rigid thing: ground, a field, a lawn, a trigger, or any mix of them. Begin with anyup_default_object.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupObject {
    /// What a save knows it by. It may be null.
    pub name: *const c_char,
    /// The mover or the object that it hangs from, if any. Its pose is then in that one's frame.
    pub parent: AnyupHandle,
    pub pose: AnyupPose,
    /// Its ground. It may be null.
    pub shape: *const AnyupShape,
    pub field: AnyupField,
    /// Whether grass grows on its shape.
    pub grass: bool,
    /// How well that grows at each vertex of a mesh. With none, equally everywhere.
    pub paint: *const AnyupGrowth,
    pub paint_count: usize,
    /// Whether it reports the movers that come into a volume.
    pub trigger: bool,
}

impl AnyupField {
    unsafe fn form(&self, axes: AnyupAxes) -> Result<Option<FieldForm>> {
        use AnyupGravity as Gravity;
        const ALL: [Gravity; 12] = [
            Gravity::None,
            Gravity::Point,
            Gravity::Directional,
            Gravity::Surface,
            Gravity::Box,
            Gravity::Capsule,
            Gravity::Cylinder,
            Gravity::Cone,
            Gravity::Disc,
            Gravity::Torus,
            Gravity::Curve,
            Gravity::Loop,
        ];
        let size = axes.vector_in(self.size, "size")?.abs();
        let (radius, height) =
            (axes.length_in(self.radius, "radius")?, axes.length_in(self.height, "height")?);
        let points =
            || axes.points_in(unsafe { list(self.points, self.point_count, "points") }?, "points");
        Ok(Some(match choice(&ALL, self.gravity, "AnyupGravity")? {
            Gravity::None => return Ok(None),
            Gravity::Point => FieldForm::Point,
            Gravity::Directional => {
                FieldForm::Directional { zone: Aabb::of([-0.5 * size, 0.5 * size]) }
            }
            Gravity::Surface => FieldForm::Surface { smoothing: (radius != 0.0).then_some(radius) },
            Gravity::Box => FieldForm::Cuboid { size },
            Gravity::Capsule => FieldForm::Capsule(Capsule::upright(radius, height)),
            Gravity::Cylinder => FieldForm::Cylinder { radius, height },
            Gravity::Cone => FieldForm::Cone { radius, height },
            Gravity::Disc => FieldForm::Disc { radius },
            Gravity::Torus => FieldForm::Torus {
                radius,
                tube_radius: axes.length_in(self.tube_radius, "tube_radius")?,
            },
            Gravity::Curve => FieldForm::Curve { points: points()?, closed: false },
            Gravity::Loop => FieldForm::Curve { points: points()?, closed: true },
        }))
    }
}

impl AnyupObject {
    unsafe fn build(&self, mut given: Given, axes: AnyupAxes) -> Result<Object> {
        let mut object = Object::default()
            .with_pose(axes.pose_in(self.pose)?)
            .with_movement(given.take(SettingGroup::MOVEMENT)?);
        object.name = unsafe { optional_text(self.name, "name") }?.unwrap_or_default().into();
        object.layers = given.take::<ObjectConfig>(SettingGroup::OBJECT)?.layers;
        if let Some(AnyupShape(shape)) = unsafe { self.shape.as_ref() } {
            (object.shape, object.terrain) =
                (Some(shape.clone()), given.take(SettingGroup::TERRAIN)?);
        }
        if let Some(form) = unsafe { self.field.form(axes) }? {
            object =
                object.with_gravity(form).with_gravity_config(given.take(SettingGroup::FIELD)?);
        }
        let growth = |it: &AnyupGrowth| {
            Ok(Growth::new(finite(it.density, "paint")?, finite(it.height, "paint")?))
        };
        object.paint = unsafe { list(self.paint, self.paint_count, "paint") }?
            .iter()
            .map(growth)
            .collect::<Result<_>>()?;
        object.grass = self.grass.then(|| given.take(SettingGroup::GRASS)).transpose()?;
        object.trigger = self.trigger.then(|| given.take(SettingGroup::TRIGGER)).transpose()?;
        given.finish().map(|()| object)
    }
}

/// Gives an object that has no parts, at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn anyup_default_object() -> AnyupObject {
    let field = AnyupField {
        gravity: 0,
        size: AnyupVec3::default(),
        radius: 0.0,
        height: 0.0,
        tube_radius: 0.0,
        points: null(),
        point_count: 0,
    };
    AnyupObject {
        name: null(),
        parent: AnyupHandle::default(),
        pose: AnyupPose::IDENTITY,
        shape: null(),
        field,
        grass: false,
        paint: null(),
        paint_count: 0,
        trigger: false,
    }
}

/// Adds an object. The settings are those of the groups "object" and "movement", and of "terrain",
/// "field", "grass" and "trigger" for the parts that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_object(
    world: *mut AnyupWorld,
    object: *const AnyupObject,
    settings: *const AnyupSetting,
    setting_count: usize,
    handle: *mut AnyupHandle,
) -> AnyupStatus {
    call(|| {
        let (world, object, handle) = unsafe {
            (unique(world, "world")?, shared(object, "object")?, output(handle, "handle")?)
        };
        let built =
            unsafe { object.build(Given::read(settings, setting_count, world.axes)?, world.axes) }?;
        let parent = object.parent.named();
        let added = world.in_pool(|simulation| match parent {
            Some(parent) => simulation.world_mut().attach(parent, built),
            None => simulation.world_mut().add_object(built),
        });
        handle.write(added?.into());
        Ok(())
    })
}

/// Gives an object another shape, as when ground is dented.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_shape(
    world: *mut AnyupWorld,
    object: AnyupHandle,
    shape: *const AnyupShape,
) -> AnyupStatus {
    call(|| {
        let (world, AnyupShape(shape)) =
            unsafe { (unique(world, "world")?, shared(shape, "shape")?) };
        Ok(world.in_pool(|it| {
            it.world_mut().change(object.into(), |object| object.shape = Some(shape.clone()))
        })?)
    })
}

/// Moves an object to `pose` during the next tick, so that it carries its riders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_move_to(
    world: *mut AnyupWorld,
    object: AnyupHandle,
    pose: AnyupPose,
) -> AnyupStatus {
    unsafe { edit(world, |world, axes| Ok(world.move_to(object.into(), axes.pose_in(pose)?)?)) }
}

/// Lists the corners of an object's triangles, three for each, in its own frame: for drawing a level
/// that was loaded. A sphere or a capsule has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_triangles(
    world: *const AnyupWorld,
    object: AnyupHandle,
    buffer: *mut AnyupVec3,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    unsafe {
        read(world, |world, axes| {
            let mesh =
                world.object(object.into())?.shape.as_ref().and_then(|shape| shape.as_mesh());
            let wound =
                |[a, b, c]: [Vec3; 3]| if axes.winds_clockwise() { [a, c, b] } else { [a, b, c] };
            let corners = mesh.into_iter().flat_map(|mesh| mesh.triangles()).flat_map(wound);
            Buffer::new(buffer, capacity, count)?
                .fill(corners.map(|corner| axes.vector_out(corner)))
        })
    }
}

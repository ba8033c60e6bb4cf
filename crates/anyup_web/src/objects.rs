//! Ground, fields, lawns and triggers.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};
use anyup::grass::Growth;
use anyup::surface::{Shape, TriMesh};
use anyup::world::{Handle, Object, ObjectConfig, SettingGroup};

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::fields::field_form;
use crate::host::Host;
use crate::options::Options;
use crate::things::pose_with_default_rotation;
use crate::wire::{Bytes, Input, List, Put, Take, Word};

export! {
    add_object(name, parent, pose, parts, options);
    change(object, parts, options);
    move_to(object, position, rotation);
    inside(trigger);
    reached_by(trigger);
}

/// What an object's options hold besides numbers, vectors and words.
struct Parts {
    capsule: Option<Capsule>,
    mesh: Option<Mesh>,
    gravity: Option<Word>,
    gravity_points: Vec<Vec3>,
    paint: Option<Bytes>,
}

struct Mesh {
    positions: Bytes,
    indices: Option<Bytes>,
}

impl Take for Parts {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        Ok(Self {
            capsule: input.take("capsule")?,
            mesh: input.take("mesh")?,
            gravity: input.take("gravity")?,
            gravity_points: input.take("gravity_points")?,
            paint: input.take("paint")?,
        })
    }
}

impl Take for Mesh {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        Ok(Self { positions: input.take("positions")?, indices: input.take("indices")? })
    }
}

fn add_object(
    host: &mut Host,
    name: String,
    parent: Option<Handle>,
    pose: Pose,
    parts: Parts,
    mut options: Options,
) -> Result<Handle> {
    let mut object = placed(name, pose, &mut options)?;
    parts.put_on(&mut object, &mut options)?;
    if object.shape.is_some() {
        object.terrain = options.config(SettingGroup::TERRAIN)?;
    }
    options.finish()?;
    Ok(match parent {
        Some(parent) => host.world_mut().attach(parent, object)?,
        None => host.world_mut().add_object(object)?,
    })
}

/// An object with no parts yet.
pub(crate) fn placed(name: String, pose: Pose, options: &mut Options) -> Result<Object> {
    let own: ObjectConfig = options.config(SettingGroup::OBJECT)?;
    let movement = options.config(SettingGroup::MOVEMENT)?;
    Ok(Object::default()
        .named(name)
        .with_pose(pose)
        .with_movement(movement)
        .with_layers(own.layers))
}

fn change(host: &mut Host, object: Handle, parts: Parts, mut options: Options) -> Result {
    let mut changed = host.world().object(object)?.clone();
    let is_reshaped = parts.put_on(&mut changed, &mut options)?;
    options.finish()?;
    host.world_mut().change(object, |it| *it = changed)?;
    if is_reshaped {
        host.drawings.remove(object);
    }
    Ok(())
}

impl Parts {
    /// Replaces the parts that were given, and says whether a shape was one.
    fn put_on(self, object: &mut Object, options: &mut Options) -> Result<bool> {
        let shape = self.shape(options)?;
        let is_reshaped = shape.is_some();
        object.shape = shape.or(object.shape.take());
        if let Some(word) = &self.gravity {
            object.gravity = field_form(word, self.gravity_points, options)?.map(Into::into);
        }
        if object.gravity.is_some() {
            object.gravity_config = options.change(SettingGroup::FIELD, object.gravity_config)?;
        } else if options.mention(SettingGroup::FIELD) {
            return Err(Failure::invalid(
                "gravity",
                "must name the shape of the field to be tuned",
            ));
        }
        if options.mention(SettingGroup::GRASS) {
            let grass = options.change(SettingGroup::GRASS, object.grass.unwrap_or_default())?;
            object.grass = (grass.density > 0.0).then_some(grass);
        }
        if options.mention(SettingGroup::TRIGGER) {
            let trigger = object.trigger.unwrap_or_default();
            object.trigger = Some(options.change(SettingGroup::TRIGGER, trigger)?);
        }
        if let Some(paint) = &self.paint {
            object.paint = paint
                .rows("paint")?
                .map(|[density, height]| Growth::new(density, height))
                .collect();
        }
        Ok(is_reshaped)
    }

    fn shape(&self, options: &mut Options) -> Result<Option<Shape>> {
        let mut shapes = Vec::from_iter(self.capsule.map(Shape::capsule));
        if options.has("sphere") {
            shapes.push(Shape::sphere(options.size("sphere")?));
        }
        if options.has("box") {
            shapes.push(Shape::cuboid(options.sizes("box")?));
        }
        if options.has("cylinder_radius") {
            let (radius, height) =
                (options.size("cylinder_radius")?, options.size("cylinder_height")?);
            shapes.push(Shape::cylinder(radius, height));
        }
        if let Some(mesh) = &self.mesh {
            shapes.push(mesh.shape(options)?);
        }
        match shapes.len() {
            0 | 1 => Ok(shapes.pop()),
            _ => Err(Failure::new("invalid", "an object has only one shape")),
        }
    }
}

impl Mesh {
    fn shape(&self, options: &mut Options) -> Result<Shape> {
        let positions: Vec<_> = self.positions.rows("positions")?.map(Vec3::from_array).collect();
        let triangles = triangles(self.indices.as_ref(), positions.len())?;
        let mesh =
            TriMesh::with_config(&positions, &triangles, options.config(SettingGroup::MESH)?);
        mesh.map(Shape::mesh)
            .map_err(|error| Failure::invalid("mesh", format!("is of no use: {error}")))
    }
}

/// With no `indices`, each three vertices are a triangle.
fn triangles(indices: Option<&Bytes>, vertices: usize) -> Result<Vec<[u32; 3]>> {
    match indices {
        Some(indices) => Ok(indices.rows("indices")?.collect()),
        None if vertices.is_multiple_of(3) => {
            Ok((0..vertices as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect())
        }
        None => Err(Failure::invalid("positions", "must hold three vertices for each triangle")),
    }
}

fn move_to(host: &mut Host, object: Handle, position: Vec3, rotation: Option<Quat>) -> Result {
    let pose = pose_with_default_rotation(host, object, position, rotation)?;
    Ok(host.world_mut().move_to(object, pose)?)
}

fn inside(host: &mut Host, trigger: Handle) -> Result<impl Put> {
    Ok(List(host.world().inside(trigger)?))
}

fn reached_by(host: &mut Host, trigger: Handle) -> Result<Option<(Option<Handle>, f64)>> {
    let world = host.world();
    Ok(world.reached_by(trigger)?.map(|touch| (world.handle(touch.mover), touch.seconds)))
}

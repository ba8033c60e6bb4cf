//! A body in Godot's physics for something that only anyup has, so that rigid bodies bump into it,
//! and rays and areas see it.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::surface::Shape;
use godot::prelude::*;

use super::Bridge;
use crate::by_name::{ByName, instantiate, singleton};
use crate::convert::{pose_of_capsule, rigid, transform3d, vector3};
use crate::problem::Result;

/// Constants of `PhysicsServer3D`.
const BODY_MODE_STATIC: i32 = 0;
const BODY_MODE_KINEMATIC: i32 = 1;
const BODY_STATE_TRANSFORM: i32 = 0;

pub(crate) struct PhysicsProxy {
    server: Gd<Object>,
    body: Rid,
    shape: Gd<Resource>,
    pose: Pose,
    is_kinematic: bool,
    /// Its radius and its height, if it is a mover's.
    size: Option<(f32, f32)>,
}

impl PhysicsProxy {
    /// A proxy of ground. Godot reports `node` as the collider.
    pub(crate) fn of_ground(
        bridge: &Bridge,
        node: InstanceId,
        shape: &Shape,
        layers: u32,
        pose: Pose,
    ) -> Result<Self> {
        let (resource, offset) = match (shape.as_capsule(), shape.as_cuboid()) {
            (Some(capsule), _) => {
                let mut resource = instantiate("CapsuleShape3D")?;
                resize(&mut resource, size_of(capsule));
                (resource, pose_of_capsule(capsule))
            }
            (_, Some(size)) => {
                let mut resource = instantiate::<Resource>("BoxShape3D")?;
                resource.set("size", &vector3(size).to_variant());
                (resource, Pose::IDENTITY)
            }
            _ => {
                let triangles = shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles());
                let clockwise = triangles.flat_map(|[a, b, c]| [a, c, b]).map(vector3);
                let resource = instantiate::<Resource>("ConcavePolygonShape3D")?;
                resource.tell("set_backface_collision_enabled", vslice![true])?;
                resource.tell("set_faces", vslice![PackedVector3Array::from_iter(clockwise)])?;
                (resource, Pose::IDENTITY)
            }
        };
        let proxy = Self::new(bridge, node, resource, offset, pose)?;
        proxy.set_layers(layers).map(|()| proxy)
    }

    /// A proxy of a mover, which takes up this `capsule`.
    pub(crate) fn of_mover(bridge: &Bridge, node: InstanceId, capsule: Capsule) -> Result<Self> {
        let shape = instantiate("CapsuleShape3D")?;
        let mut proxy = Self::new(bridge, node, shape, Pose::IDENTITY, pose_of_capsule(capsule))?;
        // Areas may overlook a static body.
        proxy.make_kinematic()?;
        proxy.fill(capsule).map(|()| proxy)
    }

    pub(crate) fn set_layers(&self, layers: u32) -> Result {
        self.server.tell("body_set_collision_layer", vslice![self.body, layers])
    }

    /// Has a mover's proxy take up this `capsule`.
    pub(crate) fn fill(&mut self, capsule: Capsule) -> Result {
        /// The share of its height by which rounding may change that from tick to tick.
        const ROUNDING: f32 = 0.01;
        let size = size_of(capsule);
        if self.size.is_none_or(|old| old.0 != size.0 || (old.1 - size.1).abs() > ROUNDING * old.1)
        {
            resize(&mut self.shape, size);
            self.size = Some(size);
        }
        self.move_to(pose_of_capsule(capsule))
    }

    pub(crate) fn move_to(&mut self, pose: Pose) -> Result {
        if std::mem::replace(&mut self.pose, pose) == pose {
            return Ok(());
        }
        self.make_kinematic()?;
        self.send_pose()
    }

    fn new(
        bridge: &Bridge,
        node: InstanceId,
        shape: Gd<Resource>,
        offset: Pose,
        pose: Pose,
    ) -> Result<Self> {
        let server = singleton("PhysicsServer3D")?;
        let body = server.ask("body_create", &[])?;
        let proxy = Self { server, body, shape, pose, is_kinematic: false, size: None };
        let (server, offset) = (&proxy.server, transform3d(rigid(offset)));
        server.tell("body_set_mode", vslice![body, BODY_MODE_STATIC])?;
        server.tell("body_attach_object_instance_id", vslice![body, node.to_i64()])?;
        server.tell("body_set_collision_mask", vslice![body, 0])?;
        server.tell("body_add_shape", vslice![body, proxy.shape.get_rid(), offset])?;
        proxy.send_pose()?;
        server.tell("body_set_space", vslice![body, bridge.physics_space()?])?;
        Ok(proxy)
    }

    fn make_kinematic(&mut self) -> Result {
        match std::mem::replace(&mut self.is_kinematic, true) {
            true => Ok(()),
            false => self.server.tell("body_set_mode", vslice![self.body, BODY_MODE_KINEMATIC]),
        }
    }

    fn send_pose(&self) -> Result {
        let transform = transform3d(rigid(self.pose));
        self.server.tell("body_set_state", vslice![self.body, BODY_STATE_TRANSFORM, transform])
    }
}

impl Drop for PhysicsProxy {
    fn drop(&mut self) {
        _ = self.server.tell("free_rid", vslice![self.body]);
    }
}

fn size_of(capsule: Capsule) -> (f32, f32) {
    (capsule.radius, capsule.start.distance(capsule.end) + 2.0 * capsule.radius)
}

fn resize(shape: &mut Gd<Resource>, (radius, height): (f32, f32)) {
    shape.set("radius", &radius.to_variant());
    shape.set("height", &height.to_variant());
}

//! What anyup does to Godot's rigid bodies.

use anyup::glam::Vec3;
use anyup::surface::Impact;
use godot::prelude::*;

use super::{Grounds, Kind};
use crate::by_name::{ByName, singleton};
use crate::convert::{mat3, vec3, vector3};
use crate::problem::Result;
use crate::stage::Stage;

/// Constants of `PhysicsServer3D`.
const AREA_PARAM_GRAVITY: i32 = 1;
const AREA_PARAM_GRAVITY_VECTOR: i32 = 2;

/// A pull that changes by this share tilts by 3°, which may set a sleeping body rolling.
const NOTICEABLE: f32 = 0.05;

impl Grounds {
    /// The gravity that Godot's physics gives to all bodies, in m/s².
    pub(crate) fn engine_gravity(stage: &Stage) -> Result<Vec3> {
        let (server, space) = (singleton("PhysicsServer3D")?, stage.physics_space()?);
        let strength: f32 = server.ask("area_get_param", vslice![space, AREA_PARAM_GRAVITY])?;
        Ok(vec3(server.ask("area_get_param", vslice![space, AREA_PARAM_GRAVITY_VECTOR])?)
            * strength)
    }

    /// Has each rigid body fall in the world's gravity, in place of Godot's, during its next step.
    pub(crate) fn pull_rigid_bodies(&mut self, stage: &Stage) -> Result {
        let engine_gravity = Self::engine_gravity(stage)?;
        for source in self.sources.values_mut().filter(|it| it.kind == Kind::RigidBody) {
            let body = &source.node;
            let Some(state) = free_state(body)? else { continue };
            let pull = stage.world.gravity_at(center_of_mass(body, &state)?);
            let is_changed =
                pull.distance(source.last_pull) > NOTICEABLE * source.last_pull.length();
            if is_changed || !state.read::<bool>("sleeping")? {
                let weight = body.read::<f32>("mass")? * body.read::<f32>("gravity_scale")?;
                let force = (pull - engine_gravity) * weight;
                state.tell("apply_central_force", vslice![vector3(force)])?;
                source.last_pull = pull;
            }
        }
        Ok(())
    }

    /// Passes on the push of a mover of this `mass`, if that was on a rigid body.
    pub(crate) fn push(&self, stage: &Stage, impact: Impact, mass: f32) -> Result {
        let source = stage.node_of_body(impact.body).and_then(|it| self.source(it.instance_id()));
        let Some(body) = source.filter(|it| it.kind == Kind::RigidBody).map(|it| &it.node) else {
            return Ok(());
        };
        let Some(state) = free_state(body)? else { return Ok(()) };
        let lever = (impact.point - center_of_mass(body, &state)?).cross(impact.normal);
        let inverse_inertia = mat3(state.read("inverse_inertia_tensor")?);
        let give =
            mass.recip() + state.read::<f32>("inverse_mass")? + lever.dot(inverse_inertia * lever);
        let impulse = impact.normal * (-impact.speed / give);
        let arm = vector3(impact.point) - body.get_global_position();
        state.tell("apply_impulse", vslice![vector3(impulse), arm])
    }
}

/// The `PhysicsDirectBodyState3D` of a body that can move. On any other, forces would add up.
fn free_state(body: &Gd<Node3D>) -> Result<Option<Gd<Object>>> {
    if !body.can_process() || body.read("freeze")? {
        return Ok(None);
    }
    let rid: Rid = body.ask("get_rid", &[])?;
    singleton("PhysicsServer3D")?.ask("body_get_direct_state", vslice![rid])
}

fn center_of_mass(body: &Gd<Node3D>, state: &Gd<Object>) -> Result<Vec3> {
    Ok(vec3(body.get_global_position() + state.read::<Vector3>("center_of_mass")?))
}

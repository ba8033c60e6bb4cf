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
/// A body is at rest while it is slower than this, in m/s and in radians per second.
const REST_SPEED: f32 = 0.03;
/// For how long a body must be at rest to be put to sleep, in seconds.
const REST_SECONDS: f32 = 0.5;
/// Bodies are put to sleep once in this many ticks, all together, so that those of a pile do not
/// wake each other in turn.
const TICKS_PER_BEDTIME: u64 = 32;

/// What is remembered of a rigid body.
#[derive(Default)]
pub(super) struct Weight {
    /// The gravity in which it last was awake.
    last_pull: Vec3,
    /// For how long it has been awake and at rest, in seconds.
    rested: f32,
}

impl Grounds {
    /// The gravity that Godot's physics gives to all bodies, in m/s².
    pub(crate) fn engine_gravity(stage: &Stage) -> Result<Vec3> {
        let (server, space) = (singleton("PhysicsServer3D")?, stage.physics_space()?);
        let strength: f32 = server.ask("area_get_param", vslice![space, AREA_PARAM_GRAVITY])?;
        Ok(vec3(server.ask("area_get_param", vslice![space, AREA_PARAM_GRAVITY_VECTOR])?)
            * strength)
    }

    /// Has each rigid body fall in the world's gravity, in place of Godot's, during its next step.
    pub(crate) fn pull_rigid_bodies(&mut self, stage: &Stage, dt: f32) -> Result {
        let engine_gravity = Self::engine_gravity(stage)?;
        for source in self.sources.values_mut().filter(|it| it.kind == Kind::RigidBody) {
            let body = &source.node;
            let Some(state) = free_state(body)? else { continue };
            let pull = stage.world.gravity_at(center_of_mass(body, &state)?);
            let is_bedtime = stage.world.ticks().is_multiple_of(TICKS_PER_BEDTIME);
            if !source.weight.sleeps(body, &state, pull, dt, is_bedtime)? {
                let mass = body.read::<f32>("mass")? * body.read::<f32>("gravity_scale")?;
                let force = (pull - engine_gravity) * mass;
                state.tell("apply_central_force", vslice![vector3(force)])?;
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
        let impulse = impact.impulse(
            mass,
            state.read("inverse_mass")?,
            mat3(state.read("inverse_inertia_tensor")?),
            center_of_mass(body, &state)?,
        );
        let arm = vector3(impact.point) - body.get_global_position();
        state.tell("apply_impulse", vslice![vector3(impulse), arm])
    }
}

impl Weight {
    /// Whether the body is to be left asleep. To Jolt, a force in each tick is a reason to stay
    /// awake, so a body that has come to rest is put to sleep here.
    fn sleeps(
        &mut self,
        body: &Gd<Node3D>,
        state: &Gd<Object>,
        pull: Vec3,
        dt: f32,
        is_bedtime: bool,
    ) -> Result<bool> {
        if state.read("sleeping")? {
            self.rested = 0.0;
            let is_undisturbed =
                pull.distance(self.last_pull) <= NOTICEABLE * self.last_pull.length();
            if !is_undisturbed {
                body.tell("set_sleeping", vslice![false])?;
            }
            return Ok(is_undisturbed);
        }
        let is_slow = |name| state.read::<Vector3>(name).map(|it| it.length() < REST_SPEED);
        let is_at_rest = is_slow("linear_velocity")? && is_slow("angular_velocity")?;
        (self.last_pull, self.rested) = (pull, if is_at_rest { self.rested + dt } else { 0.0 });
        let is_tired = is_bedtime && self.rested > REST_SECONDS && body.read("can_sleep")?;
        if is_tired {
            body.tell("set_sleeping", vslice![true])?;
        }
        Ok(is_tired)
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

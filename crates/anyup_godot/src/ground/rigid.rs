//! What anyup does to Godot's rigid bodies.

use anyup::glam::Vec3;
use anyup::gravity::should_wake_body;
use anyup::surface::Impact;
use godot::prelude::*;

use super::{Grounds, Kind};
use crate::bridge::Bridge;
use crate::by_name::{ByName, singleton};
use crate::convert::{mat3, vec3, vector3};
use crate::problem::Result;

/// Constants of `PhysicsServer3D`.
const AREA_PARAM_GRAVITY: i32 = 1;
const AREA_PARAM_GRAVITY_VECTOR: i32 = 2;

/// A body is at rest while it is slower than this, in m/s and in radians per second.
const REST_SPEED: f32 = 0.03;
/// For how long a body must be at rest to be put to sleep, in seconds.
const REST_SECONDS: f32 = 0.5;
/// Bodies are put to sleep once in this many ticks, all together, so that those of a pile do not
/// wake each other in turn.
const TICKS_PER_SLEEP_CHECK: u64 = 32;

/// What decides whether a rigid body sleeps.
#[derive(Default)]
pub(super) struct SleepState {
    /// The gravity in which it last was awake.
    last_pull: Vec3,
    /// For how long it has been awake and at rest, in seconds.
    rested: f32,
}

impl Grounds {
    /// The gravity that Godot's physics gives to all bodies, in m/s².
    pub(crate) fn engine_gravity(bridge: &Bridge) -> Result<Vec3> {
        let (server, space) = (singleton("PhysicsServer3D")?, bridge.physics_space()?);
        let strength: f32 = server.ask("area_get_param", vslice![space, AREA_PARAM_GRAVITY])?;
        Ok(vec3(server.ask("area_get_param", vslice![space, AREA_PARAM_GRAVITY_VECTOR])?)
            * strength)
    }

    /// Has each rigid body fall in the world's gravity, in place of Godot's, during its next step.
    pub(crate) fn pull_rigid_bodies(&mut self, bridge: &Bridge, dt: f32) -> Result {
        let engine_gravity = Self::engine_gravity(bridge)?;
        for source in self.sources.values_mut().filter(|it| it.kind == Kind::RigidBody) {
            let body = &source.node;
            let Some(state) = free_state(body)? else { continue };
            let pull = bridge.world.gravity_at(center_of_mass(body, &state)?);
            let may_sleep_now = bridge.world.ticks().is_multiple_of(TICKS_PER_SLEEP_CHECK);
            if !source.sleep_state.sleeps(body, &state, pull, dt, may_sleep_now)? {
                let mass = body.read::<f32>("mass")? * body.read::<f32>("gravity_scale")?;
                let force = (pull - engine_gravity) * mass;
                state.tell("apply_central_force", vslice![vector3(force)])?;
            }
        }
        Ok(())
    }

    /// Passes on the push of a mover of this `mass`, if that was on a rigid body.
    pub(crate) fn push(&self, bridge: &Bridge, impact: Impact, mass: f32) -> Result {
        let source = bridge.node_of_body(impact.body).and_then(|it| self.source(it.instance_id()));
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

impl SleepState {
    /// Whether the body is to be left asleep. To Jolt, a force in each tick is a reason to stay
    /// awake, so a body that has come to rest is put to sleep here.
    fn sleeps(
        &mut self,
        body: &Gd<Node3D>,
        state: &Gd<Object>,
        pull: Vec3,
        dt: f32,
        may_sleep_now: bool,
    ) -> Result<bool> {
        if state.read("sleeping")? {
            self.rested = 0.0;
            let is_undisturbed = !should_wake_body(self.last_pull, pull);
            if !is_undisturbed {
                body.tell("set_sleeping", vslice![false])?;
            }
            return Ok(is_undisturbed);
        }
        let is_slow = |name| state.read::<Vector3>(name).map(|it| it.length() < REST_SPEED);
        let is_at_rest = is_slow("linear_velocity")? && is_slow("angular_velocity")?;
        (self.last_pull, self.rested) = (pull, if is_at_rest { self.rested + dt } else { 0.0 });
        let falls_asleep = may_sleep_now && self.rested > REST_SECONDS && body.read("can_sleep")?;
        if falls_asleep {
            body.tell("set_sleeping", vslice![true])?;
        }
        Ok(falls_asleep)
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

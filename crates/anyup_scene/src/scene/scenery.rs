//! A scene's bodies and fields.

use anyup::Context;
use anyup::frame::Motion;
use anyup::gravity::{Ambient, FieldId, Fields};
use anyup::surface::{Bodies, BodyId};

use super::{Scene, Trajectory};

/// The bodies and fields of a scene at one tick. Each has its object's index as its id.
#[derive(Clone, Debug)]
pub struct Scenery {
    bodies: Bodies,
    fields: Fields,
    moving: Vec<(u64, Trajectory)>,
    hz: f64,
    dt: f32,
}

impl Scenery {
    /// Everything at rest at its start.
    pub fn new(scene: &Scene) -> Self {
        let (mut bodies, mut fields, mut moving) =
            (Bodies::default(), Fields::default(), Vec::new());
        for (id, object) in (0..).zip(&scene.objects) {
            if let Some(body) = object.body(Motion::still(object.trajectory.start())) {
                bodies.insert(BodyId(id), body);
            }
            if let Some(field) = &object.field {
                fields.insert(FieldId(id), field.clone());
            }
            if !object.trajectory.is_still() {
                moving.push((id, object.trajectory.clone()));
            }
        }
        fields.set_ambient(Ambient::UntilFirstField);
        Self { bodies, fields, moving, hz: scene.hz, dt: scene.dt() }
    }

    /// Moves everything as it moves in `tick`, counted from 0. Ticks may come in any order.
    pub fn move_to(&mut self, tick: u64) {
        for (id, trajectory) in &self.moving {
            let motion = trajectory.motion(tick, self.hz);
            self.bodies.set_motion(BodyId(*id), motion);
            self.fields.set_pose(FieldId(*id), motion.now);
        }
    }

    /// What is solid.
    pub fn bodies(&self) -> &Bodies {
        &self.bodies
    }

    /// What pulls.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// What a mover is given to step in it.
    pub fn context(&self) -> Context<'_> {
        Context::new(&self.bodies, &self.fields, self.dt)
    }
}

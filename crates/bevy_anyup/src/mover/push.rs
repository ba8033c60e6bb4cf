//! A mover's push on the ground, for a physics engine to act on.

use anyup::surface::Impact;
use bevy::prelude::*;

/// A mover ran into, or is leaning on, some ground. It is written in every tick that this lasts.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The walker, racer or prop.
    pub mover: Entity,
    /// What it pushes.
    pub ground: Entity,
    /// Where, in world space.
    pub point: Vec3,
    /// The unit direction of the push.
    pub direction: Vec3,
    /// How fast the two were closing, in m/s.
    pub speed: f32,
    /// The mover's mass, in kilograms.
    pub mass: f32,
}

impl Push {
    /// The impulse, in N·s, that stops the two from closing. `inverse_mass` is the pushed body's,
    /// and `inverse_inertia` its inverse angular inertia, in world axes about `center_of_mass`.
    pub fn impulse(&self, inverse_mass: f32, inverse_inertia: Mat3, center_of_mass: Vec3) -> Vec3 {
        let mut impact = Impact::default();
        (impact.point, impact.normal, impact.speed) = (self.point, -self.direction, self.speed);
        impact.impulse(self.mass, inverse_mass, inverse_inertia, center_of_mass)
    }
}

//! A mover's push on the ground, for a physics engine to act on.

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
        let lever = (self.point - center_of_mass).cross(self.direction);
        let give = self.mass.recip() + inverse_mass + lever.dot(inverse_inertia * lever);
        Some(self.direction * (self.speed / give)).filter(|it| it.is_finite()).unwrap_or_default()
    }
}

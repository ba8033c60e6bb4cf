//! What a mover reports of something that it met.

use glam::{Mat3, Vec3};

use super::BodyId;

/// A walker's or a racer's touch of the ground, a wall or a ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// What it touched.
    pub body: BodyId,
    /// Where.
    pub point: Vec3,
    /// The unit direction in which the mover was pushed.
    pub normal: Vec3,
    /// How fast the two were closing, in m/s.
    pub speed: f32,
}

impl Impact {
    /// The impulse on a physics engine's body, in N·s, that stops it and a mover of this `mass` from
    /// closing. The body's `inverse_inertia` is in world axes, about its `center_of_mass`.
    pub fn impulse(
        &self,
        mass: f32,
        inverse_mass: f32,
        inverse_inertia: Mat3,
        center_of_mass: Vec3,
    ) -> Vec3 {
        let lever = (self.point - center_of_mass).cross(self.normal);
        let tolerance = mass.recip() + inverse_mass + lever.dot(inverse_inertia * lever);
        Some(self.normal * (-self.speed / tolerance))
            .filter(|it| it.is_finite())
            .unwrap_or_default()
    }
}

//! What a mode can ask about the world round the capsule. Nothing here moves it.

use glam::Vec3;

use super::Motor;
use crate::geometry::Ray;
use crate::surface::{BodyId, Hit, Terrain, Water};

impl Motor<'_> {
    /// What would first stop the capsule, if it began `offset` from where it is and moved by `travel`.
    pub fn sweep(&mut self, offset: Vec3, travel: Vec3) -> Option<Hit> {
        let block = self.room.sweep(self.hull().moved(offset), travel)?;
        Some(block.contact.hit(block.share * travel.length()))
    }

    /// All that is within `reach` metres of the capsule, nearest first. A distance is the gap.
    pub fn contacts(&mut self, reach: f32) -> impl Iterator<Item = Hit> {
        self.room.touch(self.hull(), reach);
        self.room.contacts().iter().map(|contact| contact.hit(contact.gap))
    }

    /// The first thing on its layers that `ray` meets.
    pub fn cast_ray(&self, ray: Ray) -> Option<Hit> {
        self.room.cast(ray)
    }

    /// The water that the centre of its lower end is in. The depth is that of its feet.
    pub fn water(&self) -> Option<Water> {
        let (state, layers) = (&*self.state, self.config.layers);
        let water = self.context.surface.water(state.center, self.up(), layers)?;
        Some(Water::new(water.body, water.depth + state.radius))
    }

    /// What `body` does to the movers on it.
    #[inline]
    pub fn terrain(&self, body: BodyId) -> Terrain {
        self.room.terrain(body)
    }

    /// Whether a plane with this unit normal is level enough to stand on.
    #[inline]
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up()) >= self.min_ground_cosine
    }
}

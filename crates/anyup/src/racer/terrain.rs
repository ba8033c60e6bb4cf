//! What the ground does to a racer: boost pads, slow ground and damage.

use glam::Vec3;

use super::ride::Footing;
use super::{Racer, Tick};
use crate::frame::ease;
use crate::geometry::Ray;
use crate::surface::Terrain;

impl Racer {
    /// Applies `seconds` on the terrain that it has passed over since `start`.
    pub(super) fn feel_terrain(
        &mut self,
        footing: &Footing,
        start: Vec3,
        seconds: f32,
        tick: &mut Tick,
    ) {
        let terrain = self.mean_terrain(footing, start, tick);
        if !terrain.affects_racers() {
            return;
        }
        self.velocity += self.frame.forward() * (terrain.boost * seconds);
        self.velocity *= 1.0 - ease(terrain.slow, seconds);
        let damage = (terrain.damage * seconds).min(self.health);
        self.health -= damage;
        tick.events.on_pad |= terrain.boost > 0.0;
        tick.events.damage += damage;
        tick.events.wrecked |= damage > 0.0 && self.health <= 0.0;
    }

    /// A pad may be shorter than a stride, and may lie flush with a plain deck or on it.
    fn mean_terrain(&self, footing: &Footing, start: Vec3, tick: &Tick) -> Terrain {
        /// Enough to find a pad's ends to a quarter of a hover height, in the longest stride.
        const SAMPLES: u8 = 32;
        let (surface, pieces) = (tick.context.surface, tick.nearby.pieces());
        let own = surface.terrain(footing.body);
        let mut bodies = pieces.chunk_by(|a, b| a.id.body == b.id.body).map(|run| run[0].id.body);
        if bodies.all(|body| body == footing.body || surface.terrain(body) == own) {
            return own;
        }
        let (mut mean, share) = (Terrain::default(), 1.0 / f32::from(SAMPLES));
        let reach = footing.clearance + tick.config.overhang();
        for sample in 0..SAMPLES {
            let centre = start.lerp(self.position, (f32::from(sample) + 0.5) * share);
            let ray = Ray::new(centre, -self.frame.up(), reach);
            let under = pieces.iter().filter_map(|piece| {
                let (distance, terrain) =
                    (piece.cast(ray)?.distance, surface.terrain(piece.id.body));
                let favour = if terrain.affects_racers() { Terrain::FLUSH } else { 0.0 };
                Some((distance - favour, terrain))
            });
            let terrain = under.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(own, |(_, top)| top);
            mean.boost += terrain.boost * share;
            mean.slow += terrain.slow * share;
            mean.damage += terrain.damage * share;
        }
        mean
    }
}

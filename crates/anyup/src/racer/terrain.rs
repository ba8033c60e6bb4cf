//! What the ground does to a racer: boost pads, slow ground, damage, pit lanes and water.

use glam::Vec3;

use super::ride::Footing;
use super::{Racer, Tick};
use crate::frame::ease;
use crate::geometry::Ray;
use crate::surface::{BodyId, Terrain};

impl Racer {
    /// Applies `seconds` on the terrain that it has passed over since `start`.
    pub(super) fn apply_terrain(
        &mut self,
        footing: &Footing,
        start: Vec3,
        seconds: f32,
        tick: &mut Tick,
    ) {
        /// Enough to find a pad's ends to a quarter of a hover height, in the longest stride.
        const SAMPLES: u8 = 32;
        let (surface, pieces) = (tick.context.surface, tick.nearby.pieces());
        let mut bodies = pieces.chunk_by(|a, b| a.id.body == b.id.body).map(|run| run[0].id.body);
        let own = surface.terrain(footing.body);
        if bodies.all(|body| body == footing.body || surface.terrain(body) == own) {
            return self.apply_body(footing.body, &own, seconds, tick);
        }
        // A pad may be shorter than a stride, and may lie flush with a plain deck or on it.
        let share = 1.0 / f32::from(SAMPLES);
        for sample in 0..SAMPLES {
            let centre = start.lerp(self.position, (f32::from(sample) + 0.5) * share);
            let body = self.body_under(centre, footing, tick);
            self.apply_body(body, &surface.terrain(body), seconds * share, tick);
        }
    }

    fn body_under(&self, centre: Vec3, footing: &Footing, tick: &Tick) -> BodyId {
        let ray = Ray::new(centre, -self.frame.up(), footing.clearance + tick.config.overhang());
        let under = tick.nearby.pieces().iter().filter_map(|piece| {
            let (distance, body) = (piece.cast(ray)?.distance, piece.id.body);
            let is_patch = is_patch(&tick.context.surface.terrain(body));
            Some((distance - if is_patch { Terrain::FLUSH } else { 0.0 }, body))
        });
        under.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(footing.body, |(_, top)| top)
    }

    fn apply_body(&mut self, body: BodyId, terrain: &Terrain, seconds: f32, tick: &mut Tick) {
        self.effects.patch = is_patch(terrain).then_some(body);
        if !terrain.affects_racers() {
            return;
        }
        self.velocity += self.frame.forward() * (terrain.boost * seconds);
        self.velocity *= 1.0 - ease(terrain.slow, seconds);
        self.boost_left = (self.boost_left + terrain.recharge * seconds).min(1.0);
        if self.health > 0.0 {
            self.health = (self.health + terrain.repair * seconds).min(1.0);
        }
        let damage = (terrain.damage * seconds).min(self.health);
        self.health -= damage;
        tick.events.on_pad |= terrain.boost > 0.0;
        tick.events.damage += damage;
        tick.events.wrecked |= damage > 0.0 && self.health <= 0.0;
    }

    /// Slows it while its centre is under water.
    pub(super) fn apply_water_drag(&mut self, tick: &mut Tick) {
        let (config, context) = (tick.config, tick.context);
        if context.surface.water(self.position, self.frame.up(), config.layers).is_some() {
            self.velocity *= 1.0 - ease(config.water_drag, context.dt);
            tick.events.in_water = true;
        }
    }
}

fn is_patch(terrain: &Terrain) -> bool {
    terrain.affects_racers() || terrain.ground_tag != 0
}

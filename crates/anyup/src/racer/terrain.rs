//! What the ground does to a racer: boost pads, slow ground and damage.

use super::ride::Footing;
use super::{Racer, Tick};
use crate::frame::ease;
use crate::surface::Terrain;

impl Racer {
    /// Applies `seconds` on the terrain under it.
    pub(super) fn feel_terrain(&mut self, footing: &Footing, seconds: f32, tick: &mut Tick) {
        let terrain = self.terrain(footing, tick);
        if terrain == Terrain::default() {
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

    /// That of its deck, or of a marked body that lies flush with a plain deck.
    fn terrain(&self, footing: &Footing, tick: &Tick) -> Terrain {
        let surface = tick.context.surface;
        let own = surface.terrain(footing.body);
        if own != Terrain::default() {
            return own;
        }
        let foot = self.position - self.frame.up() * footing.clearance;
        let mut others = tick.nearby.pieces().iter().filter(|piece| piece.id.body != footing.body);
        others.find_map(|piece| Terrain::marked(surface, piece, foot)).unwrap_or(own)
    }
}

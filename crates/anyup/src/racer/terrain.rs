//! What the ground does to a racer: boost pads, slow ground and damage.

use super::deck::{Deck, Probe};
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
        /// A pad this far under the deck, in hover heights, still counts as lying on it.
        const FLUSH: f32 = 0.02;
        let (surface, config, pieces) = (tick.context.surface, tick.config, tick.nearby.pieces());
        let own = surface.terrain(footing.body);
        if own != Terrain::default() || pieces.iter().all(|piece| piece.id.body == footing.body) {
            return own;
        }
        let accept = |deck: &Deck| surface.terrain(deck.body) != own;
        let reach = footing.clearance + FLUSH * config.hover_height;
        let pad = Probe { pieces, config, centre: self.position, reach, accept };
        pad.deck(self.frame.up()).map_or(own, |deck| surface.terrain(deck.body))
    }
}

//! Finding a racer's bodies again after a load, when their ids may have changed.

use glam::Vec3;

use super::{Racer, RacerConfig, Tick};
use crate::geometry::{Aabb, Capsule};
use crate::surface::{Piece, Trail};
use crate::{Context, Scratch};

impl Racer {
    /// Fits a loaded racer to a world whose bodies may have other ids than when it was saved. It
    /// stays where it is, and takes the deck that is under it, or flies if there is none. A racer
    /// whose deck is as it was is not changed.
    pub fn resume(&mut self, config: &RacerConfig, context: &Context) {
        self.overrun = self.overrun.and_then(|trail| resumed(trail, config, context));
        let Some(mut footing) = self.footing else { return };
        let scratch = &mut Scratch::default();
        let tick = &mut Tick::new(self, config, context, scratch);
        // The bodies may be a tick ahead of the racer, so it is also sought where they would take
        // it.
        let (foot, reach) = (self.plane_of(&footing).point, 2.0 * config.hover_height);
        let carried = context.surface.motion(footing.body).map_or(foot, |it| it.carry(foot));
        self.gather(Aabb::of([foot, carried]).grown(reach), tick);
        let gap = |piece: &Piece, foot: Vec3| piece.approach(Capsule::sphere(foot, 0.0)).gap;
        let pieces = tick.nearby.pieces().iter();
        let own = pieces.clone().filter(|piece| piece.id.body == footing.body);
        let own = own.map(|piece| gap(piece, foot).min(gap(piece, carried))).fold(reach, f32::min);
        let nearest = pieces.map(|piece| (gap(piece, foot), piece.id.body));
        match nearest.filter(|(gap, _)| *gap < reach).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((gap, body)) if own >= reach.min(gap + config.overhang()) => {
                (footing.body, footing.carried) = (body, tick.velocity_of(body, self.position));
                (self.footing, self.effects.patch) = (Some(footing), None);
            }
            None if own >= reach => self.take_off(),
            _ => {}
        }
    }
}

/// `trail` on the body that is there now. Its own id stands while that body is still beside it.
fn resumed(trail: Trail, config: &RacerConfig, context: &Context) -> Option<Trail> {
    let (surface, reach) = (context.surface, config.core());
    let carried = trail.carried(surface).unwrap_or(trail).point;
    let mut is_own = false;
    surface.pieces(Aabb::of([trail.point, carried]).grown(reach), config.layers, &mut |piece| {
        is_own |= piece.id.body == trail.body;
    });
    let nearest = || Some(surface.nearest(trail.point, config.size(), config.layers)?.piece.body);
    Some(Trail { body: if is_own { trail.body } else { nearest()? }, ..trail })
}

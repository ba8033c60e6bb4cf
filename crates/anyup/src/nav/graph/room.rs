//! Whether the walker's body fits in a place, as far as that can be told without a trial.

use glam::Vec3;

use super::Graph;
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, ClosestPoint};
use crate::nav::ground_point::GroundPoint;
use crate::surface::{Form, Piece, Surface};
use crate::walker::Up;

impl Graph {
    pub(super) fn has_room_for(&self, body: Capsule) -> bool {
        let mut has_room = true;
        self.surface.pieces_near(body, self.profile.config.layers, &mut |piece| {
            has_room = has_room
                && (piece.approach(body).gap >= 0.0 || self.surface.terrain(piece.id.body).one_way);
        });
        has_room
    }

    /// `spot`, moved out of the walls that a walker there would be in, unless they wedge it. A real
    /// walker would take far longer to find that out.
    pub(super) fn make_room(&mut self, mut spot: GroundPoint) -> Option<GroundPoint> {
        /// Enough pushes for a corner, and a last look.
        const LOOKS: usize = 4;
        /// What faces down by more than this cosine is a roof, which no level push gets out of.
        const ROOF: f32 = 0.9;
        let config = self.profile.config;
        // One that clings leans away from a wall instead.
        if config.up == Up::Surface {
            return Some(spot);
        }
        for _ in 0..LOOKS {
            let trunk = spot.trunk(&config, config.radius);
            self.tally.look_at(trunk.bounds());
            let Some(wall) = self.deepest_wall(trunk, spot.up) else { return Some(spot) };
            let way = self.profile.turned_in(flatten(wall.normal, spot.up).normalize_or_zero());
            let share = Some(wall.normal.dot(way)).filter(|it| it * it > 1.0 - ROOF * ROOF)?;
            spot.point -= way * (wall.gap / share);
        }
        None
    }

    /// The solid piece that `body` is deepest in, apart from ground that it could be lifted out of.
    fn deepest_wall(&self, body: Capsule, up: Vec3) -> Option<ClosestPoint> {
        /// An overlap of this share of the radius is left to the walker.
        const SLIGHT: f32 = 0.1;
        /// What faces up by a higher cosine may be ground.
        const GROUND: f32 = 0.5;
        let mut deepest: Option<(ClosestPoint, Piece)> = None;
        self.surface.pieces_near(body, self.profile.config.layers, &mut |piece| {
            let contact = piece.approach(body);
            if contact.gap < -SLIGHT * body.radius
                && contact.normal.dot(up) < GROUND
                && deepest.is_none_or(|(it, other)| (contact.gap, piece.id) < (it.gap, other.id))
                && !self.surface.terrain(piece.id.body).one_way
            {
                deepest = Some((contact, piece));
            }
        });
        deepest.map(|(contact, piece)| out_by_the_front(contact, &piece, body.radius))
    }
}

/// The `contact` of a body of this `radius`, turned to lead out through the front of `piece` if the
/// body's axis is only just behind that. Then every line of the lattice puts a node against a wall.
fn out_by_the_front(contact: ClosestPoint, piece: &Piece, radius: f32) -> ClosestPoint {
    /// From further behind, in radii, the node would be moved too far from its sample.
    const BEHIND: f32 = 0.25;
    let (Form::Facet(facet), depth) = (&piece.form, radius + contact.gap) else { return contact };
    match facet.triangle.normal.dot(contact.normal) < 0.0 && depth < BEHIND * radius {
        true => ClosestPoint { normal: -contact.normal, gap: -radius - depth, ..contact },
        false => contact,
    }
}

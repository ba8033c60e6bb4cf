//! How far a camera can go from its target before something is in the way.

use glam::Vec3;

use crate::frame::{Pose, ease};
use crate::geometry::{Capsule, Ray};
use crate::surface::{Layers, Surface};

/// The share of its length that a boom is out to after `dt` seconds, if it was out to `share` and
/// has `clear` free now. It comes in at once, and eases back out at `return_rate` per second.
pub(super) fn next_share(share: f32, clear: f32, return_rate: f32, dt: f32) -> f32 {
    clear.min(share + (1.0 - share) * ease(return_rate, dt))
}

/// A ball on an arm, which stops at what is wide and passes what is thin.
#[derive(Clone, Copy)]
pub(super) struct Boom<'a> {
    pub(super) surface: &'a dyn Surface,
    pub(super) layers: Layers,
    /// Where the arm starts, with the axes of the target.
    pub(super) root: Pose,
    /// The radius of the ball.
    pub(super) clearance: f32,
    /// It passes things that are thinner than this.
    pub(super) thin: f32,
}

impl Boom<'_> {
    /// The share of `arm`, a world vector, that is clear.
    pub(super) fn clear_share(&self, arm: Vec3) -> f32 {
        match self.surface.sweep(self.ball(), arm, self.layers) {
            None => 1.0,
            Some(hit) if self.is_thin_at(hit.point) => self.share_past_thin_things(arm),
            Some(hit) => hit.distance / arm.length().max(f32::MIN_POSITIVE),
        }
    }

    fn ball(&self) -> Capsule {
        Capsule::sphere(self.root.position, self.clearance)
    }

    /// The share of `arm` that is clear of all but thin things. Each piece is judged where the arm
    /// comes nearest to it, since the ball may first touch a large thing at a tip, which is thin.
    fn share_past_thin_things(&self, arm: Vec3) -> f32 {
        let way = Capsule::new(self.root.position, self.root.position + arm, self.clearance);
        let mut clear = 1.0;
        self.surface.pieces_near(way, self.layers, &mut |piece| {
            if let Some(touch) = piece.sweep(self.ball(), arm, clear)
                && !self.is_thin_at(piece.approach(way).point)
            {
                clear = touch.share;
            }
        });
        clear
    }

    /// Whether what lies at `point` is as thin as a pole that runs along an axis of the target, or
    /// halfway between two axes.
    fn is_thin_at(&self, point: Vec3) -> bool {
        let (up, right, back) = (Vec3::Y, Vec3::X, Vec3::Z);
        let fits = |along: Vec3, across: Vec3| {
            let [along, across] = [along.normalize(), across].map(|axis| self.root.vector(axis));
            self.is_thin_along(point, [across, along.cross(across), along])
        };
        self.thin > 0.0
            && [(up, right, back), (right, back, up), (back, up, right)]
                .into_iter()
                .any(|(a, b, c)| fits(a, c) || fits(a + b, c) || fits(a - b, c))
    }

    /// Casts rays along the diagonals of four sides of a cube round `centre`. Any wide surface
    /// through the centre crosses one of them. A pole along the last of `axes` crosses none.
    fn is_thin_along(&self, centre: Vec3, axes: [Vec3; 3]) -> bool {
        let [x, y, along] = axes.map(|axis| axis * self.thin);
        let edges = [x + y, y - x, -x - y, x - y];
        (0..4).all(|side| {
            [along, -along].into_iter().all(|end| {
                let (from, to) = (edges[side] + end, edges[(side + 1) % 4] - end);
                let ray = Ray::new(centre + from, (to - from).normalize(), from.distance(to));
                self.surface.cast_ray(ray, self.layers).is_none()
            })
        })
    }
}

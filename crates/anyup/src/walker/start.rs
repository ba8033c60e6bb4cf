//! Putting a walker in the world.

use glam::Vec3;

use super::tick::radius_of;
use super::{Walker, WalkerConfig};
use crate::frame::Frame;
use crate::geometry::Ray;
use crate::surface::{Hit, Layers};
use crate::{Context, Scratch};

impl Walker {
    /// A walker with its feet at `feet`, upright in the gravity there, and facing as near to
    /// `facing` as that allows. If it is inside something it is moved out, and if it is on the
    /// ground it is grounded at once.
    pub fn new(feet: Vec3, facing: Vec3, config: &WalkerConfig, context: &Context) -> Self {
        let feet = if feet.length_squared().is_finite() { feet } else { Vec3::ZERO };
        let radius = radius_of(config);
        let up_at = |point: Vec3| context.gravity.pull(point, None).up();
        let (feet, guess) = match ground_over(feet, radius, config, context) {
            Some(ground) => (ground.point, up_at(ground.point)),
            None => (feet, up_at(feet)),
        };
        // Gravity is felt at the centre, and where that is depends on which way is up.
        let guess = guess.unwrap_or(Frame::default().up());
        let up = up_at(feet + guess * radius).unwrap_or(guess);
        let course = Frame::new(up, config.ring_normal().map_or(facing, |normal| -normal));
        let mut walker = Self::afloat(feet + up * radius, radius, course);
        if config.ring_normal().is_some() {
            walker.yaw = course.angle_to(facing.normalize_or(course.right()));
        }
        walker.attempt(config, context, &mut Scratch::default(), |tick| tick.arrive());
        walker.last_center = walker.center;
        walker.moves.was_grounded = walker.is_grounded();
        walker
    }

    /// Puts it somewhere else, at rest, as [`new`](Self::new) does. A held button stays held.
    pub fn teleport(&mut self, feet: Vec3, facing: Vec3, config: &WalkerConfig, context: &Context) {
        let buttons = self.moves.buttons;
        *self = Self::new(feet, facing, config, context);
        self.moves.buttons = buttons;
    }
}

/// The ground that `feet` are just under, and were meant to be on. Surface gravity pulls from both
/// sides, so there it would stand upside down.
fn ground_over(feet: Vec3, radius: f32, config: &WalkerConfig, context: &Context) -> Option<Hit> {
    /// Feet may be behind any mesh by this share of the radius.
    const SUNK: f32 = 0.125;
    /// Deeper than that, the mesh must be level to within this cosine, and closed.
    const LEVEL: f32 = 0.7;
    let (surface, layers) = (context.surface, config.layers);
    let hit = surface.nearest(feet, 0.5 * config.height, layers).filter(|hit| hit.from_behind)?;
    let facing_up = -context.gravity.pull(hit.point, None).up()?.dot(hit.face_normal);
    match hit.distance <= SUNK * radius {
        true => facing_up > 0.0,
        false => facing_up > LEVEL && is_closed_behind(hit, feet, context, layers),
    }
    .then_some(hit)
}

/// Whether the mesh whose back `point` is `near` also lies across the way from there, back first.
pub(super) fn is_closed_behind(near: Hit, point: Vec3, context: &Context, layers: Layers) -> bool {
    let far = context.surface.cast_ray(Ray::new(point, near.normal, f32::MAX), layers);
    far.is_some_and(|far| far.from_behind && far.piece.body == near.piece.body)
}

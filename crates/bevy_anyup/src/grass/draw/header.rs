//! What the shaders need to know of a lawn besides its blades.

use anyup::grass::{Eye, Lawn, Wind};
use bevy::math::Affine3A;
use bevy::prelude::*;

use super::GrassLook;
use super::eyes::MOST_EYES;

/// The texels that `lawn.wgsl` reads, which says what each one is.
pub(super) type Header = [[f32; 4]; TEXELS];

pub(super) const TEXELS: usize = 9 + 2 * MOST_EYES;

/// A lawn in one frame. Places and directions are in its own frame.
pub(super) struct LawnFrame<'a> {
    pub(super) lawn: &'a Lawn,
    pub(super) look: &'a GrassLook,
    pub(super) eyes: &'a [Eye],
    pub(super) detail_distance: f32,
    /// In m/s.
    pub(super) wind: Vec3,
    /// How far the wind has blown, in metres.
    pub(super) travel: f64,
    /// How much of the ground far grass hides, from 0 to 1.
    pub(super) cover: f32,
    /// From the frame of the mesh that the ground is drawn with.
    pub(super) from_ground: Affine3A,
}

impl LawnFrame<'_> {
    pub(super) fn header(&self) -> Header {
        let Self { look, wind, .. } = *self;
        let linear = |color: Color| color.to_linear().to_vec3();
        let max_tilt = self.lawn.config().max_tilt.to_radians().sin();
        let sway = (look.sway * wind.length() / 10.0).min(60.0).to_radians();
        let travel = (self.travel % Wind::PERIOD) as f32;
        let from_ground = Mat4::from(self.from_ground);
        let shared = [
            vec4(self.eyes.len() as f32, self.detail_distance, max_tilt, self.cover),
            linear(look.root_color).extend(look.color_spread),
            linear(look.tip_color).extend(look.width),
            linear(look.dry_color).extend(look.droop.to_radians()),
            wind.normalize_or_zero().extend(sway),
            vec4(travel, look.suppleness, look.softness, look.from_ground.clamp(0.0, 1.0)),
            from_ground.row(0),
            from_ground.row(1),
            from_ground.row(2),
        ];
        let eye = |eye: &Eye| [eye.position.extend(eye.radius), eye.direction.extend(eye.nearest)];
        let mut texels = shared.into_iter().chain(self.eyes.iter().flat_map(eye));
        std::array::from_fn(|_| texels.next().unwrap_or_default().to_array())
    }
}

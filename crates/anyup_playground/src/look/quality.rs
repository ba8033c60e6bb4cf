//! How much drawing the graphics driver is given.

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy_anyup::prelude::*;

/// How finely grass and shadows are drawn. The simulation is the same at either.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Quality {
    /// Thinner grass that casts no shadow, and coarse shadows
    Low,
    /// All of it
    High,
}

impl FromWorld for Quality {
    /// Low for a driver that draws with the CPU, such as Mesa's llvmpipe.
    fn from_world(world: &mut World) -> Self {
        // Bevy does not export the type of `device_type`.
        let is_software = |info: &RenderAdapterInfo| format!("{:?}", info.device_type) == "Cpu";
        if world.get_resource().is_some_and(is_software) { Self::Low } else { Self::High }
    }
}

impl Quality {
    pub(super) fn limit(self, look: GrassLook) -> GrassLook {
        let detail_distance = look.detail_distance / 3.0;
        match self {
            Self::High => look,
            Self::Low if look.shape != GrassShape::Blade => look,
            Self::Low => look.with_casts_shadows(false).with_detail_distance(detail_distance),
        }
    }

    pub(super) fn shadow_cascades(self) -> usize {
        if self == Self::High { 3 } else { 1 }
    }
}

//! Grass on any [`Ground`](crate::Ground), which walkers and racers part by themselves.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_anyup::prelude::*;
//! fn sow(mut commands: Commands) {
//!     commands.spawn((Ground::sphere(10.0), Grass(GrassConfig::meadow())));
//!     commands.spawn((GrassBender::sphere(0.5), Transform::from_xyz(0.0, -10.5, 0.0)));
//! }
//! ```

mod bend;
mod bender;
mod cuts;
#[cfg(feature = "render")]
mod draw;
mod growth;
mod query;
mod sow;
mod state;
mod surroundings;
mod tilt;

pub use anyup::grass::{Blade, Clipping, Cut, GrassConfig, Growth, Gust, Harvest, Spot};
pub use bender::GrassBender;
pub use cuts::GrassCuts;
#[cfg(feature = "render")]
pub use draw::{GrassGround, GrassLook, GrassMaterial, GrassMaterialPlugin, GrassShape, GrassWind};
pub use growth::GrassGrowth;
pub use query::{GrassCutter, GrassHarvested, GrassQuery};
pub use sow::Grass;
pub use state::GrassState;
pub use tilt::TiltsWithGrass;

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::{AnyupSystems, AnyupTick};

/// Sows at once each lawn that is yet to be sown.
#[cfg(feature = "scene")]
pub(crate) fn sowing() -> ScheduleConfigs<ScheduleSystem> {
    tending::<true>()
}

fn tending<const AT_ONCE: bool>() -> ScheduleConfigs<ScheduleSystem> {
    (sow::clear, sow::sow::<AT_ONCE>, sow::sprout, surroundings::survey, state::follow_cuts).chain()
}

pub(crate) struct GrassPlugin {
    pub(crate) schedule: Interned<dyn ScheduleLabel>,
}

impl Plugin for GrassPlugin {
    fn build(&self, app: &mut App) {
        let any_lawn = || any_with_component::<GrassState>.or_else(any_with_component::<Grass>);
        let prepare = tending::<false>().after(AnyupSystems::Prepare);
        let step = (bend::gather, bend::step, tilt::follow).chain();
        app.add_message::<GrassHarvested>().init_resource::<surroundings::Layout>();
        app.init_resource::<bend::Benders>().add_systems(
            self.schedule,
            (
                prepare.before(AnyupSystems::Steer).in_set(AnyupTick).run_if(any_lawn()),
                step.in_set(AnyupSystems::Grass).run_if(any_lawn()),
            ),
        );
        app.register_type::<(Grass, GrassGrowth, GrassCuts, GrassBender, TiltsWithGrass)>();
        #[cfg(feature = "render")]
        app.add_plugins(draw::plugin);
    }
}

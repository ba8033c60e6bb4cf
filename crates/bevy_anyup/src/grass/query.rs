//! Asking about, and cutting, every lawn at once. Points are in world space.

use anyup::grass::{Blade, Cut, Harvest, Rustle};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bend::Benders;
use super::{GrassCuts, GrassState};
use crate::StableId;

/// Asks about the grass of every lawn, as of the last tick. In a game that rolls back, ask after
/// [`AnyupSystems::Steer`](crate::AnyupSystems::Steer), by when the lawns have gone back too.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn listen(grass: GrassQuery, guard: Single<&Transform, With<Walker>>) {
///     for (entity, rustle) in grass.rustles(guard.translation, 8.0) {
///         info!("{entity} is in the grass, at {} m/s", rustle.speed);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct GrassQuery<'w, 's> {
    lawns: Query<'w, 's, (&'static GrassState, &'static StableId)>,
    benders: Res<'w, Benders>,
}

impl GrassQuery<'_, '_> {
    /// The mean length of the blades within `radius` metres of `point`, in the lawn where that is
    /// greatest, in metres. It is 0 where no grass grows.
    pub fn height_at(&self, point: Vec3, radius: f32) -> f32 {
        self.lawns.iter().map(|(lawn, _)| lawn.height_at(point, radius)).fold(0.0, f32::max)
    }

    /// The blade whose root is nearest to `point`, if one is within `reach` metres.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Blade> {
        let found =
            self.lawns.iter().filter_map(|(lawn, id)| Some((lawn.nearest(point, reach)?, id)));
        let order = |(blade, id): &(Blade, &StableId)| (blade.root.distance(point).to_bits(), **id);
        found.min_by_key(order).map(|(blade, _)| blade)
    }

    /// Whoever moves through standing grass within `radius` metres of `point`, once for each lawn
    /// that they stir. In a game that rolls back, ask after
    /// [`AnyupSystems::Grass`](crate::AnyupSystems::Grass).
    pub fn rustles(&self, point: Vec3, radius: f32) -> impl Iterator<Item = (Entity, Rustle)> {
        let rustles = self.lawns.iter().flat_map(move |(lawn, _)| lawn.rustles(point, radius));
        rustles.filter_map(|rustle| Some((self.benders.owners.get(rustle.bender)?.entity, rustle)))
    }
}

/// Cuts the grass of every lawn.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn swing(mut grass: GrassCutter, hero: Single<&Transform, With<Walker>>) {
///     let knees = hero.translation + hero.up() * 0.2;
///     let harvest = grass.cut(Cut::arc(knees, *hero.up(), *hero.forward(), 1.8, 150.0));
///     info!("{} blades cut", harvest.blades);
/// }
/// ```
#[derive(SystemParam)]
pub struct GrassCutter<'w, 's> {
    lawns: Query<'w, 's, (&'static mut GrassState, &'static mut GrassCuts, &'static StableId)>,
}

impl GrassCutter<'_, '_> {
    /// Cuts at once, and says how much that took.
    pub fn cut(&mut self, cut: Cut) -> Harvest {
        let reap = |(mut lawn, mut cuts, _): (Mut<GrassState>, Mut<GrassCuts>, _)| {
            lawn.follow(&cuts);
            let harvest = lawn.cut(cut);
            lawn.record(&mut cuts);
            harvest
        };
        self.lawns.iter_mut().sort::<&StableId>().map(reap).sum()
    }
}

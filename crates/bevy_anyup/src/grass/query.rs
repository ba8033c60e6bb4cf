//! Asking about, and cutting, every lawn at once. Points are in world space.

use anyup::grass::{Blade, Clipping, Cut, Gust, Harvest, Rustle};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bend::Benders;
use super::surroundings::Surroundings;
use super::{GrassCuts, GrassState};
use crate::StableId;

/// At most this many clippings of a lawn wait to be drawn.
const MOST_CLIPPINGS: usize = 4096;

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

    /// Whether some blade within `radius` metres of `point` may be bent. It is far quicker than a
    /// search for blades.
    pub fn is_stirred(&self, point: Vec3, radius: f32) -> bool {
        self.lawns.iter().any(|(lawn, _)| lawn.is_stirred(point, radius))
    }

    /// Whoever moves through standing grass within `radius` metres of `point`, once for each lawn
    /// that they stir. In a game that rolls back, ask after
    /// [`AnyupSystems::Grass`](crate::AnyupSystems::Grass).
    pub fn rustles(&self, point: Vec3, radius: f32) -> impl Iterator<Item = (Entity, Rustle)> {
        let rustles = self.lawns.iter().flat_map(move |(lawn, _)| lawn.rustles(point, radius));
        rustles.filter_map(|rustle| Some((self.benders.owners.get(rustle.bender)?.entity, rustle)))
    }
}

/// A cut took some grass from a lawn. Read these to drop loot or to play a sound.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GrassHarvested {
    /// The entity that the grass grew on.
    pub lawn: Entity,
    /// How much fell, and where.
    pub harvest: Harvest,
}

/// Cuts the grass of every lawn, and blows on it.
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
    lawns: Query<'w, 's, Mowable>,
    around: Surroundings<'w, 's>,
    commands: Commands<'w, 's>,
}

type Mowable = (Entity, &'static mut GrassState, &'static mut GrassCuts, &'static StableId);

impl GrassCutter<'_, '_> {
    /// Cuts at once, and says how much that took and where.
    pub fn cut(&mut self, cut: Cut) -> Harvest {
        self.cut_with(cut, |_| {})
    }

    /// Like [`cut`](Self::cut), and hands `clip` the top of each blade that it takes.
    pub fn cut_with(&mut self, cut: Cut, mut clip: impl FnMut(Clipping)) -> Harvest {
        let mut harvests = Vec::new();
        for (entity, state, mut cuts, _) in self.lawns.iter_mut().sort::<&StableId>() {
            let state = state.into_inner();
            state.follow(&cuts);
            let GrassState { lawn, clippings, .. } = state;
            let throw = |clipping| {
                clippings.extend((clippings.len() < MOST_CLIPPINGS).then_some(clipping));
                clip(clipping);
            };
            let harvest = self.around.with_garden(|garden| garden.cut(lawn, cut, throw));
            state.record(&mut cuts);
            if harvest.blades > 0 {
                self.commands.write_message(GrassHarvested { lawn: entity, harvest });
                harvests.push(harvest);
            }
        }
        harvests.into_iter().sum()
    }

    /// Starts a gust or a blast.
    pub fn blow(&mut self, gust: Gust) {
        self.lawns.iter_mut().for_each(|(_, mut lawn, ..)| lawn.blow(gust));
    }
}

//! Finds the few entities that have changed among many that have not.

use bevy::ecs::change_detection::{ContiguousRef, Tick};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::ArchetypeFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// How many entities are passed over at once if none of them has changed.
const BLOCK: usize = 256;

/// Lets disabled entities into a query. Unlike `Allow`, it can filter whole tables.
pub(crate) type EvenDisabled = Or<(With<Disabled>, Without<Disabled>)>;

/// The entities that a query with the filters `Changed<C>` and `F` would give.
///
/// That filter takes a few nanoseconds for each entity, which adds up over a level's scenery. This
/// reads each table's change ticks as one array.
#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's, C: Component, F: ArchetypeFilter + 'static = ()> {
    all: Query<'w, 's, (Entity, Ref<'static, C>), F>,
}

impl<C: Component, F: ArchetypeFilter> Changes<'_, '_, C, F> {
    /// Adds them to `found`.
    pub(crate) fn find(&self, found: &mut impl Extend<Entity>) {
        match self.all.contiguous_iter() {
            Ok(tables) => tables.for_each(|(entities, column)| scan(entities, &column, found)),
            // The game disables entities by a component of its own that is not kept in tables.
            Err(_) => {
                found.extend(self.all.iter().filter(|(_, it)| it.is_changed()).map(|(it, _)| it))
            }
        }
    }
}

fn scan<C>(entities: &[Entity], column: &ContiguousRef<C>, found: &mut impl Extend<Entity>) {
    let (last_run, now) = (column.last_run_tick(), column.this_run_tick());
    let blocks = entities.chunks(BLOCK).zip(column.changed_ticks_slice().chunks(BLOCK));
    for (entities, ticks) in blocks {
        if newest(ticks, now).is_newer_than(last_run, now) {
            let changed = entities.iter().zip(ticks).filter(|it| it.1.is_newer_than(last_run, now));
            found.extend(changed.map(|(entity, _)| *entity));
        }
    }
}

/// Ticks wrap round, so the newest is the one that is least behind `now`.
fn newest(ticks: &[Tick], now: Tick) -> Tick {
    let mut least_age = u32::MAX;
    for tick in ticks {
        let age = now.get().wrapping_sub(tick.get());
        least_age = if age < least_age { age } else { least_age };
    }
    Tick::new(now.get().wrapping_sub(least_age))
}

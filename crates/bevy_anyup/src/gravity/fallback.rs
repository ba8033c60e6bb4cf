//! What pulls where no field reaches.

use anyup::gravity::{Ambient, FieldConfig, Gravity};
use anyup::surface::Surface;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;

use crate::dirty::DirtyEntities;
use crate::index::{Fallback, Index};
use crate::{Placement, Walker};

/// The gravity, in m/s², wherever no [`GravityField`](super::GravityField) reaches.
///
/// Until the game sets it, it holds only while there is no field at all, so that the space between
/// planets is weightless. It is then 9.81 along -Y, or a physics engine's own gravity.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Default, Debug)]
#[type_path = "bevy_anyup::gravity"] // As saved scenes name it.
pub struct DefaultGravity(pub Vec3);

impl Default for DefaultGravity {
    fn default() -> Self {
        Self(Vec3::NEG_Y * FieldConfig::default().strength)
    }
}

/// The gravity of a physics engine, in m/s², if an adapter has given it.
#[derive(Resource, Default)]
pub(crate) struct EngineGravity(pub(crate) Option<Vec3>);

/// Notes whether the game has set `DefaultGravity`. Any write counts, even of the default value.
pub(crate) fn init(world: &mut World) {
    let is_set = world.contains_resource::<DefaultGravity>();
    let value = world.get_resource_or_init::<DefaultGravity>().0;
    let seen = world.increment_change_tick();
    world.init_resource::<EngineGravity>();
    let mut index = world.resource_mut::<Index>();
    index.fallback = Fallback { is_set, value, seen };
    index.fields.set_ambient(Ambient::UntilFirstField);
}

pub(crate) fn watch(
    (default, engine): (Option<Res<DefaultGravity>>, Res<EngineGravity>),
    (mut index, dirty): (ResMut<Index>, Res<DirtyEntities>),
    ticks: SystemChangeTick,
) {
    let (Fallback { is_set, value, seen }, now) = (index.fallback, ticks.this_run());
    index.fallback = default.map_or(Fallback { is_set: false, value, seen: now }, |default| {
        // A rollback writes it in every frame.
        let written = default.last_changed().is_newer_than(seen, now) && !dirty.rolled_back;
        Fallback { is_set: is_set || written || default.0 != value, value: default.0, seen: now }
    });
    let ambient = match engine.0 {
        _ if index.fallback.is_set => Ambient::Everywhere(index.fallback.value),
        Some(pull) if index.fields.iter().len() == 0 => Ambient::Everywhere(pull),
        _ => Ambient::UntilFirstField,
    };
    index.fields.set_ambient(ambient);
}

/// What [`warn_of_weightless`] remembers.
#[derive(Default)]
pub(crate) struct Warning {
    had_fields: bool,
    is_given: bool,
}

/// Looks at walkers as they start, and at all of them when the first field ends the plain gravity.
pub(crate) fn warn_of_weightless(
    index: Res<Index>,
    walkers: Query<(NameOrEntity, &Walker, &Placement), crate::mover::Awake>,
    mut warning: Local<Warning>,
) {
    let has_fields = index.fields.iter().len() > 0;
    let had_fields = std::mem::replace(&mut warning.had_fields, has_fields);
    if warning.is_given || index.fallback.is_set || !has_fields {
        return;
    }
    let mut starting =
        walkers.iter().filter(|(.., placement)| placement.teleported() || !had_fields);
    let weightless = starting.find(|(_, walker, placement)| {
        let feet = placement.pose().position;
        index.fields.pull(feet, None).field.is_none()
            && index.bodies.nearest(feet, walker.radius, walker.layers).is_some()
    });
    if let Some((name, ..)) = weightless {
        warning.is_given = true;
        warn!(
            "the walker {name} is on ground that no `GravityField` reaches, so nothing pulls it; \
             insert a `DefaultGravity`, or give that ground a field"
        );
    }
}

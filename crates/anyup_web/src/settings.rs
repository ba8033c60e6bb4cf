//! Listing, reading and changing settings.

use anyup::config::{Kind, Setting, Unit, Value};
use anyup::world::{Handle, SettingGroup, WorldError};

use crate::call::export;
use crate::failure::Result;
use crate::host::Host;
use crate::options::{Options, unknown};
use crate::wire::{List, Put, Word, camel_case};

export! {
    setting_groups();
    groups_of(thing);
    get(thing, name);
    set(thing, settings);
}

fn setting_groups(_: &mut Host) -> Result<impl Put> {
    Ok(List(SettingGroup::ALL.iter().map(|group| {
        let presets = List(group.presets.iter().map(|preset| preset.name));
        let settings = List(group.settings.iter().map(|setting| describe(group.prefix, setting)));
        (camel_case(group.name), group.prefix.trim_end_matches('_'), presets, settings)
    })))
}

fn describe(prefix: &str, setting: &Setting) -> impl Put + use<> {
    let (kind, choices): (_, &[&str]) = match setting.kind {
        Kind::Bool => ("boolean", &[]),
        Kind::Integer => ("integer", &[]),
        Kind::Layers => ("layers", &[]),
        Kind::Vector => ("vector", &[]),
        Kind::Choice(words) => ("choice", words),
        _ => ("number", &[]),
    };
    let key = format!("{prefix}{}", setting.name);
    let texts =
        (camel_case(&key), key, setting.help, setting.unit().map_or("", Unit::symbol), kind);
    let limits =
        setting.limits.clone().map_or((f32::NEG_INFINITY, f32::INFINITY), |it| it.into_inner());
    (
        texts,
        List(choices.iter().map(|word| camel_case(word))),
        setting.optional,
        limits,
        setting.default(),
    )
}

fn groups_of(host: &mut Host, thing: Handle) -> Result<impl Put> {
    Ok(List(host.world().settings(thing)?.into_iter().map(|group| camel_case(group.name))))
}

fn get(host: &mut Host, thing: Handle, name: Word) -> Result<Value> {
    match host.world().get(thing, name.as_str()) {
        Err(WorldError::NoSuchSetting { .. }) => {
            Err(unknown(name.as_str(), &host.world().settings(thing)?))
        }
        value => Ok(value?),
    }
}

fn set(host: &mut Host, thing: Handle, settings: Options) -> Result {
    let values = settings.for_groups(&host.world().settings(thing)?)?;
    Ok(host.world_mut().set_all(thing, values)?)
}

//! `[[walker]]`, `[[racer]]`, and the starts in a level.

use anyup::camera::{ChaseConfig, FollowConfig};
use anyup::glam::Vec3;
use anyup::race::DriverConfig;
use anyup::racer::RacerConfig;
use anyup::walker::WalkerConfig;
use anyup::world::{ErrandConfig, SettingGroup};

use super::syntax::{Item, Keys};
use super::{look, script};
use crate::error::{Place, Result};
use crate::limits;
use crate::model::Limit;
use crate::scene::{Errand, Look, Mover, Origin, RacerSetup, Setup, WalkerSetup};

type ReadSetup = fn(&mut Keys) -> Result<Setup>;
type Add<'a> = &'a mut dyn FnMut(Mover, Origin, MoverPlaces) -> Result<()>;

/// Where a mover's keys are, for faults that show only when the whole scene is known.
#[derive(Clone)]
pub(super) struct MoverPlaces {
    pub(super) name: Place,
    pub(super) pilot: Place,
}

pub(super) fn read_all(walkers: &[Item], racers: &[Item], add: Add) -> Result<()> {
    for (kind, tables, setup) in
        [("walker", walkers, walker as ReadSetup), ("racer", racers, racer)]
    {
        for (index, table) in tables.iter().enumerate() {
            read(table, Origin::table(kind, index), setup, add)?;
        }
    }
    Ok(())
}

/// The mover that starts at a node, in that node's frame.
pub(super) fn of_node(name: &str, start: &Item, keys: &mut Keys) -> Result<Mover> {
    let setup = start.choice(&[("walker", walker as ReadSetup), ("racer", racer)])?;
    mover(name.into(), keys, setup)
}

fn read(table: &Item, origin: Origin, setup: ReadSetup, add: Add) -> Result<()> {
    let mut keys = Keys::of(table)?;
    let name = keys.get("name", |item| match item.name()? {
        name if name.is_empty() => Err(item.error("is empty")),
        name => Ok(name),
    })?;
    let mut mover = mover(name.unwrap_or_else(|| origin.to_string()), &mut keys, setup)?;
    mover.position = keys.get("position", Item::vector)?.unwrap_or_default();
    let count = keys.get("count", |item| item.whole(1..=limits::MOVERS as u32))?;
    let spacing = keys.get("spacing", Item::vector)?.unwrap_or_default();
    keys.finish()?;
    let place = |any: &[&str]| {
        let item = keys.items().iter().find(|item| any.contains(&&*item.key.to_lowercase()));
        item.map_or(&table.place, |item| &item.place).clone()
    };
    let places = MoverPlaces { name: place(&["name"]), pilot: place(&["chase", "flee", "driver"]) };
    let Some(count) = count else { return add(mover, origin, places) };
    (0..count).try_for_each(|index| {
        let name = format!("{} {}", mover.name, index + 1);
        let position = mover.position + spacing * index as f32;
        add(Mover { name, position, ..mover.clone() }, origin.clone(), places.clone())
    })
}

fn mover(name: String, keys: &mut Keys, setup: ReadSetup) -> Result<Mover> {
    let mover = Mover::new(name, Vec3::ZERO, setup(keys)?);
    Ok(Mover {
        facing: keys.get("facing", Item::direction)?.unwrap_or(mover.facing),
        player: keys.get("player", Item::flag)?.unwrap_or(false),
        look: look::read(keys, &Look::default())?,
        ..mover
    })
}

fn walker(keys: &mut Keys) -> Result<Setup> {
    keys.alias("camera", "camera_", "mode");
    let preset: WalkerConfig =
        keys.get("preset", |item| item.preset(SettingGroup::WALKER))?.unwrap_or_default();
    let [radius, height] = ["radius", "height"].map(|key| keys.item(key)?.size().ok());
    let sized = preset.with_given_size(radius, height);
    let config = keys.settings("", sized)?;
    let unscaled = keys.settings("", preset.with_radius(sized.radius).with_height(sized.height))?;
    Ok(Setup::Walker(WalkerSetup {
        config,
        scaling: (config != unscaled).then(|| Box::new([unscaled, config])),
        camera: keys.settings("camera_", FollowConfig::default())?,
        script: script::read(keys, script::gamepad)?,
        errand: errand(keys)?,
        errand_config: keys.settings("errand_", ErrandConfig::default())?,
        errand_on: keys.get("errand_on", Item::name)?,
    }))
}

fn errand(keys: &mut Keys) -> Result<Option<Errand>> {
    let patrol = |item: &Item| match item.each(Item::vector)? {
        points if points.is_empty() => Err(item.error("needs at least one point")),
        points => Limit::PATROL.check_at(points.len(), &item.place).map(|()| points),
    };
    let errands = [
        keys.get("chase", Item::name)?.map(Errand::Chase),
        keys.get("flee", Item::name)?.map(Errand::Flee),
        keys.get("go_to", Item::vector)?.map(Errand::GoTo),
        keys.get("patrol", patrol)?.map(Errand::Patrol),
        keys.get("wander", Item::size)?.map(Errand::Wander),
    ];
    keys.at_most_one(errands, "`chase`, `flee`, `go_to`, `patrol` and `wander`")
}

fn racer(keys: &mut Keys) -> Result<Setup> {
    /// In m/s: as fast as a racer's top speed may be.
    const FASTEST: f64 = 1e4;
    keys.alias("camera", "camera_", "mode");
    let preset: RacerConfig =
        keys.get("preset", |item| item.preset(SettingGroup::RACER))?.unwrap_or_default();
    let has_driver = keys.get("driver", |item| item.choice(&[("ai", true), ("none", false)]))?;
    let driver = keys.settings("driver_", DriverConfig::default())?;
    Ok(Setup::Racer(RacerSetup {
        config: keys.settings("", preset)?,
        camera: keys.settings("camera_", ChaseConfig::default())?,
        script: script::read(keys, |keys, held| keys.settings("", held))?,
        driver: (has_driver == Some(true)).then_some(driver),
        up: keys.get("up", Item::direction)?.unwrap_or(Vec3::Y),
        start_speed: keys.get("start_speed", |item| item.within(-FASTEST..=FASTEST))?.unwrap_or(0.0)
            as f32,
    }))
}

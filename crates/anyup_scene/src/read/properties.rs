//! The keys that an `[[object]]` and a node of a level have in common.

use anyup::config::Config;
use anyup::frame::{Movement, Playback};
use anyup::grass::GrassConfig;
use anyup::race::RaceConfig;
use anyup::surface::{Layers, MeshConfig, Terrain};
use anyup::world::SettingGroup;

use super::field::FieldPlan;
use super::syntax::{Item, Keys, Value};
use super::{look, movers, version};
use crate::error::{Result, Warning};
use crate::scene::{Look, Role};

/// The radius of a goal or a pickup that does not give one, in metres.
pub(super) const MARKER_RADIUS: f32 = 1.0;

const PLAYBACKS: [(&str, Option<Playback>); 5] = [
    ("auto", Some(Playback::Auto)),
    ("once", Some(Playback::Once)),
    ("loop", Some(Playback::Loop)),
    ("ping_pong", Some(Playback::PingPong)),
    ("none", None),
];

/// What an `[[object]]` or one glTF node asks for, with what it inherits.
#[derive(Clone, Debug)]
pub(super) struct Properties {
    /// How it moves, besides being carried by its parents.
    pub(super) movement: Movement,
    /// How its keyframes are played, if they are.
    pub(super) playback: Option<Playback>,
    /// Whether movers collide with it.
    pub(super) solid: bool,
    /// Whether it is to be seen.
    pub(super) drawn: bool,
    /// The collision layers that it is on, if it is solid.
    pub(super) layers: Layers,
    /// What it does to the movers on it.
    pub(super) terrain: Terrain,
    /// How its mesh is prepared.
    pub(super) mesh: MeshConfig,
    /// The field that it carries.
    pub(super) gravity: Option<FieldPlan>,
    /// Its grass, which has a density of zero if there is none.
    pub(super) grass: GrassConfig,
    /// Whether its vertex colours scale the grass: red its density, and green its height.
    pub(super) grass_paint: bool,
    /// Hints for drawing it.
    pub(super) look: Look,
    /// What it stands for.
    pub(super) role: Role,
    /// The rules of the race, if it is the route.
    pub(super) race: Option<RaceConfig>,
    /// Whether the level's own file gave any of these, other than hints for drawing.
    pub(super) is_from_level: bool,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            movement: Movement::default(),
            playback: Some(Playback::Auto),
            solid: true,
            drawn: true,
            layers: Layers::FIRST,
            terrain: Terrain::default(),
            mesh: MeshConfig::default(),
            gravity: None,
            grass: GrassConfig::default().with_density(0.0),
            grass_paint: false,
            look: Look::default(),
            role: Role::Scenery,
            race: None,
            is_from_level: false,
        }
    }
}

impl Properties {
    /// What its children start from. They ride on it, and are as solid and as visible as it is.
    /// Grass and terrain belong to a node's own mesh, so they pass only from a node with none.
    pub(super) fn handed_down(&self, has_mesh: bool) -> Self {
        let source = if has_mesh { &Self::default() } else { self };
        Self {
            movement: Movement::default(),
            gravity: None,
            role: Role::Scenery,
            race: None,
            terrain: source.terrain,
            grass: source.grass,
            grass_paint: source.grass_paint,
            look: self.look.clone(),
            ..*self
        }
    }

    /// The layers that movers find it on.
    pub(super) fn solid_layers(&self) -> Layers {
        if self.solid { self.layers } else { Layers::NONE }
    }

    pub(super) fn of_node(
        name: &str,
        keys: &mut Keys,
        inherited: &Self,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        keys.get("anyup_version", version::check)?;
        let properties = match keys.item("start") {
            Some(start) => {
                let role = Role::Start(Box::new(movers::of_node(name, start, keys)?));
                let is_from_level = keys.any_property_but(&look::KEYS);
                Self { role, solid: false, drawn: false, is_from_level, ..inherited.clone() }
            }
            None => {
                let role = role(keys)?;
                let rules =
                    matches!(role, Role::Route).then(|| keys.settings("", RaceConfig::default()));
                let race = rules.transpose()?;
                let solid = inherited.solid && matches!(role, Role::Scenery | Role::Goal(_));
                Self {
                    role,
                    race,
                    ..Self::of_object(keys, &Self { solid, ..inherited.clone() }, warnings)?
                }
            }
        };
        keys.finish()?;
        warnings.extend(keys.near_misses());
        Ok(properties)
    }

    pub(super) fn of_object(
        keys: &mut Keys,
        inherited: &Self,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        ignore_foreign(keys, warnings);
        let mut look = look::read(keys, &inherited.look)?;
        look.grass = keys.get("grass_look", look::word)?.unwrap_or(look.grass);
        let layers = keys.get("layers", |item| item.whole(0..=u32::MAX))?;
        Ok(Self {
            movement: keys.settings("", Movement::default())?,
            playback: keys
                .get("playback", |item| item.choice(&PLAYBACKS))?
                .unwrap_or(inherited.playback),
            solid: keys.get("solid", Item::flag)?.unwrap_or(inherited.solid),
            drawn: keys.get("drawn", Item::flag)?.unwrap_or(inherited.drawn),
            layers: layers.map_or(inherited.layers, Layers),
            terrain: keys.settings("", inherited.terrain)?,
            mesh: keys.settings("", inherited.mesh)?,
            gravity: FieldPlan::read(keys, warnings)?,
            grass: grass(keys, inherited.grass)?,
            grass_paint: keys.get("grass_paint", Item::flag)?.unwrap_or(inherited.grass_paint),
            look,
            role: Role::Scenery,
            race: None,
            is_from_level: keys.any_property_but(&look::KEYS),
        })
    }
}

/// Games have properties of their own with these names, such as `water = "deep"`.
fn ignore_foreign(keys: &mut Keys, warnings: &mut Vec<Warning>) {
    /// These have been anyup's in every release, so a bad value is an error.
    const RESERVED: [&str; 3] = ["boost", "slow", "damage"];
    for name in Terrain::SETTINGS.iter().map(|it| it.name).filter(|it| !RESERVED.contains(it)) {
        warnings.extend(keys.ignore_if_foreign(name, |item| item.setting::<Terrain>(name)));
    }
    warnings.extend(keys.ignore_if_foreign("playback", |item| item.choice(&PLAYBACKS)));
}

fn grass(keys: &mut Keys, inherited: GrassConfig) -> Result<GrassConfig> {
    let preset =
        keys.get("grass_preset", |item| item.preset::<GrassConfig>(SettingGroup::GRASS))?;
    let base = keys.settings("grass_", preset.unwrap_or(inherited))?;
    let Some(item) = keys.item("grass") else { return Ok(base) };
    let config = base.with_density(match item.value {
        Value::Flag(true) => preset.unwrap_or_default().density,
        Value::Flag(false) => 0.0,
        _ => item.number()? as f32,
    });
    config.validate().map(|()| config).map_err(|error| item.error(error.problem))
}

fn role(keys: &mut Keys) -> Result<Role> {
    let radius = |item: &Item| match item.flag() {
        Ok(marked) => Ok(marked.then_some(MARKER_RADIUS)),
        Err(_) if item.number().is_ok() => item.size().map(Some),
        Err(_) => Err(item.must_be("true, or a radius")),
    };
    let roles = [
        keys.get("goal", radius)?.flatten().map(Role::Goal),
        keys.get("pickup", radius)?.flatten().map(Role::Pickup),
        keys.get("route", Item::flag)?.filter(|&marked| marked).map(|_| Role::Route),
    ];
    Ok(keys.at_most_one(roles, "`goal`, `pickup` and `route`")?.unwrap_or_default())
}

//! Every group of settings, for hosts that make their types and inspectors from them.

use super::{ErrandConfig, ObjectConfig, Trigger};
use crate::camera::{ChaseConfig, FollowConfig};
use crate::config::{Config, Setting, Value};
use crate::frame::Movement;
use crate::grass::GrassConfig;
use crate::gravity::FieldConfig;
use crate::prop::PropConfig;
use crate::race::{DriverConfig, RaceConfig};
use crate::racer::{RacerConfig, RacerInput};
use crate::surface::{MeshConfig, Terrain};
use crate::track::{TrackConfig, TrackPoint};
use crate::walker::{WalkerConfig, WalkerInput};

/// A group of settings. In a world, the full name of each is the `prefix` and then its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SettingGroup {
    /// What it is for, such as `"walker"` or `"follow_camera"`.
    pub name: &'static str,
    /// Such as `"gravity_"`, or nothing.
    pub prefix: &'static str,
    /// Each with its kind, its unit, its default, its limits and its help.
    pub settings: &'static [Setting],
    /// Ready-made tunings.
    pub presets: &'static [Preset],
}

/// A ready-made tuning of a group of settings.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// Such as `"platformer"`.
    pub name: &'static str,
    changes: fn() -> Vec<(&'static str, Value)>,
}

impl Preset {
    /// The settings in which it differs from the defaults, by their own names.
    pub fn changes(&self) -> Vec<(&'static str, Value)> {
        (self.changes)()
    }

    /// It as a config, which is of the type that its group is of.
    pub fn config<C: Config>(&self) -> C {
        let mut config = C::default();
        self.changes().iter().for_each(|(name, value)| _ = config.assign(name, value));
        config
    }
}

macro_rules! groups {
    ($($constant:ident = $name:literal, $prefix:literal, $config:ty $(, [$($preset:literal = $make:ident),+])?;)+) => {
        impl SettingGroup {
            $(
                #[doc = concat!("Those of [`", stringify!($config), "`].")]
                pub const $constant: Self = Self {
                    name: $name,
                    prefix: $prefix,
                    settings: <$config>::SETTINGS,
                    presets: &[$($(Preset { name: $preset, changes: || <$config>::$make().changes().collect() }),+)?],
                };
            )+

            /// Every group.
            pub const ALL: &'static [Self] = &[$(Self::$constant),+];
        }
    };
}

groups! {
    OBJECT = "object", "", ObjectConfig;
    MOVEMENT = "movement", "", Movement;
    TERRAIN = "terrain", "", Terrain;
    MESH = "mesh", "", MeshConfig;
    FIELD = "field", "gravity_", FieldConfig;
    GRASS = "grass", "grass_", GrassConfig, ["plain" = default, "meadow" = meadow, "chunky" = chunky];
    TRIGGER = "trigger", "trigger_", Trigger;
    WALKER = "walker", "", WalkerConfig, ["plain" = default, "platformer" = platformer, "heavy" = heavy];
    WALKER_INPUT = "walker_input", "", WalkerInput;
    ERRAND = "errand", "errand_", ErrandConfig;
    RACER = "racer", "", RacerConfig, ["tight" = tight, "floaty" = floaty];
    RACER_INPUT = "racer_input", "", RacerInput;
    DRIVER = "driver", "driver_", DriverConfig;
    PROP = "prop", "", PropConfig;
    FOLLOW_CAMERA = "follow_camera", "", FollowConfig;
    CHASE_CAMERA = "chase_camera", "", ChaseConfig;
    RACE = "race", "", RaceConfig;
    TRACK = "track", "", TrackConfig;
    TRACK_POINT = "track_point", "", TrackPoint;
}

impl SettingGroup {
    /// The group of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|group| group.name == name)
    }
}

//! Every group of settings, for hosts that make their types and inspectors from them.

use super::{ErrandConfig, ObjectConfig, Trigger};
use crate::camera::{ChaseConfig, FollowConfig};
use crate::config::{Config, ConfigError, Setting, SettingError, Value};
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
    fn changes(&self) -> Vec<(&'static str, Value)> {
        (self.changes)()
    }

    /// Its settings as a `C`, which is the type of its group, such as `WalkerConfig`.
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

    /// Its setting of this full name.
    pub fn find(&self, name: &str) -> Option<&'static Setting> {
        let own = name.strip_prefix(self.prefix)?;
        self.settings.iter().find(|setting| setting.name == own)
    }

    /// Makes the config of a new thing, as a scene file with the same keys would. `given` holds
    /// values by their full names. This removes those of this group, and does not check their limits.
    ///
    /// The key `preset` names the tuning to start from. A walker's `radius` and `height` also
    /// [scale](WalkerConfig::with_size) the settings that go with its size.
    pub fn take_config<C: Config>(
        &self,
        given: &mut Vec<(impl AsRef<str>, Value)>,
    ) -> Result<C, SettingError> {
        let (preset, own) = (self.take_preset(given)?, self.take_own(given));
        let mut config = C::default();
        for (name, value) in self.changes_of(preset, &own).iter().chain(&own) {
            config.assign(name, value)?;
        }
        Ok(config)
    }

    /// Like [`take_config`](Self::take_config), but to change a thing that exists. It returns the
    /// values to [`assign`](Config::assign), in order, by their names without the prefix.
    ///
    /// With a `preset`, those are all of the group's. Otherwise they are only those that were given.
    pub fn take_assignments(
        &self,
        given: &mut Vec<(impl AsRef<str>, Value)>,
    ) -> Result<Vec<(&'static str, Value)>, ConfigError> {
        let (preset, own) = (self.take_preset(given)?, self.take_own(given));
        if preset.is_none() {
            return Ok(own);
        }
        let changes = [self.changes_of(preset, &own), own].concat();
        let value_of = |setting: &Setting| {
            let last = changes.iter().rfind(|(name, _)| *name == setting.name);
            (setting.name, last.map_or_else(|| setting.default(), |(_, value)| value.clone()))
        };
        Ok(self.settings.iter().map(value_of).collect())
    }

    fn take_preset(
        &self,
        given: &mut Vec<(impl AsRef<str>, Value)>,
    ) -> Result<Option<&'static Preset>, ConfigError> {
        let is_key = |name: &str| {
            !self.presets.is_empty() && name.strip_prefix(self.prefix) == Some("preset")
        };
        let Some((_, word)) = given.extract_if(.., |(name, _)| is_key(name.as_ref())).last() else {
            return Ok(None);
        };
        let unknown = || {
            let names: Vec<_> = self.presets.iter().map(|preset| preset.name).collect();
            ConfigError::new("preset", format!("must be one of {names:?}, but is {word}"))
        };
        self.presets.iter().find(|it| Some(it.name) == word.as_word()).ok_or_else(unknown).map(Some)
    }

    fn take_own(&self, given: &mut Vec<(impl AsRef<str>, Value)>) -> Vec<(&'static str, Value)> {
        let own = given.extract_if(.., |(name, _)| self.find(name.as_ref()).is_some());
        own.filter_map(|(name, value)| Some((self.find(name.as_ref())?.name, value))).collect()
    }

    /// How `preset` differs from the defaults, once a walker's is of the size that `own` gives.
    fn changes_of(
        &self,
        preset: Option<&Preset>,
        own: &[(&'static str, Value)],
    ) -> Vec<(&'static str, Value)> {
        if self.name != Self::WALKER.name {
            return preset.map(Preset::changes).unwrap_or_default();
        }
        let size = |wanted: &str| {
            let number = own.iter().rfind(|(name, _)| *name == wanted)?.1.as_number()? as f32;
            (number > 0.0 && number.is_finite()).then_some(number)
        };
        let walker = preset.map(Preset::config::<WalkerConfig>).unwrap_or_default();
        walker.with_given_size(size("radius"), size("height")).changes().collect()
    }
}

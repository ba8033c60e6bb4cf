//! A scene as plain data.

mod errands;
mod level;
mod mover;
mod object;
mod origin;
mod route;
mod rules;
mod scenery;
mod script;

pub use anyup::frame::Trajectory;
pub use anyup::world::Action;
pub use level::{Level, LevelNode, Role};
pub use mover::{Errand, Mover, RacerSetup, Setup, WalkerSetup};
pub use object::{Look, Marker, ModelNodes, Object};
pub use origin::Origin;
pub(crate) use route::DerivedRoute;
pub(crate) use rules::MoverKey;
pub use scenery::Scenery;
pub use script::{Gamepad, Script};
pub(crate) use script::{Pushes, first_tick};

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyup::race::RaceConfig;
use anyup::track::Route;

use crate::error::Warning;

/// Everything that a scene file or a level says. Cloning it shares the meshes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// What a menu calls it: its `title`, or else its file's name.
    pub title: String,
    /// Ticks per second.
    pub hz: f64,
    /// How long a headless run lasts.
    pub seconds: f64,
    /// Its ground, fields and lawns. An object's index is the id of its body and of its field.
    pub objects: Vec<Object>,
    /// Those that start in its levels, then its `[[walker]]`s, then its `[[racer]]`s.
    pub movers: Vec<Mover>,
    /// The line that racers follow. With one, all of them are in a race.
    pub route: Option<Arc<Route>>,
    /// The rules of that race.
    pub race: RaceConfig,
    /// Places that should be within reach.
    pub goals: Vec<Marker>,
    /// Things that go to the first mover to touch them.
    pub pickups: Vec<Marker>,
    /// Each model that it places, with what became of its nodes.
    pub levels: Vec<Level>,
    /// The scene as valid TOML. For a bare level, that is one object with the level as its model.
    pub text: Arc<str>,
    /// The file that it was read from, or the name of a built-in scene.
    pub source: PathBuf,
    /// Every file that was read: those to watch for changes.
    pub files: Vec<PathBuf>,
    /// What looked like a mistake, but did not stop the load.
    pub warnings: Vec<Warning>,
    pub(crate) derived_route: Option<DerivedRoute>,
}

impl Default for Scene {
    /// Nothing at all, for ten seconds at 60 Hz.
    fn default() -> Self {
        Self {
            title: String::new(),
            hz: 60.0,
            seconds: 10.0,
            objects: Vec::new(),
            movers: Vec::new(),
            route: None,
            race: RaceConfig::default(),
            goals: Vec::new(),
            pickups: Vec::new(),
            levels: Vec::new(),
            text: Arc::default(),
            source: PathBuf::new(),
            files: Vec::new(),
            warnings: Vec::new(),
            derived_route: None,
        }
    }
}

impl Scene {
    /// The newest version of the format, for scene files and custom properties alike.
    pub const VERSION: u32 = 1;

    /// The folder that the paths in its [`text`](Self::text) start from.
    pub fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(&self.source)
    }

    /// The length of a tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.hz.recip() as f32
    }

    /// How many ticks it takes to run for `seconds`.
    pub fn ticks_in(&self, seconds: f64) -> u64 {
        first_tick(seconds, self.hz)
    }

    /// The index of the mover of this name.
    pub fn mover(&self, name: &str) -> Option<usize> {
        self.movers.iter().position(|mover| mover.name == name)
    }
}

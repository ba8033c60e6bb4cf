//! The file that holds a run.

use std::path::{Path, PathBuf};

use anyup::frame::Pose;
use serde::{Deserialize, Serialize};

use super::{Take, fingerprint};
use crate::error::{ErrorKind, Place, Result};
use crate::output::OutputFile;
use crate::read::{check_format, paths};
use crate::run::Simulation;
use crate::scene::Scene;
use crate::{builtin, limits};

const FORMAT: &str = "anyup recording";

/// A run of a scene, from its start. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    format: String,
    version: u32,
    /// The version of anyup that made it.
    anyup: String,
    scene: String,
    /// In hexadecimal, because many readers of JSON round a large number.
    level: String,
    hz: f64,
    takes: Vec<Take>,
}

/// What every version of the file begins with.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

impl Recording {
    /// The version of the file format.
    pub const VERSION: u32 = 1;

    /// An empty recording of `scene`, with a take for each of its movers.
    pub fn new(scene: &Scene) -> Self {
        Self {
            format: FORMAT.into(),
            version: Self::VERSION,
            anyup: env!("CARGO_PKG_VERSION").into(),
            scene: scene.source.to_string_lossy().into(),
            level: level_of(scene),
            hz: scene.hz,
            takes: scene.movers.iter().map(|mover| Take::new(&mover.name)).collect(),
        }
    }

    /// Reads a file that [`save`](Self::save) wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let place = Place::file(path.as_ref());
        let bytes = paths::read(path.as_ref(), limits::RECORDING_BYTES)?;
        let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let damaged = |cause: String| {
            let error =
                place.error(ErrorKind::Format, format!("this is not a sound recording: {cause}"));
            error.with_cure("make one with --record")
        };
        let heading: Heading =
            serde_json::from_slice(json).map_err(|error| damaged(error.to_string()))?;
        if heading.format != FORMAT {
            return Err(damaged(format!("its format is {:?}", heading.format)));
        }
        check_format(heading.version, Self::VERSION, &place)?;
        match serde_json::from_slice::<Self>(json).map_err(|error| damaged(error.to_string()))? {
            recording if limits::HZ.contains(&recording.hz) => Ok(recording),
            recording => Err(damaged(format!("its `hz` is {}", recording.hz))),
        }
    }

    /// Writes it whole, or leaves any old file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = OutputFile::create(path)?;
        self.write(&mut file)?;
        file.finish()
    }

    /// Writes it to a file that was begun earlier.
    pub fn write(&self, file: &mut OutputFile) -> Result<()> {
        file.write(|out| Ok(serde_json::to_writer(out, self)?))
    }

    /// Adds the tick that `simulation` has just run.
    pub fn record(&mut self, simulation: &Simulation) {
        for (take, actor) in self.takes.iter_mut().zip(simulation.actors()) {
            take.push(actor.input(), actor.actions(), actor.pose());
        }
    }

    /// The [`source`](Scene::source) of the scene that it was made in.
    pub fn scene(&self) -> &Path {
        Path::new(&self.scene)
    }

    /// That scene's path or built-in name, for a recording that was loaded from `path`. If the two
    /// files have been moved together, it is found beside the recording.
    pub fn find_scene(&self, path: impl AsRef<Path>) -> Result<PathBuf> {
        let beside = path.as_ref().with_file_name(self.scene().file_name().unwrap_or_default());
        let file = [self.scene().into(), beside].into_iter().find(|file| file.is_file());
        file.or(builtin::find(&self.scene).map(|builtin| builtin.name.into())).ok_or_else(|| {
            let cause = format!("it was recorded in {:?}, which is not here", self.scene);
            Place::file(path.as_ref()).error(ErrorKind::File, cause).with_cure("name the scene too")
        })
    }

    /// Whether `scene` has the ground, fields and movers that it was made with.
    pub fn is_of(&self, scene: &Scene) -> bool {
        self.level == level_of(scene)
    }

    /// The version of anyup that made it.
    pub fn made_by(&self) -> &str {
        &self.anyup
    }

    /// Its ticks per second.
    pub fn hz(&self) -> f64 {
        self.hz
    }

    /// How long it is.
    pub fn seconds(&self) -> f64 {
        self.takes.iter().map(Take::ticks).max().unwrap_or(0) as f64 / self.hz
    }

    /// In step with the [`movers`](Scene::movers) of its scene.
    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// The same, for an engine with a loop of its own to [`push`](Take::push) to.
    #[doc(hidden)]
    pub fn takes_mut(&mut self) -> &mut [Take] {
        &mut self.takes
    }

    /// Where to draw the ghost of a take at any time, on any tick rate.
    pub fn ghost(&self, take: usize, seconds: f64) -> Option<Pose> {
        self.takes.get(take)?.pose_after(seconds * self.hz)
    }
}

fn level_of(scene: &Scene) -> String {
    format!("{:016x}", fingerprint::of(scene))
}

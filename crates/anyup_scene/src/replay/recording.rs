//! A run of a scene.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyup::frame::Pose;

use super::heading::Heading;
use super::tape::Tape;
use super::{RecordingWriter, Take, fingerprint, load};
use crate::builtin;
use crate::error::{ErrorKind, Place, Result};
use crate::output::{OutputFile, OutputKind};
use crate::run::Simulation;
use crate::scene::Scene;

/// A run of a scene, from its start. It is stored as JSON.
#[derive(Clone, Debug)]
pub struct Recording {
    heading: Heading,
    takes: Vec<Take>,
    /// The file that it was loaded from.
    tape: Option<Arc<Tape>>,
    /// How many ticks it has been told of, with movers or without.
    ticks: u64,
}

impl Recording {
    /// The version of the file format. Every earlier one is read too.
    pub const VERSION: u32 = 2;

    /// An empty recording of `scene`, with a take for each of its movers.
    pub fn new(scene: &Scene) -> Self {
        let takes = scene.movers.iter().map(|mover| Take::new(&mover.name)).collect();
        Self::of(Heading::of(scene), takes, None)
    }

    /// Opens a file, and checks all of it. Of a long one, only the ticks in use are in memory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        load::load(path.as_ref())
    }

    /// Fails if a long recording's file was changed while in use. Its takes then end early.
    pub fn check_file(&self) -> Result<()> {
        self.tape.as_ref().and_then(|tape| tape.failure()).cloned().map_or(Ok(()), Err)
    }

    /// Writes it whole, or leaves any old file as it was. It replaces only another recording.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let file = OutputFile::create(path, OutputKind::Recording, &[])?;
        RecordingWriter::begin(self.clone(), file)?.end()?.finish()
    }

    /// Adds the tick that `simulation` has just run.
    pub fn record(&mut self, simulation: &Simulation) {
        for (take, actor) in self.takes.iter_mut().zip(simulation.actors()) {
            take.push_at(self.ticks, actor.input(), actor.actions(), actor.pose());
        }
        self.ticks += 1;
    }

    /// The [`source`](Scene::source) of the scene that it was made in.
    pub fn scene(&self) -> &Path {
        Path::new(&self.heading.scene)
    }

    /// Loads the scene of a recording that is at `path`: the file of that name beside it, or else
    /// at the recorded path from its folder or the working folder, or else the built-in scene.
    ///
    /// Anyone can write a recording that names any file, so the error quotes nothing from it.
    pub fn load_scene(&self, path: impl AsRef<Path>) -> Result<Scene> {
        let (path, recorded) = (path.as_ref(), &self.heading.scene);
        let error = |cause: String| Place::file(path).error(ErrorKind::File, cause);
        // It may come from Windows.
        let named = PathBuf::from(recorded.replace('\\', "/"));
        let beside = path.with_file_name(named.file_name().unwrap_or_default());
        let files = [beside, path.with_file_name("").join(&named), self.scene().into(), named];
        match (files.iter().find(|file| file.is_file()), builtin::find(recorded)) {
            (Some(file), _) => Scene::load(file).map_err(|_| {
                error(format!("it was recorded in {file:?}, which does not load as a scene"))
                    .with_cure("name the scene too, to see why")
            }),
            (None, Some(builtin)) => builtin.load(),
            (None, None) => {
                Err(error(format!("it was recorded in {recorded:?}, which is not here"))
                    .with_cure("name the scene too"))
            }
        }
    }

    /// Whether `scene` has the ground, fields, movers, goals and pickups that it was made with.
    pub fn is_of(&self, scene: &Scene) -> bool {
        let Heading { level, details, .. } = &self.heading;
        *level == fingerprint::level(scene)
            && details.as_ref().is_none_or(|details| *details == fingerprint::details(scene))
    }

    /// The version of anyup that made it.
    pub fn made_by(&self) -> &str {
        &self.heading.anyup
    }

    /// Its ticks per second.
    pub fn hz(&self) -> f64 {
        self.heading.hz
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.takes.iter().map(Take::ticks).fold(self.ticks, u64::max)
    }

    /// How long it is.
    pub fn seconds(&self) -> f64 {
        self.ticks() as f64 / self.hz()
    }

    /// In step with the [`movers`](Scene::movers) of its scene. Those that came later follow.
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
        self.takes.get(take)?.pose_after(seconds * self.hz())
    }

    pub(super) fn of(heading: Heading, takes: Vec<Take>, tape: Option<Arc<Tape>>) -> Self {
        let on_tape = tape.as_ref().map_or(0, |tape| tape.ticks());
        let ticks = takes.iter().map(Take::ticks).fold(on_tape, u64::max);
        Self { heading, takes, tape, ticks }
    }

    pub(super) fn heading(&self) -> &Heading {
        &self.heading
    }

    pub(super) fn has_details(&self) -> bool {
        self.heading.details.is_some()
    }

    /// Frees the ticks that are in memory, once they have been written.
    pub(super) fn forget(&mut self) {
        self.takes.iter_mut().for_each(Take::forget);
    }
}

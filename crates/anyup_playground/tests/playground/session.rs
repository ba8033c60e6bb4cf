//! A playground with no window, which runs one tick in each frame.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyup_playground::{Autoplay, GamePlugin, Player, Source, Stage};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyup::prelude::*;
use tempfile::TempDir;

/// A fox on a wide floor, facing -Z.
pub(crate) const FLOOR: &str = "\
[[object]]
box = [400, 2, 400]
position = [0, -1, 0]

[[walker]]
name = \"fox\"
";

pub(crate) struct Session {
    pub(crate) app: App,
    folder: TempDir,
}

impl Session {
    pub(crate) fn built_in(name: &str, autoplay: Autoplay) -> Self {
        Self::open(Source::new(name), autoplay, TempDir::new().unwrap())
    }

    /// Opens `text` as the file `level.toml`, in a folder of its own.
    pub(crate) fn of_text(text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("level.toml");
        std::fs::write(&file, text).unwrap();
        Self::open(Source::new(file), Autoplay::Files, folder)
    }

    /// Opens a copy of `file`.
    pub(crate) fn of_copy(file: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        let copy = folder.path().join(file.file_name().unwrap());
        std::fs::copy(file, &copy).unwrap();
        Self::open(Source::new(copy), Autoplay::Files, folder)
    }

    fn open(source: Source, autoplay: Autoplay, folder: TempDir) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, GamePlugin))
            .insert_resource(Stage::load(source).unwrap())
            .insert_resource(autoplay)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // Handing each system to a thread costs more than these small games do.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.finish();
        let mut session = Self { app, folder };
        session.run(0.05);
        session
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs the frames of this many seconds at 60 Hz.
    pub(crate) fn run(&mut self, seconds: f32) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.app.update());
    }

    /// Runs until `done`, and says whether that came within `seconds`.
    pub(crate) fn run_until(
        &mut self,
        seconds: f32,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        (0..(seconds * 60.0) as u32).any(|_| {
            self.app.update();
            done(self)
        })
    }

    /// Runs until `done`, which waits on the system's word that a file was saved.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let begun = Instant::now();
        while !done(self) {
            assert!(
                begun.elapsed() < Duration::from_secs(60),
                "it still shows:\n{}",
                self.screen()
            );
            std::thread::sleep(Duration::from_millis(16));
            self.app.update();
        }
    }

    /// Waits for the system's word that a file was saved, and runs one frame.
    #[track_caller]
    pub(crate) fn play_save(&mut self) {
        let begun = Instant::now();
        while !self.resource::<Stage>().has_save() {
            assert!(begun.elapsed() < Duration::from_secs(60), "no save is noticed");
            std::thread::sleep(Duration::from_millis(5));
        }
        self.app.update();
    }

    pub(crate) fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        let input =
            KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.app.world_mut().write_message(input);
    }

    pub(crate) fn hold(&mut self, key: KeyCode, seconds: f32) {
        self.key(key, ButtonState::Pressed);
        self.run(seconds);
        self.key(key, ButtonState::Released);
    }

    /// Presses and lets go within one frame, and runs a second for that to show.
    pub(crate) fn tap(&mut self, key: KeyCode) {
        self.hold(key, 0.0);
        self.run(2.0 / 60.0);
    }

    pub(crate) fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub(crate) fn player<C: Component + Clone>(&mut self) -> C {
        let world = self.app.world_mut();
        world.query_filtered::<&C, With<Player>>().single(world).unwrap().clone()
    }

    pub(crate) fn position(&mut self) -> Vec3 {
        self.player::<Placement>().pose().position
    }

    /// Every text that is not in a hidden panel, one to a line.
    pub(crate) fn screen(&mut self) -> String {
        let world = self.app.world_mut();
        let mut texts = world.query::<(Entity, &Text)>();
        let is_shown = |entity| {
            std::iter::successors(Some(entity), |&at| world.get::<ChildOf>(at).map(ChildOf::parent))
                .all(|at| world.get::<Node>(at).is_some_and(|node| node.display != Display::None))
        };
        let shown = texts.iter(world).filter(|(entity, _)| is_shown(*entity));
        shown.map(|(_, text)| format!("{}\n", text.0)).collect()
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, words: &str) {
        let screen = self.screen();
        assert!(screen.contains(words), "{words:?} is not on the screen:\n{screen}");
    }
}

//! A window in which to play anyup's scenes.
//!
//! [`GamePlugin`] is the rules, controls and panels. It needs no window, so tests play it key by
//! key. [`run`] adds the window and the models. Both use only the public API of `bevy_anyup`.
//!
//! Each module uses only those in the rows above its own.
//!
//! | modules | job |
//! |---|---|
//! | `files`, `notice`, `overlay`, `palette` | what all the rest share |
//! | `controls`, `stage` | what the player asks for, and the scene that is open |
//! | `pace`, `player` | how time runs, and which mover is steered |
//! | `game`, `recording`, `screenshot` | the rules, and keeping what happened |
//! | `director`, `look` | opening and restarting a scene, and drawing it |
//! | `cli`, `ui` | the command line, and the panels |
//! | `inspection`, `tuning`, `window` | the tools, and the window itself |

#![expect(clippy::type_complexity, reason = "queries are types")]

mod cli;
mod controls;
mod director;
mod files;
mod game;
mod inspection;
mod look;
mod notice;
mod overlay;
mod pace;
mod palette;
mod player;
mod recording;
mod screenshot;
mod stage;
mod tuning;
mod ui;
mod window;

pub use cli::Options;
pub use game::{Phase, Quest};
pub use notice::BAD_INPUT;
pub use player::{Autoplay, Player};
pub use stage::{Source, Stage};

use std::error::Error;

use anyup_scene::replay::Recording;
use bevy::prelude::*;
use bevy_anyup::AnyupPlugin;

/// Plays the [`Stage`] resource. It needs Bevy's time and input plugins.
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((AnyupPlugin::default(), notice::plugin, ui::plugin, controls::plugin))
            .add_plugins((director::plugin, player::plugin, game::plugin, pace::plugin))
            .add_plugins((recording::plugin, tuning::plugin));
    }
}

/// Does what the command line asks. All input is read before the window is opened.
pub fn run(options: Options) -> Result<AppExit, Box<dyn Error>> {
    if options.list {
        Source::built_ins().for_each(|scene| println!("{:<8}  {}", scene.name(), scene.summary()));
        return Ok(AppExit::Success);
    }
    let replay = options.replay.as_ref().map(Recording::load).transpose()?;
    let ghost = options.ghost.as_ref().map(Recording::load).transpose()?;
    let recorded =
        replay.as_ref().zip(options.replay.as_ref()).or(ghost.as_ref().zip(options.ghost.as_ref()));
    let stage = Stage::load(match (&options.scene, recorded) {
        (Some(scene), _) => Source::new(scene),
        (None, Some((recording, path))) => Source::new(recording.load_scene(path)?.source),
        (None, None) => Source::default(),
    })?;
    let autoplay = match (options.demo, &options.screenshot) {
        (true, _) => Autoplay::Demo,
        (false, Some(_)) => Autoplay::Scripts,
        (false, None) => Autoplay::Files,
    };

    let mut app = window::open(&options)?;
    app.add_plugins((GamePlugin, look::plugin, inspection::plugin))
        .insert_resource(stage)
        .insert_resource(autoplay)
        .insert_resource(recording::Recordings::new(replay, ghost))
        .insert_resource(overlay::Shown(options.show));
    if let Some(quality) = options.quality {
        app.insert_resource(quality);
    }
    if let Some(file) = options.screenshot {
        app.add_plugins(screenshot::Shot { file, at: options.at });
    }
    Ok(app.run())
}

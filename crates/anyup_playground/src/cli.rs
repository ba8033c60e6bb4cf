//! The command line.

use std::path::PathBuf;

use bevy::math::UVec2;
use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  anyup_playground                    play the small game; Esc lists the other scenes
  anyup_playground galaxy             open a built-in scene
  anyup_playground level.glb          open a level, and reload it whenever it is saved
  anyup_playground --replay circuit-run.json
  anyup_playground meadow --screenshot meadow.png --at 3

To run a scene with no window, use `anyup sim`.";

/// The longest side of a window, in pixels, that every graphics driver can draw.
const LARGEST_SIDE: u32 = 8192;
/// The latest screenshot, in seconds: an hour of play.
const LATEST_SHOT: f64 = 3600.0;

/// Play anyup's scenes in a window.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Options {
    /// A scene file, a .glb or .gltf, or the name of a built-in scene
    pub(crate) scene: Option<PathBuf>,

    /// Print the names of the built-in scenes
    #[arg(long, exclusive = true)]
    pub(crate) list: bool,

    /// Save a picture (.png or .jpg), then quit
    #[arg(long, value_name = "FILE", value_parser = picture)]
    pub(crate) screenshot: Option<PathBuf>,

    /// The scene's time at which to take the picture
    #[arg(long, value_name = "SECONDS", default_value_t = 1.0, requires = "screenshot")]
    #[arg(value_parser = seconds, allow_negative_numbers = true)]
    pub(crate) at: f64,

    /// The window's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    pub(crate) size: UVec2,

    /// How finely to draw [default: low on a software driver, else high]
    #[arg(long)]
    pub(crate) quality: Option<crate::look::Quality>,

    /// Let the scene play itself, until a control is touched
    #[arg(long)]
    pub(crate) demo: bool,

    /// Play back a recording
    #[arg(long, value_name = "FILE", conflicts_with = "demo")]
    pub(crate) replay: Option<PathBuf>,

    /// Race against the player of a recording
    #[arg(long, value_name = "FILE")]
    pub(crate) ghost: Option<PathBuf>,

    /// What to show from the start
    #[arg(long, value_delimiter = ',', default_value = "status,controls")]
    pub(crate) show: Vec<crate::overlay::Overlay>,
}

fn picture(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !["png", "jpg", "jpeg"].iter().any(|known| extension == *known) {
        return Err("the name must end in .png or .jpg".into());
    }
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => {
            Err(format!("there is no folder {}", folder.display()))
        }
        _ => Ok(path),
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LATEST_SHOT).contains(seconds));
    seconds.ok_or(format!("expected a number of seconds from 0 to {LATEST_SHOT}"))
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or(format!("expected a size such as 1280x720, with sides from 1 to {LARGEST_SIDE}"))
}

//! `--screenshot`: runs to a given tick with the camera off, draws a few frames and saves the last.
//!
//! Time goes by ticks and not by the clock, so the picture is the same on a slow machine.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyup_scene::output::{OutputFile, OutputKind};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy_anyup::prelude::*;

use crate::notice::BAD_INPUT;
use crate::pace::Pace;
use crate::stage::Stage;

/// Ticks in an undrawn frame.
const TICKS_PER_FAST_FRAME: u64 = 20;
/// The last ticks go two to a frame, so that poses and trails are as in play.
const SLOW_TICKS: u64 = 24;
/// Undrawn frames after the last tick, in which shaders load and panels are laid out.
const SETTLING_FRAMES: u32 = 6;
/// The picture is the last of this many drawn frames: pipelines are made in the first.
const DRAWN_FRAMES: u32 = 2;
/// How long each of those claims to be. Grass is grown by the length of a frame, so a short one
/// would leave out the far blades.
const DRAWN_FRAME_LENGTH: Duration = Duration::from_secs(1);

/// The picture to take.
#[derive(Resource, Clone)]
pub(crate) struct Shot {
    pub(crate) file: PathBuf,
    /// The scene's time, in seconds.
    pub(crate) at: f64,
}

impl Plugin for Shot {
    fn build(&self, app: &mut App) {
        app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
        app.world_mut().resource_mut::<Pace>().ignores_menu = true;
        app.insert_resource(self.clone()).add_systems(First, advance.before(TimeSystems));
    }
}

fn advance(
    mut commands: Commands,
    shot: Res<Shot>,
    (clock, fixed): (Res<Clock>, Res<Time<Fixed>>),
    (mut strategy, mut time): (ResMut<TimeUpdateStrategy>, ResMut<Time<Virtual>>),
    mut camera: Single<&mut Camera>,
    mut frames_since: Local<u32>,
) {
    // Movers take their places in the first tick.
    let last_tick = (shot.at / fixed.timestep().as_secs_f64()).round().max(1.0) as u64;
    let left = last_tick.saturating_sub(clock.ticks());
    let ticks = left.saturating_sub(SLOW_TICKS).clamp(2, TICKS_PER_FAST_FRAME).min(left);
    *strategy = TimeUpdateStrategy::FixedTimesteps(ticks as u32);
    *frames_since += u32::from(left == 0);
    let frame_drawn = frames_since.saturating_sub(SETTLING_FRAMES);
    camera.is_active = (1..=DRAWN_FRAMES).contains(&frame_drawn);
    if camera.is_active {
        *strategy = TimeUpdateStrategy::ManualDuration(DRAWN_FRAME_LENGTH);
        // The scene's own time stands still.
        time.set_max_delta(Duration::from_nanos(1));
    }
    if frame_drawn == DRAWN_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save_and_quit);
    }
}

fn save_and_quit(
    taken: On<ScreenshotCaptured>,
    shot: Res<Shot>,
    stage: Res<Stage>,
    mut exit: MessageWriter<AppExit>,
) {
    exit.write(match save(&taken.image, &shot.file, &stage.saved.files) {
        Ok(()) => AppExit::Success,
        Err(cause) => {
            eprintln!("error: {cause}");
            AppExit::from_code(BAD_INPUT)
        }
    });
}

fn save(image: &Image, file: &Path, inputs: &[PathBuf]) -> Result<(), Box<dyn std::error::Error>> {
    let is_png = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let format = if is_png { ImageFormat::Png } else { ImageFormat::Jpeg };
    let format = format.as_image_crate_format().ok_or("this build has no such format")?;
    let mut encoded = std::io::Cursor::new(Vec::new());
    // With bloom, alpha holds brightness and not opacity, so it is dropped.
    image.clone().try_into_dynamic()?.to_rgb8().write_to(&mut encoded, format)?;
    let mut output = OutputFile::create(file, OutputKind::Picture, inputs)?;
    output.write(|output| output.write_all(encoded.get_ref()))?;
    Ok(output.finish()?)
}

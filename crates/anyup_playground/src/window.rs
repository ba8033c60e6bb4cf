//! Opens the window, or says why it cannot.

use std::panic::{self, AssertUnwindSafe};

use bevy::log::{DEFAULT_FILTER, Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{PresentMode, WindowResolution};

use crate::cli::Options;

const NO_DISPLAY: &str = "there is no display to open a window on";
const NO_DRIVER: &str = "there is no graphics driver to draw with (Vulkan, Metal or DirectX 12)";
const CURE: &str = "To run a scene with no window, use `anyup sim`.";

/// An app with Bevy's plugins, connected to the display and the graphics driver.
pub(crate) fn open(options: &Options) -> Result<App, String> {
    let for_screenshot = options.screenshot.is_some();
    let resolution = WindowResolution::from(options.size);
    let window = Window {
        title: "anyup playground".into(),
        resolution: if for_screenshot {
            resolution.with_scale_factor_override(1.0)
        } else {
            resolution
        },
        present_mode: if for_screenshot {
            PresentMode::AutoNoVsync
        } else {
            PresentMode::AutoVsync
        },
        ..default()
    };
    let mut plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: for_screenshot, ..default() })
        .set(LogPlugin {
            level: Level::WARN,
            filter: format!("{DEFAULT_FILTER},winit=error"),
            ..default()
        });
    if for_screenshot {
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }

    // Bevy reports a missing display or driver only by a panic while its plugins are added.
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    let Err(payload) = outcome else { return Ok(app) };

    let detail = payload.downcast_ref::<String>().map(String::as_str);
    let detail = detail.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
    Err(if detail.contains("event loop") {
        format!("{NO_DISPLAY}. {CURE}")
    } else if detail.contains("GPU") {
        format!("{NO_DRIVER}. {CURE}")
    } else {
        format!("cannot open a window: {detail}. {CURE}")
    })
}

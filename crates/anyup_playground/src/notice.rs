//! Things to tell the player.

use bevy::prelude::*;

/// The exit status for bad input or usage.
pub const BAD_INPUT: u8 = 2;

/// How long news stays up, in seconds.
const NEWS_SECONDS: f32 = 5.0;

/// The latest news, and the error that is still to be mended.
#[derive(Resource, Default)]
pub(crate) struct Notice {
    news: String,
    seconds_left: f32,
    error: Option<String>,
}

impl Notice {
    /// What went wrong, until it is mended: a bad save, for one.
    pub(crate) fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// What has just happened.
    pub(crate) fn news(&self) -> Option<&str> {
        (self.seconds_left > 0.0).then_some(&self.news)
    }

    pub(crate) fn tell(&mut self, news: impl Into<String>) {
        (self.news, self.seconds_left) = (news.into(), NEWS_SECONDS);
    }

    pub(crate) fn show_error(&mut self, error: impl std::fmt::Display) {
        eprintln!("error: {error}");
        self.error = Some(error.to_string());
    }

    pub(crate) fn clear_error(&mut self) {
        self.error = None;
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_systems(First, fade);
}

fn fade(time: Res<Time<Real>>, mut notice: ResMut<Notice>) {
    notice.seconds_left = (notice.seconds_left - time.delta_secs()).max(0.0);
}

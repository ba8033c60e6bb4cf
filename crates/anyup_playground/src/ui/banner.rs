//! Words across the screen: errors, news, and the countdown.

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::panel::{display, write};
use super::widgets::{MARGIN, PLAIN, card, column, floating, label};
use crate::notice::Notice;
use crate::overlay::{Overlay, Shown};
use crate::palette::{CREAM, GOLD, ROSE};
use crate::player::Player;

/// How long "GO!" stays up, in seconds.
const GO_SECONDS: f32 = 1.0;

/// A text that shows only while it has something to say.
#[derive(Component, Clone, Copy)]
enum Banner {
    Error,
    News,
    Race,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(PostUpdate, fill.before(bevy::ui::UiSystems::Prepare));
}

fn spawn(mut commands: Commands) {
    let middle = Node {
        top: MARGIN,
        left: percent(26),
        right: percent(26),
        align_items: AlignItems::Center,
        ..column(8.0)
    };
    let shadow = TextShadow { offset: Vec2::splat(3.0), ..default() };
    commands.spawn((
        floating(middle),
        GlobalZIndex(3),
        children![
            (card(default()), children![(Banner::Error, label("", PLAIN, ROSE))]),
            (card(default()), children![(Banner::News, label("", PLAIN, CREAM))]),
            (
                Node { top: px(90), ..default() },
                children![(Banner::Race, label("", 84.0, GOLD), shadow)]
            ),
        ],
    ));
}

fn fill(
    (notice, shown): (Res<Notice>, Res<Shown>),
    race: Option<Res<Race>>,
    player: Option<Single<Entity, With<Player>>>,
    mut banners: Query<(&Banner, &mut Text, &ChildOf)>,
    mut nodes: Query<&mut Node>,
) {
    let race_message = race.zip(player).and_then(|(race, player)| race_message(&race, *player));
    let is_playing = shown.has(Overlay::Status) && !shown.has(Overlay::Menu);
    for (banner, mut text, child_of) in &mut banners {
        let words = match banner {
            Banner::Error => notice.error(),
            Banner::News => notice.news().filter(|_| is_playing),
            Banner::Race => race_message.as_deref().filter(|_| is_playing),
        };
        write(&mut text, words.unwrap_or_default());
        if let Ok(mut frame) = nodes.get_mut(child_of.parent()) {
            display(&mut frame, words.is_some());
        }
    }
}

/// The countdown, the start, or a warning that `racer` goes the wrong way.
fn race_message(race: &Race, racer: Entity) -> Option<String> {
    let standing = race.standing(racer)?;
    if race.countdown() > 0.0 {
        Some(race.countdown().ceil().to_string())
    } else if race.config().countdown > 0.0 && race.time() < GO_SECONDS {
        Some("GO!".into())
    } else {
        (standing.wrong_way && standing.finish_time.is_none()).then(|| "WRONG WAY".into())
    }
}

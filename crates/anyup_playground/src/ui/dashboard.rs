//! A racer's instruments: speed, boost, lap, rank and times, and the results at the end.

use anyup::race::Standing;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::panel::{display, write};
use super::widgets::{LARGE, MARGIN, PLAIN, RESTING, SMALL};
use super::widgets::{bar_fill, card, column, floating, label};
use crate::overlay::{Overlay, Shown};
use crate::palette::{CREAM, GOLD, MIST};
use crate::player::Player;

/// The results list this many from the top, and the player wherever that is.
const RESULTS_SHOWN: u32 = 10;

/// A text, whose card shows only while it has something to say.
#[derive(Component, Clone, Copy)]
enum Gauge {
    Speed,
    Rank,
    Laps,
    Results,
}

#[derive(Component)]
struct Boost;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (fill, fill_boost));
}

fn spawn(mut commands: Commands) {
    let corner = Node { right: MARGIN, align_items: AlignItems::End, ..floating(column(4.0)) };
    let groove =
        Node { width: px(190), height: px(8), border_radius: BorderRadius::MAX, ..default() };
    commands.spawn((
        card(Node { bottom: px(70), ..corner.clone() }),
        children![
            (Gauge::Speed, label("", LARGE, CREAM)),
            (groove, BackgroundColor(RESTING), children![(Boost, bar_fill())]),
            label("boost", SMALL, MIST),
        ],
    ));
    commands.spawn((
        card(Node { top: MARGIN, ..corner }),
        children![
            (Gauge::Rank, label("", LARGE, GOLD)),
            (Gauge::Laps, label("", PLAIN, CREAM), TextLayout::justify(Justify::Right)),
        ],
    ));
    let centred = Node { top: percent(24), justify_self: JustifySelf::Center, ..default() };
    commands.spawn((card(centred), children![(Gauge::Results, label("", 22.0, CREAM))]));
}

fn fill(
    shown: Res<Shown>,
    race: Option<Res<Race>>,
    player: Query<(Entity, &RacerState), With<Player>>,
    names: Query<&Name>,
    mut gauges: Query<(&Gauge, &mut Text, &ChildOf)>,
    mut cards: Query<&mut Node>,
) {
    let player =
        player.single().ok().filter(|_| shown.has(Overlay::Status) && !shown.has(Overlay::Tuning));
    let entry = race
        .as_deref()
        .zip(player)
        .and_then(|(race, (racer, _))| Some((race, race.standing(racer)?)));
    for (gauge, mut text, child_of) in &mut gauges {
        let words = match gauge {
            Gauge::Speed => player.map(|(_, state)| format!("{:.0} km/h", state.speed() * 3.6)),
            Gauge::Rank => entry.map(|(race, own)| {
                format!("{} of {}", ordinal(own.rank), race.standings().count())
            }),
            Gauge::Laps => entry.map(|(race, own)| laps(race, own)),
            Gauge::Results => entry.and_then(|(race, own)| results(race, own, &names)),
        };
        if let Ok(mut card) = cards.get_mut(child_of.parent()) {
            display(&mut card, words.is_some());
        }
        write(&mut text, words.unwrap_or_default());
    }
}

fn fill_boost(player: Single<&RacerState, With<Player>>, mut bar: Single<&mut Node, With<Boost>>) {
    bar.width = percent(100.0 * player.boost_left());
}

fn laps(race: &Race, own: Standing) -> String {
    let of = match race.config().laps {
        0 => String::new(),
        laps => format!(" of {laps}"),
    };
    let time = clock(own.finish_time.unwrap_or(race.time().max(0.0) - own.lap_start));
    let best = own.best_lap.map_or(String::new(), |best| format!("\nbest {}", clock(best)));
    format!("lap {}{of}\n{time}{best}", own.lap)
}

fn results(race: &Race, own: Standing, names: &Query<&Name>) -> Option<String> {
    own.finish_time?;
    let listed = race.standings().filter(|(_, it)| it.rank <= RESULTS_SHOWN || it.rank == own.rank);
    let lines = listed.map(|(racer, standing)| {
        let mark = if standing.rank == own.rank { '>' } else { ' ' };
        let name = names.get(racer).map_or("", Name::as_str);
        let time = standing.finish_time.map_or("racing".into(), clock);
        format!("{mark} {:>4}  {name:<14} {time:>8}\n", ordinal(standing.rank))
    });
    let headline = if own.rank == 1 { "You won!" } else { "Finished!" };
    Some(format!("{headline}\n\n{}\nRestart to go again.", String::from_iter(lines)))
}

fn clock(seconds: f32) -> String {
    let hundredths = (seconds * 100.0) as u32;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

fn ordinal(rank: u32) -> String {
    let ending = match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{rank}{ending}")
}

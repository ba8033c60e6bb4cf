//! The corner card: which scene this is, what is to be done in it, and how time runs.

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::panel::{Panel, display, write};
use super::widgets::{MARGIN, PLAIN, SMALL, card, column, floating, label};
use crate::game::Quest;
use crate::overlay::Overlay;
use crate::pace::Pace;
use crate::palette::{CREAM, GOLD, MIST, ROSE};
use crate::recording::Recordings;
use crate::stage::Stage;

#[derive(Component, Clone, Copy)]
enum Line {
    Scene,
    Score,
    Grass,
    Cost,
    Time,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, fill);
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Panel(Overlay::Status),
        card(floating(Node { left: MARGIN, top: MARGIN, ..column(2.0) })),
        children![
            (Line::Scene, label("", PLAIN, CREAM)),
            (Line::Score, label("", 24.0, GOLD)),
            (Line::Grass, label("", SMALL, MIST)),
            (Line::Cost, label("", SMALL, MIST)),
            (Line::Time, label("", SMALL, ROSE)),
        ],
    ));
}

fn fill(
    (stage, quest): (Res<Stage>, Res<Quest>),
    (pace, clock, recordings): (Res<Pace>, Res<Clock>, Res<Recordings>),
    lawns: Query<&GrassState>,
    mut lines: Query<(&Line, &mut Text, &mut Node)>,
) {
    for (line, mut text, mut node) in &mut lines {
        let words = match line {
            Line::Scene => Some(stage.source.name()),
            Line::Score => quest.score(),
            Line::Grass => grass(lawns.iter().map(|lawn| lawn.len()).sum()),
            Line::Cost => Some(format!("tick {:.2} ms", pace.tick_cost().as_secs_f64() * 1e3)),
            Line::Time => time(&pace, &clock, &recordings),
        };
        display(&mut node, words.is_some());
        write(&mut text, words.unwrap_or_default());
    }
}

fn grass(blades: usize) -> Option<String> {
    (blades > 0).then(|| format!("{} blades", grouped(blades)))
}

fn time(pace: &Pace, clock: &Clock, recordings: &Recordings) -> Option<String> {
    let paused = pace.is_paused().then(|| format!("paused at tick {}", clock.ticks()));
    let slowed = (pace.speed() < 1.0).then(|| format!("speed x{}", pace.speed()));
    let notes = [paused, slowed, recordings.activity().map(String::from)];
    notes.into_iter().flatten().reduce(|all, note| format!("{all}, {note}"))
}

fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

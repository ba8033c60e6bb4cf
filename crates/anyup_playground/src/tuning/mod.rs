//! Live tuning of every setting, which can be saved to the scene file.

mod group;
mod panel;
mod save;
mod scale;
mod tune;

use bevy::prelude::*;

use crate::controls::Shortcut;
use crate::notice::Notice;
use crate::stage::{Source, Stage};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(panel::plugin).add_systems(Update, save_when_asked);
}

fn save_when_asked(
    mut shortcuts: MessageReader<Shortcut>,
    mut stage: ResMut<Stage>,
    mut notice: ResMut<Notice>,
) {
    if !shortcuts.read().any(|shortcut| *shortcut == Shortcut::Save) {
        return;
    }
    if stage.is_stale() {
        return notice.tell("Not saved: the file has changed since it was last read.");
    }
    match save::save(&stage).and_then(|file| Ok((Stage::load(Source::new(&file))?, file))) {
        Ok((saved, file)) => {
            *stage = saved;
            notice.clear_error();
            notice.tell(format!("Saved {}", file.display()));
        }
        Err(error) => notice.show_error(error),
    }
}

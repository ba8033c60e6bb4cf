//! Which key and button does what, and how that reads on screen.

use bevy::prelude::*;

use super::shortcut::Shortcut;
use crate::overlay::Overlay;

/// What the player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

/// One of the lists of controls on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legend {
    Walking,
    Racing,
    /// The commands that are worth a place beside the game.
    Essentials,
    /// Every command.
    Commands,
}

pub(super) struct Binding {
    pub(super) shortcut: Shortcut,
    pub(super) key: KeyCode,
    pub(super) button: Option<GamepadButton>,
    names: Names,
}

/// A key's name, a button's name, and what they do.
type Names = [&'static str; 3];

const fn bind(
    shortcut: Shortcut,
    key: KeyCode,
    button: Option<GamepadButton>,
    names: Names,
) -> Binding {
    Binding { shortcut, key, button, names }
}

pub(super) const BINDINGS: &[Binding] = {
    use GamepadButton::{DPadLeft, DPadRight, North, Select, Start};
    use KeyCode as Key;
    use Shortcut::*;
    &[
        bind(Toggle(Overlay::Menu), Key::Escape, Some(Start), ["Esc", "Start", "menu"]),
        bind(Toggle(Overlay::Tuning), Key::KeyT, None, ["T", "", "tune"]),
        bind(Restart, Key::KeyR, Some(Select), ["R", "Select", "restart"]),
        bind(NextView, Key::KeyV, Some(North), ["V", "Y", "change view"]),
        bind(NextMover, Key::Tab, Some(DPadRight), ["Tab", "Right", "next mover"]),
        bind(Pause, Key::KeyP, Some(DPadLeft), ["P", "Left", "pause"]),
        bind(Step, Key::Period, None, [".", "", "step one tick"]),
        bind(SlowMotion, Key::Comma, None, [",", "", "slow motion"]),
        bind(Toggle(Overlay::Gizmos), Key::KeyG, None, ["G", "", "fields, contacts, paths"]),
        bind(Toggle(Overlay::Findings), Key::KeyK, None, ["K", "", "check the level"]),
        bind(Toggle(Overlay::Controls), Key::KeyH, None, ["H", "", "hide the controls"]),
        bind(Save, Key::F2, None, ["F2", "", "save the tuning"]),
        bind(Record, Key::F5, None, ["F5", "", "record / stop"]),
        bind(Replay, Key::F6, None, ["F6", "", "replay"]),
        bind(Ghost, Key::F7, None, ["F7", "", "race the ghost"]),
    ]
};

/// How many of [`BINDINGS`] are essential.
const ESSENTIALS: usize = 3;

const WALKING: &[Names] = &[
    ["WASD", "L stick", "run"],
    ["Space", "A", "jump"],
    ["Shift", "B", "dash"],
    ["C", "LT", "crouch"],
    ["F", "X", "cut"],
    ["E", "RB", "throw"],
    ["Drag", "R stick", "look"],
];

const RACING: &[Names] = &[
    ["W S", "RT LT", "thrust, brake and reverse"],
    ["A D", "L stick", "steer"],
    ["Q E", "LB RB", "airbrakes"],
    ["Space", "A", "boost"],
    ["Shift C", "L stick", "pitch"],
];

/// Each control of a list that `device` has: its name, and what it does.
pub(crate) fn legend(legend: Legend, device: Device) -> Vec<[&'static str; 2]> {
    let commands = BINDINGS.iter().map(|binding| binding.names);
    let rows: Vec<Names> = match legend {
        Legend::Walking => WALKING.into(),
        Legend::Racing => RACING.into(),
        Legend::Essentials => commands.take(ESSENTIALS).collect(),
        Legend::Commands => commands.collect(),
    };
    rows.into_iter()
        .map(|[key, button, effect]| [if device == Device::Gamepad { button } else { key }, effect])
        .filter(|[name, _]| !name.is_empty())
        .collect()
}

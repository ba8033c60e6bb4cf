//! Reads the keyboard, the mouse and the gamepads.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;

use super::bindings::{BINDINGS, Device};
use super::held::Controls;
use super::shortcut::Shortcut;
use crate::overlay::{Overlay, Shown};

/// Degrees of look for each pixel of a drag.
const DRAG_TURN: f32 = 0.25;
/// Degrees of look in a second, for a stick held right over.
const STICK_TURN: f32 = 160.0;
/// A stick rests anywhere within this share of its reach.
const DEAD_ZONE: f32 = 0.15;

/// The device that was touched last.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct UsedDevice(pub(crate) Device);

pub(super) fn read_controls(
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    drag: Res<AccumulatedMouseMotion>,
    gamepads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    shown: Res<Shown>,
    mut controls: ResMut<Controls>,
    mut used: ResMut<UsedDevice>,
) {
    let mut typed = from_keyboard(&keys);
    // The left button belongs to the sliders while they show.
    let left_drags = mouse.pressed(MouseButton::Left) && !shown.has(Overlay::Tuning);
    if left_drags || mouse.pressed(MouseButton::Right) {
        typed.look = drag.delta * Vec2::new(DRAG_TURN, -DRAG_TURN);
    }
    let mut held = gamepads.iter().map(|gamepad| from_gamepad(gamepad, time.delta_secs()));
    let held = held.find(|held| *held != Controls::default());
    if held.is_some() {
        used.set_if_neq(UsedDevice(Device::Gamepad));
    } else if keys.get_pressed().next().is_some() {
        used.set_if_neq(UsedDevice(Device::Keyboard));
    }
    let now = held.unwrap_or(typed);
    *controls = match shown.has(Overlay::Menu) {
        true => default(),
        false => {
            Controls { cut: now.cut || controls.cut, throw: now.throw || controls.throw, ..now }
        }
    };
}

pub(super) fn read_shortcuts(
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
    mut shortcuts: MessageWriter<Shortcut>,
) {
    let pushed = |button| gamepads.iter().any(|gamepad| gamepad.just_pressed(button));
    for binding in BINDINGS {
        if keys.just_pressed(binding.key) || binding.button.is_some_and(pushed) {
            shortcuts.write(binding.shortcut);
        }
    }
}

fn from_keyboard(keys: &ButtonInput<KeyCode>) -> Controls {
    use KeyCode::*;
    // A tap may begin and end within one frame.
    let down =
        |codes: &[KeyCode]| codes.iter().any(|&key| keys.pressed(key) || keys.just_pressed(key));
    let amount = |codes: &[KeyCode]| f32::from(down(codes));
    let (ahead, back) = (amount(&[KeyW, ArrowUp]), amount(&[KeyS, ArrowDown]));
    let across = amount(&[KeyD, ArrowRight]) - amount(&[KeyA, ArrowLeft]);
    Controls {
        stick: Vec2::new(across, ahead - back).clamp_length_max(1.0),
        look: Vec2::ZERO,
        jump: down(&[Space]),
        crouch: down(&[KeyC]),
        dash: down(&[ShiftLeft, ShiftRight]),
        cut: keys.just_pressed(KeyF),
        throw: keys.just_pressed(KeyE),
        throttle: ahead,
        brake: back,
        steer: across,
        pitch: amount(&[ShiftLeft, ShiftRight]) - amount(&[KeyC]),
        left_brake: amount(&[KeyQ]),
        right_brake: amount(&[KeyE]),
        boost: down(&[Space]),
    }
}

fn from_gamepad(gamepad: &Gamepad, dt: f32) -> Controls {
    use GamepadButton::*;
    let amount = |button: GamepadButton| gamepad.get(button).unwrap_or(0.0);
    let stick = past_dead_zone(gamepad.left_stick());
    Controls {
        stick,
        look: past_dead_zone(gamepad.right_stick()) * STICK_TURN * dt,
        jump: gamepad.pressed(South),
        crouch: gamepad.pressed(LeftTrigger2),
        dash: gamepad.pressed(East),
        cut: gamepad.just_pressed(West),
        throw: gamepad.just_pressed(RightTrigger),
        throttle: amount(RightTrigger2),
        brake: amount(LeftTrigger2),
        steer: stick.x,
        pitch: -stick.y,
        left_brake: amount(LeftTrigger),
        right_brake: amount(RightTrigger),
        boost: gamepad.pressed(South),
    }
}

/// A stick's tilt, rising from nothing at the edge of the dead zone.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

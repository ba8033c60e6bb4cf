//! A mover's `input`.

use anyup::glam::Vec2;

use super::syntax::{Item, Keys};
use crate::error::Result;
use crate::limits;
use crate::scene::{Action, Gamepad, Pushes, Script};

/// How wide a `cut` swings unless the script says, in degrees.
const SWING: f64 = 180.0;
/// How long a `knock_back` stuns unless the script says, in seconds.
const STUN: f64 = 0.5;

/// `change` reads one entry's controls, given those that were held until then.
pub(super) fn read<T: Copy + Default>(
    keys: &mut Keys,
    change: fn(&mut Keys, T) -> Result<T>,
) -> Result<Script<T>> {
    let timed = |table| {
        let mut keys = Keys::of(table)?;
        Ok((keys.get("at", |item| item.within(limits::SECONDS))?.unwrap_or(0.0), keys))
    };
    let mut entries = keys.tables("input")?.iter().map(timed).collect::<Result<Vec<_>>>()?;
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut script, mut held) = (Script::default(), T::default());
    let mut pushes = Pushes::default();
    for (at, mut keys) in entries {
        held = change(&mut keys, held)?;
        script.hold(at, held);
        pushes.drift = keys.get("drift", Item::vector)?.unwrap_or(pushes.drift);
        pushes.acceleration = keys.get("accelerate", Item::vector)?.unwrap_or(pushes.acceleration);
        script.push(at, pushes);
        actions(&mut keys)?.into_iter().flatten().for_each(|action| script.act(at, action));
        keys.finish()?;
    }
    Ok(script)
}

pub(super) fn gamepad(keys: &mut Keys, held: Gamepad) -> Result<Gamepad> {
    let push = |item: &Item| Ok(item.within(-1.0..=1.0)? as f32);
    Ok(Gamepad {
        input: keys.settings("", held.input)?,
        stick: keys
            .get("stick", |item| item.numbers("[right, up]", push))?
            .map_or(held.stick, Vec2::from),
        look: Vec2::new(
            keys.get("camera_yaw", Item::coordinate)?.unwrap_or(held.look.x),
            keys.get("camera_pitch", Item::coordinate)?.unwrap_or(held.look.y),
        ),
    })
}

fn actions(keys: &mut Keys) -> Result<[Option<Action>; 7]> {
    let seconds =
        keys.get("stun_seconds", |item| item.within(limits::SECONDS))?.unwrap_or(STUN) as f32;
    let degrees = keys.get("cut_angle", |item| item.within(0.0..=360.0))?.unwrap_or(SWING) as f32;
    Ok([
        keys.get("teleport", Item::vector)?.map(Action::Teleport),
        keys.get("velocity", Item::vector)?.map(Action::Velocity),
        keys.get("launch", Item::vector)?.map(Action::Launch),
        keys.get("knock_back", Item::vector)?
            .map(|velocity| Action::KnockBack { velocity, seconds }),
        keys.get("shove", Item::vector)?.map(Action::Shove),
        keys.get("bounce", Item::vector)?.map(Action::Bounce),
        keys.get("cut", Item::size)?.map(|radius| Action::Cut { radius, degrees }),
    ])
}

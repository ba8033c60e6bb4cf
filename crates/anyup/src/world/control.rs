//! The edits that set a mover's input.

use glam::Vec4;

use super::actor::{Role, with_unit};
use super::{Id, Input, Result, World};
use crate::walker::WalkerInput;

impl World {
    pub(super) fn set_input(&mut self, id: Id, input: Input) -> Result<()> {
        if let (Some(Role::Walker(unit, _)), Input::Walker(input)) =
            (self.actors.get(id).map(|actor| &actor.role), &input)
            && has_same_bits(&unit.controls.input, input)
        {
            // Nothing changes, so a resting walker is not woken.
            return Ok(());
        }
        input.check()?;
        match (self.role_mut(id)?, input) {
            (Role::Walker(unit, _), Input::Walker(input)) => unit.controls.input = input,
            (Role::Racer(unit, _), Input::Racer(input)) => unit.controls.input = input,
            (Role::Prop(_), Input::Prop) => {}
            _ => return Err(self.handles.is_not(id, taker(input))),
        }
        with_unit!(self.role_mut(id)?, it => it.controls.see_presses());
        Ok(())
    }

    pub(super) fn set_overruling(&mut self, id: Id, input: Option<Input>) -> Result<()> {
        input.iter().try_for_each(Input::check)?;
        match (self.role_mut(id)?, input) {
            (Role::Walker(unit, _), Some(Input::Walker(input))) => {
                unit.controls.overruled = Some(input)
            }
            (Role::Racer(unit, _), Some(Input::Racer(input))) => {
                unit.controls.overruled = Some(input)
            }
            (Role::Prop(_), Some(Input::Prop)) => {}
            (role, None) => with_unit!(role, it => it.controls.overruled = None),
            (_, Some(input)) => return Err(self.handles.is_not(id, taker(input))),
        }
        Ok(())
    }
}

/// Unlike `==`, this tells the two zeros apart, as the angle of a stick does.
#[inline]
fn has_same_bits(one: &WalkerInput, other: &WalkerInput) -> bool {
    let parts =
        |&WalkerInput { forward, right, toward, face, jump, crouch, dash }: &WalkerInput| {
            let bits = |vector: Vec4| vector.to_array().map(f32::to_bits);
            (bits(toward.extend(forward)), bits(face.extend(right)), [jump, crouch, dash])
        };
    parts(one) == parts(other)
}

/// The kind of mover that takes `input`.
fn taker(input: Input) -> &'static str {
    match input {
        Input::Walker(_) => "a walker",
        Input::Racer(_) => "a racer",
        Input::Prop => "a prop",
    }
}

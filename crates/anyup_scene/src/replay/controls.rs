//! Inputs and actions as they are stored.

use anyup::config::Config;
use anyup::glam::Vec3;
use anyup::racer::RacerInput;
use anyup::walker::WalkerInput;
use serde::{Deserialize, Serialize};

use super::number::Number;
use crate::run::Input;
use crate::scene::Action;

/// A value that has a stored form.
trait Stores {
    type Form;
    fn store(self) -> Self::Form;
    fn restore(form: Self::Form) -> Self;
}

impl Stores for bool {
    type Form = Self;

    fn store(self) -> Self {
        self
    }

    fn restore(form: Self) -> Self {
        form
    }
}

impl Stores for f32 {
    type Form = Number;

    fn store(self) -> Number {
        Number::new(self)
    }

    fn restore(form: Number) -> Self {
        form.get()
    }
}

impl Stores for Vec3 {
    type Form = [Number; 3];

    fn store(self) -> [Number; 3] {
        self.to_array().map(Number::new)
    }

    fn restore(form: [Number; 3]) -> Self {
        Self::from_array(form.map(f32::restore))
    }
}

fn is_at_rest<T: Default + PartialEq>(control: &T) -> bool {
    *control == T::default()
}

/// Declares the stored form of an input, which leaves out each control that is zero or released.
macro_rules! controls {
    ($stored:ident for $live:ident { $($name:ident: $type:ty,)+ }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(super) struct $stored {
            $(
                #[serde(skip_serializing_if = "is_at_rest")]
                $name: <$type as Stores>::Form,
            )+
        }

        const _: () = assert!(
            $live::SETTINGS.len() == [$(stringify!($name)),+].len(),
            "recordings must store every control: add the new one to this list"
        );

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                Self { $($name: live.$name.store(),)+ }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                let mut live = Self::default();
                $(live.$name = Stores::restore(stored.$name);)+
                live
            }
        }
    };
}

controls!(WalkerControls for WalkerInput {
    forward: f32,
    right: f32,
    toward: Vec3,
    face: Vec3,
    jump: bool,
    crouch: bool,
    dash: bool,
});

controls!(RacerControls for RacerInput {
    throttle: f32,
    brake: f32,
    left_brake: f32,
    right_brake: f32,
    steer: f32,
    pitch: f32,
    boost: bool,
    reverse: f32,
    respawn: bool,
});

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredInput {
    Walker(WalkerControls),
    Racer(RacerControls),
    Prop,
}

impl From<Input> for StoredInput {
    fn from(input: Input) -> Self {
        match input {
            Input::Walker(input) => Self::Walker(input.into()),
            Input::Racer(input) => Self::Racer(input.into()),
            _ => Self::Prop,
        }
    }
}

impl From<StoredInput> for Input {
    fn from(input: StoredInput) -> Self {
        match input {
            StoredInput::Walker(input) => Self::Walker(input.into()),
            StoredInput::Racer(input) => Self::Racer(input.into()),
            StoredInput::Prop => Self::Prop,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredAction {
    Launch([Number; 3]),
    KnockBack {
        velocity: [Number; 3],
        seconds: Number,
    },
    Velocity([Number; 3]),
    Teleport([Number; 3]),
    Cut {
        radius: Number,
        degrees: Number,
    },
    /// One that has no form of its own here.
    Other(Action),
}

impl From<Action> for StoredAction {
    fn from(action: Action) -> Self {
        match action {
            Action::Launch(velocity) => Self::Launch(velocity.store()),
            Action::KnockBack { velocity, seconds } => {
                Self::KnockBack { velocity: velocity.store(), seconds: seconds.store() }
            }
            Action::Velocity(velocity) => Self::Velocity(velocity.store()),
            Action::Teleport(position) => Self::Teleport(position.store()),
            Action::Cut { radius, degrees } => {
                Self::Cut { radius: radius.store(), degrees: degrees.store() }
            }
            other => Self::Other(other),
        }
    }
}

impl From<StoredAction> for Action {
    fn from(action: StoredAction) -> Self {
        match action {
            StoredAction::Launch(velocity) => Self::Launch(Vec3::restore(velocity)),
            StoredAction::KnockBack { velocity, seconds } => {
                Self::KnockBack { velocity: Vec3::restore(velocity), seconds: seconds.get() }
            }
            StoredAction::Velocity(velocity) => Self::Velocity(Vec3::restore(velocity)),
            StoredAction::Teleport(position) => Self::Teleport(Vec3::restore(position)),
            StoredAction::Other(action) => action,
            StoredAction::Cut { radius, degrees } => {
                Self::Cut { radius: radius.get(), degrees: degrees.get() }
            }
        }
    }
}

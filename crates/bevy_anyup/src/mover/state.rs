//! What the state components of all movers have in common.

use anyup::frame::Pose;
use anyup::world::Action;

/// What the plugin knows of a state's past. It is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StateHistory {
    pub(crate) origin: StateOrigin,
    /// What the game did to its velocity since its last step, which a teleport must not undo.
    pub(super) thrown: Option<Action>,
    /// Its pose when the plugin last looked. It is kept only while the mover rests.
    pub(super) resting_at: Option<Pose>,
}

/// Where a state comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum StateOrigin {
    /// It was made as its mover was spawned, and stands in until the first tick.
    Spawn,
    /// The game has loaded it.
    #[default]
    Load,
    /// It is as this tick left it.
    Tick(u64),
}

/// Declares the component `$name`, which derefs to a `$core` and is saved as `{ now: $core }`.
macro_rules! state {
    ($(#[$doc:meta])* $name:ident($core:ty), $events:ty, saved as $saved:literal) => {
        $(#[$doc])*
        #[derive(Component, Reflect, Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(from = "Stored", into = "Stored")]
        #[reflect(opaque, Component, Debug, Clone, Serialize, Deserialize)]
        pub struct $name {
            pub(crate) running: anyup::world::stage::Running<$core>,
            history: $crate::mover::StateHistory,
        }

        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename = $saved)]
        struct Stored {
            now: $core,
        }

        impl $name {
            /// What happened in its latest step.
            pub fn events(&self) -> $events {
                self.running.events()
            }

            /// Throws it at `velocity`, in m/s. That holds also if it is teleported in this tick.
            pub fn launch(&mut self, velocity: Vec3) {
                self.running.now.launch(velocity);
                self.history.thrown = Some(anyup::world::Action::Launch(velocity));
            }

            /// Gives it a world `velocity`, in m/s. That holds also if it is teleported in this tick.
            pub fn set_velocity(&mut self, velocity: Vec3) {
                self.running.now.set_velocity(velocity);
                self.history.thrown = Some(anyup::world::Action::Velocity(velocity));
            }
        }

        impl $crate::mover::State<$core> for $name {
            fn running(&self) -> &anyup::world::stage::Running<$core> {
                &self.running
            }

            fn parts(
                &mut self,
            ) -> (&mut anyup::world::stage::Running<$core>, &mut $crate::mover::StateHistory) {
                (&mut self.running, &mut self.history)
            }
        }

        impl std::ops::Deref for $name {
            type Target = $core;

            fn deref(&self) -> &$core {
                &self.running.now
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $core {
                &mut self.running.now
            }
        }

        impl From<$core> for $name {
            fn from(now: $core) -> Self {
                Self { running: now.into(), history: default() }
            }
        }

        impl From<Stored> for $name {
            fn from(stored: Stored) -> Self {
                stored.now.into()
            }
        }

        impl From<$name> for Stored {
            fn from(state: $name) -> Self {
                Self { now: *state }
            }
        }
    };
}

pub(super) use state;

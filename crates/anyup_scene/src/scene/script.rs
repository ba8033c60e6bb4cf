//! Input that is written down in advance.

use std::sync::Arc;

use anyup::glam::{Vec2, Vec3};
use anyup::walker::WalkerInput;
use anyup::world::Action;

/// The first tick, counted from 0, that starts at or after `seconds`.
pub(crate) fn first_tick(seconds: f64, hz: f64) -> u64 {
    in_ticks(seconds, hz).ceil() as u64
}

fn in_ticks(seconds: f64, hz: f64) -> f64 {
    /// In ticks. 0.07 s at 100 Hz is 7.000000000000001 ticks, and means 7.
    const ROUNDING: f64 = 1e-6;
    seconds * hz - ROUNDING
}

/// What a mover is asked at each time. It has no state, so it needs no snapshot, and its clones
/// share their memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script<T> {
    held: Arc<Vec<(f64, T)>>,
    pushes: Arc<Vec<(f64, Pushes)>>,
    actions: Arc<Vec<(f64, Action)>>,
}

/// The pushes that a script layers on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pushes {
    /// In m/s.
    pub(crate) drift: Vec3,
    /// In m/s².
    pub(crate) acceleration: Vec3,
}

impl Pushes {
    fn actions(self) -> impl Iterator<Item = Action> {
        let Self { drift, acceleration } = self;
        let drift = (drift != Vec3::ZERO).then_some(Action::Drift(drift));
        let acceleration = (acceleration != Vec3::ZERO).then_some(Action::Accelerate(acceleration));
        drift.into_iter().chain(acceleration)
    }
}

impl<T: Copy + Default> Script<T> {
    /// Holds `controls` from `seconds` on, until the next.
    pub fn hold(&mut self, seconds: f64, controls: T) {
        insert_in_order(Arc::make_mut(&mut self.held), seconds, controls);
    }

    /// Layers `pushes` on every tick from `seconds` on, until the next.
    pub(crate) fn push(&mut self, seconds: f64, pushes: Pushes) {
        if pushes != Pushes::default() || !self.pushes.is_empty() {
            insert_in_order(Arc::make_mut(&mut self.pushes), seconds, pushes);
        }
    }

    /// Does `action` once, at `seconds`.
    pub fn act(&mut self, seconds: f64, action: Action) {
        insert_in_order(Arc::make_mut(&mut self.actions), seconds, action);
    }

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.pushes.is_empty() && self.actions.is_empty()
    }

    /// Whether it has [`actions`](Self::actions) in any tick.
    pub(crate) fn has_actions(&self) -> bool {
        !self.pushes.is_empty() || !self.actions.is_empty()
    }

    /// The controls in force during `tick`, counted from 0, at `hz` ticks a second.
    pub fn controls(&self, tick: u64, hz: f64) -> T {
        in_force(&self.held, tick, hz)
    }

    /// The actions of `tick`.
    pub fn actions(&self, tick: u64, hz: f64) -> impl Iterator<Item = Action> {
        let past = self.actions.partition_point(|&(at, _)| first_tick(at, hz) < tick);
        let due =
            self.actions[past..].iter().take_while(move |&&(at, _)| first_tick(at, hz) == tick);
        due.map(|&(_, action)| action).chain(in_force(&self.pushes, tick, hz).actions())
    }

    /// Each change of the controls, with its time in seconds.
    pub fn changes(&self) -> impl Iterator<Item = (f64, T)> {
        self.held.iter().copied()
    }
}

impl Script<Gamepad> {
    /// The yaw and the pitch by which it turns a camera in `tick`, in degrees.
    pub fn look(&self, tick: u64, hz: f64) -> Vec2 {
        self.controls(tick, hz).look * hz.recip() as f32
    }

    /// Each of the `cameras` that a script turns in `tick`, with its [`look`](Self::look). A script
    /// turns every camera that follows its walker, and `script_of_target` finds that script.
    pub fn looks<'a, Camera>(
        cameras: impl IntoIterator<Item = Camera>,
        script_of_target: impl Fn(&Camera) -> Option<&'a Self>,
        tick: u64,
        hz: f64,
    ) -> impl Iterator<Item = (Camera, Vec2)> {
        cameras.into_iter().filter_map(move |camera| {
            let look = script_of_target(&camera)?.look(tick, hz);
            (look != Vec2::ZERO).then_some((camera, look))
        })
    }
}

/// The last value of `list` that has begun by `tick`.
fn in_force<T: Copy + Default>(list: &[(f64, T)], tick: u64, hz: f64) -> T {
    let begun = list.partition_point(|&(at, _)| in_ticks(at, hz) <= tick as f64);
    list[..begun].last().map_or_else(T::default, |&(_, value)| value)
}

fn insert_in_order<T>(list: &mut Vec<(f64, T)>, seconds: f64, value: T) {
    list.insert(list.partition_point(|&(at, _)| at <= seconds), (seconds, value));
}

/// All that a script can hold down for a walker: its own input, and a player's two sticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gamepad {
    /// What goes to the walker as it is.
    pub input: WalkerInput,
    /// A push to the right and up the screen, each from -1 to 1.
    pub stick: Vec2,
    /// The camera's yaw and pitch, in degrees per second.
    pub look: Vec2,
}

impl From<WalkerInput> for Gamepad {
    fn from(input: WalkerInput) -> Self {
        Self { input, ..Self::default() }
    }
}

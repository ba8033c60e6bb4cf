//! Boost pads, and slow or damaging ground.

crate::config::settings! {
    /// What a body does to the racers on it. By default, nothing.
    pub struct Terrain {
        /// The push along a racer's heading, in m/s². It makes the body a boost pad.
        boost: f32 = 0.0 => 0.0..=1e5,
        /// Extra drag, per second: on its own it shrinks a racer's speed by `exp(-slow * t)`.
        slow: f32 = 0.0 => 0.0..=1e3,
        /// Damage dealt each second, where 1 is all that a ship can take.
        damage: f32 = 0.0 => 0.0..=1e3,
    }
}

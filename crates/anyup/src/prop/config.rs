//! The tuning of a prop.

use crate::config::settings;
use crate::surface::Layers;

settings! {
    /// The size of a prop, and how it bounces and rolls.
    pub struct PropConfig {
        /// In metres.
        radius: f32 = 0.25 => 0.005..=1e3,
        /// In kilograms. Of two solid movers the lighter gives way more.
        mass: f32 = 1.0 => 1e-3..=1e9,
        /// The share of its speed into a surface that comes back, from 0 to 1.
        bounce: f32 = 0.5 => 0.0..=1.0,
        /// The coefficient of sliding friction, which turns a slide into a roll.
        friction: f32 = 0.6 => 0.0..=10.0,
        /// The share of its weight that brakes a roll. On level ground it stops within
        /// `speed² / (2 * rolling_resistance * gravity)`.
        rolling_resistance: f32 = 0.2 => 0.0..=10.0,
        /// What gravity is multiplied by.
        gravity_scale: f32 = 1.0 => 0.0..=1e3,
        /// With this, it clings to a surface that is this near, in metres, and follows it at a
        /// steady speed whatever the gravity, as a missile does through a loop.
        hug: Option<f32> = None => 0.0..=1e3,
        /// Whether it bumps into other movers.
        solid: bool = true,
        /// The layers that it collides with.
        layers: Layers = Layers::ALL,
        /// The layers that it is in, for other movers, triggers and queries. With none, it is in
        /// those that it collides with.
        in_layers: Option<Layers> = None,
    }
}

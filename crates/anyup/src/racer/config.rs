//! How a racer is tuned, and what it can be asked to do.

use crate::config::{ConfigError, settings};
use crate::surface::Layers;

settings! {
    /// The size and handling of a ship. The default is [`tight`](Self::tight).
    pub struct RacerConfig {
        /// The height of its centre over the track, in metres.
        hover_height: f32 = 1.0 => 0.01..=1e3,
        /// How near its centre comes to a wall, in metres.
        radius: f32 = 0.8 => 0.01..=1e3,
        /// How far below its centre it finds the track when it flies, in metres. Unset, it is twice
        /// the hover height. Too large, and it is pulled out of low jumps.
        probe_distance: Option<f32> = None => 0.01..=1e4,
        /// The steepest rise or fall from one face to the next that it rides, in degrees. A steeper
        /// rise is a wall.
        crease_angle: f32 = 40.0 => 0.0..=55.0,
        /// A face that rises by more than this, in degrees, is a rail and keeps the ship in, unless
        /// it goes on for four hover heights or radii, as a ramp does.
        rail_angle: f32 = 30.0 => 0.0..=55.0,
        /// The highest lip that it floats over, in metres, up to 0.8 hover heights. Unset, it is 0.15
        /// hover heights, or 0.2 of them as long as that is under 0.2 m.
        step_height: Option<f32> = None => 0.0..=1e3,
        /// The speed that full throttle holds, in m/s.
        top_speed: f32 = 100.0 => 0.0..=1e4,
        /// The speed that full reverse holds, in m/s.
        reverse_speed: f32 = 15.0 => 0.0..=1e4,
        /// The most speed that gravity gives it in a fall, in m/s.
        terminal_speed: f32 = 80.0 => 0.0..=1e4,
        /// Its acceleration from rest, in top speeds per second. It gains nine tenths of its top
        /// speed in 1.5 / `thrust` seconds.
        thrust: f32 = 0.5 => 0.0..=1e3,
        /// The share of its speed that it loses each second when it coasts.
        drag: f32 = 0.06 => 0.0..=1e3,
        /// How hard full brake slows it, in top speeds per second.
        braking: f32 = 0.7 => 0.0..=1e3,
        /// How fast full steering turns it, in degrees per second.
        steer_speed: f32 = 100.0 => 0.0..=1e4,
        /// How fast the turn follows the stick, per second. Low values feel heavy.
        steer_response: f32 = 16.0 => 0.1..=1e4,
        /// How fast its course swings round to its heading, per second. Low values drift.
        grip: f32 = 10.0 => 0.0..=1e4,
        /// The share of a sideways slide that is lost, not turned into forward speed, from 0 to 1.
        drift_loss: f32 = 0.2 => 0.0..=1.0,
        /// How fast one airbrake turns it, in degrees per second, on top of the steering.
        airbrake_speed: f32 = 50.0 => 0.0..=1e4,
        /// The share of its speed that each airbrake takes per second.
        airbrake_drag: f32 = 0.2 => 0.0..=1e3,
        /// What boosting multiplies its top speed and thrust by.
        boost_factor: f32 = 1.35 => 1.0..=100.0,
        /// The share of a full tank that a second of boost uses. At 0 it never runs out.
        boost_drain: f32 = 0.0 => 0.0..=1e3,
        /// The share of a full tank that comes back in each second without boost.
        boost_refill: f32 = 0.08 => 0.0..=1e3,
        /// The share by which its top speed and thrust grow right behind another ship. Try 0.15.
        slipstream: f32 = 0.0 => 0.0..=10.0,
        /// How far behind it other ships find its slipstream, in metres.
        slipstream_length: f32 = 40.0 => 0.0..=1e4,
        /// The share of its speed that it loses in each second under water.
        water_drag: f32 = 1.5 => 0.0..=1e3,
        /// The share of its thrust and steering that it keeps in the air, from 0 to 1.
        air_control: f32 = 0.6 => 0.0..=1.0,
        /// How fast its nose is pitched in the air, in degrees per second.
        pitch_speed: f32 = 70.0 => 0.0..=1e4,
        /// The share of gravity that pitching up takes away and pitching down adds, from 0 to 1.
        lift: f32 = 0.5 => 0.0..=1.0,
        /// How fast it rolls upright against gravity in a long flight, in degrees per second.
        level_speed: f32 = 45.0 => 0.0..=1e4,
        /// The share of its speed into a wall or another ship that comes back, from 0 to 1.
        bounce: f32 = 0.1 => 0.0..=1.0,
        /// The share of its speed that it loses in each second of scraping along a wall.
        scrape_drag: f32 = 0.07 => 0.0..=1e3,
        /// How fast the drawn hull eases toward its rotation, per second.
        hull_rate: f32 = 14.0 => 0.0..=1e6,
        /// How far the hull banks into a turn at full steering, in degrees.
        hull_bank: f32 = 22.0 => 0.0..=60.0,
        /// How far the hull bobs up and down, in metres.
        hull_bob: f32 = 0.03 => 0.0..=100.0,
        /// Whether it bumps into other movers.
        solid: bool = true,
        /// In kg. In a bump, the lighter one gives way more.
        mass: f32 = 800.0 => 1e-3..=1e9,
        /// The layers that it rides on and collides with.
        layers: Layers = Layers::ALL,
        /// The layers that it is in, for other movers, triggers and queries. With none, it is in
        /// those that it collides with.
        in_layers: Option<Layers> = None,
        /// How far from its axis it tilts grass, in metres. Below zero, the distance follows its
        /// size: it is 1.25 times its radius, and at least 1 m.
        grass_reach: f32 = -1.0 => -1.0..=1e3,
    }
    check probe_reaches_the_track;
}

fn probe_reaches_the_track(config: &RacerConfig) -> Result<(), ConfigError> {
    let (probe, hover) = (config.probe(), config.hover_height);
    if probe >= hover {
        return Ok(());
    }
    let problem = format!("must be at least `hover_height` ({hover}), but is {probe}");
    Err(ConfigError::new("probe_distance", problem))
}

impl RacerConfig {
    /// Goes where it points, in the manner of F-Zero.
    pub fn tight() -> Self {
        Self::default()
    }

    /// Swings wide and needs its airbrakes, in the manner of Wipeout.
    pub fn floaty() -> Self {
        Self {
            thrust: 0.38,
            braking: 0.5,
            steer_speed: 85.0,
            steer_response: 8.0,
            grip: 3.5,
            drift_loss: 0.12,
            airbrake_speed: 70.0,
            lift: 0.7,
            bounce: 0.25,
            hull_rate: 8.0,
            hull_bank: 35.0,
            hull_bob: 0.08,
            ..Self::default()
        }
    }

    pub(crate) fn probe(&self) -> f32 {
        self.probe_distance.unwrap_or(2.0 * self.hover_height)
    }
}

settings! {
    /// What a player or a driver asks of a racer in one tick. Values are clamped to their range.
    pub struct RacerInput {
        /// From 0 to 1. It drives toward that share of its top speed.
        throttle: f32 = 0.0 => 0.0..=1.0,
        /// From 0 to 1.
        brake: f32 = 0.0 => 0.0..=1.0,
        /// From 0 to 1. It brakes a ship that moves forward, and then drives it backward at that
        /// share of its `reverse_speed`. It closes the throttle.
        reverse: f32 = 0.0 => 0.0..=1.0,
        /// The left airbrake, from 0 to 1. It turns the ship left and slows it.
        left_brake: f32 = 0.0 => 0.0..=1.0,
        /// The right airbrake, from 0 to 1.
        right_brake: f32 = 0.0 => 0.0..=1.0,
        /// From -1 (left) to 1 (right).
        steer: f32 = 0.0 => -1.0..=1.0,
        /// In the air, from -1 (nose down) to 1 (nose up).
        pitch: f32 = 0.0 => -1.0..=1.0,
        /// Whether to boost. It opens the throttle too.
        boost: bool = false,
        /// Whether to ask a race to put it back on the track.
        respawn: bool = false,
    }
}

impl RacerInput {
    /// Within its limits. Every field is named, so that a new one cannot be left unclamped.
    pub(super) fn clamped(self) -> Self {
        let within = |value: f32, least| if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
        Self {
            throttle: within(self.throttle, 0.0),
            brake: within(self.brake, 0.0),
            reverse: within(self.reverse, 0.0),
            left_brake: within(self.left_brake, 0.0),
            right_brake: within(self.right_brake, 0.0),
            steer: within(self.steer, -1.0),
            pitch: within(self.pitch, -1.0),
            boost: self.boost,
            respawn: self.respawn,
        }
    }
}

//! A walker's tuning, and what it is asked to do.

use glam::Vec3;

use crate::config::{ConfigError, settings};
use crate::motor::{MotorConfig, Up};
use crate::surface::Layers;

settings! {
    /// The size and feel of a walker. Many walkers can share one.
    pub struct WalkerConfig {
        /// The radius of its capsule, in metres.
        radius: f32 = 0.4 => 0.005..=1e3,
        /// From feet to head, in metres. At least twice the radius.
        height: f32 = 1.8 => 0.01..=1e4,
        /// The top speed of its feet along the ground, in m/s.
        speed: f32 = 6.0 => 0.0..=1e5,
        /// How long it takes from rest to top speed, in seconds. Long times feel like ice.
        acceleration_seconds: f32 = 0.12 => 0.0..=1e3,
        /// How long it takes from top speed to rest, in seconds.
        braking_seconds: f32 = 0.1 => 0.0..=1e3,
        /// The share of its acceleration that it has in the air.
        air_control: f32 = 0.3 => 0.0..=1.0,
        /// The share of its braking that it has in the air. With none, a jump keeps its speed.
        air_braking: f32 = 0.0 => 0.0..=1.0,
        /// How fast the body turns toward the way asked, per second: the angle left shrinks by
        /// `exp(-turn_rate * t)`.
        turn_rate: f32 = 12.0 => 0.0..=1e6,
        /// How fast the body rolls over after a jump in gravity, in degrees per second. It rolls
        /// faster if it would land before it has finished.
        roll_speed: f32 = 540.0 => 1.0..=1e6,
        /// What it stands along.
        up: Up = Up::Gravity,
        /// The normal of a plane that it stays in, for 2.5D games. `right = 1` then runs clockwise,
        /// seen from the side that the normal points to.
        ring: Option<Vec3> = None,
        /// The highest step that it walks up, in metres. It is never more than `height`.
        step_height: f32 = 0.4 => 0.0..=1e3,
        /// The steepest ground that it stands on, in degrees.
        max_slope: f32 = 50.0 => 0.0..=90.0,
        /// How far below the feet the ground is still followed, in metres.
        /// Too small, and it hops down stairs; too large, and it is pulled off ledges.
        snap_distance: f32 = 0.45 => 0.0..=1e3,
        /// The height of a jump with the button held, in metres, in any gravity.
        jump_height: f32 = 1.2 => 0.0..=1e4,
        /// The share of its rising speed that a jump keeps when the button is let go.
        jump_release: f32 = 0.5 => 0.0..=1.0,
        /// How long after running off a ledge it can still jump, in seconds.
        coyote_seconds: f32 = 0.1 => 0.0..=10.0,
        /// How long a press of jump waits for the ground, in seconds.
        jump_buffer: f32 = 0.12 => 0.0..=10.0,
        /// How many more jumps it has before it must land.
        air_jumps: u32 = 0 => 0.0..=1e6,
        /// The fastest that it falls, in m/s. With none, there is no limit.
        terminal_speed: Option<f32> = None => 0.0..=1e6,
        /// The fastest that it falls while it presses on a wall, in m/s. With none, walls do not
        /// slow it.
        wall_slide_speed: Option<f32> = None => 0.0..=1e6,
        /// How fast a jump from a wall leaves that wall, in m/s. With none, it has no wall jump.
        wall_jump_speed: Option<f32> = None => 0.0..=1e4,
        /// Its height in a crouch, in metres. It is kept between twice the radius and `height`.
        crouch_height: f32 = 1.0 => 0.0..=1e4,
        /// The share of its top speed that it has in a crouch.
        crouch_pace: f32 = 0.5 => 0.0..=1.0,
        /// The speed of a dash, in m/s.
        dash_speed: f32 = 16.0 => 0.0..=1e5,
        /// How long a dash lasts, in seconds. It does not fall meanwhile. Zero turns dashing off.
        dash_seconds: f32 = 0.2 => 0.0..=60.0,
        /// The wait from the end of a dash to the next, in seconds. In the air it has only one.
        dash_cooldown: f32 = 0.4 => 0.0..=1e3,
        /// Whether it catches a ledge that it falls past within arm's reach. Pushing toward the
        /// ledge pulls it up.
        ledge_grab: bool = false,
        /// How fast it climbs a wall that is marked `climb`, in m/s. With none, it cannot climb.
        climb_speed: Option<f32> = None => 0.0..=1e4,
        /// How fast it sinks while jump is held, in m/s. With none, it cannot glide.
        glide_speed: Option<f32> = None => 0.0..=1e6,
        /// How fast it swims and dives in `water`, in m/s. With none, it walks on the bottom.
        swim_speed: Option<f32> = None => 0.0..=1e4,
        /// Whether other solid movers bump into it.
        solid: bool = true,
        /// In kilograms. Of two solid movers the lighter gives way more.
        mass: f32 = 70.0 => 1e-3..=1e9,
        /// The layers that it collides with. Two solid movers meet if each is in a layer that the
        /// other collides with.
        layers: Layers = Layers::ALL,
        /// The layers that it is in, for other movers, triggers and queries. With none, it is in
        /// those that it collides with.
        in_layers: Option<Layers> = None,
        /// Grass within this distance of its axis tilts away, in metres. Below zero, the distance
        /// follows its size: it is 2.5 times its radius, and at least 1 m.
        grass_reach: f32 = -1.0 => -1.0..=1e3,
    }
    check WalkerConfig::check;
}

impl WalkerConfig {
    /// A hero with a higher jump, a second one in the air, wall slide and wall jump.
    pub fn platformer() -> Self {
        Self {
            speed: 7.0,
            air_control: 0.5,
            air_braking: 0.15,
            turn_rate: 16.0,
            jump_height: 1.8,
            air_jumps: 1,
            terminal_speed: Some(40.0),
            wall_slide_speed: Some(2.0),
            wall_jump_speed: Some(6.0),
            ..Self::default()
        }
    }

    /// A large beast that is slow to start, stop and turn.
    pub fn heavy() -> Self {
        Self {
            radius: 0.7,
            speed: 3.0,
            acceleration_seconds: 0.45,
            braking_seconds: 0.45,
            air_control: 0.1,
            turn_rate: 2.0,
            jump_height: 0.6,
            dash_speed: 8.0,
            dash_seconds: 0.6,
            mass: 500.0,
            grass_reach: 1.5,
            ..Self::default()
        }
    }

    /// The same walker at another size, in metres. Its `step_height`, `snap_distance` and
    /// `crouch_height` go with the height, and its `grass_reach` as far as both measures agree.
    /// Speeds and jumps stay as they are.
    #[must_use]
    pub fn with_size(self, radius: f32, height: f32) -> Self {
        /// The limit of each of these settings, in metres.
        const LONGEST: f32 = 1e3;
        let (wider, taller) = (radius / self.radius, height / self.height);
        let larger = taller.max(wider.min(1.0)).min(wider.max(1.0));
        Self {
            radius,
            height,
            step_height: (self.step_height * taller).min(LONGEST),
            snap_distance: (self.snap_distance * taller).min(LONGEST),
            crouch_height: (self.crouch_height * taller).min(LONGEST),
            grass_reach: match self.grass_reach {
                // A reach below zero follows the radius by itself, but only upward from 1 m.
                by_size if by_size < 0.0 && larger >= 1.0 => by_size,
                by_size if by_size < 0.0 => {
                    (self.radius / Self::default().radius).max(1.0) * larger
                }
                reach => (reach * larger).min(LONGEST),
            },
            ..self
        }
    }

    /// [`with_size`](Self::with_size), where either measure may be left out. That one stays as it
    /// is, unless the capsule would then be wider than it is tall.
    #[must_use]
    pub fn with_given_size(self, radius: Option<f32>, height: Option<f32>) -> Self {
        self.with_size(
            radius.unwrap_or(height.map_or(self.radius, |it| self.radius.min(0.5 * it))),
            height.unwrap_or(radius.map_or(self.height, |it| self.height.max(2.0 * it))),
        )
    }

    /// The settings that its motor needs.
    #[inline]
    pub fn motor(&self) -> MotorConfig {
        MotorConfig {
            radius: self.radius,
            height: self.height,
            crouch_height: self.crouch_height,
            step_height: self.step_height,
            max_slope: self.max_slope,
            snap_distance: self.snap_distance,
            roll_speed: self.roll_speed,
            up: self.up,
            ring: self.ring,
            layers: self.layers,
        }
    }

    fn check(&self) -> Result<(), ConfigError> {
        if self.height < 2.0 * self.radius {
            let (least, height) = (2.0 * self.radius, self.height);
            let problem = format!("must be at least twice the radius ({least}), but is {height}");
            return Err(ConfigError::new("height", problem));
        }
        match self.ring {
            Some(ring) if self.motor().ring_normal().is_none() => Err(ConfigError::new(
                "ring",
                format!("must be the normal of a plane, such as [0, 0, 1], but is {ring}"),
            )),
            _ => Ok(()),
        }
    }
}

settings! {
    /// What a player or an AI asks of a walker in one tick. Buttons are `true` while held.
    ///
    /// The ways to move add up, and their sum is cut to a length of one.
    pub struct WalkerInput {
        /// Along its course, from -1 to 1. It does nothing in a ring.
        forward: f32 = 0.0 => -1.0..=1.0,
        /// To the right of its course, from -1 to 1.
        right: f32 = 0.0 => -1.0..=1.0,
        /// A world direction to move in, for sticks and AI. Its length, up to 1, is the share of
        /// top speed.
        toward: Vec3 = Vec3::ZERO,
        /// A world direction to face, to aim or strafe. With zero, it faces the way it moves.
        face: Vec3 = Vec3::ZERO,
        /// One press is one jump, and letting go early makes it lower. Held, it glides or swims up.
        jump: bool = false,
        /// It stays down while this is held, and after that until there is room to stand. It also
        /// lets go of a ledge or a wall, and dives.
        crouch: bool = false,
        /// One press is one dash.
        dash: bool = false,
    }
    check WalkerInput::check;
}

impl WalkerInput {
    fn check(&self) -> Result<(), ConfigError> {
        ConfigError::unless_finite("toward", self.toward)?;
        ConfigError::unless_finite("face", self.face)
    }
}

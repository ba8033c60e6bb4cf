//! What a body does to the movers on it: boost pads, ice, springs, ladders and water.

use glam::Vec3;

use super::{Piece, Surface};
use crate::config::ConfigError;
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::geometry::Capsule;

crate::config::settings! {
    /// What a body does to the movers on it. By default, it is plain solid ground.
    pub struct Terrain {
        /// The push along a racer's heading, in m/s². It makes the body a boost pad.
        boost: f32 = 0.0 => 0.0..=1e5,
        /// Extra drag, per second: on its own it shrinks a racer's speed by `exp(-slow * t)`.
        slow: f32 = 0.0 => 0.0..=1e3,
        /// Damage dealt each second, where 1 is all that a ship can take.
        damage: f32 = 0.0 => 0.0..=1e3,
        /// The health that a racer gains in each second on it, where 1 is all of it.
        repair: f32 = 0.0 => 0.0..=1e3,
        /// The share of a full boost tank that a racer gains in each second on it.
        recharge: f32 = 0.0 => 0.0..=1e3,
        /// The speed that a racer on it brakes down to and keeps under, in m/s.
        speed_limit: Option<f32> = None => 0.0..=1e4,
        /// The share of its acceleration and braking that a walker has on it. Ice is about 0.1.
        traction: f32 = 1.0 => 0.0..=1e3,
        /// The velocity at which it carries a walker or a prop, in m/s and in the body's own frame.
        conveyor: Vec3 = Vec3::ZERO,
        /// How fast it throws a walker that comes to stand on it, in m/s along its normal.
        spring: f32 = 0.0 => 0.0..=1e4,
        /// Whether walkers, ships and props pass through it from below and from the side, and land
        /// on top.
        one_way: bool = false,
        /// Whether a walker that has a `climb_speed` can climb its walls.
        climb: bool = false,
        /// Whether it is a volume of water, which is solid to nothing.
        water: bool = false,
        /// Whether agents keep off it, as off lava or a flower bed. They may jump across.
        avoid: bool = false,
        /// A number of the game's own that a walker reads from its ground, to pick footsteps. To a
        /// racer, any but 0 makes the body a patch.
        ground_tag: u32 = 0,
    }
    check Terrain::check;
}

impl Terrain {
    /// How near to a deck a pad must lie, in metres.
    pub(crate) const FLUSH: f32 = 0.03;

    /// The terrain of `piece`, if that affects racers and passes through `point`. A pad that lies
    /// flush with a plain deck is found this way, whichever of the two a probe meets.
    pub(crate) fn marked(surface: &dyn Surface, piece: &Piece, point: Vec3) -> Option<Self> {
        let terrain = Some(surface.terrain(piece.id.body)).filter(Self::affects_racers);
        terrain.filter(|_| piece.approach(Capsule::sphere(point, Self::FLUSH)).gap <= 0.0)
    }

    /// Whether it does anything to a ship.
    pub(crate) fn affects_racers(&self) -> bool {
        self.boost + self.repair + self.recharge > 0.0
            || self.speed_limit.is_some()
            || self.is_harmful()
    }

    /// Whether a ship had better keep off it.
    pub(crate) fn is_harmful(self) -> bool {
        self.slow > 0.0 || self.damage > 0.0
    }

    /// The velocity of its conveyor along a face with this `normal`, on a body at `pose`.
    #[inline(always)]
    pub(crate) fn belt_velocity(&self, pose: Pose, normal: Vec3) -> Vec3 {
        match self.conveyor {
            conveyor if conveyor == Vec3::ZERO => Vec3::ZERO,
            conveyor => flatten(pose.vector(conveyor), normal),
        }
    }

    fn check(&self) -> Result<(), ConfigError> {
        ConfigError::unless_finite("conveyor", self.conveyor)
    }
}

//! Finding which ships ride in the slipstream of another.

use glam::Vec3;

use super::{Racer, RacerConfig};
use crate::crowd::Grid;
use crate::frame::direction::flatten;
use crate::geometry::Aabb;

/// How far a slipstream reaches to each side, in radii of the ship that makes it.
const WIDTH: f32 = 4.0;
/// A ship makes its whole slipstream from this share of its top speed up.
const FULL_SPEED: f32 = 0.5;

/// A ship as [`Slipstreams`] sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wake {
    position: Vec3,
    /// The unit direction in which it moves, or zero.
    course: Vec3,
    length: f32,
    width: f32,
    /// From 0 to 1.
    strength: f32,
    /// Whether a slipstream speeds it up.
    gains: bool,
    shelter: f32,
}

impl Wake {
    /// How deep [`Slipstreams::find`] found it to be in another's slipstream, from 0 to 1.
    pub fn shelter(&self) -> f32 {
        self.shelter
    }

    fn bounds(&self) -> Aabb {
        Aabb::around(self.position, self.width).swept(self.course * -self.length)
    }

    fn shelter_behind(&mut self, leader: Self) {
        let offset = leader.position - self.position;
        let behind = offset.dot(leader.course);
        if self.gains && behind > 0.0 && behind < leader.length {
            let aside = flatten(offset, leader.course).length_squared();
            let centred = (1.0 - aside / (leader.width * leader.width)).max(0.0);
            let near = 1.0 - behind / leader.length;
            let aligned = self.course.dot(leader.course);
            self.shelter = self.shelter.max(leader.strength * centred * near * aligned);
        }
    }
}

impl Racer {
    /// What [`Slipstreams::find`] needs of it.
    pub fn wake(&self, config: &RacerConfig) -> Wake {
        Wake {
            position: self.position,
            course: self.velocity.normalize_or_zero(),
            length: config.slipstream_length,
            width: WIDTH * config.radius,
            strength: (self.speed() / (FULL_SPEED * config.top_speed)).min(1.0),
            gains: config.slipstream > 0.0,
            shelter: 0.0,
        }
    }
}

/// Working memory for finding slipstreams. It holds no state, and allocates nothing once warm.
///
/// ```
/// use anyup::racer::{Racer, RacerConfig, Slipstreams};
/// use anyup::{Context, frame::Frame, glam::Vec3, surface::Bodies};
///
/// let (space, config) = (Bodies::default(), RacerConfig::default().with_slipstream(0.15));
/// let context = Context::new(&space, &Vec3::ZERO, 1.0 / 60.0);
/// let ship = |z: f32| Racer::new(Vec3::Z * z, Frame::default(), &config, &context).with_speed(90.0);
/// let mut ships = [ship(0.0), ship(10.0)];
///
/// let mut wakes = ships.map(|ship| ship.wake(&config));
/// Slipstreams::default().find(&mut wakes);
/// for (ship, wake) in ships.iter_mut().zip(wakes) {
///     ship.set_slipstream(wake.shelter());
/// }
/// assert_eq!(ships.map(|ship| ship.slipstream()), [0.0, 0.75]);
/// ```
#[derive(Debug, Default)]
pub struct Slipstreams {
    grid: Grid,
}

impl Slipstreams {
    /// Sets the [`shelter`](Wake::shelter) of each ship: 1 right behind another that goes the same
    /// way, and 0 at the end or the side of that one's slipstream.
    ///
    /// The cost for each ship goes with how many are near it, up to a bound, and not with how many
    /// there are.
    pub fn find(&mut self, wakes: &mut [Wake]) {
        wakes.iter_mut().for_each(|wake| wake.shelter = 0.0);
        if !wakes.iter().any(|wake| wake.gains) {
            return;
        }
        let moves = |wake: &Wake| wake.course != Vec3::ZERO && wake.bounds().size().is_finite();
        self.grid.reset(wakes.iter().filter(|wake| moves(wake)).map(Wake::bounds));
        for index in 0..wakes.len() {
            let own = wakes[index];
            if moves(&own) {
                self.grid.add(index as u32, own.bounds(), |other| {
                    let earlier = wakes[other as usize];
                    wakes[index].shelter_behind(earlier);
                    wakes[other as usize].shelter_behind(own);
                });
            }
        }
    }
}

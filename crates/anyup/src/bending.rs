//! How walkers and racers bend grass. It is here because none of the three uses another.

use glam::Vec3;

use crate::grass::Bender;
use crate::racer::{Racer, RacerConfig};
use crate::walker::{Walker, WalkerConfig};

/// A mover that ends a tick this many metres further on than its speed explains was teleported.
const TELEPORT: f32 = 1.0;
/// A landing slower than this many m/s, as off a kerb, sends out no ring.
const SOFT_LANDING: f32 = 2.5;

impl Walker {
    /// How it bent grass in a tick of `dt` seconds, at the start of which it was `before`.
    ///
    /// It pushes all along the way unless it was teleported, and a landing sends out a ring.
    pub fn bender(&self, config: &WalkerConfig, before: &Self, dt: f32) -> Bender {
        let figure = |walker: &Self| Figure {
            feet: walker.position(),
            up: walker.frame().up(),
            height: walker.height(config),
            velocity: walker.velocity(),
            grounded: walker.is_grounded(),
        };
        let reach = reach(config.grass_reach, config.radius / WalkerConfig::default().radius);
        figure(self).after(figure(before), dt).with_reach(reach).with_foot_radius(config.radius)
    }
}

impl Racer {
    /// How it bent grass in a tick of `dt` seconds, at the start of which it was `before`.
    ///
    /// Its axis runs from the track to the top of its hull. It pushes all along the way unless it
    /// was teleported, and a landing sends out a ring.
    pub fn bender(&self, config: &RacerConfig, before: &Self, dt: f32) -> Bender {
        let below = config.hover_height;
        let figure = |racer: &Self| Figure {
            feet: racer.position() - racer.frame().up() * below,
            up: racer.frame().up(),
            height: below + config.radius,
            velocity: racer.velocity(),
            grounded: racer.is_grounded(),
        };
        let reach = reach(config.grass_reach, config.radius / RacerConfig::default().radius);
        figure(self).after(figure(before), dt).with_reach(reach)
    }
}

/// The reach, in metres, for this `grass_reach` of a mover that is `size` times as wide as usual.
fn reach(grass_reach: f32, size: f32) -> f32 {
    if grass_reach < 0.0 { size.max(1.0) } else { grass_reach }
}

/// A mover at one instant, as the grass sees it.
#[derive(Clone, Copy)]
struct Figure {
    feet: Vec3,
    up: Vec3,
    height: f32,
    velocity: Vec3,
    grounded: bool,
}

impl Figure {
    fn after(self, before: Self, dt: f32) -> Bender {
        let bender = |figure: Self| Bender::upright(figure.feet, figure.up, figure.height);
        let travel = (self.velocity.length() + before.velocity.length()) * dt;
        if self.feet.distance(before.feet) > travel + TELEPORT {
            return bender(self);
        }
        let impact = (self.velocity - before.velocity).dot(self.up);
        let landed = self.grounded && !before.grounded && impact > SOFT_LANDING;
        bender(self).swept_from(&bender(before)).with_landing(if landed { impact } else { 0.0 })
    }
}

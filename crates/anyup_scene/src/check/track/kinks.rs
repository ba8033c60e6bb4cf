//! Sharp bends and steps in the deck under a route.

use anyup::glam::Vec3;
use anyup::racer::RacerConfig;
use anyup::surface::{Hit, MeshConfig, Surface};
use anyup::track::Route;

use super::rows::HARMLESS_STEP;
use crate::check::level::TestLevel;

/// A place where the deck is not smooth.
pub(super) struct Kink {
    /// How far along the route it is, in metres.
    pub(super) distance: f32,
    pub(super) position: Vec3,
    /// What the deck does there, as the end of a sentence.
    pub(super) shape: String,
}

/// Each place where the deck bends by more than the usual crease angle, or steps up.
pub(super) fn find(route: &Route, config: &RacerConfig, level: &TestLevel) -> Vec<Kink> {
    /// How far from the route its deck is looked for, and the longest stretch with no face under
    /// the route that is not a gap, in hover heights.
    const REACH: f32 = 6.0;
    /// A face whose normal has a higher cosine with the route is the end of a slab.
    const END_ON: f32 = 0.95;
    let (stride, reach) = (0.5 * config.radius, REACH * config.hover_height.max(config.radius));
    let (mut kinks, mut last) = (Vec::new(), None::<Hit>);
    for distance in (0..=(route.length() / stride) as u32 + 1).map(|step| step as f32 * stride) {
        let Some(deck) = level.world.bodies().nearest(route.point(distance), reach, config.layers)
        else {
            continue;
        };
        let is_on_face = deck.distance < 0.1 * stride || deck.normal.dot(deck.face_normal) > 0.99;
        if !is_on_face || deck.face_normal.dot(route.direction(distance)).abs() > END_ON {
            continue;
        }
        if let Some(last) =
            last.replace(deck).filter(|last| last.point.distance(deck.point) < reach)
            && let Some(shape) = break_between(&last, &deck, config)
        {
            kinks.push(Kink { distance, position: last.point.midpoint(deck.point), shape });
        }
    }
    kinks
}

fn break_between(before: &Hit, after: &Hit, config: &RacerConfig) -> Option<String> {
    let bend = before.face_normal.dot(after.face_normal).abs().min(1.0).acos();
    let offset = after.point - before.point;
    let rise = offset.dot(before.face_normal);
    if bend.to_degrees() > MeshConfig::default().crease_angle {
        return Some(format!("bends by {:.0}° at once", bend.to_degrees()));
    }
    (rise > HARMLESS_STEP * config.hover_height + offset.length() * bend.sin())
        .then(|| format!("steps up by {rise:.1} m"))
}

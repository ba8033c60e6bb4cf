//! Openings in the ground that a walker falls through.
//!
//! Rays find the lips where the ground stops. Lips that face each other all the way round are an
//! opening, which an outer edge never is. A real walker is then sent into it.

use anyup::frame::Frame;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::nav::Spot;

use super::attempt::{Attempt, Footing, Tester};
use super::components::Zones;
use super::grid::{clusters, mean, spread};
use super::reach::Reach;
use super::replay::Replay;
use super::site::compass;
use super::{Finding, FindingKind};

/// How far from a spot the ground is looked for, in spacings. Rims have a spot at least this often.
const OUTREACH: f32 = 1.3;

/// Lips nearer to each other than this, in spacings, belong to one rim.
const SAME_RIM: f32 = 2.0;

/// From how many places a walker is sent in.
const ATTEMPTS: usize = 10;

/// A point over nothing, beside a spot.
#[derive(Clone, Copy)]
struct Lip {
    spot: u32,
    point: Vec3,
    up: Vec3,
    /// The unit direction from the spot to it.
    way: Vec3,
}

/// An opening, and the finding for it.
pub(super) struct Hole {
    pub(super) finding: Finding,
    /// How far its rim is from its middle at most, in metres.
    pub(super) extent: f32,
}

struct Opening {
    lips: Vec<Lip>,
    center: Vec3,
    up: Vec3,
    extent: f32,
}

pub(super) fn find(reach: &mut Reach, tester: &mut Tester) -> Vec<Hole> {
    let lips = lips(reach, tester);
    let rims =
        clusters(&lips, |lip| lip.point, SAME_RIM * reach.spacing(), |a, b| a.up.dot(b.up) > 0.0);
    let (zones, mut holes) = (Zones::of(reach), Vec::<Hole>::new());
    for opening in rims.into_iter().map(Opening::new) {
        // In surface gravity, the far side of a mesh has the same opening.
        let is_known =
            holes.iter().any(|hole| hole.finding.position.distance(opening.center) < hole.extent);
        if !is_known && opening.is_enclosed(reach, tester) {
            holes.extend(opening.try_falling(reach, &zones, tester));
        }
    }
    holes
}

fn lips(reach: &Reach, tester: &Tester) -> Vec<Lip> {
    let (site, config, outreach) = (tester.site, &tester.config, OUTREACH * reach.spacing());
    let lift = config.step_height + 0.5 * config.radius;
    let depth = lift + config.step_height + 2.0 * outreach;
    let mut lips = Vec::new();
    for (index, &Spot { position, up, .. }) in
        (0..).zip(reach.spots()).filter(|(_, spot)| !spot.is_open)
    {
        let eye = position + up * lift;
        for way in compass(up, 8) {
            let is_void = site.cast(eye + way * outreach, -up, depth, config.layers).is_none();
            if is_void && site.cast(eye, way, outreach, config.layers).is_none() {
                lips.push(Lip { spot: index, point: position + way * outreach, up, way });
            }
        }
    }
    lips
}

impl Opening {
    fn new(lips: Vec<Lip>) -> Self {
        let center = mean(lips.iter().map(|lip| lip.point));
        let up = mean(lips.iter().map(|lip| lip.up)).normalize_or(lips[0].up);
        let extent = lips.iter().map(|lip| lip.point.distance(center)).fold(0.0, f32::max);
        Self { lips, center, up, extent }
    }

    /// Whether its lips face inward, with ground or a wall on every side, and more ground round it
    /// than there is opening: the inside of a ring-shaped course is open sky.
    fn is_enclosed(&self, reach: &Reach, tester: &Tester) -> bool {
        const SIDES: u32 = 12;
        /// A spot within about 25° of a side is on that side.
        const ON_THAT_SIDE: f32 = 0.9;
        let inward = |lip: &Lip| lip.way.dot(self.center - reach.spot(lip.spot).position);
        let radius = self.lips.iter().map(inward).sum::<f32>() / self.lips.len() as f32;
        if radius <= 0.0 || std::f32::consts::PI * radius * radius > reach.area() {
            return false;
        }
        let bearing =
            |lip: &Lip| Frame::new(self.up, reach.spot(lip.spot).position - self.center).forward();
        let bearings: Vec<Vec3> = self.lips.iter().map(bearing).collect();
        let (eye, far) =
            (self.center + self.up * tester.config.radius, self.extent + 2.0 * reach.spacing());
        let sides = compass(self.up, SIDES);
        let (floored, rest): (Vec<Vec3>, _) =
            sides.partition(|side| bearings.iter().any(|to| to.dot(*side) > ON_THAT_SIDE));
        let is_walled =
            |&side: &Vec3| tester.site.cast(eye, side, 2.0 * far, tester.config.layers).is_some();
        3 * floored.len() >= SIDES as usize && rest.iter().all(is_walled)
    }

    fn try_falling(&self, reach: &mut Reach, zones: &Zones, tester: &mut Tester) -> Option<Hole> {
        let is_bare = self.is_bare(reach, tester);
        for (turn, lip) in spread(&self.lips, ATTEMPTS).enumerate() {
            let feet = reach.spot(lip.spot).position;
            let facing = if turn.is_multiple_of(2) { self.center - feet } else { lip.way };
            let attempt = edge_off(Attempt { facing, ..Attempt::idle(feet, lip.up) }, tester);
            let outcome = match tester.play(&attempt, |_| {}) {
                None => "falls through it and is lost",
                Some(footing) if is_bare && self.is_behind(footing, tester) => {
                    "goes through it to the back of the surface"
                }
                Some(footing)
                    if is_bare && self.is_dead_end(lip, footing, reach, zones, tester) =>
                {
                    "falls through it and cannot get back"
                }
                Some(_) => continue,
            };
            let extent = self.extent + OUTREACH * reach.spacing();
            let message = format!(
                "The ground has an opening about {:.1} m across, and a walker {outcome}.",
                2.0 * self.extent
            );
            let finding =
                Finding::new(FindingKind::Hole, self.center, tester.site.name_at(feet), message);
            let (trail, seconds) = tester.trail(&attempt);
            let replay = Some(Replay::of_attempt(&attempt, seconds, tester));
            return Some(Hole { finding: Finding { trail, replay, ..finding }, extent });
        }
        None
    }

    /// Whether most of its rim is the edge of a sheet, with no wall going down from it.
    fn is_bare(&self, reach: &Reach, tester: &Tester) -> bool {
        let (site, config) = (tester.site, &tester.config);
        let is_walled = |lip: &&Lip| {
            let below = lip.point - lip.up * (config.step_height + reach.spacing());
            site.cast(below, -lip.way, 2.0 * OUTREACH * reach.spacing(), config.layers).is_some()
        };
        2 * self.lips.iter().filter(is_walled).count() < self.lips.len()
    }

    /// Whether it has walked round the rim, and stands on the other side in the same field.
    fn is_behind(&self, footing: Footing, tester: &Tester) -> bool {
        footing.up.dot(self.up) < -0.5 && self.shares_field(footing, tester)
    }

    fn is_dead_end(
        &self,
        lip: &Lip,
        footing: Footing,
        reach: &mut Reach,
        zones: &Zones,
        tester: &Tester,
    ) -> bool {
        let has_fallen = (self.center - footing.feet).dot(self.up) > tester.config.height;
        if !has_fallen || !self.shares_field(footing, tester) {
            return false;
        }
        let landing = reach.enter(footing).filter(|&spot| zones.zone(spot).is_some());
        landing.is_some_and(|spot| !zones.leads(reach, spot, lip.spot))
    }

    /// An opening that leads into another field is a door.
    fn shares_field(&self, footing: Footing, tester: &Tester) -> bool {
        let field_at = |point: Vec3, up: Vec3| {
            tester.site.world.fields().pull(point + up * tester.config.radius, None).field
        };
        field_at(footing.feet, footing.up) == field_at(self.lips[0].point, self.lips[0].up)
    }
}

/// `attempt` at a creep, which does not carry a walker across, up to when the ground gives way.
fn edge_off(attempt: Attempt, tester: &mut Tester) -> Attempt {
    /// In radii a second.
    const CREEP: f32 = 2.5;
    /// Long enough to get round a rim, in seconds.
    const LONGEST: f32 = 2.5;
    let pace = (CREEP * tester.config.radius / tester.config.speed).min(1.0);
    let creeping = Attempt { pace, stop: LONGEST, ..attempt };
    let mut stop = LONGEST;
    tester.play(&creeping, |moment| {
        if moment.events.left_ground {
            stop = stop.min(moment.seconds);
        }
    });
    Attempt { stop, ..creeping }
}

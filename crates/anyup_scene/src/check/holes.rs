//! Openings in the ground that a walker falls through.
//!
//! Rays find the lips where the ground stops. Lips that face each other all the way round, or lie
//! round a void that ends, are an opening, which an outer edge never is. A real walker is then sent
//! into it.

use anyup::frame::Frame;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::nav::Spot;

use super::attempt::{Attempt, Outcome, Tester};
use super::components::Zones;
use super::grid::{clusters, mean, spread};
use super::reach::Reach;
use super::replay::Replay;
use super::site::compass;
use super::void::{Beside, Plumb};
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

/// A walker's try at an opening.
struct Plunge {
    from: u32,
    attempt: Attempt,
    outcome: Outcome,
    /// The spot that it came to rest at.
    landing: Option<u32>,
}

/// Finds the holes, and adds the ways into all openings: a narrow well is only entered at a creep.
pub(super) fn find(reach: &mut Reach, tester: &mut Tester) -> Vec<Hole> {
    let lips = lips(reach, tester);
    let rims =
        clusters(&lips, |lip| lip.point, SAME_RIM * reach.spacing(), |a, b| a.up.dot(b.up) > 0.0);
    let openings: Vec<_> =
        rims.into_iter().filter_map(|lips| Opening::new(lips).enclosed(reach, tester)).collect();
    let plunges: Vec<_> = openings.iter().map(|opening| opening.plunge(reach, tester)).collect();
    reach.explore(&mut |_| {});

    let (zones, mut holes) = (Zones::of(reach), Vec::<Hole>::new());
    for (opening, plunges) in openings.iter().zip(plunges) {
        // In surface gravity, the far side of a mesh has the same opening.
        let is_known = holes
            .iter()
            .any(|hole| hole.finding.position.distance(opening.center) < 0.5 * hole.extent);
        let fault = |plunge| Some((plunge, opening.fault(plunge, reach, &zones, tester)?));
        if let Some((plunge, fault)) = plunges.iter().find_map(fault).filter(|_| !is_known) {
            holes.push(opening.describe(&plunge.attempt, fault, reach, tester));
        }
    }
    holes
}

fn lips(reach: &Reach, tester: &Tester) -> Vec<Lip> {
    let plumb = Plumb { tester, outreach: OUTREACH * reach.spacing() };
    let mut lips = Vec::new();
    for (index, &Spot { position, up, .. }) in
        (0..).zip(reach.spots()).filter(|(_, spot)| !spot.is_open)
    {
        for way in compass(up, 8) {
            let step = way * plumb.outreach;
            if plumb.beside(position, up, step) == Beside::Void {
                lips.push(Lip { spot: index, point: position + step, up, way });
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

    /// This opening, with its centre over the void, if it is no outer edge. The flood takes any
    /// shape on level ground, and the lips' bearings any curve of the ground.
    fn enclosed(self, reach: &Reach, tester: &Tester) -> Option<Self> {
        let plumb = Plumb { tester, outreach: OUTREACH * reach.spacing() };
        let by_distance =
            |a: &Vec3, b: &Vec3| a.distance(self.center).total_cmp(&b.distance(self.center));
        let Lip { point, up, .. } =
            *self.lips.iter().min_by(|a, b| by_distance(&a.point, &b.point))?;
        match plumb.flood(point, up, 2.0 * (self.extent + plumb.outreach), reach.area()) {
            Some(void) => Some(Self { center: void.into_iter().min_by(by_distance)?, ..self }),
            None => self.is_ringed(reach, tester).then_some(self),
        }
    }

    /// Whether its lips face inward, with ground or a wall on every side, and more ground round it
    /// than there is opening: the inside of a ring-shaped course is open sky.
    fn is_ringed(&self, reach: &Reach, tester: &Tester) -> bool {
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

    fn plunge(&self, reach: &mut Reach, tester: &mut Tester) -> Vec<Plunge> {
        let plunge = |(turn, lip): (usize, &Lip)| {
            let spot = reach.spot(lip.spot);
            let facing = if turn.is_multiple_of(2) { self.center - spot.position } else { lip.way };
            let attempt = tester.creep(spot, facing, |events| events.left_ground);
            let outcome = tester.play(&attempt, |_| {});
            let landing = outcome.footing().and_then(|footing| reach.enter(footing));
            landing.into_iter().for_each(|to| reach.join(lip.spot, to));
            Plunge { from: lip.spot, attempt, outcome, landing }
        };
        spread(&self.lips, ATTEMPTS).enumerate().map(plunge).collect()
    }

    /// What went wrong for the walker, if anything, as the end of a sentence.
    ///
    /// An opening with walls, one into another field, and one with a way back are built on purpose.
    fn fault(
        &self,
        plunge: &Plunge,
        reach: &Reach,
        zones: &Zones,
        tester: &Tester,
    ) -> Option<&'static str> {
        let footing = match plunge.outcome {
            Outcome::Rests(footing) => footing,
            Outcome::Lost => return Some("falls through it and is lost"),
            Outcome::Spoilt => return None,
        };
        let field_at = |feet: Vec3, up: Vec3| {
            tester.site.world.fields().pull(feet + up * tester.config.radius, None).field
        };
        if field_at(footing.feet, footing.up) != field_at(plunge.attempt.feet, plunge.attempt.up)
            || !self.is_bare(reach, tester)
        {
            return None;
        }
        if footing.up.dot(plunge.attempt.up) < -0.5 {
            return Some("goes through it to the back of the surface");
        }
        let has_fallen = (self.center - footing.feet).dot(self.up) > tester.config.height;
        let returns = plunge.landing.is_none_or(|landing| zones.leads(reach, landing, plunge.from));
        (has_fallen && !returns).then_some("falls through it and cannot get back")
    }

    /// Whether most of its rim is the edge of a sheet: with no thickness, and no wall going down.
    fn is_bare(&self, reach: &Reach, tester: &Tester) -> bool {
        /// A face whose normal has a lower cosine with up is a wall.
        const SHEER: f32 = 0.6;
        let (spacing, layers) = (reach.spacing(), tester.config.layers);
        let is_bare = |lip: &&Lip| {
            let below = reach.spot(lip.spot).position - lip.up * (2.0 * spacing);
            let has_wall = [0.25, 1.5].into_iter().any(|depth| {
                let hit = tester.site.cast(
                    lip.point - lip.up * (depth * spacing),
                    -lip.way,
                    2.0 * OUTREACH * spacing,
                    layers,
                );
                hit.is_some_and(|hit| hit.face_normal.dot(lip.up).abs() < SHEER)
            });
            !has_wall && tester.site.cast(below, lip.up, 1.6 * spacing, layers).is_none()
        };
        3 * self.lips.iter().filter(is_bare).count() > 2 * self.lips.len()
    }

    fn describe(&self, attempt: &Attempt, fault: &str, reach: &Reach, tester: &mut Tester) -> Hole {
        let width = 2.0 * self.extent;
        let message =
            format!("The ground has an opening about {width:.1} m across, and a walker {fault}.");
        let (trail, seconds) = tester.trail(attempt);
        let finding = Finding {
            trail,
            replay: Some(Replay::of_attempt(attempt, seconds, tester)),
            ..Finding::new(
                FindingKind::Hole,
                self.center,
                tester.site.name_at(attempt.feet),
                message,
            )
        };
        Hole { finding, extent: self.extent + OUTREACH * reach.spacing() }
    }
}

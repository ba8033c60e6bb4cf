//! Openings in the ground that a walker falls through.
//!
//! Rays sample the edges where the ground stops. Samples that lead into a solid, face each other
//! all the way round, or lie round a void that ends are an opening, which an outer edge never is. A
//! real walker is then sent into it.

mod edges;
mod opening;
mod void;

use super::attempt::Attempt;
use super::reach::{Reach, Zones};
use super::repro::ReproScene;
use super::sampling::spread;
use super::tester::{Outcome, Tester};
use super::{Finding, FindingKind};
use edges::EdgeSample;
use opening::Opening;
use void::{Depth, GroundProbe};

/// How far from a spot the ground is looked for, in spacings. Rims have a spot at least this often.
const PROBE_DISTANCE: f32 = 1.3;

/// From how many places a walker is sent in.
const ATTEMPTS: usize = 10;

/// An opening, and the finding for it.
pub(super) struct Hole {
    pub(super) finding: Finding,
    /// How far its rim is from its middle at most, in metres.
    pub(super) extent: f32,
}

/// A walker's try at an opening.
struct DropTest {
    from: u32,
    attempt: Attempt,
    outcome: Outcome,
    /// Whether it last stood beside the opening. It may have crossed it, and fallen elsewhere.
    has_entered: bool,
    /// The spot that it came to rest at.
    landing: Option<u32>,
}

/// Finds the holes, and adds the ways into all openings: a narrow well is only entered at a creep.
pub(super) fn find(reach: &mut Reach, tester: &mut Tester) -> Vec<Hole> {
    let (level, config, probe_distance) =
        (tester.level, tester.config, PROBE_DISTANCE * reach.spacing());
    let probe = GroundProbe { level, config, probe_distance, depth: Depth::Step };
    let openings = opening::find(edges::find(reach, probe), reach, probe);
    let drop_tests: Vec<_> =
        openings.iter().map(|opening| opening.drop_test(reach, tester)).collect();
    reach.explore(&mut |_| {});

    let (zones, mut holes) = (Zones::of(reach), Vec::<Hole>::new());
    for (opening, drop_tests) in openings.iter().zip(drop_tests) {
        // In surface gravity, the far side of a mesh has the same opening.
        let is_known = holes.iter().any(|hole| {
            hole.finding.position.distance(opening.center) < 0.5 * (hole.extent + opening.extent)
        });
        let fault = |drop_test| Some((drop_test, opening.fault(drop_test, reach, &zones, tester)?));
        if let Some((drop_test, fault)) = drop_tests.iter().find_map(fault).filter(|_| !is_known) {
            holes.push(opening.describe(&drop_test.attempt, fault, reach, tester));
        }
    }
    holes
}

impl Opening<'_> {
    fn drop_test(&self, reach: &mut Reach, tester: &mut Tester) -> Vec<DropTest> {
        let drop_test = |(turn, edge): (usize, &EdgeSample)| {
            let spot = reach.spot(edge.spot);
            let facing =
                if turn.is_multiple_of(2) { self.center - spot.position } else { edge.way };
            let mut attempt = tester.creep(spot, facing, |events| events.left_ground);
            if edge.hollow.is_some() && edge.is_raised {
                attempt = Attempt { jump: Some(0.0), pace: 0.5, stop: 0.8, ..attempt };
            }
            let mut last_stood = spot.position;
            let outcome = tester.play(&attempt, |moment| {
                if moment.walker.is_grounded() && moment.seconds <= attempt.stop {
                    last_stood = moment.walker.position();
                }
            });
            let beside = 2.0 * PROBE_DISTANCE * reach.spacing();
            let has_entered =
                self.edges.iter().any(|edge| edge.point.distance(last_stood) < beside);
            let landing = outcome.footing().and_then(|footing| reach.enter(footing));
            landing.into_iter().for_each(|to| reach.join(edge.spot, to));
            DropTest { from: edge.spot, attempt, outcome, has_entered, landing }
        };
        spread(&self.edges, ATTEMPTS).enumerate().map(drop_test).collect()
    }

    /// What went wrong for the walker, if anything, as the end of a sentence.
    ///
    /// An opening with walls, one into another field, and one with a way back are built on purpose.
    fn fault(
        &self,
        drop_test: &DropTest,
        reach: &Reach,
        zones: &Zones,
        tester: &Tester,
    ) -> Option<&'static str> {
        let footing = match drop_test.outcome {
            Outcome::Rests(footing) => footing,
            Outcome::Lost if drop_test.has_entered => return Some("falls through it and is lost"),
            Outcome::Lost | Outcome::Inconclusive => return None,
        };
        let center = footing.feet + footing.up * (0.5 * tester.config.radius);
        let mut hollows = spread(&self.edges, ATTEMPTS).filter_map(|edge| edge.hollow);
        let is_upright = footing.up.dot(drop_test.attempt.up) > 0.5;
        if is_upright && hollows.any(|hollow| hollow.holds(center, footing.up)) {
            return Some("falls through it to the inside of a solid");
        }
        let field_at = |feet, up| tester.level.field_over(feet, up, tester.config.radius);
        if field_at(footing.feet, footing.up)
            != field_at(drop_test.attempt.feet, drop_test.attempt.up)
            || !self.is_bare(reach, tester)
        {
            return None;
        }
        if footing.up.dot(drop_test.attempt.up) < -0.5 {
            return Some("goes through it to the back of the surface");
        }
        let has_fallen = (self.center - footing.feet).dot(self.up) > tester.config.height;
        let returns =
            drop_test.landing.is_none_or(|landing| zones.leads(reach, landing, drop_test.from));
        (has_fallen && !returns).then_some("falls through it and cannot get back")
    }

    /// Whether most of its rim is the edge of a sheet: with no thickness, and no wall going down.
    fn is_bare(&self, reach: &Reach, tester: &Tester) -> bool {
        /// A face whose normal has a lower cosine with up is a wall.
        const SHEER: f32 = 0.6;
        let (spacing, layers) = (reach.spacing(), tester.config.layers);
        let is_bare = |edge: &&EdgeSample| {
            let below = reach.spot(edge.spot).position - edge.up * (2.0 * spacing);
            let has_wall = [0.25, 1.5].into_iter().any(|depth| {
                let hit = tester.level.cast(
                    edge.point - edge.up * (depth * spacing),
                    -edge.way,
                    2.0 * PROBE_DISTANCE * spacing,
                    layers,
                );
                hit.is_some_and(|hit| hit.face_normal.dot(edge.up).abs() < SHEER)
            });
            !has_wall && tester.level.cast(below, edge.up, 1.6 * spacing, layers).is_none()
        };
        3 * self.edges.iter().filter(is_bare).count() > 2 * self.edges.len()
    }

    fn describe(&self, attempt: &Attempt, fault: &str, reach: &Reach, tester: &mut Tester) -> Hole {
        let width = 2.0 * self.extent;
        let message =
            format!("The ground has an opening about {width:.1} m across, and a walker {fault}.");
        let (trail, seconds) = tester.trail(attempt);
        let finding = Finding {
            trail,
            replay: Some(ReproScene::of_attempt(attempt, seconds, tester)),
            ..Finding::new(
                FindingKind::Hole,
                self.center,
                tester.level.name_at(attempt.feet),
                message,
            )
        };
        Hole { finding, extent: self.extent + PROBE_DISTANCE * reach.spacing() }
    }
}

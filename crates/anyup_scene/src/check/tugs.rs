//! Ground where two fields pass a walker back and forth.

use anyup::glam::Vec3;
use anyup::gravity::FieldId;
use anyup::surface::Surface;

use super::attempt::Attempt;
use super::grid::{Grid, clusters};
use super::reach::Reach;
use super::repro::ReproScene;
use super::sampling::{compass, mean};
use super::tester::Tester;
use super::{Finding, FindingKind};

/// How far from a spot another field is looked for, in spacings.
const PROBE_DISTANCE: f32 = 2.0;

/// A walker that changes field so often by itself is not just on its way somewhere.
const CHANGES: usize = 4;

/// A place where a walker was passed back and forth.
#[derive(Clone, Copy)]
pub(super) struct Tug {
    attempt: Attempt,
    /// The last two fields that had it, in order of their ids.
    fields: [Option<FieldId>; 2],
}

/// A stretch of such places, and the finding for it.
pub(super) struct Border {
    pub(super) finding: Finding,
    pub(super) places: Vec<Vec3>,
}

/// Whether a walker that makes `attempt` is passed back and forth.
pub(super) fn try_standing(attempt: Attempt, tester: &mut Tester) -> Option<Tug> {
    let (mut changes, mut fields) = (0, [None; 2]);
    let outcome = tester.play(&attempt, |moment| {
        if moment.events.changed_field {
            changes += 1;
            fields = [fields[1], moment.walker.field()];
        }
    });
    fields.sort();
    // One that bounces a few times and then stands has found its field.
    (changes >= CHANGES && (outcome.footing().is_none() || changes >= 2 * CHANGES))
        .then_some(Tug { attempt, fields })
}

/// Stops a walker just across each border between fields. `tugs` are those known already.
pub(super) fn find(mut tugs: Vec<Tug>, reach: &Reach, tester: &mut Tester) -> Vec<Border> {
    let (level, radius, probe_distance) =
        (tester.level, tester.config.radius, PROBE_DISTANCE * reach.spacing());
    let field_at = |feet: Vec3, up: Vec3| level.field_over(feet, up, radius);
    let mut tried = Grid::new(probe_distance);
    for spot in reach.spots().iter().take_while(|_| level.world.fields().iter().len() > 1) {
        let own = field_at(spot.position, spot.up);
        for way in compass(spot.up, 6) {
            let beside = spot.position + way * probe_distance;
            if field_at(beside, spot.up) != own && tried.claim(beside) {
                let attempt = tester.creep(*spot, way, |events| events.changed_field);
                // One that is lifted off the ground drifts on, so it is also put down at rest.
                let (eye, layers) = (beside + spot.up * radius, tester.config.layers);
                let at_rest = level.cast(eye, -spot.up, 2.0 * radius, layers).map(|ground| {
                    Attempt::idle(ground.point + spot.up * tester.config.height, spot.up)
                });
                tugs.extend(
                    [attempt]
                        .into_iter()
                        .chain(at_rest)
                        .find_map(|attempt| try_standing(attempt, tester)),
                );
            }
        }
    }
    let borders =
        clusters(&tugs, |tug| tug.attempt.feet, 8.0 * probe_distance, |a, b| a.fields == b.fields);
    borders.into_iter().map(|tugs| describe(&tugs, tester)).collect()
}

fn describe(tugs: &[Tug], tester: &mut Tester) -> Border {
    let (level, Tug { attempt, fields }) = (tester.level, tugs[0]);
    let places: Vec<Vec3> = tugs.iter().map(|tug| tug.attempt.feet).collect();
    let middle = mean(places.iter().copied());
    let position = level
        .world
        .bodies()
        .nearest(middle, f32::MAX, tester.config.layers)
        .map_or(middle, |hit| hit.point);
    let [one, other] = fields.map(|field| {
        match field.and_then(|field| level.scene.objects.get(field.0 as usize)) {
            Some(object) => format!("the field of \"{}\"", object.name),
            None => "no field at all".into(),
        }
    });
    let message = format!(
        "A walker that stands still here is pulled back and forth between {one} and {other}."
    );
    let (trail, seconds) = tester.trail(&attempt);
    let finding = Finding {
        trail,
        replay: Some(ReproScene::of_attempt(&attempt, seconds, tester)),
        ..Finding::new(FindingKind::TugOfWar, position, level.name_at(position), message)
    };
    Border { finding, places }
}

//! Starts that are inside geometry, over nothing, or where no field reaches.

use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{Body, BodyId, Layers, Surface};
use anyup::walker::{Mode, Up};

use super::attempt::Attempt;
use super::buried::buries;
use super::level::TestLevel;
use super::reach::Reach;
use super::repro::ReproScene;
use super::sampling::compass;
use super::spot::{Footing, Spot};
use super::tester::Tester;
use super::tugs::{self, Tug};
use super::{Finding, FindingKind};
use crate::{Mover, Scenery, Setup};

/// A mover may overlap something by this share of its radius: it frees itself unnoticed.
const HARMLESS: f32 = 0.5;

/// How a walker's start turns out.
pub(super) enum Start {
    /// It comes to stand at this spot.
    Sound(u32),
    Faulty(Finding),
    Tugged(Tug),
    /// It lands nowhere by itself, but its script may take it somewhere.
    Scripted,
}

/// Puts a walker down at its start. The tester has its config.
pub(super) fn judge(mover: &Mover, reach: &mut Reach, tester: &mut Tester) -> Start {
    let (level, attempt) = (tester.level, Attempt::idle(mover.position, Vec3::ZERO));
    if let Some(finding) = buried(mover, level).or_else(|| weightless(mover, level)) {
        return Start::Faulty(finding);
    }
    if let Some(tug) = tugs::try_standing(attempt, tester) {
        return Start::Tugged(tug);
    }
    let mut afloat = None;
    let outcome = tester.play(&attempt, |moment| {
        afloat = Some(moment.walker.up()).filter(|_| moment.walker.mode() == Mode::Swim);
    });
    match outcome.footing().or_else(|| swim_ashore(attempt, afloat?, tester)) {
        Some(footing) => step_off(footing, reach, tester).map(Start::Sound).unwrap_or_else(|| {
            let message = "There is no ground with gravity to walk on where it starts.".into();
            Start::Faulty(finding(FindingKind::Unplayed, mover, &mover.name, message, level))
        }),
        None if mover.walker().is_some_and(|setup| !setup.script.is_empty()) => Start::Scripted,
        None if afloat.is_some() => {
            let message = "It starts afloat, and swims to no ground that it can stand on.".into();
            Start::Faulty(finding(FindingKind::Unplayed, mover, &mover.name, message, level))
        }
        None => Start::Faulty(falling(mover, tester.trail(&attempt).0, tester)),
    }
}

/// The first ground that a walker gets to, if it floats along `up` after its `start` and then swims.
fn swim_ashore(start: Attempt, up: Vec3, tester: &mut Tester) -> Option<Footing> {
    /// For how long it swims each way, and how often it tries to climb out, in seconds.
    const LONGEST: f32 = 10.0;
    const RHYTHM: f32 = 0.6;
    compass(up, 8).find_map(|facing| {
        let (jump, mut stop) = (Some(0.0), None);
        let swim = Attempt { facing, pace: 1.0, stop: LONGEST, jump, rhythm: RHYTHM, ..start };
        tester.play(&swim, |moment| {
            stop = stop.or(moment.walker.is_grounded().then_some(moment.seconds));
        });
        tester.play(&Attempt { stop: stop?, ..swim }, |_| {}).footing()
    })
}

/// The spot at `footing` or, from a perch too small to have one, any that a leap leads to.
fn step_off(footing: Footing, reach: &mut Reach, tester: &mut Tester) -> Option<u32> {
    const LEAPS: usize = 24;
    let Footing { feet, up, body } = footing;
    let perch = Spot { position: feet, up, is_open: false, carrier: body, width: 0.0 };
    reach.enter(footing).or_else(|| {
        (0..LEAPS).find_map(|_| {
            let leap = Attempt::by_chance(perch, 0, None, tester.level, &mut tester.rng);
            reach.enter(tester.play(&leap, |_| {}).footing()?)
        })
    })
}

/// Whether it is a walker that needs gravity, and no field reaches its start.
pub(super) fn has_no_field(mover: &Mover, world: &Scenery) -> bool {
    mover.walker().is_some_and(|setup| setup.config.up != Up::Surface) && {
        let radius = mover.walker().map_or(0.0, |setup| setup.config.radius);
        // Its feet may be just outside the field that holds its body.
        let round = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([Vec3::ZERO]);
        round
            .map(|way| world.fields().pull(mover.position + way * radius, None))
            .all(|pull| pull.field.is_none() && pull.up().is_none())
    }
}

fn weightless(mover: &Mover, level: &TestLevel) -> Option<Finding> {
    let setup = mover.walker().filter(|_| has_no_field(mover, &level.world))?;
    let ground =
        level.world.bodies().nearest(mover.position, setup.config.height, setup.config.layers);
    // In open space, a script may throw it into a field.
    (ground.is_some() || setup.script.is_empty()).then(|| {
        let message = format!("\"{}\" starts where no gravity field reaches.", mover.name);
        let object = ground.map_or(&*mover.name, |hit| level.name_of(hit.piece.body, hit.point));
        finding(FindingKind::WeightlessStart, mover, object, message, level)
    })
}

/// The finding for a mover that starts inside something.
pub(super) fn buried(mover: &Mover, level: &TestLevel) -> Option<Finding> {
    let body = match &mover.setup {
        Setup::Walker(setup) => {
            let config = &setup.config;
            let [one, other] =
                ups_at(mover.position, config.radius, config.layers, level).map(|up| {
                    let steps =
                        ((config.height - 2.0 * config.radius) / (HARMLESS * config.radius)) as u32;
                    let axis = (0..=steps).map(|step| {
                        mover.position + up * config.radius * (1.0 + HARMLESS * step as f32)
                    });
                    inside(axis, config.radius, config.layers, level)
                });
            other.and(one)?
        }
        Setup::Racer(setup) => {
            let radius = setup.config.radius.min(setup.config.hover_height);
            inside([mover.position].into_iter(), radius, setup.config.layers, level)?
        }
    };
    let message = format!("\"{}\" starts inside it.", mover.name);
    Some(finding(
        FindingKind::BuriedStart,
        mover,
        level.name_of(body, mover.position),
        message,
        level,
    ))
}

/// The finding for a walker that never lands. With the back of the ground over it, it is buried.
fn falling(mover: &Mover, trail: Vec<Vec3>, tester: &Tester) -> Finding {
    let level = tester.level;
    let up = -level.world.fields().at(mover.position);
    let over = level.cast(mover.position, up, f32::MAX, tester.config.layers);
    let finding = match over.filter(|hit| hit.from_behind) {
        Some(hit) => {
            let message = format!("\"{}\" starts {:.1} m under it.", mover.name, hit.distance);
            let object = level.name_of(hit.piece.body, hit.point);
            finding(FindingKind::BuriedStart, mover, object, message, level)
        }
        None => {
            let message = "It never comes to stand on any ground.".into();
            finding(FindingKind::FallingStart, mover, &mover.name, message, level)
        }
    };
    Finding { trail, ..finding }
}

fn finding(
    kind: FindingKind,
    mover: &Mover,
    object: &str,
    message: String,
    level: &TestLevel,
) -> Finding {
    let replay = Some(ReproScene::of(mover.clone(), ReproScene::GLIMPSE, level));
    Finding { replay, ..Finding::new(kind, mover.position, object, message) }
}

/// The ups on either side of a surface that `feet` are on: surface gravity pulls from both.
fn ups_at(feet: Vec3, radius: f32, layers: Layers, level: &TestLevel) -> [Vec3; 2] {
    let ground = level.world.bodies().nearest(feet, HARMLESS * radius, layers);
    let offset = ground.map_or(Vec3::ZERO, |hit| hit.face_normal * radius);
    [offset, -offset].map(|offset| {
        level.world.fields().pull(feet + offset, None).up().unwrap_or(offset.normalize_or_zero())
    })
}

/// The body that balls of `radius` along `axis` are deep in.
fn inside(
    mut axis: impl Iterator<Item = Vec3> + Clone,
    radius: f32,
    layers: Layers,
    level: &TestLevel,
) -> Option<BodyId> {
    let (bodies, first) = (level.world.bodies(), axis.clone().next()?);
    let overlap = axis.find_map(|point| bodies.nearest(point, (1.0 - HARMLESS) * radius, layers));
    overlap.map(|hit| hit.piece.body).or_else(|| {
        let holds = |&(id, body): &(BodyId, &Body)| {
            body.layers.meets(layers) && buries(id, body, first, radius, level)
        };
        bodies.iter().find(holds).map(|(id, _)| id)
    })
}

//! The points that agents are sent to, and those that only a player could get to.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::Surface;

use super::level::TestLevel;
use super::repro::ReproScene;
use super::teams::config_of;
use super::tester::Tester;
use super::{Finding, FindingKind};
use crate::{Errand, Marker, Mover, Trajectory};

/// The points that an agent is sent to, each as a ball round the ground that it would stop on.
pub(super) fn points(mover: &Mover, tester: &Tester) -> Vec<Marker> {
    /// An agent goes to the ground under a point that is up to so many metres over it.
    const HIGHEST: f32 = 50.0;
    let points = match mover.walker().and_then(|setup| setup.errand.as_ref()) {
        Some(Errand::GoTo(point)) => std::slice::from_ref(point),
        Some(Errand::Patrol(points)) => points,
        _ => &[],
    };
    let (level, config) = (tester.level, &tester.config);
    let asked = mover.walker().and_then(|setup| setup.errand_config.distance);
    let marker = |&point: &Vec3| {
        let is_aloft = level.world.bodies().nearest(point, config.radius, config.layers).is_none();
        let under = level.cast(point, level.world.fields().at(point), HIGHEST, config.layers);
        let center = under.filter(|_| is_aloft).map_or(point, |ground| ground.point);
        let still = Trajectory::new(Pose::at(center), Default::default());
        Marker::new(&mover.name, still, asked.unwrap_or(0.0).max(2.5 * config.radius))
    };
    points.iter().map(marker).collect()
}

/// The finding for a `point` that a player can get to, if the agent of `mover` finds no way there.
/// It keeps off marked ground and to its ring, and makes no dash or wall jump.
pub(super) fn missed_by_agent(point: &Marker, mover: &Mover, level: &TestLevel) -> Option<Finding> {
    /// Further than this many radii, the path alone would cost more than the whole check.
    const FURTHEST: f32 = 250.0;
    let (config, center) = (config_of(mover), point.trajectory.start().position);
    // A path does not cross to a body that moves, and an agent does.
    let is_still = level.world.bodies().iter().all(|(id, _)| level.trajectory(id).is_still());
    if !is_still || mover.position.distance(center) > FURTHEST * config.radius {
        return None;
    }
    let path = level.navigator.path(&config, mover.position, center, &level.world.context());
    let gap = path.points().last()?.distance(center);
    (!path.reaches_goal() && gap > point.radius).then(|| {
        let message = format!(
            "A player could get to this point of its errand, but an agent stops {gap:.1} m from it."
        );
        let seconds = ReproScene::GLIMPSE + 1.5 * path.length() / config.speed.max(config.radius);
        let errand = Errand::GoTo(center);
        Finding {
            trail: path.points().collect(),
            replay: Some(ReproScene::of_errand(
                mover.position,
                errand,
                seconds,
                &Tester::new(level, config),
            )),
            ..Finding::new(FindingKind::UnreachableGoal, center, &point.name, message)
        }
    })
}

//! Play-testing a level with its real movers, and saying what a tester would.
//!
//! ```
//! use anyup_scene::Scene;
//! use anyup_scene::check::{FindingKind, check};
//!
//! let scene: Scene = r#"
//!     object = [{ sphere = 5, gravity = "point" }]
//!     walker = [{ position = [0, 5, 0] }]
//!     goal = [{ name = "star", position = [0, 12, 0] }]
//! "#.parse()?;
//! let report = check(&scene, |_| {})?;
//! assert_eq!(report.findings[0].kind, FindingKind::UnreachableGoal);
//! assert!(report.ground.is_some_and(|ground| ground.share() > 0.99));
//! # Ok::<(), anyup_scene::SceneError>(())
//! ```

mod attempt;
mod buried;
mod crossings;
mod errands;
mod goals;
mod grid;
mod ground;
mod hazards;
mod holes;
mod level;
mod page;
mod pick;
mod pits;
mod reach;
mod report;
mod repro;
mod sampling;
mod shells;
mod spot;
mod starts;
mod teams;
mod tester;
mod tracer;
mod track;
mod tugs;
mod walkers;
mod warnings;

pub use report::{
    Finding, FindingKind, GroundCovered, Patch, Progress, Report, Stage, TrackCovered,
};
pub use warnings::quick_warnings;

use anyup::glam::Vec3;
use anyup::walker::WalkerConfig;

use crate::{Scene, SceneError};
use level::TestLevel;

/// Plays `scene` from its starts, and reports each fault once. It tells `progress` how far it is.
///
/// The same scene always gives the same report.
pub fn check(scene: &Scene, mut progress: impl FnMut(Progress)) -> Result<Report, SceneError> {
    scene.validate()?;
    let level = TestLevel::new(scene);
    let mut report = Report::default();
    // The infield of a circuit is no hole to a ship.
    let is_for_racing =
        scene.route.is_some() && scene.movers.iter().all(|mover| mover.walker().is_none());
    if !is_for_racing {
        walkers::check(&level, &mut report, &mut progress);
    }
    track::check(&level, &mut report, &mut progress)?;
    Ok(report)
}

/// Where to put the feet of a usual walker in a scene that has none: on its main floor, with room
/// all round. There is no such place in a scene with no ground to stand on.
pub fn pick_start(scene: &Scene) -> Option<Vec3> {
    let (level, config) = (TestLevel::new(scene), WalkerConfig::default());
    ground::Ground::sample(&level, &config, ground::Detail::Rough).pick_start(&level, &config)
}

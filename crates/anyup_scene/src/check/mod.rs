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
mod doubts;
mod errands;
mod goals;
mod grid;
mod ground;
mod hazards;
mod holes;
mod page;
mod pick;
mod pits;
mod reach;
mod replay;
mod report;
mod sampling;
mod shells;
mod site;
mod spot;
mod starts;
mod stride;
mod teams;
mod tester;
mod track;
mod tugs;
mod walkers;

pub use doubts::doubts;
pub use report::{
    Finding, FindingKind, GroundCovered, Patch, Progress, Report, Stage, TrackCovered,
};

use anyup::glam::Vec3;
use anyup::walker::WalkerConfig;

use crate::{Scene, SceneError};
use site::Site;

/// Plays `scene` from its starts, and reports each fault once. It tells `progress` how far it is.
///
/// The same scene always gives the same report.
pub fn check(scene: &Scene, mut progress: impl FnMut(Progress)) -> Result<Report, SceneError> {
    scene.validate()?;
    let site = Site::new(scene);
    let mut report = Report::default();
    // The infield of a circuit is no hole to a ship.
    let is_for_racing =
        scene.route.is_some() && scene.movers.iter().all(|mover| mover.walker().is_none());
    if !is_for_racing {
        walkers::check(&site, &mut report, &mut progress);
    }
    track::check(&site, &mut report, &mut progress)?;
    Ok(report)
}

/// Where to put the feet of a usual walker in a scene that has none: on its main floor, with room
/// all round. There is no such place in a scene with no ground to stand on.
pub fn pick_start(scene: &Scene) -> Option<Vec3> {
    let (site, config) = (Site::new(scene), WalkerConfig::default());
    ground::Ground::sample(&site, &config, ground::Detail::Rough).pick_start(&site, &config)
}

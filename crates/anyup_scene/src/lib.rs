//! Scene files, glTF levels and a headless runner for anyup.
//!
//! A [`Scene`] is plain data, read from a TOML file or straight from a glTF level. A
//! [`Simulation`] runs it with no window, and gives the same bits on any number of threads.
//!
//! ```
//! use anyup_scene::{Scene, Simulation};
//!
//! let scene: Scene = r#"
//!     [[object]]
//!     sphere = 10
//!     gravity = "point"
//!
//!     [[walker]]
//!     position = [0, 10, 0]
//!     input = [{ at = 0, forward = 1 }]
//! "#.parse()?;
//! let mut simulation = Simulation::new(scene)?;
//! simulation.run(5.4);
//! // It has walked round to the underside.
//! assert!(simulation.actors()[0].pose().position.y < -9.9);
//! # Ok::<(), anyup_scene::SceneError>(())
//! ```

// Each module uses only those above it.

mod resolver;
pub use resolver::{Disk, MemoryFiles, Resolver};

pub mod model;

mod error;
pub use error::{ErrorKind, Place, SceneError, Warning};

pub mod limits;

mod spelling;
pub use spelling::nearest as nearest_word;

mod scene;
pub use scene::*;

mod read;

pub mod builtin;

mod digest;

mod run;
pub use run::*;

pub mod output;

pub mod replay;

pub mod check;

/// Has the manual's examples compiled and run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/cameras.md")]
    struct Cameras;
    #[doc = include_str!("../../../docs/checking.md")]
    struct Checking;
    #[doc = include_str!("../../../docs/command.md")]
    struct Command;
    #[doc = include_str!("../../../docs/grass.md")]
    struct Grass;
    #[doc = include_str!("../../../docs/gravity.md")]
    struct Gravity;
    #[doc = include_str!("../../../docs/moves.md")]
    struct Moves;
    #[doc = include_str!("../../../docs/navigation.md")]
    struct Navigation;
    #[doc = include_str!("../../../docs/races.md")]
    struct Races;
    #[doc = include_str!("../../../docs/racing.md")]
    struct Racing;
    #[doc = include_str!("../../../docs/recipes.md")]
    struct Recipes;
    #[doc = include_str!("../../../docs/start/rust.md")]
    struct Start;
    #[doc = include_str!("../../../docs/scene-format.md")]
    struct SceneFormat;
    #[doc = include_str!("../../../docs/walkers.md")]
    struct Walkers;
    #[doc = include_str!("../../../docs/world.md")]
    struct World;
}

//! How a replay differs from its recording.

use std::fmt;

/// A way in which a replay is not what was recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The ground, the fields or the movers' settings differ.
    Level,
    /// The scene has no mover of this name.
    Missing(String),
    /// The level is the same, but the same input took a mover elsewhere.
    Simulation {
        /// The version of anyup that made the recording.
        made_by: String,
        /// Whether the level is surely the same. Version 1 leaves some settings out of its
        /// fingerprint, such as `gravity_smoothing` and `crease_angle`.
        is_certain: bool,
    },
    /// A mover's input stopped giving its recorded poses, so it follows those instead.
    Strayed {
        /// Its name.
        mover: String,
        /// When.
        seconds: f64,
    },
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => write!(formatter, "the level has changed since this was recorded"),
            Self::Missing(name) => {
                write!(formatter, "the scene has no mover called {name:?} to play")
            }
            Self::Simulation { made_by, is_certain } => {
                let doubt =
                    ", or else a setting of a mesh or a field that so old a recording omits";
                let doubt = if *is_certain { "" } else { doubt };
                write!(
                    formatter,
                    "the simulation has changed since anyup {made_by} recorded this{doubt}"
                )
            }
            Self::Strayed { mover, seconds } => write!(
                formatter,
                "{mover:?} strays from its recording at {seconds:.2} s, \
                and follows its recorded poses from there"
            ),
        }
    }
}

//! What a check found, and how much it looked at.

use std::fmt;
use std::path::Path;

use anyup::glam::Vec3;
use serde::Serialize;

use super::repro::ReproScene;
use crate::Scene;

/// The result of [`check`](super::check).
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The faults. A sound level has none.
    pub findings: Vec<Finding>,
    /// How much ground walkers covered, unless the scene is only for racing.
    pub ground: Option<GroundCovered>,
    /// How much of the route ships drove, if there is one.
    pub track: Option<TrackCovered>,
    /// The start that was picked, if the scene has none from which a walker can set out.
    pub picked_start: Option<Vec3>,
    /// Sentences on what was assumed or left out.
    pub notes: Vec<String>,
    /// The ground that was walked and the deck that was swept, for drawing.
    #[serde(skip)]
    pub patches: Vec<Patch>,
}

impl Report {
    /// A sentence each on how much of the ground was walked and of the route driven.
    pub fn coverage(&self) -> impl Iterator<Item = String> {
        let ground = self.ground.filter(|ground| ground.walkable > 0.0).map(|ground| {
            let GroundCovered { covered, walkable } = ground;
            let percent = (ground.share() * 100.0).floor();
            format!("Walked {covered:.0} of {walkable:.0} m² of walkable ground ({percent}%).")
        });
        let driven =
            |it: TrackCovered| format!("Drove {:.0} of the route's {:.0} m.", it.driven, it.length);
        ground.into_iter().chain(self.track.map(driven))
    }

    /// A sentence on how many faults were found.
    pub fn verdict(&self) -> String {
        match self.findings.len() {
            0 => "No faults found.".into(),
            1 => "1 fault found.".into(),
            count => format!("{count} faults found."),
        }
    }
}

/// A small piece of the surface that was covered, at the scene's start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// Its middle.
    pub position: Vec3,
    /// The mover's unit up there.
    pub up: Vec3,
    /// About how far it is to the next, in metres.
    pub width: f32,
}

impl Patch {
    pub(super) fn new(position: Vec3, up: Vec3, width: f32) -> Self {
        Self { position, up, width }
    }
}

/// One fault.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of fault it is.
    pub kind: FindingKind,
    /// Where it is in the world, at the scene's start.
    pub position: Vec3,
    /// The name of the object, goal or mover that it is about.
    pub object: String,
    /// What happens there, as a sentence.
    pub message: String,
    /// What to do about it, as a sentence.
    pub advice: String,
    /// Where the mover that met it went, for drawing.
    #[serde(skip)]
    pub trail: Vec<Vec3>,
    #[serde(skip)]
    pub(super) replay: Option<ReproScene>,
}

impl Finding {
    pub(super) fn new(kind: FindingKind, position: Vec3, object: &str, message: String) -> Self {
        let advice = kind.advice().into();
        Self {
            kind,
            position,
            object: object.into(),
            message,
            advice,
            trail: Vec::new(),
            replay: None,
        }
    }

    /// The text of a scene in which one mover meets this fault again, if one met it. `scene` is
    /// the one that was checked, and the text is to be saved in `folder`.
    pub fn replay(&self, scene: &Scene, folder: &Path) -> Option<String> {
        let title = format!("{} at {:.1}: {}", self.kind, self.position, self.message);
        self.replay.as_ref()?.text(&title, scene, folder)
    }
}

/// The sorts of fault. Each prints and serialises as its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// An opening in walkable ground or in a deck that a mover falls through.
    Hole,
    /// A start inside geometry.
    BuriedStart,
    /// A start with no ground under it.
    FallingStart,
    /// A goal or a pickup that no walker can get to, or a point that an agent is sent to in vain.
    UnreachableGoal,
    /// A place that can be entered and not left.
    Pit,
    /// Ground where a walker that stands still is pulled back and forth between fields.
    TugOfWar,
    /// A bend or a step in a track's deck that is too sharp to ride.
    Kink,
    /// A place where an AI ship leaves the track and has to be put back.
    FallOff,
    /// A place that an AI ship cannot get past.
    Blockage,
    /// A start where no gravity field reaches.
    WeightlessStart,
    /// A gap in a rail that a ship falls through.
    MissingRail,
    /// A route that leaves its deck, or is nowhere near one.
    RouteOffDeck,
    /// A level, a start or a goal that could not be played, and so is not known to be sound.
    Unplayed,
}

impl FindingKind {
    fn advice(self) -> &'static str {
        match self {
            Self::Hole => "Fill the opening with a face, or fence it off.",
            Self::BuriedStart => "Move the start out into the open, just above the ground.",
            Self::FallingStart => {
                "Move the start over ground that it can stand on, or give it a gravity field."
            }
            Self::UnreachableGoal => {
                "Move the goal, add a way to it, or raise the walker's `jump_height`."
            }
            Self::Pit => "Add steps or a ramp out of it, make it shallower, or cover it.",
            Self::TugOfWar => {
                "Change a `gravity_range` or `gravity_priority` so that one field holds this ground."
            }
            Self::Kink => "Smooth the deck here with more faces, or raise its `crease_angle`.",
            Self::FallOff => {
                "Add a rail, close the gap, ease the bend, or move the route to the middle of the deck."
            }
            Self::Blockage => "Clear the deck here, or lead the route round what is in the way.",
            Self::WeightlessStart => {
                "Give this ground a `gravity`: a scene has the usual downward pull only while it has no field of its own."
            }
            Self::MissingRail => "Close the gap in the rail.",
            Self::RouteOffDeck => {
                "Give the route the model's `position`, `rotation` and `scale`, and enough points to follow each bend."
            }
            Self::Unplayed => {
                "Give the level solid ground with gravity and a walker's start on it, or check a smaller part."
            }
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// How much of a level was walked. Both areas are estimated from a few thousand samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroundCovered {
    /// The ground that a walker got to, in m².
    pub covered: f32,
    /// All the ground that it could stand on, within reach or not, in m².
    pub walkable: f32,
}

impl GroundCovered {
    /// The share that was covered, from 0 to 1.
    pub fn share(self) -> f32 {
        if self.walkable > 0.0 { self.covered / self.walkable } else { 0.0 }
    }
}

/// How much of a route was driven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TrackCovered {
    /// In metres, by the ship that got furthest.
    pub driven: f32,
    /// The length of a lap, in metres.
    pub length: f32,
}

/// How far a check is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// About how much of that is done, from 0 to 1.
    pub share: f32,
}

/// A part of a check. Each prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Finding all the ground within reach.
    Walking,
    /// Trying the places that look wrong.
    Probing,
    /// Driving the route.
    Driving,
    /// Going over the whole width of the deck.
    Sweeping,
}

impl Stage {
    pub(super) fn at(self, share: f32) -> Progress {
        Progress { stage: self, share: share.clamp(0.0, 1.0) }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Walking => "walking the level",
            Self::Probing => "trying holes, pits and goals",
            Self::Driving => "driving the route",
            Self::Sweeping => "sweeping the deck",
        })
    }
}

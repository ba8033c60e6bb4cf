//! What a check found, and how much it looked at.

use std::fmt;
use std::path::Path;

use anyup::glam::Vec3;
use serde::Serialize;

use super::replay::Replay;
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
    pub(super) replay: Option<Replay>,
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
        self.replay.as_ref()?.text(self, scene, folder)
    }
}

/// The sorts of fault. Each prints and serialises as its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// An opening, enclosed by walkable ground, that a walker falls through.
    Hole,
    /// A start inside geometry.
    BuriedStart,
    /// A start with no ground under it.
    FallingStart,
    /// A goal that no walker can get to.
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
        })
    }
}

//! What a track is built from.

use glam::Vec3;

use crate::config::{ConfigError, settings};
use crate::surface::Terrain;

/// The shape of a track from side to side. The spline runs along the middle of the deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Section {
    /// A road.
    #[default]
    Flat,
    /// The lower half of a pipe.
    HalfPipe,
    /// A pipe that is ridden on the inside.
    Pipe,
    /// A pipe that is ridden on the outside.
    PipeOutside,
}

crate::config::choices!(Section { Flat = "flat", HalfPipe = "half_pipe", Pipe = "pipe", PipeOutside = "pipe_outside" });

settings! {
    /// What holds for a whole track, unless a [`TrackPoint`] says otherwise.
    pub struct TrackConfig {
        /// Whether the last point is joined to the first.
        closed: bool = true,
        /// From edge to edge, in metres. For a pipe or a half pipe it is the diameter.
        width: f32 = 24.0 => 0.01..=1e4,
        /// Its shape from side to side.
        section: Section = Section::Flat,
        /// Whether its edges have rails.
        rails: bool = true,
        /// In metres.
        rail_height: f32 = 1.5 => 0.01..=1e3,
        /// The direction against which an unbanked deck is level from side to side.
        up: Vec3 = Vec3::Y,
    }
    check up_has_a_direction;
}

fn up_has_a_direction(config: &TrackConfig) -> Result<(), ConfigError> {
    let problem = || format!("must have a direction, but is {}", config.up);
    config.up.try_normalize().map(drop).ok_or_else(|| ConfigError::new("up", problem()))
}

settings! {
    /// A point that a track passes through. Width, bank and section blend from point to point;
    /// the rest holds for the stretch from this point to the next.
    pub struct TrackPoint {
        /// The middle of the deck, in metres.
        position: Vec3 = Vec3::ZERO,
        /// In metres. Unset, it is the track's.
        width: Option<f32> = None => 0.01..=1e4,
        /// How far the deck leans to the right, in degrees. From 0 to 360 is a corkscrew. Unset, it
        /// is level, by the shorter way round.
        bank: Option<f32> = None => -3600.0..=3600.0,
        /// Unset, it is the track's.
        section: Option<Section> = None,
        /// Unset, it is as the track says.
        rails: Option<bool> = None,
        /// Whether the stretch has no deck, and must be jumped.
        gap: bool = false,
        /// Lays a boost pad that pushes by this much, in m/s².
        boost: f32 = 0.0 => 0.0..=1e5,
        /// Lays a patch with this much extra drag, per second.
        slow: f32 = 0.0 => 0.0..=1e3,
        /// Lays a patch that deals this much damage each second, where 1 wrecks a ship.
        damage: f32 = 0.0 => 0.0..=1e3,
        /// How long the pad or patch is, in metres. Unset, it fills the stretch.
        patch_length: Option<f32> = None => 0.0..=1e6,
        /// Where its left side is, from -1 (the deck's left edge) to 1 (its right edge).
        patch_left: f32 = -1.0 => -1.0..=1.0,
        /// Where its right side is.
        patch_right: f32 = 1.0 => -1.0..=1.0,
    }
    check point_makes_sense;
}

fn point_makes_sense(point: &TrackPoint) -> Result<(), ConfigError> {
    ConfigError::unless_finite("position", point.position)?;
    let (left, right) = (point.patch_left, point.patch_right);
    if left < right {
        return Ok(());
    }
    let problem = format!("must be more than `patch_left` ({left}), but is {right}");
    Err(ConfigError::new("patch_right", problem))
}

impl TrackPoint {
    /// A plain point at `position`.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    pub(super) fn terrain(&self) -> Terrain {
        Terrain { boost: self.boost, slow: self.slow, damage: self.damage, ..Terrain::default() }
    }
}

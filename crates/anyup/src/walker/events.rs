//! What a walker tells the game, for animation, sound and physics.

use crate::motor::MotorEvents;
use crate::surface::Impact;

/// What happened in one step. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WalkerEvents {
    /// It came down on the ground.
    pub landed: Option<Impact>,
    /// It jumped.
    pub jumped: Option<Jump>,
    /// It left the ground: by a jump, by a launch or over an edge.
    pub left_ground: bool,
    /// It began a dash.
    pub dashed: bool,
    /// It ran into a wall that it was not touching before.
    pub hit_wall: Option<Impact>,
    /// Its head met something in the air.
    pub hit_ceiling: Option<Impact>,
    /// The hardest of its pushes on walls and ceilings. This comes on every tick that it presses.
    pub pushed: Option<Impact>,
    /// Another gravity field has it now, or none does.
    pub changed_field: bool,
    /// It is squeezed into less room than it needs.
    pub crushed: bool,
    /// A spring threw it, at this speed.
    pub bounced: Option<Impact>,
    /// It is in another [`mode`](super::Walker::mode) than before the step.
    pub changed_mode: bool,
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jump {
    /// The ground, or a ledge that it had only just left.
    Ground,
    /// Nothing.
    Air,
    /// A wall.
    Wall,
    /// A ledge that it hung from.
    Ledge,
    /// The surface of water.
    Water,
}

impl Jump {
    /// Its name in snake case, such as `"ground"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Air => "air",
            Self::Wall => "wall",
            Self::Ledge => "ledge",
            Self::Water => "water",
        }
    }
}

impl WalkerEvents {
    /// Whether nothing happened. It is faster than comparing with the default.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                landed: None,
                jumped: None,
                left_ground: false,
                dashed: false,
                hit_wall: None,
                hit_ceiling: None,
                pushed: None,
                changed_field: false,
                crushed: false,
                bounced: None,
                changed_mode: false,
            }
        )
    }

    /// These, with all that the motor met.
    #[inline]
    #[must_use]
    pub fn with_motor(self, met: MotorEvents) -> Self {
        Self {
            landed: self.landed.or(met.landed),
            hit_wall: self.hit_wall.or(met.hit_wall),
            hit_ceiling: self.hit_ceiling.or(met.hit_ceiling),
            pushed: self.pushed.or(met.pushed),
            changed_field: self.changed_field || met.changed_field,
            crushed: self.crushed || met.crushed,
            ..self
        }
    }
}

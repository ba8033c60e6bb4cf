//! The component that makes any entity part the grass.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::grass::Bender;
use bevy::prelude::*;

use crate::Placement;

/// Makes any entity part the grass as it moves: a ball, a log, a character of your own. Walkers
/// and racers do so without it. Sizes are in metres, whatever the entity's scale.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[require(Placement)]
#[reflect(Component, Debug)]
#[non_exhaustive]
#[type_path = "bevy_anyup::grass::bend"] // As saved scenes name it.
pub struct GrassBender {
    form: Form,
    /// How far from its axis, measured sideways, the tilt falls to nothing, in metres.
    pub reach: f32,
    /// How hard it pushes: from 0 to 1, which is the lawn's largest tilt.
    pub strength: f32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Form {
    Upright { height: f32 },
    Round(Capsule),
}

impl GrassBender {
    /// A ball round the entity's origin, with a reach of twice its radius.
    pub fn sphere(radius: f32) -> Self {
        Self::capsule(Capsule::sphere(Vec3::ZERO, radius))
    }

    /// A capsule in the entity's frame, with a reach of twice its radius.
    pub fn capsule(capsule: Capsule) -> Self {
        Self { form: Form::Round(capsule), reach: 2.0 * capsule.radius, strength: 1.0 }
    }

    /// Someone who stands at the entity's origin, `height` tall along its +Y, with a reach of 1 m.
    pub fn upright(height: f32) -> Self {
        Self { form: Form::Upright { height }, reach: 1.0, strength: 1.0 }
    }

    /// Sets [`reach`](field@Self::reach).
    #[must_use]
    pub const fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// Sets [`strength`](field@Self::strength).
    #[must_use]
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    pub(super) fn at(self, pose: Pose) -> Bender {
        let bender = match self.form {
            Form::Upright { height } => {
                Bender::upright(pose.position, pose.vector(Vec3::Y), height)
            }
            Form::Round(capsule) => Bender::capsule(capsule.placed(pose)),
        };
        bender.with_reach(self.reach).with_strength(self.strength)
    }
}

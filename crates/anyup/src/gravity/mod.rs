//! Which way things fall.
//!
//! Movers ask a [`Gravity`]. The usual one is [`Fields`]: any number of [`Field`]s, each with one
//! of the [`shapes`], a range and a priority.
//!
//! ```
//! use anyup::gravity::{Field, FieldConfig, Fields, Gravity, shapes};
//! use anyup::{frame::Pose, glam::Vec3};
//!
//! let mut fields = Fields::default();
//! fields.add(Field::new(shapes::Point, Pose::IDENTITY, FieldConfig::default()));
//! // Under the planet, things fall upward.
//! assert_eq!(fields.at(Vec3::new(0.0, -8.0, 0.0)), Vec3::new(0.0, 9.81, 0.0));
//! ```

mod field;
mod fields;
mod form;
pub mod shapes;

pub use field::{Bearing, Falloff, Field, FieldConfig, FieldShape};
pub(crate) use fields::HYSTERESIS;
pub use fields::{Ambient, Fields};
pub use form::{FieldForm, FieldRecipe};

use glam::Vec3;

use crate::frame::direction::unit;
use crate::frame::{Frame, Pose};

/// Names a gravity field. Choose numbers that are the same on every run and survive a rollback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct FieldId(pub u64);

/// Gravity at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pull {
    /// In m/s². It is zero where no field reaches.
    pub acceleration: Vec3,
    /// The field that holds the point, if one does.
    pub field: Option<FieldId>,
}

impl Pull {
    /// An `acceleration` in m/s² that comes from `field`.
    pub const fn new(acceleration: Vec3, field: Option<FieldId>) -> Self {
        Self { acceleration, field }
    }

    /// The unit direction against the pull, or `None` where there is none.
    #[inline]
    pub fn up(self) -> Option<Vec3> {
        unit(-self.acceleration)
    }
}

/// A source of gravity. A `Vec3` is one that is the same everywhere, and a closure from a point to
/// an acceleration is one too.
pub trait Gravity: Sync {
    /// Gravity at `point`, for something that the field `held` had at the last tick. That field
    /// keeps it a little past their border, so that nothing flickers between two.
    fn pull(&self, point: Vec3, held: Option<FieldId>) -> Pull;

    /// Where a field is now, if that is known. A walker in the air stays with a moving body that
    /// its field moves with.
    fn field_pose(&self, _field: FieldId) -> Option<Pose> {
        None
    }

    /// The acceleration at `point`, in m/s².
    fn at(&self, point: Vec3) -> Vec3 {
        self.pull(point, None).acceleration
    }

    /// `pose` stood against gravity with its heading carried along, for props such as crates and
    /// coins. Where there is no gravity it stays as it is.
    fn upright(&self, pose: Pose) -> Pose {
        match self.pull(pose.position, None).up() {
            Some(up) => Pose::new(
                pose.position,
                Frame::from_rotation(pose.rotation).stood_up(up).rotation(),
            ),
            None => pose,
        }
    }
}

impl Gravity for Vec3 {
    fn pull(&self, _point: Vec3, _held: Option<FieldId>) -> Pull {
        Pull::new(*self, None)
    }
}

impl<F: Fn(Vec3) -> Vec3 + Sync> Gravity for F {
    fn pull(&self, point: Vec3, _held: Option<FieldId>) -> Pull {
        Pull::new(self(point), None)
    }
}

/// Whether gravity has changed enough to wake an engine's sleeping rigid body. `slept_in` is the
/// acceleration in which it fell asleep, and `now` is the one at its place now.
pub fn should_wake_body(slept_in: Vec3, now: Vec3) -> bool {
    /// A pull that changes by this share tilts by 3°, which may set something rolling.
    const NOTICEABLE: f32 = 0.05;
    now.distance(slept_in) > NOTICEABLE * slept_in.length()
}

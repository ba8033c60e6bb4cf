//! Which way things fall.

use glam::Vec3;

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
        (-self.acceleration).try_normalize()
    }
}

/// A source of gravity. A `Vec3` is one that is the same everywhere, and a closure from a point to
/// an acceleration is one too.
pub trait Gravity: Sync {
    /// Gravity at `point`, for something that the field `held` had at the last tick. That field
    /// keeps it a little past their border, so that nothing flickers between two.
    fn pull(&self, point: Vec3, held: Option<FieldId>) -> Pull;

    /// The acceleration at `point`, in m/s².
    fn at(&self, point: Vec3) -> Vec3 {
        self.pull(point, None).acceleration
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

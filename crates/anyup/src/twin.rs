//! Stored forms that have the same fields as a live type today.
//!
//! The stored fields are written out, so a change to the live type does not compile until its
//! stored form is given a new version or a conversion.

use glam::{IVec3, Quat, Vec2, Vec3};

use crate::frame::{Frame, Pose};
use crate::geometry::Aabb;
use crate::gravity::FieldId;
use crate::surface::BodyId;

/// The stored form of `Live`.
pub(crate) trait Twin<Live> {
    fn store(live: &Live) -> Self;
    fn load(self) -> Live;
}

/// Makes each of these `Copy` types its own stored form.
macro_rules! stored_as_they_are {
    ($($type:ty),+) => {$(
        impl Twin<$type> for $type {
            fn store(live: &Self) -> Self {
                *live
            }

            fn load(self) -> Self {
                self
            }
        }
    )+};
}
pub(crate) use stored_as_they_are;

stored_as_they_are!(bool, u32, i32, u64, i64, f32, [u64; 4], Vec2, Vec3, IVec3, Quat);
stored_as_they_are!(Frame, Pose, BodyId, FieldId);

impl<Live, T: Twin<Live>> Twin<Option<Live>> for Option<T> {
    fn store(live: &Option<Live>) -> Self {
        live.as_ref().map(T::store)
    }

    fn load(self) -> Option<Live> {
        self.map(T::load)
    }
}

impl<Live, T: Twin<Live>> Twin<Vec<Live>> for Vec<T> {
    fn store(live: &Vec<Live>) -> Self {
        live.iter().map(T::store).collect()
    }

    fn load(self) -> Vec<Live> {
        self.into_iter().map(T::load).collect()
    }
}

/// The corners of an empty box are infinite, which JSON cannot hold.
impl Twin<Aabb> for Option<[Vec3; 2]> {
    fn store(live: &Aabb) -> Self {
        (!live.is_empty()).then_some([live.min.max(Vec3::MIN), live.max.min(Vec3::MAX)])
    }

    fn load(self) -> Aabb {
        self.map_or(Aabb::EMPTY, |[min, max]| Aabb { min, max })
    }
}

/// Declares the stored form of a struct: `twin_struct!(Live => Stored { field: StoredType })`.
///
/// A live field that has been renamed keeps its stored name by `#[serde(rename = "old")]`.
macro_rules! twin_struct {
    ($live:ident => $(#[$meta:meta])* $vis:vis $name:ident {
        $($(#[$mark:meta])* $field:ident: $type:ty),+ $(,)?
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        $vis struct $name { $($(#[$mark])* $field: $type),+ }

        impl Twin<$live> for $name {
            fn store(live: &$live) -> Self {
                Self { $($field: Twin::store(&live.$field)),+ }
            }

            fn load(self) -> $live {
                $live { $($field: Twin::load(self.$field)),+ }
            }
        }
    };
}
pub(crate) use twin_struct;

/// The same for an enum: `twin_enum!(Live => Stored { Unit, Tuple(name: StoredType) })`.
macro_rules! twin_enum {
    ($live:ident => $(#[$meta:meta])* $name:ident {
        $($(#[$mark:meta])* $variant:ident $(($($field:ident: $type:ty),+))?),+ $(,)?
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        enum $name { $($(#[$mark])* $variant $(($($type),+))?),+ }

        impl Twin<$live> for $name {
            fn store(live: &$live) -> Self {
                match live {
                    $($live::$variant $(($($field),+))? => Self::$variant $(($(Twin::store($field)),+))?),+
                }
            }

            fn load(self) -> $live {
                match self {
                    $(Self::$variant $(($($field),+))? => $live::$variant $(($(Twin::load($field)),+))?),+
                }
            }
        }
    };
}
pub(crate) use twin_enum;

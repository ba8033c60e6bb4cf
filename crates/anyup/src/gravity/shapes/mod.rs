//! The forms that a field can take. Each is centred on its own origin, with +Y as its axis.
//!
//! A solid pulls toward its nearest point. Inside it, up is still the nearest way out.

mod compound;
mod curve;
mod lathed;
mod plain;
mod scaled;
mod shifted;
mod surface;
mod zone;

pub use compound::Compound;
pub use curve::Curve;
pub use lathed::{Cone, Cylinder, Disc, Torus};
pub use plain::{Cuboid, Directional, Planet, Point, Segment};
pub use scaled::Scaled;
pub(super) use shifted::Shifted;
pub use surface::Surface;
pub use zone::{Zone, ZonePart};

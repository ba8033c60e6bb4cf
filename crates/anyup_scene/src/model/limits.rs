//! The most that one model may hold. Each is checked before the memory for it is asked for.
//! A later version may raise them.

/// Triangles after instancing. A point or a line's segment counts as one too.
pub const TRIANGLES: usize = 20_000_000;
/// Copies of meshes, whether placed by nodes or by instancing.
pub const INSTANCES: usize = 5_000_000;
/// Levels of nodes within nodes.
pub const NESTING: usize = 1_024;
/// Bytes of the file, its buffers and its images together, once unpacked.
pub const BYTES: usize = 2_000_000_000;
/// JSON objects: nodes, accessors, sets of properties and the like.
pub const JSON_OBJECTS: usize = 2_000_000;
/// JSON values of any kind.
pub const JSON_VALUES: usize = 20_000_000;
/// The distance of any node or vertex from the origin along an axis, in metres.
pub const REACH: f32 = 1e9;

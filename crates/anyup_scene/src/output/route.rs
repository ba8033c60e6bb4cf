//! A route's points, as CSV.

use std::io::{self, Write};

use anyup::track::Route;

/// Writes a heading, and then each point of the main line in world space, to the millimetre. A
/// `[route]` can name the result as its `file`.
pub fn write_route(route: &Route, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "x,y,z")?;
    route.points().iter().try_for_each(|at| writeln!(out, "{:.3},{:.3},{:.3}", at.x, at.y, at.z))
}

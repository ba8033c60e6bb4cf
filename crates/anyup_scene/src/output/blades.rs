//! Every blade of grass, as CSV.

use std::io::{self, Write};

use anyup::grass::Lawn;

use crate::run::Simulation;

pub(super) const HEADING: &str = "x,y,z,upx,upy,upz,dirx,diry,dirz,height";

/// Writes a heading, and then each blade in world space: its root, its direction at rest, its
/// direction now and its height.
pub fn write_blades(simulation: &Simulation, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{HEADING}")?;
    for blade in simulation.lawns().flat_map(Lawn::blades) {
        for vector in [blade.root, blade.up, blade.direction] {
            write!(out, "{},{},{},", vector.x, vector.y, vector.z)?;
        }
        writeln!(out, "{}", blade.height)?;
    }
    Ok(())
}

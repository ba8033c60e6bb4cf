//! Every blade of grass, as CSV.

use std::io::{self, Write};

use anyup::grass::Lawn;

use crate::limits;
use crate::run::Simulation;

pub(super) const HEADING: &str = "x,y,z,upx,upy,upz,dirx,diry,dirz,height";

/// Checks that no more than [`limits::BLADES`] were sown, so that all can be written out.
pub fn check_blade_count(simulation: &Simulation) -> io::Result<()> {
    match simulation.lawns().map(Lawn::sown).fold(0, u64::saturating_add) {
        sown if sown > limits::BLADES as u64 => Err(io::Error::other(format!(
            "{sown} blades of grass are too many to write out, and the limit is {}; \
            lower `grass`, or sow a smaller object",
            limits::BLADES
        ))),
        _ => Ok(()),
    }
}

/// Writes a heading, and then each blade in world space: its root, its direction at rest, its
/// direction now and its height. It refuses at once what [`check_blade_count`] refuses.
pub fn write_blades(simulation: &Simulation, out: &mut dyn Write) -> io::Result<()> {
    check_blade_count(simulation)?;
    writeln!(out, "{HEADING}")?;
    for blade in simulation.lawns().flat_map(Lawn::blades) {
        for vector in [blade.root, blade.up, blade.direction] {
            write!(out, "{},{},{},", vector.x, vector.y, vector.z)?;
        }
        writeln!(out, "{}", blade.height)?;
    }
    Ok(())
}

//! The files that a run writes.

mod blades;
mod file;
mod trace;

pub use blades::write_blades;
pub use file::OutputFile;
pub use trace::Trace;

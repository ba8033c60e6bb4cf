//! The files that a run writes.

mod blades;
mod draft;
mod file;
mod kind;
mod route;
mod text;
mod trace;

pub use blades::{check_blade_count, write_blades};
pub use draft::discard_drafts;
pub use file::{OutputFile, is_same_file, numbered};
pub use kind::OutputKind;
pub(crate) use kind::{FINDING_MARK, REPORT_MARK};
pub use route::write_route;
pub use text::printable;
pub use trace::Trace;

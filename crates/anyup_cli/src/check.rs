//! `anyup check`.

//! Reading glTF files: those that people really have, and those that are damaged.

mod builder;
mod corpus;
mod damaged;
mod files;
mod geometry;
mod looks;
mod packed;

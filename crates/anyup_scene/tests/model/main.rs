//! Reading glTF files: those that people really have, and those that are damaged.

mod animated;
mod blender;
mod builder;
mod corpus;
mod damaged;
mod dirty;
mod exported;
mod files;
mod geometry;
mod looks;
mod packed;

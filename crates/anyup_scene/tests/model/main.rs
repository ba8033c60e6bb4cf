//! Reading glTF files: those that people really have, and those that are damaged.

mod blender;
mod builder;
mod corpus;
mod damaged;
mod dirty;
mod files;
mod geometry;
mod looks;
mod packed;

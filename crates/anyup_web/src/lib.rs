//! The WebAssembly module of anyup's npm package, whose TypeScript is in `hosts/web`.
//!
//! Each instance of the module holds one world, so dropping an instance frees all of its memory,
//! and a level that is too large for one harms no other. Every call takes its arguments from a row
//! of numbers and gives its result in another, as `wire` describes.

#![cfg(target_family = "wasm")]

mod call;
mod drawings;
mod failure;
mod game;
mod host;
mod wire;

mod cameras;
mod fields;
mod grass;
mod levels;
mod meshes;
mod motor;
mod movers;
mod nodes;
mod objects;
mod options;
mod queries;
mod races;
mod saves;
mod settings;
mod subsystems;
mod things;
mod world;

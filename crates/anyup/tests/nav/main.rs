//! Finding the way: paths, links, tasks and crowds, in every orientation.

mod chase;
mod crowds;
mod leaps;
mod levels;
mod moving;
mod paths;
mod replay;
mod tasks;
mod world;

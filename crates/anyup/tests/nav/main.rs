//! Finding the way: paths, links, tasks and crowds, in every orientation.

mod budget;
mod chase;
mod crowds;
mod edges;
mod generated;
mod idle;
mod leaps;
mod levels;
mod moving;
mod obstacles;
mod paths;
mod replay;
mod surfaces;
mod tasks;
mod waiting;
mod world;

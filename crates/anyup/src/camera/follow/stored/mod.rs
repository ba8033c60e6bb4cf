//! The saved forms of a following camera, its stick and its rig.

mod camera;
mod rig;
mod stick;

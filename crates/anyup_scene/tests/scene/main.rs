//! Scene files and levels, from their text to what the movers in them do.

mod agents;
mod awkward_ground;
mod awkward_tracks;
mod bad_input;
mod blender_panel;
mod builtin;
mod damage;
mod fields;
mod format;
mod grass;
mod grass_faults;
mod hosts;
mod levels;
mod long_recording;
mod moves;
mod other_tools;
mod racing;
mod recorded_edits;
mod reference;
mod replay;
mod routes;
mod same_bits;
mod stage;
mod typed;
mod walking;

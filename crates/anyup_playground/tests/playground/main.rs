//! The playground, played key by key with no window. Those in `window` open one.

mod balls;
mod command_line;
mod controls;
mod recording;
mod reloading;
mod session;
mod small_game;
mod tuning;
mod window;

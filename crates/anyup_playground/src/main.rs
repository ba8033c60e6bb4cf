//! The `anyup_playground` command.

use anyup_playground::{BAD_INPUT, Options, run};
use bevy::app::AppExit;
use clap::Parser;

fn main() -> AppExit {
    run(Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        AppExit::from_code(BAD_INPUT)
    })
}

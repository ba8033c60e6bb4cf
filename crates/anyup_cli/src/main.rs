//! The `anyup` command.

mod check;
mod console;
mod info;
mod interrupt;
mod route;
mod sim;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The status to exit with, or the bad input that stopped a command.
type Outcome = Result<ExitCode, Box<dyn Error>>;

/// The same status that clap gives for bad usage.
const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  anyup sim                              run the built-in tour of all three mechanics
  anyup sim moon.toml --trace moon.csv   run a scene, and write where everyone went
  anyup info moon.glb                    see what a level holds
  anyup check moon.glb                   play-test it
  anyup route track.toml -o route.csv    find a race's route from its mesh

Exit status: 0 for success, 1 when `check` finds a fault, 2 for bad input or usage.";

/// Run, inspect and play-test levels in which any direction can be up, with no window.
#[derive(Parser)]
#[command(name = "anyup", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; the result is the same for any number [default: one to a core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene, and print a summary
    Sim(sim::Args),
    /// Say what a level or a scene holds, and what was wrong with its meshes
    Info(info::Args),
    /// Play-test a level, and report what a tester would
    Check(check::Args),
    /// Write the route that a scene's racers follow as CSV, finding it from the mesh if need be
    Route(route::Args),
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        console::note("error", error);
        ExitCode::from(BAD_INPUT)
    })
}

fn run(Cli { command, threads }: Cli) -> Outcome {
    interrupt::watch()?;
    // This thread works too, so that no tick waits for another to wake and hand back.
    let pool = rayon::ThreadPoolBuilder::new().use_current_thread();
    pool.num_threads(threads.map_or(0, usize::from)).build_global()?;
    match command {
        Command::Sim(args) => sim::run(args),
        Command::Info(args) => info::run(args),
        Command::Check(args) => check::run(args),
        Command::Route(args) => route::run(args),
    }
}

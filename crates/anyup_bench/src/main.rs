//! Runs anyup beside its peers on the same work, and prints a table.

mod callgrind;
mod far;
mod glb;
mod grass;
mod loading;
mod memory;
mod navigation;
mod racers;
mod row;
mod timing;
mod walkers;

use std::path::PathBuf;

use clap::Parser;

use row::Row;

#[global_allocator]
static ALLOCATOR: memory::Counting = memory::Counting;

/// Runs anyup beside its peers on the same work, and prints a table.
#[derive(Parser)]
struct Options {
    /// The groups to run; with none, all of them.
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(GROUPS.iter().map(|group| group.name)))]
    groups: Vec<String>,
    /// Does only the work whose instructions are counted, for a profiler to watch.
    #[arg(long = callgrind::OPTION)]
    counted_work: bool,
}

/// Rows that are measured together.
struct Group {
    name: &'static str,
    run: fn() -> Vec<Row>,
}

const GROUPS: &[Group] = &[
    Group { name: "walkers", run: walkers::beside_peers },
    Group { name: "instructions", run: walkers::instructions },
    Group { name: "memory", run: loading::memory },
    Group { name: "racers", run: racers::run },
    Group { name: "threads", run: walkers::on_two_threads },
    Group { name: "grass", run: grass::run },
    Group { name: "world", run: walkers::in_a_larger_world },
    Group { name: "far", run: far::run },
    Group { name: "navigation", run: navigation::run },
    Group { name: "loading", run: loading::run },
    #[cfg(feature = "bevy")]
    Group { name: "rust", run: walkers::beside_rust_controllers },
    #[cfg(feature = "bevy")]
    Group { name: "bevy", run: walkers::through_bevy },
];

/// A file of the corpus, which `ANYUP_CORPUS` points to. Without it, says that a row is skipped.
fn corpus(file: &str) -> Option<PathBuf> {
    let path = std::env::var_os("ANYUP_CORPUS").map(|folder| PathBuf::from(folder).join(file));
    let found = path.filter(|path| path.is_file());
    if found.is_none() {
        eprintln!("skipped: {file} is not under ANYUP_CORPUS");
    }
    found
}

fn main() {
    let Options { groups, counted_work } = Options::parse();
    if counted_work {
        return walkers::counted_work();
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is not a release build, so the figures mean little");
    }
    println!("{}", Row::HEADER);
    for group in GROUPS
        .iter()
        .filter(|group| groups.is_empty() || groups.iter().any(|name| name == group.name))
    {
        (group.run)().iter().for_each(|row| println!("{row}"));
    }
}

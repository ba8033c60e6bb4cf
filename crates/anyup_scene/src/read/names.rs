//! The names of a scene's movers, once all are known.

use std::collections::{HashMap, HashSet};

use crate::scene::{Errand, Mover, Setup};

/// A collection or a level that is placed twice repeats its starts. The first keeps its name, and
/// the others become `NAME 2` and up.
pub(super) fn number_repeated_starts(movers: &mut [Mover]) {
    let mut taken: HashSet<String> = movers.iter().map(|mover| mover.name.clone()).collect();
    let mut last_numbers = HashMap::new();
    let is_start = |mover: &&mut Mover| mover.origin.as_ref().is_some_and(|at| at.node.is_some());
    for mover in movers.iter_mut().filter(is_start) {
        let number = last_numbers.entry(mover.name.clone()).or_insert(0);
        *number += 1;
        while *number > 1 {
            let name = format!("{} {number}", mover.name);
            if taken.insert(name.clone()) {
                mover.name = name;
                break;
            }
            *number += 1;
        }
    }
}

/// Spells each mover that is chased or fled from as its name is spelt.
pub(super) fn match_targets(movers: &mut [Mover]) {
    let names = || movers.iter().map(|mover| &mover.name);
    let folded = names().rev().map(|name| (name.to_lowercase(), name.clone()));
    let spellings: HashMap<_, _> =
        folded.chain(names().map(|name| (name.clone(), name.clone()))).collect();
    for mover in movers {
        if let Setup::Walker(walker) = &mut mover.setup
            && let Some(Errand::Chase(target) | Errand::Flee(target)) = &mut walker.errand
            && let Some(name) = spellings.get(target).or(spellings.get(&target.to_lowercase()))
        {
            target.clone_from(name);
        }
    }
}

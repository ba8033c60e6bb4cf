//! Which kinds of mover a world has, so that a stage with no work can skip its scan of them.
//!
//! Such a scan runs on one thread, between the parallel stages, and so keeps all threads waiting.

use super::Actor;
use super::actor::Role;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    /// Movers that objects hang from.
    pub(super) has_carriers: bool,
    /// Walkers on errands.
    pub(super) has_agents: bool,
    /// Movers that may be solid, unless the only mover is a walker or a prop, which meets nobody.
    pub(super) has_solids: bool,
    pub(super) has_racers: bool,
}

impl Census {
    pub(super) fn of(actors: &[Actor]) -> Self {
        let mut census = Self::default();
        for actor in actors {
            census.has_carriers |= actor.carries;
            match &actor.role {
                Role::Walker(unit, assignment) => {
                    census.has_agents |= assignment.is_some();
                    census.has_solids |= unit.config.solid;
                }
                Role::Racer(..) => (census.has_racers, census.has_solids) = (true, true),
                Role::Prop(_) => census.has_solids = true,
            }
        }
        census.has_solids &= actors.len() > 1 || census.has_racers;
        census
    }
}

//! The cuts that movers make in the grass.

use bevy::prelude::*;

use super::{Actions, PropState, RacerState, WalkerState};
use crate::StableId;
use crate::grass::GrassCutter;

type States<'a> = AnyOf<(&'a WalkerState, &'a RacerState, &'a PropState)>;

/// Makes the cuts of this tick, in the order of the movers' ids.
pub(crate) fn cut(mut cutter: GrassCutter, movers: Query<(&StableId, &Actions, States)>) {
    let mut cuts = Vec::new();
    for (&id, actions, (walker, racer, prop)) in
        movers.iter().filter(|(_, it, _)| !it.done.is_empty())
    {
        let pose =
            walker.map(|it| it.pose()).or(racer.map(|it| it.pose())).or(prop.map(|it| it.pose()));
        cuts.extend(actions.done.iter().filter_map(|action| Some((id, action.cut(pose?)?))));
    }
    cuts.sort_by_key(|(id, _)| *id);
    cuts.into_iter().for_each(|(_, cut)| _ = cutter.cut(cut));
}

//! The level as a navigator sees it: islands of bodies that move as one, each with its gravity.
//!
//! The [`Chart`] is state. It records where each body and field lies in its island's graph, which
//! depends on when they were first seen. The [`Island`]s follow from the chart and the world.

mod change;
mod chart;
mod island;
mod roster;
mod sky;

pub(super) use change::{Change, Influence};
pub(super) use chart::{Chart, ChartedBody};
pub(super) use island::{Berth, Island, IslandId};
#[cfg(feature = "serde")]
pub(super) use sky::ChartedField;
pub(super) use sky::Sky;

use std::sync::Arc;

use crate::gravity::{Fields, Gravity};
use crate::surface::{Bodies, Body, BodyId, Surface};
use roster::Roster;

/// A tick, as a level follows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Beat {
    /// Its length in seconds.
    pub(super) dt: f32,
    /// Whether the ground at rest takes in as little as it can. What is new or altered then counts
    /// as moving, and fields keep the pull that they had.
    pub(super) is_held: bool,
}

#[derive(Clone)]
pub(super) struct Level {
    pub(super) chart: Chart,
    roster: Roster,
    /// Sorted, so the one at rest is first.
    islands: Vec<Arc<Island>>,
    /// That of the most slippery body, or 1.
    pub(super) least_traction: f32,
    /// The chart's bodies of the tick before, kept for their memory.
    earlier: Vec<ChartedBody>,
}

impl Default for Level {
    fn default() -> Self {
        let islands = vec![Arc::new(Island::empty(IslandId::STILL))];
        let (chart, roster) = Default::default();
        Self { chart, roster, islands, least_traction: 1.0, earlier: Vec::new() }
    }
}

impl Level {
    /// `bodies` as they are now, all in the same `gravity`.
    pub(super) fn fixed(bodies: &Bodies, gravity: Arc<dyn Gravity + Send>) -> Self {
        let mut level = Self::default();
        level.follow_bodies(bodies, |_, _| true, Beat::default(), &mut |_, _| {});
        for island in &mut level.islands {
            Arc::make_mut(island).given = Some(gravity.clone());
        }
        level
    }

    /// Catches up with a tick, and reports what changed on each island.
    pub(super) fn follow(
        &mut self,
        bodies: &Bodies,
        counts: impl Fn(BodyId, &Body) -> bool,
        fields: &Fields,
        beat: Beat,
        report: &mut dyn FnMut(&Island, &Change),
    ) {
        self.follow_bodies(bodies, counts, beat, report);
        let Self { chart, islands, .. } = self;
        chart.skies.retain(|sky| islands.binary_search_by_key(&sky.island, |it| it.id).is_ok());
        for (place, island) in islands.iter_mut().enumerate() {
            let space = chart.space(island.id, bodies).inverse();
            if chart.skies.get(place).is_none_or(|sky| sky.island != island.id) {
                chart.skies.insert(place, Sky::over(island.id));
            }
            // Fields drift past a moving island for as long as it moves.
            let is_still = island.id == IslandId::STILL;
            let extent = is_still.then(|| island.extent());
            let sky = &mut chart.skies[place];
            let change = sky.follow(fields, space, extent, is_still && beat.is_held);
            Island::match_sky(island, sky, fields);
            if !change.is_empty() {
                report(island, &change);
            }
        }
    }

    fn follow_bodies(
        &mut self,
        bodies: &Bodies,
        counts: impl Fn(BodyId, &Body) -> bool,
        beat: Beat,
        report: &mut dyn FnMut(&Island, &Change),
    ) {
        std::mem::swap(&mut self.earlier, &mut self.chart.bodies);
        self.roster.follow(bodies.iter().filter(|&(id, body)| counts(id, body)));
        self.chart.redraw(&self.earlier, &self.roster, bodies, beat);
        self.match_bodies();
        if !self.chart.lies_as(&self.earlier) {
            for island in &self.islands {
                report(island, &self.chart.change_since(&self.earlier, island.id));
            }
        }
    }

    /// Makes the islands hold just the bodies of the chart. One that does already is not copied.
    fn match_bodies(&mut self) {
        let Self { chart, roster, islands, least_traction, .. } = self;
        *least_traction = 1.0;
        for (charted, member) in chart.bodies.iter().zip(&mut roster.members) {
            *least_traction = least_traction.min(member.body.terrain.traction);
            let berth = (charted.island, charted.pose);
            if member.held.replace(berth) == Some(berth) {
                continue;
            }
            let found = islands.binary_search_by_key(&charted.island, |island| island.id);
            let place = found.unwrap_or_else(|place| {
                islands.insert(place, Arc::new(Island::empty(charted.island)));
                place
            });
            Island::hold(&mut islands[place], charted.id, &member.body, charted.pose);
        }
        if islands.iter().map(|it| it.bodies.iter().len()).sum::<usize>() > chart.bodies.len() {
            for island in islands.iter_mut() {
                let id = island.id;
                Island::keep(island, |body| chart.body(body).is_some_and(|it| it.island == id));
            }
            islands.retain(|it| it.id == IslandId::STILL || it.bodies.iter().len() > 0);
        }
    }

    pub(super) fn islands(&self) -> &[Arc<Island>] {
        &self.islands
    }

    /// The island with this id, or else the one at rest.
    pub(super) fn island(&self, id: IslandId) -> &Arc<Island> {
        &self.islands[self.islands.binary_search_by_key(&id, |island| island.id).unwrap_or(0)]
    }

    pub(super) fn any_moves(&self) -> bool {
        self.islands.len() > 1
    }

    /// The island of `body`, or the one at rest.
    #[inline]
    pub(super) fn island_of(&self, body: Option<BodyId>) -> IslandId {
        let charted = body.filter(|_| self.any_moves()).and_then(|body| self.chart.body(body));
        charted.map_or(IslandId::STILL, |charted| charted.island)
    }

    /// Where `island` was at the start of this tick, as its riders still are.
    #[inline]
    pub(super) fn berth(&self, island: IslandId, surface: &dyn Surface) -> Berth {
        let carrier = island.0.and_then(|id| Some((self.chart.body(id)?, surface.motion(id)?)));
        carrier.map_or_else(Berth::default, |(charted, motion)| Berth {
            island,
            pose: motion.before.pose(charted.pose.inverse()),
        })
    }
}

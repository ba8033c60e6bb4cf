//! The level as a navigator sees it: islands of bodies that move as one, each with its gravity.
//!
//! The [`Chart`] is state. It records where each body and field lies in its island's graph, which
//! depends on when they were first seen. The [`Island`]s follow from the chart and the world.
//! A tick visits only the bodies that have changed or that still count as moving.

mod body_cache;
mod change;
mod chart;
mod compare;
mod island;
mod island_gravity;

pub(super) use change::{Change, Influence};
pub(super) use chart::{Chart, ChartedBody};
pub(super) use island::{Island, IslandFrame, IslandId};
#[cfg(feature = "serde")]
pub(super) use island_gravity::ChartedField;
pub(super) use island_gravity::IslandGravity;

use std::sync::Arc;

use crate::geometry::Aabb;
use crate::gravity::{Fields, Gravity};
use crate::surface::{Bodies, Body, BodyId, Bookmark, Surface};
use body_cache::BodyCache;
use compare::find_differences;
use island::Spare;

/// A tick, as a level follows it.
#[derive(Clone, Copy, Default)]
pub(super) struct TickInfo {
    /// Its length in seconds.
    pub(super) dt: f32,
    /// Whether the ground at rest takes in as little as it can. What is new or altered then counts
    /// as moving, and fields keep the pull that they had.
    pub(super) is_held: bool,
}

#[derive(Clone)]
pub(super) struct Level {
    pub(super) chart: Chart,
    body_cache: BodyCache,
    /// Sorted, so the one at rest is first.
    islands: Vec<Arc<Island>>,
    spare: Spare,
    /// When it last followed the bodies.
    bookmark: Option<Bookmark>,
    /// The bodies that the next tick must chart, even if they have not changed.
    due: Vec<BodyId>,
    /// Those that carry an island, in order, as far as this tick has charted them.
    carriers: Vec<BodyId>,
}

impl Default for Level {
    fn default() -> Self {
        let islands = vec![Arc::new(Island::empty(IslandId::STILL))];
        let (chart, body_cache, spare, due, carriers) = Default::default();
        Self { chart, body_cache, islands, spare, bookmark: None, due, carriers }
    }
}

impl Level {
    /// `bodies` as they are now, all in the same `gravity`.
    pub(super) fn fixed(bodies: &Bodies, gravity: Arc<dyn Gravity + Send>) -> Self {
        let mut level = Self::default();
        level.follow_bodies(bodies, |_, _| true, TickInfo::default(), &mut |_, _| {});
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
        tick: TickInfo,
        report: &mut dyn FnMut(&Island, &Change),
    ) {
        self.follow_bodies(bodies, counts, tick, report);
        self.bookmark = Some(bodies.bookmark());
        let Self { chart, islands, spare, .. } = self;
        chart.gravities.retain(|island_gravity| {
            islands.binary_search_by_key(&island_gravity.island, |it| it.id).is_ok()
        });
        for (place, island) in islands.iter_mut().enumerate() {
            let space = chart.space(island.id, bodies).inverse();
            if chart
                .gravities
                .get(place)
                .is_none_or(|island_gravity| island_gravity.island != island.id)
            {
                chart.gravities.insert(place, IslandGravity::over(island.id));
            }
            // Fields drift past a moving island for as long as it moves.
            let is_still = island.id == IslandId::STILL;
            let extent = is_still.then(|| island.extent());
            let island_gravity = &mut chart.gravities[place];
            let change = island_gravity.follow(fields, space, extent, is_still && tick.is_held);
            Island::match_gravity(island, island_gravity, fields, spare);
            if !change.is_empty() {
                report(island, &change);
            }
        }
    }

    /// Goes back to an earlier `chart`. The islands follow in the next tick.
    pub(super) fn restore(&mut self, chart: &Chart) {
        let [own, saved] =
            [&self.chart, chart].map(|it| it.bodies.iter().map(|(&id, it)| (id, it)));
        let known = self.due.len();
        find_differences(own, saved, |own, saved| own == saved, &mut self.due);
        for &id in &self.due[known..] {
            match chart.body(id) {
                Some(&saved) => self.chart.bodies.insert(id, saved),
                None => self.chart.bodies.remove(&id),
            };
        }
        self.chart.gravities.clone_from(&chart.gravities);
    }

    fn follow_bodies(
        &mut self,
        bodies: &Bodies,
        counts: impl Fn(BodyId, &Body) -> bool,
        tick: TickInfo,
        report: &mut dyn FnMut(&Island, &Change),
    ) {
        let mut due = std::mem::take(&mut self.due);
        match self.bookmark.as_ref().and_then(|bookmark| bodies.changed_since(bookmark)) {
            Some(changed) => due.extend(changed),
            None => self
                .body_cache
                .find_changes(bodies.iter().filter(|it| counts(it.0, it.1)), &mut due),
        }
        due.sort_unstable();
        due.dedup();
        self.carriers.clear();
        // Where bodies have come to an island or left it.
        let mut regions: Vec<(IslandId, Aabb)> = Vec::new();
        due.retain(|&id| {
            let was = self.chart.body(id).copied();
            let now = match bodies.get(id).filter(|body| counts(id, body)) {
                Some(body) => Some(self.chart_body(id, body, bodies, tick)),
                None => {
                    self.forget_body(id);
                    None
                }
            };
            if was.map(ChartedBody::placing) != now.map(ChartedBody::placing) {
                let ends = was.into_iter().chain(now);
                regions.extend(ends.map(|it| (it.island, it.bounds.placed(it.pose))));
            }
            now.is_some_and(ChartedBody::is_restless)
        });
        self.due = due;
        self.islands.retain(|it| it.id == IslandId::STILL || it.bodies.iter().len() > 0);
        for island in self.islands.iter().filter(|_| !regions.is_empty()) {
            let own = regions.iter().filter(|(id, _)| *id == island.id).map(|&(_, region)| region);
            report(island, &Change { regions: own.collect(), ..Change::default() });
        }
    }

    /// Charts a body for this tick, and has its island hold it.
    fn chart_body(
        &mut self,
        id: BodyId,
        body: &Body,
        bodies: &Bodies,
        tick: TickInfo,
    ) -> ChartedBody {
        let member = self.body_cache.follow(id, body);
        let charted = self.chart.next(id, member, &self.carriers, bodies, tick);
        self.chart.bodies.insert(id, charted);
        self.carriers.extend(charted.carries_an_island().then_some(id));
        if let Some(left) = member.island.replace(charted.island).filter(|it| *it != charted.island)
        {
            Island::release(find_or_add(&mut self.islands, left), id, &mut self.spare);
        }
        let island = find_or_add(&mut self.islands, charted.island);
        Island::hold(island, id, body, charted.pose, &mut self.spare);
        charted
    }

    fn forget_body(&mut self, id: BodyId) {
        self.chart.bodies.remove(&id);
        if let Some(left) = self.body_cache.remove(id).and_then(|member| member.island) {
            Island::release(find_or_add(&mut self.islands, left), id, &mut self.spare);
        }
    }

    /// The traction of the most slippery body, or 1.
    pub(super) fn least_traction(&self) -> f32 {
        self.body_cache.least_traction()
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
    pub(super) fn island_frame(&self, island: IslandId, surface: &dyn Surface) -> IslandFrame {
        let carrier = island.0.and_then(|id| Some((self.chart.body(id)?, surface.motion(id)?)));
        carrier.map_or_else(IslandFrame::default, |(charted, motion)| IslandFrame {
            island,
            pose: motion.before.pose(charted.pose.inverse()),
        })
    }
}

fn find_or_add(islands: &mut Vec<Arc<Island>>, id: IslandId) -> &mut Arc<Island> {
    let place = islands.binary_search_by_key(&id, |island| island.id).unwrap_or_else(|place| {
        islands.insert(place, Arc::new(Island::empty(id)));
        place
    });
    &mut islands[place]
}

//! What an agent knows in a tick, and when it thinks.

use glam::Vec3;

use super::{Agent, Aim};
use crate::config::Config;
use crate::nav::Navigator;
use crate::nav::budget::Tally;
use crate::nav::graph::AgentProfile;
use crate::nav::ground_point::GroundPoint;
use crate::nav::level::{IslandFrame, IslandId};
use crate::nav::navigator::Client;
use crate::nav::router::Router;
use crate::nav::trial::Trial;
use crate::surface::BodyId;
use crate::walker::{Walker, WalkerConfig};
use crate::{Context, Scratch};

/// The usual time between thoughts, in seconds.
const THINKING: f32 = 0.4;

/// Trials run at the game's own tick, down to this many seconds.
const FINEST_TICK: f32 = 1.0 / 120.0;

/// An agent's walker and world in this tick.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) walker: &'a Walker,
    pub(super) config: &'a WalkerConfig,
    pub(super) navigator: &'a Navigator,
    pub(super) context: &'a Context<'a>,
    pub(super) island_frame: IslandFrame,
    /// How far it moved over the ground in the last tick, pushes included.
    pub(super) travel: Vec3,
}

impl Agent {
    /// On stepping onto another island, it forgets the points that it had on the last.
    pub(super) fn look_round<'a>(
        &mut self,
        walker: &'a Walker,
        config: &'a WalkerConfig,
        navigator: &'a Navigator,
        context: &'a Context<'a>,
    ) -> Situation<'a> {
        let level = &navigator.level;
        let island = walker.ground().map_or(self.island, |it| level.island_of(Some(it.body)));
        let island_frame = level.island_frame(island, context.surface);
        let center = island_frame.pose.local_point(walker.capsule(config).start);
        if island_frame.island != self.island {
            let Self { aim, trip, .. } = *self;
            self.rest(self.status);
            let aim = if matches!(aim, Aim::Cross(..)) { aim } else { Aim::Hold };
            *self = Self { island: island_frame.island, aim, trip, last_center: center, ..*self };
        }
        let travel =
            island_frame.pose.vector(center - std::mem::replace(&mut self.last_center, center));
        Situation { walker, config, navigator, context, island_frame, travel }
    }

    /// Whether it is time to think, or its turn for the work that it waits for. If so, the next
    /// time is set too.
    pub(super) fn is_due(&mut self, now: Situation) -> bool {
        if !now.walker.is_grounded() {
            return false;
        }
        let has_turn = self.waited.is_some_and(|waited| now.navigator.admits(waited));
        let is_due = (self.wait <= 0.0 || has_turn) && now.config.validate().is_ok();
        if is_due {
            // Uneven, so that a crowd's thoughts spread over the ticks.
            self.wait = THINKING * (0.75 + 0.5 * self.dice.next_f32());
        } else if let Some(waited) = self.waited {
            self.wait_for_work(waited, now);
        }
        is_due
    }

    /// Thinks with the graph. If the budget runs out first, the thought is dropped, to be taken up
    /// again in the agent's next turn, and `false` is returned.
    pub(super) fn think(
        &mut self,
        now: Situation,
        thought: impl FnOnce(&mut Self, &mut Router, &mut Scratch),
    ) -> bool {
        let (before, waited) = (*self, self.waited.take().unwrap_or(0));
        let profile = AgentProfile::of_agent(now.config, now.position(), now.island_frame.pose);
        let client = Client {
            island: self.island,
            profile,
            obstacles: self.obstacles,
            waited: Some(waited),
        };
        let (is_whole, next_wait) = now.navigator.with_router(client, |router, scratch| {
            thought(self, router, scratch);
            let meter = &router.graph.meter;
            // One that was given any work goes to the back of the queue.
            let waited = if meter.spent > 0 { 0 } else { waited };
            (!meter.is_over_budget(), meter.wants_more.then_some(waited))
        });
        if !is_whole {
            *self = before;
        }
        if let Some(waited) = next_wait {
            self.wait_for_work(waited, now);
        }
        is_whole
    }

    fn wait_for_work(&mut self, waited: u32, now: Situation) {
        let waited = waited.saturating_add(1);
        self.waited = Some(waited);
        now.navigator.note_wait(waited);
    }
}

impl Situation<'_> {
    /// The walker's feet in its graph's space.
    pub(super) fn position(self) -> Vec3 {
        self.island_frame.pose.local_point(self.walker.position())
    }

    pub(super) fn ground_point(self) -> GroundPoint {
        GroundPoint {
            point: self.position(),
            up: self.island_frame.pose.local_vector(self.walker.up()),
        }
    }

    /// Where a point of the walker's ground is among the bodies, which have moved on by a tick.
    pub(super) fn carried(self, point: Vec3) -> Vec3 {
        let motion = self.island_frame.island.0.and_then(|body| self.context.surface.motion(body));
        motion.map_or(point, |motion| motion.carry(point))
    }

    /// The walker's feet among the bodies.
    pub(super) fn feet(self) -> GroundPoint {
        GroundPoint { point: self.carried(self.walker.position()), up: self.walker.up() }
    }

    pub(super) fn island_of(self, body: BodyId) -> IslandId {
        self.navigator.level.island_of(Some(body))
    }

    /// The island that `point` is on or above.
    pub(super) fn island_under(self, point: Vec3) -> IslandId {
        self.navigator.island_frame_under(point, self.config.layers, self.context).island
    }

    /// Tries a move from where the walker is, in the world as it is now.
    pub(super) fn trial<T>(
        self,
        scratch: &mut Scratch,
        attempt: impl FnOnce(&mut Trial, Walker) -> T,
    ) -> T {
        let (Context { surface, gravity, dt, .. }, mut tally) = (*self.context, Tally::default());
        let mut trial = Trial::new(surface, gravity, *self.config, scratch, &mut tally);
        let mut walker = *self.walker;
        walker.shift(self.feet().point - walker.position());
        // One that stands on marked ground has to cross some of it.
        (trial.tick, trial.is_wary) = (dt.max(FINEST_TICK), !trial.trespasses(&walker));
        attempt(&mut trial, walker)
    }

    /// The walker's speed over the ground, in m/s.
    pub(super) fn pace(self) -> f32 {
        self.walker.relative_velocity().length()
    }

    /// The share of its acceleration and braking that the walker has on its ground.
    pub(super) fn traction(self) -> f32 {
        match self.walker.ground().filter(|_| self.navigator.level.least_traction() < 1.0) {
            Some(ground) => self.context.surface.terrain(ground.body).traction.max(f32::EPSILON),
            None => 1.0,
        }
    }
}

//! How a mover is saved in a snapshot.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::camera::View;
use crate::config::Config;
use crate::frame::Pose;
use crate::nav::Agent;
use crate::prop::{Prop, PropConfig};
use crate::race::{Driver, DriverConfig};
use crate::racer::{Racer, RacerConfig, RacerInput};
use crate::stored::by_name::{ByName, Unchecked};
use crate::walker::{Walker, WalkerConfig, WalkerInput};
use crate::world::actor::{Pin, Role, Unit};
use crate::world::agents::Assignment;
use crate::world::racing::{Driving, Entrant};
use crate::world::stage::{Controls, Mover};
use crate::world::{Action, Actor, Errand, ErrandConfig, Id};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredActor {
    name: String,
    named: bool,
    seed: u64,
    paused: bool,
    taken_over: bool,
    role: StoredRole,
    queued: Vec<Action>,
    /// A pose and a velocity.
    pinned: Option<(Pose, Vec3)>,
    view: View,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredRole {
    Walker {
        unit: Box<StoredUnit<Walker, WalkerConfig>>,
        controls: StoredControls<WalkerInput>,
        assignment: Option<Box<StoredAssignment>>,
    },
    Racer {
        unit: Box<StoredUnit<Racer, RacerConfig>>,
        controls: StoredControls<RacerInput>,
        withdrawn: bool,
        driver: Option<Box<(ByName<DriverConfig>, Driver)>>,
    },
    Prop(Box<StoredUnit<Prop, PropConfig>>),
}

#[derive(Serialize, Deserialize)]
#[serde(bound(
    serialize = "M: Serialize, C: Config",
    deserialize = "M: Deserialize<'de>, C: Config"
))]
struct StoredUnit<M, C> {
    config: ByName<C>,
    state: M,
    swing: Vec3,
    arriving: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "I: Config")]
struct StoredControls<I> {
    input: Unchecked<I>,
    steered: Option<Unchecked<I>>,
    overruled: Option<Unchecked<I>>,
    latches: [u8; 4],
}

#[derive(Serialize, Deserialize)]
struct StoredAssignment {
    errand: Errand<Id>,
    config: ByName<ErrandConfig>,
    agent: Agent,
}

impl<M: Mover> StoredUnit<M, M::Config> {
    fn of(Unit { config, running, .. }: &Unit<M>) -> Box<Self> {
        Box::new(Self {
            config: ByName(*config),
            state: running.now,
            swing: running.swing,
            arriving: running.arriving,
        })
    }

    fn load(&self, controls: Controls<M::Input>) -> Box<Unit<M>> {
        let mut unit = Unit::new(self.config.0, self.state);
        (unit.running.swing, unit.running.arriving, unit.controls) =
            (self.swing, self.arriving, controls);
        unit
    }
}

impl<I: Copy> StoredControls<I> {
    fn of(Controls { input, steered, overruled, latches }: Controls<I>) -> Self {
        let [steered, overruled] = [steered, overruled].map(|input| input.map(Unchecked));
        Self { input: Unchecked(input), steered, overruled, latches: latches.map(Into::into) }
    }

    fn load(self) -> Controls<I> {
        let [steered, overruled] = [self.steered, self.overruled].map(|input| input.map(|it| it.0));
        Controls { input: self.input.0, steered, overruled, latches: self.latches.map(Into::into) }
    }
}

impl StoredActor {
    pub(super) fn of(actor: &Actor) -> Self {
        let role = match &actor.role {
            Role::Walker(unit, assignment) => StoredRole::Walker {
                unit: StoredUnit::of(unit),
                controls: StoredControls::of(unit.controls),
                assignment: (assignment.as_deref().cloned()).map(
                    |Assignment { errand, config, agent }| {
                        Box::new(StoredAssignment { errand, config: ByName(config), agent })
                    },
                ),
            },
            Role::Racer(unit, entrant) => StoredRole::Racer {
                unit: StoredUnit::of(unit),
                controls: StoredControls::of(unit.controls),
                withdrawn: entrant.withdrawn,
                driver: entrant.driving.map(|it| Box::new((ByName(it.config), it.driver))),
            },
            Role::Prop(unit) => StoredRole::Prop(StoredUnit::of(unit)),
        };
        Self {
            name: actor.name.to_string(),
            named: actor.named,
            seed: actor.seed,
            paused: actor.paused,
            taken_over: actor.taken_over,
            queued: actor.queued.clone(),
            pinned: actor.pinned.map(|pin| (pin.pose, pin.velocity)),
            view: actor.view,
            role,
        }
    }

    pub(super) fn load(self, id: Id) -> Actor {
        let role = match self.role {
            StoredRole::Walker { unit, controls, assignment } => {
                let assignment = assignment.map(|it| {
                    Box::new(Assignment { errand: it.errand, config: it.config.0, agent: it.agent })
                });
                Role::Walker(unit.load(controls.load()), assignment)
            }
            StoredRole::Racer { unit, controls, withdrawn, driver } => {
                let driving = driver.map(|it| Driving { config: it.0.0, driver: it.1 });
                Role::Racer(
                    unit.load(controls.load()),
                    Box::new(Entrant { withdrawn, driving, ..Entrant::default() }),
                )
            }
            StoredRole::Prop(unit) => Role::Prop(unit.load(Controls::default())),
        };
        let Self { named, seed, paused, taken_over, queued, view, .. } = self;
        let pinned = self.pinned.map(|(pose, velocity)| Pin { pose, velocity });
        Actor {
            named,
            seed,
            paused,
            taken_over,
            queued,
            pinned,
            view,
            ..Actor::new(id, self.name.into(), role)
        }
    }
}

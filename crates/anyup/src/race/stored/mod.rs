//! How a race is saved.

mod version1;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::entrant::{Corridor, CorridorState, Entrant, Foothold};
use super::entrants::Entrants;
use super::scout::Spot;
use super::start_line::StartLine;
use super::{Race, RaceConfig, Standing};
use crate::frame::Frame;
use crate::stored::{self, Saved};
use crate::twin::{Twin, twin_struct};

twin_struct!(Spot => #[derive(Default)] pub(super) StoredSpot { distance: f32, up: Vec3 });
twin_struct!(Corridor => StoredCorridor { progress: f32, left: f32, right: f32 });
twin_struct!(Foothold => #[derive(Default)] StoredFoothold {
    progress: f32,
    position: Vec3,
    frame: Frame,
});
twin_struct!(Standing => #[derive(Clone, Copy, Default)] StoredStanding {
    rank: u32,
    lap: u32,
    laps_done: u32,
    progress: f32,
    lap_start: f32,
    last_lap: Option<f32>,
    best_lap: Option<f32>,
    finish_time: Option<f32>,
    wrong_way: bool,
    respawns: u32,
    retired: bool,
});

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    #[serde(with = "crate::stored::by_name")]
    config: RaceConfig,
    elapsed: f64,
    /// By index.
    ships: Vec<Option<StoredShip>>,
    ranking: Vec<usize>,
    traffic: Vec<usize>,
    line: Option<f32>,
    line_is_fixed: bool,
    won_at: Option<f32>,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredShip {
    standing: StoredStanding,
    folded: f64,
    lap_start: f64,
    distance: f32,
    branch: Option<u32>,
    offset: f32,
    pace: f32,
    spot: StoredSpot,
    position: Vec3,
    velocity: Vec3,
    radius: f32,
    foothold: StoredFoothold,
    left_corridor_at: Option<f32>,
    seconds_cutting: Option<f32>,
    corridor: Option<StoredCorridor>,
    lap_is_whole: bool,
    penalty: f32,
    was_grounded: bool,
    was_asking: bool,
    seconds_backward: f32,
    seconds_stranded: Option<f32>,
}

impl Saved for Race {
    const NAME: &'static str = "Race";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = version1::Race1;

    fn store(&self) -> Stored {
        let Entrants { slots, ranking, traffic } = &self.entrants;
        Stored {
            config: self.config,
            elapsed: self.elapsed,
            ships: slots.iter().map(|slot| slot.map(StoredShip::of)).collect(),
            ranking: ranking.clone(),
            traffic: traffic.clone(),
            line: (self.line != StartLine::Unset).then(|| self.line.progress()),
            line_is_fixed: matches!(self.line, StartLine::Fixed(_)),
            won_at: self.won_at,
        }
    }

    fn upgrade(old: version1::Race1) -> Stored {
        old.upgrade()
    }

    fn load(stored: Stored) -> Result<Self, String> {
        let Stored { config, elapsed, ships, ranking, traffic, line, line_is_fixed, won_at } =
            stored;
        crate::config::Config::validate(&config).map_err(|error| error.to_string())?;
        let slots: Vec<_> = ships.into_iter().map(|ship| ship.map(StoredShip::load)).collect();
        let present: Vec<usize> =
            (0..slots.len()).filter(|&index| slots[index].is_some()).collect();
        for (mut order, name) in [(ranking.clone(), "ranking"), (traffic.clone(), "traffic")] {
            order.sort_unstable();
            if order != present {
                return Err(format!("its {name} does not list each ship once"));
            }
        }
        if let Some(index) =
            present.into_iter().find(|&at| !slots[at].as_ref().is_some_and(is_finite))
        {
            return Err(format!("a number of ship {index} is not finite"));
        }
        if !(elapsed >= 0.0
            && (elapsed as f32 + line.unwrap_or(0.0) + won_at.unwrap_or(0.0)).is_finite())
        {
            return Err("its clock or its starting line is out of range".into());
        }
        let mut entrants = Entrants { slots, ranking, traffic };
        entrants.number_from(0);
        let line = line.map_or(
            StartLine::Unset,
            if line_is_fixed { StartLine::Fixed } else { StartLine::Open },
        );
        Ok(Self { config, elapsed, entrants, line, won_at })
    }
}
stored::serde_by_saved!(Race);

fn is_finite(ship: &Entrant) -> bool {
    let Entrant { standing, spot, foothold, .. } = ship;
    let vectors =
        [ship.position, ship.velocity, spot.up, foothold.position, foothold.frame.right()];
    let places = [standing.progress, ship.distance, spot.distance, foothold.progress, ship.offset];
    let times = [standing.last_lap, standing.best_lap, standing.finish_time, ship.seconds_stranded];
    let rest = [standing.lap_start, ship.pace, ship.radius, ship.seconds_backward, ship.penalty];
    vectors.iter().all(|vector| vector.is_finite())
        && [ship.total_progress(), ship.lap_start].iter().all(|&it| (it as f32).is_finite())
        && places.into_iter().chain(times.into_iter().flatten()).chain(rest).all(f32::is_finite)
}

impl StoredShip {
    fn of(ship: Entrant) -> Self {
        let (left_corridor_at, seconds_cutting) = match ship.corridor_state {
            CorridorState::Inside => (None, None),
            CorridorState::Outside { left_at } => (Some(left_at), None),
            CorridorState::Cutting { left_at, seconds } => (Some(left_at), Some(seconds)),
        };
        Self {
            standing: Twin::store(&ship.standing),
            folded: ship.folded,
            lap_start: ship.lap_start,
            distance: ship.distance,
            branch: ship.branch,
            offset: ship.offset,
            pace: ship.pace,
            spot: Twin::store(&ship.spot),
            position: ship.position,
            velocity: ship.velocity,
            radius: ship.radius,
            foothold: Twin::store(&ship.foothold),
            left_corridor_at,
            seconds_cutting,
            corridor: Twin::store(&ship.corridor),
            lap_is_whole: ship.lap_is_whole,
            penalty: ship.penalty,
            was_grounded: ship.was_grounded,
            was_asking: ship.was_asking,
            seconds_backward: ship.seconds_backward,
            seconds_stranded: ship.seconds_stranded,
        }
    }

    fn load(self) -> Entrant {
        Entrant {
            standing: self.standing.load(),
            folded: self.folded,
            lap_start: self.lap_start,
            distance: self.distance,
            branch: self.branch,
            offset: self.offset,
            pace: self.pace,
            spot: self.spot.load(),
            position: self.position,
            velocity: self.velocity,
            radius: self.radius,
            foothold: self.foothold.load(),
            corridor_state: match (
                self.left_corridor_at.filter(|at| at.is_finite()),
                self.seconds_cutting,
            ) {
                (None, _) => CorridorState::Inside,
                (Some(left_at), None) => CorridorState::Outside { left_at },
                (Some(left_at), Some(seconds)) => CorridorState::Cutting { left_at, seconds },
            },
            corridor: self.corridor.load(),
            lap_is_whole: self.lap_is_whole,
            penalty: self.penalty,
            was_grounded: self.was_grounded,
            was_asking: self.was_asking,
            seconds_backward: self.seconds_backward,
            seconds_stranded: self.seconds_stranded,
        }
    }
}

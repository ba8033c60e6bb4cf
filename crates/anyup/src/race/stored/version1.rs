//! A race as version 1 saved it. Never change these types.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Stored, StoredFoothold, StoredShip, StoredSpot, StoredStanding};
use crate::race::RaceConfig;
use crate::stored::{self, Lead, Mark};

#[derive(Deserialize)]
pub(crate) struct Race1 {
    #[serde(default)]
    config: Lead<Config1>,
    elapsed: f64,
    entrants: Vec<Entrant1>,
    order: Vec<usize>,
}
stored::version_1!(Race1, config: Config1);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Config1 {
    laps: u32,
    countdown: f32,
    grid: bool,
    grid_columns: u32,
    grid_spacing: f32,
    respawn: bool,
    fall_depth: f32,
    longest_flight: f32,
}

impl Mark for Config1 {
    fn mark() -> Self {
        Self { countdown: f32::MAX, ..Self::default() }
    }

    fn is_mark(&self) -> bool {
        self.countdown == f32::MAX
    }
}

#[derive(Deserialize)]
struct Entrant1 {
    standing: StoredStanding,
    offset: f32,
    pace: f32,
    spot: StoredSpot,
    position: Vec3,
    foothold: StoredFoothold,
    was_grounded: bool,
    seconds_backward: f32,
    seconds_stranded: Option<f32>,
}

impl Race1 {
    pub(super) fn upgrade(self) -> Stored {
        let old = self.config.value();
        let config = RaceConfig {
            laps: old.laps,
            countdown: old.countdown,
            grid: old.grid,
            grid_columns: old.grid_columns,
            grid_spacing: old.grid_spacing,
            respawn: old.respawn,
            fall_depth: old.fall_depth,
            longest_flight: old.longest_flight,
            ..RaceConfig::default()
        };
        let finishes = self.entrants.iter().filter_map(|ship| ship.standing.finish_time);
        // What it did not keep is measured again in the next tick.
        let ship = |old: Entrant1| StoredShip {
            standing: old.standing,
            lap_start: old.standing.lap_start.into(),
            distance: old.standing.progress,
            offset: old.offset,
            pace: old.pace,
            spot: old.spot,
            position: old.position,
            foothold: old.foothold,
            lap_is_whole: true,
            was_grounded: old.was_grounded,
            seconds_backward: old.seconds_backward,
            seconds_stranded: old.seconds_stranded,
            ..StoredShip::default()
        };
        Stored {
            config,
            elapsed: self.elapsed,
            won_at: finishes.reduce(f32::min),
            line: (!self.entrants.is_empty()).then_some(0.0),
            line_is_fixed: true,
            ships: self.entrants.into_iter().map(ship).map(Some).collect(),
            traffic: self.order.iter().rev().copied().collect(),
            ranking: self.order,
        }
    }
}

//! How one ship is doing.

/// One ship's place in a race. Times are in seconds from the start signal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Standing {
    /// 1 for the leader.
    pub rank: u32,
    /// The lap that it is on, from 1. It stays at the last once the ship has finished.
    pub lap: u32,
    /// The laps that it has completed.
    pub laps_done: u32,
    /// How far it is along the route from the starting line, over all laps, in metres.
    /// Behind the line it is negative.
    pub progress: f32,
    /// When its present lap began.
    pub lap_start: f32,
    /// How long its last lap took.
    pub last_lap: Option<f32>,
    /// How long its fastest lap took.
    pub best_lap: Option<f32>,
    /// When it finished.
    pub finish_time: Option<f32>,
    /// Whether it has been driving against the route for a moment.
    pub wrong_way: bool,
    /// How often it was put back on the route before it finished.
    pub respawns: u32,
    /// Whether it has [left the race](super::Race::set_retired).
    pub retired: bool,
}

/// What happened to one ship's race in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RaceEvents {
    /// It completed a lap, which took this many seconds.
    pub lap_time: Option<f32>,
    /// That was its last.
    pub finished: bool,
    /// It was put back on the route. Draw it there at once, with no easing.
    pub respawned: bool,
}

impl Standing {
    /// Ends a lap at `time`, in a race over `laps` of them.
    pub(super) fn complete_lap(&mut self, time: f32, laps: u32) -> RaceEvents {
        let seconds = time - self.lap_start;
        self.laps_done += 1;
        self.lap_start = time;
        self.last_lap = Some(seconds);
        self.best_lap = Some(self.best_lap.map_or(seconds, |best| best.min(seconds)));
        let finished = self.laps_done == laps;
        self.finish_time = finished.then_some(time);
        self.lap += u32::from(!finished);
        RaceEvents { lap_time: Some(seconds), finished, respawned: false }
    }
}

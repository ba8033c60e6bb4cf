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
    /// How far it is along the route from its first point, over all laps, in metres. Behind that
    /// point it is negative. A branch counts as the stretch of the main line that it goes round.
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
    /// Whether it has [retired](super::Race::set_retired).
    pub retired: bool,
}

/// Where a ship is on the route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Location {
    /// Its progress within one lap, in metres, which is what a route's methods take.
    pub distance: f32,
    /// How far it is to the right of the route, or of its branch, in metres.
    pub offset: f32,
    /// The branch that it is on.
    pub branch: Option<u32>,
    /// Whether it is cutting the course. It makes no progress until it is back.
    pub off_course: bool,
    /// The seconds that are added to its time for cutting an open route with no respawning.
    pub penalty: f32,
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
    /// It cut the course, and was put back, counted a lap behind, or given a penalty.
    pub cut: bool,
    /// The time to finish in ran out.
    pub timed_out: bool,
}

impl Standing {
    /// Ends a lap of `seconds` at `time`, in a race over `laps` of them.
    pub(super) fn complete_lap(&mut self, seconds: f32, time: f32, laps: u32) {
        (self.lap_start, self.last_lap) = (time, Some(seconds));
        self.set_laps(self.laps_done.saturating_add(1), laps, time);
    }

    /// Counts `done` laps of a race over `laps` of them, at `time`.
    pub(super) fn set_laps(&mut self, done: u32, laps: u32, time: f32) {
        let finished = laps > 0 && done >= laps;
        self.laps_done = done;
        self.lap = done.saturating_add((!finished).into());
        self.finish_time = finished.then(|| self.finish_time.unwrap_or(time));
    }
}

//! Timing several pieces of work fairly.

use std::fmt;
use std::time::Instant;

/// The time that some work took over many rounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    /// The median, in seconds.
    pub(crate) median: f64,
    /// Half the distance between the quartiles, as a share of the median.
    spread: f64,
}

impl Timing {
    /// The summary of some times, in seconds.
    pub(crate) fn of(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let quartile = |which: usize| seconds[(which * (seconds.len() - 1) + 2) / 4];
        Self { median: quartile(2), spread: 0.5 * (quartile(3) - quartile(1)) / quartile(2) }
    }

    /// The time for one of `count` equal parts of the work.
    pub(crate) fn per(self, count: usize) -> Self {
        Self { median: self.median / count as f64, ..self }
    }
}

/// Runs each piece of work once a round, so that a busy moment slows all of them alike.
pub(crate) fn interleave<const N: usize>(
    rounds: usize,
    mut works: [&mut dyn FnMut(); N],
) -> [Timing; N] {
    interleave_all(rounds, &mut works).try_into().expect("each work has a timing")
}

/// The same for any number of works.
pub(crate) fn interleave_all(rounds: usize, works: &mut [impl FnMut()]) -> Vec<Timing> {
    let mut seconds = vec![Vec::new(); works.len()];
    for _ in 0..rounds {
        for (work, seconds) in works.iter_mut().zip(&mut seconds) {
            let start = Instant::now();
            work();
            seconds.push(start.elapsed().as_secs_f64());
        }
    }
    seconds.into_iter().map(Timing::of).collect()
}

/// A pool of this many threads, in which to `install` work that uses rayon.
pub(crate) fn threads(count: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().expect("threads can be started")
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (scale, unit) = match self.median {
            ..1e-6 => (1e9, "ns"),
            ..1e-3 => (1e6, "µs"),
            ..1.0 => (1e3, "ms"),
            _ => (1.0, "s"),
        };
        let value = self.median * scale;
        let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
        write!(out, "{value:.decimals$} {unit} ±{:.0}%", 100.0 * self.spread)
    }
}

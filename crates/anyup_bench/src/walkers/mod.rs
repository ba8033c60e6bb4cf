//! Walkers: beside other controllers, in a larger world, on two threads and through Bevy.

mod course;
mod ours;
#[cfg(feature = "peers")]
mod peers;
mod scaling;

#[cfg(feature = "peers")]
pub(crate) use peers::{beside_peers, through_bevy};
pub(crate) use scaling::{in_a_larger_world, on_two_threads};

use anyup::glam::Vec3;
use anyup::walker::Walker;

use crate::memory::weigh;
use crate::row::Row;
use crate::timing::{Timing, interleave};
use course::{Course, DT, HZ};
use ours::Ours;

const ROUNDS: usize = 31;
const TICKS_IN_A_ROUND: usize = 4;

/// Many characters under one controller.
trait Troupe {
    fn tick(&mut self);

    fn sightings(&mut self) -> Vec<Sighting>;

    fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick());
    }
}

/// Where a character is.
#[derive(Clone, Copy, PartialEq)]
struct Sighting {
    position: Vec3,
    up: Vec3,
    is_grounded: bool,
}

/// The time of one character's step in each troupe, after half a second in which to land and warm up.
fn time_steps<const N: usize>(mut troupes: [&mut dyn Troupe; N]) -> [Timing; N] {
    troupes.iter_mut().for_each(|troupe| troupe.run(HZ / 2));
    let mut counts = troupes.each_mut().map(|troupe| troupe.sightings().len()).into_iter();
    let mut works = troupes.map(|troupe| move || troupe.run(TICKS_IN_A_ROUND));
    let timings = interleave(ROUNDS, works.each_mut().map(|work| work as &mut dyn FnMut()));
    timings.map(|timing| timing.per(TICKS_IN_A_ROUND * counts.next().unwrap_or(1)))
}

/// Shows that a troupe really walks: its level speed and its share of grounded ticks over a second.
fn conduct(troupe: &mut dyn Troupe) -> String {
    let mut before = troupe.sightings();
    let (mut distance, mut grounded) = (0.0, 0);
    for _ in 0..HZ {
        troupe.tick();
        let now = troupe.sightings();
        for (before, now) in before.iter().zip(&now) {
            distance += f64::from((now.position - before.position).reject_from(now.up).length());
            grounded += u32::from(now.is_grounded);
        }
        before = now;
    }
    let steps = (HZ * before.len()) as f64;
    format!(
        "{:.1} m/s, {:.0}% grounded",
        distance / steps / f64::from(DT),
        100.0 * f64::from(grounded) / steps
    )
}

/// A step's cost with nothing beside it, and the memory that a walker and a triangle take.
pub(crate) fn alone() -> Vec<Row> {
    let time = |course: Course| {
        let mut ours = Ours::new(&course);
        let [step] = time_steps([&mut ours]);
        Row::figure(&format!("a walker's step on {} ({})", course.name, conduct(&mut ours)), step)
    };
    let mut rows: Vec<Row> =
        [Some(Course::planet()), Course::zdm2()].into_iter().flatten().map(time).collect();
    let mesh = weigh(|| course::bumpy_ball(20.0, 5));
    rows.push(Row::figure(
        "memory of a triangle",
        format!("{} B", mesh.held / mesh.value.triangles().len()),
    ));
    rows.push(Row::figure("memory of a walker", format!("{} B", size_of::<Walker>())));
    rows
}

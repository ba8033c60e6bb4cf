//! Walkers: beside other controllers, in a larger world, on two threads and through Bevy.

#[cfg(any(feature = "peers", feature = "bevy"))]
mod character;
mod course;
#[cfg(feature = "bevy")]
mod in_bevy;
mod in_world;
mod instructions;
#[cfg(feature = "peers")]
mod peers;
mod scaling;

#[cfg(not(feature = "peers"))]
mod peers {
    pub(super) fn all(_: &super::Course) -> Vec<super::Peer> {
        eprintln!("skipped: PhysX and Jolt need `--features peers`");
        Vec::new()
    }
}

pub(crate) use course::bumpy_ball;
#[cfg(feature = "bevy")]
pub(crate) use in_bevy::{beside_rust_controllers, through_bevy};
pub(crate) use instructions::{counted_work, instructions};
pub(crate) use scaling::{in_a_larger_world, on_two_threads};

use anyup::glam::Vec3;
use anyup::walker::{Walker, WalkerConfig};

use crate::memory::weigh;
use crate::row::Row;
use crate::timing::{Timing, interleave_all};
use course::{Course, DT, HZ};
use in_world::InWorld;

const PHYSX: &str = "PhysX 5.1";
const JOLT: &str = "Jolt 5.6";

const ROUNDS: usize = 31;
const TICKS_IN_A_ROUND: usize = 4;

/// Many characters under one controller.
trait Troupe {
    fn tick(&mut self);

    fn sightings(&mut self) -> Vec<Sighting>;

    fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// Hands the run to `wrapper`, on the thread that does the work.
    fn run_within(&mut self, ticks: usize, wrapper: fn(&mut dyn FnMut())) {
        wrapper(&mut || self.run(ticks));
    }
}

/// Another engine's characters.
struct Peer {
    name: &'static str,
    troupe: Box<dyn Troupe>,
}

/// Where a character is.
#[derive(Clone, Copy, PartialEq)]
struct Sighting {
    position: Vec3,
    up: Vec3,
    is_grounded: bool,
}

/// The time of one character's step in each troupe, after half a second in which to land and warm up.
fn time_steps<const N: usize>(troupes: [&mut dyn Troupe; N]) -> [Timing; N] {
    time_all_steps(troupes).try_into().expect("each troupe has a timing")
}

fn time_all_steps<'a, 'b: 'a>(
    troupes: impl IntoIterator<Item = &'a mut (dyn Troupe + 'b)>,
) -> Vec<Timing> {
    let (mut counts, mut works) = (Vec::new(), Vec::new());
    for troupe in troupes {
        troupe.run(HZ / 2);
        counts.push(troupe.sightings().len());
        works.push(move || troupe.run(TICKS_IN_A_ROUND));
    }
    let timings = interleave_all(ROUNDS, &mut works).into_iter().zip(counts);
    timings.map(|(timing, count)| timing.per(TICKS_IN_A_ROUND * count)).collect()
}

/// Shows that a troupe really walks: its level speed and its share of grounded ticks over a second.
/// It panics if that one does not, since its time would mean nothing.
fn conduct(troupe: &mut dyn Troupe) -> String {
    /// Among walls, walkers whose sticks swing at random keep more than this share of their speed.
    const LEAST_PACE: f64 = 0.5;
    const LEAST_GROUNDED: f64 = 0.85;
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
    let (speed, grounded) = (distance / steps / f64::from(DT), f64::from(grounded) / steps);
    let conduct = format!("{speed:.1} m/s, {:.0}% grounded", 100.0 * grounded);
    let pace = speed / f64::from(WalkerConfig::default().speed);
    assert!(pace > LEAST_PACE && grounded > LEAST_GROUNDED, "a troupe does not walk: {conduct}");
    conduct
}

/// The time of a step on each course, beside that of each peer.
pub(crate) fn beside_peers() -> Vec<Row> {
    let mut rows = compare(&Course::planet(), Some(3.0));
    // The peers are slow on these, and fewer walkers tell as much.
    let others = [Some(Course::fine_planet()), Course::zdm2()].into_iter().flatten();
    rows.extend(others.flat_map(|course| compare(&course.with_walkers(250), None)));
    rows
}

/// Ours should be `times_physx` as fast as PhysX.
fn compare(course: &Course, times_physx: Option<f64>) -> Vec<Row> {
    let (mut ours, mut peers) = (InWorld::new(course), peers::all(course));
    let theirs = peers.iter_mut().map(|peer| &mut *peer.troupe);
    let timings = time_all_steps(std::iter::once(&mut ours as &mut dyn Troupe).chain(theirs));
    let (step, work) =
        (timings[0], format!("a walker's step on {} ({})", course.name, conduct(&mut ours)));
    if peers.is_empty() {
        return vec![Row::figure(&work, step)];
    }
    let row = |(Peer { name, troupe }, &theirs): (&mut Peer, &Timing)| {
        let other = format!("{name} ({})", conduct(&mut **troupe));
        match times_physx.filter(|_| *name == PHYSX) {
            Some(at_least) => Row::faster(&work, step, &other, theirs, at_least),
            None => Row::figure(&work, step).beside(
                format!("{other}: {theirs}"),
                format!("{:.2}× as fast", theirs.median / step.median),
            ),
        }
    };
    peers.iter_mut().zip(&timings[1..]).map(row).collect()
}

/// The memory that a walker takes, and that a mesh keeps for each triangle.
pub(crate) fn memory() -> Vec<Row> {
    const MOST: f64 = 80.0;
    let kept = |course: Course| {
        let each = |bytes: usize| bytes as f64 / course.mesh().triangles().len() as f64;
        // A mesh keeps no spare room, so its copy is as large.
        let bytes = each(weigh(|| course.mesh().clone()).held);
        let row = Row::figure(
            &format!("bytes kept for a triangle of {}", course.name),
            format!("{bytes:.0}"),
        );
        #[cfg(feature = "peers")]
        let row = {
            let theirs = each(peers::bytes_in_jolt(&course));
            row.beside(format!("{JOLT}: {theirs:.0}"), format!("{:.1}× the memory", bytes / theirs))
        };
        row.with_target(&format!("at most {MOST}"), bytes <= MOST)
    };
    let mut rows = vec![Row::figure("memory of a walker", format!("{} B", size_of::<Walker>()))];
    rows.extend([Some(Course::planet()), Course::zdm2()].into_iter().flatten().map(kept));
    rows
}

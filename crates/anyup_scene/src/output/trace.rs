//! Every mover after every tick, as CSV.

use std::collections::HashSet;
use std::io::{self, Write};

use anyup::frame::Pose;
use anyup::glam::Vec3;

use super::text::{csv_cell, inert};
use crate::run::{Actor, Simulation};

/// Writes the rows of a trace. Floats are written so that they round-trip.
#[derive(Clone, Debug)]
pub struct Trace {
    subjects: Vec<Subject>,
}

/// What one row of each tick is about.
#[derive(Clone, Debug)]
struct Subject {
    cell: String,
    mover: usize,
    part: Part,
    /// Where it was at the last row.
    position: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Body,
    Hull,
    Camera,
}

impl Trace {
    /// The first line of the file.
    pub const HEADING: &str = "t,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,grounded,fov";

    /// A trace of each mover and, in a simulation made [`with_views`](Simulation::with_views), of
    /// each hull and camera.
    pub fn new(simulation: &Simulation) -> Self {
        let mut subjects = Vec::new();
        for (index, (mover, actor)) in
            simulation.scene().movers.iter().zip(simulation.actors()).enumerate()
        {
            let parts = [
                (Part::Body, "", true),
                (Part::Hull, ".hull", simulation.has_views() && actor.racer().is_some()),
                (Part::Camera, ".camera", simulation.has_views()),
            ];
            subjects.extend(parts.into_iter().filter(|&(.., traced)| traced).map(
                |(part, suffix, _)| Subject {
                    cell: format!("{}{suffix}", mover.name),
                    mover: index,
                    part,
                    position: part.pose(actor).position,
                },
            ));
        }
        make_cells(&mut subjects);
        Self { subjects }
    }

    /// Writes the rows of the tick that has just run. The velocity of a hull or a camera is its
    /// mean over that tick.
    pub fn write(&mut self, simulation: &Simulation, out: &mut dyn Write) -> io::Result<()> {
        let t = simulation.seconds();
        for subject in &mut self.subjects {
            let actor = &simulation.actors()[subject.mover];
            let Pose { position, rotation } = subject.part.pose(actor);
            let velocity = match subject.part {
                Part::Body => actor.velocity(),
                _ => (position - subject.position) / simulation.scene().dt(),
            };
            subject.position = position;
            let fov = if subject.part == Part::Camera { actor.view().fov } else { 0.0 };
            write!(out, "{t},{}", subject.cell)?;
            for number in position
                .to_array()
                .into_iter()
                .chain(rotation.to_array())
                .chain(velocity.to_array())
            {
                write!(out, ",{number}")?;
            }
            writeln!(out, ",{},{fov}", u8::from(actor.is_grounded()))?;
        }
        Ok(())
    }
}

impl Part {
    fn pose(self, actor: &Actor) -> Pose {
        match (self, actor.racer()) {
            (Self::Camera, _) => actor.view().pose,
            (Self::Hull, Some(racer)) => racer.hull(),
            _ => actor.pose(),
        }
    }
}

/// Turns each subject's name into a cell that no other has. Of two that would share one, a mover
/// keeps it before a view does, and a name that needed no escaping before one that did.
fn make_cells(subjects: &mut [Subject]) {
    let mut subjects: Vec<_> = subjects.iter_mut().map(|it| (inert(&it.cell), it)).collect();
    subjects.sort_by_key(|(text, subject)| (subject.part != Part::Body, *text != subject.cell));
    let mut taken = HashSet::new();
    for (text, subject) in subjects {
        let numbered = (2..).map(|number| format!("{text} ({number})"));
        let free = [text.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone()));
        subject.cell = csv_cell(&free.unwrap_or_default());
    }
}

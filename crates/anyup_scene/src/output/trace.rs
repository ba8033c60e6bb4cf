//! Every mover after every tick, as CSV.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use anyup::frame::Pose;
use anyup::glam::Vec3;

use super::text::{csv_cell, inert};
use crate::run::{Actor, Simulation};

/// Writes the rows of a trace. Floats are written so that they round-trip.
#[derive(Clone, Debug)]
pub struct Trace {
    /// By the name of their mover.
    subjects: HashMap<String, Vec<Subject>>,
    /// What they are all called in the file.
    taken: HashSet<String>,
}

/// What one row of each tick is about.
#[derive(Clone, Debug)]
struct Subject {
    cell: String,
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
        let mut trace = Self { subjects: HashMap::new(), taken: HashSet::new() };
        trace.admit(simulation, simulation.has_views());
        trace
    }

    /// Adds the subjects of each mover that is new.
    fn admit(&mut self, simulation: &Simulation, has_views: bool) {
        let mut new: Vec<(&str, Subject)> = Vec::new();
        for actor in simulation.actors().iter().filter(|it| !self.subjects.contains_key(it.name()))
        {
            let parts = [
                (Part::Body, "", true),
                (Part::Hull, ".hull", has_views && actor.racer().is_some()),
                (Part::Camera, ".camera", has_views),
            ];
            for (part, suffix, _) in parts.into_iter().filter(|&(.., is_traced)| is_traced) {
                let (cell, position) =
                    (format!("{}{suffix}", actor.name()), part.pose(actor).position);
                new.push((actor.name(), Subject { cell, part, position }));
            }
        }
        make_cells(new.iter_mut().map(|(_, subject)| subject), &mut self.taken);
        for (name, subject) in new {
            self.subjects.entry(name.into()).or_default().push(subject);
        }
    }

    /// Writes the rows of the tick that has just run. The velocity of a hull or a camera is its
    /// mean over that tick.
    pub fn write(&mut self, simulation: &Simulation, out: &mut dyn Write) -> io::Result<()> {
        // A mover that the game adds has no camera of the scene's.
        self.admit(simulation, false);
        for actor in simulation.actors() {
            for subject in self.subjects.get_mut(actor.name()).into_iter().flatten() {
                subject.write(actor, simulation, out)?;
            }
        }
        Ok(())
    }
}

impl Subject {
    fn write(
        &mut self,
        actor: &Actor,
        simulation: &Simulation,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Pose { position, rotation } = self.part.pose(actor);
        let velocity = match self.part {
            Part::Body => actor.velocity(),
            _ => (position - self.position) / simulation.scene().dt(),
        };
        self.position = position;
        let fov = if self.part == Part::Camera { actor.view().fov } else { 0.0 };
        write!(out, "{},{}", simulation.seconds(), self.cell)?;
        let numbers = position.to_array().into_iter().chain(rotation.to_array());
        for number in numbers.chain(velocity.to_array()) {
            write!(out, ",{number}")?;
        }
        writeln!(out, ",{},{fov}", u8::from(actor.is_grounded()))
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
fn make_cells<'a>(subjects: impl Iterator<Item = &'a mut Subject>, taken: &mut HashSet<String>) {
    let mut subjects: Vec<_> = subjects.map(|it| (inert(&it.cell), it)).collect();
    subjects.sort_by_key(|(text, subject)| (subject.part != Part::Body, *text != subject.cell));
    for (text, subject) in subjects {
        let numbered = (2..).map(|number| format!("{text} ({number})"));
        let free = [text.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone()));
        subject.cell = csv_cell(&free.unwrap_or_default());
    }
}

//! Every mover after every tick, as CSV.

use std::io::{self, Write};

use anyup::frame::Pose;
use anyup::glam::Vec3;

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
                    cell: text_cell(&format!("{}{suffix}", mover.name)),
                    mover: index,
                    part,
                    position: part.pose(actor).position,
                },
            ));
        }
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

/// Quoted as RFC 4180 asks, and led by an apostrophe if a spreadsheet would take it for a formula.
fn text_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text.to_owned() };
    let mut cell = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = cell.write_record([text]);
    let mut line = cell.into_inner().unwrap_or_default();
    line.pop();
    String::from_utf8_lossy(&line).into()
}

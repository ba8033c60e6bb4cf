//! `anyup info`: what a level or a scene holds, and what had to be mended.

mod geometry;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyup::glam::Vec3;
use anyup::grass::Lawn;
use anyup_scene::model::Model;
use anyup_scene::{Object, Scene, SceneError, Simulation};
use serde_json::{Value, json};

use crate::{Outcome, console};
use geometry::{Extent, Flaw};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .glb, a .gltf, a scene file, or the name of a built-in scene
    file: PathBuf,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Args { file, json }: Args) -> Outcome {
    let summary = Summary::of(&file)?;
    if json {
        console::print(format_args!("{}\n", summary.json()))?;
    } else {
        console::print(summary)?;
    }
    Ok(ExitCode::SUCCESS)
}

struct Summary {
    scene: Scene,
    extent: Extent,
    blades: usize,
    flaws: Vec<Flaw>,
    hints: BTreeSet<String>,
}

impl Summary {
    fn of(file: &Path) -> Result<Self, SceneError> {
        let scene = console::open(file)?;
        // A level is counted whole, with the stand-ins that its scene leaves out.
        let whole = scene.levels.first().filter(|level| level.model.file == scene.source);
        Ok(Self {
            extent: whole
                .map_or_else(|| Extent::of_scene(&scene), |level| Extent::of_model(&level.model)),
            blades: blades(&scene)?,
            flaws: geometry::flaws(&scene),
            hints: scene.levels.iter().flat_map(|level| hints(&level.model)).collect(),
            scene,
        })
    }

    /// Each kind of thing in the scene, with its key in the JSON and the names of those there are.
    fn contents(&self) -> [(&'static str, Vec<&str>); 7] {
        let scene = &self.scene;
        let objects = |has: fn(&Object) -> bool| {
            scene.objects.iter().filter(|object| has(object)).map(|object| &*object.name).collect()
        };
        let movers = |is_walker: bool| {
            let movers = scene.movers.iter().filter(|mover| mover.walker().is_some() == is_walker);
            movers.map(|mover| &*mover.name).collect()
        };
        [
            ("fields", objects(|object| object.field.is_some())),
            ("lawns", objects(|object| object.grass.is_some())),
            ("moving", objects(|object| object.shape.is_some() && !object.trajectory.is_still())),
            ("walkers", movers(true)),
            ("racers", movers(false)),
            ("goals", scene.goals.iter().map(|goal| &*goal.name).collect()),
            ("pickups", scene.pickups.iter().map(|pickup| &*pickup.name).collect()),
        ]
    }

    fn route_length(&self) -> Option<f32> {
        self.scene.route.as_ref().map(|route| route.length())
    }

    fn json(&self) -> Value {
        let Extent { triangles, bounds } = self.extent;
        let corners = if bounds.is_empty() { [Vec3::ZERO; 2] } else { [bounds.min, bounds.max] };
        let warnings: Vec<_> = self.scene.warnings.iter().map(ToString::to_string).collect();
        let mut json = json!({
            "version": 1,
            "triangles": triangles,
            "bounds": corners.map(|corner| corner.to_array()),
            "blades": self.blades,
            "route_length": self.route_length(),
            "warnings": warnings,
            "hints": self.hints,
        });
        for (key, names) in self.contents() {
            json[key] = json!(names);
        }
        for flaw in &self.flaws {
            json["found"][flaw.key] = json!(flaw.count);
        }
        json
    }
}

/// The blades that grow, where paint and slopes let them.
fn blades(scene: &Scene) -> Result<usize, SceneError> {
    if scene.objects.iter().all(|object| object.grass.is_none()) {
        return Ok(0);
    }
    Ok(Simulation::new(scene.clone())?.lawns().map(Lawn::len).sum())
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut line = |label: &str, value: &dyn fmt::Display| writeln!(out, "{label:<10} {value}");
        let Extent { triangles, bounds } = self.extent;
        line("triangles", &triangles)?;
        if !bounds.is_empty() {
            line("bounds", &format_args!("{:.3} to {:.3}", bounds.min, bounds.max))?;
            let Vec3 { x, y, z } = bounds.size();
            line("size", &format_args!("{x:.1} by {y:.1} by {z:.1} m"))?;
        }
        for (key, names) in self.contents().into_iter().filter(|(_, names)| !names.is_empty()) {
            line(key, &shortlist(&names))?;
        }
        if self.blades > 0 {
            line("blades", &self.blades)?;
        }
        if let Some(length) = self.route_length() {
            line("route", &format_args!("{length:.0} m"))?;
        }
        for Flaw { count, words, objects, .. } in self.flaws.iter().filter(|flaw| flaw.count > 0) {
            line("found", &format_args!("{words}: {count} in {}", shortlist(objects)))?;
        }
        self.hints.iter().try_for_each(|hint| line("hint", &console::printable(hint)))
    }
}

/// What Blender's export options may have cost a model.
fn hints(model: &Model) -> impl Iterator<Item = String> {
    let nodes = model.nodes.iter().map(|node| &node.extras);
    let mut extras =
        nodes.chain(model.meshes.iter().map(|mesh| &mesh.extras)).chain([&model.extras]);
    let bare = extras.all(|set| set.is_empty()).then_some(
        "no custom properties; if it should have some, \
         tick Include > Custom Properties when you export",
    );
    let instanced =
        model.nodes.iter().any(|node| node.instanced && node.extras.is_empty()).then_some(
            "GPU instances, which lose their own custom properties; if they should have some, \
         put them on their parent, or untick Scene Graph > GPU Instances",
        );
    let is_blenders = model.generator.as_ref().is_some_and(|name| name.contains("Blender"));
    let found = bare.into_iter().chain(instanced).filter(move |_| is_blenders);
    found.map(|what| format!("{} came from Blender with {what}", model.file.display()))
}

/// The first few names, quoted, and how many more there are.
fn shortlist(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 6;
    let quoted: Vec<_> =
        names.iter().take(SHOWN).map(|name| format!("{:?}", name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}

//! The top of a scene file, and all that is gathered while it is read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyup::glam::Vec3;

use rayon::prelude::*;

use super::draft::Draft;
use super::route::RouteDraft;
use super::syntax::{self, Item, Keys, Value};
use super::{check_version, movers, objects, route, track};
use crate::error::{Place, Result};
use crate::limits;
use crate::model::Model;
use crate::scene::{Errand, Limit, Mover, MoverKey, Object, Origin, Scene, Setup};

/// Where a mover's keys are, for faults that show only when the whole scene is known.
#[derive(Clone)]
pub(super) struct MoverPlaces {
    pub(super) name: Place,
    pub(super) pilot: Place,
}

pub(super) struct Reader {
    pub(super) scene: Scene,
    /// The scene file as a whole.
    pub(super) place: Place,
    pub(super) drafts: Vec<Draft>,
    pub(super) models: HashMap<PathBuf, Arc<Model>>,
    pub(super) route: Option<RouteDraft>,
    triangles: usize,
    mover_places: Vec<MoverPlaces>,
}

impl Reader {
    pub(super) fn new(path: &Path) -> Self {
        let scene = Scene {
            title: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            source: path.into(),
            ..Scene::default()
        };
        Self {
            scene,
            place: if path.as_os_str().is_empty() { Place::default() } else { Place::file(path) },
            drafts: Vec::new(),
            models: HashMap::new(),
            route: None,
            triangles: 0,
            mover_places: Vec::new(),
        }
    }

    pub(super) fn bare_level(&mut self, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.scene.text =
            format!("[[object]]\nmodel = {}\n", toml_edit::Value::from(&*name)).into();
        let table = Item {
            key: "object".into(),
            place: self.place.clone(),
            value: Value::Table(Vec::new()),
        };
        objects::read(&table, Origin::table("object", 0), Some(path.into()), self)
    }

    pub(super) fn text(&mut self, text: &str) -> Result<()> {
        self.scene.text = syntax::forgive(text).into();
        let file = syntax::parse(&self.scene.text, &self.place)?;
        let mut keys = Keys::of(&file)?;
        keys.get("version", check_version)?;
        let scene = &mut self.scene;
        scene.title = keys.get("title", Item::string)?.unwrap_or(scene.title.clone());
        scene.hz = keys.get("hz", |item| item.within(limits::HZ))?.unwrap_or(scene.hz);
        scene.seconds =
            keys.get("seconds", |item| item.within(limits::SECONDS))?.unwrap_or(scene.seconds);
        let [objects, tracks, walkers, racers, goals, pickups] =
            ["object", "track", "walker", "racer", "goal", "pickup"].map(|key| keys.tables(key));
        let (route, race) = (keys.item("route"), keys.item("race"));
        keys.finish()?;
        if !keys.any() {
            self.scene.warnings.push(self.place.warning("the scene is empty"));
        }

        for (index, table) in objects?.iter().enumerate() {
            objects::read(table, Origin::table("object", index), None, self)?;
        }
        for (index, table) in tracks?.iter().enumerate() {
            track::read(table, Origin::table("track", index), self)?;
        }
        if let Some(table) = route {
            self.route = Some(route::read(table, self)?);
        }
        self.race(race, racers.clone()?)?;
        movers::read_all(walkers?, racers?, self)?;
        self.scene.goals.extend(objects::markers(goals?)?);
        self.scene.pickups.extend(objects::markers(pickups?)?);
        self.check_objects(0, &self.place)
    }

    /// Racers that are given no position line up on the grid.
    fn race(&mut self, table: Option<&Item>, racers: &[Item]) -> Result<()> {
        let is_placed =
            |table| Keys::of(table).is_ok_and(|mut keys| keys.item("position").is_some());
        let in_level = self.scene.movers.iter().any(|mover| mover.racer().is_some());
        let race = &mut self.scene.race;
        race.grid |= !in_level && !racers.iter().any(is_placed);
        if let Some(table) = table {
            let mut keys = Keys::of(table)?;
            *race = keys.settings("", *race)?;
            keys.finish()?;
            if self.route.is_none() {
                return Err(table.error("has no route").with_cure("add a [route] or a [[track]]"));
            }
        }
        let strays =
            racers.iter().filter(|table| self.route.is_some() && !race.grid && !is_placed(table));
        let message = "this racer starts at the origin; give it a `position`, \
            or set `grid = true` in [race]";
        self.scene.warnings.extend(strays.map(|stray| stray.place.warning(message)));
        Ok(())
    }

    pub(super) fn add_mover(
        &mut self,
        mover: Mover,
        origin: Origin,
        places: MoverPlaces,
    ) -> Result<()> {
        Limit::MOVERS.check(self.scene.movers.len() as f64 + 1.0, &places.name)?;
        self.scene.movers.push(Mover { origin: Some(origin), ..mover });
        self.mover_places.push(places);
        Ok(())
    }

    pub(super) fn add_triangles(&mut self, count: usize, place: &Place) -> Result<()> {
        self.triangles = self.triangles.saturating_add(count);
        Limit::TRIANGLES.check(self.triangles as f64, place)
    }

    /// Checks that there is room for `more` objects.
    pub(super) fn check_objects(&self, more: usize, place: &Place) -> Result<()> {
        let count = self.drafts.len() + self.scene.goals.len() + self.scene.pickups.len() + more;
        Limit::OBJECTS.check(count as f64, place)
    }

    pub(super) fn finish(mut self) -> Result<Scene> {
        self.match_targets();
        let mut scene = self.scene;
        scene.route = self.route.map(|route| route.finish(&scene.movers)).transpose()?;
        scene.check_pilots(|index, key| match key {
            MoverKey::Name => self.mover_places[index].name.clone(),
            MoverKey::Pilot => self.mover_places[index].pilot.clone(),
        })?;
        let places: Vec<Place> = self.drafts.iter().map(|draft| draft.place.clone()).collect();
        // Gathered in order first, so that the same error is reported on any number of threads.
        let objects: Vec<_> = self.drafts.into_par_iter().map(Draft::bake).collect();
        scene.objects = objects.into_iter().collect::<Result<_>>()?;
        scene.check_blades(|index| places[index].clone())?;
        let weak = scene.objects.iter().zip(&places).filter(|(object, _)| falls_short(object));
        let message = "its field does not reach its own surface; `gravity_range` counts \
            from the field's shape, which for a \"point\" is the origin";
        scene.warnings.extend(weak.map(|(_, place)| place.warning(message)));
        scene.validate().map_err(|error| error.in_file(&self.place))?;
        Ok(scene)
    }

    /// Spells each mover that is chased or fled from as its name is spelt.
    fn match_targets(&mut self) {
        let names = || self.scene.movers.iter().map(|mover| &mover.name);
        let folded = names().rev().map(|name| (name.to_lowercase(), name.clone()));
        let spellings: HashMap<_, _> =
            folded.chain(names().map(|name| (name.clone(), name.clone()))).collect();
        for mover in &mut self.scene.movers {
            if let Setup::Walker(walker) = &mut mover.setup
                && let Some(Errand::Chase(target) | Errand::Flee(target)) = &mut walker.errand
                && let Some(name) = spellings.get(target).or(spellings.get(&target.to_lowercase()))
            {
                target.clone_from(name);
            }
        }
    }
}

/// Whether an object's field ends before the nearest point of its own surface.
fn falls_short(object: &Object) -> bool {
    let (Some(field), Some(shape)) = (&object.field, &object.shape) else { return false };
    let Some(range) = field.config.range.filter(|_| !field.config.inverted) else { return false };
    let is_beyond = |point: Vec3| field.shape.bearing(point).distance > range;
    match shape.as_mesh() {
        Some(mesh) => mesh.triangles().all(|[a, b, c]| is_beyond((a + b + c) / 3.0)),
        None => is_beyond(Vec3::X * shape.bounds().max.x),
    }
}

//! All that is gathered while a scene is read.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

use super::movers::MoverPlaces;
use super::pending::PendingObject;
use super::route::{self, Branch, PendingRoute};
use super::{names, warnings};
use crate::error::{Place, Result};
use crate::model::{Limit, Model};
use crate::resolver::Resolver;
use crate::scene::{Mover, MoverKey, Origin, Scene};

pub(super) struct Reader<'a> {
    pub(super) resolver: &'a dyn Resolver,
    pub(super) scene: Scene,
    /// The scene file as a whole.
    pub(super) place: Place,
    pub(super) pending: Vec<PendingObject>,
    /// By their paths as the scene spells them.
    pub(super) models: HashMap<String, Arc<Model>>,
    pub(super) route: Option<PendingRoute>,
    pub(super) branches: Vec<Branch>,
    /// Where `[race]` is written.
    pub(super) race: Option<Place>,
    triangles: usize,
    nodes: usize,
    mover_places: Vec<MoverPlaces>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(path: &Path, resolver: &'a dyn Resolver) -> Self {
        let scene = Scene {
            title: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            source: path.into(),
            ..Scene::default()
        };
        Self {
            resolver,
            scene,
            place: if path.as_os_str().is_empty() { Place::default() } else { Place::file(path) },
            pending: Vec::new(),
            models: HashMap::new(),
            route: None,
            branches: Vec::new(),
            race: None,
            triangles: 0,
            nodes: 0,
            mover_places: Vec::new(),
        }
    }

    /// Notes the files and the warnings of a model that has been decoded.
    pub(super) fn note_model(&mut self, model: &Model) {
        self.scene.files.extend(model.files.iter().cloned());
        let warnings = model.warnings.iter();
        self.scene
            .warnings
            .extend(warnings.map(|own| Place::file(&own.file).warning(&own.message)));
    }

    pub(super) fn add_mover(
        &mut self,
        mover: Mover,
        origin: Origin,
        places: MoverPlaces,
    ) -> Result<()> {
        Limit::MOVERS.check_at(self.scene.movers.len() + 1, &places.name)?;
        self.scene.movers.push(Mover { origin: Some(origin), ..mover });
        self.mover_places.push(places);
        Ok(())
    }

    pub(super) fn add_triangles(&mut self, count: usize, place: &Place) -> Result<()> {
        self.triangles = self.triangles.saturating_add(count);
        Limit::SCENE_TRIANGLES.check_at(self.triangles, place)
    }

    /// Counts one more placing of a model's nodes and keys.
    pub(super) fn add_nodes(&mut self, model: &Model, place: &Place) -> Result<()> {
        let keyframes = model.nodes.iter().filter_map(|node| node.keyframes.as_ref());
        let keys = keyframes.map(|own| own.position.keys.len() + own.rotation.keys.len());
        self.nodes += model.nodes.len() + keys.sum::<usize>();
        Limit::NODES.check_at(self.nodes, place)
    }

    /// Checks that there is room for `more` objects.
    pub(super) fn check_objects(&self, more: usize, place: &Place) -> Result<()> {
        let count = self.pending.len() + self.scene.goals.len() + self.scene.pickups.len() + more;
        Limit::OBJECTS.check_at(count, place)
    }

    pub(super) fn finish(mut self) -> Result<Scene> {
        names::number_repeated_starts(&mut self.scene.movers);
        names::match_targets(&mut self.scene.movers);
        let mut scene = self.scene;
        scene.route = self.route.map(|route| route.finish(&scene.movers)).transpose()?;
        let places: Vec<Place> = self.pending.iter().map(|pending| pending.place.clone()).collect();
        scene.warnings.extend(self.pending.iter().filter_map(warnings::unpainted));
        #[cfg(not(target_family = "wasm"))]
        let pending = self.pending.into_par_iter();
        #[cfg(target_family = "wasm")]
        let pending = self.pending.into_iter();
        // Gathered in order first, so that the same error is reported on any number of threads.
        let objects: Vec<_> = pending.map(PendingObject::bake).collect();
        scene.objects = objects.into_iter().collect::<Result<_>>()?;
        scene.check_blades(|index| places[index].clone())?;
        let is_driven = |mover: &Mover| mover.racer().is_some_and(|racer| racer.driver.is_some());
        let driver =
            scene.movers.iter().position(is_driven).map(|at| self.mover_places[at].pilot.clone());
        route::resolve_route(&mut scene, driver.or(self.race), self.branches)?;
        scene.check_names_and_ai(|index, key| match key {
            MoverKey::Name => self.mover_places[index].name.clone(),
            MoverKey::Pilot => self.mover_places[index].pilot.clone(),
        })?;
        let placed = scene.objects.iter().zip(&places);
        scene.warnings.extend(placed.filter_map(|(object, at)| warnings::short_field(object, at)));
        scene.validate().map_err(|error| error.in_file(&self.place))?;
        Ok(scene)
    }
}

//! Gives a glTF that Bevy spawned what its custom properties ask for.

use anyup::frame::Movement;
use anyup::grass::Growth;
use anyup::surface::Layers;
use anyup_scene::{FieldPlan, Properties, Role};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::gltf::{GltfExtras, GltfMeshExtras};
use bevy::prelude::*;
use bevy::world_serialization::{WorldInstance, WorldInstanceReady, WorldInstanceSpawner};

use crate::grass::{Grass, GrassGrowth, paint_of};
use crate::ground::{Loading, Triangles, triangles_of};
use crate::place::Space;
use crate::{GravityField, Ground, GroundTerrain, Moving, Trigger};

/// Beside a `WorldAssetRoot`: makes that glTF a level. Its meshes become [`Ground`], and its custom
/// properties give gravity, grass, movement, pads and triggers. New movers wait for it to load.
///
/// A node with a bad property is reported and played as if it had none.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn open(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((WorldAssetRoot(assets.load("moon.glb#Scene0")), AnyupLevel));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Loading)]
#[component(on_remove = give_up)]
#[reflect(Component, Default, Debug)]
pub struct AnyupLevel;

fn give_up(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<Loading>();
}

/// On each node of an [`AnyupLevel`] that is a start, a goal, a pickup or the route, for the game to
/// act on. Goals and pickups are [`Trigger`]s too.
#[derive(Component, Clone, Debug, Deref)]
pub struct LevelRole(pub Role);

pub(super) fn stop_waiting(
    mut commands: Commands,
    server: Option<Res<AssetServer>>,
    levels: Query<(Entity, Option<&WorldAssetRoot>), (With<AnyupLevel>, With<Loading>)>,
) {
    for (level, root) in &levels {
        let failed = |root: &WorldAssetRoot| {
            server.as_ref().is_some_and(|it| it.load_state(&root.0).is_failed())
        };
        if root.is_none_or(failed) {
            commands.entity(level).remove::<Loading>();
        }
    }
}

/// The entities of a spawned glTF. A node's meshes are children of it, one to a material.
#[derive(SystemParam)]
pub(super) struct Tree<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    nodes: Query<
        'w,
        's,
        (NameOrEntity, &'static Transform, Option<&'static GltfExtras>),
        Without<Mesh3d>,
    >,
    primitives: Query<'w, 's, (&'static Mesh3d, Option<&'static GltfMeshExtras>)>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
}

pub(super) fn furnish(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    levels: Query<(), With<AnyupLevel>>,
    tree: Tree,
) {
    if levels.contains(ready.entity) {
        tree.furnish(ready.entity, &mut commands);
    }
}

/// Furnishes a glTF that was spawned before it was made a level.
pub(super) fn furnish_late(
    added: On<Add, AnyupLevel>,
    mut commands: Commands,
    spawner: Option<Res<WorldInstanceSpawner>>,
    instances: Query<&WorldInstance>,
    tree: Tree,
) {
    if let (Some(spawner), Ok(instance)) = (spawner, instances.get(added.entity))
        && spawner.instance_is_ready(**instance)
    {
        tree.furnish(added.entity, &mut commands);
    }
}

impl Tree<'_, '_> {
    fn furnish(&self, level: Entity, commands: &mut Commands) {
        commands.entity(level).remove::<Loading>();
        self.furnish_below(level, Space::default(), &Properties::default(), commands);
    }

    /// `space` is that of `parent`, within the level.
    fn furnish_below(
        &self,
        parent: Entity,
        space: Space,
        inherited: &Properties,
        commands: &mut Commands,
    ) {
        for (node, transform, _) in self.nodes.iter_many(self.children.relationship_sources(parent))
        {
            let (node, own) = (node.entity, space.child(transform));
            let properties = self.properties(node, inherited);
            let mut entity = commands.entity(node);
            if !properties.movement.is_still() {
                entity.insert(Moving::new(within(space, properties.movement)));
            }
            let has_mesh = self.give_ground(&mut entity, &properties);
            if let Some(plan) = &properties.gravity {
                self.give_field(&mut entity, plan, &properties);
            }
            if let Role::Goal(radius) | Role::Pickup(radius) = properties.role {
                entity.insert(Trigger::sphere(radius / own.scale().max_element()));
            }
            if !matches!(properties.role, Role::Scenery) {
                entity.insert(LevelRole(properties.role.clone()));
            }
            #[cfg(feature = "render")]
            for primitive in self.children.relationship_sources(node).filter(|_| !properties.drawn)
            {
                if self.primitives.contains(primitive) {
                    commands.entity(primitive).insert(Visibility::Hidden);
                }
            }
            self.furnish_below(node, own, &properties.handed_down(has_mesh), commands);
        }
    }

    /// Those of a node's mesh data count too, as the node's own.
    fn properties(&self, node: Entity, inherited: &Properties) -> Properties {
        let Ok((name, _, extras)) = self.nodes.get(node) else { return inherited.clone() };
        let of_mesh = self.primitives_of(node).find_map(|(_, extras)| Some(&extras?.value));
        let mut merged = serde_json::Map::new();
        for text in of_mesh.into_iter().chain(extras.map(|extras| &extras.value)) {
            merged.extend(serde_json::from_str::<serde_json::Map<_, _>>(text).unwrap_or_default());
        }
        if merged.is_empty() {
            return inherited.clone();
        }
        let (text, mut warnings) = (serde_json::Value::from(merged).to_string(), Vec::new());
        let read = Properties::read(&name.to_string(), &text, inherited, &mut warnings);
        warnings.iter().for_each(|warning| warn!("{warning}"));
        read.inspect_err(|problem| error!("{problem}")).unwrap_or_else(|_| inherited.clone())
    }

    /// Says whether the node has triangles.
    fn give_ground(&self, entity: &mut EntityCommands, properties: &Properties) -> bool {
        let surfaces: Vec<_> = self.surfaces_of(entity.id()).collect();
        let ground = match &surfaces[..] {
            [] => return false,
            [(only, ..)] => Ground::mesh((*only).clone()),
            _ => {
                let mut all = Triangles::default();
                self.add_triangles(entity.id(), Space::default(), &mut all);
                Ground::triangles(all.positions, all.indices)
            }
        };
        let ground =
            ground.with_layers(properties.solid_layers()).with_mesh_config(properties.mesh);
        entity.insert((ground, GroundTerrain(properties.terrain)));
        if properties.grass.density > 0.0 {
            entity.insert(Grass(properties.grass));
        }
        if properties.grass_paint {
            let even = |mesh: &Mesh| vec![Growth::new(1.0, 1.0); mesh.count_vertices()];
            let meshes = surfaces.iter().map(|(_, mesh, _)| *mesh);
            let paint: Vec<_> =
                meshes.flat_map(|it| paint_of(it).unwrap_or_else(|| even(it))).collect();
            entity.insert(GrassGrowth::painted(paint));
        }
        true
    }

    /// A field takes its form from its node's triangles or, on an empty, from those that ride on it.
    fn give_field(&self, entity: &mut EntityCommands, plan: &FieldPlan, properties: &Properties) {
        let mut riders = Triangles::default();
        if self.surfaces_of(entity.id()).next().is_none() {
            self.gather_riders(entity.id(), Space::default(), properties, &mut riders);
        }
        let (plan, config) = (plan.clone(), plan.config);
        let field = GravityField::fitted(move |shape, scale| {
            plan.shape(shape, scale).inspect_err(|problem| error!("{problem}")).ok()
        })
        .with_config(config);
        if riders.indices.is_empty() {
            entity.insert(field);
        } else {
            let outline = Ground::triangles(riders.positions, riders.indices)
                .with_mesh_config(properties.mesh);
            entity.with_child((Name::new("field"), field, outline.with_layers(Layers::NONE)));
        }
    }

    fn gather_riders(&self, parent: Entity, space: Space, above: &Properties, all: &mut Triangles) {
        for (node, transform, _) in self.nodes.iter_many(self.children.relationship_sources(parent))
        {
            let (own, space) =
                (self.properties(node.entity, &above.handed_down(true)), space.child(transform));
            if own.gravity.is_none() && own.movement.is_still() && (own.solid || !above.solid) {
                self.add_triangles(node.entity, space, all);
                self.gather_riders(node.entity, space, &own, all);
            }
        }
    }

    fn primitives_of(
        &self,
        node: Entity,
    ) -> impl Iterator<Item = (&Mesh3d, Option<&GltfMeshExtras>)> {
        self.primitives.iter_many(self.children.relationship_sources(node))
    }

    /// A node's meshes, but for those of points or lines.
    fn surfaces_of(&self, node: Entity) -> impl Iterator<Item = (&Handle<Mesh>, &Mesh, Triangles)> {
        self.primitives_of(node).filter_map(|(Mesh3d(handle), _)| {
            let mesh = self.meshes.as_ref()?.get(handle)?;
            Some((handle, mesh, triangles_of(mesh).ok()?))
        })
    }

    fn add_triangles(&self, node: Entity, space: Space, all: &mut Triangles) {
        for (.., Triangles { positions, indices }) in self.surfaces_of(node) {
            let first = all.positions.len() as u32;
            all.positions.extend(positions.into_iter().map(|local| space.point(local)));
            all.indices.extend(
                indices.into_iter().map(|corners| corners.map(|it| it.saturating_add(first))),
            );
        }
    }
}

/// A movement in the level's axes, in those of a `parent` within it.
fn within(parent: Space, movement: Movement) -> Movement {
    movement
        .with_spin(parent.pose.local_vector(movement.spin))
        .with_orbit(parent.pose.local_vector(movement.orbit))
        .with_shuttle(parent.local_point(parent.pose.position + movement.shuttle))
        .with_orbit_center(parent.local_point(movement.orbit_center))
}

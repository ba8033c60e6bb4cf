//! What a rollback must save.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::*;

/// Tells a rollback crate all that the next tick depends on, but for `Transform`, which a game
/// registers itself. The list may grow, so take it from here.
///
/// ```
/// # use bevy::{ecs::component::Mutable, prelude::*};
/// use bevy_anyup::StateRegistry;
/// use bevy_ggrs::RollbackApp;
///
/// struct Ggrs<'a>(&'a mut App);
///
/// impl StateRegistry for Ggrs<'_> {
///     fn component<C: Component<Mutability = Mutable> + Clone>(&mut self) {
///         self.0.rollback_component_with_clone::<C>();
///     }
///     fn resource<R: Resource<Mutability = Mutable> + Clone>(&mut self) {
///         self.0.rollback_resource_with_clone::<R>();
///     }
/// }
///
/// fn roll_back(app: &mut App) {
///     Ggrs(app.rollback_component_with_copy::<Transform>()).register_anyup();
/// }
/// ```
pub trait StateRegistry {
    /// Has a component saved and restored by cloning, and inserted and removed to match.
    fn component<C: Component<Mutability = Mutable> + Clone>(&mut self);

    /// The same for a resource.
    fn resource<R: Resource<Mutability = Mutable> + Clone>(&mut self);

    /// Calls the other two for each of the plugin's types.
    fn register_anyup(&mut self) {
        self.resource::<Clock>();
        self.resource::<StableIds>();
        self.resource::<DefaultGravity>();
        self.resource::<Race>();
        self.resource::<navigation::Navigation>();
        self.resource::<index::Index>();
        self.resource::<trigger::Visits>();
        self.component::<StableId>();
        self.component::<Placement>();
        self.component::<Moving>();
        self.component::<OnTrajectory>();
        self.component::<place::moving::Phase>();
        self.component::<Ground>();
        self.component::<GroundTerrain>();
        self.component::<engine::StopsBodies>();
        self.component::<GravityField>();
        self.component::<Upright>();
        self.component::<Trigger>();
        self.component::<Paused>();
        self.component::<Walker>();
        self.component::<WalkerControls>();
        self.component::<WalkerState>();
        self.component::<Agent>();
        self.component::<Racer>();
        self.component::<RacerControls>();
        self.component::<RacerState>();
        self.component::<Hull>();
        self.component::<Prop>();
        self.component::<PropState>();
        self.component::<Actions>();
        self.component::<mover::Waiting>();
        self.component::<engine::LastPull>();
        self.component::<grass::Grass>();
        self.component::<grass::GrassCuts>();
        self.component::<grass::GrassBender>();
        self.component::<grass::TiltsWithGrass>();
        // Putting a driver back brings a `Contestant` with it, which its ship may not have had.
        self.component::<AiDriver>();
        self.component::<Contestant>();
        self.component::<grass::GrassGrowth>();
        #[cfg(feature = "scene")]
        {
            self.resource::<scene::Edits>();
            self.component::<scene::Script>();
            self.component::<scene::SceneId>();
            self.component::<scene::parts::RecordedAs>();
            self.component::<scene::parts::GivenTrajectory>();
        }
    }
}

//! Brings what is drawn of each lawn up to date, once in a frame.

use anyup::frame::Pose;
use anyup::grass::{Eye, LawnView};
use bevy::prelude::*;

use super::eyes::Eyes;
use super::header::LawnFrame;
use super::patches::{Drawn, Stores, frame_of};
use super::{GrassLook, GrassWind};
use crate::Placement;
use crate::grass::GrassState;

/// A lawn grows about this many blades in a frame of a 60th of a second.
const BLADES_PER_FRAME: f32 = 50_000.0;

type Followed<'a> =
    (Entity, &'a mut GrassState, &'a mut Drawn, &'a Placement, Option<&'a GrassLook>);

pub(super) fn follow(
    (mut commands, mut stores): (Commands, Stores),
    (time, real, ticks): (Res<Time>, Res<Time<Real>>, Res<Time<Fixed>>),
    (eyes, wind): (Res<Eyes>, Res<GrassWind>),
    transforms: TransformHelper,
    mut lawns: Query<Followed>,
) {
    let meadow = GrassLook::meadow();
    let wind = if wind.velocity.length().is_finite() { wind.velocity } else { Vec3::ZERO };
    // A longer frame grows more, but not in proportion, or each would make the next longer still.
    let budget = ((60.0 * real.delta_secs().clamp(0.004, 1.0)).sqrt() * BLADES_PER_FRAME) as usize;
    for (entity, mut lawn, mut drawn, placement, look) in &mut lawns {
        let (look, drawn) = (look.unwrap_or(&meadow), &mut *drawn);
        let transform = transforms.compute_global_transform(entity).unwrap_or_default();
        let (_, rotation, position) =
            frame_of(&transform, placement).to_scale_rotation_translation();
        let shown_at = Pose::new(position, rotation);
        // The lawn is drawn between two ticks, so the eyes are taken along to where it is simulated.
        let local: Vec<Eye> = eyes.0.iter().map(|eye| eye.local_to(shown_at)).collect();
        let carried: Vec<Eye> = local.iter().map(|it| it.local_to(lawn.pose().inverse())).collect();

        let mut view = std::mem::take(&mut drawn.view);
        view.set_detail_distance(look.detail_distance);
        view.set_budget(budget);
        view.update(&lawn, &carried, ticks.overstep().as_secs_f32());
        for &index in view.replaced() {
            let tile =
                view.tiles()[index].as_ref().map_or((0, 0), |it| (it.blades(), it.halvings()));
            let instances = &view.instances()[LawnView::places(index)];
            drawn.fill((&mut commands, &mut stores), (entity, index + 1), instances, tile);
        }
        for &index in view.bent() {
            drawn.bend(&mut stores.writes, index + 1, &view.bends()[LawnView::places(index)]);
        }
        drawn.view = view;

        let thrown = std::mem::take(&mut lawn.bypass_change_detection().clippings);
        if look.throws_clippings {
            drawn.clippings.throw(&thrown, &lawn, drawn.analysis.colors.as_ref());
        }
        if !drawn.clippings.is_empty() {
            let mut instances = drawn.clippings.fly(time.delta_secs(), lawn.config().height);
            let count = instances.len();
            instances.resize(LawnView::TILE, default());
            drawn.fill((&mut commands, &mut stores), (entity, 0), &instances, (count, 2));
            drawn.bend(&mut stores.writes, 0, &drawn.clippings.bends());
        }

        // A lawn with no blade in sight keeps its header, and so costs no upload.
        let is_near = drawn.show_patches(&mut commands, &local);
        drawn.travel += f64::from(is_near) * f64::from(wind.length()) * time.delta_secs_f64();
        let frame = LawnFrame {
            lawn: &lawn,
            look,
            eyes: if is_near { &local } else { &[] },
            detail_distance: drawn.view.detail_distance(),
            wind: if is_near { shown_at.local_vector(wind) } else { wind },
            travel: drawn.travel,
            cover: drawn.analysis.far_grass.map_or(0.0, |_| cover(&lawn, look, drawn)),
            from_ground: drawn.analysis.to_lawn,
        };
        let header = frame.header();
        if std::mem::replace(&mut drawn.sent, header) != header {
            stores.writes.add(&drawn.header, 0, &header);
        }
    }
}

/// How much of the ground the blades hide, from a low angle.
fn cover(lawn: &GrassState, look: &GrassLook, drawn: &Drawn) -> f32 {
    let config = lawn.config();
    let outline = config.height * config.height * drawn.templates.extent.x * look.width.abs();
    1.0 - (-8.0 * config.density * outline).exp()
}

impl Drawn {
    /// Shows the patches that have blades on this side of the horizon. Returns whether any has blades.
    fn show_patches(&mut self, commands: &mut Commands, eyes: &[Eye]) -> bool {
        let (horizon, reach) = (self.analysis.horizon, self.templates.extent.length());
        for patch in &mut self.patches {
            let is_shown = patch.blades.is_some_and(|(roots, tallest)| {
                let margin = tallest * reach;
                horizon.is_none_or(|it| !eyes.iter().all(|&eye| it.hides(roots, margin, eye)))
            });
            if std::mem::replace(&mut patch.is_shown, is_shown) != is_shown
                && let Some(entity) = patch.entity
            {
                let visibility = if is_shown { Visibility::Inherited } else { Visibility::Hidden };
                commands.entity(entity).try_insert(visibility);
            }
        }
        self.patches.iter().any(|patch| patch.blades.is_some())
    }
}

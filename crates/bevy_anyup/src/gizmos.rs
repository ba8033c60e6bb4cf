//! Lines that show what the simulation sees.

use anyup::frame::Pose;
use anyup::geometry::{Aabb, Capsule};
use anyup::gravity::{Field, FieldId};
use bevy::color::palettes::css;
use bevy::prelude::*;

use crate::index::Index;
use crate::{Agent, AnyupQuery, Placement, Race, RacerState, Trigger, Walker, WalkerState};

/// Draws what [`AnyupGizmos`] asks for. It needs Bevy's `GizmoPlugin`, which `DefaultPlugins` has.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AnyupGizmosPlugin;

impl Plugin for AnyupGizmosPlugin {
    fn build(&self, app: &mut App) {
        let drawing = (
            fields.run_if(|show: Res<AnyupGizmos>| show.fields),
            (capsules, contacts, triggers).run_if(|show: Res<AnyupGizmos>| show.contacts),
            (paths, route).run_if(|show: Res<AnyupGizmos>| show.paths),
        );
        app.init_resource::<AnyupGizmos>()
            .register_type::<AnyupGizmos>()
            .add_systems(PostUpdate, drawing);
    }
}

/// Which gizmos are drawn: by default, all. They show the last tick, with no easing.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Default, Debug)]
#[non_exhaustive]
pub struct AnyupGizmos {
    /// Arrows along the pull round each field, in a colour for the field that wins there.
    pub fields: bool,
    /// Each mover's capsule and velocity, the normals of what it touches, and triggers.
    pub contacts: bool,
    /// Agents' paths to their goals, and the race's route.
    pub paths: bool,
}

impl AnyupGizmos {
    /// Every gizmo if `shown`, and otherwise none.
    pub const fn all(shown: bool) -> Self {
        Self { fields: shown, contacts: shown, paths: shown }
    }
}

impl Default for AnyupGizmos {
    fn default() -> Self {
        Self::all(true)
    }
}

fn fields(mut gizmos: Gizmos, world: AnyupQuery, index: Res<Index>) {
    /// Arrows to a field.
    const ARROWS: u16 = 96;
    for (_, field) in index.fields.iter() {
        let (center, radius) = ball_round(field, &world);
        for arrow in 0..ARROWS {
            let tail = center + spread_over_a_ball(arrow, ARROWS) * radius;
            let pull = world.gravity().pull(tail, None);
            if let (Some(up), Some(FieldId(id))) = (pull.up(), pull.field) {
                gizmos.arrow(
                    tail,
                    tail - up * radius / 8.0,
                    Color::from(Oklcha::sequential_dispersed(id as u32)),
                );
            }
        }
    }
}

/// A ball that clears the field's shape, and the ground on which it stands.
fn ball_round(field: &Field, world: &AnyupQuery) -> (Vec3, f32) {
    /// In metres, so that the arrows round a bare point can be seen.
    const LEAST: f32 = 3.0;
    let bounds = Some(field.shape.bounds()).filter(|it| it.size().is_finite());
    let bounds = bounds.unwrap_or(Aabb::around(Vec3::ZERO, 0.0));
    let center = field.pose.point(bounds.center());
    let ground = world.nearest(center, f32::MAX, anyup::surface::Layers::ALL);
    let radius =
        (bounds.size().max_element() / 2.0).max(ground.map_or(0.0, |it| it.distance.abs()));
    (center, LEAST.max(1.3 * radius))
}

fn spread_over_a_ball(index: u16, count: u16) -> Vec3 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let height = 1.0 - (2.0 * f32::from(index) + 1.0) / f32::from(count);
    (Vec2::from_angle(GOLDEN_ANGLE * f32::from(index)) * (1.0 - height * height).sqrt())
        .extend(height)
}

fn capsules(mut gizmos: Gizmos, index: Res<Index>) {
    for Capsule { start, end, radius, .. } in index.movers.iter().map(|mover| mover.capsule) {
        let upright = Quat::from_rotation_arc(Vec3::Y, (end - start).normalize_or(Vec3::Y));
        let place = Isometry3d::new(start.midpoint(end), upright);
        gizmos.primitive_3d(&Capsule3d::new(radius, start.distance(end)), place, css::WHITE);
    }
}

fn contacts(mut gizmos: Gizmos, walkers: Query<&WalkerState>, racers: Query<&RacerState>) {
    /// A velocity is drawn as the way gone in this many seconds.
    const AHEAD: f32 = 0.2;
    let mut arrow =
        |from: Vec3, along: Vec3, color: Srgba| _ = gizmos.arrow(from, from + along, color);
    for walker in &walkers {
        arrow(walker.position(), walker.velocity() * AHEAD, css::YELLOW);
        if let Some(ground) = walker.ground() {
            arrow(ground.point, ground.normal, css::LIME);
        }
        if let Some(wall) = walker.events().pushed {
            arrow(wall.point, wall.normal, css::RED);
        }
    }
    for racer in &racers {
        arrow(racer.position(), racer.velocity() * AHEAD, css::YELLOW);
        if racer.is_grounded() {
            arrow(racer.position(), racer.frame().up(), css::LIME);
        }
        if let Some(wall) = racer.events().pushed {
            arrow(wall.point, wall.normal, css::RED);
        }
    }
}

fn triggers(mut gizmos: Gizmos, triggers: Query<(&Trigger, &Placement)>) {
    for (trigger, placement) in &triggers {
        let (volume, Pose { position, rotation }) =
            (trigger.config.scaled(placement.scale()), placement.pose());
        let place = Isometry3d::new(position, rotation);
        let color = if trigger.movers().len() > 0 { css::ORANGE } else { css::AQUA };
        match volume.radius > 0.0 {
            true => _ = gizmos.sphere(place, volume.radius, color),
            false => gizmos.primitive_3d(&Cuboid::from_size(volume.size), place, color),
        }
    }
}

fn paths(
    mut gizmos: Gizmos,
    world: AnyupQuery,
    agents: Query<(&Agent, &Walker, &WalkerState)>,
    targets: Query<&Placement>,
) {
    /// Keeps the line out of the ground, in metres.
    const LIFT: f32 = 0.2;
    let locate = |target| targets.get(target).ok().map(|it| it.pose().position);
    let lifted = |point: Vec3| point - world.gravity_at(point).normalize_or_zero() * LIFT;
    for (agent, walker, state) in &agents {
        if let Some(goal) = agent.destination(locate) {
            let path = world.navigator().path(walker, state.position(), goal, &world.context());
            let color = if path.reaches_goal() { css::DEEP_SKY_BLUE } else { css::RED };
            gizmos.linestrip(path.points().map(lifted), color);
        }
    }
}

fn route(mut gizmos: Gizmos, world: AnyupQuery, race: If<Res<Race>>) {
    const POINTS: u16 = 1000;
    let (route, step) = (race.route(), race.route().length() / f32::from(POINTS));
    let carried = route.motion(world.surface()).unwrap_or_default().now;
    let points = (0..=POINTS).map(|point| carried.point(route.point(step * f32::from(point))));
    gizmos.linestrip(points, css::FUCHSIA);
}

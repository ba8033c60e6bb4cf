//! Balls, which the fox throws and cannons lob.

use anyup::world::{Edit, Start, Thing};
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{Edits, SceneId, SceneObject, SpawnedScene};

use crate::controls::Controls;
use crate::player::Player;

/// With more balls than this about, the oldest is taken away.
const MOST_BALLS: usize = 12;
/// In metres.
const RADIUS: f32 = 0.3;
/// How fast a ball leaves the fox, ahead and upward, in m/s.
const THROW: Vec2 = Vec2::new(10.0, 6.0);
/// Where a ball leaves a cannon that is one metre tall. It flies on along the line from the origin.
pub(crate) const MUZZLE: Vec3 = Vec3::new(-0.62, 1.0, 0.0);
/// In m/s.
const CANNON_SPEED: f32 = 16.0;
const RELOAD_SECONDS: f32 = 0.7;

fn add_ball(edits: &mut Edits, position: Vec3, velocity: Vec3) {
    let config = PropConfig::default().with_radius(RADIUS).with_bounce(0.6);
    let start = Start::at(position).with_velocity(velocity);
    edits.push(Edit::Add(Box::new(Thing::Prop { start, config })));
}

pub(super) fn throw(
    (mut controls, mut edits): (ResMut<Controls>, ResMut<Edits>),
    player: Query<(&Walker, &WalkerState), With<Player>>,
) {
    let (true, Ok((walker, fox))) = (std::mem::take(&mut controls.throw), player.single()) else {
        return;
    };
    // From overhead, since a ball that began ahead of the fox might begin beyond a wall.
    let (ahead, up) = (fox.frame().forward(), fox.up());
    let hands = fox.position() + up * (walker.height + RADIUS);
    add_ball(&mut edits, hands, fox.velocity() + ahead * THROW.x + up * THROW.y);
}

pub(super) fn fire_cannons(
    (scene, clock, mut edits): (Res<SpawnedScene>, Res<Clock>, ResMut<Edits>),
    objects: Query<(&SceneObject, &Placement)>,
) {
    let reload_ticks = (RELOAD_SECONDS / clock.dt()).ceil() as u64;
    if clock.ticks() % reload_ticks != 0 {
        return;
    }
    for (index, placement) in objects.iter_many(scene.object_entities()) {
        let object = &scene.objects[index.0];
        if let Some(shape) = object.shape.as_ref().filter(|_| object.look.name == "cannon") {
            let (pose, muzzle) = (placement.pose(), MUZZLE * shape.bounds().max.y);
            add_ball(
                &mut edits,
                pose.point(muzzle),
                pose.vector(MUZZLE).normalize() * CANNON_SPEED,
            );
        }
    }
}

pub(super) fn remove_oldest(mut edits: ResMut<Edits>, balls: Query<&SceneId, With<Prop>>) {
    if balls.iter().len() > MOST_BALLS
        && let Some(oldest) = balls.iter().map(|ball| ball.0).min()
    {
        edits.push(Edit::Remove(oldest));
    }
}

//! Random spawns, despawns, changes of parent and pauses.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_anyup::anyup::geometry::Capsule;
use bevy_anyup::prelude::*;
use fastrand::Rng;

use crate::game::*;

fn place(rng: &mut Rng) -> Transform {
    let mut vector = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
    at(vector() * 12.0).with_rotation(Quat::from_scaled_axis(vector() * 3.0))
}

fn give_a_part(entity: &mut EntityWorldMut, other: Entity, rng: &mut Rng) {
    let is_mover =
        entity.contains::<Walker>() || entity.contains::<Racer>() || entity.contains::<Prop>();
    match rng.u8(..12) {
        0 | 1 => entity.insert(Ground::cuboid(Vec3::splat(3.0))),
        2 => entity.insert((Ground::sphere(2.0), GravityField::surface())),
        3 => entity.insert(Trigger::sphere(4.0).with_role(TriggerRole::Goal)),
        4 => entity.insert(Moving::new(Movement::default().with_spin(Vec3::X * 40.0))),
        5 if !is_mover => entity.insert(Walker::default()),
        6 if !is_mover => entity.insert(Agent::chase(other)),
        7 if !is_mover => entity.insert(AiDriver::default()),
        8 if !is_mover => entity.insert(Prop::default()),
        9 if !is_mover => entity.insert(FollowCamera::new(other)),
        10 if !is_mover => entity.insert(ChaseCamera::new(other)),
        _ => entity,
    };
}

fn is_below(world: &World, entity: Entity, ancestor: Entity) -> bool {
    let parent = |&it: &Entity| world.get::<ChildOf>(it).map(ChildOf::parent);
    std::iter::successors(Some(entity), parent).any(|it| it == ancestor)
}

fn churn(game: &mut Game, all: &mut Vec<Entity>, rng: &mut Rng) {
    all.retain(|&entity| game.world().get_entity(entity).is_ok());
    if all.len() < 12 {
        all.push(game.spawn(place(rng)));
    }
    let [one, other] = [(); 2].map(|()| all[rng.usize(..all.len())]);
    let can_hang = !is_below(game.world(), other, one);
    let mut entity = game.entity(one);
    match rng.u8(..16) {
        0 => entity.despawn(),
        1 if can_hang => _ = entity.insert(ChildOf(other)),
        2 if can_hang => _ = entity.set_parent_in_place(other),
        3 => _ = entity.remove::<ChildOf>(),
        4 => _ = entity.insert(Paused),
        5 => _ = entity.insert(Disabled),
        6 | 7 => _ = entity.remove::<(Paused, Disabled)>(),
        8 => _ = entity.insert(place(rng).with_scale(Vec3::splat(0.5 + rng.f32()))),
        9 => _ = entity.remove::<(Ground, Trigger, Moving)>(),
        10 => {
            _ = entity.remove::<(Agent, Walker, AiDriver, Contestant, Racer, Prop, GravityField)>()
        }
        _ => give_a_part(&mut entity, other, rng),
    }
}

/// The entities that queries find, against those that should be found.
fn assert_nothing_is_lost_or_left(game: &mut Game) {
    let everywhere = Capsule::sphere(Vec3::ZERO, 1e5);
    let mut found = game.ask(move |world| world.overlapping(everywhere, AnyupFilter::ALL));
    type Mover = (Or<(With<Walker>, With<Racer>, With<Prop>)>, Without<Paused>);
    let mut solid = game.world_mut().query_filtered::<Entity, Or<(With<Ground>, Mover)>>();
    let mut expected: Vec<_> = solid.iter(game.world()).collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
    let mut placed = game.world_mut().query::<(&Placement, &Transform)>();
    assert!(
        placed
            .iter(game.world())
            .all(|(it, local)| it.pose().position.is_finite() && local.is_finite())
    );
}

#[test]
fn random_edits_leave_no_panic_and_no_leak() {
    let seed = std::cell::Cell::new(0);
    at_each_pace(|game| {
        crate::rivals::circuit(game.world_mut(), Vec3::NEG_Y * 30.0);
        game.run(1);
        let (mut rng, mut all) = (Rng::with_seed(seed.replace(seed.get() + 1)), Vec::new());
        let at_first = game.count::<Allow<Disabled>>();
        for _ in 0..250 {
            (0..rng.u8(..5)).for_each(|_| churn(game, &mut all, &mut rng));
            if rng.u8(..20) == 0 {
                game.world_mut().resource_mut::<Time<Virtual>>().pause();
                game.run(2);
                churn(game, &mut all, &mut rng);
                game.world_mut().resource_mut::<Time<Virtual>>().unpause();
            }
            game.run(rng.usize(1..4));
            assert_nothing_is_lost_or_left(game);
        }
        all.into_iter().for_each(|entity| _ = game.world_mut().try_despawn(entity));
        game.run(1);
        assert_nothing_is_lost_or_left(game);
        assert_eq!(game.count::<Allow<Disabled>>(), at_first);
        assert_eq!(game.world().resource::<Race>().standings().count(), 0);
        assert_eq!(game.ask(|world| world.gravity_at(Vec3::ZERO)), Vec3::NEG_Y * 9.81);
    });
}

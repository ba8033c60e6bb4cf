use bevy::prelude::*;
use bevy_anyup::anyup::nav::Status;
use bevy_anyup::prelude::*;

use crate::game::*;

#[test]
fn a_chaser_goes_to_any_entity_with_a_transform() {
    at_each_pace(|game| {
        game.floor();
        let table = game.spawn(at(Vec3::X * 4.0));
        let bait = game.spawn((at(Vec3::X * 8.0), ChildOf(table)));
        let yak = game.spawn(Agent::chase(bait));
        game.run(3 * HZ);
        assert_near(game.position(yak), Vec3::X * 12.0, 2.0);
        assert_eq!(game.get::<Agent>(yak).status(), Status::Arrived);
    });
}

#[test]
fn a_guard_keeps_its_post_on_a_spinning_planet() {
    at_each_pace(|game| {
        let spin = Moving::new(Movement::default().with_spin(Vec3::Z * 15.0));
        let planet = game.spawn((Ground::sphere(RADIUS), GravityField::point(), spin));
        let posts = Errand::Patrol(vec![Vec3::new(2.0, 9.8, 0.0), Vec3::new(-2.0, 9.8, 0.0)]);
        let guard =
            game.spawn((Agent::new(Errand::On(planet, posts.into())), at(Vec3::Y * RADIUS)));
        game.run(1);
        game.watch(6 * HZ, |game| {
            let local = game.get::<Placement>(planet).pose().local_point(game.position(guard));
            assert_near(local, Vec3::Y * RADIUS, 3.0);
        });
    });
}

#[test]
fn the_game_can_add_a_jump_to_a_chase_and_read_what_the_agent_chose() {
    at_each_pace(|game| {
        game.floor();
        let fox = game.walker(Vec3::X * 30.0);
        let yak = game.spawn(Agent::chase(fox));
        game.run(HZ / 2);
        assert_near(game.state(yak).input().toward, Vec3::X, 0.2);
        game.edit::<WalkerControls>(yak).jump = true;
        assert!(
            game.hear::<WalkerMessage>(6).iter().any(|it| it.entity == yak && it.jumped.is_some())
        );
    });
}

#[test]
fn what_changes_far_away_alters_no_bit_of_a_chase() {
    let chase = |game: &mut Game, churns: bool| {
        game.spawn((
            Ground::cuboid(Vec3::new(40.0, 2.0, 40.0)),
            GravityField::directional(),
            at(Vec3::NEG_Y),
        ));
        game.spawn(Ground::cuboid(Vec3::new(10.0, 10.0, 1.0)));
        let fox = game.walker(Vec3::Z * -6.0);
        let yak = game.spawn((Agent::chase(fox), at(Vec3::Z * 6.0)));
        let door = game.spawn((Ground::cuboid(Vec3::ONE), at(Vec3::X * 500.0)));
        let near = FieldConfig::default().with_range(Some(3.0));
        let well = game.spawn((GravityField::point().with_config(near), at(Vec3::X * -500.0)));
        for _ in 0..16 {
            let far =
                churns.then(|| game.spawn((Ground::cuboid(Vec3::ONE), at(Vec3::splat(500.0)))));
            if churns {
                game.edit::<Transform>(door).translation.y += 0.01;
                game.edit::<GravityField>(well).config.strength += 0.1;
            }
            game.run(9);
            far.into_iter().for_each(|far| game.entity(far).despawn());
            game.run(9);
        }
        assert_near(game.position(yak), game.position(fox), 2.5);
        game.position(yak)
    };
    let quiet = chase(&mut Game::new(), false);
    at_each_pace(|game| assert_eq!(chase(game, true), quiet));
}

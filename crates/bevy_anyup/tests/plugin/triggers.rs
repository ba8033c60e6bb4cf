use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

#[test]
fn a_walker_enters_and_leaves_a_turned_box_once_where_their_skins_meet() {
    let mut game = Game::new();
    game.floor();
    let fox = game.walker(Vec3::ZERO);
    game.edit::<WalkerControls>(fox).forward = 1.0;
    let lengthwise =
        at(Vec3::new(0.0, 1.0, -8.0)).with_rotation(Quat::from_rotation_y(90f32.to_radians()));
    let goal =
        game.spawn((Trigger::cuboid(Vec3::ONE), lengthwise.with_scale(Vec3::new(4.0, 1.0, 1.0))));
    let (mut entries, mut exits) = (Vec::new(), Vec::new());
    for _ in 0..3 * HZ {
        game.run(1);
        let gone = -game.position(fox).z;
        entries
            .extend(game.heard::<TriggerEntered>().iter().map(|it| (it.trigger, it.mover, gone)));
        exits.extend(game.heard::<TriggerExited>().iter().map(|it| (it.trigger, it.mover, gone)));
    }
    for (heard, skin) in [(entries, 6.0 - 0.4), (exits, 10.0 + 0.4)] {
        let [(trigger, mover, gone)] = heard[..] else { panic!("{heard:?}") };
        assert_eq!((trigger, mover), (goal, fox));
        assert!((skin - 0.01..skin + 0.2).contains(&gone), "{gone}");
    }
}

#[test]
fn a_racer_at_any_speed_collects_each_coin_in_its_way_and_no_other() {
    let mut game = Game::new();
    game.floor();
    let ship = game.spawn((Racer(RacerConfig::default().with_top_speed(800.0)), at(Vec3::Y)));
    let mut row = |x: f32| -> Vec<Entity> {
        let places = (1..20).map(|coin| at(Vec3::new(x, 1.0, -17.3 * coin as f32)));
        places.map(|place| game.spawn((Trigger::sphere(0.1), place))).collect()
    };
    let (in_the_way, _beside) = (row(0.0), row(1.2));
    game.run(1);
    game.edit::<RacerState>(ship).set_velocity(Vec3::NEG_Z * 800.0);
    let collected: Vec<_> = game.hear::<TriggerEntered>(HZ).iter().map(|it| it.trigger).collect();
    assert_eq!(collected, in_the_way);
}

#[test]
fn a_teleport_touches_nothing_on_the_way_and_a_despawn_is_an_exit() {
    let mut game = Game::new();
    game.floor();
    let fox = game.walker(Vec3::ZERO);
    let [_, goal] = [10.0, 20.0].map(|x| game.spawn((Trigger::sphere(1.0), at(Vec3::X * x))));
    game.run(2);
    game.edit::<Transform>(fox).translation.x = 20.0;
    let entered: Vec<_> = game.hear::<TriggerEntered>(2).iter().map(|it| it.trigger).collect();
    assert_eq!(entered, [goal]);
    assert!(game.get::<Trigger>(goal).movers().eq([fox]));
    game.entity(fox).despawn();
    let left: Vec<_> = game.hear::<TriggerExited>(2).iter().map(|it| it.mover).collect();
    assert_eq!(left, [fox]);
}

#[test]
fn a_trigger_that_is_given_a_new_placement_touches_nothing_on_the_way() {
    let mut game = Game::new();
    game.floor();
    game.walker(Vec3::ZERO);
    let coin = game.spawn((Trigger::sphere(1.0), at(Vec3::X * 10.0)));
    game.run(2);
    game.entity(coin).insert((at(Vec3::X * -10.0), Placement::default()));
    assert!(game.hear::<TriggerEntered>(2).is_empty());
    game.entity(coin).insert(at(Vec3::X * 10.0));
    assert_eq!(game.hear::<TriggerEntered>(2).len(), 1);
}

#[test]
fn a_trigger_that_is_inserted_over_another_keeps_its_visitors() {
    at_each_pace(|game| {
        game.floor();
        let (fox, door) = (game.walker(Vec3::ZERO), game.spawn(Trigger::sphere(1.0)));
        game.run(2);
        game.entity(door).insert(Trigger::sphere(2.0));
        assert!(game.hear::<TriggerEntered>(2).is_empty());
        assert!(game.get::<Trigger>(door).movers().eq([fox]));
        game.edit::<Transform>(fox).translation.x = 20.0;
        assert!(game.hear::<TriggerExited>(2).iter().map(|it| it.mover).eq([fox]));
    });
}

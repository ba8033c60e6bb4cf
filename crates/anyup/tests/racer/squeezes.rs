//! Bodies that close on a ship, and roofs that come down to meet its deck.

use anyup::frame::{Motion, Pose};
use anyup::glam::{Vec2, Vec3};
use anyup::race::RaceConfig;
use anyup::racer::{Racer, RacerConfig, RacerInput};
use anyup::surface::{BodyId, Shape, Terrain};

use crate::course::Course;
use crate::decks::road;
use crate::races::rectangle;
use crate::world::{Moment, World, assert_near, full_throttle, ship, turns};

/// A slab that faces along `way`, and moves along that.
struct Jaw {
    body: BodyId,
    way: Vec3,
    thickness: f32,
    /// Where its face is along `way`.
    face: f32,
}

impl Jaw {
    fn new(world: &mut World, way: Vec3, thickness: f32, face: f32) -> Self {
        let shape = Shape::cuboid(Vec3::splat(400.0) - way.abs() * (400.0 - thickness));
        let body = world.add(shape, Pose::at(way * (face - 0.5 * thickness)), Terrain::default());
        Self { body, way, thickness, face }
    }

    fn move_to(&mut self, face: f32, world: &mut World) {
        let [before, now] = [self.face, face].map(|face| {
            Pose::new(world.turn * self.way * (face - 0.5 * self.thickness), world.turn)
        });
        world.bodies.set_motion(self.body, Motion::new(before, now));
        self.face = face;
    }
}

fn step(world: &World, racer: Racer, config: &RacerConfig, input: RacerInput) -> Moment {
    world.after(racer, config, input, world.dt)
}

#[test]
fn stays_between_two_bodies_that_close_on_it_and_drives_off_when_they_open() {
    let mut random = fastrand::Rng::with_seed(16);
    for case in 0..240 {
        let hz = random.choice([30.0, 60.0, 240.0]).unwrap();
        let (hover, radius) = random.choice([(1.0, 0.8), (0.5, 0.8), (3.0, 2.0)]).unwrap();
        let config = ship(10.0).with_hover_height(hover).with_radius(radius);
        let (way, thickness) = ([Vec3::X, Vec3::Y][case % 2], random.choice([0.02, 6.0]).unwrap());
        let (speed, least) = (random.choice([4.0, 30.0, 200.0]).unwrap(), 2.0 - 4.0 * random.f32());
        let share_of_first = random.choice([0.0, 0.5, 1.0]).unwrap();
        let input = RacerInput::default().with_throttle(f32::from(random.bool()));

        let world = World::new(hz, turns()[case % 3]);
        let mut world = if way == Vec3::X { world.with_floor() } else { world };
        let near = if way == Vec3::X { -3.0 } else { 0.0 };
        let mut jaws = [(way, near), (-way, -near - 6.0)]
            .map(|(way, face)| Jaw::new(&mut world, way, thickness, face));
        let (mut racer, ticks) = (world.start(&config, 0.0), (hz * 6.0 / speed).ceil() as usize);
        let closing = (1..=ticks).map(|tick| tick as f32 / ticks as f32);
        let shares = closing.clone().chain([1.0; 5]).chain(closing.rev()).chain([0.0; 2]);
        for closed in shares.map(|share| share * (6.0 - least)) {
            jaws[0].move_to(near + closed * share_of_first, &mut world);
            jaws[1].move_to(-near - 6.0 + closed * (1.0 - share_of_first), &mut world);
            let now = step(&world, racer, &config, input);
            let [first, second] = [&jaws[0], &jaws[1]].map(|jaw| now.at.dot(jaw.way) - jaw.face);
            let tell = || format!("case {case}: {first} and {second} m from the faces: {now:?}");
            if first + second > 0.1 * hover {
                assert!(first > 0.0 && second > 0.0 && !now.events.crushed, "{}", tell());
            } else if first + second < 0.0 {
                assert!(first.max(second) > 0.0 && now.events.crushed, "{}", tell());
                let travel = (now.racer.position() - racer.position()) * hz;
                assert!(now.racer.velocity().distance(travel) < 0.01, "{}", tell());
            }
            racer = now.racer;
        }
        let end = world.after(racer, &config, full_throttle(), 3.0);
        assert!(end.grounded && end.racer.speed() > 5.0, "case {case}: {end:?}");
        assert_near(end.at.y, hover, 0.01);
    }
}

#[test]
fn a_body_that_goes_on_for_good_lets_go_of_it() {
    let (mut world, config) = (World::new(60.0, turns()[2]).with_floor(), ship(10.0));
    let mut press = Jaw::new(&mut world, Vec3::NEG_Y, 1.0, -3.0);
    let mut racer = world.start(&config, 0.0);
    for _ in 0..120 {
        press.move_to(press.face + 0.5, &mut world);
        racer = step(&world, racer, &config, RacerInput::default()).racer;
        assert!(racer.is_crushed() || !(0.0..30.0).contains(&press.face));
        #[cfg(feature = "serde")]
        assert_eq!(racer, serde_json::from_value(serde_json::to_value(racer).unwrap()).unwrap());
    }
    assert!(!racer.is_crushed());
    assert_near((world.turn.inverse() * racer.position()).y, 1.0, 0.01);
}

#[test]
fn a_ship_that_was_saved_crushed_finds_its_press_among_other_ids() {
    let (mut world, config) = (World::upright().with_floor(), ship(10.0));
    let mut press = Jaw::new(&mut world, Vec3::NEG_Y, 0.1, -3.0);
    let racer = world.start(&config, 0.0);
    press.move_to(3.0, &mut world);
    let mut racer = step(&world, racer, &config, RacerInput::default()).racer;

    let mut world = World::upright();
    let mut press = Jaw::new(&mut world, Vec3::NEG_Y, 0.1, 3.0);
    let mut world = world.with_floor();
    racer.resume(&config, &world.context());
    assert!(step(&world, racer, &config, RacerInput::default()).events.crushed);
    press.move_to(-0.5, &mut world);
    let now = step(&world, racer, &config, RacerInput::default());
    assert!(!now.events.crushed && (0.0..0.5).contains(&now.at.y), "{now:?}");
}

#[test]
fn a_race_puts_a_crushed_ship_back() {
    let mut world = World::upright().with_floor();
    let mut press = Jaw::new(&mut world, Vec3::NEG_Y, 1.0, -3.0);
    let mut course = Course::new(world, &rectangle(), RaceConfig::default());
    course.enter(ship(10.0), Vec3::Y, Vec3::ZERO, Some(RacerInput::default()));
    for tick in 0..120 {
        press.move_to(if tick < 30 { 0.5 } else { -3.0 }, &mut course.world);
        course.tick();
    }
    assert_eq!(course.race.standing(0).respawns, 1);
}

#[test]
fn under_a_roof_that_slopes_down_it_stops_and_reports_no_speed() {
    let worlds = [50.0, 144.0, 240.0].into_iter().zip(turns());
    for ((hz, turn), slope) in worlds.flat_map(|it| [0.005, 0.025, 0.05, 0.2].map(|of| (it, of))) {
        for (hover, radius) in [(1.0, 0.8), (3.0, 2.0)] {
            let height = if slope < 0.02 { 1.12 * hover } else { hover + 1.05 * radius };
            let roof =
                road(&[Vec2::new(-5.0, height + 5.0 * slope), Vec2::X * height / slope], 40.0);
            let world = World::new(hz, turn).with_floor().with(roof, Vec3::ZERO);
            let config = ship(15.0).with_hover_height(hover).with_radius(radius);
            let run = world.run(world.start(&config, 0.0), &config, full_throttle(), 12.0);
            for second in run.chunks(hz as usize) {
                let moved = second[second.len() - 1].at - second[0].at;
                let claimed = second[1..].iter().map(|now| now.velocity / hz).sum::<Vec3>();
                assert!(claimed.distance(moved) < 1.0, "{slope} at {hz} Hz: {claimed}, {moved}");
            }
            let (end, back) = (run[run.len() - 1], RacerInput::default().with_reverse(1.0));
            assert!(world.after(end.racer, &config, back, 3.0).at.z > end.at.z + 5.0);
        }
    }
}

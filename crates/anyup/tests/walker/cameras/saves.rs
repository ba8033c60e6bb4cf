//! Saved cameras, and input that makes no sense.

use anyup::Context;
use anyup::camera::{ChaseCamera, ChaseConfig, FollowCamera, Stick};
use anyup::glam::Quat;

use super::*;

#[test]
fn a_rig_that_is_saved_in_the_middle_of_a_blend_comes_back_whole() {
    let mut film = Film::on_floor(Stage::new(Pose::IDENTITY), FollowConfig::default());
    (film.stick, film.config.mode) = (Vec2::X, FollowMode::Isometric);
    film.hold(jump(), 0.2);
    film.rig.look(12.0, 0.0);
    for rig in [film.rig, FollowRig::default()] {
        let saved = serde_json::to_string(&rig).unwrap();
        assert_eq!(serde_json::from_str::<FollowRig>(&saved).unwrap(), rig);
    }
}

#[test]
fn a_camera_and_a_stick_of_version_1_go_on_in_a_rig() {
    // It looks along +X through the eyes and 0.5 radians up, with the stick held up.
    let view =
        r#"{"pose":{"position":[0,1.62,0],"rotation":[0.1749,-0.6851,0.1749,0.6851]},"fov":70}"#;
    let camera = format!(
        r#"{{"frame":{{"up":[0,1,0],"forward":[1,0,0]}},"pitch":0.5,"feet":[0,0,0],"lag":[0,0,0],
        "height":1.8,"reach":1,"view":{view}}}"#
    );
    let stick = format!(
        r#"{{"hold":{{"pressed":[0,1],"right":[0,0,1],"ahead":[1,0,0],"up":[0,1,0],"view":{view}}}}}"#
    );
    let camera: FollowCamera = serde_json::from_str(&camera).unwrap();
    let stick: Stick = serde_json::from_str(&stick).unwrap();
    let rig = FollowRig::resume(camera, stick, serde_json::from_str(view).unwrap(), Vec3::Y);
    let new = Film::on_floor(Stage::new(Pose::IDENTITY), mode(FollowMode::FirstPerson));
    let mut film = Film { rig, stick: Vec2::Y, ..new };
    assert_near!(film.frame(0.5).position, Vec3::Y * 1.62, 1e-4);
    for view in film.hold(idle(), 0.5) {
        assert_near!(ahead(view), Vec3::new(0.5f32.cos(), 0.5f32.sin(), 0.0), 1e-3);
    }
    assert_near!(film.play.now().velocity, Vec3::X * 6.0, 0.01);
}

#[test]
fn nonsense_leaves_a_rig_finite_and_able_to_go_on() {
    let mut rng = fastrand::Rng::with_seed(22);
    let mut film = Film::on_floor(Stage::new(Pose::IDENTITY), FollowConfig::default());
    for _ in 0..2000 {
        let mut odd = |usual: f32| match rng.u32(..24) {
            0 => f32::NAN,
            1 => f32::INFINITY,
            2 => 0.0,
            3 => -f32::MAX,
            _ => usual,
        };
        let mut target = film.play.walker.follow_target(&usual(), odd(1.0) as u64, odd(1.0) == 0.0);
        (target.pose.position.x, target.pose.rotation.w) = (odd(0.1), odd(1.0));
        (target.height, target.velocity.y, target.ground_velocity.z) =
            (odd(1.8), odd(0.0), odd(0.0));
        film.rig.look(odd(1.0), odd(1.0));
        film.rig.look(odd(1.0), odd(1.0));
        let (world, none) = (&film.play.stage.bodies, Vec3::ZERO);
        let shot = film.rig.step(&film.config, target, &Context::new(world, &none, odd(0.02)));
        assert!(film.rig.steer(Vec2::new(odd(0.5), odd(0.5))).is_finite());
        for view in [shot.view, film.rig.frame(&film.config, odd(0.5), world).unwrap()] {
            assert!(
                view.pose.position.is_finite() && view.pose.rotation.is_normalized(),
                "{view:?}"
            );
        }
    }
    film.shoot(true);
    assert_near!(film.after(idle(), 0.1).position, Vec3::new(0.0, 2.0, 5.0), 2e-3);
}

#[test]
fn a_chase_camera_that_began_with_nonsense_turns_after_its_ship() {
    let (config, stage) = (ChaseConfig::default(), Stage::new(Pose::IDENTITY));
    let mut camera = ChaseCamera::new(&config, Pose::new(Vec3::ZERO, Quat::NAN), Vec3::ZERO);
    assert!(camera.view().pose.position.is_finite());
    let ship = Pose::new(Vec3::ZERO, Quat::from_rotation_y(1.0));
    for _ in 0..180 {
        camera.step(&config, ship, ship, Vec3::ZERO, &stage.context());
    }
    assert_near!(camera.view().pose.position, ship.point(config.offset), 1e-3);
}

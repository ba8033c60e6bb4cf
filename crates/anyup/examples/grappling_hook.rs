//! Adds a grappling hook to the walker, from outside the library, and swings it over a chasm.
//!
//! Run it with `cargo run -p anyup --example grappling_hook`.

use anyup::motor::{Motor, Stride};
use anyup::surface::{Bodies, Body, Shape};
use anyup::walker::{Mode, Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch, config::ConfigError, frame::Pose, geometry::Ray, glam::Vec3};

const SWINGING: Mode = Mode::Own(0);
/// How far the hook flies, in metres.
const RANGE: f32 = 30.0;
/// How fast the rope is reeled in, in m/s.
const REEL: f32 = 1.5;

/// One tick on a rope to `anchor`. Returns the length of rope that is left.
fn swing(motor: &mut Motor, anchor: Vec3, mut length: f32) -> f32 {
    for dt in motor.strides(REEL) {
        length = (length - REEL * dt).max(1.0);
        // A taut rope takes away whatever velocity would stretch it.
        let velocity = motor.state().velocity();
        let reach = motor.state().center() + velocity * dt - anchor;
        let tug = (reach.clamp_length_max(length) - reach) / dt;
        motor.state_mut().set_velocity(velocity + tug);
        motor.state_mut().set_ballistic(true);
        motor.advance(Stride::default(), dt);
    }
    length
}

fn main() -> Result<(), ConfigError> {
    let mut level = Bodies::default();
    for place in [Vec3::new(-10.0, -1.0, 0.0), Vec3::new(10.0, -1.0, 0.0), Vec3::Y * 12.0] {
        level.add(Body::new(Shape::cuboid(Vec3::new(10.0, 2.0, 4.0)), Pose::at(place)));
    }
    let gravity = Vec3::NEG_Y * 9.81;
    let context = Context::new(&level, &gravity, 1.0 / 60.0);
    let (config, mut scratch) = (WalkerConfig::default(), Scratch::default());
    let mut fox = Walker::new(Vec3::X * -6.0, Vec3::X, &config, &context);

    for tick in 0..300 {
        if tick == 10 {
            let aim = Ray::new(fox.motor().center(), Vec3::new(6.0, 10.6, 0.0), RANGE);
            if let Some(hit) = fox.drive(&config, &context, &mut scratch, |it| it.cast_ray(aim)) {
                // The rope is kept in the walker, so every snapshot and save has it.
                fox.remember(0, &hit.point.extend(hit.distance).to_array())?;
                fox.set_mode(SWINGING);
            }
        }
        let input = WalkerInput::default().with_forward(if tick < 10 { 1.0 } else { 0.0 });
        if fox.step(&config, input, &context, &mut scratch).landed.is_some() {
            println!("landed at {:.2}", fox.position());
        }
        if fox.mode() == SWINGING {
            let [x, y, z, length, ..] = *fox.memory();
            let anchor = Vec3::new(x, y, z);
            let length = fox.drive(&config, &context, &mut scratch, |it| swing(it, anchor, length));
            fox.remember(3, &[length])?;
            if fox.position().x > 5.0 {
                println!("let go at {:.2}", fox.position());
                fox.set_mode(Mode::Walk);
            }
        }
    }
    assert!(fox.is_grounded() && fox.position().x > 5.0, "the fox fell into the chasm");
    Ok(())
}

#[test]
fn swings_over_the_chasm() -> Result<(), ConfigError> {
    main()
}

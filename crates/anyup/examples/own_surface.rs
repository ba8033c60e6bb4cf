//! Drives a walker from a plain loop, with no engine, over endless hills that are made on demand.
//!
//! Run it with `cargo run -p anyup --example own_surface`.

use anyup::frame::{Motion, Pose};
use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::surface::{BodyId, Layers, Piece, PieceId, Surface};
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};

const TICKS_PER_SECOND: u32 = 60;

/// A height field with a vertex each metre. It stores nothing.
struct Hills;

impl Hills {
    fn vertex(x: i32, z: i32) -> Vec3 {
        let (x, z) = (x as f32, z as f32);
        Vec3::new(x, 2.0 * libm::sinf(0.2 * x) * libm::cosf(0.15 * z), z)
    }
}

impl Surface for Hills {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        if !layers.meets(Layers::FIRST) {
            return;
        }
        let (low, high) = (bounds.min.floor().as_ivec3(), bounds.max.floor().as_ivec3());
        for x in low.x..=high.x {
            for z in low.z..=high.z {
                let [a, b, c, d] =
                    [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(dx, dz)| Self::vertex(x + dx, z + dz));
                // Ids only break ties, so it is enough that neighbours differ.
                let cell = (x.rem_euclid(1 << 15) << 16 | z.rem_euclid(1 << 15) << 1) as u32;
                for (index, corners) in [(cell, [a, b, c]), (cell + 1, [a, c, d])] {
                    let id = PieceId { body: BodyId(0), index };
                    Piece::triangle(id, corners).into_iter().for_each(&mut *visit);
                }
            }
        }
    }

    fn motion(&self, _body: BodyId) -> Option<Motion> {
        Some(Motion::still(Pose::IDENTITY))
    }
}

fn main() {
    let gravity = Vec3::NEG_Y * 9.81;
    let context = Context::new(&Hills, &gravity, 1.0 / TICKS_PER_SECOND as f32);
    let (config, mut scratch) = (WalkerConfig::default(), Scratch::default());
    let mut fox = Walker::new(Hills::vertex(0, 0), Vec3::X, &config, &context);

    for tick in 1..=10 * TICKS_PER_SECOND {
        let seconds = tick / TICKS_PER_SECOND;
        let input = WalkerInput::default().with_forward(1.0).with_jump(seconds % 4 == 3);
        let events = fox.step(&config, input, &context, &mut scratch);
        if let Some(landing) = events.landed {
            println!("      landed at {:.1} m/s", landing.speed);
        }
        if tick % TICKS_PER_SECOND == 0 {
            println!("{seconds:2} s  feet at {:.2}", fox.position());
        }
    }
}

//! One mover's random play, and what counts as a fault in it.

use std::f32::consts::TAU;
use std::fmt::Debug;

use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::levels::Level;

const SECONDS: u32 = 30;
/// A mover that has had a free way for twice this many metres must get this far.
const ESCAPE: f32 = 1.5;

/// A ship or a walker, with its settings and its controls.
pub(crate) trait Player: Clone + Debug {
    fn new(level: &Level, context: &Context, rng: &mut Rng) -> Self;
    fn press_at_random(&mut self, rng: &mut Rng);
    /// Works the controls so as to go along `way`.
    fn head_for(&mut self, way: Vec3, tick: u32);
    fn step(&mut self, context: &Context, scratch: &mut Scratch);
    /// What no face may enter. Its start may cross none.
    fn core(&self) -> Capsule;
    /// The room that it needs in order to move on, and the up that it would keep.
    fn room(&self, context: &Context) -> (Capsule, Vec3);
    fn velocity(&self) -> Vec3;
    /// How much further than its velocity says it can have gone in a tick, in metres.
    fn leeway(&self, dt: f32) -> f32;
}

pub(crate) struct Played {
    pub(crate) seconds: f64,
    pub(crate) fault: Option<String>,
}

/// Plays until time is up, or until it has fallen off the level or shown a fault.
pub(crate) fn play<P: Player>(level: &Level, mut rng: Rng) -> Played {
    let hz = rng.choice([30, 30, 50, 60, 60, 120, 144, 240]).unwrap();
    let context = Context::new(&level.bodies, &level.fields, 1.0 / hz as f32);
    let (mut player, scratch) = (P::new(level, &context, &mut rng), &mut Scratch::default());
    let (mut moved, mut claimed, mut anchor) = (0.0, 0.0, player.core().start);
    for tick in 1..=SECONDS * hz {
        if tick == 1 || rng.u32(..hz) < 2 {
            player.press_at_random(&mut rng);
        }
        let before = player.clone();
        player.step(&context, scratch);
        let at = player.core().start;
        moved += at.distance(before.core().start);
        claimed += player.velocity().length() * context.dt;
        let mut fault = fault_in_step(level, &before, &player, context.dt);
        if tick % hz == 0 {
            let (moved, claimed) = (std::mem::take(&mut moved), std::mem::take(&mut claimed));
            fault = fault.or((claimed > 5.0 * moved + 4.0).then_some("has a velocity but stays"));
        }
        if tick % (5 * hz) == 0 && std::mem::replace(&mut anchor, at).distance(at) < ESCAPE {
            fault = fault.or(is_stuck(level, &player, &context, scratch).then_some("is stuck"));
        }
        let local = level.pose.local_point(at);
        if fault.is_some() || local.y < level.bottom {
            let tell =
                |what| format!("{what} at {local}, tick {tick} at {hz} Hz\n{before:?}\n{player:?}");
            return Played { seconds: f64::from(tick) / f64::from(hz), fault: fault.map(tell) };
        }
    }
    Played { seconds: SECONDS.into(), fault: None }
}

fn fault_in_step<P: Player>(level: &Level, before: &P, after: &P, dt: f32) -> Option<&'static str> {
    let (judge, core) = (&level.ground.judge, after.core());
    let [from, to, top] =
        [before.core().start, core.start, core.end].map(|point| level.pose.local_point(point));
    let speed = before.velocity().length().max(after.velocity().length());
    if !(to + top + after.velocity()).is_finite() {
        Some("is not finite")
    } else if !judge.has_way(from, to, speed * dt + after.leeway(dt)) {
        Some("crossed a face")
    } else if judge.is_within(to, core.radius) || (top != to && judge.is_within(top, core.radius)) {
        Some("sank in")
    } else {
        None
    }
}

/// Whether there is a free and level way out, and yet a careful player can take none.
fn is_stuck<P: Player>(
    level: &Level,
    player: &P,
    context: &Context,
    scratch: &mut Scratch,
) -> bool {
    let (room, up) = player.room(context);
    let is_free = |way: &Vec3| {
        let places = (1..=30u8).map(|step| room.moved(*way * (f32::from(step) * ESCAPE / 15.0)));
        let mut balls = places.flat_map(|it| [0.0, 0.5, 1.0].map(|at| it.start.lerp(it.end, at)));
        balls.all(|ball| !level.ground.judge.is_within(level.pose.local_point(ball), room.radius))
    };
    let turn = |part: u8| Quat::from_axis_angle(up, f32::from(part) * TAU / 16.0);
    let ways = (0..16).map(|part| turn(part) * up.any_orthonormal_vector());
    let mut free = ways.filter(is_free).peekable();
    let escapes = |way: Vec3| {
        let mut trial = player.clone();
        (0..(10.0 / context.dt) as u32).any(|tick| {
            trial.head_for(way, tick);
            trial.step(context, scratch);
            trial.core().start.distance(player.core().start) > ESCAPE
        })
    };
    free.peek().is_some() && !free.any(escapes)
}

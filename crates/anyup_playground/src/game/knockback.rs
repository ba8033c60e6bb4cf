//! Who shoves whom: the fox with a spin, which cuts grass too, a yak with a butt, and a fast ball.

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::Script;
use bevy_anyup::{Action, Actions};

use super::burst::{Burst, BurstKind};
use crate::controls::Controls;
use crate::player::Player;

/// How far a spin cuts, in metres.
const SPIN_REACH: f32 = 1.8;
const SPIN_SECONDS: f32 = 0.35;
/// A chaser stops within 2 m, and butts from just outside that.
const BUTT_REACH: f32 = 2.05;
/// The wait between one chaser's butts, in seconds: time enough to get away.
const BUTT_REST: f64 = 3.0;
/// The least closing speed at which a ball knocks a walker back, in m/s.
const HARD_HIT: f32 = 6.0;

/// On a walker while it spins.
#[derive(Component, Default)]
pub(crate) struct Spin {
    seconds: f32,
}

impl Spin {
    /// From 0 to 1, and slowing toward the end.
    pub(crate) fn progress(&self) -> f32 {
        EaseFunction::QuadraticOut.sample_clamped(self.seconds / SPIN_SECONDS)
    }
}

/// The time until which a chaser will not butt.
#[derive(Component)]
pub(super) struct ButtCooldown(f64);

pub(super) fn spin(
    mut commands: Commands,
    (mut controls, clock): (ResMut<Controls>, Res<Clock>),
    mut player: Query<(&WalkerState, &mut Actions), (With<Player>, Without<Spin>)>,
    mut others: Query<(Entity, &WalkerState, &mut Actions), Without<Player>>,
) {
    let (true, Ok((fox, mut actions))) = (std::mem::take(&mut controls.cut), player.single_mut())
    else {
        return;
    };
    actions.push(Action::Cut { radius: SPIN_REACH, degrees: 360.0 });
    for (entity, other, mut actions) in &mut others {
        if other.position().distance(fox.position()) < SPIN_REACH + 1.0 {
            actions.push(shove(fox.position(), other));
            commands.entity(entity).insert(ButtCooldown(clock.seconds() + BUTT_REST));
            commands.write_message(burst(BurstKind::Thump, other));
        }
    }
}

/// A scripted player is left alone, so that a scene plays as it does in `anyup sim`.
pub(super) fn butt(
    mut commands: Commands,
    clock: Res<Clock>,
    player: Single<(Entity, &WalkerState, &mut Actions), (With<Player>, Without<Script>)>,
    chasers: Query<(Entity, &Agent, &WalkerState, Option<&ButtCooldown>)>,
) {
    let (target, fox, mut actions) = player.into_inner();
    for (entity, agent, yak, cooldown) in &chasers {
        if agent.errand == Errand::Chase(target)
            && cooldown.is_none_or(|until| until.0 < clock.seconds())
            && yak.position().distance(fox.position()) < BUTT_REACH
        {
            actions.push(shove(yak.position(), fox));
            commands.entity(entity).insert(ButtCooldown(clock.seconds() + BUTT_REST));
            commands.write_message(burst(BurstKind::Thump, fox));
        }
    }
}

/// A fast ball knocks back whomever it hits, but for the player.
pub(super) fn bowl_over(
    mut commands: Commands,
    mut contacts: MessageReader<ContactMessage>,
    balls: Query<&PropState>,
    mut walkers: Query<(&WalkerState, &mut Actions), Without<Player>>,
) {
    for contact in contacts.read().filter(|contact| contact.speed > HARD_HIT) {
        for [ball, walker] in [[contact.mover, contact.other], [contact.other, contact.mover]] {
            if let (Ok(ball), Ok((walker, mut actions))) =
                (balls.get(ball), walkers.get_mut(walker))
            {
                actions.push(shove(ball.position(), walker));
                commands.write_message(burst(BurstKind::Thump, walker));
            }
        }
    }
}

/// Any cut is shown as a spin, whether a player, a script or a recording asked for it.
pub(super) fn follow_spins(
    mut commands: Commands,
    clock: Res<Clock>,
    mut walkers: Query<(Entity, &Actions, Option<&mut Spin>), With<Walker>>,
) {
    for (entity, actions, spin) in &mut walkers {
        if actions.done().iter().any(|action| matches!(action, Action::Cut { .. })) {
            commands.entity(entity).insert(Spin::default());
        } else if let Some(mut spin) = spin {
            spin.seconds += clock.dt();
            if spin.seconds > SPIN_SECONDS {
                commands.entity(entity).remove::<Spin>();
            }
        }
    }
}

fn shove(from: Vec3, whom: &WalkerState) -> Action {
    let away = (whom.position() - from).reject_from_normalized(whom.up());
    let velocity = away.normalize_or_zero() * 7.0 + whom.up() * 5.0;
    Action::KnockBack { velocity, seconds: 0.5 }
}

fn burst(kind: BurstKind, at: &WalkerState) -> Burst {
    Burst { kind, position: at.position() + at.up() * 0.5, up: at.up() }
}

//! Walkers in groups that can go to the same places.

use anyup::frame::Pose;
use anyup::walker::WalkerConfig;

use crate::{Errand, Mover};

/// The walkers of one build.
pub(super) struct Team<'a> {
    /// That of the one that it is played with: a player before an agent, and then the fastest.
    pub(super) config: WalkerConfig,
    pub(super) members: Vec<&'a Mover>,
}

/// Every walker of a scene, with the players' builds first.
pub(super) fn teams(movers: &[Mover]) -> Vec<Team<'_>> {
    let rank = |mover: &Mover| (mover.player, errand_of(mover).is_none());
    let mut walkers: Vec<&Mover> = movers.iter().filter(|it| it.walker().is_some()).collect();
    walkers.sort_by(|a, b| {
        rank(b).cmp(&rank(a)).then(config_of(b).speed.total_cmp(&config_of(a).speed))
    });
    let mut teams: Vec<Team> = Vec::new();
    for mover in walkers {
        let config = config_of(mover);
        match teams.iter_mut().find(|team| build(team.config) == build(config)) {
            Some(team) => team.members.push(mover),
            None => teams.push(Team { config, members: vec![mover] }),
        }
    }
    teams
}

/// All of `config` that bears on where a walker can go. Speeds within about a fifth count as one.
fn build(config: WalkerConfig) -> WalkerConfig {
    /// Keeps the top two bits of the mantissa.
    const COARSE: u32 = !0 << 21;
    let usual = WalkerConfig::default();
    config
        .with_speed(f32::from_bits(config.speed.to_bits() & COARSE))
        .with_turn_rate(usual.turn_rate)
        .with_solid(usual.solid)
        .with_mass(usual.mass)
        .with_in_layers(usual.in_layers)
        .with_grass_reach(usual.grass_reach)
}

pub(super) fn config_of(mover: &Mover) -> WalkerConfig {
    mover.walker().map(|setup| setup.config).unwrap_or_default()
}

/// Whether goals and pickups are meant for it, as they are not for a chaser or a guard.
pub(super) fn seeks_goals(mover: &Mover) -> bool {
    let anywhere = |_: &str| Some(((), Pose::IDENTITY));
    let errand = mover.walker().and_then(|setup| setup.errand_in_world(mover.position, anywhere));
    mover.player || errand.is_none_or(|errand| errand.collects())
}

fn errand_of(mover: &Mover) -> Option<&Errand> {
    mover.walker()?.errand.as_ref()
}

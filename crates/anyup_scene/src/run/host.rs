//! What a host calls when its game keeps the time and steers the movers.

use anyup::config::ConfigError;
use anyup::world::{Handle, Stage, WorldError};

use super::{Input, Simulation};

impl Simulation {
    /// Runs one tick of `dt` seconds, or the rest of one that [`step_to`](Self::step_to) began.
    pub fn step_by(&mut self, dt: f32) -> Result<(), WorldError> {
        check_tick(dt)?;
        self.play_scripts();
        self.world_mut().step(dt);
        Ok(())
    }

    /// Runs a tick of `dt` seconds [up to](anyup::world::World::step_to) `stage`.
    pub fn step_to(&mut self, stage: Stage, dt: f32) -> Result<(), WorldError> {
        check_tick(dt)?;
        self.play_scripts();
        self.world_mut().step_to(stage, dt);
        Ok(())
    }

    /// Gives a mover the game's [input](anyup::world::World::control), and stops its script.
    pub fn take_control(&mut self, mover: Handle, input: Input) -> Result<(), WorldError> {
        self.world_mut().control(mover, input)?;
        self.stop_script(mover);
        Ok(())
    }
}

fn check_tick(dt: f32) -> Result<(), ConfigError> {
    match dt.is_normal() && dt > 0.0 {
        true => Ok(()),
        false => Err(ConfigError::new("dt", format!("must be a positive time, but is {dt}"))),
    }
}

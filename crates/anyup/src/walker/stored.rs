//! The saved forms of a walker.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::mode::{Buttons, Moves};
use super::{Mode, Walker};
use crate::frame::Frame;
use crate::gravity::FieldId;
use crate::motor::MotorState;
use crate::motor::stored::{StoredGround, StoredMotor};
use crate::stored::{Lead, Saved, serde_by_saved, version_1};
use crate::twin::{Twin, twin_enum, twin_struct};

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    motor: StoredMotor,
    mode: StoredMode,
    buttons: StoredButtons,
    jump_buffer: f32,
    coyote: f32,
    air_jumps_made: u32,
    rising: bool,
    dash_left: f32,
    dash_wait: f32,
    dashed_in_air: bool,
    wall_sliding: bool,
    grip_wait: f32,
    stunned: f32,
    driven: bool,
    terminal_speed: Option<f32>,
    was_grounded: bool,
    /// Without the zeros at its end.
    memory: Vec<f32>,
}

twin_enum!(Mode => #[serde(rename_all = "snake_case")] StoredMode {
    Walk,
    Dash,
    Glide,
    Hang,
    PullUp,
    Climb,
    Swim,
    Own(number: u32),
});

// The same in versions 1 and 2.
twin_struct!(Buttons => #[serde(rename = "Buttons")] StoredButtons { jump: bool, dash: bool });

#[derive(Deserialize)]
#[serde(rename = "Walker")]
pub(crate) struct Version1 {
    #[serde(default)]
    center: Lead<Vec3>,
    last_center: Vec3,
    radius: f32,
    course: Frame,
    yaw: f32,
    roll: Vec3,
    own: Vec3,
    carried: Vec3,
    pull: Vec3,
    field: Option<FieldId>,
    ground: Option<StoredGround>,
    wall: Option<Vec3>,
    anchor: Vec3,
    moves: Moves1,
}
version_1!(Version1, center: Vec3);

#[derive(Deserialize)]
#[serde(rename = "Moves")]
struct Moves1 {
    buttons: StoredButtons,
    jump_buffer: f32,
    coyote: f32,
    air_jumps_made: u32,
    rising: bool,
    dash_left: f32,
    dash_wait: f32,
    dashed_in_air: bool,
    crouching: bool,
    wall_sliding: bool,
    stunned: f32,
    driven: bool,
    thrown: bool,
    was_grounded: bool,
}

impl Saved for Walker {
    const NAME: &'static str = "Walker";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = Version1;

    fn store(&self) -> Stored {
        let moves = &self.moves;
        let used =
            self.memory.iter().rposition(|value| value.to_bits() != 0).map_or(0, |last| last + 1);
        Stored {
            motor: self.motor.store(),
            mode: Twin::store(&moves.mode),
            buttons: Twin::store(&moves.buttons),
            jump_buffer: moves.jump_buffer,
            coyote: moves.coyote,
            air_jumps_made: moves.air_jumps_made,
            rising: moves.rising,
            dash_left: moves.dash_left,
            dash_wait: moves.dash_wait,
            dashed_in_air: moves.dashed_in_air,
            wall_sliding: moves.wall_sliding,
            grip_wait: moves.grip_wait,
            stunned: moves.stunned,
            driven: moves.driven,
            terminal_speed: moves.terminal_speed.filter(|speed| speed.is_finite()),
            was_grounded: moves.was_grounded,
            memory: self.memory[..used].to_vec(),
        }
    }

    fn upgrade(old: Version1) -> Stored {
        let moves = old.moves;
        Stored {
            motor: StoredMotor {
                center: old.center.value(),
                last_center: old.last_center,
                between_ticks: true,
                radius: old.radius,
                crouching: moves.crouching,
                course: old.course,
                yaw: old.yaw,
                roll: old.roll,
                even_roll: old.roll,
                own: old.own,
                carried: old.carried,
                ballistic: moves.thrown,
                pull: old.pull,
                field: old.field,
                ground: old.ground,
                wall: old.wall,
                anchor: old.anchor,
                ..StoredMotor::default()
            },
            mode: if moves.dash_left > 0.0 { StoredMode::Dash } else { StoredMode::Walk },
            buttons: moves.buttons,
            jump_buffer: moves.jump_buffer,
            coyote: moves.coyote,
            air_jumps_made: moves.air_jumps_made,
            rising: moves.rising,
            dash_left: moves.dash_left,
            dash_wait: moves.dash_wait,
            dashed_in_air: moves.dashed_in_air,
            wall_sliding: moves.wall_sliding,
            grip_wait: 0.0,
            stunned: moves.stunned,
            driven: moves.driven,
            // Version 1 did not store it. With zero, the first step does not see a lowered limit.
            terminal_speed: Some(0.0),
            was_grounded: moves.was_grounded,
            memory: Vec::new(),
        }
    }

    fn load(stored: Stored) -> Result<Self, String> {
        let moves = Moves {
            mode: stored.mode.load(),
            buttons: stored.buttons.load(),
            jump_buffer: stored.jump_buffer,
            coyote: stored.coyote,
            air_jumps_made: stored.air_jumps_made,
            rising: stored.rising,
            dash_left: stored.dash_left,
            dash_wait: stored.dash_wait,
            dashed_in_air: stored.dashed_in_air,
            wall_sliding: stored.wall_sliding,
            grip_wait: stored.grip_wait,
            stunned: stored.stunned,
            driven: stored.driven,
            terminal_speed: stored.terminal_speed,
            was_grounded: stored.was_grounded,
        };
        let Moves { jump_buffer, coyote, dash_left, dash_wait, grip_wait, stunned, .. } = moves;
        if [jump_buffer, coyote, dash_left, dash_wait, grip_wait, stunned]
            .iter()
            .any(|it| !it.is_finite())
        {
            return Err("one of its timers is not finite".into());
        }
        let mut walker =
            Self { motor: MotorState::load(stored.motor)?, moves, memory: [0.0; Self::MEMORY] };
        walker.remember(0, &stored.memory).map_err(|error| format!("its {error}"))?;
        Ok(walker)
    }
}

serde_by_saved!(Walker);

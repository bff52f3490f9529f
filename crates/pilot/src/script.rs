//! Controls read from a list.

use glam::Vec2;
use hullsong_ship::{Assist, Controls, Song, ticks};
use serde::{Deserialize, Serialize};

use crate::PilotKind;

/// Controls held for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptStep {
    ticks: u32,
    controls: Controls,
}

impl ScriptStep {
    /// Holds `movement`, `turn`, both triggers if `fire`, and the spare `buttons`, for `seconds`.
    pub fn new(seconds: f32, movement: Vec2, turn: f32, fire: bool, buttons: [bool; 4]) -> Self {
        let mut controls = hands_off();
        (controls.movement, controls.turn) = (movement, turn);
        (controls.triggers, controls.buttons) = ([fire; 2], buttons);
        Self { ticks: ticks(seconds), controls }
    }

    /// The same step, with a song that is sung whenever it can be.
    pub fn singing(mut self, song: Option<Song>) -> Self {
        self.controls.song = song;
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Script {
    /// The last step first, so that the one in hand is on top.
    remaining: Vec<ScriptStep>,
    /// Who takes over at the end.
    #[serde(default)]
    pub(crate) then: Option<PilotKind>,
}

impl Script {
    pub(crate) fn new(steps: &[ScriptStep]) -> Self {
        Self { remaining: steps.iter().rev().copied().collect(), then: None }
    }

    /// Who takes over, once it has run out.
    pub(crate) fn relief(&self) -> Option<PilotKind> {
        self.then.filter(|_| self.remaining.iter().all(|step| step.ticks == 0))
    }

    pub(crate) fn next(&mut self) -> Controls {
        while self.remaining.pop_if(|step| step.ticks == 0).is_some() {}
        self.remaining.last_mut().map_or_else(hands_off, |step| {
            step.ticks -= 1;
            step.controls
        })
    }
}

fn hands_off() -> Controls {
    let mut controls = Controls::default();
    controls.assist = Assist::Full;
    controls
}

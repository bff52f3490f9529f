//! The scripted pilot, which reads its controls from a list.

use glam::Vec2;
use hullsong_ship::{Assist, Controls, Song, ticks};
use serde::{Deserialize, Serialize};

use crate::PilotKind;

/// One step of a script: controls that are held for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptStep {
    ticks: u32,
    controls: Controls,
}

impl ScriptStep {
    /// Holds `movement`, `turn`, both triggers if `fire`, and the spare `buttons`, for `seconds`.
    pub fn new(seconds: f32, movement: Vec2, turn: f32, fire: bool, buttons: [bool; 4]) -> Self {
        let controls = Controls { movement, turn, triggers: [fire; 2], buttons, ..hands_off() };
        Self { ticks: ticks(seconds), controls }
    }

    /// This step with a song, which is sung whenever it can be.
    pub fn with_song(mut self, song: Option<Song>) -> Self {
        self.controls.song = song;
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Script {
    /// The remaining steps in reverse, so that the current one is last.
    remaining: Vec<ScriptStep>,
    /// The pilot that takes over when the steps run out.
    #[serde(default)]
    pub(crate) successor: Option<PilotKind>,
}

impl Script {
    pub(crate) fn new(steps: &[ScriptStep]) -> Self {
        Self { remaining: steps.iter().rev().copied().collect(), successor: None }
    }

    /// The pilot that takes over, if the steps have run out.
    pub(crate) fn successor_if_finished(&self) -> Option<PilotKind> {
        self.successor.filter(|_| self.remaining.iter().all(|step| step.ticks == 0))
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
    Controls { assist: Assist::Full, ..Controls::default() }
}

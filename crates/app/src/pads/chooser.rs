//! Which one pad the player is using. The others are followed, and not heard.

use std::{
    collections::HashMap,
    hash::Hash,
    time::{Duration, SystemTime},
};

use gilrs::EventType;
use glam::Vec2;
use hullsong_ui::{Control, PadButton, Signal, Stick};

use super::layout::{AxisRole, Model, TRIGGER_PRESSED, TRIGGER_RELEASED};

/// A press this soon after one on the pad in hand is a copy of it, such as Steam Input makes.
const ECHO: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
struct PadState {
    held: Vec<PadButton>,
    sticks: [Vec2; 2],
}

impl PadState {
    /// Returns what has changed.
    fn update(&mut self, model: Model, event: EventType) -> Option<Signal> {
        match event {
            EventType::ButtonPressed(button, _) => self.press(model.button(button)?),
            EventType::ButtonReleased(button, _) => self.release(model.button(button)?),
            EventType::AxisChanged(axis, value, code) => {
                self.move_axis(model.axis(axis, code.into_u32())?, value)
            }
            _ => None,
        }
    }

    fn press(&mut self, button: PadButton) -> Option<Signal> {
        if self.held.contains(&button) {
            return None;
        }
        self.held.push(button);
        Some(Signal::Pressed(button.into()))
    }

    fn release(&mut self, button: PadButton) -> Option<Signal> {
        let index = self.held.iter().position(|&held| held == button)?;
        Some(Signal::Released(self.held.remove(index).into()))
    }

    fn move_axis(&mut self, role: AxisRole, value: f32) -> Option<Signal> {
        let (stick, coordinate, value) = match role {
            AxisRole::Across(stick) => (stick, 0, value),
            AxisRole::Up(stick) => (stick, 1, value),
            AxisRole::Down(stick) => (stick, 1, -value),
            AxisRole::Trigger(trigger) => return self.pull(trigger, (value + 1.0) / 2.0),
        };
        self.sticks[stick as usize][coordinate] = value;
        Some(self.tilt(stick))
    }

    fn pull(&mut self, trigger: PadButton, share: f32) -> Option<Signal> {
        if share >= TRIGGER_PRESSED {
            self.press(trigger)
        } else if share <= TRIGGER_RELEASED {
            self.release(trigger)
        } else {
            None
        }
    }

    fn tilt(&self, stick: Stick) -> Signal {
        Signal::Tilted(stick, self.sticks[stick as usize])
    }
}

#[derive(Clone, Copy)]
struct InHand<Id> {
    pad: Id,
    last_press: SystemTime,
}

/// `Id` is gilrs's, which a test cannot make.
pub(super) struct Chooser<Id> {
    pads: HashMap<Id, PadState>,
    in_hand: Option<InHand<Id>>,
}

impl<Id> Default for Chooser<Id> {
    fn default() -> Self {
        Self { pads: HashMap::new(), in_hand: None }
    }
}

impl<Id: Copy + Eq + Hash> Chooser<Id> {
    pub(super) fn in_hand(&self) -> Option<Id> {
        self.in_hand.map(|in_hand| in_hand.pad)
    }

    /// Returns what the game is to hear of an `event` on a `pad`.
    pub(super) fn take_in(
        &mut self,
        pad: Id,
        model: Model,
        event: EventType,
        time: SystemTime,
    ) -> Vec<Signal> {
        let is_in_hand = self.in_hand() == Some(pad);
        if event == EventType::Disconnected {
            self.pads.remove(&pad);
            return Vec::from_iter(self.in_hand.take_if(|_| is_in_hand).map(|_| Signal::PadLost));
        }
        let Some(signal) = self.pads.entry(pad).or_default().update(model, event) else {
            return Vec::new();
        };
        let claims = is_button_press(signal) && (is_in_hand || !self.is_echo(time));
        let mut signals = Vec::new();
        if claims {
            if !is_in_hand {
                signals = self.hand_over(pad, model);
            }
            self.in_hand = Some(InHand { pad, last_press: time });
        }
        signals.extend((claims || is_in_hand).then_some(signal));
        signals
    }

    fn is_echo(&self, time: SystemTime) -> bool {
        self.in_hand.is_some_and(|in_hand| {
            let apart = time.duration_since(in_hand.last_press);
            apart.unwrap_or_else(|earlier| earlier.duration()) < ECHO
        })
    }

    /// What both pads hold stays held, so that passing to a pad's own copy interrupts nothing.
    fn hand_over(&self, to: Id, model: Model) -> Vec<Signal> {
        let state_of =
            |pad: Option<Id>| pad.and_then(|pad| self.pads.get(&pad)).cloned().unwrap_or_default();
        let old = state_of(self.in_hand());
        let new = state_of(Some(to));
        let let_go = old.held.iter().filter(|button| !new.held.contains(button));
        let moved = [Stick::Left, Stick::Right]
            .into_iter()
            .filter(|&stick| old.tilt(stick) != new.tilt(stick));
        let mut signals = vec![Signal::PadChosen(model.family())];
        signals.extend(let_go.map(|&button| Signal::Released(button.into())));
        signals.extend(moved.map(|stick| new.tilt(stick)));
        signals
    }
}

/// A trigger does not count, since a pedal at rest reads as one that is pulled.
fn is_button_press(signal: Signal) -> bool {
    let Signal::Pressed(Control::Pad(button)) = signal else { return false };
    !matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger)
}

//! Picks the one pad that a lone player is using, and reports each pad by itself for several players.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
    time::{Duration, SystemTime},
};

use gilrs::EventType;
use glam::Vec2;
use hullsong_ui::{Control, InputEvent, PadButton, PadEvent, PadId, Stick};

use super::layout::{AxisRole, PadModel, TRIGGER_PRESSED, TRIGGER_RELEASED};

/// A press on another pad this soon after one on the active pad is a duplicate, such as Steam Input
/// makes.
const DUPLICATE_WINDOW: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
struct PadState {
    held: Vec<PadButton>,
    left_stick: Vec2,
    right_stick: Vec2,
}

impl PadState {
    /// Applies an `event`, and returns an input event if it changed anything.
    fn update(&mut self, model: PadModel, event: EventType) -> Option<InputEvent> {
        match event {
            EventType::ButtonPressed(button, _) => self.press(model.button(button)?),
            EventType::ButtonReleased(button, _) => self.release(model.button(button)?),
            EventType::AxisChanged(axis, value, code) => {
                self.move_axis(model.axis(axis, code.into_u32())?, value)
            }
            _ => None,
        }
    }

    fn press(&mut self, button: PadButton) -> Option<InputEvent> {
        if self.held.contains(&button) {
            return None;
        }
        self.held.push(button);
        Some(InputEvent::Pressed(button.into()))
    }

    fn release(&mut self, button: PadButton) -> Option<InputEvent> {
        let index = self.held.iter().position(|&held| held == button)?;
        Some(InputEvent::Released(self.held.remove(index).into()))
    }

    fn move_axis(&mut self, role: AxisRole, value: f32) -> Option<InputEvent> {
        match role {
            AxisRole::Horizontal(stick) => Some(self.move_stick(stick, |tilt| tilt.x = value)),
            AxisRole::Up(stick) => Some(self.move_stick(stick, |tilt| tilt.y = value)),
            AxisRole::Down(stick) => Some(self.move_stick(stick, |tilt| tilt.y = -value)),
            AxisRole::Trigger(trigger) => self.pull(trigger, (value + 1.0) / 2.0),
        }
    }

    fn move_stick(&mut self, stick: Stick, change: impl FnOnce(&mut Vec2)) -> InputEvent {
        change(match stick {
            Stick::Left => &mut self.left_stick,
            Stick::Right => &mut self.right_stick,
        });
        self.tilt(stick)
    }

    fn pull(&mut self, trigger: PadButton, share: f32) -> Option<InputEvent> {
        if share >= TRIGGER_PRESSED {
            self.press(trigger)
        } else if share <= TRIGGER_RELEASED {
            self.release(trigger)
        } else {
            None
        }
    }

    fn tilt(&self, stick: Stick) -> InputEvent {
        let tilt = match stick {
            Stick::Left => self.left_stick,
            Stick::Right => self.right_stick,
        };
        InputEvent::Tilted(stick, tilt)
    }
}

/// Reports what each pad does, whichever is the active one.
#[derive(Default)]
pub(super) struct EachPad(BTreeMap<PadId, PadState>);

impl EachPad {
    /// Returns the input event that the game gets for an `event` on a `pad`.
    pub(super) fn handle_event(
        &mut self,
        pad: PadId,
        model: PadModel,
        event: EventType,
    ) -> Option<InputEvent> {
        if event == EventType::Disconnected {
            self.0.remove(&pad);
            return Some(InputEvent::OnPad(pad, PadEvent::Lost));
        }
        let event = match self.0.entry(pad).or_default().update(model, event)? {
            InputEvent::Pressed(Control::Pad(button)) => PadEvent::Pressed(button, model.family()),
            InputEvent::Released(Control::Pad(button)) => PadEvent::Released(button),
            InputEvent::Tilted(stick, tilt) => PadEvent::Tilted(stick, tilt),
            _ => return None,
        };
        Some(InputEvent::OnPad(pad, event))
    }
}

#[derive(Clone, Copy)]
struct ActivePad<Id> {
    pad: Id,
    last_press: SystemTime,
}

/// Makes the pad on which a button was last pressed the active one. It is generic over `Id` because
/// a test cannot make gilrs's `GamepadId`.
pub(super) struct PadSelector<Id> {
    pads: HashMap<Id, PadState>,
    active: Option<ActivePad<Id>>,
}

impl<Id> Default for PadSelector<Id> {
    fn default() -> Self {
        Self { pads: HashMap::new(), active: None }
    }
}

impl<Id: Copy + Eq + Hash> PadSelector<Id> {
    pub(super) fn active(&self) -> Option<Id> {
        self.active.map(|active| active.pad)
    }

    /// Returns the input events that the game gets for an `event` on a `pad`.
    pub(super) fn handle_event(
        &mut self,
        pad: Id,
        model: PadModel,
        event: EventType,
        time: SystemTime,
    ) -> Vec<InputEvent> {
        let is_active = self.active() == Some(pad);
        if event == EventType::Disconnected {
            self.pads.remove(&pad);
            return Vec::from_iter(self.active.take_if(|_| is_active).map(|_| InputEvent::PadLost));
        }
        let Some(input) = self.pads.entry(pad).or_default().update(model, event) else {
            return Vec::new();
        };
        let activates = is_button_press(input) && (is_active || !self.is_duplicate(time));
        let mut inputs = Vec::new();
        if activates {
            if !is_active {
                inputs = self.switch_to(pad, model);
            }
            self.active = Some(ActivePad { pad, last_press: time });
        }
        inputs.extend((activates || is_active).then_some(input));
        inputs
    }

    fn is_duplicate(&self, time: SystemTime) -> bool {
        self.active.is_some_and(|active| {
            let apart = time.duration_since(active.last_press);
            apart.unwrap_or_else(|earlier| earlier.duration()) < DUPLICATE_WINDOW
        })
    }

    /// The input events that turn the active pad's state into another's. A button that both hold stays
    /// held, so that switching to a pad's own duplicate interrupts nothing.
    fn switch_to(&self, to: Id, model: PadModel) -> Vec<InputEvent> {
        let state_of =
            |pad: Option<Id>| pad.and_then(|pad| self.pads.get(&pad)).cloned().unwrap_or_default();
        let old = state_of(self.active());
        let new = state_of(Some(to));
        let released = old.held.iter().filter(|button| !new.held.contains(button));
        let moved = [Stick::Left, Stick::Right]
            .into_iter()
            .filter(|&stick| old.tilt(stick) != new.tilt(stick));
        let mut inputs = vec![InputEvent::PadChosen(model.family())];
        inputs.extend(released.map(|&button| InputEvent::Released(button.into())));
        inputs.extend(moved.map(|stick| new.tilt(stick)));
        inputs
    }
}

/// Whether `input` can make its pad the active one. A trigger cannot, since a pedal at rest reads as
/// a pulled trigger.
fn is_button_press(input: InputEvent) -> bool {
    let InputEvent::Pressed(Control::Pad(button)) = input else { return false };
    !matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger)
}

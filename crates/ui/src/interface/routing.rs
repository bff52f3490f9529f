//! Sends what devices report to whichever screen is up.

use super::Interface;
use crate::{
    Control, Request, Signal, Stage,
    bindings::{Action, Place},
    keymap::Press,
    menu::Page,
    workshop::Workshop,
};

impl Interface {
    /// Takes in what a device reports.
    pub fn feed(&mut self, signal: Signal) {
        match signal {
            Signal::Layout(key, character) => self.input.learn_layout(key, character),
            Signal::Focus(true) => self.has_focus = Some(true),
            Signal::Focus(false) if self.has_focus.is_some() => {
                self.has_focus = Some(false);
                self.input.let_go_of_everything();
                self.interrupt("The window lost the keyboard.");
            }
            Signal::PadLost => {
                self.input.lose_pad();
                self.interrupt("The gamepad was unplugged.");
            }
            Signal::PadChosen(family) => self.input.set_pad_family(family),
            Signal::GpuLost => self.interrupt("The graphics driver was reset."),
            Signal::Heard(hum) => self.hear(hum),
            Signal::MicrophoneLost => self.lose_the_microphone(),
            Signal::Released(control) => self.release(control),
            Signal::Pointer(at) => {
                self.input.point(at);
                let is_open = self.is_building();
                self.bench().point(at, is_open);
                self.in_voyage(|voyage| voyage.point(at));
                self.in_viewer(|viewer| viewer.point(at));
            }
            Signal::Wheel(notches) => self.turn_wheel(notches),
            Signal::Typed(character) => {
                self.in_workshop(|workshop| workshop.type_in(character));
                self.in_voyage(|voyage| voyage.type_in(character));
            }
            Signal::Focus(false) => {}
            // A pad reports to every program, and is then being used in another.
            _ if self.has_lost_focus() => {}
            Signal::Pressed(control) => {
                self.input.press(control);
                self.press(control);
            }
            Signal::Tilted(stick, raw) => {
                if let Some(step) = self.input.tilt(stick, raw).filter(|_| self.awaited().is_none())
                {
                    self.press_in_a_list(Press::Action(step));
                }
            }
        }
    }

    /// Whether the player has gone to another window.
    pub fn has_lost_focus(&self) -> bool {
        self.has_focus == Some(false)
    }

    /// Whether the pointer is aiming the ship.
    pub fn aims_by_pointer(&self) -> bool {
        self.is_at_the_helm() && !self.has_lost_focus() && self.input.aiming_pointer().is_some()
    }

    fn press(&mut self, control: Control) {
        if let Some(action) = self.awaited() {
            self.rebind(action, control);
        } else if self.input.keymap().has(Action::Meters, control) {
            self.options.performance ^= true;
        } else if self.is_watching() {
            self.press_in_viewer(control);
        } else if self.is_at_the_helm() {
            self.press_in_flight(control);
        } else {
            self.press_in_a_list(Press::Control(control));
        }
    }

    fn press_in_flight(&mut self, control: Control) {
        let (keymap, binding) = (self.input.keymap(), self.input.chord_or_press(control));
        let place = if self.stage == Stage::Run { Place::InRun } else { Place::InSkirmish };
        let leads_back = keymap.meaning(binding, &[Action::TestFlight, Action::Panel]).is_some();
        match keymap.meaning_in(place, binding) {
            Some(Action::Pause) => self.open(Page::Pause(None)),
            Some(Action::NextTarget) => self.requests.push(Request::NextTarget),
            Some(action) => {
                self.requests.extend(self.singing.press(action, self.input.device()));
                self.voyage.summon(action);
            }
            None if self.stage == Stage::Trial && leads_back => self.open_workshop(None),
            None => {}
        }
    }

    fn press_in_a_list(&mut self, press: Press) {
        use Action::*;
        if self.voyage.is_open() {
            self.voyage.press(press);
        } else if !self.menus.is_empty() {
            let actions = [MenuUp, MenuDown, MenuLess, MenuMore, Choose, Back, Pause];
            let Some(action) = press.meaning(self.input.keymap(), &actions) else { return };
            // The key that closes a menu must not go on to fire a gun.
            if let Press::Control(control) = press {
                self.input.release(control);
            }
            self.use_menu(if action == Pause { Back } else { action });
        } else if self.stage == Stage::Tournament {
            self.press_in_tourney(press);
        } else if self.stage == Stage::Workshop {
            self.refit.as_mut().unwrap_or(&mut self.workshop).press(press, &self.input);
            self.heed_workshop();
        }
    }

    fn release(&mut self, control: Control) {
        self.input.release(control);
        if self.input.keymap().has(Action::NoteLayer, control) {
            self.requests.extend(self.singing.let_go());
        }
        if self.is_building() {
            self.refit.as_mut().unwrap_or(&mut self.workshop).release(control, self.input.keymap());
        }
        self.in_voyage(|voyage| voyage.release(control));
        self.viewer.release(control);
    }

    fn turn_wheel(&mut self, notches: f32) {
        if self.voyage.is_open() {
            self.voyage.turn_wheel(notches);
        } else if self.menus.is_empty() && self.stage != Stage::Tournament {
            self.in_viewer(|viewer| viewer.turn_wheel(notches));
            self.in_workshop(|workshop| workshop.turn_wheel(notches));
        } else if notches.abs() >= 0.5 && self.awaited().is_none() {
            self.press_in_a_list(Press::Action(if notches > 0.0 {
                Action::MenuUp
            } else {
                Action::MenuDown
            }));
        }
    }

    pub(super) fn in_workshop(&mut self, deed: impl FnOnce(&mut Workshop)) {
        if self.is_building() {
            deed(self.bench());
        }
    }

    fn interrupt(&mut self, reason: &'static str) {
        self.bench().let_go();
        if self.is_at_the_helm() {
            self.open(Page::Pause(Some(reason)));
        }
    }
}

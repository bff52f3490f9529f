//! Passes input, time, the game's events and drawing on to the screens.

use egui::Ui;
use hullsong_game::Event;
use hullsong_sound::{PitchReading, Sound};

use super::{Interface, World, routes};
use crate::{
    Control, InputEvent, Request,
    input::{Action, PadEvent, PadId, Press},
    screens::menu::Menu,
    singing::MicrophoneState,
    stack::{Context, Route, Shared, Stack, Transition},
    widgets::{Venue, set_pointer_moved},
};

impl Interface {
    /// Takes in what a device reports.
    pub fn feed(&mut self, event: InputEvent, world: World) {
        let has_lost_focus = self.has_lost_focus();
        let is_press = matches!(
            event,
            InputEvent::Pressed(_)
                | InputEvent::OnPad(_, PadEvent::Pressed(..) | PadEvent::Tilted(..))
        );
        let Shared { input, controllers, options, .. } = &mut self.shared;
        let pad_press =
            if is_press && has_lost_focus { None } else { controllers.feed(event, options) };
        match event {
            InputEvent::OnPad(..) => self.press_on_pad(pad_press, world),
            InputEvent::Pressed(Control::Pad(_)) | InputEvent::Tilted(..)
                if self.is_pad_event_taken => {}
            InputEvent::Layout(key, character) => input.learn_layout(key, character),
            InputEvent::PadChosen(family) => input.set_pad_family(family),
            InputEvent::Pointer(position) => input.move_pointer(position),
            // A pad reports to every program, so without the focus it is being used in another.
            InputEvent::Pressed(_) | InputEvent::Tilted(..) if has_lost_focus => {}
            InputEvent::Pressed(control) => self.press(control, world),
            InputEvent::Tilted(stick, raw) => {
                if let Some(step) = input.tilt(stick, raw).filter(|_| !self.is_flight_on_top()) {
                    self.direction_repeat.start();
                    self.dispatch(world, |_, cx| cx.send(step));
                }
            }
            InputEvent::Released(control) => {
                input.release(control);
                self.dispatch(world, |stack, cx| stack.top_mut().release(control, cx));
            }
            InputEvent::Focus(true) => self.has_focus = Some(true),
            InputEvent::Focus(false) if self.has_focus.is_none() => {}
            InputEvent::Focus(false) => {
                self.has_focus = Some(false);
                input.release_all();
                self.interrupt("The window lost the keyboard.", world);
            }
            InputEvent::PadLost => {
                input.lose_pad();
                // A match tells whose pad it was.
                if !self.is_match_on_top() {
                    self.interrupt("The gamepad was unplugged.", world);
                }
            }
            InputEvent::GpuLost => self.interrupt("The graphics driver was reset.", world),
            InputEvent::Heard(reading) => self.hear(reading),
            InputEvent::MicrophoneLost => self.lose_microphone(),
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f32, world: World) {
        self.is_pad_event_taken = false;
        if !self.is_match_on_top() {
            self.shared.controllers.forget_taps();
        }
        let is_listening = self.wants_microphone(world.view);
        self.shared.singing.set_listening(is_listening);
        self.shared.singing.age(seconds);
        self.shared.messages.update(seconds);
        self.repeat_directions(seconds, world);
        self.dispatch(world, |stack, cx| stack.top_mut().update(seconds, cx));
    }

    /// Repeats held directions on a screen. One that was held in flight, before the screen opened,
    /// does not repeat.
    fn repeat_directions(&mut self, seconds: f32, world: World) {
        let mut held = self.shared.input.held_directions();
        let repeats_sideways = self.stack.top().repeats_sideways();
        held.retain(|action| {
            repeats_sideways || matches!(action, Action::MenuUp | Action::MenuDown)
        });
        let is_held =
            !held.is_empty() && !self.is_flight_on_top() && !self.stack.top().hears_each_pad();
        for _ in 0..self.direction_repeat.update(is_held, seconds) {
            self.dispatch(world, |_, cx| held.iter().for_each(|&action| cx.send(action)));
        }
    }

    /// Takes in the `events` of one tick. `world` is the game just after that tick.
    pub fn observe(&mut self, events: &[Event], world: World) {
        self.dispatch(world, |stack, cx| {
            for event in events {
                stack.stage_screen_mut().observe(event, cx);
            }
        });
    }

    /// Draws the screens over the whole of `ui`, and answers the pointer.
    pub fn show(&mut self, ui: &mut Ui, world: World) {
        set_pointer_moved(ui, self.shared.input.take_pointer_motion());
        self.shared.hud_cover = Default::default();
        self.dispatch(world, |stack, cx| stack.show(ui, cx));
        if self.shared.options.performance && !self.is_showing_error() {
            self.performance.show(ui, world.view);
        }
    }

    /// Lends a [`Context`] to `call`, and then applies the transitions that were asked for.
    pub(super) fn dispatch(&mut self, world: World, call: impl FnOnce(&mut Stack, &mut Context)) {
        let stage = self.stage();
        let was_flight_on_top = self.is_flight_on_top();
        let heard_each_pad = self.stack.top().hears_each_pad();
        self.shared.messages.venue = self.venue();
        let cx = &mut self.shared.context(world, stage);
        call(&mut self.stack, cx);
        apply_transitions(&mut self.stack, cx);

        let has_changed_listener =
            stage != self.stage() || heard_each_pad != self.stack.top().hears_each_pad();
        let input = &mut self.shared.input;
        input.configure(&self.shared.options);
        if has_changed_listener {
            input.release_all();
        } else if !was_flight_on_top {
            // The press that closes a screen must not go on to fire a gun.
            input.forget_taps();
            if self.is_flight_on_top() {
                self.shared.input.release_triggers();
            }
        }
    }

    pub(super) fn venue(&self) -> Venue {
        match (self.is_flight_on_top(), self.stage().is_flown()) {
            (true, _) => Venue::Flight,
            (false, true) => Venue::OverFlight,
            (false, false) => Venue::Elsewhere,
        }
    }

    fn press(&mut self, control: Control, world: World) {
        self.shared.input.press(control);
        if !self.is_flight_on_top() && !self.shared.input.held_directions().is_empty() {
            self.direction_repeat.start();
        }
        let is_rebinding = self.stack.top_as().is_some_and(Menu::is_rebinding);
        let is_typing = self.wants_text() && matches!(control, Control::Key(_));
        if self.shared.input.is_bound(Action::Performance, control) && !is_rebinding && !is_typing {
            self.shared.options.performance ^= true;
        } else {
            self.dispatch(world, |stack, cx| stack.top_mut().press(Press::Control(control), cx));
        }
    }

    fn press_on_pad(&mut self, press: Option<(PadId, Press)>, world: World) {
        self.is_pad_event_taken = self.stack.top().hears_each_pad();
        if let Some((pad, press)) = press {
            self.dispatch(world, |stack, cx| stack.top_mut().press_on_pad(pad, press, cx));
        }
    }

    /// Pauses a flight, because the player cannot steer or cannot see.
    fn interrupt(&mut self, reason: &'static str, world: World) {
        self.stack.top_mut().cancel_gestures();
        if self.is_flight_on_top() || self.is_match_on_top() {
            self.dispatch(world, |_, cx| cx.open(Route::Pause(Some(reason))));
        }
    }

    fn hear(&mut self, reading: PitchReading) {
        let Some(song) = self.shared.singing.hear(reading) else { return };
        if self.shows_pitch_meter() {
            self.shared.requests.push(Request::Play(Sound::Song));
        } else if self.is_flight_on_top() {
            self.shared.requests.push(Request::Sing(song));
        }
    }

    /// The microphone option stays on, so that singing resumes when the microphone is back.
    fn lose_microphone(&mut self) {
        if self.shared.singing.microphone() == MicrophoneState::Open && !self.shows_pitch_meter() {
            self.warn("No microphone answers. The keys and the pad still sing.");
        }
        self.shared.singing.lose_microphone();
    }
}

/// Applies the transitions in order, each followed by those that it asks for in turn.
fn apply_transitions(stack: &mut Stack, cx: &mut Context) {
    for transition in cx.take_transitions() {
        match transition {
            Transition::Open(route) => routes::open(route, stack, cx),
            Transition::Call(call) => call(stack, cx),
        }
        cx.stage = stack.stage();
        apply_transitions(stack, cx);
    }
}

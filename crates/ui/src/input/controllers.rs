//! The keyboard and each pad apart from one another, for when several people play.

use std::collections::BTreeMap;

use super::{Control, Input, InputEvent, PadEvent, PadId, Press};
use crate::Options;

/// Something that one person plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Controller {
    /// The keyboard and the mouse.
    Keyboard,
    Pad(PadId),
}

/// What is held and tilted on each controller. A pad is here from its first event until it is unplugged.
#[derive(Default)]
pub(crate) struct Controllers(BTreeMap<Controller, Input>);

impl Controllers {
    pub(crate) fn get(&self, controller: Controller) -> Option<&Input> {
        self.0.get(&controller)
    }

    fn input_of(&mut self, controller: Controller, options: &Options) -> &mut Input {
        let input = self.0.entry(controller).or_default();
        input.configure(options);
        input
    }

    /// Takes in an `event`. If it is a press or a flick on one pad, returns that pad and the press.
    pub(crate) fn feed(&mut self, event: InputEvent, options: &Options) -> Option<(PadId, Press)> {
        use Controller::Keyboard;
        match event {
            InputEvent::OnPad(pad, event) => {
                return Some((pad, self.feed_pad(pad, event, options)?));
            }
            InputEvent::Pressed(control @ (Control::Key(_) | Control::Mouse(_))) => {
                self.input_of(Keyboard, options).press(control);
            }
            InputEvent::Released(control) => self.input_of(Keyboard, options).release(control),
            InputEvent::Pointer(position) => {
                self.input_of(Keyboard, options).move_pointer(position)
            }
            InputEvent::Layout(key, character) => {
                self.input_of(Keyboard, options).learn_layout(key, character);
            }
            InputEvent::Focus(false) => self.0.values_mut().for_each(Input::release_all),
            InputEvent::Pressed(Control::Pad(_))
            | InputEvent::Tilted(..)
            | InputEvent::PadChosen(_)
            | InputEvent::PadLost
            | InputEvent::Heard(_)
            | InputEvent::MicrophoneLost
            | InputEvent::GpuLost
            | InputEvent::Focus(true) => {}
        }
        None
    }

    fn feed_pad(&mut self, pad: PadId, event: PadEvent, options: &Options) -> Option<Press> {
        let input = self.input_of(Controller::Pad(pad), options);
        match event {
            PadEvent::Pressed(button, family) => {
                input.set_pad_family(family);
                input.press(button.into());
                return Some(Press::Control(button.into()));
            }
            PadEvent::Tilted(stick, raw) => return input.tilt(stick, raw).map(Press::Action),
            PadEvent::Released(button) => input.release(button.into()),
            PadEvent::Lost => _ = self.0.remove(&Controller::Pad(pad)),
        }
        None
    }

    pub(crate) fn forget_taps(&mut self) {
        self.0.values_mut().for_each(Input::forget_taps);
    }
}

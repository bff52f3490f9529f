//! Gamepads, through gilrs.

mod layout;
mod rumble;
mod selector;
#[cfg(test)]
mod tests;

use std::time::Duration;

use gilrs::{
    Filter, GamepadId, Gilrs, GilrsBuilder,
    ev::filter::axis_dpad_to_button,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder},
};
use hullsong_ui::{InputEvent, PadId};

use self::{
    layout::{PadModel, TRIGGER_PRESSED, TRIGGER_RELEASED},
    rumble::Rumble,
    selector::{EachPad, PadSelector},
};

pub(crate) struct Pads {
    /// `None` if this system cannot read pads, which is treated like having none.
    gilrs: Option<Gilrs>,
    selector: PadSelector<GamepadId>,
    each_pad: EachPad,
    /// The active pad's rumble motors, if it has any.
    motors: Option<Effect>,
    rumble: Rumble,
}

/// Opens gilrs without its default filters, which would add a second dead zone and drop the last
/// steps of a stick's slow return.
fn connect() -> Result<Gilrs, String> {
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED)
        .build()
        .map_err(|error| error.to_string())
}

/// For `doctor`: describes each pad that is plugged in.
pub(crate) fn diagnose() -> Result<String, String> {
    let gilrs = connect().map_err(|error| format!("pads cannot be read here: {error}"))?;
    let describe =
        |(_, pad): (_, gilrs::Gamepad)| PadModel::of(pad).describe(pad.name(), pad.uuid());
    let pads: Vec<_> = gilrs.gamepads().map(describe).collect();
    if pads.is_empty() {
        return Err("none is plugged in. The game needs none, and takes one at any time".into());
    }
    Ok(pads.join("; "))
}

impl Pads {
    pub(crate) fn open() -> Self {
        let gilrs = connect().inspect_err(|error| log::info!("no pads: {error}")).ok();
        Self {
            gilrs,
            selector: PadSelector::default(),
            each_pad: EachPad::default(),
            motors: None,
            rumble: Rumble::default(),
        }
    }

    /// What the pads have done since the last call.
    pub(crate) fn poll(&mut self) -> Vec<InputEvent> {
        let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
        let mut events = Vec::new();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            events.push(event);
        }
        // Events come pad by pad. Sorting by time puts a real pad ahead of Steam Input's copy of it.
        events.sort_by_key(|event| event.time);

        let before = self.selector.active();
        let mut inputs = Vec::new();
        for event in events {
            let model = PadModel::of(gilrs.gamepad(event.id));
            inputs.extend(self.each_pad.handle_event(PadId(event.id.into()), model, event.event));
            inputs.extend(self.selector.handle_event(event.id, model, event.event, event.time));
        }
        let active = self.selector.active();
        if active != before || inputs.contains(&InputEvent::PadLost) {
            self.motors = active.and_then(|pad| start_motors(gilrs, pad));
        }
        inputs
    }

    /// Lets `elapsed` pass, and adds a `jolt` from 0 to 1 to the rumble.
    pub(crate) fn rumble(&mut self, jolt: f32, elapsed: Duration) {
        self.rumble.advance(jolt, elapsed);
        if let Some(motors) = &self.motors {
            motors.set_gain(self.rumble.gain()).ok();
        }
    }

    pub(crate) fn stop_rumble(&mut self) {
        self.rumble = Rumble::default();
        self.rumble(0.0, Duration::ZERO);
    }
}

/// Starts both motors of `pad` at zero gain. They never stop, so rumbling only sets the gain.
fn start_motors(gilrs: &mut Gilrs, pad: GamepadId) -> Option<Effect> {
    let mut builder = EffectBuilder::new();
    let magnitude = u16::MAX;
    for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
        builder.add_effect(BaseEffect { kind, ..Default::default() });
    }
    let effect = builder.gamepads(&[pad]).gain(0.0).finish(gilrs).ok()?;
    effect.play().ok().map(|()| effect)
}

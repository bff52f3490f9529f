//! Gamepads, through gilrs.

mod chooser;
mod layout;
mod rumble;
#[cfg(test)]
mod tests;

use std::time::Duration;

use gilrs::{
    Filter, GamepadId, Gilrs, GilrsBuilder,
    ev::filter::axis_dpad_to_button,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder},
};
use hullsong_ui::Signal;

use self::{
    chooser::Chooser,
    layout::{Model, TRIGGER_PRESSED, TRIGGER_RELEASED},
    rumble::Rumble,
};

pub(crate) struct Pads {
    /// Nothing where there is no way to read pads, which is as normal as having none.
    gilrs: Option<Gilrs>,
    chooser: Chooser<GamepadId>,
    /// Those of the pad in hand, if it has any.
    motors: Option<Effect>,
    rumble: Rumble,
}

/// The default filters would add a second dead zone, and drop the last steps of a slow return.
fn connect() -> Result<Gilrs, String> {
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED)
        .build()
        .map_err(|error| error.to_string())
}

/// For `doctor`.
pub(crate) fn check() -> Result<String, String> {
    let gilrs = connect().map_err(|error| format!("pads cannot be read here: {error}"))?;
    let describe = |(_, pad): (_, gilrs::Gamepad)| Model::of(pad).describe(pad.name(), pad.uuid());
    let pads: Vec<_> = gilrs.gamepads().map(describe).collect();
    if pads.is_empty() {
        return Err("none is plugged in. The game needs none, and takes one at any time".into());
    }
    Ok(pads.join("; "))
}

impl Pads {
    pub(crate) fn open() -> Self {
        let gilrs = connect().inspect_err(|error| log::info!("no pads: {error}")).ok();
        Self { gilrs, chooser: Chooser::default(), motors: None, rumble: Rumble::default() }
    }

    /// What the pad in hand has done since the last time.
    pub(crate) fn poll(&mut self) -> Vec<Signal> {
        let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
        let mut events = Vec::new();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            events.push(event);
        }
        // They come pad by pad. In order of time, a real pad is ahead of Steam Input's copy of it.
        events.sort_by_key(|event| event.time);

        let before = self.chooser.in_hand();
        let mut signals = Vec::new();
        for event in events {
            let model = Model::of(gilrs.gamepad(event.id));
            signals.extend(self.chooser.take_in(event.id, model, event.event, event.time));
        }
        let in_hand = self.chooser.in_hand();
        if in_hand != before || signals.contains(&Signal::PadLost) {
            self.motors = in_hand.and_then(|pad| motors(gilrs, pad));
        }
        signals
    }

    /// `jolt` is from 0 to 1.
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

/// Both motors, running for good at no strength.
fn motors(gilrs: &mut Gilrs, pad: GamepadId) -> Option<Effect> {
    let mut builder = EffectBuilder::new();
    let magnitude = u16::MAX;
    for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
        builder.add_effect(BaseEffect { kind, ..Default::default() });
    }
    let effect = builder.gamepads(&[pad]).gain(0.0).finish(gilrs).ok()?;
    effect.play().ok().map(|()| effect)
}

//! The inputs and outputs of a draft's parts, and how a list shows them.

use egui::Color32;
use hullsong_editor::{Draft, PartId, PortRef};
use hullsong_ship::{InputDefault, Port, Setting, SignalValue};

use super::{circuit::Circuit, port_row::PortRow};
use crate::{
    input::Action,
    text::{counted, quoted},
    theme,
    widgets::{Prompter, cycle},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Input,
    Output,
}

/// One input or output of one part.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PartPort {
    pub(super) part: PartId,
    pub(super) side: Side,
    pub(super) port: &'static Port,
}

pub(super) fn ports_of(draft: &Draft, part: PartId, side: Side) -> Vec<PartPort> {
    let Some(placed) = draft.part(part) else { return Vec::new() };
    let machines = &placed.prototype().machines;
    let on_part = |port| PartPort { part, side, port };
    match side {
        Side::Input => machines.inputs().map(on_part).collect(),
        Side::Output => machines.outputs().map(on_part).collect(),
    }
}

/// A part's inputs, and then its outputs.
pub(super) fn all_ports_of(draft: &Draft, part: PartId) -> Vec<PartPort> {
    [Side::Input, Side::Output].map(|side| ports_of(draft, part, side)).concat()
}

/// The name that the builder gave a part, or else that of its kind.
pub(crate) fn part_name(draft: &Draft, part: PartId) -> &str {
    draft.part(part).map_or("That part", |part| part.own_name().unwrap_or(&part.prototype().name))
}

/// The control that the core's output of this `name` follows, if that is one key or button.
fn control_of(name: &str) -> Option<Action> {
    Some(match name {
        "trigger1" => Action::Trigger1,
        "trigger2" => Action::Trigger2,
        "button1" => Action::Button1,
        "button2" => Action::Button2,
        "button3" => Action::Button3,
        "button4" => Action::Button4,
        "forward" => Action::Forward,
        _ => return None,
    })
}

/// The core's output of this `name`, with the player's own key for it.
fn with_key(name: &str, prompter: Prompter) -> String {
    let binding = control_of(name).and_then(|control| prompter.binding_of(control));
    binding.map_or(name.into(), |binding| format!("{name} ({})", prompter.input.name_of(binding)))
}

impl PartPort {
    /// The editor's name for this port.
    pub(super) fn id(self) -> PortRef {
        PortRef { part: self.part, port: self.port.name }
    }

    /// The inputs whose wires are plugged into this port. For a wired input, that is itself.
    pub(super) fn wired_inputs(self, draft: &Draft) -> Vec<PortRef> {
        let is_attached = |&[from, to]: &[PortRef; 2]| match self.side {
            Side::Input => to == self.id(),
            Side::Output => from == self.id(),
        };
        draft.wires().filter(is_attached).map(|[_, to]| to).collect()
    }

    /// What an input reads while it has no wire, if that can be set.
    pub(super) fn setting(self, draft: &Draft) -> Option<Setting> {
        let own = draft.part(self.part)?.setting(self.port.name);
        own.filter(|_| self.side == Side::Input).cloned().or(match self.port.default {
            InputDefault::Number(number) => Some(Setting::Number(number)),
            InputDefault::Choice(names, preset) => {
                Some(Setting::Name(names[usize::from(preset)].into()))
            }
            InputDefault::Nothing
            | InputDefault::On
            | InputDefault::Pilot(_)
            | InputDefault::FlightComputer => None,
        })
    }

    /// The setting so many `steps` on: another name, or another round number.
    pub(super) fn stepped_setting(self, draft: &Draft, steps: i32) -> Option<Setting> {
        match (self.setting(draft)?, self.port.default) {
            (Setting::Name(name), InputDefault::Choice(names, _)) => {
                Some(Setting::Name(cycle(names, &name.to_lowercase(), steps).into()))
            }
            (Setting::Name(_), _) => None,
            (Setting::Number(number), _) => Some(Setting::Number(step_number(number, steps))),
        }
    }

    /// The port's type, name and live value, and under them what it is joined to.
    pub(super) fn row(
        self,
        draft: &Draft,
        circuit: Option<&Circuit>,
        prompter: Prompter,
    ) -> PortRow {
        let Port { name, signal, .. } = *self.port;
        let value = circuit.and_then(|circuit| circuit.value(self.id(), self.side));
        PortRow {
            signal,
            name,
            control: control_of(name)
                .filter(|_| self.side == Side::Output && Some(self.part) == draft.core()),
            value: value.map(format_value).unwrap_or_default(),
            detail: match self.side {
                Side::Input => self.describe_source(draft, prompter),
                Side::Output => self.describe_targets(draft),
            },
        }
    }

    pub(super) fn description(self) -> String {
        let Port { name, signal, about, .. } = *self.port;
        quoted(&format!("{name}, a {}: {about}", signal.name()))
    }

    /// Where an input gets its value. The colour sets the builder's own work apart from defaults.
    fn describe_source(self, draft: &Draft, prompter: Prompter) -> (String, Color32) {
        if let Some(from) = draft.source_of(self.id()) {
            let port = if Some(from.part) == draft.core() {
                with_key(from.port, prompter)
            } else {
                from.port.into()
            };
            return (format!("from {}: {port}", part_name(draft, from.part)), theme::LIME);
        }
        if let Some(setting) = self.setting(draft) {
            return (format!("set to {setting}"), theme::ACCENT);
        }
        let text = match self.port.default {
            InputDefault::Pilot(output) => format!("default: {}", with_key(output, prompter)),
            InputDefault::FlightComputer => "default: flight computer".into(),
            InputDefault::On => "default: on".into(),
            InputDefault::Nothing | InputDefault::Number(_) | InputDefault::Choice(..) => {
                "no wire".into()
            }
        };
        (text, theme::DIM)
    }

    fn describe_targets(self, draft: &Draft) -> (String, Color32) {
        match self.wired_inputs(draft)[..] {
            [] => ("no wire".into(), theme::DIM),
            [to] => (format!("to {}: {}", part_name(draft, to.part), to.port), theme::LIME),
            ref inputs => (format!("to {}", counted(inputs.len(), "input")), theme::LIME),
        }
    }
}

/// Steps by 0.1 up to 2, by 1 up to 20, and by 5 beyond.
fn step_number(number: f32, steps: i32) -> f32 {
    let tenths = (f64::from(number) * 10.0).round();
    let step = match (tenths + f64::from(steps)).abs() {
        ..=20.0 => 1.0,
        ..=200.0 => 10.0,
        _ => 50.0,
    };
    (((tenths / step).round() + f64::from(steps)) * step / 10.0) as f32
}

/// A signal's value, with about three digits to a number.
pub(super) fn format_value(value: SignalValue) -> String {
    let short = |number: f32| match number.abs() {
        ..0.005 => "0".into(),
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        ..1e6 => format!("{number:.0}"),
        _ => format!("{number:.1e}"),
    };
    match value {
        SignalValue::Switch(is_on) => if is_on { "on" } else { "off" }.into(),
        SignalValue::Number(number) => short(number),
        SignalValue::Vector(vector) => format!("{}, {}", short(vector.x), short(vector.y)),
    }
}

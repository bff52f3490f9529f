//! Typed signals, and the ports that give and take them.

use glam::Vec2;

use crate::Setting;

/// The limit on a signal's magnitude, so that no sum or product of two signals can overflow.
pub const MAX_SIGNAL: f32 = 1e9;

/// What a wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignalType {
    /// On or off.
    Switch,
    /// One number.
    Number,
    /// Two numbers: to starboard, and toward the nose.
    Vector,
}

impl SignalType {
    /// The type's name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::Number => "number",
            Self::Vector => "vector",
        }
    }
}

/// The value on a port at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "there is one for each SignalType")]
pub enum SignalValue {
    Switch(bool),
    Number(f32),
    Vector(Vec2),
}

/// What an input reads while the builder has given it no wire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputDefault {
    /// The input reads off, or zero.
    Nothing,
    /// The input reads on.
    On,
    /// The input reads the core's output of this name.
    Pilot(&'static str),
    /// The flight computer decides the input's value.
    FlightComputer,
    /// The input reads the part's setting of the same name, or else this number.
    Number(f32),
    /// The input picks one of these names by its index. It reads the part's setting of the same
    /// name, or else this index.
    Choice(&'static [&'static str], u8),
}

/// A named, typed input or output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Port {
    /// The port's name in ship files.
    pub name: &'static str,
    /// The type of signal that the port carries.
    pub signal: SignalType,
    /// A few words for players on what the port means, with its unit.
    pub about: &'static str,
    /// An input's default. An output has [`InputDefault::Nothing`].
    pub default: InputDefault,
}

impl Port {
    pub(crate) const fn new(name: &'static str, signal: SignalType, about: &'static str) -> Self {
        Self { name, signal, about, default: InputDefault::Nothing }
    }

    pub(crate) const fn or(self, default: InputDefault) -> Self {
        Self { default, ..self }
    }

    /// If this input cannot take a wire from `output`, a message that says why and what would help.
    pub fn type_mismatch(&self, output: &Self) -> Option<String> {
        use SignalType::{Number, Switch, Vector};
        let remedy = match (output.signal, self.signal) {
            (Switch, Switch) | (Number, Number) | (Vector, Vector) => return None,
            (Switch, Number) => "a Select",
            (Number, Switch) => "a Compare",
            (Number, Vector) => "a Join",
            (Vector, Number) => "a Split",
            (Switch, Vector) => "a Select and a Join",
            (Vector, Switch) => "a Split and a Compare",
        };
        let from = output.name;
        let gives = output.signal.name();
        let to = self.name;
        let takes = self.signal.name();
        Some(format!("`{from}` gives a {gives}, but `{to}` takes a {takes}; put {remedy} between"))
    }

    /// The number that this input reads without a setting, or `None` if it takes no setting.
    pub fn default_number(&self) -> Option<f32> {
        match self.default {
            InputDefault::Number(number) => Some(number),
            InputDefault::Choice(_, index) => Some(index.into()),
            InputDefault::Nothing
            | InputDefault::On
            | InputDefault::Pilot(_)
            | InputDefault::FlightComputer => None,
        }
    }

    /// The number that a setting of this input stands for. The error is a message for the player.
    pub fn parse_setting(&self, setting: &Setting) -> Result<f32, String> {
        let name = self.name;
        match (self.default, setting) {
            (InputDefault::Number(_), &Setting::Number(number)) if number.abs() <= MAX_SIGNAL => {
                Ok(number)
            }
            (InputDefault::Number(_), _) => Err(format!("`{name}` must be a number within ±10^9")),
            (InputDefault::Choice(names, _), _) => {
                let is_meant = |known: &&str| matches!(setting, Setting::Name(given) if given.eq_ignore_ascii_case(known));
                let index = names.iter().position(is_meant).map(|index| index as f32);
                index.ok_or_else(|| format!("`{name}` must be one of: {}", names.join(", ")))
            }
            (
                InputDefault::Nothing
                | InputDefault::On
                | InputDefault::Pilot(_)
                | InputDefault::FlightComputer,
                _,
            ) => Err(format!("`{name}` takes a wire, and has no setting")),
        }
    }
}

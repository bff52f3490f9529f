//! Typed signals, and the ports that give and take them.

use glam::Vec2;

use crate::Setting;

/// No signal is larger than this either way, so that no sum or product of two can overflow.
pub const LARGEST_SIGNAL: f32 = 1e9;

/// What a wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignalType {
    /// On or off.
    Switch,
    /// One number.
    Number,
    /// Two: to starboard, and toward the nose.
    Vector,
}

impl SignalType {
    /// The name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::Number => "number",
            Self::Vector => "vector",
        }
    }
}

/// What a port reads at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "there is one for each SignalType")]
pub enum Reading {
    Switch(bool),
    Number(f32),
    Vector(Vec2),
}

/// What an input reads while the builder has given it no wire.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unwired {
    /// Off, or zero.
    Nothing,
    /// On.
    On,
    /// The core's output of this name.
    Pilot(&'static str),
    /// Whatever the flight computer decides.
    FlightComputer,
    /// The part's setting of the same name, or else this number.
    Number(f32),
    /// The same, for a number that picks one of these names, counting from 0.
    Choice(&'static [&'static str], u8),
}

/// A named, typed input or output.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port {
    /// Its name in files.
    pub name: &'static str,
    /// What it carries.
    pub signal: SignalType,
    /// A few words on what it means, with its unit.
    pub about: &'static str,
    /// An input's default. An output has [`Unwired::Nothing`].
    pub unwired: Unwired,
}

impl Port {
    pub(crate) const fn new(name: &'static str, signal: SignalType, about: &'static str) -> Self {
        Self { name, signal, about, unwired: Unwired::Nothing }
    }

    pub(crate) const fn or(self, unwired: Unwired) -> Self {
        Self { unwired, ..self }
    }

    /// Why this input cannot take a wire from `output`, and what would help.
    pub fn objection_to(&self, output: &Self) -> Option<String> {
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
        let (from, gives) = (output.name, output.signal.name());
        let (to, takes) = (self.name, self.signal.name());
        Some(format!("`{from}` gives a {gives}, but `{to}` takes a {takes}; put {remedy} between"))
    }

    /// The number that this input reads when it has no setting, if it can take one.
    pub fn preset(&self) -> Option<f32> {
        match self.unwired {
            Unwired::Number(number) => Some(number),
            Unwired::Choice(_, index) => Some(index.into()),
            _ => None,
        }
    }

    /// The number that a setting of this input stands for, or why it is none.
    pub fn number_for(&self, setting: &Setting) -> Result<f32, String> {
        let name = self.name;
        match (self.unwired, setting) {
            (Unwired::Number(_), &Setting::Number(number)) if number.abs() <= LARGEST_SIGNAL => {
                Ok(number)
            }
            (Unwired::Number(_), _) => Err(format!("`{name}` must be a number within ±10^9")),
            (Unwired::Choice(names, _), _) => {
                let is_meant = |known| matches!(setting, Setting::Name(given) if given == known);
                let index = names.iter().position(is_meant).map(|index| index as f32);
                index.ok_or_else(|| format!("`{name}` must be one of: {}", names.join(", ")))
            }
            _ => Err(format!("`{name}` takes a wire, and has no setting")),
        }
    }
}

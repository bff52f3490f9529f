//! The named, typed inputs and outputs of each machine.

use crate::Machines;

/// What a wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SignalType {
    Switch,
    Number,
    Vector,
}

impl SignalType {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::Number => "number",
            Self::Vector => "vector",
        }
    }
}

pub(crate) type Port = (&'static str, SignalType);

use SignalType::{Number, Switch, Vector};

const CONTROL_OUTPUTS: &[Port] = &[
    ("move", Vector),
    ("turn", Number),
    ("aim", Vector),
    ("lead", Vector),
    ("trigger1", Switch),
    ("trigger2", Switch),
    ("button1", Switch),
    ("button2", Switch),
    ("button3", Switch),
    ("button4", Switch),
];
const ROCKET_INPUTS: &[Port] = &[("throttle", Number), ("on", Switch)];
const ROCKET_OUTPUTS: &[Port] = &[("thrust", Number), ("temperature", Number)];
const GUN_INPUTS: &[Port] = &[("fire", Switch), ("aim", Vector), ("lead", Vector)];

/// A part's inputs.
pub(crate) fn inputs(machines: &Machines) -> impl Iterator<Item = Port> + Clone {
    let lists = [machines.rocket.map(|_| ROCKET_INPUTS), machines.gun.map(|_| GUN_INPUTS)];
    lists.into_iter().flatten().flatten().copied()
}

/// A part's outputs, in the order of their slots on the signal board.
pub(crate) fn outputs(machines: &Machines) -> impl Iterator<Item = Port> + Clone {
    let lists =
        [machines.control.map(|_| CONTROL_OUTPUTS), machines.rocket.map(|_| ROCKET_OUTPUTS)];
    lists.into_iter().flatten().flatten().copied()
}

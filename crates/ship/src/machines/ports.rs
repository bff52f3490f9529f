//! The ports of each machine. The code that runs a machine takes them in the order of these lists.

use crate::{
    How,
    InputDefault::{self, Choice, FlightComputer, On, Pilot},
    Logic, Port, Sensor,
    SignalType::{Number, Switch, Vector},
    VeilKind, What, Who,
    autopilot::AutopilotMode,
    logic::TimerMode,
    surroundings::TargetFilter,
};

/// A machine that has ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Machine {
    Control,
    Drone,
    Rocket,
    Gun { on_second_trigger: bool },
    Decoupler,
    Detonator,
    Autopilot,
    Mixer,
    Sensor(Sensor),
    Logic(Logic),
    PointDefence,
    Veil(VeilKind),
    Choir,
}

/// The largest number of inputs that any machine has.
pub(crate) const MAX_INPUTS: usize = 7;

const fn switch(name: &'static str, about: &'static str) -> Port {
    Port::new(name, Switch, about)
}

const fn number(name: &'static str, about: &'static str) -> Port {
    Port::new(name, Number, about)
}

const fn vector(name: &'static str, about: &'static str) -> Port {
    Port::new(name, Vector, about)
}

const fn setting(name: &'static str, default: f32, about: &'static str) -> Port {
    number(name, about).or(InputDefault::Number(default))
}

const fn target(default: TargetFilter) -> Port {
    number("target", "What it looks for. With `anything`, enemies come before hulks")
        .or(Choice(TargetFilter::NAMES, default as u8))
}

const MOVE: Port = vector("move", "Where to go, at most 1 long");
const TURN: Port = number("turn", "From −1 (clockwise) to 1");
const AIM: Port = vector("aim", "The point to shoot at, in metres from the centre of mass");
const LEAD: Port = vector("lead", "How fast that point moves, in m/s");
const FIRE: Port = switch("fire", "Fires while this is on");
const RAISE: Port = switch("raise", "Goes up whenever it can, while this is on");
const PILOTS_MOVE: Port = MOVE.or(Pilot("move"));
const PILOTS_TURN: Port = TURN.or(Pilot("turn"));

macro_rules! ports {
    ($($port:expr),* $(,)?) => { const { &[$($port),*] } };
}

impl Machine {
    pub(crate) fn inputs(self) -> &'static [Port] {
        match self {
            Self::Control => ports![PILOTS_MOVE, PILOTS_TURN],
            Self::Drone => ports![MOVE, TURN],
            Self::Rocket => ports![
                switch("on", "Burns while this is on").or(FlightComputer),
                number("throttle", "From 0 to 1").or(FlightComputer),
                setting("gimbal", 0.0, "Swings the push, from −1 (clockwise) to 1"),
            ],
            Self::Gun { on_second_trigger: false } => {
                ports![FIRE.or(Pilot("trigger1")), AIM.or(Pilot("aim")), LEAD.or(Pilot("lead"))]
            }
            Self::Gun { on_second_trigger: true } => {
                ports![FIRE.or(Pilot("trigger2")), AIM.or(Pilot("aim")), LEAD.or(Pilot("lead"))]
            }
            Self::Decoupler => {
                ports![switch("release", "Lets go when this turns on").or(Pilot("button1"))]
            }
            Self::Detonator => ports![switch("detonate", "Blows up when this turns on")],
            Self::Autopilot => ports![
                switch("on", "While this is off, `move` and `turn` pass straight through").or(On),
                number("mode", "Stop; stop and face the target; fly into it; or circle it")
                    .or(Choice(AutopilotMode::NAMES, AutopilotMode::Chase as u8)),
                target(TargetFilter::Anything),
                setting("speed", 60.0, "How fast it chases or orbits, in m/s"),
                setting("radius", 25.0, "Of the orbit, in metres"),
                PILOTS_MOVE,
                PILOTS_TURN,
            ],
            Self::Mixer => ports![
                PILOTS_TURN,
                number("throttle", "From −1 (astern) to 1").or(Pilot("forward")),
            ],
            Self::Sensor(Sensor::Proximity) => {
                ports![
                    setting("range", 60.0, "How near counts as near, in metres"),
                    target(TargetFilter::Enemies)
                ]
            }
            Self::Sensor(Sensor::Enemy) => ports![target(TargetFilter::Enemies)],
            Self::PointDefence => {
                ports![switch("on", "Shoots missiles and mines down while this is on").or(On)]
            }
            Self::Veil(VeilKind::Cloak) => ports![RAISE.or(Pilot("button2"))],
            Self::Veil(VeilKind::Phase) => ports![RAISE.or(Pilot("button3"))],
            Self::Choir => ports![
                switch("sing", "Sings whenever it can, while this is on").or(Pilot("button4")),
                number("who", "The first note").or(Choice(Who::NAMES, Who::Me as u8)),
                number("what", "The second").or(Choice(What::NAMES, What::Weapons as u8)),
                number("how", "The third").or(Choice(How::NAMES, How::Surge as u8)),
            ],
            Self::Sensor(Sensor::Motion | Sensor::Stores | Sensor::Heat | Sensor::Damage) => &[],
            Self::Logic(logic) => logic.inputs(),
        }
    }

    pub(crate) fn outputs(self) -> &'static [Port] {
        match self {
            Self::Control => ports![
                MOVE,
                number("forward", "The part of `move` along the nose, from −1 to 1"),
                TURN,
                AIM,
                LEAD,
                switch("trigger1", "The lasers' trigger"),
                switch("trigger2", "The cannons' trigger"),
                switch("button1", "The first spare button"),
                switch("button2", "The second spare button"),
                switch("button3", "The third spare button"),
                switch("button4", "The fourth spare button"),
            ],
            Self::Drone => ports![switch("free", "On once it has left the ship")],
            Self::Rocket => ports![
                number("thrust", "Its push, in kilonewtons"),
                number("temperature", "In kelvin above its surroundings"),
            ],
            Self::Gun { .. }
            | Self::Decoupler
            | Self::Detonator
            | Self::PointDefence
            | Self::Veil(_)
            | Self::Choir => &[],
            Self::Autopilot => ports![MOVE, TURN],
            Self::Mixer => ports![
                number("port", "For a thruster to port that pushes forward"),
                number("starboard", "For a thruster to starboard that pushes forward"),
                number("port_back", "For a thruster to port that pushes backward"),
                number("starboard_back", "For a thruster to starboard that pushes backward"),
            ],
            Self::Sensor(sensor) => sensor.outputs(),
            Self::Logic(logic) => logic.outputs(),
        }
    }

    /// How many numbers the machine remembers from tick to tick, besides its outputs.
    pub(crate) fn memory(self) -> usize {
        match self {
            Self::Logic(logic) => logic.memory(),
            Self::Control
            | Self::Drone
            | Self::Rocket
            | Self::Gun { .. }
            | Self::Decoupler
            | Self::Detonator
            | Self::Autopilot
            | Self::Mixer
            | Self::Sensor(_)
            | Self::PointDefence
            | Self::Veil(_)
            | Self::Choir => 0,
        }
    }

    /// Whether the machine reads the sightings of other ships, which cost a search to find.
    pub(crate) fn needs_sightings(self) -> bool {
        match self {
            Self::Autopilot | Self::Sensor(Sensor::Proximity | Sensor::Enemy) => true,
            Self::Sensor(Sensor::Motion | Sensor::Stores | Sensor::Heat | Sensor::Damage)
            | Self::Control
            | Self::Drone
            | Self::Rocket
            | Self::Gun { .. }
            | Self::Decoupler
            | Self::Detonator
            | Self::Mixer
            | Self::Logic(_)
            | Self::PointDefence
            | Self::Veil(_)
            | Self::Choir => false,
        }
    }
}

impl Sensor {
    fn outputs(self) -> &'static [Port] {
        match self {
            Self::Proximity => ports![switch("near", "On while a target is within `range`")],
            Self::Enemy => ports![
                switch("found", "On while a target is in sight"),
                number("bearing", "In degrees anticlockwise from the nose"),
                number("range", "In metres"),
                AIM,
                LEAD,
            ],
            Self::Motion => ports![
                number("speed", "In m/s"),
                number("spin", "In degrees a second, anticlockwise"),
                vector("velocity", "In m/s, along the ship's own axes"),
            ],
            Self::Stores => ports![
                number("fuel", "From 0 (empty) to 1"),
                number("ammo", "From 0 (empty) to 1"),
                number("electricity", "From 0 (empty) to 1"),
            ],
            Self::Heat => {
                ports![number("heat", "Of the hottest part it touches, which melts at 1")]
            }
            Self::Damage => ports![
                number("damage", "The share of the ship's health that is gone, from 0 to 1"),
                switch("hit", "On for a tick whenever that grows"),
            ],
        }
    }
}

impl Logic {
    fn memory(self) -> usize {
        match self {
            Self::Pid => 3,
            Self::Timer => 1,
            Self::And
            | Self::Or
            | Self::Not
            | Self::Compare
            | Self::Sum
            | Self::Multiply
            | Self::Select
            | Self::Constant
            | Self::Latch
            | Self::Split
            | Self::Join => 0,
        }
    }

    fn inputs(self) -> &'static [Port] {
        const A: &str = "The first of the two";
        const B: &str = "The second of the two";
        match self {
            Self::And | Self::Or => ports![switch("a", A), switch("b", B)],
            Self::Not => ports![switch("in", "The switch to turn over")],
            Self::Compare | Self::Sum => ports![setting("a", 0.0, A), setting("b", 0.0, B)],
            Self::Multiply => ports![setting("a", 1.0, A), setting("b", 1.0, B)],
            Self::Select => ports![
                switch("when", "Picks one of the two numbers"),
                setting("then", 1.0, "Given while `when` is on"),
                setting("else", 0.0, "Given while `when` is off"),
            ],
            Self::Constant => ports![setting("value", 1.0, "The number to give")],
            Self::Timer => ports![
                switch("run", "Starts it").or(On),
                setting("seconds", 1.0, "How long it counts"),
                number("mode", "Come on late; stay on late; or go on and off by turns")
                    .or(Choice(TimerMode::NAMES, TimerMode::Delay as u8)),
            ],
            Self::Latch => ports![
                switch("set", "Turns it on"),
                switch("reset", "Turns it off, even against `set`"),
            ],
            Self::Pid => ports![
                setting("measured", 0.0, "What there is"),
                setting("wanted", 0.0, "What there should be"),
                setting("p", 1.0, "Gain on the gap between the two"),
                setting("i", 0.0, "Gain on that gap, summed over time"),
                setting("d", 0.0, "Gain on how fast the gap changes"),
                setting("limit", 1.0, "The most that it gives either way"),
            ],
            Self::Split => ports![vector("in", "The vector to take apart")],
            Self::Join => {
                ports![setting("x", 0.0, "To starboard"), setting("y", 0.0, "Toward the nose")]
            }
        }
    }

    fn outputs(self) -> &'static [Port] {
        match self {
            Self::And => ports![switch("out", "On while both are")],
            Self::Or => ports![switch("out", "On while either is")],
            Self::Not => ports![switch("out", "On while `in` is off")],
            Self::Compare => ports![
                switch("above", "On while `a` is more than `b`"),
                switch("below", "On while `a` is less than `b`"),
            ],
            Self::Sum => ports![number("out", "a + b"), number("difference", "a − b")],
            Self::Multiply => ports![number("out", "a × b")],
            Self::Select => ports![number("out", "The number that is picked")],
            Self::Constant => ports![number("out", "Its value")],
            Self::Timer => ports![switch("out", "As `mode` says")],
            Self::Latch => ports![
                switch("out", "On from a `set` until a `reset`"),
                switch("clear", "On while `out` is off"),
            ],
            Self::Pid => ports![number("out", "The push that closes the gap")],
            Self::Split => ports![
                number("x", "To starboard"),
                number("y", "Toward the nose"),
                number("length", "Of the whole vector"),
            ],
            Self::Join => ports![vector("out", "The two as one vector")],
        }
    }
}

//! The behaviours that a prototype can carry, and their figures.

mod defences;
mod shots;
mod sockets;
mod supply;

use hullsong_economy::{Amount, Supplies};
use serde::Deserialize;

pub(crate) use self::sockets::{MOST_INPUTS, Machine};
pub use self::{
    defences::{Harvest, Mirror, PointDefence, Ram, Repair, Shield, Veil, Veiling},
    shots::{Beam, Explosive, Shell, Shot, Style},
    supply::{Generator, Press},
};
use crate::{Fault, Logic, Port, Sensor, number};

/// A machine for crossing the galaxy. A run says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the parts of the same names describe them")]
pub enum Drive {
    Ftl,
    Capsule,
    Chronocapsule,
    Jump,
    Stretch,
    Teleporter,
    Catcher,
}

/// The machines of one prototype: at most one of each.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Machines {
    /// The ship lives while this part does.
    pub core: bool,
    /// Puts the pilot's controls on outputs. A ship whose core has none is a hulk.
    pub control: Option<Control>,
    /// Pushes.
    pub rocket: Option<Rocket>,
    /// Takes the ship to another star.
    pub drive: Option<Drive>,
    /// Turns the ship.
    pub wheel: Option<Wheel>,
    /// Shoots.
    pub gun: Option<Gun>,
    /// Adds this much to what the ship can hold.
    pub store: Option<Supplies>,
    /// Holds this much cargo.
    #[serde(deserialize_with = "number::not_negative")]
    pub hold_kg: f32,
    /// Gives this much a second for nothing, up to a quarter of capacity.
    pub trickle: Option<Supplies>,
    /// Makes electricity from fuel.
    pub generator: Option<Generator>,
    /// Makes ammo from fuel.
    pub press: Option<Press>,
    /// Makes research points.
    pub lab: bool,
    /// Blows up when destroyed.
    pub explosive: Option<Explosive>,
    /// Destroys the part on a signal, which sets off its explosive.
    pub detonator: bool,
    /// Gives up the part on a signal, and shoves away what it held.
    pub decoupler: Option<Decoupler>,
    /// Keeps a piece that has broken off alive, and flies it.
    pub drone: Option<Drone>,
    /// Works out a `move` and a `turn`.
    pub autopilot: bool,
    /// Shares a turn and a throttle among four thrusters.
    pub mixer: bool,
    /// Measures something.
    pub sensor: Option<Sensor>,
    /// Computes something.
    pub logic: Option<Logic>,
    /// Makes a collision worse for the other ship.
    pub ram: Option<Ram>,
    /// Throws beams back.
    pub mirror: Option<Mirror>,
    /// Stops shots short of the hull.
    pub shield: Option<Shield>,
    /// Mends the ship in flight.
    pub repair: Option<Repair>,
    /// Shoots shells down.
    pub point_defence: Option<PointDefence>,
    /// Takes the ship out of sight, or out of harm's way.
    pub veil: Option<Veil>,
    /// Lets the ship see farther.
    pub radar: Option<Radar>,
    /// Plays the three notes of a song.
    pub choir: bool,
}

impl Machines {
    /// The names of the machines that are there, as files spell them.
    pub fn names(&self) -> Vec<&'static str> {
        let all = [
            ("core", self.core),
            ("control", self.control.is_some()),
            ("rocket", self.rocket.is_some()),
            ("gun", self.gun.is_some()),
            ("store", self.store.is_some()),
            ("trickle", self.trickle.is_some()),
            ("generator", self.generator.is_some()),
            ("explosive", self.explosive.is_some()),
            ("detonator", self.detonator),
            ("decoupler", self.decoupler.is_some()),
            ("drone", self.drone.is_some()),
            ("autopilot", self.autopilot),
            ("mixer", self.mixer),
            ("sensor", self.sensor.is_some()),
            ("logic", self.logic.is_some()),
            ("ram", self.ram.is_some()),
            ("mirror", self.mirror.is_some()),
            ("shield", self.shield.is_some()),
            ("repair", self.repair.is_some()),
            ("wheel", self.wheel.is_some()),
            ("press", self.press.is_some()),
            ("point_defence", self.point_defence.is_some()),
            ("veil", self.veil.is_some()),
            ("radar", self.radar.is_some()),
            ("lab", self.lab),
            ("drive", self.drive.is_some()),
            ("choir", self.choir),
        ];
        all.into_iter().filter_map(|(name, there)| there.then_some(name)).collect()
    }

    /// The inputs of them all.
    pub fn inputs(&self) -> impl Iterator<Item = &'static Port> + Clone + use<> {
        self.with_ports().flat_map(Machine::inputs)
    }

    /// The outputs of them all.
    pub fn outputs(&self) -> impl Iterator<Item = &'static Port> + Clone + use<> {
        self.with_ports().flat_map(Machine::outputs)
    }

    pub(crate) fn with_ports(&self) -> impl Iterator<Item = Machine> + Clone + use<> {
        let all = [
            self.control.map(|_| Machine::Control),
            self.drone.map(|_| Machine::Drone),
            self.rocket.map(|_| Machine::Rocket),
            self.gun.map(|gun| Machine::Gun { on_second_trigger: gun.trigger == 2 }),
            self.decoupler.map(|_| Machine::Decoupler),
            self.detonator.then_some(Machine::Detonator),
            self.autopilot.then_some(Machine::Autopilot),
            self.mixer.then_some(Machine::Mixer),
            self.sensor.map(Machine::Sensor),
            self.logic.map(Machine::Logic),
            self.point_defence.map(|_| Machine::PointDefence),
            self.veil.map(|it| Machine::Veil(it.does)),
            self.choir.then_some(Machine::Choir),
        ];
        all.into_iter().flatten()
    }

    pub(crate) fn check(&self) -> Result<(), Fault> {
        let cause = match self.gun {
            _ if self.control.is_some() && !self.core => "only a core can carry `control`".into(),
            _ if self.drone.is_some() && self.core => "a core cannot carry `drone`".into(),
            _ if self.veil.is_some() && self.point_defence.is_some() => {
                "a part cannot carry both `veil` and `point_defence`".into()
            }
            Some(gun) if gun.reach_ps > 12.0 => "`reach_ps` must be at most 12".into(),
            Some(gun) if !(1..=2).contains(&gun.trigger) => "`trigger` must be 1 or 2".into(),
            _ => match shared_name(self.inputs()).or(shared_name(self.outputs())) {
                Some(name) => format!("two of these machines have a port called `{name}`"),
                None => return Ok(()),
            },
        };
        Err(Fault::at("machines", cause))
    }
}

fn shared_name(ports: impl Iterator<Item = &'static Port> + Clone) -> Option<&'static str> {
    let mut names = ports.clone().map(|port| port.name);
    names.find(|&name| ports.clone().filter(|port| port.name == name).count() > 1)
}

/// The control machine, with the little push that lets a bare core crawl.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Control {
    #[serde(deserialize_with = "number::positive")]
    pub(crate) crawl_n: f32,
    #[serde(deserialize_with = "number::positive")]
    pub(crate) gyro_nm: f32,
}

/// A drone core.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Drone {
    /// Its own little push, like a core's.
    pub crawl: Control,
    /// Once free, it needs one of these each second: the first that its stores hold.
    pub upkeep: Supplies,
}

/// A joint that lets go.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Decoupler {
    /// How fast the two sides part.
    #[serde(deserialize_with = "number::up_to::<400, _>")]
    pub shove_m_s: f32,
}

/// An engine.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rocket {
    /// Its push at full throttle.
    #[serde(deserialize_with = "number::positive")]
    pub thrust_n: f32,
    /// What it burns at full throttle.
    pub fuel_per_s: Amount,
    /// How fast it heats itself at full throttle.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mw: f32,
    /// How far its `gimbal` input can swing the push to each side.
    #[serde(default = "usual_gimbal_deg", deserialize_with = "number::up_to::<90, _>")]
    pub gimbal_deg: f32,
    /// The share of its push that the flight computer can swing to either side.
    #[serde(default, deserialize_with = "number::up_to::<1, _>")]
    pub vectoring: f32,
}

fn usual_gimbal_deg() -> f32 {
    15.0
}

/// A weapon.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Gun {
    /// The trigger of its default wire: 1 or 2.
    pub trigger: u8,
    /// From one shot to the next.
    #[serde(deserialize_with = "number::positive")]
    pub cooldown_s: f32,
    /// How far it reaches, in player ships.
    #[serde(deserialize_with = "number::positive")]
    pub reach_ps: f32,
    /// How far it swivels to each side of its facing.
    #[serde(deserialize_with = "number::up_to::<180, _>")]
    pub swivel_deg: f32,
    /// How fast it swivels, if not at once. It holds its fire until it bears.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub slew_deg_s: f32,
    /// What a shot uses.
    #[serde(default)]
    pub cost: Supplies,
    /// The heat that a shot leaves in the gun.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
    /// It fires only while no other gun of the ship can.
    #[serde(default)]
    pub last_resort: bool,
    /// Each shot throws the ship this hard the way that it goes.
    #[serde(default, deserialize_with = "number::up_to::<100_000, _>")]
    pub lunge_kns: f32,
    /// How it looks and sounds, if not as a laser or a cannon does.
    #[serde(default)]
    pub style: Style,
    /// What comes out.
    pub shot: Shot,
}

/// A reaction wheel, which turns the ship and burns nothing.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wheel {
    /// Its twist, either way.
    #[serde(deserialize_with = "number::positive")]
    pub torque_nm: f32,
}

/// A radar.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Radar {
    /// How far the ship's sensors see with it, through any cloak.
    #[serde(deserialize_with = "number::from_one_to::<60, _>")]
    pub range_ps: f32,
}

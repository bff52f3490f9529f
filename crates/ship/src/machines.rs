//! The machines that a prototype can carry, and their stats.
//!
//! Each function that must consider every machine takes [`Machines`] apart without `..`, so that
//! the compiler points to it when a machine is added.

mod defences;
mod ports;
mod shots;
mod supply;

use hullsong_economy::{Amount, Supplies};
use serde::Deserialize;

pub(crate) use self::ports::{MAX_INPUTS, Machine};
pub use self::{
    defences::{Harvest, Mirror, PointDefence, Ram, Repair, Shield, Veil, VeilKind},
    shots::{Beam, Burst, Explosive, Fan, Shell, Shot, ShotStyle},
    supply::{Generator, Press},
};
use crate::{DataError, Logic, Port, Sensor, What, number};

/// A machine for crossing the galaxy. The rules of travel give each drive its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
pub struct Machines {
    /// The ship lives while this part does.
    pub core: bool,
    /// Puts the pilot's controls on outputs. A ship whose core has none is a hulk.
    pub control: Option<Control>,
    /// Pushes the ship, for fuel.
    pub rocket: Option<Rocket>,
    /// Takes the ship to another star.
    pub drive: Option<Drive>,
    /// Turns the ship.
    pub wheel: Option<Wheel>,
    /// Fires beams or shells.
    pub gun: Option<Gun>,
    /// Adds this much to what the ship can hold.
    pub store: Option<Supplies>,
    /// Holds this much cargo.
    #[serde(deserialize_with = "number::not_negative")]
    pub hold_kg: f32,
    /// Gives this much a second for free, up to a quarter of the ship's capacity.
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
    /// Destroys the part on a signal, and shoves away what it held.
    pub decoupler: Option<Decoupler>,
    /// Keeps a piece that has broken off alive, and flies it.
    pub drone: Option<Drone>,
    /// Computes a `move` and a `turn` that chase, orbit or face a target.
    pub autopilot: bool,
    /// Shares a turn and a throttle among four thrusters.
    pub mixer: bool,
    /// Puts a measurement of the ship or its surroundings on outputs.
    pub sensor: Option<Sensor>,
    /// Computes outputs from inputs.
    pub logic: Option<Logic>,
    /// Makes a collision worse for the other ship.
    pub ram: Option<Ram>,
    /// Throws beams back.
    pub mirror: Option<Mirror>,
    /// Stops shots short of the hull.
    pub shield: Option<Shield>,
    /// Repairs the ship in flight.
    pub repair: Option<Repair>,
    /// Shoots missiles and mines down.
    pub point_defence: Option<PointDefence>,
    /// Cloaks the ship, or puts it out of phase.
    pub veil: Option<Veil>,
    /// Lets the ship see farther.
    pub radar: Option<Radar>,
    /// Plays the three notes of a song.
    pub choir: bool,
}

/// A field of [`Machines`], which says whether its machine is there.
trait IsPresent {
    fn is_present(&self) -> bool;
}

impl IsPresent for bool {
    fn is_present(&self) -> bool {
        *self
    }
}

impl IsPresent for f32 {
    fn is_present(&self) -> bool {
        *self > 0.0
    }
}

impl<T> IsPresent for Option<T> {
    fn is_present(&self) -> bool {
        self.is_some()
    }
}

impl Machines {
    /// The names of the machines that are present, as part files spell them.
    pub fn names(&self) -> Vec<&'static str> {
        macro_rules! presence {
            ($($field:ident)*) => {{
                let Self { $($field),* } = self;
                [$((stringify!($field), $field.is_present())),*]
            }};
        }
        let all = presence!(
            core control rocket gun store trickle generator explosive detonator decoupler drone
            autopilot mixer sensor logic ram mirror shield repair wheel press point_defence veil
            radar lab drive choir hold_kg
        );
        all.into_iter().filter_map(|(name, is_present)| is_present.then_some(name)).collect()
    }

    /// The category of parts that a song must name in order to affect a part with these machines.
    pub fn song_category(&self) -> What {
        #[rustfmt::skip]
        let Self {
            core, gun, point_defence, detonator, rocket, wheel, store, trickle, generator, press,
            shield, repair, veil,
            // On their own, these leave a part in the hull's category.
            control: _, drive: _, hold_kg: _, lab: _, explosive: _, decoupler: _, drone: _,
            autopilot: _, mixer: _, sensor: _, logic: _, ram: _, mirror: _, radar: _, choir: _,
        } = self;
        let supplies =
            store.is_some() || trickle.is_some() || generator.is_some() || press.is_some();
        let defends = shield.is_some() || repair.is_some() || veil.is_some();
        if *core {
            What::Hull
        } else if gun.is_some() || point_defence.is_some() || *detonator {
            What::Weapons
        } else if rocket.is_some() || wheel.is_some() {
            What::Engines
        } else if supplies || defends {
            What::Stores
        } else {
            What::Hull
        }
    }

    /// Whether any of these machines does work that loads the ship's core.
    pub(crate) fn draws_on_core(&self) -> bool {
        #[rustfmt::skip]
        let Self {
            core, gun, rocket, wheel, generator, press, shield, repair, point_defence, veil, choir,
            // These are passive, or too slight to count.
            control: _, drive: _, store: _, hold_kg: _, trickle: _, lab: _, explosive: _,
            detonator: _, decoupler: _, drone: _, autopilot: _, mixer: _, sensor: _, logic: _,
            ram: _, mirror: _, radar: _,
        } = self;
        let working: [&dyn IsPresent; _] =
            [gun, rocket, wheel, generator, press, shield, repair, point_defence, veil, choir];
        !core && working.iter().any(|machine| machine.is_present())
    }

    /// The input ports of all these machines.
    pub fn inputs(&self) -> impl Iterator<Item = &'static Port> + Clone + use<> {
        self.with_ports().flat_map(Machine::inputs)
    }

    /// The output ports of all these machines.
    pub fn outputs(&self) -> impl Iterator<Item = &'static Port> + Clone + use<> {
        self.with_ports().flat_map(Machine::outputs)
    }

    /// The machines that have ports. Their order is that of their slots in a saved ship's signals.
    pub(crate) fn with_ports(&self) -> impl Iterator<Item = Machine> + Clone + use<> {
        #[rustfmt::skip]
        let Self {
            control, drone, rocket, gun, decoupler, detonator, autopilot, mixer, sensor, logic,
            point_defence, veil, choir,
            // These have no ports.
            core: _, drive: _, wheel: _, store: _, hold_kg: _, trickle: _, generator: _, press: _,
            lab: _, explosive: _, ram: _, mirror: _, shield: _, repair: _, radar: _,
        } = self;
        let all = [
            control.map(|_| Machine::Control),
            drone.map(|_| Machine::Drone),
            rocket.map(|_| Machine::Rocket),
            gun.map(|gun| Machine::Gun { on_second_trigger: gun.trigger == 2 }),
            decoupler.map(|_| Machine::Decoupler),
            detonator.then_some(Machine::Detonator),
            autopilot.then_some(Machine::Autopilot),
            mixer.then_some(Machine::Mixer),
            sensor.map(Machine::Sensor),
            logic.map(Machine::Logic),
            point_defence.map(|_| Machine::PointDefence),
            veil.map(|veil| Machine::Veil(veil.kind)),
            choir.then_some(Machine::Choir),
        ];
        all.into_iter().flatten()
    }

    /// Checks that these machines can share one part.
    pub(crate) fn check(&self) -> Result<(), DataError> {
        let gun_error = |key, cause| DataError::at(key, cause).under("gun").under("machines");
        let cause = if self.control.is_some() && !self.core {
            "only a core can carry `control`".into()
        } else if self.drone.is_some() && self.core {
            "a core cannot carry `drone`".into()
        } else if self.veil.is_some() && self.point_defence.is_some() {
            "a part cannot carry both `veil` and `point_defence`".into()
        } else if self.gun.is_some_and(|gun| gun.reach_ps > 12.0) {
            return Err(gun_error("reach_ps", "`reach_ps` must be at most 12"));
        } else if self.gun.is_some_and(|gun| !(1..=2).contains(&gun.trigger)) {
            return Err(gun_error("trigger", "`trigger` must be 1 or 2"));
        } else if let Some(name) = shared_name(self.inputs()).or(shared_name(self.outputs())) {
            format!("two of these machines have a port called `{name}`")
        } else {
            return Ok(());
        };
        Err(DataError::at("machines", cause))
    }
}

fn shared_name(ports: impl Iterator<Item = &'static Port> + Clone) -> Option<&'static str> {
    let mut names = ports.clone().map(|port| port.name);
    names.find(|&name| ports.clone().filter(|port| port.name == name).count() > 1)
}

/// The control machine, with the weak thrust and torque that let a bare core crawl.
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
pub struct Drone {
    /// The drone core's own weak thrust and torque.
    pub crawl: Control,
    /// The cost of each second of free flight. The drone pays in only one resource: the first of
    /// these that its stores hold enough of.
    pub upkeep: Supplies,
}

/// A joint that lets go on a signal.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decoupler {
    /// The speed at which the two sides separate.
    #[serde(deserialize_with = "number::up_to::<400, _>")]
    pub shove_m_s: f32,
}

/// A rocket engine.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rocket {
    /// The thrust at full throttle.
    #[serde(deserialize_with = "number::positive")]
    pub thrust_n: f32,
    /// The fuel burnt at full throttle.
    pub fuel_per_s: Amount,
    /// The heat that the rocket puts into its own part at full throttle.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mw: f32,
    /// How far the `gimbal` input can swing the thrust to each side.
    #[serde(default = "default_gimbal_deg", deserialize_with = "number::up_to::<90, _>")]
    pub gimbal_deg: f32,
    /// The share of the thrust that the flight computer can direct to either side.
    #[serde(default, deserialize_with = "number::up_to::<1, _>")]
    pub vectoring: f32,
}

fn default_gimbal_deg() -> f32 {
    15.0
}

/// A weapon.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    /// The trigger that fires the gun while its `fire` input has no wire: 1 or 2.
    pub trigger: u8,
    /// The time from one shot to the next.
    #[serde(deserialize_with = "number::positive")]
    pub cooldown_s: f32,
    /// The gun's range, in PS.
    #[serde(deserialize_with = "number::positive")]
    pub reach_ps: f32,
    /// The range from which the ace fights with the gun, in PS.
    #[serde(default = "default_stand_off_ps", deserialize_with = "number::from_one_to::<12, _>")]
    pub stand_off_ps: f32,
    /// Whether the gun is a turret, which fires over its own ship and so needs no lane.
    #[serde(default)]
    pub turret: bool,
    /// How far the gun swivels to each side of its facing.
    #[serde(deserialize_with = "number::up_to::<180, _>")]
    pub swivel_deg: f32,
    /// How fast the gun swivels, or zero for instantly. It holds its fire until it is on target.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub slew_deg_s: f32,
    /// The supplies that one shot uses.
    #[serde(default)]
    pub cost: Supplies,
    /// The heat that a shot leaves in the gun.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
    /// Whether the gun fires only while no other gun of the ship can.
    #[serde(default)]
    pub last_resort: bool,
    /// The impulse with which each shot throws the ship forward along the line of fire.
    #[serde(default, deserialize_with = "number::up_to::<100_000, _>")]
    pub lunge_kns: f32,
    /// Whether each shot is a fan of several.
    pub fan: Option<Fan>,
    /// Whether the gun fires from a charge that runs out.
    pub burst: Option<Burst>,
    /// How the gun's shots look and sound.
    #[serde(default)]
    pub style: ShotStyle,
    /// What the gun fires.
    pub shot: Shot,
}

fn default_stand_off_ps() -> f32 {
    4.0
}

impl Gun {
    /// Whether the gun needs no lane. A core's last resort needs none, so no ship is ever unarmed.
    pub fn fires_over_hull(&self) -> bool {
        self.turret || self.last_resort
    }

    /// The mean time from one shot to the next while the trigger is held.
    pub fn sustained_cooldown_s(&self) -> f32 {
        let recharge_s = self.burst.map(|burst| burst.recharge_s / f32::from(burst.shots.get()));
        self.cooldown_s.max(recharge_s.unwrap_or(0.0))
    }

    /// The damage that the gun does in a second to the parts that it hits, without blast and heat.
    pub fn damage_per_s(&self) -> f32 {
        let damage = match self.shot {
            Shot::Beam(beam) => beam.damage,
            // A bubble's real damage depends on the target, so its blast stands in for that.
            Shot::Shell(shell) if shell.bubble => shell.blast.damage,
            Shot::Shell(shell) => shell.damage,
        };
        let shots = f32::from(self.fan.unwrap_or(Fan::SINGLE).shots.get());
        damage * (shots / self.sustained_cooldown_s())
    }

    /// Whether the gun must be aimed ahead of a moving target.
    pub fn needs_leading(&self) -> bool {
        matches!(self.shot, Shot::Shell(_)) && !self.is_guided()
    }

    /// Whether the gun fires missiles, which steer themselves.
    pub fn is_guided(&self) -> bool {
        matches!(self.shot, Shot::Shell(shell) if shell.homing_deg_s > 0.0)
    }
}

/// A reaction wheel, which turns the ship and burns nothing.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wheel {
    /// The torque that the wheel gives in either direction.
    #[serde(deserialize_with = "number::positive")]
    pub torque_nm: f32,
}

/// A radar.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Radar {
    /// How far the radar lets the ship's sensors see, even through a cloak.
    #[serde(deserialize_with = "number::from_one_to::<60, _>")]
    pub range_ps: f32,
}

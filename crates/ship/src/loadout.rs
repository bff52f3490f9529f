//! What a ship's parts can do where they are placed: lanes, neighbours and the load on the core.

use serde::Deserialize;

use crate::{Gun, Lanes, Machines, Modifier, Rocket, Shot, number};

/// The figures of the rules for placing parts: the `[layout]` table of `building.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayoutRules {
    /// The clear cells that a thruster needs behind it, and a radiator beside it.
    pub lane_cells: u8,
    /// The share of its thrust that a blocked thruster gives.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub blocked_thrust: f32,
    /// How many of a part's neighbours can boost it.
    pub max_boosts: usize,
    /// A working part whose file gives no `load` has one for each so many Pixels of its price.
    #[serde(deserialize_with = "number::positive")]
    pub(crate) pixels_per_load: f32,
    /// The capacity of a core that costs 100 Pixels and whose file gives none. It grows with the
    /// square root of the price.
    #[serde(deserialize_with = "number::positive")]
    pub(crate) default_load_capacity: f32,
}

impl Default for LayoutRules {
    /// Rules under which only the lanes of guns matter.
    fn default() -> Self {
        Self {
            lane_cells: 0,
            blocked_thrust: 1.0,
            max_boosts: 0,
            pixels_per_load: f32::MAX,
            default_load_capacity: 1e6,
        }
    }
}

/// What a part does for the parts that it touches.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    /// The neighbours that gain.
    #[serde(rename = "of")]
    pub target: BoostTarget,
    /// The change to their stats.
    #[serde(rename = "by")]
    pub modifier: Modifier,
}

/// The machines that a [`Boost`] can apply to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoostTarget {
    /// Guns that fire beams.
    Beam,
    /// Guns that fire shells.
    Shell,
    /// Thrusters and engines.
    Rocket,
}

impl BoostTarget {
    /// Whether a part with these `machines` gains from the boost. A core's own gun never does.
    pub fn includes(self, machines: &Machines) -> bool {
        let shot = machines.gun.filter(|gun| !gun.last_resort).map(|gun| gun.shot);
        match self {
            Self::Beam => matches!(shot, Some(Shot::Beam(_))),
            Self::Shell => matches!(shot, Some(Shot::Shell(_))),
            Self::Rocket => machines.rocket.is_some(),
        }
    }
}

/// One of a ship's guns, with its neighbours and the core's load applied.
#[derive(Clone, Copy, Debug)]
pub struct MountedGun {
    /// The index of the gun's part.
    pub part: usize,
    /// The gun's stats as it fires.
    pub gun: Gun,
    /// Whether the gun's own ship is straight ahead of it.
    pub is_blocked: bool,
}

/// The load on a ship's core, and the stats of its guns and rockets. It changes whenever the ship
/// loses or regains a part.
#[derive(Clone, Debug, Default)]
pub struct Loadout {
    load: u32,
    capacity: u32,
    /// These two are indexed like the circuit's guns and rockets.
    pub(crate) guns: Vec<MountedGun>,
    pub(crate) rockets: Vec<Rocket>,
    /// The factor on the heat that each part sheds to space.
    pub(crate) cooling: Vec<f32>,
    has_ram: bool,
    has_choir: bool,
    has_rocket: bool,
}

impl Loadout {
    pub(crate) fn of(lanes: Lanes) -> Self {
        let Lanes { layout, health } = lanes;
        let parts = layout.parts();
        let live = parts.iter().zip(health).filter(|&(_, &health)| health > 0.0);
        let prototypes = || live.clone().map(|(part, _)| part.prototype());
        let capacity = layout.control_part().map(|part| parts[part].prototype().load_capacity);
        let mut loadout = Self {
            load: prototypes().map(|part| part.load()).sum(),
            has_ram: prototypes().any(|part| part.machines.ram.is_some()),
            has_rocket: layout.circuit().rockets.iter().any(|rocket| health[rocket.part] > 0.0),
            has_choir: layout.circuit().choirs.iter().any(|choir| health[choir.part] > 0.0),
            capacity: capacity.unwrap_or(0.0).round() as u32,
            ..Self::default()
        };
        let efficiency = loadout.efficiency();

        for wired in &layout.circuit().guns {
            let mut gun = wired.gun;
            for modifier in boosts_of(wired.part, lanes) {
                modifier.apply_to_gun(&mut gun);
            }
            if efficiency < 1.0 && !gun.last_resort {
                overloaded(efficiency, gun.shot).apply_to_gun(&mut gun);
            }
            let ahead = parts[wired.part].forward();
            let is_blocked = lanes.obstacle_to_fire(wired.part, ahead).is_some();
            loadout.guns.push(MountedGun { part: wired.part, gun, is_blocked });
        }
        for wired in &layout.circuit().rockets {
            let mut rocket = wired.rocket;
            for modifier in boosts_of(wired.part, lanes).chain([scaled_by(efficiency)]) {
                modifier.apply_to_rocket(&mut rocket);
            }
            if lanes.obstacle_to_exhaust(wired.part).is_some() {
                rocket.thrust_n *= layout.rules().blocked_thrust;
            }
            loadout.rockets.push(rocket);
        }
        loadout.cooling = layout.conductors().cooling.clone();
        for &part in &layout.conductors().radiators {
            let radiation = parts[part].prototype().thermal.radiation;
            loadout.cooling[part] *= 1.0 + radiation * lanes.open_share(&parts[part]);
        }
        loadout
    }

    /// The load that the ship's remaining parts put on its core.
    pub fn load(&self) -> u32 {
        self.load
    }

    /// The load that the core, or a drone's core, can carry.
    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    /// The share of their power that the ship's parts give: 1, or capacity ÷ load if that is less.
    pub fn efficiency(&self) -> f32 {
        // A body with no core has nothing running, so there is nothing to slow down.
        if self.capacity == 0 { 1.0 } else { (self.capacity as f32 / self.load as f32).min(1.0) }
    }

    /// Whether the ship has a ram left.
    pub fn has_ram(&self) -> bool {
        self.has_ram
    }

    /// Whether the ship has a thruster or an engine left.
    pub fn has_rocket(&self) -> bool {
        self.has_rocket
    }

    /// Whether the ship has a choir left.
    pub fn has_choir(&self) -> bool {
        self.has_choir
    }

    /// Every gun that the ship was built with, in the order of its parts.
    pub fn guns(&self) -> &[MountedGun] {
        &self.guns
    }
}

impl Lanes<'_> {
    /// The remaining neighbours that boost a `part`. If too many could, the dearest do.
    pub fn boosters_of(self, part: usize) -> Vec<usize> {
        let parts = self.layout.parts();
        let boosts = |&other: &usize| {
            let boost = parts[other].prototype().boost;
            self.health[other] > 0.0
                && boost.is_some_and(|boost| boost.target.includes(parts[part].machines()))
        };
        let mut boosters: Vec<_> = parts[part].joints().iter().copied().filter(boosts).collect();
        boosters.sort_by_key(|&other| std::cmp::Reverse(parts[other].prototype().price));
        boosters.truncate(self.layout.rules().max_boosts);
        boosters
    }
}

fn boosts_of(part: usize, lanes: Lanes) -> impl Iterator<Item = Modifier> {
    let boost_of = move |other: usize| lanes.layout.parts()[other].prototype().boost;
    lanes.boosters_of(part).into_iter().filter_map(boost_of).map(|boost| boost.modifier)
}

/// The modifier for a machine that runs at this share of its power, and uses and heats as little.
fn scaled_by(share: f32) -> Modifier {
    Modifier { power: share, consumption: share, heat: share, ..Modifier::default() }
}

/// An overloaded gun hits less hard, so that a first volley gains nothing from extra guns. A bubble
/// destroys what it reaches whatever its power, so it fires less often.
fn overloaded(efficiency: f32, shot: Shot) -> Modifier {
    match shot {
        Shot::Shell(shell) if shell.bubble => Modifier { rate: efficiency, ..Modifier::default() },
        Shot::Shell(_) | Shot::Beam(_) => scaled_by(efficiency),
    }
}

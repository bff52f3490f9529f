//! A layout come to life. Part state lives in flat arrays, indexed like the layout's parts.

mod autopilot;
mod damage;
mod engines;
mod guards;
mod guns;
mod heat;
mod mending;
mod record;
mod sensors;
mod shields;
mod signals;
mod spells;
mod supply;
mod tuning;

use std::sync::Arc;

use glam::DVec3;
use hullsong_economy::{Stores, Supplies};
use serde::{Deserialize, Serialize};

pub use self::{
    damage::{Breakage, Piece},
    guns::Discharge,
    record::ShipRecord,
    sensors::Sensor,
    spells::Spell,
};
use crate::{
    Assist, Controls, Handling, Layout, Mass, Part, Repair, Shield, Surroundings, Thrust, Tweak,
    circuit::Board, number,
};

/// The figures that all ships share.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipRules {
    #[serde(deserialize_with = "number::positive")]
    cruise_m_s: f32,
    #[serde(deserialize_with = "number::positive")]
    cruise_length_m: f32,
    /// A ship gains fuel at the rate that would fill its tanks in this long, so that even a huge one
    /// can limp.
    limping_s: std::num::NonZeroU32,
    heat: heat::HeatRules,
    spells: spells::SpellRules,
}

/// One connected body of parts: a ship, a hulk, a drone, or wreckage.
#[derive(Clone, Debug)]
pub struct Ship {
    layout: Arc<Layout>,
    state: State,
    // The rest follows from those two.
    mass: Mass,
    engines: engines::Engines,
    supply: supply::Supply,
    signals: signals::Signals,
    shields: Vec<(usize, Shield)>,
    menders: Vec<Repair>,
    radar_ps: f32,
    /// Spares a ship with many guns and no veil from searching its guards at every shot.
    has_veil: bool,
}

/// Everything that a save must keep.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    /// Zero for a part that is gone.
    health: Vec<f32>,
    temperature_k: Vec<f32>,
    /// Parts destroyed since the last [`Ship::break_up`].
    destroyed: Vec<usize>,
    /// Decouplers that have let go since then.
    released: Vec<usize>,
    board: Board,
    /// Set for a piece whose drone core has had its upkeep so far.
    is_drone: bool,
    /// One for each rocket of the circuit.
    throttles: Vec<f32>,
    /// How far each of those pushes off its facing, in radians anticlockwise.
    swings: Vec<f32>,
    /// One for each guard of the circuit.
    guards: Vec<guards::GuardState>,
    /// One for each gun of the circuit.
    guns: Vec<guns::GunState>,
    stores: Stores,
    /// Fuel burnt that does not yet add up to a whole thousandth.
    fuel_owed: f32,
    warm_start: DVec3,
    age_ticks: u64,
    /// A factor on all harm.
    fragility: f32,
    spells: Vec<Spell>,
    /// What has been done to the prototypes of its layout.
    tweaks: Vec<Tweak>,
    /// Carried at its centre of mass.
    #[serde(default)]
    cargo_kg: f32,
}

impl Ship {
    /// A ship in perfect repair, with full stores.
    pub fn new(layout: Arc<Layout>) -> Self {
        let state = State::new(&layout);
        Self::with_state(layout, state)
    }

    fn with_state(layout: Arc<Layout>, state: State) -> Self {
        let (mass, engines, supply, signals, shields, menders, radar_ps) = Default::default();
        let mut ship = Self {
            layout,
            state,
            mass,
            engines,
            supply,
            signals,
            shields,
            menders,
            radar_ps,
            has_veil: false,
        };
        ship.refresh();
        ship
    }

    /// Works out again whatever depends on which parts are left.
    fn refresh(&mut self) {
        self.mass = Mass::of(self.living().map(|(_, part)| part));
        self.mass.kg += self.state.cargo_kg * f32::from(self.mass.kg > 0.0);
        self.engines = engines::Engines::of(self);
        self.supply = supply::Supply::of(self);
        self.signals = signals::Signals::of(self);
        self.shields =
            self.living().filter_map(|(index, it)| Some((index, it.machines().shield?))).collect();
        self.menders = self.living().filter_map(|(_, part)| part.machines().repair).collect();
        let radars = self.living().filter_map(|(_, part)| part.machines().radar);
        self.radar_ps = radars.map(|it| it.range_ps).fold(0.0, f32::max);
        let has_veil = self.living().any(|(_, part)| part.machines().veil.is_some());
        self.has_veil = has_veil;
    }

    /// Runs the signals and the machines for one tick. Returns the push of the engines, and adds
    /// what the guns fire to `discharges`.
    pub fn run(
        &mut self,
        controls: &Controls,
        around: &Surroundings,
        rules: &ShipRules,
        discharges: &mut Vec<Discharge>,
    ) -> Thrust {
        self.settle_signals(controls, around, rules);
        self.run_supply(around.is_sunlit, rules);
        self.run_guns(rules, discharges);
        let thrust = self.run_engines(self.assist(controls), around, rules);
        self.pay_upkeep();
        thrust
    }

    /// Flight assist's speed cap, which lets a long ship cross its own length as quickly as a short
    /// one.
    fn cruise_m_s(&self, rules: &ShipRules) -> f32 {
        rules.cruise_m_s * (self.layout.length_m() / rules.cruise_length_m).max(1.0)
    }

    /// A drone has no pilot to choose, and no cap on its speed.
    fn assist(&self, controls: &Controls) -> Assist {
        if self.is_drone() { Assist::Turn } else { controls.assist }
    }

    /// Whether it is a piece that has broken off, and whose drone core keeps it running.
    pub fn is_drone(&self) -> bool {
        self.state.is_drone
    }

    /// What it was built as.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// The parts that are left, with their indices.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Part)> + Clone {
        self.layout.parts().iter().enumerate().filter(|&(part, _)| self.has(part))
    }

    /// Whether a part is still there.
    pub fn has(&self, part: usize) -> bool {
        self.state.health[part] > 0.0
    }

    /// A part's health, from 0 (gone) to 1 (whole).
    pub fn condition(&self, part: usize) -> f32 {
        self.state.health[part] / self.layout.parts()[part].prototype().health
    }

    /// The mass of what is left.
    pub fn mass(&self) -> &Mass {
        &self.mass
    }

    /// What its thrusters can do now.
    pub fn handling(&self) -> Handling {
        self.engines.handling()
    }

    /// How far its best radar sees, or zero.
    pub fn radar_ps(&self) -> f32 {
        self.radar_ps
    }

    /// Its fuel, ammo and electricity.
    pub fn stores(&self) -> &Stores {
        &self.state.stores
    }

    /// Takes on as much of `supplies` as fits.
    pub fn take_on(&mut self, supplies: Supplies) {
        self.state.stores.fill(supplies);
    }

    /// Takes all of `cost` from its stores or none of it, and says which.
    pub fn pay(&mut self, cost: Supplies) -> bool {
        self.state.stores.pay(cost)
    }

    /// Sets the mass of its cargo.
    pub fn load(&mut self, cargo_kg: f32) {
        self.state.cargo_kg = cargo_kg;
        self.refresh();
    }

    /// Sets the factor on all harm to it, which is above zero.
    pub fn set_fragility(&mut self, fragility: f32) {
        self.state.fragility = fragility;
    }
}

impl State {
    fn new(layout: &Layout) -> Self {
        let (parts, circuit) = (layout.parts(), layout.circuit());
        Self {
            health: parts.iter().map(|part| part.prototype().health).collect(),
            temperature_k: vec![0.0; parts.len()],
            destroyed: Vec::new(),
            released: Vec::new(),
            board: circuit.blank.clone(),
            is_drone: false,
            throttles: vec![0.0; circuit.rockets.len()],
            swings: vec![0.0; circuit.rockets.len()],
            guards: vec![Default::default(); circuit.guards.len()],
            guns: vec![guns::GunState::default(); circuit.guns.len()],
            stores: Stores::full(layout.capacity()),
            fuel_owed: 0.0,
            warm_start: DVec3::ZERO,
            age_ticks: 0,
            fragility: 1.0,
            spells: Vec::new(),
            tweaks: Vec::new(),
            cargo_kg: 0.0,
        }
    }
}

fn capacity<'a>(parts: impl Iterator<Item = &'a Part>) -> Supplies {
    parts.filter_map(|part| part.machines().store).sum()
}

//! A ship in play: a layout with damage, heat, signals and stores.
//!
//! The state of its parts lives in flat arrays, indexed like the layout's parts.

mod damage;
mod defences;
mod engines;
mod guns;
mod heat;
mod record;
mod repair;
mod signals;
mod song_effects;
mod supply;

use std::sync::Arc;

use glam::DVec3;
use hullsong_economy::{Stores, Supplies, checked};
use serde::{Deserialize, Serialize};

pub use self::{
    damage::{Breakage, Piece},
    guns::FiredShot,
    record::ShipRecord,
};
use crate::{
    Assist, Controls, Exposure, Handling, Lanes, Layout, Loadout, Mass, Part, Repair, Seal, Shield,
    Surroundings, Thrust, What, circuit::Signals, modifier::StoredTweak, number,
    song_effect::SongEffects,
};

/// The balance figures that all ships share: the `[ships]` table of `balance.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipRules {
    #[serde(deserialize_with = "number::positive")]
    cruise_m_s: f32,
    #[serde(deserialize_with = "number::positive")]
    cruise_length_m: f32,
    /// A ship gains free fuel at the rate that would fill its tanks in this long, so that even a
    /// huge one is never stranded.
    limping_s: std::num::NonZeroU32,
    heat: heat::HeatRules,
    #[serde(rename = "spells")]
    song_effects: song_effects::SongEffectRules,
}

/// One connected body of parts: a ship, a hulk, a drone, or wreckage.
#[derive(Clone, Debug)]
pub struct Ship {
    layout: Arc<Layout>,
    state: State,
    // The remaining fields are derived from the layout and the state by `refresh`.
    mass: Mass,
    loadout: Loadout,
    engines: engines::Engines,
    supply: supply::Supply,
    live_steps: signals::LiveSteps,
    shields: Vec<(usize, Shield)>,
    repair_bays: Vec<Repair>,
    radar_ps: f32,
    /// Spares a ship with many guns and no veil from searching its defences at every shot.
    has_veil: bool,
    /// The core's seal, while a signature part holds it.
    seal: Option<Seal>,
    /// Set afresh in each tick, by [`Ship::set_exposure`].
    exposure: Exposure,
    /// The health lost since the last [`Ship::take_damage_tally`].
    damage_tally: f32,
}

/// The part of a ship that changes in play, and that a save keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    /// Each part's health, which is zero for a part that is gone.
    #[serde(deserialize_with = "checked::quantity")]
    health: Vec<f32>,
    temperature_k: Vec<f32>,
    /// Parts destroyed since the last [`Ship::break_up`].
    destroyed: Vec<usize>,
    /// Decouplers that have let go since the last [`Ship::break_up`].
    decoupled: Vec<usize>,
    signals: Signals,
    /// Whether this is a piece whose drone core has been paid its upkeep so far.
    is_drone: bool,
    /// The throttle of each rocket of the circuit.
    #[serde(deserialize_with = "checked::quantity")]
    throttles: Vec<f32>,
    /// How far each rocket's thrust is swung from its facing, anticlockwise.
    #[serde(deserialize_with = "checked::quantity")]
    gimbals_rad: Vec<f32>,
    /// The state of each point defence and veil of the circuit.
    defences: Vec<defences::DefenceState>,
    /// The state of each gun of the circuit.
    guns: Vec<guns::GunState>,
    stores: Stores,
    /// Fuel burnt that does not yet add up to a whole thousandth.
    #[serde(deserialize_with = "checked::quantity")]
    fuel_owed: f32,
    /// The flight computer's last solution, from which it starts the next.
    warm_start: DVec3,
    #[serde(deserialize_with = "checked::long_counter")]
    age_ticks: u64,
    /// The factor on all damage to the ship.
    #[serde(deserialize_with = "checked::magnitude")]
    damage_factor: f32,
    song_effects: SongEffects,
    /// The tweaks that were applied to the layout's prototypes, so that a save can rebuild them.
    tweaks: Vec<StoredTweak>,
    /// The mass of the cargo, which sits at the centre of mass.
    #[serde(default, deserialize_with = "checked::magnitude")]
    cargo_kg: f32,
}

impl Ship {
    /// A ship in perfect repair, with full stores.
    pub fn new(layout: Arc<Layout>) -> Self {
        let state = State::new(&layout);
        Self::with_state(layout, state)
    }

    fn with_state(layout: Arc<Layout>, state: State) -> Self {
        let mut ship = Self {
            layout,
            state,
            mass: Mass::default(),
            loadout: Loadout::default(),
            engines: engines::Engines::default(),
            supply: supply::Supply::default(),
            live_steps: signals::LiveSteps::default(),
            shields: Vec::new(),
            repair_bays: Vec::new(),
            radar_ps: 0.0,
            has_veil: false,
            seal: None,
            exposure: Exposure::default(),
            damage_tally: 0.0,
        };
        ship.refresh();
        ship
    }

    /// Recomputes everything that depends on which parts are left.
    fn refresh(&mut self) {
        self.mass = Mass::of(self.live_parts().map(|(_, part)| part));
        self.mass.kg += self.state.cargo_kg * f32::from(self.mass.kg > 0.0);
        self.loadout = Loadout::of(self.lanes());
        self.engines = engines::Engines::of(self);
        self.supply = supply::Supply::of(self);
        self.live_steps = signals::LiveSteps::of(self);
        self.shields = self
            .live_parts()
            .filter_map(|(index, part)| Some((index, part.machines().shield?)))
            .collect();
        self.repair_bays =
            self.live_parts().filter_map(|(_, part)| part.machines().repair).collect();
        let radars = self.live_parts().filter_map(|(_, part)| part.machines().radar);
        self.radar_ps = radars.map(|radar| radar.range_ps).fold(0.0, f32::max);
        let has_veil = self.live_parts().any(|(_, part)| part.machines().veil.is_some());
        self.has_veil = has_veil;
        let core = self.layout.core().map(|core| self.layout.parts()[core].prototype());
        let has_signature = self.live_signature_parts().next().is_some();
        self.seal = core.and_then(|core| core.seal).filter(|_| has_signature);
    }

    /// Runs the signals and the machines for one tick. Returns the push of the engines, and adds
    /// what the guns fire to `fired_shots`.
    pub fn run(
        &mut self,
        controls: &Controls,
        surroundings: &Surroundings,
        rules: &ShipRules,
        fired_shots: &mut Vec<FiredShot>,
    ) -> Thrust {
        self.run_circuit(controls, surroundings, rules);
        let strength = self.state.song_effects.strength(What::Stores);
        let tick = self.state.age_ticks;
        self.supply.run(&mut self.state.stores, tick, strength, surroundings.is_sunlit, rules);
        self.state.age_ticks += 1;
        self.run_guns(rules, fired_shots);
        let thrust = self.run_engines(self.assist(controls), surroundings, rules);
        self.pay_upkeep();
        thrust
    }

    /// Flight assist's speed cap, which lets a large ship cross its own PS as quickly as a small one.
    fn cruise_m_s(&self, rules: &ShipRules) -> f32 {
        rules.cruise_m_s * (self.layout.ps_m() / rules.cruise_length_m).max(1.0)
    }

    /// The flight assist in force. A drone has no pilot to choose one, and no cap on its speed.
    fn assist(&self, controls: &Controls) -> Assist {
        if self.is_drone() { Assist::Turn } else { controls.assist }
    }

    /// Whether this is a piece that has broken off and is kept running by its drone core.
    pub fn is_drone(&self) -> bool {
        self.state.is_drone
    }

    /// The layout that the ship was built to, including the parts that it has lost.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// The parts that are left, with their indices.
    pub fn live_parts(&self) -> impl Iterator<Item = (usize, &Part)> + Clone {
        self.layout.parts().iter().enumerate().filter(|&(part, _)| self.has_part(part))
    }

    /// The indices of the signature parts that are left.
    pub fn live_signature_parts(&self) -> impl Iterator<Item = usize> {
        self.layout.signature_parts().iter().copied().filter(|&part| self.has_part(part))
    }

    /// The remaining parts that are wired to a spare `button`, counted from 1, and that can act on it.
    pub fn parts_on_button(&self, button: u8) -> impl Iterator<Item = usize> {
        let is_button = move |port: &str| {
            port.strip_prefix("button").is_some_and(|number| number.parse() == Ok(button))
        };
        let wired = self.layout.links().iter().filter(move |link| is_button(link.from.port.name));
        let parts = wired.map(|link| link.to.part);
        parts.filter(|&part| self.has_part(part) && !self.is_sealed_core(part))
    }

    /// Whether the part at this index is still there.
    pub fn has_part(&self, part: usize) -> bool {
        self.state.health[part] > 0.0
    }

    /// A part's health, from 0 (gone) to 1 (whole).
    pub fn health_fraction(&self, part: usize) -> f32 {
        self.state.health[part] / self.layout.parts()[part].prototype().health
    }

    /// The mass of what is left.
    pub fn mass(&self) -> &Mass {
        &self.mass
    }

    /// Which of the ship's lanes are clear, and which neighbours boost a part.
    pub fn lanes(&self) -> Lanes<'_> {
        Lanes { layout: &self.layout, health: &self.state.health }
    }

    /// The load on the ship's core, and its guns' stats as they are mounted.
    pub fn loadout(&self) -> &Loadout {
        &self.loadout
    }

    /// The remaining guns and rockets whose lanes are blocked. What is docked behind a decoupler does
    /// not count, since its lanes open when it is launched.
    pub fn blocked_parts(&self) -> Vec<usize> {
        let is_blocked = |&part: &usize| self.lanes().obstacle_of(part).is_some();
        let mut blocked =
            Vec::from_iter(self.live_parts().map(|(index, _)| index).filter(is_blocked));
        if !blocked.is_empty() {
            let docked = self.layout.docked_parts();
            blocked.retain(|part| !docked.contains(part));
        }
        blocked
    }

    /// The seconds that the ship's machines have run.
    pub fn age_s(&self) -> f64 {
        self.state.age_ticks as f64 / f64::from(crate::TICKS_PER_SECOND)
    }

    /// The accelerations that the ship's remaining thrusters can give.
    pub fn handling(&self) -> Handling {
        self.engines.handling()
    }

    /// The range of the ship's best radar, or zero if it has none.
    pub fn radar_ps(&self) -> f32 {
        self.radar_ps
    }

    /// The ship's fuel, ammo and electricity.
    pub fn stores(&self) -> &Stores {
        &self.state.stores
    }

    /// Adds as much of `supplies` to the stores as fits.
    pub fn add_supplies(&mut self, supplies: Supplies) {
        self.state.stores.fill(supplies);
    }

    /// Takes `cost` from the stores if they hold all of it, and returns whether they did.
    pub fn pay(&mut self, cost: Supplies) -> bool {
        self.state.stores.pay(cost)
    }

    /// Sets the mass of the ship's cargo.
    pub fn set_cargo_kg(&mut self, cargo_kg: f32) {
        self.state.cargo_kg = cargo_kg;
        self.refresh();
    }

    /// Sets the factor on all damage to the ship. It must be above zero.
    pub fn set_damage_factor(&mut self, damage_factor: f32) {
        self.state.damage_factor = damage_factor;
    }
}

impl State {
    fn new(layout: &Layout) -> Self {
        let parts = layout.parts();
        let circuit = layout.circuit();
        Self {
            health: parts.iter().map(|part| part.prototype().health).collect(),
            temperature_k: vec![0.0; parts.len()],
            destroyed: Vec::new(),
            decoupled: Vec::new(),
            signals: circuit.initial_signals.clone(),
            is_drone: false,
            throttles: vec![0.0; circuit.rockets.len()],
            gimbals_rad: vec![0.0; circuit.rockets.len()],
            defences: vec![Default::default(); circuit.defences.len()],
            guns: vec![guns::GunState::default(); circuit.guns.len()],
            stores: Stores::full(layout.capacity()),
            fuel_owed: 0.0,
            warm_start: DVec3::ZERO,
            age_ticks: 0,
            damage_factor: 1.0,
            song_effects: SongEffects::default(),
            tweaks: Vec::new(),
            cargo_kg: 0.0,
        }
    }
}

fn capacity<'a>(parts: impl Iterator<Item = &'a Part>) -> Supplies {
    parts.filter_map(|part| part.machines().store).sum()
}

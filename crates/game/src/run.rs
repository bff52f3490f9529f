//! A run: one ship on its way from the rim of a galaxy to its centre.
//!
//! A run's state is split into subsystems with private fields. Each may use only those before it:
//! `progress`, `player`, `exploration`, `system`, `missions`, `travel`, `leads`, `autopilot`,
//! `encounters`. A subsystem's
//! methods borrow what they need, and return what they want done elsewhere. Only the `coordinators`
//! hold a whole [`Run`] mutably, and they join the subsystems together.

mod autopilot;
mod coordinators;
mod encounters;
mod events;
mod exploration;
mod leads;
mod missions;
mod orders;
mod player;
mod progress;
mod refusal;
mod seed;
mod setup;
mod system;
#[cfg(test)]
mod tests;
mod travel;
mod view;

use hullsong_arena::{Arena, Environment, MotifName};
use hullsong_content::{Content, Seed};
use hullsong_pilot::ShipId;
use hullsong_ship::{Motif, Ship};
use hullsong_starsystem::{CurrentSystem, SystemMemory};
use hullsong_travel::Way;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub(crate) use self::coordinators::{
    apply_command, start_encounter_scenario, start_encounter_trial, start_run, step_orbits,
    step_run,
};
use self::{
    autopilot::Autopilot,
    encounters::{Encounters, Finds, Logbook, Planets, Relations, Staging},
    exploration::{Exploration, Place, Rivals},
    leads::Leads,
    missions::Missions,
    player::{Cargo, Lives, Player, Salvage},
    progress::{Chronicle, Perks, Researcher, Songbook, Wardens},
    seed::RunSeed,
    travel::Travel,
};
pub use self::{
    autopilot::{AutopilotView, Destination},
    encounters::{
        ActiveEncounter, Deal, EncounterView, Landing, LogEntry, LogSubject, LogTopic, LogbookView,
        PeoplesView, PlanetView, Relation, StandingOrder, TradeView,
    },
    events::{Handicap, RunEvent},
    exploration::MapView,
    leads::LeadView,
    missions::{JAMMER_HOLD_S, MissionResult, MissionView},
    orders::Order,
    player::{
        CargoItem, CargoView, Checkpoint, Difficulty, Fitting, LivesView, LoosePart, PlayerView,
        SalvageView, first_blueprints,
    },
    progress::{
        Death, Feat, Outcome, PerkSource, PerksView, Prize, ResearchView, RunOrigin, RunStats,
        Stop, StopKind,
    },
    refusal::Refusal,
    setup::{RunSetup, StartError, StartingShip},
    system::SystemView,
    travel::TravelView,
    view::{Location, RunView},
};
use crate::{Event, LoadError, RunRecord, Totals};

/// All that a save keeps of a run, besides the arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    seed: RunSeed,
    /// Seeds each arena and its pilots, so that fights differ from visit to visit but replay exactly.
    rng: ChaCha8Rng,
    stats: RunStats,
    #[serde(default)]
    chronicle: Chronicle,
    wardens: Wardens,
    #[serde(default)]
    perks: Perks,
    songbook: Songbook,
    researcher: Researcher,
    player: Player,
    cargo: Cargo,
    lives: Lives,
    #[serde(default)]
    salvage: Salvage,
    exploration: Exploration,
    system: CurrentSystem,
    #[serde(default)]
    missions: Missions,
    travel: Travel,
    #[serde(default)]
    leads: Leads,
    autopilot: Autopilot,
    encounters: Encounters,
    relations: Relations,
    planets: Planets,
    finds: Finds,
    logbook: Logbook,
    /// Set if the run exists only to show one encounter.
    staging: Option<Staging>,
}

/// What a run acts on in a tick, besides its own state.
pub(crate) struct Context<'a> {
    pub(crate) arena: &'a mut Arena,
    pub(crate) content: &'a Content,
    pub(crate) events: &'a mut Vec<Event>,
}

impl Context<'_> {
    fn emit(&mut self, event: RunEvent) {
        self.events.push(Event::Run(event));
    }
}

impl Run {
    /// A run whose ship has not arrived anywhere yet.
    fn new(setup: &RunSetup, seed: Seed, content: &Content) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed.derive("combat"));
        let seed = RunSeed::new(&setup.seed, seed);
        let galaxy = seed.galaxy();
        let ship = setup.ship.layout(content);
        let chronicle =
            Chronicle::new(setup.origin.clone(), setup.ship.starter_id(), setup.challenge);
        let mut perks = Perks::default();
        if let Some(starter) = chronicle.starter(content) {
            perks.take(&starter.perk);
        }
        Self {
            system: CurrentSystem::between_stars(galaxy, galaxy.home(), 1.0, content),
            exploration: Exploration::new(Rivals::place(&setup.rivals, galaxy, content)),
            seed,
            rng,
            stats: RunStats::new(ship),
            chronicle,
            wardens: Wardens::default(),
            perks,
            songbook: Songbook::default(),
            researcher: Researcher::new(setup.research),
            player: Player::new(setup.difficulty, ship, setup.ship.purse(content), content),
            cargo: Cargo::default(),
            lives: Lives::default(),
            salvage: Salvage::default(),
            missions: Missions::default(),
            travel: Travel::default(),
            leads: Leads::default(),
            autopilot: Autopilot::default(),
            encounters: Encounters::default(),
            relations: Relations::default(),
            planets: Planets::default(),
            finds: Finds::default(),
            logbook: Logbook::default(),
            staging: None,
        }
    }

    pub(crate) fn player_ship(&self) -> ShipId {
        self.player.ship_id()
    }

    pub(crate) fn earlier_totals(&self) -> Totals {
        self.player.earlier_totals()
    }

    pub(crate) fn stats(&self) -> &RunStats {
        &self.stats
    }

    /// The tick at which the run ends, if it is a scenario.
    pub(crate) fn last_tick(&self) -> Option<u64> {
        self.staging.as_ref()?.last_tick()
    }

    pub(crate) fn summary(&self, location: String, content: &Content) -> crate::RunSummary {
        crate::RunSummary {
            seed: self.seed.text().into(),
            record: self.staging.is_none().then(|| self.record(location.clone(), content).into()),
            location,
            tier: self.system.tier(),
            difficulty: self.player.difficulty(),
            stats: self.stats.clone(),
        }
    }

    /// The run as a profile keeps it. It needs no galaxy, and so takes the name of the `location`.
    fn record(&self, location: String, content: &Content) -> RunRecord {
        let Self { stats, chronicle, .. } = self;
        let repertoire = self.songbook.repertoire(self.researcher.bonuses(content));
        let perks = self.perks.view(0, content).held();
        let mut ships = chronicle.ships().clone();
        ships.insert(self.system.tier(), self.player.design().clone());
        RunRecord {
            origin: chronicle.origin().clone(),
            seed: self.seed.text().into(),
            starter: chronicle.starter(content).map(|starter| starter.id.clone()),
            challenge: chronicle.challenge(content).level(),
            difficulty: self.player.difficulty(),
            outcome: stats.outcome(),
            ticks: stats.ticks(),
            minutes: stats.minutes(),
            score: stats.score(),
            tier: stats.tier(),
            systems: stats.systems(),
            pixels_earned: stats.pixels_earned(),
            salvaged: self.salvage.total_taken(),
            destroyed: stats.destroyed().clone(),
            perks: perks.map(|(perk, _)| perk.id.clone()).collect(),
            motifs: Motif::all()
                .filter(|&motif| repertoire.rank(motif) > 0)
                .map(MotifName)
                .collect(),
            location,
            ships,
            route: chronicle.route().into(),
            last_death: chronicle.last_death().cloned(),
        }
    }

    /// Checks that a loaded run can go on with this `content`. The blueprints and the salvage include every
    /// kind of part that the player has, so they stand for the ship and its checkpoints.
    pub(crate) fn validate(&self, content: &Content) -> Result<(), LoadError> {
        self.system.live().validate()?;
        let mut kinds = self.player.blueprints().kinds().chain(self.player.salvage().kinds());
        if let Some(kind) = kinds.find(|kind| content.catalogue().get(kind).is_err()) {
            return Err(LoadError::MissingPart(kind.into()));
        }
        if let Some(id) = self.perks.ids().find(|id| content.perks().get(id).is_none()) {
            return Err(LoadError::MissingPerk(id.into()));
        }
        let mut learnt = self.researcher.research().learnt();
        match learnt.find(|id| content.technologies().get(id).is_none()) {
            Some(id) => Err(LoadError::MissingTechnology(id.into())),
            None => Ok(()),
        }
    }

    /// Forgets the rivals that a loaded run cannot build with this `content`.
    pub(crate) fn drop_unbuildable_rivals(&mut self, content: &Content) {
        self.exploration.drop_unbuildable_rivals(content);
    }

    fn view<'a>(&'a self, context: &'a Context) -> RunView<'a> {
        RunView::new(self, context.arena, context.content)
    }

    /// What is left in the place that the ship is in.
    fn memory_mut(&mut self) -> &mut SystemMemory {
        let is_in_wanderer = self.travel.transit().is_some_and(|trip| trip.way() == Way::Wanderer);
        let place = if is_in_wanderer { Place::Wanderer } else { Place::of(&self.system) };
        self.exploration.memory_mut(place)
    }

    fn environment(&self, arena: &Arena, content: &Content) -> Environment {
        let mut environment = self.system.environment(arena, content);
        if let Some(transit) = self.travel.transit() {
            environment.space.bodies.extend(transit.rocks());
            environment.space.sight_factor *= transit.sight_factor();
        }
        environment
    }

    /// What research, cargo, perks, the starter's drawback and the challenge do to the parts of the
    /// player's ship.
    fn tweaks(&self, content: &Content) -> Vec<hullsong_ship::Tweak> {
        let perks = self.perks.view(self.system.tier(), content).tweaks();
        self.researcher
            .bonuses(content)
            .tweaks()
            .chain(self.cargo.tweaks(content))
            .chain(perks)
            .chain(
                self.chronicle
                    .starter(content)
                    .into_iter()
                    .flat_map(|starter| starter.parts.clone()),
            )
            .chain(self.chronicle.challenge(content).tweaks())
            .collect()
    }

    /// The player's `ship` with the effects of research, cargo, perks and the current system.
    fn equipped(&self, ship: Ship, content: &Content) -> Ship {
        let tweaks = [self.tweaks(content), self.system.live().tweaks(content)].concat();
        let mut ship = ship.with_tweaks(tweaks, content.catalogue()).unwrap_or(ship);
        ship.set_cargo_kg(self.cargo.effective_mass_kg(&ship, content));
        ship
    }
}

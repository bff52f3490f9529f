//! Who and what a run meets. The encounters that are under way are here, and the peoples, trade,
//! planets, finds between the stars and the logbook are in submodules.

mod actors;
mod conditions;
mod finds;
mod logbook;
mod peoples;
mod planets;
mod staging;
mod trade;

use std::collections::BTreeSet;

use glam::Vec2;
use hullsong_arena::Arena;
use hullsong_content::Content;
use hullsong_economy::{Pixels, checked};
use hullsong_encounter::{
    Actor, Choice, Effect, Encounter, EncounterSetting, EncounterState, Narrator, People, Stage,
};
use hullsong_galaxy::{BodyKind, Square};
use hullsong_research::Research;
use hullsong_ship::TICK_S;
use hullsong_starsystem::{CurrentSystem, ShipTag};
use rand::RngExt;
use serde::{Deserialize, Serialize};

pub(super) use self::{
    actors::ActorSpawner,
    finds::{Finds, Sighting},
    logbook::Logbook,
    peoples::Relations,
    planets::Planets,
    staging::Staging,
};
pub use self::{
    finds::StandingOrder,
    logbook::{LogEntry, LogSubject, LogTopic, LogbookView},
    peoples::{PeoplesView, Relation},
    planets::{Landing, PlanetView},
    trade::{Deal, TradeView},
};
use super::{CargoView, Refusal, SystemView, TravelView, refusal::require};

/// After this many new systems with no encounter, the next is sure to have one.
const MAX_QUIET_SYSTEMS: u32 = 5;
/// A cap that keeps a mod from burying the run in encounters.
const MAX_ACTIVE_ENCOUNTERS: usize = 24;
/// The ship can choose within this of the edge of the actor that a stage takes place at.
const CHOICE_RANGE_PS: f32 = 3.0;

/// What waits in a system as the ship arrives.
#[derive(Clone, Copy)]
pub(super) enum ArrivalEncounter<'a> {
    /// Nothing, which makes something likelier in the next new system.
    Quiet,
    /// The people at this index.
    People(usize),
    Event(&'a Encounter),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Encounters {
    active: Vec<EncounterState>,
    /// The ids of the encounters that begin in the next tick.
    queued: Vec<String>,
    /// The ids of the encounters that have been met on arrival, which are not met again.
    met: BTreeSet<String>,
    /// The new systems in a row that have had no encounter.
    #[serde(deserialize_with = "checked::counter")]
    quiet_systems: u32,
    /// The number of the last ship that an encounter spawned.
    #[serde(deserialize_with = "checked::counter")]
    last_ship_number: u32,
}

impl Encounters {
    pub(super) fn view<'a>(
        &'a self,
        finds: &'a Finds,
        research: &'a Research,
        cargo: CargoView<'a>,
        travel: TravelView<'a>,
        peoples: PeoplesView<'a>,
    ) -> EncounterView<'a> {
        EncounterView { encounters: self, finds, research, cargo, travel, peoples }
    }

    /// Remembers what the ship met on arriving in a system.
    pub(super) fn count_arrival(&mut self, encounter: ArrivalEncounter, is_new_system: bool) {
        match encounter {
            ArrivalEncounter::Quiet => self.quiet_systems += u32::from(is_new_system),
            ArrivalEncounter::People(_) => self.quiet_systems = 0,
            ArrivalEncounter::Event(event) => {
                self.quiet_systems = 0;
                self.met.insert(event.id.clone());
            }
        }
    }

    /// Counts a jump to a new system for each encounter that follows the ship.
    pub(super) fn count_jump(&mut self) {
        for state in &mut self.active {
            state.jumps += 1;
        }
    }

    /// Makes the encounter with this `id` begin in the next tick.
    pub(super) fn queue(&mut self, id: &str) {
        if !self.queued.iter().any(|queued| queued == id) {
            self.queued.push(id.into());
        }
    }

    pub(super) fn take_queued(&mut self) -> Vec<String> {
        std::mem::take(&mut self.queued)
    }

    pub(super) fn ids(&self) -> Vec<String> {
        self.active.iter().map(|state| state.id.clone()).collect()
    }

    /// Clears the way for an `encounter` to begin, by forgetting an earlier one of its id that has
    /// ended. Returns `false` if it cannot begin.
    pub(super) fn make_room_for(&mut self, encounter: &Encounter) -> bool {
        let is_under_way = |state: &EncounterState| {
            state.id == encounter.id
                && encounter.stage(&state.stage).is_some_and(|stage| !stage.is_ending())
        };
        if self.active.iter().any(is_under_way) || self.active.len() >= MAX_ACTIVE_ENCOUNTERS {
            return false;
        }
        self.active.retain(|state| state.id != encounter.id);
        true
    }

    pub(super) fn push(&mut self, state: EncounterState) {
        self.active.push(state);
    }

    /// Takes out an encounter's state, so that its effects can change it and the run together.
    /// Returns the state with the index at which to [`Self::put_back`] it.
    pub(super) fn take(&mut self, id: &str) -> Option<(usize, EncounterState)> {
        let index = self.active.iter().position(|state| state.id == id)?;
        Some((index, self.active.remove(index)))
    }

    pub(super) fn put_back(&mut self, index: usize, state: EncounterState) {
        self.active.insert(index, state);
    }

    /// Ends the encounters that do not follow the ship to a new arena, where it is at `position`.
    pub(super) fn on_new_arena(&mut self, position: Vec2, content: &Content) {
        self.active.retain(|state| {
            ActiveEncounter::of(state, content)
                .is_some_and(|active| active.encounter.follows && !active.stage.is_ending())
        });
        for state in &mut self.active {
            state.origin = position;
            state.actors.clear();
        }
    }

    pub(super) fn move_origin(&mut self, shift: Vec2) {
        for state in &mut self.active {
            state.move_origin(shift);
        }
    }

    fn actor_of_ship(&mut self, number: u32) -> Option<&mut Actor> {
        let mut actors = self.active.iter_mut().flat_map(|state| &mut state.actors);
        actors.find(|actor| actor.ship.is_some_and(|ship| ship.number == number))
    }

    /// Copies the motion of each actor's ship from the `arena`.
    pub(super) fn track_ships(&mut self, system: &CurrentSystem, arena: &Arena) {
        for (id, tag) in system.active_ships() {
            if let ShipTag::Actor(number) = tag
                && let Some((vessel, actor)) = arena.vessel(id).zip(self.actor_of_ship(number))
            {
                actor.position = vessel.motion().position;
                actor.velocity = vessel.motion().velocity;
            }
        }
    }

    /// Notes that the player has shot the actor's ship with this `number`.
    pub(super) fn on_ship_shot(&mut self, number: u32) {
        if let Some(actor) = self.actor_of_ship(number) {
            actor.was_shot = true;
        }
    }

    /// Removes the actor whose ship had this `number`. Returns whether it belonged to a people.
    pub(super) fn on_ship_destroyed(&mut self, number: u32) -> bool {
        let is_destroyed = |actor: &Actor| actor.ship.is_some_and(|ship| ship.number == number);
        let owner = self.active.iter_mut().find(|state| state.actors.iter().any(is_destroyed));
        owner.is_some_and(|state| {
            state.actors.retain(|actor| !is_destroyed(actor));
            state.people.is_some()
        })
    }

    /// The counter from which [`ActorSpawner`] numbers its ships.
    pub(super) fn last_ship_number_mut(&mut self) -> &mut u32 {
        &mut self.last_ship_number
    }
}

/// An encounter that is under way, with its script.
#[derive(Clone, Copy, Debug)]
pub struct ActiveEncounter<'a> {
    /// The encounter's script.
    pub encounter: &'a Encounter,
    /// The stage of the script that the encounter is at.
    pub stage: &'a Stage,
    /// The encounter's clocks, message and actors.
    pub state: &'a EncounterState,
}

impl<'a> ActiveEncounter<'a> {
    /// Looks up the script of a `state`. There is none if its mod has been removed.
    fn of(state: &'a EncounterState, content: &'a Content) -> Option<Self> {
        let encounter = content.encounter_catalogue().encounter(&state.id)?;
        Some(Self { encounter, stage: encounter.stage(&state.stage)?, state })
    }

    /// The actor that the ship must be beside in order to choose.
    pub fn venue(self) -> Option<&'a Actor> {
        self.state.actors_with_id(self.stage.at.as_ref()?).next()
    }

    /// The seconds since the stage began.
    pub fn stage_s(self) -> f32 {
        self.state.stage_ticks as f32 * TICK_S
    }

    /// The seconds until the stage ends by itself, if it will.
    pub fn left_s(self) -> Option<f32> {
        self.stage.duration_s().map(|duration_s| (duration_s - self.stage_s()).max(0.0))
    }

    /// How to escape the encounter, for as long as it is a threat that has yet to run its course.
    pub fn way_out(self) -> Option<&'a str> {
        let is_first = self.encounter.stages.first().is_some_and(|first| first.id == self.stage.id);
        let is_opening = is_first && !self.stage.is_ending();
        let is_pressing =
            self.left_s().is_some() || self.stage.rules.iter().any(|rule| rule.go.is_none());
        let is_threat = (is_opening || is_pressing) && !self.stage.trades;
        self.encounter.way_out.as_deref().filter(|_| is_threat)
    }
}

/// A read-only view of the active encounters and the finds between the stars.
#[derive(Clone, Copy)]
pub struct EncounterView<'a> {
    encounters: &'a Encounters,
    finds: &'a Finds,
    research: &'a Research,
    cargo: CargoView<'a>,
    travel: TravelView<'a>,
    peoples: PeoplesView<'a>,
}

impl<'a> EncounterView<'a> {
    fn system(self) -> SystemView<'a> {
        self.travel.system
    }

    /// The encounters that are under way, or have ended since the ship arrived.
    pub fn active(self) -> impl DoubleEndedIterator<Item = ActiveEncounter<'a>> + use<'a> {
        let content = self.system().content();
        self.encounters.active.iter().filter_map(move |state| ActiveEncounter::of(state, content))
    }

    /// The active encounter with this `id`.
    pub fn get(self, id: &str) -> Option<ActiveEncounter<'a>> {
        self.active().find(|active| active.state.id == id)
    }

    /// The title of an `active` encounter, with its placeholders filled in.
    pub fn title_of(self, active: ActiveEncounter) -> String {
        self.fill_in(&active.encounter.title, active.state)
    }

    /// A `template` from the script of an encounter, with the names of its people and places.
    pub fn fill_in(self, template: &str, state: &EncounterState) -> String {
        let narrator = Narrator {
            catalogue: self.system().content().encounter_catalogue(),
            galaxy: self.system().map.galaxy,
            peoples: self.peoples.all(),
        };
        narrator.fill(template, state.context(self.system().star_square()))
    }

    /// Whether the ship is near enough to an `active` encounter to choose.
    pub fn is_in_reach(self, active: ActiveEncounter) -> bool {
        active.stage.at.as_ref().is_none_or(|id| self.is_near(active.state, id, CHOICE_RANGE_PS))
    }

    /// The choices that an `active` encounter offers now, with their indices.
    pub fn choices(
        self,
        active: ActiveEncounter<'a>,
    ) -> impl Iterator<Item = (usize, &'a Choice)> + use<'a> {
        let choices = active.stage.choices.iter().enumerate();
        choices.filter(move |(_, choice)| self.all_hold(&choice.when, active.state))
    }

    /// What the ship does on finding something between the stars.
    pub fn standing_order(self) -> StandingOrder {
        self.finds.standing_order()
    }

    /// The finds between the stars that the ship has marked and flown past.
    pub fn markers(self) -> impl Iterator<Item = (Square, &'a Encounter)> + use<'a> {
        self.finds.markers(self.system().content())
    }

    pub(super) fn check_choice(self, id: &str, index: usize) -> Result<Pixels, Refusal> {
        let player = self.system().player;
        player.ship()?;
        let active = self.get(id).ok_or(Refusal::NotOnOffer)?;
        let (_, choice) = self
            .choices(active)
            .find(|&(offered, _)| offered == index)
            .ok_or(Refusal::NotOnOffer)?;
        require(self.is_in_reach(active), Refusal::TooFarToChoose)?;
        player.afford(self.system().bounties(choice.price()))
    }

    pub(super) fn check_item_use(self, serial: u32) -> Result<(), Refusal> {
        let (held, item) = self.cargo.item(serial)?;
        require(!item.effects.is_empty(), Refusal::ItemHasNoUse)?;
        require(self.travel.transit().is_none(), Refusal::UnderWay)?;
        let cooldown_s = held.cooldown_s(self.travel.tick);
        require(cooldown_s == 0, Refusal::ItemCoolingDown(cooldown_s))?;
        require(self.all_hold(&item.needs, &EncounterState::default()), Refusal::ItemNeedsMore)?;
        let erases = item.effects.iter().any(|effect| matches!(effect, Effect::Erase));
        require(!erases || self.system().map.erasable().is_some(), Refusal::NothingToErase)
    }

    /// Whether a jump to the system in `square` would meet a stranger: a people, or an encounter.
    pub fn has_signal(self, square: Square) -> bool {
        let map = self.system().map;
        map.is_ordinary(square)
            && !map.is_erased(square)
            && !map.has_visited(square)
            && self.is_encounter_due(&mut self.peoples.seed.event_rng(0, square))
    }

    fn is_encounter_due(self, rng: &mut impl rand::Rng) -> bool {
        rng.random_ratio(self.encounters.quiet_systems.min(MAX_QUIET_SYSTEMS), MAX_QUIET_SYSTEMS)
    }

    /// Decides what waits in the system that the ship is arriving in, or returns `None` if nothing
    /// can. The more quiet systems there have been, the likelier a new system is to hold something.
    pub(super) fn pick_arrival_encounter<'c>(
        self,
        is_new_system: bool,
        content: &'c Content,
    ) -> Option<ArrivalEncounter<'c>> {
        let system = self.system();
        let square = system.square();
        let galaxy = system.map.galaxy;
        if !system.map.is_ordinary(square) || system.map.is_erased(square) {
            return None;
        }
        let mut rng = self.peoples.seed.event_rng(0, square);
        let is_due = is_new_system && self.is_encounter_due(&mut rng);
        if let Some(owner) = People::owner_of(self.peoples.all(), square)
            && (self.peoples.is_present(owner)
                || (is_due && self.peoples.relation(owner).is_none()))
        {
            return Some(ArrivalEncounter::People(owner));
        }
        let fits = |encounter: &&Encounter| {
            let has_room = match encounter.setting {
                EncounterSetting::System => true,
                EncounterSetting::Planet => {
                    matches!(system.live().host_kind(), Some(BodyKind::Planet(_)))
                }
                EncounterSetting::Vanished => {
                    !galaxy.has_shop(square) && galaxy.stargate(square).is_none()
                }
                EncounterSetting::Between
                | EncounterSetting::Uncharted
                | EncounterSetting::People
                | EncounterSetting::Called => false,
            };
            has_room
                && encounter.from_tier <= system.tier()
                && !self.encounters.met.contains(&encounter.id)
        };
        let event = content.encounter_catalogue().pick_encounter(fits, &mut rng).filter(|_| is_due);
        Some(event.map_or(ArrivalEncounter::Quiet, ArrivalEncounter::Event))
    }
}

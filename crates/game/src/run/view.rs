//! The read-only face of a run, from which each subsystem's own view is reached.

use std::sync::Arc;

use hullsong_arena::{Arena, Repertoire};
use hullsong_content::{Challenge, Content, Starter};
use hullsong_economy::Pixels;
use hullsong_encounter::Narrator;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_ship::Tweak;
use hullsong_travel::{Navigator, Transit, Way};

use super::{
    AutopilotView, CargoView, EncounterView, Feat, LeadView, LivesView, LogbookView, MapView,
    MissionView, Order, PeoplesView, PerksView, PlanetView, PlayerView, Refusal, ResearchView, Run,
    RunStats, SalvageView, SystemView, TradeView, TravelView, refusal::require,
};
use crate::RunRecord;

/// The kind of place that the player's ship is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// The system in this square.
    System(Square),
    /// On a trip by this way, unless in a chronocapsule.
    Transit(Way),
    /// Sealed in a chronocapsule.
    Chronocapsule,
    /// Adrift in empty space.
    BetweenStars,
}

impl Location {
    /// The place's name.
    pub fn name(self, galaxy: &Galaxy) -> String {
        match self {
            Self::System(square) => galaxy.name(square),
            Self::Transit(way) => way.title().into(),
            Self::Chronocapsule => "Chronocapsule".into(),
            Self::BetweenStars => "Between the stars".into(),
        }
    }
}

/// All that screens, reports and the bot may know of a run.
#[derive(Clone, Copy)]
pub struct RunView<'a> {
    run: &'a Run,
    arena: &'a Arena,
    content: &'a Content,
}

impl<'a> RunView<'a> {
    pub(crate) fn new(run: &'a Run, arena: &'a Arena, content: &'a Content) -> Self {
        Self { run, arena, content }
    }

    /// The parts, ships and rules that the run is played with.
    pub fn content(self) -> &'a Content {
        self.content
    }

    /// The seed, as the player typed it.
    pub fn seed(self) -> &'a str {
        self.run.seed.text()
    }

    /// Whether the run exists only to show one encounter, and so is never saved.
    pub fn is_staged(self) -> bool {
        self.run.staging.is_some()
    }

    /// The stars and the bridges, which the map shows everywhere.
    pub fn galaxy(self) -> &'a Arc<Galaxy> {
        self.run.seed.galaxy()
    }

    /// The run's totals and its score.
    pub fn stats(self) -> &'a RunStats {
        &self.run.stats
    }

    /// The starting ship that the run began in, unless that was the plain one or the player's own.
    pub fn starter(self) -> Option<&'a Starter> {
        self.run.chronicle.starter(self.content)
    }

    /// The rules of the run's challenge level.
    pub fn challenge(self) -> Challenge<'a> {
        self.run.chronicle.challenge(self.content)
    }

    /// The run so far, as a profile keeps it.
    pub fn record(self) -> RunRecord {
        self.run.record(self.location_name(), self.content)
    }

    /// The Pixels that an `order` would cost now, or why it cannot be carried out.
    pub fn check(self, order: &Order) -> Result<Pixels, Refusal> {
        order.check(self)
    }

    /// Checks that the ship can be refitted now: whenever it can be repaired, and for a free refit
    /// in a fight too.
    pub fn check_refit(self) -> Result<(), Refusal> {
        match self.check_repair() {
            Err(Refusal::Alerted) if self.player().has_free_refit() => Ok(()),
            result => result,
        }
    }

    /// Checks that the ship can be repaired now.
    pub fn check_repair(self) -> Result<(), Refusal> {
        self.player().ship()?;
        let is_under_way = self.travel().transit().is_some() || self.planets().landing().is_some();
        require(!is_under_way, Refusal::UnderWay)?;
        require(!self.player().is_threatened(), Refusal::Alerted)
    }

    /// The kind of place that the ship is in.
    pub fn location(self) -> Location {
        match self.run.travel.transit() {
            Some(transit) if transit.is_chronocapsule() => Location::Chronocapsule,
            Some(transit) => Location::Transit(Transit::way(transit)),
            None if self.run.system.is_between_stars() => Location::BetweenStars,
            None => Location::System(self.run.system.square()),
        }
    }

    /// The name of the place that the ship is in.
    pub fn location_name(self) -> String {
        self.location().name(self.galaxy())
    }

    /// The blueprints that a Warden or a mission has left, of which the player may take one.
    pub fn spoils(self) -> &'a [String] {
        self.run.wardens.spoils()
    }

    /// The perks that the player holds, and those on offer.
    pub fn perks(self) -> PerksView<'a> {
        self.run.perks.view(self.run.system.tier(), self.content)
    }

    /// The songs that the player can sing.
    pub fn repertoire(self) -> Repertoire {
        self.run.songbook.repertoire(self.run.researcher.bonuses(self.content))
    }

    /// The highest tier in which the player has achieved a `feat`.
    pub fn tier_of_feat(self, feat: Feat) -> Option<u32> {
        self.run.songbook.tier_of(feat)
    }

    /// What research, cargo and perks do to the ship's parts.
    pub fn tweaks(self) -> Vec<Tweak> {
        self.run.tweaks(self.content)
    }

    /// The system that the checkpoint at `index` would bring the ship to now: its own, or a safe one
    /// nearby if the ship would stand no chance there.
    pub fn return_destination(self, index: usize) -> Option<Square> {
        let plan = self.lives().plan_return(index).ok()?;
        let is_no_dead_end = |system| system == plan.system || !self.leads().has_reached(system);
        let safe =
            plan.handicap.and_then(|_| self.map().nearest_safe_system(plan.system, is_no_dead_end));
        Some(safe.unwrap_or(plan.system))
    }

    /// Turns the messages of encounters and items into words.
    pub fn narrator(self) -> Narrator<'a> {
        let catalogue = self.content.encounter_catalogue();
        Narrator { catalogue, galaxy: self.galaxy(), peoples: self.run.seed.peoples() }
    }

    /// The technologies and the research points.
    pub fn research(self) -> ResearchView<'a> {
        let ship = self.player().ship().ok();
        self.run.researcher.view(ship, self.run.system.tier(), self.galaxy(), self.content)
    }

    /// The player's ship, Pixels and blueprints.
    pub fn player(self) -> PlayerView<'a> {
        self.run.player.view(self.arena, self.content)
    }

    /// The items in the ship's hold.
    pub fn cargo(self) -> CargoView<'a> {
        self.run.cargo.view(self.player())
    }

    /// The parts that can be cut from wreckage, and those in the hold.
    pub fn salvage(self) -> SalvageView<'a> {
        self.run.salvage.view(self.player())
    }

    /// The time-freezing matter and the checkpoints.
    pub fn lives(self) -> LivesView<'a> {
        self.run.lives.view(self.player(), self.galaxy().home())
    }

    /// What the player knows of the galaxy.
    pub fn map(self) -> MapView<'a> {
        self.run.exploration.view(
            &self.run.system,
            &self.run.wardens,
            self.challenge(),
            self.galaxy(),
        )
    }

    /// The system that the ship is in, with its portals, shop and enemies.
    pub fn system(self) -> SystemView<'a> {
        SystemView::new(&self.run.system, self.map(), self.player())
    }

    /// The current system's mission, and those that wait in others.
    pub fn missions(self) -> MissionView<'a> {
        self.run.missions.view(self.system(), self.perks())
    }

    /// The prizes off the road.
    pub fn leads(self) -> LeadView<'a> {
        self.run.leads.view(self.travel())
    }

    /// The trip that is under way, and the ways to leave the current system.
    pub fn travel(self) -> TravelView<'a> {
        let bonuses = self.run.researcher.bonuses(self.content);
        self.run.travel.view(self.system(), bonuses, self.run.stats.ticks())
    }

    /// Fares, reach and routes.
    pub fn navigator(self) -> Navigator<'a> {
        self.travel().navigator()
    }

    /// The autopilot and fast-forward.
    pub fn autopilot(self) -> AutopilotView<'a> {
        self.run.autopilot.view(self.travel())
    }

    /// The galaxy's peoples, and how the player stands with each.
    pub fn peoples(self) -> PeoplesView<'a> {
        self.run.relations.view(&self.run.seed, self.system())
    }

    /// The encounters that are under way, and the finds between the stars.
    pub fn encounters(self) -> EncounterView<'a> {
        let Run { encounters, finds, researcher, .. } = self.run;
        encounters.view(finds, researcher.research(), self.cargo(), self.travel(), self.peoples())
    }

    /// What a people or a shop will buy and sell.
    pub fn trade(self) -> TradeView<'a> {
        TradeView::new(self.encounters())
    }

    /// The worlds of the current system, and the lander.
    pub fn planets(self) -> PlanetView<'a> {
        self.run.planets.view(self.peoples(), self.run.researcher.bonuses(self.content))
    }

    /// The record of what the player has come upon.
    pub fn logbook(self) -> LogbookView<'a> {
        self.run.logbook.view(self.narrator())
    }
}

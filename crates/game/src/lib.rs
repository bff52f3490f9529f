//! The game: [`Command`]s go in, [`Event`]s come out, and a [`View`] shows the state.
//!
//! This crate owns the modes (a run, a match, Skirmish, a scenario and a tournament), the orders that a player
//! can give, the order of a tick, the [`Profile`], and the format of saves and recordings. Players, the bot, replays
//! and benchmarks all drive a [`Game`] through [`Game::step`].
//!
//! ```
//! use std::sync::Arc;
//!
//! use hullsong_content::Content;
//! use hullsong_game::{Command, Difficulty, Event, Game, Order, PlayerId, Refusal, RunEvent};
//!
//! let mut game = Game::run(Arc::new(Content::stock()?), "any seed", Difficulty::Normal);
//! let run = game.view().run().expect("the game is a run");
//! assert_eq!(run.check(&Order::Repair), Err(Refusal::NothingToRepair));
//!
//! let events = game.step(&[Command::Order(Order::SetCheckpoint).by(PlayerId::FIRST)]);
//! assert!(events.iter().any(|event| matches!(event, Event::Run(RunEvent::CheckpointSet))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod event;
mod fight_report;
mod fixed_timestep;
mod galaxy_cache;
mod game;
mod modes;
mod persistence;
mod profile;
mod run;
mod view;

pub use command::{Command, PlayerCommand, PlayerId};
pub use event::Event;
pub use fight_report::{DamageSource, FightReport, Loss};
pub use fixed_timestep::FixedTimestep;
pub use galaxy_cache::{galaxy_of, shared_galaxy_of};
pub use game::Game;
// These types of lower crates are part of this crate's commands, events and views.
pub use hullsong_starsystem::{
    Forecast, LiveSystem, MAX_FIGHTING, Mission, Population, Resident, Site, WAVE_WARNING_S,
};
pub use hullsong_travel::{
    AddressEntry, Artifact, Departure, Dialling, Fare, Information, Lead, Leg, Navigator,
    PortalPower, Slingshot, Timetable, Transit, TravelError, Way,
};
pub use modes::{
    arena_match::{
        ArenaMatch, Contender, Crew, Entrant, MAX_TEAMS, MatchGoal, MatchPhase, MatchSetup,
    },
    breeding::{BreedingSetup, Champion},
    skirmish::{NoSuchTier, Opponent, SkirmishPhase, SkirmishProgress},
    tournament::{MATCH_S, Match, MatchResult, Standing, Tournament, duel_score},
};
pub use persistence::*;
pub use profile::{Codex, PersonalBest, Profile, ProfileChange, RunId, RunRecord, UnlockGoal};
pub use run::{
    ActiveEncounter, AutopilotView, CargoItem, CargoView, Checkpoint, Deal, Death, Destination,
    Difficulty, EncounterView, Feat, Fitting, Handicap, JAMMER_HOLD_S, Landing, LeadView,
    LivesView, Location, LogEntry, LogSubject, LogTopic, LogbookView, LoosePart, MapView,
    MissionResult, MissionView, Order, Outcome, PeoplesView, PerkSource, PerksView, PlanetView,
    PlayerView, Prize, Refusal, Relation, ResearchView, RunEvent, RunOrigin, RunSetup, RunStats,
    RunView, SalvageView, StandingOrder, StartError, StartingShip, Stop, StopKind, SystemView,
    TradeView, TravelView, first_blueprints,
};
pub use view::{Totals, View};

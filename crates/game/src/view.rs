//! The read-only face of a game.

use hullsong_arena::{Arena, ShipStats, Vessel};
use hullsong_content::Content;
use hullsong_economy::checked;
use hullsong_pilot::ShipId;
use hullsong_starsystem::{Forecast, LiveSystem};
use serde::{Deserialize, Serialize};

use crate::{ArenaMatch, Game, RunView, SkirmishProgress, modes::Mode};

/// What the player has done over several arenas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// The shots that the player has fired.
    #[serde(deserialize_with = "checked::long_counter")]
    pub shots: u64,
    /// The metres that the player has flown.
    #[serde(deserialize_with = "checked::quantity")]
    pub distance_m: f64,
}

impl Totals {
    /// The totals with a ship's `stats` in one more arena added.
    pub(crate) fn plus(self, stats: Option<&ShipStats>) -> Self {
        stats.map_or(self, |stats| Self {
            shots: self.shots.saturating_add(stats.shots()),
            distance_m: self.distance_m + stats.distance_m(),
        })
    }
}

/// Everything that screens, reports and bots may know of a game.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a Game);

impl<'a> View<'a> {
    pub(crate) fn of(game: &'a Game) -> Self {
        Self(game)
    }

    fn mode(self) -> &'a Mode {
        &self.0.state.mode
    }

    /// The ticks that the game has run.
    pub fn ticks(self) -> u64 {
        self.0.state.ticks
    }

    /// The parts, the ships and the rules that the game is played with.
    pub fn content(self) -> &'a Content {
        &self.0.content
    }

    /// The ships and the shots.
    pub fn arena(self) -> &'a Arena {
        &self.0.arena
    }

    /// The player's ship, dead or alive. A scenario has one only if a ship is called `player`, and a
    /// match has none.
    pub fn player_id(self) -> Option<ShipId> {
        match self.mode() {
            Mode::Scenario(scenario) => scenario.player_ship(),
            Mode::Skirmish(skirmish) => Some(skirmish.player_ship()),
            Mode::Run(run) => Some(run.player_ship()),
            Mode::Match(_) => None,
        }
    }

    /// The player's ship, while it lives.
    pub fn player(self) -> Option<&'a Vessel> {
        self.arena().vessel(self.player_id()?)
    }

    /// Every ship and piece, except those that a cloak hides from the player.
    pub fn in_sight(self) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        let player = self.player();
        let ps = self.arena().ps();
        self.arena()
            .vessels()
            .iter()
            .filter(move |other| player.is_none_or(|own| own.sees(other, ps)))
    }

    /// What the player's ship has done in the current arena.
    pub fn player_stats(self) -> Option<&'a ShipStats> {
        self.arena().stats(self.player_id()?)
    }

    /// What the player has done in every arena of the game.
    pub fn player_totals(self) -> Totals {
        let earlier = match self.mode() {
            Mode::Skirmish(skirmish) => skirmish.earlier_totals(),
            Mode::Run(run) => run.earlier_totals(),
            Mode::Scenario(_) | Mode::Match(_) => Totals::default(),
        };
        earlier.plus(self.player_stats())
    }

    /// The run, if the game is one.
    pub fn run(self) -> Option<RunView<'a>> {
        let Mode::Run(run) = self.mode() else { return None };
        Some(RunView::new(run, &self.0.arena, &self.0.content))
    }

    /// The progress of the Skirmish, if the game is one.
    pub fn skirmish(self) -> Option<SkirmishProgress> {
        let Mode::Skirmish(skirmish) = self.mode() else { return None };
        Some(skirmish.progress(&self.0.content))
    }

    /// The match, if the game is one.
    pub fn arena_match(self) -> Option<&'a ArenaMatch> {
        let Mode::Match(arena_match) = self.mode() else { return None };
        Some(arena_match)
    }

    /// The star system that the game is played in, if any.
    pub fn live_system(self) -> Option<&'a LiveSystem> {
        match self.mode() {
            Mode::Scenario(scenario) => scenario.system(),
            Mode::Match(arena_match) => arena_match.system(),
            Mode::Run(_) | Mode::Skirmish(_) => self.run().map(|run| run.system().live()),
        }
    }

    /// The weather of the system that the game is played in, if it has any.
    pub fn forecast(self) -> Option<Forecast> {
        self.live_system()?.forecast(&self.0.content)
    }

    /// How many ticks should pass in the real time of one.
    pub fn time_scale(self) -> u32 {
        self.run().map_or(1, |run| run.autopilot().time_scale())
    }

    /// The seed of the backdrop. Each system of a run has its own, as does each tier of a Skirmish.
    pub fn scenery(self) -> u64 {
        let of_system = self.live_system().map(|system| {
            let coords = system.square().coords();
            u64::from(coords.x) * 131_101 + u64::from(coords.y) * 7
        });
        let of_tier = self.skirmish().map(|progress| u64::from(progress.tier) - 1);
        self.0.state.scenery.wrapping_add(of_system.or(of_tier).unwrap_or(0))
    }
}

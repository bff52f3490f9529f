//! A game, for looking at.

use hullsong_arena::{Arena, Tally, Vessel};
use hullsong_pilot::ShipId;

use crate::{Game, Progress, game::Mode};

/// Everything that screens, reports and bots may know.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a Game);

impl<'a> View<'a> {
    pub(crate) fn of(game: &'a Game) -> Self {
        Self(game)
    }

    /// The ticks run so far.
    pub fn ticks(self) -> u64 {
        self.0.state.ticks
    }

    /// The ships and shots.
    pub fn arena(self) -> &'a Arena {
        &self.0.arena
    }

    /// The player's ship, dead or alive. A scenario has one only if a ship is called `player`.
    pub fn player_id(self) -> Option<ShipId> {
        self.0.player()
    }

    /// The player's ship, while it lives.
    pub fn player(self) -> Option<&'a Vessel> {
        self.arena().vessel(self.player_id()?)
    }

    /// The player's score in this go.
    pub fn player_tally(self) -> Option<&'a Tally> {
        self.arena().tally(self.player_id()?)
    }

    /// The shots that the player has fired and the metres flown, over every go.
    pub fn player_totals(self) -> (u64, f64) {
        let (shots, distance_m) = match &self.0.state.mode {
            Mode::Skirmish(skirmish) => skirmish.earlier_goes,
            Mode::Scenario(_) => (0, 0.0),
        };
        self.player_tally().map_or((shots, distance_m), |tally| {
            (shots.saturating_add(tally.shots()), distance_m + tally.distance_m())
        })
    }

    /// How far a skirmish has got.
    pub fn skirmish(self) -> Option<Progress> {
        match &self.0.state.mode {
            Mode::Skirmish(skirmish) => Some(skirmish.progress(&self.0.content)),
            Mode::Scenario(_) => None,
        }
    }

    /// The seed of the backdrop. Each tier of a skirmish has its own.
    pub fn scenery(self) -> u64 {
        self.0.state.scenery.wrapping_add(self.skirmish().map_or(0, |it| u64::from(it.tier) - 1))
    }
}

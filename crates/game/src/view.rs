//! A game, for looking at.

use hullsong_arena::{Arena, Tally, Vessel};
use hullsong_pilot::ShipId;

use crate::{Game, Progress, RunView, Sky, game::Mode};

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

    /// Every ship and piece but those that a cloak hides from the player.
    pub fn in_sight(self) -> impl Iterator<Item = &'a Vessel> + use<'a> {
        let (player, ps) = (self.player(), self.arena().ps());
        self.arena().vessels().iter().filter(move |it| player.is_none_or(|own| own.sees(it, ps)))
    }

    /// The player's score in this go.
    pub fn player_tally(self) -> Option<&'a Tally> {
        self.arena().tally(self.player_id()?)
    }

    /// The shots that the player has fired and the metres flown, over every go.
    pub fn player_totals(self) -> (u64, f64) {
        let earlier = match &self.0.state.mode {
            Mode::Skirmish(skirmish) => skirmish.earlier_goes,
            Mode::Run(run) => run.earlier_totals,
            Mode::Scenario(_) => (0, 0.0),
        };
        self.player_tally().map_or(earlier, |tally| tally.added_to(earlier))
    }

    /// The run, if it is one.
    pub fn run(self) -> Option<RunView<'a>> {
        let Mode::Run(run) = &self.0.state.mode else { return None };
        Some(RunView { run, arena: &self.0.arena, content: &self.0.content })
    }

    /// The star system, if it is played in one.
    pub fn sky(self) -> Option<&'a Sky> {
        match &self.0.state.mode {
            Mode::Scenario(bout) => bout.sky.as_deref().map(|it| &it.0),
            _ => self.run().map(RunView::sky),
        }
    }

    /// That system's weather, if it has any.
    pub fn forecast(self) -> Option<crate::Forecast> {
        self.sky()?.forecast(&self.0.content)
    }

    /// How many ticks should pass in the time of one.
    pub fn pace(self) -> u32 {
        self.run().map_or(1, RunView::pace)
    }

    /// How far a skirmish has got.
    pub fn skirmish(self) -> Option<Progress> {
        match &self.0.state.mode {
            Mode::Skirmish(skirmish) => Some(skirmish.progress(&self.0.content)),
            Mode::Scenario(_) | Mode::Run(_) => None,
        }
    }

    /// The seed of the backdrop. Each system of a run has its own, and each tier of a skirmish.
    pub fn scenery(self) -> u64 {
        let system = self
            .sky()
            .map(|it| u64::from(it.at().at().x) * 131_101 + u64::from(it.at().at().y) * 7);
        let tier = self.skirmish().map(|it| u64::from(it.tier) - 1);
        self.0.state.scenery.wrapping_add(system.or(tier).unwrap_or(0))
    }
}

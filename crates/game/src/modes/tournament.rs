//! A round robin. Each match follows from the seed alone, so they can be played in any order, on any
//! thread, and played again to be watched.

use std::{cmp::Reverse, sync::Arc};

use hullsong_content::{Content, Scenario, Seed};
use hullsong_ship::{Colour, Design, DesignPilot, Layout, TICK_S};

use crate::Game;

/// A match that lasts this long is drawn.
pub const MATCH_S: f32 = 180.0;

/// The entries of a round robin, and how the matches so far have ended.
#[derive(Clone, Debug)]
pub struct Tournament {
    entries: Vec<(Arc<Layout>, DesignPilot)>,
    seed: Seed,
    matches: Vec<Match>,
}

/// One duel between two entries.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The round that the match belongs to, counted from 1.
    pub round: u32,
    /// The indices of the two entries.
    pub sides: [usize; 2],
    /// How the match ended, once it has been played.
    pub result: Option<MatchResult>,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchResult {
    /// The index of the winning entry, or `None` for a draw.
    pub winner: Option<usize>,
    /// How long the match took.
    pub ticks: u64,
}

/// One entry's row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The index of the entry.
    pub entry: usize,
    /// The matches that the entry has won.
    pub wins: u32,
    /// The matches that the entry has lost.
    pub losses: u32,
    /// The matches that the entry has drawn.
    pub draws: u32,
}

impl Tournament {
    /// Each of the `entries` meets each other once a round, and the two change sides each round.
    pub fn new(entries: Vec<(Arc<Layout>, DesignPilot)>, rounds: u32, seed: Seed) -> Self {
        let pairs = (0..entries.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let matches = (1..=rounds).flat_map(|round| {
            pairs.clone().map(move |mut sides| {
                sides.rotate_left(1 - round as usize % 2);
                Match { round, sides, result: None }
            })
        });
        Self { matches: matches.collect(), entries, seed }
    }

    /// Each design, and the pilot that flies it.
    pub fn entries(&self) -> &[(Arc<Layout>, DesignPilot)] {
        &self.entries
    }

    /// Every match, round by round.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// What an entry is called: its design's name, with a number after it if an earlier one has the
    /// same.
    pub fn name(&self, entry: usize) -> String {
        let own = |entry: usize| {
            let (layout, _) = &self.entries[entry];
            Some(layout.design().name().trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed")
        };
        match (0..entry).filter(|&earlier| own(earlier) == own(entry)).count() {
            0 => own(entry).into(),
            earlier => format!("{} ({})", own(entry), earlier + 1),
        }
    }

    /// Starts the match at an `index`. If both ships have the same paint, the second is repainted in
    /// a contrasting colour.
    pub fn game(&self, content: &Arc<Content>, index: usize) -> Option<Game> {
        let Match { round, sides, .. } = *self.matches.get(index)?;
        let seed =
            Seed::from_text(&self.seed.derive(&format!("{} {sides:?}", round - 1)).to_string());
        let mut ships = sides.map(|entry| self.entries[entry].clone());
        let [(first, _), (second, _)] = &mut ships;
        let paint = second.design().livery().accent();
        if first.design().livery().accent() == paint {
            let contrast = Colour::new(paint.rgb().map(|channel| u8::MAX - channel / 4 * 3));
            let repainted = Design::clone(second.design()).with_colour(contrast);
            *second = Arc::new(Layout::new(repainted, content.catalogue()).ok()?);
        }
        let mut scenario = Scenario::duel(ships, seed, MATCH_S);
        for (ship, entry) in scenario.ships.iter_mut().zip(sides) {
            ship.name = self.name(entry);
        }
        Some(Game::scenario(content.clone(), &scenario))
    }

    /// Plays the match at an `index` to its end.
    pub fn play(&self, content: &Arc<Content>, index: usize) -> Option<MatchResult> {
        let mut game = self.game(content, index)?;
        while !game.is_over() {
            game.step(&[]);
        }
        let mut left = game.view().arena().vessels().iter().filter(|vessel| vessel.has_core());
        let last = left.next().filter(|_| left.next().is_none());
        let winner = last.map(|ship| self.matches[index].sides[ship.team().0 as usize]);
        Some(MatchResult { winner, ticks: game.view().ticks() })
    }

    /// Records the `result` of the match at an index.
    pub fn record_result(&mut self, index: usize, result: MatchResult) {
        if let Some(played) = self.matches.get_mut(index) {
            played.result = Some(result);
        }
    }

    /// The table, with the best entry first. Entries that are level keep their order.
    pub fn standings(&self) -> Vec<Standing> {
        let mut table: Vec<_> = (0..self.entries.len())
            .map(|entry| Standing { entry, ..Standing::default() })
            .collect();
        for (sides, result) in
            self.matches.iter().filter_map(|played| Some((played.sides, played.result?)))
        {
            for entry in sides {
                match result.winner {
                    Some(winner) if winner == entry => table[entry].wins += 1,
                    Some(_) => table[entry].losses += 1,
                    None => table[entry].draws += 1,
                }
            }
        }
        table.sort_by_key(|row| Reverse(2 * row.wins + row.draws));
        table
    }
}

/// Plays one match between two designs, each with its own pilot. Returns the first one's score: 1 for
/// a win, 0 for a loss, and a little under a half for a draw, which is no way to win a tournament.
pub fn duel_score(content: &Arc<Content>, ships: [&Arc<Layout>; 2], seed: u64) -> f32 {
    let entries = ships.map(|layout| (layout.clone(), layout.design().pilot()));
    let duel = Tournament::new(entries.into(), 1, Seed::from_text(&seed.to_string()));
    match duel.play(content, 0).and_then(|result| result.winner) {
        Some(winner) => f32::from(winner == 0),
        None => 0.3,
    }
}

impl MatchResult {
    /// How long the match took, in seconds.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }
}

impl Standing {
    /// The fraction of its matches that the entry has won, with a draw counting half.
    pub fn score(&self) -> f64 {
        f64::from(2 * self.wins + self.draws)
            / f64::from(2 * (self.wins + self.losses + self.draws).max(1))
    }
}

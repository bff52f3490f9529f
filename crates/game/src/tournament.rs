//! A round robin. Each match follows from the seed alone, so they can be played in any order, on any
//! thread, and played again to be watched.

use std::{cmp::Reverse, sync::Arc};

use hullsong_content::{Content, Scenario, Seed};
use hullsong_ship::{Colour, Design, Flier, Layout, TICK_S};

use crate::Game;

/// A match that lasts this long is drawn.
pub const MATCH_S: f32 = 180.0;

/// Who meets whom, and how the matches so far have ended.
#[derive(Clone, Debug)]
pub struct Tournament {
    entries: Vec<(Arc<Layout>, Flier)>,
    seed: Seed,
    matches: Vec<Match>,
}

/// One meeting.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Match {
    /// From 1.
    pub round: u32,
    /// Indices into the entries.
    pub sides: [usize; 2],
    /// Nothing until it has been played.
    pub verdict: Option<Verdict>,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// An index into the entries. A draw has none.
    pub winner: Option<usize>,
    /// How long it took.
    pub ticks: u64,
}

/// One row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Standing {
    /// An index into the entries.
    pub entry: usize,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Tournament {
    /// Each of the `entries` meets each other once a round, and the two change sides each round.
    pub fn new(entries: Vec<(Arc<Layout>, Flier)>, rounds: u32, seed: Seed) -> Self {
        let pairs = (0..entries.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let matches = (1..=rounds).flat_map(|round| {
            pairs.clone().map(move |mut sides| {
                sides.rotate_left(1 - round as usize % 2);
                Match { round, sides, verdict: None }
            })
        });
        Self { matches: matches.collect(), entries, seed }
    }

    /// Each design, and who flies it.
    pub fn entries(&self) -> &[(Arc<Layout>, Flier)] {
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
            Some(self.entries[entry].0.design().name().trim())
                .filter(|it| !it.is_empty())
                .unwrap_or("Unnamed")
        };
        match (0..entry).filter(|&it| own(it) == own(entry)).count() {
            0 => own(entry).into(),
            earlier => format!("{} ({})", own(entry), earlier + 1),
        }
    }

    /// The start of the match at an index. If both have the same paint, the second is given the
    /// opposite.
    pub fn game(&self, content: &Arc<Content>, index: usize) -> Option<Game> {
        let Match { round, sides, .. } = *self.matches.get(index)?;
        let seed =
            Seed::from_text(&self.seed.stream(&format!("{} {sides:?}", round - 1)).to_string());
        let mut ships = sides.map(|it| self.entries[it].clone());
        if ships[0].0.design().colour() == ships[1].0.design().colour() {
            let away = Design::clone(ships[1].0.design());
            let away = away.painted(Colour::new(
                ships[1].0.design().colour().rgb().map(|it| u8::MAX - it / 4 * 3),
            ));
            ships[1].0 = Arc::new(Layout::new(away, content.catalogue()).ok()?);
        }
        let mut scenario = Scenario::duel(ships, seed, MATCH_S);
        for (ship, entry) in scenario.ships.iter_mut().zip(sides) {
            ship.name = self.name(entry);
        }
        Some(Game::scenario(content.clone(), &scenario))
    }

    /// Plays that match to its end.
    pub fn play(&self, content: &Arc<Content>, index: usize) -> Option<Verdict> {
        let mut game = self.game(content, index)?;
        while !game.is_over() {
            game.step(&[]);
        }
        let mut left = game.view().arena().vessels().iter().filter(|it| it.is_ship());
        let last = left.next().filter(|_| left.next().is_none());
        let winner = last.map(|it| self.matches[index].sides[it.team().0 as usize]);
        Some(Verdict { winner, ticks: game.view().ticks() })
    }

    /// Enters the `verdict` of the match at an index.
    pub fn settle(&mut self, index: usize, verdict: Verdict) {
        self.matches.get_mut(index).into_iter().for_each(|it| it.verdict = Some(verdict));
    }

    /// The best first. Those that are level keep the order of their entry.
    pub fn standings(&self) -> Vec<Standing> {
        let mut table: Vec<_> = (0..self.entries.len())
            .map(|entry| Standing { entry, ..Standing::default() })
            .collect();
        for (sides, verdict) in self.matches.iter().filter_map(|it| Some((it.sides, it.verdict?))) {
            for entry in sides {
                match verdict.winner {
                    Some(winner) if winner == entry => table[entry].wins += 1,
                    Some(_) => table[entry].losses += 1,
                    None => table[entry].draws += 1,
                }
            }
        }
        table.sort_by_key(|it| Reverse(2 * it.wins + it.draws));
        table
    }
}

impl Verdict {
    /// How long it took.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }
}

impl Standing {
    /// From 0 to 1, with a draw counting half.
    pub fn score(&self) -> f64 {
        f64::from(2 * self.wins + self.draws)
            / f64::from(2 * (self.wins + self.losses + self.draws).max(1))
    }
}

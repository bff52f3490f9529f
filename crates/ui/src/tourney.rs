//! The tournament screens: who takes part, the standings, and one ship's matches.

mod draw;
mod tables;

use std::sync::Arc;

use glam::Vec2;
use hullsong_content::Content;
use hullsong_editor::Library;
use hullsong_game::Tournament;
use hullsong_render::{Lens, Scene};
use hullsong_scene::{Mockup, Showing};
use hullsong_ship::{Flier, Layout, Ship};

use crate::{
    Request,
    bindings::Action,
    lists::{cycled, stepped},
};

const ROUNDS: [u32; 6] = [1, 2, 4, 10, 20, 50];
/// At first these take part, with the first few of the player's own.
const REGULARS: [&str; 4] = ["starter", "fly-2", "hawk-2", "vulture-2"];
const FIRST_OWN: usize = 4;
/// Begin and Rounds stand above the designs.
const FIXED_ROWS: usize = 2;

/// A design that could take part.
struct Candidate {
    layout: Arc<Layout>,
    /// Its stock name, if it is not the player's.
    stock: Option<String>,
    pilot: Flier,
    is_in: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Entries,
    Standings,
    /// Of the entry at this index.
    Matches(usize),
}

#[derive(Default)]
pub(crate) struct Tourney {
    /// With why, for a file of the library that cannot take part.
    candidates: Vec<Result<Candidate, String>>,
    /// An index into [`ROUNDS`].
    rounds: usize,
    pub(crate) tournament: Option<Tournament>,
    page: Page,
    selected: usize,
    /// The first row in sight.
    top: usize,
}

/// What a press has led to.
pub(crate) enum Upshot {
    Moved,
    Refused,
    Asked(Request),
    /// The match at this index is to be watched, under this title.
    Watch(usize, String),
}

impl Tourney {
    pub(crate) fn new(content: &Content, library: &dyn Library) -> Self {
        let candidate = |layout: Arc<Layout>, stock, is_in| Candidate {
            pilot: layout.design().pilot(),
            layout,
            stock,
            is_in,
        };
        let own = library.designs().into_iter().enumerate().map(|(index, design)| match design? {
            it if it.can_fly() => Ok(candidate(it, None, index < FIRST_OWN)),
            it if !it.defects().is_empty() => Err(format!(
                "{}: a mod that it needs is missing or has changed.",
                it.design().name()
            )),
            it if it.is_piloted() => {
                Err(format!("{}: some of its parts are loose.", it.design().name()))
            }
            it => Err(format!("{}: it has no core with controls.", it.design().name())),
        });
        let stock = content.stock_ship_names().filter_map(|name| {
            let layout = content.stock_ship(name).filter(|it| it.is_piloted())?;
            Some(candidate(layout.clone(), Some(name.into()), REGULARS.contains(&name)))
        });
        let mut stock: Vec<_> = stock.collect();
        stock.sort_by_cached_key(|it| (!it.is_in, it.layout.value()));
        Self {
            candidates: own.chain(stock.into_iter().map(Ok)).collect(),
            rounds: 1,
            ..Self::default()
        }
    }

    fn entries(&self) -> Vec<(Arc<Layout>, Flier)> {
        let entered = self.candidates.iter().flatten().filter(|it| it.is_in);
        entered.map(|it| (it.layout.clone(), it.pilot)).collect()
    }

    pub(crate) fn act(&mut self, action: Action) -> Upshot {
        let (table, steps) = (self.table(), if action == Action::MenuLess { -1 } else { 1 });
        let (count, target) =
            (table.rows.len().max(1), table.rows.get(self.selected).map_or(0, |it| it.target));
        match (action, self.page) {
            (Action::MenuUp, _) => self.selected = stepped(self.selected, -1, count),
            (Action::MenuDown, _) => self.selected = stepped(self.selected, 1, count),
            (Action::PreviousSystem, _) => {
                self.selected = self.selected.saturating_sub(draw::MOST_ROWS)
            }
            (Action::NextSystem, _) => {
                self.selected = (self.selected + draw::MOST_ROWS).min(count - 1)
            }
            (Action::Back, Page::Entries) => return Upshot::Asked(Request::Title),
            (Action::Back, Page::Standings) => {
                self.turn_to(Page::Entries, 0);
                return Upshot::Asked(Request::CallOffTournament);
            }
            (Action::Back, Page::Matches(entry)) => {
                self.turn_to(Page::Standings, 0);
                self.selected =
                    self.table().rows.iter().position(|it| it.target == entry).unwrap_or(0);
            }
            (Action::Panel, Page::Entries) => return self.begin(),
            (Action::Choose, Page::Entries) if self.selected == 0 => return self.begin(),
            (_, Page::Entries) if self.selected == 1 => {
                self.rounds = (self.rounds + ROUNDS.len()).saturating_add_signed(steps as isize)
                    % ROUNDS.len()
            }
            (_, Page::Entries) => {
                match self.candidates.get_mut(self.selected.wrapping_sub(FIXED_ROWS)) {
                    Some(Ok(it)) if action == Action::Choose => it.is_in ^= true,
                    Some(Ok(it)) => it.pilot = cycled(Flier::ALL, it.pilot as usize, steps),
                    _ => return Upshot::Refused,
                }
            }
            (Action::Choose, Page::Standings) => self.turn_to(Page::Matches(target), 0),
            (Action::Choose, Page::Matches(_)) => {
                return Upshot::Watch(target, format!("Match {}", target + 1));
            }
            _ => return Upshot::Refused,
        }
        Upshot::Moved
    }

    fn begin(&mut self) -> Upshot {
        let entries = self.entries();
        if entries.len() < 2 {
            self.selected = 0;
            return Upshot::Refused;
        }
        Upshot::Asked(Request::Tournament(entries, ROUNDS[self.rounds]))
    }

    pub(crate) fn follow(&mut self, tournament: Tournament) {
        self.tournament = Some(tournament);
        self.turn_to(Page::Standings, 0);
    }

    fn turn_to(&mut self, page: Page, selected: usize) {
        (self.page, self.selected, self.top) = (page, selected, 0);
    }

    /// The selected ship, to the right of the table.
    pub(crate) fn scene(&self) -> Scene {
        let Some(layout) = self.table().rows.into_iter().nth(self.selected).and_then(|it| it.ship)
        else {
            return Mockup::new(Lens::new(Vec2::ZERO, 40.0), 0.0).into_scene();
        };
        let (size, ship) = (layout.grid().size().as_vec2(), Ship::new(layout.clone()));
        let height_m = (size.x * 2.7).max(size.y * 1.6).max(24.0);
        let centre = layout.origin().as_vec2() + size / 2.0 - Vec2::X * 0.67 * height_m;
        let mockup = Mockup::new(Lens::new(centre, height_m), 0.0).with_light_of(&ship);
        mockup.with_parts(&ship, |_| Showing::Solid).into_scene()
    }
}

//! The tournament screen: who takes part, the standings, and one ship's matches.

mod draw;
mod tables;

use std::sync::Arc;

use egui::Ui;
use glam::Vec2;
use hullsong_content::Content;
use hullsong_editor::DesignLibrary;
use hullsong_game::{FightReport, MatchResult, Tournament};
use hullsong_render::{Camera, Scene};
use hullsong_scene::{PartVisibility, PreviewScene};
use hullsong_ship::{DesignPilot, Layout, Ship};
use hullsong_sound::Sound;

use self::tables::{Table, Target};
use crate::{
    Request, Stage,
    fight_summary::{FightKind, FightSummary},
    input::{Action, Press},
    stack::{Context, Route, Screen},
    widgets::{List, cycle},
};

/// The numbers of rounds to choose from.
const ROUNDS: [u32; 6] = [1, 2, 4, 10, 20, 50];
/// The stock ships that are entered at first.
const DEFAULT_STOCK_ENTRIES: [&str; 4] = ["starter", "fly-2", "hawk-2", "vulture-2"];
/// How many of the player's own designs are entered at first.
const DEFAULT_OWN_ENTRIES: usize = 4;
/// How many rows the `Previous` and `Next` actions move by.
const PAGE_ROWS: usize = 13;

/// A design that can take part.
struct Candidate {
    layout: Arc<Layout>,
    /// The design's stock name, unless it is the player's own.
    stock_name: Option<String>,
    pilot: DesignPilot,
    is_entered: bool,
}

impl Candidate {
    fn new(layout: Arc<Layout>, stock_name: Option<String>, is_entered: bool) -> Self {
        Self { pilot: layout.design().pilot(), layout, stock_name, is_entered }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Entries,
    Standings,
    /// The matches of the entry at this index.
    Matches(usize),
}

pub(crate) struct TournamentScreen {
    /// Every design, or the reason why a file of the library cannot take part.
    candidates: Vec<Result<Candidate, String>>,
    rounds: u32,
    tournament: Option<Tournament>,
    page: Page,
    list: List,
    /// Whether the table left room for the selected ship when it was last shown.
    has_room_for_ship: bool,
}

impl TournamentScreen {
    pub(crate) fn new(content: &Content, library: &dyn DesignLibrary) -> Self {
        let own = library.designs().into_iter().enumerate().map(|(index, design)| {
            let layout = design?;
            if layout.can_fly() {
                return Ok(Candidate::new(layout, None, index < DEFAULT_OWN_ENTRIES));
            }
            let obstacle = match (layout.defects().is_empty(), layout.is_piloted()) {
                (false, _) => "a mod that it needs is missing or has changed",
                (true, true) => "some of its parts are loose",
                (true, false) => "it has no core with controls",
            };
            Err(format!("{}: {obstacle}.", layout.design().name()))
        });
        let stock = content.stock_ship_names().filter_map(|name| {
            let layout = content.stock_ship(name).filter(|layout| layout.is_piloted())?;
            Some(Candidate::new(
                layout.clone(),
                Some(name.into()),
                DEFAULT_STOCK_ENTRIES.contains(&name),
            ))
        });
        let mut stock: Vec<_> = stock.collect();
        stock.sort_by_cached_key(|candidate| (!candidate.is_entered, candidate.layout.value()));
        Self {
            candidates: own.chain(stock.into_iter().map(Ok)).collect(),
            rounds: 2,
            tournament: None,
            page: Page::Entries,
            list: List::default(),
            has_room_for_ship: true,
        }
    }

    pub(crate) fn tournament(&self) -> Option<&Tournament> {
        self.tournament.as_ref()
    }

    pub(crate) fn show_standings(&mut self, tournament: Tournament) {
        self.tournament = Some(tournament);
        self.turn_to(Page::Standings);
    }

    pub(crate) fn record_result(&mut self, index: usize, result: MatchResult) {
        if let Some(tournament) = &mut self.tournament {
            tournament.record_result(index, result);
        }
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.list = List::default();
    }

    fn table(&self) -> Table {
        match (self.page, &self.tournament) {
            (Page::Entries, _) | (_, None) => tables::entries(&self.candidates, self.rounds),
            (Page::Standings, Some(tournament)) => tables::standings(tournament),
            (Page::Matches(entry), Some(tournament)) => tables::matches(tournament, entry),
        }
    }

    fn go_back(&mut self, cx: &mut Context) {
        match self.page {
            Page::Entries => cx.request(Request::Title),
            Page::Standings => {
                cx.request(Request::CancelTournament);
                self.turn_to(Page::Entries);
            }
            Page::Matches(entry) => {
                self.turn_to(Page::Standings);
                let row =
                    self.table().rows.iter().position(|row| row.target == Target::Entry(entry));
                self.list.select(row.unwrap_or(0));
            }
        }
    }

    /// Starts the tournament, and returns whether it has enough entries to.
    fn begin(&mut self, cx: &mut Context) -> bool {
        let entered = self.candidates.iter().flatten().filter(|candidate| candidate.is_entered);
        let entries: Vec<_> =
            entered.map(|candidate| (candidate.layout.clone(), candidate.pilot)).collect();
        if entries.len() < 2 {
            // The first row says what is missing.
            self.list.select(0);
            return false;
        }
        cx.request(Request::Tournament(entries, self.rounds));
        true
    }

    /// Plays the match at an `index` again, unseen, and opens its report.
    fn open_report(&self, index: usize, cx: &mut Context) {
        let Some(game) =
            self.tournament().and_then(|tournament| tournament.game(cx.content, index))
        else {
            return;
        };
        cx.open(Route::FightReport(Box::new(FightSummary {
            kind: FightKind::Tournament(index),
            title: format!("MATCH {}", index + 1),
            corner: String::new(),
            reports: FightReport::of_each_ship(game),
        })));
    }

    /// Chooses or steps a row, and returns whether the `action` does anything to it.
    fn use_row(&mut self, target: Target, action: Action, cx: &mut Context) -> bool {
        let steps = if action == Action::MenuLeft { -1 } else { 1 };
        match (target, action) {
            (Target::Begin, Action::Choose) => return self.begin(cx),
            (Target::Rounds, _) => self.rounds = cycle(&ROUNDS, self.rounds, steps),
            (Target::Candidate(index), _) => match &mut self.candidates[index] {
                Ok(candidate) if action == Action::Choose => candidate.is_entered ^= true,
                Ok(candidate) => candidate.pilot = cycle(DesignPilot::ALL, candidate.pilot, steps),
                Err(_) => return false,
            },
            (Target::Entry(entry), Action::Choose) => self.turn_to(Page::Matches(entry)),
            (Target::Match(index), Action::Choose) => {
                cx.request(Request::WatchMatch(index));
                cx.open(Route::Viewer(format!("Match {}", index + 1)));
            }
            (Target::Begin | Target::Entry(_) | Target::Match(_), _) => return false,
        }
        true
    }
}

impl Screen for TournamentScreen {
    fn name(&self) -> String {
        "Tournament".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::*;
        let actions = [MenuUp, MenuDown, MenuLeft, MenuRight, Previous, Next, Choose, Panel, Back];
        let Some(action) = cx.action(press, &actions) else { return };
        let rows = self.table().rows;
        let selected = self.list.selected();
        let mut is_accepted = true;
        match action {
            MenuUp | MenuDown => is_accepted = self.list.navigate(action, rows.len()),
            Previous => self.list.select(selected.saturating_sub(PAGE_ROWS)),
            Next => self.list.select((selected + PAGE_ROWS).min(rows.len().saturating_sub(1))),
            Back => self.go_back(cx),
            Panel if let Some(Target::Match(index)) = rows.get(selected).map(|row| row.target) => {
                self.open_report(index, cx);
            }
            Panel => is_accepted = self.page == Page::Entries && self.begin(cx),
            _ => {
                is_accepted =
                    rows.get(selected).is_some_and(|row| self.use_row(row.target, action, cx))
            }
        }
        cx.play(match (is_accepted, action) {
            (false, _) => Sound::Refuse,
            (true, Choose) => Sound::MenuChoose,
            (true, _) => Sound::MenuMove,
        });
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.has_room_for_ship = draw::show(ui, cx, &self.table(), &mut self.list);
    }

    fn stage(&self) -> Option<Stage> {
        Some(Stage::Tournament)
    }

    /// Shows the selected ship, to the right of the table.
    fn scene(&self) -> Option<Scene> {
        let row = self.table().rows.into_iter().nth(self.list.selected());
        let Some(layout) = row.and_then(|row| row.ship).filter(|_| self.has_room_for_ship) else {
            return Some(PreviewScene::new(Camera::new(Vec2::ZERO, 40.0), 0.0).into_scene());
        };
        let size = layout.grid().size().as_vec2();
        let height_m = (size.x * 2.7).max(size.y * 1.6).max(24.0);
        let centre = layout.origin().as_vec2() + size / 2.0 - Vec2::X * 0.67 * height_m;
        let ship = Ship::new(layout);
        let preview = PreviewScene::new(Camera::new(centre, height_m), 0.0);
        Some(preview.with_parts(&ship, |_| PartVisibility::Solid).into_scene())
    }
}

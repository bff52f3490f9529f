//! The screens of a run, and the list of saved ones. They lie in a stack over the fight, which
//! stands still beneath them.
//!
//! Presses are queued and answered in [`Voyage::advance`], which has the game to look at.

mod board;
mod deed;
mod dial;
mod flight;
mod hands;
mod map;
mod news;
mod notices;
mod orrery;
mod pages;
mod question;
mod research;
mod scanner;
mod show;
mod songbook;

use egui::{Pos2, Rect, vec2};
use hullsong_game::{Outcome, RunView, SavedRun, View};
use hullsong_render::Scene;
use hullsong_scene::Mockup;
use hullsong_sound::Sound;

use self::{
    board::Sheet, deed::Deed, dial::Dial, hands::Hands, map::Map, notices::Notices, orrery::Orrery,
    research::Laboratory, songbook::Songbook,
};
pub(crate) use self::{
    flight::at_hand,
    pages::{Page, danger},
    question::Question,
    scanner::{name_of, name_of_site},
};
use crate::{
    Request,
    bindings::Action,
    input::Input,
    tutor::Lesson,
    typing::{Sort, Typed, Typing},
    words::variant,
};

/// A wreck, or a victory, gets this long on the screen before anything covers it.
pub(crate) const MOURNING_S: f32 = 2.2;
const FINALE_S: f32 = 7.0;

/// What the rest of the interface is to do.
#[derive(Clone, Debug)]
pub(crate) enum Exit {
    Refit,
    Title,
    NewRun,
    Resume(std::path::PathBuf),
    /// The seed for a new run has been typed.
    Seed(String),
    SaveAs(String),
}

enum Screen {
    Board(Sheet),
    Map(Box<Map>),
    Orrery(Orrery),
    Dial(Dial),
    Songbook(Songbook),
    Research(Laboratory),
    Typing(Question, Typing),
}

/// What a click on some part of the picture does.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Spot {
    /// A row of a board, or a key on the screen, and what to do once it is selected.
    Item(usize, Action),
    Act(Action),
    /// Zooms the map to a step of its ladder.
    Rung(usize),
    Blank,
}

#[derive(Default)]
pub(crate) struct Voyage {
    /// The last is on top.
    screens: Vec<Screen>,
    hands: Hands,
    notices: Notices,
    pub(crate) saves: Vec<SavedRun>,
    time_s: f32,
    /// How long it is until something can be bought again.
    till_shut_s: f32,
    requests: Vec<Request>,
    exit: Option<Exit>,
}

impl Voyage {
    pub(crate) fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// The lesson that the screen on top answers.
    pub(crate) fn lesson(&self) -> Option<Lesson> {
        match self.screens.last()? {
            Screen::Map(_) => Some(Lesson::Map),
            Screen::Orrery(_) => Some(Lesson::System),
            Screen::Research(_) => Some(Lesson::Research),
            Screen::Board(sheet) => matches!(sheet.page, Page::Travel).then_some(Lesson::Travel),
            _ => None,
        }
    }

    /// What the screen on top is called.
    pub(crate) fn screen_name(&self) -> Option<String> {
        Some(match self.screens.last()? {
            Screen::Board(sheet) => variant(&sheet.page),
            Screen::Map(_) => "Map".into(),
            Screen::Orrery(_) => "Orrery".into(),
            Screen::Dial(_) => "Dial".into(),
            Screen::Songbook(_) => "Songbook".into(),
            Screen::Research(_) => "Research".into(),
            Screen::Typing(..) => "Typing".into(),
        })
    }

    /// What lies behind a map, while one is open.
    pub(crate) fn scene(&self) -> Option<Scene> {
        self.screens.iter().find_map(|screen| match screen {
            Screen::Map(_) => Some(Mockup::void()),
            Screen::Orrery(orrery) => Some(orrery.scene.clone()),
            _ => None,
        })
    }

    pub(crate) fn open(&mut self, page: Page) {
        self.screens.push(Screen::Board(Sheet::new(page)));
        self.play(Sound::MenuChoose);
    }

    pub(crate) fn ask(&mut self, question: Question, offer: &str) {
        let sort = if matches!(question, Question::Note(_) | Question::Remark(_)) {
            Sort::Prose
        } else {
            Sort::Name
        };
        self.screens.push(Screen::Typing(question, Typing::new(sort, offer)));
    }

    pub(crate) fn close_all(&mut self) {
        self.screens.clear();
        self.hands.let_go();
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(crate) fn take_exit(&mut self) -> Option<Exit> {
        self.exit.take()
    }

    fn play(&mut self, sound: Sound) {
        self.requests.push(Request::Play(sound));
    }

    /// `is_flying` says that the player is at the helm of `view`'s run, with no menu open.
    pub(crate) fn advance(&mut self, seconds: f32, input: &Input, view: View, is_flying: bool) {
        self.time_s = (self.time_s + seconds) % 3600.0;
        self.till_shut_s -= seconds;
        self.notices.age(seconds);
        self.answer_hands(view, input.keymap());
        if let Some(run) = view.run().filter(|_| {
            is_flying && !self.is_open() && self.exit.is_none() && self.requests.is_empty()
        }) {
            self.open_what_is_due(run);
        }
        if let (Some(Screen::Map(map)), Some(run)) = (self.screens.last_mut(), view.run()) {
            map.advance(seconds, input, run);
        }
    }

    fn open_what_is_due(&mut self, run: RunView) {
        let record = run.record();
        if run.lost_s() > Some(MOURNING_S) {
            self.open(if record.has_ended() { Page::Summary } else { Page::Matter });
        } else if record.outcome() == Some(Outcome::Won)
            && record.won_s_ago().is_some_and(|it| self.notices.passes(it, FINALE_S))
        {
            self.open(Page::Summary);
        }
    }

    fn act(&mut self, action: Action, view: View) {
        let deed = match (self.screens.last_mut(), view.run()) {
            (None, _) if action == Action::Songbook => {
                self.screens.push(Screen::Songbook(Songbook::new(view)));
                Some(Deed::Nothing)
            }
            (None, Some(run)) => self.act_in_flight(action, run),
            (Some(Screen::Songbook(book)), _) => book.act(action),
            (Some(Screen::Research(laboratory)), Some(run)) => laboratory.act(action, run),
            (Some(Screen::Board(sheet)), _) => {
                let board = sheet.page.board(view, &self.saves);
                sheet.act(action, &board)
            }
            (Some(Screen::Map(map)), Some(run)) => map.act(action, run),
            (Some(Screen::Dial(dial)), Some(run)) => dial.act(action, run),
            (Some(Screen::Orrery(orrery)), Some(run)) => orrery.act(action, run),
            (Some(Screen::Typing(question, typing)), _) => match typing.act(action) {
                Typed::Ignored => None,
                Typed::Moved => Some(Deed::Nothing),
                Typed::Cancelled => Some(Deed::Close),
                Typed::Done => {
                    let deed = question.answered(typing.text());
                    self.screens.pop();
                    Some(deed)
                }
            },
            _ => None,
        };
        deed.into_iter().for_each(|deed| self.carry_out(deed, view));
    }

    pub(crate) fn complain(&mut self, text: String) {
        self.notices.warn(text);
        self.play(Sound::Refuse);
    }
}

/// Where a point of the window is, in points, given as a share of it.
fn in_points(share: glam::Vec2, screen: Rect) -> Pos2 {
    screen.lerp_inside(vec2(share.x, share.y))
}

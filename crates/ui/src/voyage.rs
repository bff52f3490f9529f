//! The screens of a run, and the list of saved ones. They lie in a stack over the fight, which
//! stands still beneath them.
//!
//! Presses are queued and answered in [`Voyage::advance`], which has the game to look at.

mod board;
mod dial;
mod flight;
mod hands;
mod map;
mod news;
mod orrery;
mod pages;
mod research;
mod scanner;
mod songbook;

use egui::{Align, Pos2, Rect, Ui, vec2};
use hullsong_galaxy::Square;
use hullsong_game::{Deal, Order, Outcome, RunView, SavedRun, View};
use hullsong_render::Scene;
use hullsong_scene::Mockup;
use hullsong_sound::Sound;

use self::{
    board::Sheet, dial::Dial, hands::Hands, map::Map, news::Notices, orrery::Orrery,
    research::Laboratory, songbook::Songbook,
};
pub(crate) use self::{
    flight::at_hand,
    pages::{Page, danger},
    scanner::{name_of, name_of_site},
};
use crate::{
    Request,
    bindings::Action,
    input::Input,
    prompts::{Prompt, Prompter},
    theme,
    tutor::Lesson,
    typing::{Sort, Typed, Typing},
    words::{sentence, variant},
};

/// A wreck, or a victory, gets this long on the screen before anything covers it.
pub(crate) const MOURNING_S: f32 = 2.2;
const FINALE_S: f32 = 7.0;

/// What a row of a board, or an answer, asks for.
#[derive(Clone)]
enum Deed {
    Nothing,
    Close,
    /// Closes every screen.
    FlyOn,
    /// Says why not.
    Refuse(&'static str),
    Open(Page),
    /// In place of the board.
    Ask(Question),
    AskOverTheMap(Question),
    /// The board stays open.
    Order(Order),
    /// It closes.
    OrderAndClose(Order),
    /// Sets a course, and departs.
    SetOut(Box<[Order; 2]>),
    /// Shows a system on the map.
    Show(Square),
    ShowTheGalaxy,
    Request(Request),
    Exit(Exit),
}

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

#[derive(Clone, Copy, Debug)]
pub(crate) enum Question {
    Seed,
    SaveName,
    Search,
    Note(Square),
    /// On the logbook's entry at this index.
    Remark(usize),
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

    fn carry_out(&mut self, deed: Deed, view: View) {
        if let Some(trouble) = view.run().and_then(|run| deed.objection(run)) {
            return self.complain(trouble);
        }
        self.play(if matches!(deed, Deed::Nothing | Deed::Close) {
            Sound::MenuMove
        } else {
            Sound::MenuChoose
        });
        match deed {
            Deed::Nothing | Deed::Refuse(_) => {}
            Deed::Close => _ = self.screens.pop(),
            Deed::FlyOn => self.screens.clear(),
            Deed::Open(page) => self.screens.push(Screen::Board(Sheet::new(page))),
            Deed::Ask(question) => {
                self.screens.pop();
                let note = view.run().and_then(|run| {
                    run.notes().find(|it| matches!(question, Question::Note(at) if at == it.0))
                });
                self.ask(question, note.map_or("", |it| it.1));
            }
            Deed::AskOverTheMap(question) => {
                let entry = if let Question::Remark(index) = question {
                    view.run().and_then(|run| run.logbook().get(index))
                } else {
                    None
                };
                self.ask(question, entry.map_or("", |it| &it.note));
            }
            Deed::Order(order) => {
                // The choices move up, and a second press must not land on a threat.
                if let (Order::Choose(..), Some(Screen::Board(sheet))) =
                    (&order, self.screens.last_mut())
                {
                    sheet.selected = 0;
                }
                self.requests.push(Request::Order(order));
            }
            Deed::OrderAndClose(order) => {
                self.screens.pop();
                self.screens.retain(|_| {
                    !matches!(
                        order,
                        Order::Depart(_)
                            | Order::Choose(..)
                            | Order::Land
                            | Order::Deal(Deal::Ferry | Deal::Jumpgate)
                    )
                });
                self.requests.push(Request::Order(order));
            }
            Deed::SetOut(orders) => {
                self.screens.clear();
                self.requests.extend(orders.map(Request::Order));
            }
            Deed::Show(_) | Deed::ShowTheGalaxy => {
                self.screens.retain(|it| matches!(it, Screen::Map(_)));
                let map = view.run().filter(|_| self.screens.is_empty());
                self.screens.extend(map.map(|run| Screen::Map(Box::new(Map::new(run)))));
                if let (Some(Screen::Map(map)), Some(run)) = (self.screens.last_mut(), view.run()) {
                    map.go_to(if let Deed::Show(square) = deed { Some(square) } else { None }, run);
                }
            }
            Deed::Request(request) => {
                self.screens.pop();
                self.requests.push(request);
            }
            Deed::Exit(exit) => self.exit = Some(exit),
        }
    }

    pub(crate) fn complain(&mut self, text: String) {
        self.notices.warn(text);
        self.play(Sound::Refuse);
    }

    /// Draws the screens that are open, and any notice.
    pub(crate) fn show(&mut self, ui: &Ui, view: View, prompter: Prompter, has_menu: bool) {
        let (painter, screen) = (ui.painter(), ui.max_rect());
        let (mut spots, mut prompts, count) =
            (Vec::new(), Vec::<Prompt>::new(), self.screens.len());
        for (index, layer) in self.screens.iter_mut().enumerate() {
            match (layer, view.run()) {
                (Screen::Map(map), Some(run)) => {
                    (spots, prompts) = (map.draw(ui, run, prompter), Map::PROMPTS.into())
                }
                (Screen::Orrery(orrery), Some(run)) => {
                    (spots, prompts) = (
                        orrery.draw(painter, screen, self.time_s, run, view),
                        Orrery::PROMPTS.into(),
                    )
                }
                (Screen::Dial(dial), Some(run)) => {
                    (spots, prompts) = (dial.draw(painter, screen, run), Dial::PROMPTS.into())
                }
                (
                    Screen::Map(_) | Screen::Orrery(_) | Screen::Dial(_) | Screen::Research(_),
                    None,
                ) => {}
                (Screen::Songbook(book), _) => {
                    (spots, prompts) = (book.draw(painter, screen, view), Songbook::PROMPTS.into())
                }
                (Screen::Research(laboratory), Some(run)) => {
                    (spots, prompts) =
                        (laboratory.draw(painter, screen, run), Laboratory::PROMPTS.into())
                }
                _ if index + 1 < count => {}
                (Screen::Board(sheet), _) => {
                    let board = sheet.page.board(view, &self.saves);
                    painter.rect_filled(screen, 0, theme::NIGHT.gamma_multiply(0.6));
                    (spots, prompts) =
                        (sheet.draw(painter, screen, &board, view), sheet.prompts(&board));
                }
                (Screen::Typing(question, typing), _) => {
                    painter.rect_filled(screen, 0, theme::NIGHT.gamma_multiply(0.6));
                    let keys = typing.draw(painter, screen, question.words(), self.time_s);
                    spots = keys
                        .into_iter()
                        .map(|(rect, cell)| (rect, Spot::Item(cell, Action::Use)))
                        .collect();
                    prompts = Typing::prompts(prompter.device).into();
                }
            }
        }
        let prompts = prompter.usable(&prompts);
        let mut foot = None;
        if self.is_open() {
            let at = screen.center_bottom() - vec2(0.0, 22.0);
            let places = prompter.row(painter, at, Align::Center, &prompts);
            foot = places.first().map(|it| it.top() - 12.0);
            let buttons = places.into_iter().zip(prompts).filter(|(_, it)| it.1.len() == 1);
            spots.extend(
                buttons.map(|(place, it)| (place.expand2(vec2(7.0, 4.0)), Spot::Act(it.1[0]))),
            );
        }
        self.hands.see(screen, spots);
        self.notices.draw(painter, screen, foot, has_menu);
    }
}

impl Deed {
    /// Why it cannot be done now.
    fn objection(&self, run: RunView) -> Option<String> {
        let refusal = match self {
            Self::Refuse(reason) => return Some((*reason).into()),
            Self::Order(order) | Self::OrderAndClose(order) => run.check(order).err(),
            Self::SetOut(orders) => orders.iter().find_map(|it| run.check(it).err()),
            Self::Exit(Exit::Refit) => run.may_refit().err(),
            _ => None,
        };
        refusal.map(|it| sentence(&it.to_string()))
    }
}

impl Question {
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Seed => ["SEED", "Any text. The same seed makes the same galaxy."],
            Self::SaveName => {
                ["SAVE A COPY", "The run goes on saving itself. This copy stays as it is."]
            }
            Self::Search => {
                ["FIND A SYSTEM", "Any part of its name, among the systems that you have seen."]
            }
            Self::Remark(_) => ["NOTE", "It stands in the logbook. An empty note is rubbed out."],
            Self::Note(_) => ["NOTE", "It shows on the map. An empty note is rubbed out."],
        }
    }

    fn answered(self, text: &str) -> Deed {
        match self {
            Self::Seed => Deed::Exit(Exit::Seed(text.into())),
            Self::SaveName => Deed::Exit(Exit::SaveAs(text.into())),
            Self::Search => Deed::Open(Page::Found(text.into())),
            Self::Remark(entry) => Deed::Order(Order::Annotate(entry, text.into())),
            Self::Note(at) => Deed::Order(Order::Note(at, text.into())),
        }
    }
}

/// Where a point of the window is, in points, given as a share of it.
fn in_points(share: glam::Vec2, screen: Rect) -> Pos2 {
    screen.lerp_inside(vec2(share.x, share.y))
}

//! What a choice on a screen asks for, and how it is carried out.

use hullsong_galaxy::Square;
use hullsong_game::{Deal, Order, RunView, View};
use hullsong_sound::Sound;

use super::{Exit, Page, Question, Screen, Voyage, board::Sheet, map::Map};
use crate::{Request, words::sentence};

/// Another ware takes the row of one that is bought, so for this long nothing more is.
const DOUBLE_CLICK_S: f32 = 0.3;

/// What a row of a board, or an answer, asks for.
#[derive(Clone)]
pub(super) enum Deed {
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

impl Deed {
    /// Why it cannot be done now.
    pub(super) fn objection(&self, run: RunView) -> Option<String> {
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

impl Voyage {
    pub(super) fn carry_out(&mut self, deed: Deed, view: View) {
        if let Some(trouble) = view.run().and_then(|run| deed.objection(run)) {
            return self.complain(trouble);
        }
        if let Deed::Order(Order::Buy(_)) = deed
            && std::mem::replace(&mut self.till_shut_s, DOUBLE_CLICK_S) > 0.0
        {
            return;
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
            Deed::Exit(exit) => {
                self.notices.move_on();
                self.exit = Some(exit);
            }
        }
    }
}

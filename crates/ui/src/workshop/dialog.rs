//! What can lie over the workshop, and take all input until it has its answer.

mod patch;
mod question;
mod shelf;

use hullsong_editor::Draft;

pub(super) use self::{
    patch::Patch,
    question::{Purpose, Question},
    shelf::{Card, Shelf},
};
use super::chores::Chore;
use crate::{bindings::Action, lists::stepped};

pub(super) enum Dialog {
    Choice(Choice),
    Typing(Question),
    Shelf(Shelf),
    Patch(Patch),
}

/// What a dialog makes of an action.
pub(super) enum Reply {
    Ignored,
    Moved,
    Refused(String),
    /// It closes, with this answer.
    Do(Chore),
}

/// A menu or a question.
pub(super) struct Choice {
    pub(super) title: &'static str,
    pub(super) text: String,
    pub(super) rows: Vec<(String, Chore)>,
    pub(super) selected: usize,
}

impl Dialog {
    pub(super) fn act(&mut self, action: Action, draft: &Draft) -> Reply {
        match (self, action) {
            (Self::Typing(question), _) => question.act(action),
            (_, Action::Cancel | Action::Pause) => Reply::Do(Chore::Nothing),
            (Self::Shelf(shelf), _) => shelf.act(action),
            (Self::Patch(patch), _) => patch.act(action, draft),
            (Self::Choice(choice), Action::Use) => {
                Reply::Do(choice.rows[choice.selected].1.clone())
            }
            (Self::Choice(choice), _) => step(&mut choice.selected, choice.rows.len(), action),
        }
    }

    /// The pointer has come onto an item.
    pub(super) fn point_at(&mut self, item: usize) {
        match self {
            Self::Choice(choice) => choice.selected = item.min(choice.rows.len() - 1),
            Self::Typing(question) => question.typing.point_at(item),
            Self::Shelf(shelf) => shelf.point_at(item),
            Self::Patch(patch) => patch.point_at(item),
        }
    }

    pub(super) fn click(&mut self, item: usize, draft: &Draft) -> Reply {
        self.point_at(item);
        match self {
            Self::Patch(patch) => patch.click(item, draft),
            _ => self.act(Action::Use, draft),
        }
    }

    /// The mouse's button came up over an item.
    pub(super) fn drop_on(&mut self, item: usize) -> Reply {
        if let Self::Patch(patch) = self { patch.drop_on(item) } else { Reply::Ignored }
    }

    pub(super) fn scroll(&mut self, rows: isize) {
        if let Self::Shelf(shelf) = self {
            shelf.scroll(rows);
        }
    }

    pub(super) fn takes_text(&self) -> bool {
        matches!(self, Self::Typing(_))
    }

    pub(super) fn type_in(&mut self, character: char) {
        if let Self::Typing(question) = self {
            question.typing.type_in(character);
        }
    }
}

/// Moves up or down a list of `length` rows, round the ends.
fn step(selected: &mut usize, length: usize, action: Action) -> Reply {
    *selected = match action {
        Action::MenuUp => stepped(*selected, -1, length),
        Action::MenuDown => stepped(*selected, 1, length),
        _ => return Reply::Ignored,
    };
    Reply::Moved
}

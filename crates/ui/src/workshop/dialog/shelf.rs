//! The library, as rows of thumbnails.

use std::sync::Arc;

use hullsong_ship::Layout;

use super::Reply;
use crate::{
    bindings::Action,
    lists::scrolled,
    workshop::{bench::Origin, chores::Chore},
};

pub(in crate::workshop) enum Card {
    Design(Arc<Layout>, Origin),
    /// A file that would not open, and why.
    Broken(String),
}

/// The stock ships are among its cards, so it is never empty.
pub(in crate::workshop) struct Shelf {
    pub(in crate::workshop) cards: Vec<Card>,
    pub(in crate::workshop) selected: usize,
    /// The first row in sight.
    pub(in crate::workshop) top: usize,
}

impl Shelf {
    pub(in crate::workshop) const COLUMNS: usize = 6;
    pub(in crate::workshop) const ROWS: usize = 3;

    pub(in crate::workshop) fn new(cards: Vec<Card>) -> Self {
        Self { cards, selected: 0, top: 0 }
    }

    pub(super) fn act(&mut self, action: Action) -> Reply {
        let selected = match (action, &self.cards[self.selected]) {
            (Action::Use | Action::Erase, Card::Broken(reason)) => {
                return Reply::Refused(reason.clone());
            }
            (Action::Use, Card::Design(layout, origin)) => {
                return Reply::Do(Chore::Open(layout.clone(), *origin));
            }
            (Action::Erase, Card::Design(layout, Origin::Library)) => {
                return Reply::Do(Chore::AskToRemove(layout.clone()));
            }
            (Action::Erase, _) => return Reply::Refused("A stock ship cannot be removed.".into()),
            (Action::MenuLess, _) => self.selected.saturating_sub(1),
            (Action::MenuMore, _) => self.selected + 1,
            (Action::MenuUp, _) => {
                self.selected.checked_sub(Self::COLUMNS).unwrap_or(self.selected)
            }
            (Action::MenuDown, _) => self.selected + Self::COLUMNS,
            _ => return Reply::Ignored,
        };
        self.point_at(selected);
        let row = self.selected / Self::COLUMNS;
        self.top = scrolled(self.top, row, Self::ROWS);
        Reply::Moved
    }

    pub(super) fn point_at(&mut self, item: usize) {
        self.selected = item.min(self.cards.len() - 1);
    }

    /// The highest that `top` can be.
    pub(in crate::workshop) fn last_top(&self) -> usize {
        self.cards.len().div_ceil(Self::COLUMNS).saturating_sub(Self::ROWS)
    }

    pub(super) fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows).min(self.last_top());
    }
}

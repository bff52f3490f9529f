//! What the player is asked to type.

use hullsong_galaxy::Square;
use hullsong_game::Order;

use super::{Deed, Exit, Page};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Question {
    Seed,
    SaveName,
    Search,
    Note(Square),
    /// On the logbook's entry at this index.
    Remark(usize),
}

impl Question {
    pub(super) fn words(self) -> [&'static str; 2] {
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

    pub(super) fn answered(self, text: &str) -> Deed {
        match self {
            Self::Seed => Deed::Exit(Exit::Seed(text.into())),
            Self::SaveName => Deed::Exit(Exit::SaveAs(text.into())),
            Self::Search => Deed::Open(Page::Found(text.into())),
            Self::Remark(entry) => Deed::Order(Order::Annotate(entry, text.into())),
            Self::Note(at) => Deed::Order(Order::Note(at, text.into())),
        }
    }
}

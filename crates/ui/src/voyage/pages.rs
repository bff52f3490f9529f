//! What each board holds.

mod charting;
pub(super) mod departures;
mod hold;
mod lives;
mod logbook;
pub(super) mod radio;
mod trade;
mod travel;

use hullsong_economy::{Amount, Pixels};
use hullsong_galaxy::{BridgeKind, Square};
use hullsong_game::{SavedRun, Site, View};

pub(crate) use self::charting::danger;
use super::{
    Deed,
    board::{Board, Row},
};
use crate::theme;

#[derive(Clone, Debug)]
pub(crate) enum Page {
    Portal(BridgeKind),
    /// With the quantity of each resource that the player has dialled. The rest would fill up.
    Shop([Option<Amount>; 3]),
    Spoils,
    Travel,
    /// The ways to one system.
    Ways(Square),
    Site(Site),
    Matter,
    /// Asks before the unit at this index is used on a ship that lives.
    Rewind(usize),
    Summary,
    Saves,
    /// Asks before this save goes to the bin.
    Discard(Box<SavedRun>),
    /// What can be done with a system on the map.
    Chart(Square),
    /// The systems whose names hold this text.
    Found(String),
    /// The radio, the survey, the cargo and the logbook.
    Desk,
    /// The encounter of this id.
    Talk(String),
    Trade,
    Cargo,
    /// The item of this number.
    Item(u32),
    Survey,
    Logbook,
    /// With no topic, the notes.
    Log(Option<hullsong_game::Topic>),
    Explored,
}

impl Page {
    pub(super) fn board(&self, view: View, saves: &[SavedRun]) -> Board {
        let mut board = match (self, view.run()) {
            (Self::Saves, _) => lives::saves(saves),
            (Self::Discard(save), _) => lives::discard(save),
            (_, None) => Board::default(),
            (&Self::Portal(kind), Some(run)) => charting::portal(kind, run, view),
            (&Self::Shop(quantities), Some(run)) => trade::shop(quantities, run, view),
            (Self::Travel, Some(run)) => travel::all(run),
            (&Self::Ways(square), Some(run)) => travel::to(square, run),
            (&Self::Site(site), Some(run)) => travel::site(site, run),
            (Self::Spoils, Some(run)) => trade::spoils(run),
            (Self::Matter, Some(run)) => lives::matter(run),
            (&Self::Rewind(anchor), Some(run)) => lives::rewind(anchor, run),
            (Self::Summary, Some(run)) => lives::summary(run),
            (&Self::Chart(square), Some(run)) => charting::chart(square, run),
            (Self::Desk, Some(run)) => radio::desk(run),
            (Self::Talk(id), Some(run)) => radio::talk(id, run),
            (Self::Trade, Some(run)) => radio::trade(run),
            (Self::Cargo, Some(run)) => hold::cargo(run),
            (&Self::Item(number), Some(run)) => hold::item(number, run),
            (Self::Survey, Some(run)) => hold::survey(run),
            (Self::Logbook, Some(run)) => logbook::contents(run),
            (&Self::Log(topic), Some(run)) => logbook::entries(topic, run),
            (Self::Explored, Some(run)) => logbook::explored(run),
            (Self::Found(text), Some(run)) => charting::found(text, run),
        };
        if board.rows.is_empty() {
            board.rows.push(Row::new("Back", Deed::Close));
        }
        board
    }
}

/// The figure of a row, which is blank for what is free.
fn price(pixels: Pixels) -> (String, egui::Color32) {
    (if pixels == Pixels::default() { String::new() } else { pixels.to_string() }, theme::GOLD)
}

/// Puts a heading over the first of some rows.
fn section(
    heading: &'static str,
    rows: impl IntoIterator<Item = Row>,
) -> impl Iterator<Item = Row> {
    rows.into_iter()
        .enumerate()
        .map(move |(index, row)| Row { heading: (index == 0).then_some(heading), ..row })
}

//! Turns the game's typed events, ids and figures into sentences.
//!
//! The simulation holds no English, so rewording anything here changes no save and no replay.

mod events;
mod goal;
mod missions;
mod parts;
mod places;
mod profile;
mod songs;
mod stakes;
mod story;
mod travel;
mod wares;

use hullsong_economy::Pixels;

pub(crate) use self::{
    events::*, goal::*, missions::*, parts::*, places::*, profile::*, songs::*, stakes::*,
    story::*, travel::*, wares::*,
};

/// A count with its noun: “1 part”, “2 parts”.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// Replaces the backticks of a message that was written for a terminal with quotation marks.
pub(crate) fn quoted(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars().filter_map(|char| if char == '`' { marks.next() } else { Some(char) }).collect()
}

/// Gives a clause, such as an error's message, a capital and a full stop.
pub(crate) fn sentence(clause: &str) -> String {
    capitalised(&quoted(clause)) + "."
}

/// A `text` with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(characters).collect()
}

/// Joins short facts into one line with dots between them, and skips the empty ones.
pub(crate) fn join_facts(facts: impl IntoIterator<Item = String>) -> String {
    facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join("  ·  ")
}

/// A number with its thousands grouped, as Pixels are: “1,250”.
pub(crate) fn grouped(number: u64) -> String {
    Pixels::new(number).to_string()
}

/// A figure to the nearest whole number, with its thousands grouped.
pub(crate) fn rounded(figure: f32) -> String {
    grouped(figure.round() as u64)
}

/// A distance within a system: “350 m”, “1.4 km”.
pub(crate) fn distance(metres: f32) -> String {
    if metres < 999.5 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1000.0) }
}

/// A distance between systems: “4.2 ly”, “1,250 ly”.
pub(crate) fn light_years(range_ly: f64) -> String {
    if range_ly < 9.95 {
        format!("{range_ly:.1} ly")
    } else {
        format!("{} ly", grouped(range_ly.round() as u64))
    }
}

/// The name that an enum's variant has in the code, for a crash report.
pub(crate) fn variant_name(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

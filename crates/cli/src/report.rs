//! Printing for people and for scripts.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use anyhow::Context;
use serde::Serialize;

pub(crate) fn print(report: &(impl Serialize + Display), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(report)? } else { report.to_string() };
    unless_pipe_closed(writeln!(io::stdout(), "{}", text.trim_end()))
        .context("the report cannot be written")
}

/// With standard error closed too, nothing more can be said.
pub(crate) fn warn(message: &str) {
    writeln!(io::stderr(), "hullsong: {}", printable(message)).ok();
}

/// A reader that has seen enough is no error.
pub(crate) fn unless_pipe_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// A player's text with its control characters spelt out, so that it cannot drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let turns_text_round = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (text.chars())
        .map(|c| {
            if c.is_control() || turns_text_round(c) {
                c.escape_default().to_string()
            } else {
                c.into()
            }
        })
        .collect()
}

/// Lines up `rows` in columns. Those whose index is in `numeric` keep to the right.
pub(crate) fn table<const N: usize>(
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    numeric: &[usize],
) -> String {
    let rows: Vec<_> = [head.map(String::from)].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    // One very long name must not push every other row off the screen.
    let widths: [usize; N] = std::array::from_fn(|column| width(column).min(40));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if numeric.contains(&column) {
                format!("{cell:>width$}")
            } else {
                format!("{cell:width$}")
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

//! Printing reports, as tables for people and as JSON for scripts.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use anyhow::Context;
use hullsong_runtime::terminal::printable;
use serde::Serialize;

/// Cells are padded to at most this width, so that one long name cannot push every other row off
/// the screen.
const MAX_COLUMN_WIDTH: usize = 40;

pub(crate) fn print(report: &(impl Serialize + Display), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(report)? } else { report.to_string() };
    ignore_broken_pipe(writeln!(io::stdout(), "{}", text.trim_end()))
        .context("the report cannot be written")
}

/// A reader such as `head` closes its pipe once it has seen enough, which is not an error.
pub(crate) fn ignore_broken_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Joins `items` with `separator`, or returns "none" if there are no items.
pub(crate) fn join_or_none(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".into() } else { items.join(separator) }
}

/// The heading of a table's column, and the side to which the column is aligned.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Left(&'static str),
    Right(&'static str),
}

/// Lines up `rows` under their headings. Every cell is made [`printable`].
pub(crate) fn table<const N: usize>(
    columns: [Column; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let headings = columns.map(|(Column::Left(heading) | Column::Right(heading))| heading.into());
    let rows = rows.map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<[String; N]> = [headings].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|index| {
        let widest = rows.iter().map(|row| row[index].chars().count()).max().unwrap_or(0);
        widest.min(MAX_COLUMN_WIDTH)
    });
    let line = |row: &[String; N]| {
        let cells =
            row.iter().zip(columns).zip(widths).map(|((cell, column), width)| match column {
                Column::Left(_) => format!("{cell:width$}"),
                Column::Right(_) => format!("{cell:>width$}"),
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::{Column::*, *};

    #[test]
    fn a_table_aligns_its_columns_by_the_width_of_the_escaped_cells() {
        let rows = [["a\nb", "7"], ["é", "1000"]].map(|row| row.map(String::from));
        let text = table([Left("Id"), Right("kg")], rows.into_iter());
        assert_eq!(text, "Id      kg\na\\nb     7\né     1000\n");
    }
}

//! Small turns of phrase.

/// “1 part”, “2 parts”.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// With quotation marks for the backticks of a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars().filter_map(|it| if it == '`' { marks.next() } else { Some(it) }).collect()
}

/// A clause with a capital and a full stop.
pub(crate) fn sentence(clause: &str) -> String {
    let clause = quoted(clause);
    let mut characters = clause.chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(characters).chain(['.']).collect()
}

/// Some facts in a row, less the empty ones.
pub(crate) fn in_a_row(facts: impl IntoIterator<Item = String>) -> String {
    facts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("  ·  ")
}

/// “1,250”, grouped as Pixels are.
pub(crate) fn grouped(number: u64) -> String {
    hullsong_economy::Pixels::new(number).to_string()
}

/// “350 m”, “1.4 km”.
pub(crate) fn distance(metres: f32) -> String {
    if metres < 999.5 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1000.0) }
}

/// “4.2 ly”, “1,250 ly”.
pub(crate) fn light_years(range_ly: f64) -> String {
    if range_ly < 9.95 {
        format!("{range_ly:.1} ly")
    } else {
        format!("{} ly", grouped(range_ly.round() as u64))
    }
}

/// What a variant of an enum is called in the code, for a report.
pub(crate) fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

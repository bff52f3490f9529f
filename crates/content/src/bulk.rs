//! A parsed TOML text takes up to 500 times its own size. So each is weighed first, token by token,
//! which takes no memory.

use hullsong_ship::{MAX_SIDE, MAX_WIRES};
use toml_parser::lexer::TokenKind;

use crate::scenario::MAX_SHIPS;

/// A token takes some 50 bytes. The largest design, with every key on every part, weighs 2.7 million.
const MAX_WEIGHT: usize = 3_000_000;
const TOO_HEAVY: &str = "the file is past the limit of 3 million tokens, of which a table is 22";
/// Beside their own tokens.
const TABLE: usize = 22;
const LIST: usize = 5;

/// The usual causes of so much weight: a key that each entry of a list has, and that list's limit.
const LISTS: [(&str, usize, &str); 3] = [
    ("kind", (MAX_SIDE * MAX_SIDE) as usize, "the parts are past the limit of 128 × 128 cells"),
    ("from", MAX_WIRES, "the wires are past the limit of 20,000"),
    ("design", MAX_SHIPS, "the ships are past the limit of 5,000"),
];

/// The text for the parser, or the offset and the name of a limit that it is past. Comments and empty
/// lines turn into spaces, so they weigh nothing and every offset stays as it is.
pub(crate) fn lightened(text: &str) -> Result<String, (usize, &'static str)> {
    use TokenKind::*;
    let (mut light, mut scales) = (String::with_capacity(text.len()), Scales::default());
    let mut is_line_empty = true;
    for token in toml_parser::Source::new(text).lex() {
        let (kind, span) = (token.kind(), token.span());
        // The lexer passes over a byte-order mark.
        let written = &text[light.len()..span.end()];
        if kind == Comment || (is_line_empty && matches!(kind, Newline | Whitespace)) {
            written.bytes().for_each(|_| light.push(' '));
            continue;
        }
        light.push_str(written);
        scales.add(kind, written, span.start(), is_line_empty);
        is_line_empty = kind == Newline;
    }
    match scales.too_heavy_at {
        Some(offset) => Err(scales.too_long.unwrap_or((offset, TOO_HEAVY))),
        None => Ok(light),
    }
}

#[derive(Default)]
struct Scales<'a> {
    weight: usize,
    /// The last word, and the dots since a key could have begun. In a key, each makes a table.
    word: &'a str,
    dots: usize,
    /// How many lists are open, and whether the outermost is really a table's header.
    depth: usize,
    is_in_a_header: bool,
    entries: [usize; LISTS.len()],
    too_long: Option<(usize, &'static str)>,
    too_heavy_at: Option<usize>,
}

impl<'a> Scales<'a> {
    fn add(&mut self, kind: TokenKind, written: &'a str, offset: usize, starts_a_line: bool) {
        use TokenKind::*;
        self.weight += 1;
        match kind {
            Atom => self.word = written,
            BasicString | LiteralString => self.word = written.trim_matches(['"', '\'']),
            Dot => self.dots += 1,
            Comma | Newline => self.dots = 0,
            Equals => {
                self.weight += TABLE * std::mem::take(&mut self.dots);
                self.count_an_entry(offset);
            }
            LeftCurlyBracket => self.weight += TABLE,
            LeftSquareBracket => {
                self.is_in_a_header |= starts_a_line && self.depth == 0;
                (self.weight, self.depth) = (self.weight + LIST, self.depth + 1);
            }
            RightSquareBracket => {
                if std::mem::take(&mut self.is_in_a_header) {
                    self.weight += TABLE * (1 + self.dots);
                }
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
        if self.weight > MAX_WEIGHT {
            self.too_heavy_at.get_or_insert(offset);
        }
    }

    fn count_an_entry(&mut self, offset: usize) {
        for ((key, most, cause), entries) in LISTS.into_iter().zip(&mut self.entries) {
            *entries += usize::from(self.word == key);
            if *entries > most {
                self.too_long.get_or_insert((offset, cause));
            }
        }
    }
}

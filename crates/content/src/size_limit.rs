//! Bounds the memory that parsing a file takes. Parsed TOML takes up to 500 times the size of its
//! text, so the cost is first estimated from the tokens, which takes no memory.

use hullsong_ship::{MAX_SIDE, MAX_WIRES};
use toml_parser::lexer::TokenKind;

use crate::scenario::MAX_SHIPS;

/// Costs are in tokens, each of which takes some 50 bytes. The largest design, with every key on every
/// part, costs 2.7 million.
const MAX_COST: usize = 3_000_000;
const TOO_COSTLY: &str = "the file is past the limit of 3 million tokens, of which a table is 22";
/// The cost of a table, on top of that of its tokens.
const TABLE_COST: usize = 22;
/// The cost of a list, on top of that of its tokens.
const LIST_COST: usize = 5;

/// A list that has a limit of its own. If a file is too costly, naming that limit is more helpful.
struct ListLimit {
    /// A key that each entry of the list has, by which the entries are counted.
    key: &'static str,
    max_entries: usize,
    cause: &'static str,
}

const LIST_LIMITS: [ListLimit; 3] = [
    ListLimit {
        key: "kind",
        max_entries: (MAX_SIDE * MAX_SIDE) as usize,
        cause: "the parts are past the limit of 128 × 128 cells",
    },
    ListLimit {
        key: "from",
        max_entries: MAX_WIRES,
        cause: "the wires are past the limit of 20,000",
    },
    ListLimit {
        key: "design",
        max_entries: MAX_SHIPS,
        cause: "the ships are past the limit of 5,000",
    },
];

/// The place where a text passes a limit.
pub(crate) struct OverLimit {
    pub(crate) offset: usize,
    pub(crate) cause: &'static str,
}

/// Checks the cost of `text`, and returns it with its comments and empty lines turned into spaces. They
/// then cost the parser nothing, and every offset stays as it is.
pub(crate) fn strip_and_check(text: &str) -> Result<String, OverLimit> {
    use TokenKind::*;
    let mut stripped = String::with_capacity(text.len());
    let mut estimate = CostEstimate::default();
    let mut is_line_empty = true;
    for token in toml_parser::Source::new(text).lex() {
        let kind = token.kind();
        // Starting from the end of the last token includes a byte-order mark, which the lexer skips.
        let written = &text[stripped.len()..token.span().end()];
        if kind == Comment || (is_line_empty && matches!(kind, Newline | Whitespace)) {
            stripped.extend(std::iter::repeat_n(' ', written.len()));
            continue;
        }
        stripped.push_str(written);
        estimate.add(kind, written, token.span().start(), is_line_empty);
        is_line_empty = kind == Newline;
    }
    match estimate.too_costly_at {
        Some(offset) => Err(estimate.long_list.unwrap_or(OverLimit { offset, cause: TOO_COSTLY })),
        None => Ok(stripped),
    }
}

#[derive(Default)]
struct CostEstimate<'a> {
    cost: usize,
    /// The last word, which is a key if an `=` follows.
    word: &'a str,
    /// The dots since a key could have begun. In a key, each makes a table.
    dots: usize,
    /// How many square brackets are open.
    depth: usize,
    /// Whether the outermost open bracket is that of a table's header, and not of a list.
    is_in_header: bool,
    /// The entries so far of each of the [`LIST_LIMITS`].
    entries: [usize; LIST_LIMITS.len()],
    long_list: Option<OverLimit>,
    too_costly_at: Option<usize>,
}

impl<'a> CostEstimate<'a> {
    fn add(&mut self, kind: TokenKind, written: &'a str, offset: usize, starts_line: bool) {
        use TokenKind::*;
        self.cost += 1;
        match kind {
            Atom => self.word = written,
            BasicString | LiteralString => self.word = written.trim_matches(['"', '\'']),
            Dot => self.dots += 1,
            Comma | Newline => self.dots = 0,
            Equals => {
                self.cost += TABLE_COST * std::mem::take(&mut self.dots);
                self.count_key(offset);
            }
            LeftCurlyBracket => self.cost += TABLE_COST,
            LeftSquareBracket => {
                self.is_in_header |= starts_line && self.depth == 0;
                self.cost += LIST_COST;
                self.depth += 1;
            }
            RightSquareBracket => {
                if std::mem::take(&mut self.is_in_header) {
                    self.cost += TABLE_COST * (1 + self.dots);
                }
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
        if self.cost > MAX_COST {
            self.too_costly_at.get_or_insert(offset);
        }
    }

    fn count_key(&mut self, offset: usize) {
        for (limit, entries) in LIST_LIMITS.iter().zip(&mut self.entries) {
            *entries += usize::from(self.word == limit.key);
            if *entries > limit.max_entries {
                self.long_list.get_or_insert(OverLimit { offset, cause: limit.cause });
            }
        }
    }
}

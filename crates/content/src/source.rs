//! Parses TOML, and finds the line of each error. All files are read through here.

use std::hash::Hasher;

use hullsong_ship::{DataError, PathStep};
use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer},
};

use crate::{ContentError, picture, size_limit};

/// The largest ship, scenario or part file.
pub const MAX_FILE_BYTES: usize = 8 << 20;

/// The newest `format` of ship, scenario and part files.
const FORMAT: f64 = 1.0;

type Value<'a> = Spanned<DeValue<'a>>;

/// A TOML text, and the name that errors call it by.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The text that the parser gets, with spaces in place of comments and empty lines.
    stripped: String,
}

impl Source {
    /// Decodes a file: UTF-8, or whatever its byte-order mark says. If `name` is that of a
    /// picture, the source is the ship file inside it.
    pub fn new(name: impl Into<String>, bytes: &[u8]) -> Result<Self, ContentError> {
        let name = name.into();
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ContentError::in_file(name, "the file is past the limit of 8 MiB"));
        }
        let (text, is_malformed) = if picture::is_picture(&name) {
            let text = picture::ship_file_in(bytes);
            (text.map_err(|cause| ContentError::in_file(&name, cause))?, false)
        } else {
            let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
            (text.into_owned(), is_malformed)
        };
        let source = Self { name, text, stripped: String::new() };
        if is_malformed && let Some(offset) = source.text.find(char::REPLACEMENT_CHARACTER) {
            return Err(source.error_at(offset, "this is not UTF-8 text; save the file as UTF-8"));
        }
        let stripped = size_limit::strip_and_check(&source.text)
            .map_err(|limit| source.error_at(limit.offset, limit.cause))?;
        Ok(Self { stripped, ..source })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Adds the text to a hash, without its carriage returns, which differ between checkouts.
    pub(crate) fn hash_into(&self, hasher: &mut impl Hasher) {
        for piece in self.text.split('\r') {
            hasher.write(piece.as_bytes());
        }
    }

    /// The file's top-level keys.
    pub(crate) fn keys(&self) -> Result<Vec<String>, ContentError> {
        Ok(self.table()?.get_ref().keys().map(|key| key.get_ref().to_string()).collect())
    }

    /// Whether a later version of the game wrote the file.
    pub(crate) fn has_newer_format(&self) -> bool {
        let format =
            self.table().ok().and_then(|table| number(table.get_ref().get("format")?.get_ref()));
        format.is_some_and(|format| format > FORMAT)
    }

    /// Reads a file in which `format` may be left out.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        let table = self.table()?;
        if table.get_ref().contains_key("format") {
            self.deserialize_versioned(table)
        } else {
            self.deserialize(table)
        }
    }

    /// Reads a file that must state its `format`, as all files that players keep do.
    pub fn parse_versioned<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        self.deserialize_versioned(self.table()?)
    }

    /// The `format` is checked first, since a newer one would explain any other error.
    fn deserialize_versioned<T: DeserializeOwned>(
        &self,
        mut table: Spanned<DeTable>,
    ) -> Result<T, ContentError> {
        let Some(format) = table.get_mut().remove("format") else {
            return Err(self.error_at(0, "`format` is missing; start the file with `format = 1`"));
        };
        let cause = match number(format.get_ref()) {
            Some(FORMAT) => return self.deserialize(table),
            Some(newer) if newer > FORMAT => {
                format!("format {newer} is newer than this game reads ({FORMAT}); update Hullsong")
            }
            _ => "`format` must be the number 1".into(),
        };
        Err(self.error_at(format.span().start, cause))
    }

    /// Finds the line of a fault in what was read from this text.
    pub fn locate(&self, fault: &DataError) -> ContentError {
        let root = self.root();
        let mut value = root.as_ref();
        for step in fault.path() {
            let inner = value.and_then(|value| match *step {
                PathStep::Key(key) => value.get_ref().get(key),
                PathStep::Index(index) => value.get_ref().get(index),
            });
            value = inner.or(value);
        }
        self.error_at(value.map_or(0, |value| value.span().start), fault.to_string())
    }

    fn table(&self) -> Result<Spanned<DeTable<'_>>, ContentError> {
        let table = DeTable::parse(&self.stripped).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            // A no-break space looks like a space, so the parser's own message would not help.
            let line = self.text.lines().nth(self.line_at(offset) - 1).unwrap_or_default();
            let hint = if line.contains('\u{a0}') { "; the line has a no-break space" } else { "" };
            self.error_at(offset, format!("{}{hint}", error.message()))
        })?;
        let not_finite = |value: &Value| {
            number(value.get_ref()).is_some_and(|number| !(number as f32).is_finite())
        };
        match find(table.get_ref(), &not_finite) {
            Some((key, value)) => {
                let written = &self.text[value.span()];
                Err(self.error_at(
                    value.span().start,
                    format!("`{key}`: {written} is not a finite number"),
                ))
            }
            None => Ok(table),
        }
    }

    fn root(&self) -> Option<Value<'_>> {
        Some(Spanned::new(0..0, DeValue::Table(DeTable::parse(&self.stripped).ok()?.into_inner())))
    }

    fn deserialize<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T, ContentError> {
        T::deserialize(Deserializer::from(table)).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let cause = in_plain_words(error.message());
            let table = DeTable::parse(&self.stripped).ok();
            let found = table
                .as_ref()
                .and_then(|table| find(table.get_ref(), &|value| value.span() == span));
            match found {
                Some((key, _)) => self.error_at(span.start, format!("`{key}`: {cause}")),
                None => self.error_at(span.start, cause),
            }
        })
    }

    fn error_at(&self, offset: usize, cause: impl Into<String>) -> ContentError {
        ContentError::on_line(&self.name, self.line_at(offset), cause)
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// Rewords one of serde's messages, which speak of Rust's types, in terms of keys and numbers.
fn in_plain_words(message: &str) -> String {
    const MAX_CHOICES: usize = 40;
    let words = [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("unknown variant", "unknown value"),
        ("expected f32", "expected a number"),
        ("expected f64", "expected a number"),
        ("expected a nonzero u16", "expected a whole number from 1 to 65,535"),
        ("expected a nonzero u8", "expected a whole number from 1 to 255"),
        ("expected a sequence", "expected a list in [ ]"),
    ];
    // The list of expected values may be longer than a screen.
    let cut = message.match_indices("`, `").nth(MAX_CHOICES - 1);
    let message = cut.map_or(message.into(), |(end, _)| format!("{}`, …", &message[..end]));
    words.iter().fold(message, |message, (rust, plain)| message.replace(rust, plain))
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
        }
        _ => None,
    }
}

/// The first value at any depth of `table` that is `wanted`, with its key.
fn find<'a>(
    table: &'a DeTable,
    wanted: &dyn Fn(&Value) -> bool,
) -> Option<(&'a str, &'a Value<'a>)> {
    fn under<'a>(
        key: &'a str,
        value: &'a Value,
        wanted: &dyn Fn(&Value) -> bool,
    ) -> Option<(&'a str, &'a Value<'a>)> {
        match value.get_ref() {
            _ if wanted(value) => Some((key, value)),
            DeValue::Array(items) => items.iter().find_map(|item| under(key, item, wanted)),
            DeValue::Table(table) => find(table, wanted),
            _ => None,
        }
    }
    table.iter().find_map(|(key, value)| under(key.get_ref(), value, wanted))
}

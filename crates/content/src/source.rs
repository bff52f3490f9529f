//! Parses TOML, and finds the line of each error. All files are read through here.

mod merging;
mod respelling;

use std::{hash::Hasher, sync::Arc};

use hullsong_ship::{DataError, PathStep};
use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer},
};

use self::respelling::Respelling;
use crate::{ContentError, picture, size_limit};

/// The largest ship, scenario or part file.
pub const MAX_FILE_BYTES: usize = 8 << 20;

/// The newest `format` of ship, scenario and part files.
const FORMAT: f64 = 1.0;

/// A file may have this many different misspellings, since each costs another reading of it.
const MAX_RESPELLINGS: usize = 64;

type Value<'a> = Spanned<DeValue<'a>>;

/// A TOML text, and the name that errors call it by.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The text that the parser gets, with spaces in place of comments and empty lines.
    stripped: String,
    /// What mods change in the text, in order.
    patches: Vec<Patch>,
}

/// A table of a mod's file, whose keys are laid over those of another file.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) source: Arc<Source>,
    /// The keys that lead to the table. With none, it is the whole file but its `kind`.
    pub(crate) path: Vec<String>,
}

impl Patch {
    /// An error at the start of the patch.
    pub(crate) fn error(&self, cause: impl Into<String>) -> ContentError {
        let root = self.source.root();
        let value = self.path.iter().fold(root.as_ref(), |value, key| value?.get_ref().get(key));
        self.source.error_at(value.map_or(0, |value| value.span().start), cause)
    }

    fn table(&self) -> Result<DeTable<'_>, ContentError> {
        let mut table = self.source.table()?.into_inner();
        if self.path.is_empty() {
            take(&mut table, "kind");
        }
        self.path.iter().try_fold(table, |mut table, key| {
            match table.remove(key.as_str()).map(Spanned::into_inner) {
                Some(DeValue::Table(inner)) => Ok(inner),
                _ => Err(self.error(format!("`{key}` must be a table of the keys to change"))),
            }
        })
    }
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
        let source = Self { name, text, stripped: String::new(), patches: Vec::new() };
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

    /// The same file with one more patch.
    pub(crate) fn patched(&self, patch: Patch) -> Self {
        let mut patched = self.clone();
        patched.patches.push(patch);
        patched
    }

    /// The text of a top-level `key`.
    pub(crate) fn string(&self, key: &str) -> Option<String> {
        Some(take(self.table().ok()?.get_mut(), key)?.get_ref().as_str()?.into())
    }

    /// The value of a top-level `key`, as the file spells it.
    pub(crate) fn written(&self, key: &str) -> Option<String> {
        Some(self.text.get(take(self.table().ok()?.get_mut(), key)?.span())?.into())
    }

    /// Every text that a `key` has, at any depth.
    pub(crate) fn strings_of(&self, key: &str) -> Vec<String> {
        let Ok(table) = self.table() else { return Vec::new() };
        let values = values_in(table.get_ref()).filter(|&(own, _)| own == key);
        values.filter_map(|(_, value)| Some(value.get_ref().as_str()?.into())).collect()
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
        let format = self
            .table()
            .ok()
            .and_then(|mut table| number(take(table.get_mut(), "format")?.get_ref()));
        format.is_some_and(|format| format > FORMAT)
    }

    /// Reads a file in which `format` may be left out.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        let table = self.table()?;
        if table.get_ref().keys().any(|key| key.get_ref().eq_ignore_ascii_case("format")) {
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
        let Some(format) = take(table.get_mut(), "format") else {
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

    /// The file's keys, with its patches applied.
    fn table(&self) -> Result<Spanned<DeTable<'_>>, ContentError> {
        let mut table = self.own_table()?;
        for (start, patch) in self.patches_with_offsets() {
            merging::merge(table.get_mut(), merging::shifted(patch.table()?, start))
                .map_err(|missing| self.error_at(missing.offset, missing.cause))?;
        }
        Ok(table)
    }

    /// Each patch, with the offset that its text would have if it followed the file's.
    fn patches_with_offsets(&self) -> impl Iterator<Item = (usize, &Patch)> {
        self.patches.iter().scan(self.text.len() + 1, |next, patch| {
            Some((std::mem::replace(next, *next + patch.source.text.len() + 1), patch))
        })
    }

    fn own_table(&self) -> Result<Spanned<DeTable<'_>>, ContentError> {
        let table = DeTable::parse(&self.stripped).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line_at(offset) - 1).unwrap_or_default();
            self.error_at(offset, format!("{}{}", error.message(), typing_hint(line)))
        })?;
        let not_finite = |(_, value): &(_, &Value)| {
            number(value.get_ref()).is_some_and(|number| !(number as f32).is_finite())
        };
        if let Some((key, value)) = values_in(table.get_ref()).find(not_finite) {
            let cause = format!("`{key}`: {} is not a finite number", &self.text[value.span()]);
            return Err(self.error_at(value.span().start, cause));
        }
        Ok(table)
    }

    fn root(&self) -> Option<Value<'_>> {
        Some(Spanned::new(0..0, DeValue::Table(self.table().ok()?.into_inner())))
    }

    /// Reads a `table`, and tries again after each error that is only a matter of spelling.
    fn deserialize<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T, ContentError> {
        let mut error = match T::deserialize(Deserializer::from(table)) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        // The table is parsed again, because a copy of a large one would double the memory of every read.
        let mut table = self.table()?;
        take(table.get_mut(), "format");
        let mut respellings = 0..MAX_RESPELLINGS;
        loop {
            let span = error.span().unwrap_or(0..0);
            let found = values_in(table.get_ref()).find(|(_, value)| value.span() == span);
            let key = found.map(|(key, _)| key.to_owned());
            let of_key =
                key.as_deref().filter(|_| found.is_some_and(|(_, value)| value.get_ref().is_str()));
            let respelling = respellings.next().and(Respelling::for_error(error.message()));
            if !respelling.is_some_and(|respelling| respelling.apply(table.get_mut(), of_key)) {
                let cause = in_plain_words(error.message());
                let cause = key.map_or(cause.clone(), |key| format!("`{key}`: {cause}"));
                return Err(self.error_at(span.start, cause));
            }
            error = match T::deserialize(Deserializer::from(table.clone())) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
        }
    }

    fn error_at(&self, offset: usize, cause: impl Into<String>) -> ContentError {
        let patch = self.patches_with_offsets().take_while(|&(start, _)| start <= offset).last();
        let (start, source) = patch.map_or((0, self), |(start, patch)| (start, &*patch.source));
        ContentError::on_line(&source.name, source.line_at(offset - start), cause)
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// What is wrong with a `line` that looks right, where the parser's own message would not help.
fn typing_hint(line: &str) -> &'static str {
    let is_split_number =
        |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']) && !line.contains('[');
    if line.contains('\u{a0}') {
        "; the line has a no-break space"
    } else if line.contains(['“', '”', '„', '‘']) {
        "; the line has curly quotes, and needs straight ones"
    } else if line.as_bytes().windows(3).any(is_split_number) {
        "; write a number with no comma, as in 3000 or 0.5"
    } else {
        ""
    }
}

/// Removes a top-level `key` from a `table`, in whatever case it is written.
fn take<'a>(table: &mut DeTable<'a>, key: &str) -> Option<Value<'a>> {
    let written = table.keys().find(|own| own.get_ref().eq_ignore_ascii_case(key))?.clone();
    table.remove(&written)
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
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u16", "expected a whole number from 0 to 65,535"),
        ("expected u32", "expected a whole number from 0 up"),
        ("expected u64", "expected a whole number from 0 up"),
        ("expected i32", "expected a whole number"),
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

/// Every value at any depth of a `table`, with its key, from the outside in.
fn values_in<'a>(table: &'a DeTable) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let entries_of =
        |table: &'a DeTable| table.iter().rev().map(|(key, value)| (&**key.get_ref(), value));
    let mut waiting = Vec::from_iter(entries_of(table));
    std::iter::from_fn(move || {
        let (key, value) = waiting.pop()?;
        match value.get_ref() {
            DeValue::Array(items) => waiting.extend(items.iter().rev().map(|item| (key, item))),
            DeValue::Table(table) => waiting.extend(entries_of(table)),
            _ => {}
        }
        Some((key, value))
    })
}

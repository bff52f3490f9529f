//! Lenient reading of a TOML file with independent entries, so that a bad entry loses only itself.

use std::ops::Range;

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::{ContentError, MAX_FILE_BYTES, Source};

/// Salvaging parses the file again for each entry, so a faulty file with more entries is refused whole.
const MAX_ENTRIES: usize = 400;

/// What could be read of a file.
#[derive(Clone, Debug)]
pub struct PartlyRead<T> {
    /// The good entries, with defaults in place of the bad ones.
    pub value: T,
    /// One error for each bad entry.
    pub errors: Vec<ContentError>,
    /// The file with each bad entry turned into a comment.
    pub text: String,
}

impl<T: DeserializeOwned> PartlyRead<T> {
    /// Reads the file called `name`. Only one that is too large or of a newer `format` is refused.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, ContentError> {
        let text = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(MAX_FILE_BYTES + 1)]).0;
        let error = match Source::new(name, text.as_bytes())?.parse() {
            Ok(value) => return Ok(Self { value, errors: Vec::new(), text: text.into() }),
            Err(error) => error,
        };
        let mut file = Entries::of(name, &text);
        if file.entries.len() > MAX_ENTRIES {
            return Err(error);
        }
        let mut errors = file.drop_bad_syntax();
        if file.source()?.has_newer_format() {
            file.source()?.parse::<IgnoredAny>()?;
        }
        loop {
            match file.source()?.parse() {
                Ok(value) => return Ok(Self { value, errors, text: file.text() }),
                Err(error) => {
                    let faulty_entry =
                        file.faulty_entry::<T>(&error).ok_or_else(|| error.clone())?;
                    file.entries[faulty_entry].is_kept = false;
                    errors.push(error);
                    errors.dedup();
                }
            }
        }
    }
}

/// A file as a list of table headers and `key = value` pairs.
#[derive(Clone)]
struct Entries<'a> {
    name: &'a str,
    lines: Vec<&'a str>,
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    /// The indices of the entry's lines, which run up to the next entry.
    lines: Range<usize>,
    is_header: bool,
    is_kept: bool,
}

impl<'a> Entries<'a> {
    /// Splits `text` by how each line begins, because a bracket that is left open would mislead a parser.
    fn of(name: &'a str, text: &'a str) -> Self {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let mut entries = Vec::<Entry>::new();
        // A stray line after a complete entry must not take that entry with it.
        let continues = |entry: &Entry, line: &str| {
            line.is_empty()
                || line.starts_with('#')
                || entry.lines.len() > MAX_ENTRIES
                || toml::de::DeTable::parse(&lines[entry.lines.clone()].concat()).is_err()
        };
        for (index, line) in lines.iter().map(|line| line.trim_start()).enumerate() {
            let is_header = line.starts_with('[');
            let is_pair = line.starts_with(char::is_alphanumeric);
            match entries.last_mut() {
                Some(entry) if !is_header && !is_pair && continues(entry, line) => {
                    entry.lines.end = index + 1;
                }
                _ => entries.push(Entry { lines: index..index + 1, is_header, is_kept: true }),
            }
        }
        Self { name, lines, entries }
    }

    /// The file with its dropped entries commented out. No line moves, so errors name the right lines.
    fn text(&self) -> String {
        let mut text = String::new();
        for entry in &self.entries {
            for line in &self.lines[entry.lines.clone()] {
                if entry.is_kept || line.trim().is_empty() {
                    text.push_str(line);
                } else {
                    let is_banned = |symbol: char| symbol.is_control() && !symbol.is_whitespace();
                    text += &format!("# {}", line.replace(is_banned, "\u{fffd}"));
                }
            }
        }
        text
    }

    fn source(&self) -> Result<Source, ContentError> {
        Source::new(self.name, self.text().as_bytes())
    }

    /// Adds the entries back one at a time, and drops each that makes the file invalid TOML.
    fn drop_bad_syntax(&mut self) -> Vec<ContentError> {
        let mut errors = Vec::new();
        let entries = std::mem::take(&mut self.entries);
        for (index, entry) in entries.into_iter().enumerate() {
            self.entries.push(entry);
            if let Err(error) = self.source().and_then(|source| source.keys()) {
                let entry = &mut self.entries[index];
                entry.is_kept = false;
                let key = self.lines[entry.lines.start].split_once('=').map(|(key, _)| key.trim());
                errors.push(key.map_or(error.clone(), |key| error.about_key(key)));
            }
        }
        errors
    }

    /// The index of the entry that causes an `error`. An error about a whole table is blamed on the
    /// last of its entries without which the error goes away.
    fn faulty_entry<T: DeserializeOwned>(&self, error: &ContentError) -> Option<usize> {
        let line = error.line()? - 1;
        let reported = self.entries.iter().position(|entry| entry.lines.contains(&line))?;
        let members = (reported + 1..self.entries.len()).take_while(|&index| {
            self.entries[reported].is_header && !self.entries[index].is_header
        });
        let candidates = [reported].into_iter().chain(members);
        let candidates = Vec::from_iter(candidates.filter(|&index| self.entries[index].is_kept));
        let removal_fixes_error = |&index: &usize| {
            let mut without = self.clone();
            without.entries[index].is_kept = false;
            without.source().and_then(|source| source.parse::<T>()).err().as_ref() != Some(error)
        };
        let fix = candidates.iter().copied().skip(1).rev().find(removal_fixes_error);
        fix.or(candidates.last().copied())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn read(text: &str) -> Result<PartlyRead<BTreeMap<String, Vec<u8>>>, ContentError> {
        PartlyRead::read("settings.toml", text.as_bytes())
    }

    #[test]
    fn a_mistyped_format_costs_only_itself_and_a_newer_one_is_refused() {
        for format in ["'1'", "0", "true"] {
            let partial = read(&format!("format = {format}\nkeys = [1]\n")).unwrap();
            assert_eq!((partial.value["keys"].len(), partial.errors.len()), (1, 1), "{format}");
        }
        assert!(read("format = 2\nkeys = [1]\n").is_err());
    }

    #[test]
    fn a_stray_line_does_not_cost_the_entry_before_it() {
        for stray in ["```", "// note", "\"quoted\" = 'no list'", "]"] {
            let partial = read(&format!("keys = [\n]\n\n{stray}\nmore = [2]\n")).unwrap();
            assert_eq!((partial.value.len(), partial.errors.len()), (2, 1), "{stray}");
        }
    }
}

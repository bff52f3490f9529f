//! Lays a mod's patch over a parsed file.
//!
//! A patch's spans are moved past the end of the text that it patches, so that the offset of any value
//! tells which file it came from.

use std::ops::Range;

use hullsong_ship::normalised;
use toml::{
    Spanned,
    de::{DeArray, DeString, DeTable, DeValue},
};

use super::Value;

/// The keys by which a patch can pick an entry of a list.
const NAMING_KEYS: [&str; 3] = ["id", "kind", "name"];

/// A key of a patch that picks no entry of its list.
pub(super) struct NoSuchEntry {
    pub(super) offset: usize,
    pub(super) cause: String,
}

/// A `table` with all its spans moved `by` so many bytes.
pub(super) fn shifted(table: DeTable, by: usize) -> DeTable {
    let entries = table.into_iter().map(|(key, value)| {
        (Spanned::new(shifted_span(key.span(), by), key.into_inner()), shifted_value(value, by))
    });
    entries.collect()
}

fn shifted_value(value: Value, by: usize) -> Value {
    let span = shifted_span(value.span(), by);
    let inner = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(shifted(table, by)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| shifted_value(item, by)).collect())
        }
        plain => plain,
    };
    Spanned::new(span, inner)
}

fn shifted_span(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}

/// Sets each key of a `patch` in a `table`. A table is merged into a table, or into the entries of a list
/// that its keys pick. Any other value replaces the old one.
pub(super) fn merge<'a>(table: &mut DeTable<'a>, patch: DeTable<'a>) -> Result<(), NoSuchEntry> {
    for (key, new) in patch {
        let same_key = table.iter_mut().find(|(old, _)| is_same_name(old.get_ref(), key.get_ref()));
        match same_key {
            Some((_, old)) => merge_value(old, new)?,
            None => drop(table.insert(key, new)),
        }
    }
    Ok(())
}

fn merge_value<'a>(old: &mut Value<'a>, new: Value<'a>) -> Result<(), NoSuchEntry> {
    let span = new.span();
    match (old.get_mut(), new.into_inner()) {
        (DeValue::Table(table), DeValue::Table(patch)) => merge(table, patch)?,
        (DeValue::Array(list), DeValue::Table(patch)) => {
            for (key, new) in patch {
                let index = pick_entry(list, key)?;
                merge_value(&mut list.as_mut()[index], new)?;
            }
        }
        (_, new) => *old = Spanned::new(span, new),
    }
    Ok(())
}

/// The index of the entry that a `key` picks: by its position from 1, or by its name. A new name adds
/// an entry.
fn pick_entry<'a>(
    list: &mut DeArray<'a>,
    key: Spanned<DeString<'a>>,
) -> Result<usize, NoSuchEntry> {
    let (span, name) = (key.span(), key.into_inner());
    let count = list.len();
    let has_key =
        |key: &&str| list.first().is_some_and(|entry| entry.get_ref().get(*key).is_some());
    let naming_key = match (name.parse::<usize>(), NAMING_KEYS.into_iter().find(has_key)) {
        (Ok(position), _) if (1..=count).contains(&position) => return Ok(position - 1),
        (Err(_), Some(naming_key)) => naming_key,
        (Ok(_), _) | (Err(_), None) => {
            let cause = format!("`{name}` is no entry of this list, which has 1 to {count}");
            return Err(NoSuchEntry { offset: span.start, cause });
        }
    };
    let is_named = |entry: &Value| {
        let own = entry.get_ref().get(naming_key).and_then(|own| own.get_ref().as_str());
        own.is_some_and(|own| is_same_name(own, &name))
    };
    Ok(list.iter().position(is_named).unwrap_or_else(|| {
        let name = Spanned::new(span.clone(), DeValue::String(name.clone()));
        let entry = DeTable::from_iter([(Spanned::new(span.clone(), naming_key.into()), name)]);
        list.push(Spanned::new(span.clone(), DeValue::Table(entry)));
        count
    }))
}

fn is_same_name(one: &str, other: &str) -> bool {
    normalised(one) == normalised(other)
}

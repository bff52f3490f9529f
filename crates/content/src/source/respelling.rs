//! Accepts a key or a value that differs from a known one only in case or spelling, such as `"Up"` or
//! `color`.

use hullsong_ship::normalised;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// A word that a file has, and the known one that it stands for.
pub(super) struct Respelling<'a> {
    written: &'a str,
    known: &'a str,
}

impl<'a> Respelling<'a> {
    /// The respelling that one of serde's messages calls for. These quote the unknown word, and then
    /// each that was expected.
    pub(super) fn for_error(message: &'a str) -> Option<Self> {
        let rest = (message.strip_prefix("unknown field `"))
            .or_else(|| message.strip_prefix("unknown variant `"))?;
        let (written, expected) = rest.rsplit_once("`, expected ")?;
        let mut choices = expected.split('`').skip(1).step_by(2);
        let known = choices.find(|known| normalised(known) == normalised(written))?;
        Some(Self { written, known })
    }

    /// Respells every such value under the key `of_key`, or with none every such key. Returns whether
    /// anything changed. A table that has both spellings of a key is left as it is.
    pub(super) fn apply(&self, table: &mut DeTable, of_key: Option<&str>) -> bool {
        let mut has_changed = false;
        if of_key.is_none()
            && !table.contains_key(self.known)
            && let Some((key, value)) = table.remove_entry(self.written)
        {
            table.insert(Spanned::new(key.span(), self.known.to_owned().into()), value);
            has_changed = true;
        }
        for (key, value) in table.iter_mut() {
            let is_under_key = of_key == Some(key.get_ref());
            has_changed |= self.apply_to_value(value.get_mut(), is_under_key, of_key);
        }
        has_changed
    }

    fn apply_to_value(
        &self,
        value: &mut DeValue,
        is_under_key: bool,
        of_key: Option<&str>,
    ) -> bool {
        match value {
            DeValue::String(text) if is_under_key && text == self.written => {
                *text = self.known.to_owned().into();
                true
            }
            DeValue::Array(items) => items.iter_mut().fold(false, |has_changed, item| {
                self.apply_to_value(item.get_mut(), is_under_key, of_key) | has_changed
            }),
            DeValue::Table(table) => self.apply(table, of_key),
            _ => false,
        }
    }
}

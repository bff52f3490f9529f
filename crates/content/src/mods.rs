//! Laying the player's own parts over the stock ones.

use std::collections::BTreeMap;

use hullsong_ship::{Catalogue, Fault, Prototype};

use crate::{ContentError, Source};

/// A catalogue with some mods in it.
pub(crate) struct Modded<'a> {
    pub(crate) catalogue: Catalogue,
    /// The file that gave each kind.
    pub(crate) mods: BTreeMap<String, &'a Source>,
}

impl<'a> Modded<'a> {
    /// Adds one mod, or stays as it is. `check` says whether the stock ships survive a mod that
    /// replaces one of their parts.
    pub(crate) fn add(
        &mut self,
        source: &'a Source,
        check: impl FnOnce(&Catalogue) -> Result<(), ContentError>,
    ) -> Result<(), ContentError> {
        let prototype: Prototype = source.parse()?;
        let (kind, mut catalogue) = (prototype.kind.clone(), self.catalogue.clone());
        let refuse = |cause| source.locate(&Fault::at("kind", cause));
        if let Some(other) = self.mods.get(&kind) {
            return Err(refuse(format!("{} already has the kind `{kind}`", other.name())));
        }
        catalogue.add(prototype).map_err(|fault| source.locate(&fault))?;
        if self.catalogue.get(&kind).is_ok() {
            check(&catalogue).map_err(|error| {
                refuse(format!("in place of the stock `{kind}`, it breaks a stock ship ({error})"))
            })?;
        }
        self.catalogue = catalogue;
        self.mods.insert(kind, source);
        Ok(())
    }
}

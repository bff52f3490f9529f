//! Laying the player's own files over the stock ones. Each goes in whole, or changes nothing.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_ship::{Catalogue, Design, Fault, Layout, Part, Prototype};
use twox_hash::XxHash3_64;

use crate::{
    Content, ContentError, RunPlan, SkirmishPlan, Source, encounters::Names, stock::Ships,
    technologies,
};

/// What a mod holds. Each can name what the ones before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Part,
    Technologies,
    Encounters,
}

impl Subject {
    fn of(source: &Source) -> Result<Self, ContentError> {
        let of_key = |key: &String| match key.as_str() {
            "encounters" | "items" => Self::Encounters,
            "technologies" => Self::Technologies,
            _ => Self::Part,
        };
        Ok(source.keys()?.iter().map(of_key).max().unwrap_or(Self::Part))
    }
}

impl Content {
    /// The same content, with the part, technologies, encounters or items of each of these files laid
    /// over it. One that could not be read or is broken is left out, and listed in
    /// [`Self::skipped_mods`].
    pub fn modded(mut self, mods: Vec<Result<Source, ContentError>>) -> Self {
        let mut readable = Vec::new();
        for source in mods {
            match source.and_then(|it| Ok((Subject::of(&it)?, it))) {
                Ok(it) => readable.push(it),
                Err(error) => self.skipped_mods.push(error),
            }
        }
        readable.sort_by_key(|it| it.0);
        let mut givers = BTreeMap::new();
        for (subject, source) in &readable {
            let added = match subject {
                Subject::Part => self.add_part(source, &mut givers),
                Subject::Technologies => self.add_technologies(source),
                Subject::Encounters => self.add_encounters(source),
            };
            match added {
                Ok(()) => {
                    let mut hasher = XxHash3_64::with_seed(self.fingerprint);
                    source.hash_into(&mut hasher);
                    self.fingerprint = hasher.finish();
                }
                Err(error) => self.skipped_mods.push(error),
            }
        }
        self
    }

    /// `givers` has the name of the mod that gave each kind so far.
    fn add_part<'a>(
        &mut self,
        source: &'a Source,
        givers: &mut BTreeMap<String, &'a str>,
    ) -> Result<(), ContentError> {
        let prototype: Prototype = source.parse()?;
        let (kind, mut catalogue) = (prototype.kind.clone(), self.catalogue.clone());
        let refuse = |cause| source.locate(&Fault::at("kind", cause));
        if let Some(other) = givers.get(&kind) {
            return Err(refuse(format!("{other} already has the kind `{kind}`")));
        }
        catalogue.add(prototype).map_err(|fault| source.locate(&fault))?;
        let ships = self.ships_built_from(&catalogue).map_err(|error| {
            refuse(format!("in place of the stock `{kind}`, it breaks a stock ship ({error})"))
        })?;
        let skirmish = SkirmishPlan::read(self.files.get("skirmish.toml")?, &ships)?;
        let run = RunPlan::read(self.files.get("run.toml")?, &ships, &catalogue)?;
        (self.catalogue, self.ships, self.skirmish, self.run) = (catalogue, ships, skirmish, run);
        givers.insert(kind, source.name());
        Ok(())
    }

    fn ships_built_from(&self, catalogue: &Catalogue) -> Result<Ships, ContentError> {
        let is_kept = |part: &Part| {
            catalogue.get(&part.prototype().kind).is_ok_and(|it| Arc::ptr_eq(it, part.prototype()))
        };
        let mut ships = self.ships.clone();
        for (name, layout) in ships.iter_mut().filter(|it| !it.1.parts().iter().all(is_kept)) {
            let source = self.files.get(&format!("ships/{name}.toml"))?;
            let rebuilt = Layout::new(Design::clone(layout.design()), catalogue);
            *layout = Arc::new(rebuilt.map_err(|fault| source.locate(&fault))?);
        }
        Ok(ships)
    }

    fn add_technologies(&mut self, source: &Source) -> Result<(), ContentError> {
        let earlier = self.technologies.technologies();
        self.technologies = technologies::read(source, earlier, &self.catalogue)?;
        Ok(())
    }

    fn add_encounters(&mut self, source: &Source) -> Result<(), ContentError> {
        let Self { catalogue, technologies, ships, .. } = self;
        let names = Names { catalogue, technologies, ships };
        self.compendium = Arc::new(names.read(&self.compendium, &[source])?);
        Ok(())
    }
}

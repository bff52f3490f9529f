//! Installs mods into the content. Each is installed whole or not at all.

mod rebuilding;

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_ship::{DataError, Layout, Prototype, normalised};
use twox_hash::XxHash3_64;

use super::{BuildingFile, Content, read_design_book, read_ship};
use crate::{
    ContentError, RunConfig, SkirmishConfig, Source, Starters, SystemEffects, Technologies,
    encounters::EncounterReader,
    mods::{Additions, FileRole, Mod, stem_of},
    source::Patch,
    stock, technologies,
};

const PATCHABLE: &str = "parts, ships, balance, building, challenges, perks, run, shipgen, skies, skirmish, starters, technologies and wardens";

/// Finds the file of one of the player's designs by its name.
type Library<'a> = &'a dyn Fn(&str) -> Option<Result<Source, ContentError>>;

pub(super) fn install_all(content: Content, mods: Vec<Mod>, library: Library) -> Content {
    let mut statuses = Vec::from_iter(mods.iter().map(Mod::status));
    let mut mods = Vec::from_iter(mods.into_iter().enumerate());
    mods.sort_by_cached_key(|(_, found)| found.turn());
    let mut installed = Installer { content, defined_in: BTreeMap::new(), name: String::new() };
    let mut folder_of_name = BTreeMap::new();
    for (index, found) in mods {
        let status = &mut statuses[index];
        if status.is_enabled && status.error.is_none() {
            // Two folders with one name are two copies or two versions of a mod.
            let name = status.version.is_some().then(|| normalised(&status.name));
            if let Some(other) = folder_of_name.get(&name).filter(|_| name.is_some()) {
                let cause = format!("the mod in {other} has the same name; turn one of them off");
                status.error = Some(ContentError::in_file(&status.path, cause));
                continue;
            }
            let mut attempt = Installer { name: status.name.clone(), ..installed.clone() };
            match attempt.install(found, library) {
                Ok(()) => {
                    installed = attempt;
                    folder_of_name.insert(name, status.path.clone());
                }
                Err(error) => status.error = Some(error),
            }
        }
    }
    installed.content.mods.extend(statuses);
    installed.content
}

#[derive(Clone)]
struct Installer {
    content: Content,
    /// The mod's file that defined each part and each ship so far, by what a message calls it.
    defined_in: BTreeMap<String, String>,
    /// The name of the mod that is being installed.
    name: String,
}

impl Installer {
    fn install(&mut self, found: Mod, library: Library) -> Result<(), ContentError> {
        for (role, source) in found.into_files()? {
            self.add_to_fingerprint(&source);
            if matches!(role, FileRole::Additions | FileRole::Encounters) {
                self.borrow_designs(&source, library)?;
            }
            let source = Arc::new(source);
            match role {
                FileRole::Part => self.define_part(&source),
                FileRole::PartPatch => self.patch_part_from_its_file(&source),
                FileRole::Ship => self.define_ship(&source),
                FileRole::Additions => self.add(&source),
                FileRole::Technologies => self.add_technologies(&source),
                FileRole::Perks => self.content.perks.read(&source, &self.content.catalogue),
                FileRole::Encounters => self.add_encounters(&source),
            }?;
        }
        Ok(())
    }

    fn add_to_fingerprint(&mut self, source: &Source) {
        let mut hasher = XxHash3_64::with_seed(self.content.fingerprint);
        source.hash_into(&mut hasher);
        self.content.fingerprint = hasher.finish();
    }

    /// Adds each ship that a `source` names and that only the player's `library` has.
    fn borrow_designs(&mut self, source: &Source, library: Library) -> Result<(), ContentError> {
        for name in source.strings_of("design") {
            if self.content.stock_ship(&name).is_none()
                && let Some(design) = library(&name)
            {
                let design = design?;
                self.add_to_fingerprint(&design);
                self.set_ship(&normalised(&name), &design)?;
            }
        }
        Ok(())
    }

    /// Records that a `source` defines a `thing`, unless another file of a mod has.
    fn claim(&mut self, thing: String, source: &Source) -> Result<(), ContentError> {
        match self.defined_in.insert(thing.clone(), source.name().into()) {
            Some(other) => {
                Err(source.locate(&DataError::at("kind", format!("{other} already has {thing}"))))
            }
            None => Ok(()),
        }
    }

    fn define_part(&mut self, source: &Source) -> Result<(), ContentError> {
        let prototype: Prototype = source.parse()?;
        let kind = prototype.kind.clone();
        self.claim(format!("the kind `{kind}`"), source)?;
        let displaced = rebuilding::displaced_by(&prototype, &self.content.catalogue);
        self.set_part(prototype, displaced, source, &|error| {
            let cause = format!("in place of the stock `{kind}`, it breaks a stock ship ({error})");
            source.locate(&DataError::at("kind", cause))
        })
    }

    fn define_ship(&mut self, source: &Source) -> Result<(), ContentError> {
        let name = normalised(&stem_of(source.name()));
        self.claim(format!("the ship `{name}`"), source)?;
        self.set_ship(&name, source)
    }

    /// `blame` turns an error in a ship that has the part into one of the mod.
    fn set_part(
        &mut self,
        mut part: Prototype,
        displaced: Option<Prototype>,
        source: &Source,
        blame: &dyn Fn(ContentError) -> ContentError,
    ) -> Result<(), ContentError> {
        let content = &mut self.content;
        let old = content.catalogue.find(&part.kind);
        part.from_mod = old.map_or(Some(self.name.clone()), |old| old.from_mod.clone());
        let renamed_kind = displaced.as_ref().map(|_| part.kind.clone());
        content.files.insert(format!("parts/{}.toml", part.kind), source.clone());
        for part in [part].into_iter().chain(displaced) {
            content.catalogue.add(part).map_err(|fault| source.locate(&fault))?;
        }
        rebuilding::rebuild_ships(content, renamed_kind.as_deref()).map_err(blame)?;
        self.look_up_again().map_err(blame)
    }

    /// Takes a file that lacks some keys of a part as a patch on the part of its `kind`.
    fn patch_part_from_its_file(&mut self, source: &Arc<Source>) -> Result<(), ContentError> {
        let Some(kind) = source.string("kind") else { return self.define_part(source) };
        if self.content.catalogue.find_as_typed(&kind).is_some() {
            return self.patch_part(&kind, Patch { source: source.clone(), path: Vec::new() });
        }
        self.define_part(source).map_err(|error| error.and(&format!(" (`{kind}` is a new part)")))
    }

    fn patch_part(&mut self, kind: &str, patch: Patch) -> Result<(), ContentError> {
        let catalogue = &self.content.catalogue;
        let part = catalogue.find_as_typed(kind).map_or_else(|| catalogue.get(kind), Ok);
        let part = part.map_err(|fault| patch.error(fault.to_string()))?.clone();
        if part.grade() > 1 {
            return Err(patch.error(format!("patch `{}`, and its grades follow", part.base_kind())));
        }
        let blame = |error| blamed_on(&patch, error);
        let file = self.content.files.get(&format!("parts/{}.toml", part.kind));
        let file = file.map_err(|_| patch.error(format!("`{kind}` has no file to patch")))?;
        let source = file.patched(patch.clone());
        let patched: Prototype = source.parse().map_err(blame)?;
        if patched.kind != part.kind || (part.graded && !patched.graded) {
            return Err(patch.error("a patch cannot change a part's `kind`, or take its grades"));
        }
        self.set_part(patched, None, &source, &blame).map_err(blame)
    }

    /// Adds a ship, or replaces the one with this `name`.
    fn set_ship(&mut self, name: &str, source: &Source) -> Result<(), ContentError> {
        let layout = read_ship(source, &self.content.catalogue, Layout::new)?;
        self.set_layout(name, layout, source)
    }

    fn set_layout(
        &mut self,
        name: &str,
        layout: Arc<Layout>,
        source: &Source,
    ) -> Result<(), ContentError> {
        let sort_of = |layout: &Layout| (layout.is_piloted(), layout.signature_parts().is_empty());
        let old = self.content.ships.insert(name.into(), layout.clone());
        if old.is_some_and(|old| sort_of(&old) != sort_of(&layout)) {
            let cause = format!(
                "it replaces `{name}`, so it must have controls and signature parts if, and only if, \
                 that ship has"
            );
            return Err(source.locate(&DataError::at("parts", cause)));
        }
        self.content.files.insert(format!("ships/{name}.toml"), source.clone());
        self.look_up_again()
    }

    /// Reads the files again that hold ships and parts by name.
    fn look_up_again(&mut self) -> Result<(), ContentError> {
        let Content { files, ships, catalogue, skirmish, run, .. } = &mut self.content;
        *skirmish = SkirmishConfig::read(files.get("skirmish.toml")?, ships)?;
        *run = RunConfig::read(files.get("run.toml")?, ships, catalogue)?;
        Ok(())
    }

    /// Applies a file's patches, styles and enemies.
    fn add(&mut self, source: &Arc<Source>) -> Result<(), ContentError> {
        let Additions { patch, enemies, styles, .. } = Additions::read(source)?;
        let patch_at = |path: &[&str]| Patch {
            source: source.clone(),
            path: ["patch"].iter().chain(path).map(|&key| key.into()).collect(),
        };
        // A starter may name a style that this file adds, and a style may be like one that it patches.
        let (starters, others): (Vec<_>, Vec<_>) =
            patch.iter().partition(|(target, _)| normalised(target) == "starters");
        for (target, table) in others {
            let mut entries = table.keys().map(|name| (name, patch_at(&[target, name])));
            match normalised(target).as_str() {
                "parts" => entries.try_for_each(|(kind, patch)| self.patch_part(kind, patch))?,
                "ships" => entries.try_for_each(|(name, patch)| self.patch_ship(name, &patch))?,
                file => {
                    let patch = patch_at(&[target]);
                    self.patch_rules(file, &patch).map_err(|error| blamed_on(&patch, error))?;
                }
            }
        }
        for (index, style) in styles.into_iter().enumerate() {
            let added = self.content.design_book.add_style(style);
            added.map_err(|fault| source.locate(&fault.within("styles", index)))?;
        }
        for (target, _) in starters {
            let patch = patch_at(&[target]);
            self.patch_rules("starters", &patch).map_err(|error| blamed_on(&patch, error))?;
        }
        for (index, enemy) in enemies.into_iter().enumerate() {
            let ship = enemy
                .check()
                .and_then(|()| stock::ship(&self.content.ships, "design", &enemy.design));
            let fault = match ship {
                Ok(ship) if ship.is_piloted() => {
                    self.content.enemies.push(enemy);
                    continue;
                }
                Ok(_) => DataError::at("design", "an enemy needs a core with controls"),
                Err(fault) => fault,
            };
            return Err(source.locate(&fault.within("enemies", index)));
        }
        Ok(())
    }

    fn patch_ship(&mut self, name: &str, patch: &Patch) -> Result<(), ContentError> {
        let name = normalised(name);
        let file = self.content.files.get(&format!("ships/{name}.toml"));
        let file = file.map_err(|_| patch.error(format!("no ship is called `{name}`")))?;
        let source = file.patched(patch.clone());
        let old = self.content.ships.get(&name);
        read_ship(&source, &self.content.catalogue, |design, catalogue| {
            Layout::new(rebuilding::with_displaced_parts(design, old), catalogue)
        })
        .and_then(|layout| self.set_layout(&name, layout, &source))
        .map_err(|error| blamed_on(patch, error))
    }

    /// Patches the stock `file` of this name, and reads it again.
    fn patch_rules(&mut self, file: &str, patch: &Patch) -> Result<(), ContentError> {
        let unknown =
            || patch.error(format!("there is no `{file}` to patch; there are {PATCHABLE}"));
        let content = &mut self.content;
        let path = format!("{file}.toml");
        let source = content.files.get(&path).map_err(|_| unknown())?.patched(patch.clone());
        match file {
            "balance" => content.rules = source.parse()?,
            "wardens" => content.wardens = source.parse()?,
            "skies" => content.system_effects = SystemEffects::read(&source)?,
            "building" => {
                let BuildingFile { grades, layout } = source.parse()?;
                let catalogue = content.catalogue.with_rules(grades, layout);
                content.catalogue = catalogue.map_err(|fault| source.locate(&fault))?;
                rebuilding::rebuild_ships(content, None)?;
            }
            "shipgen" => {
                let mut book = read_design_book(&source, &content.catalogue)?;
                book.keep_styles_of(&content.design_book);
                content.design_book = book;
            }
            "technologies" => {
                let stock = technologies::read(&source, &[], &content.catalogue)?;
                let earlier = content.technologies.technologies().iter();
                let added = earlier.filter(|technology| stock.get(&technology.id).is_none());
                let all =
                    Technologies::new(stock.technologies().iter().chain(added).cloned().collect());
                content.technologies = all.map_err(|error| patch.error(error.to_string()))?;
            }
            "perks" => content.perks.read(&source, &content.catalogue)?,
            "starters" => {
                content.starters =
                    Starters::read(&source, &content.ships, &content.perks, &content.design_book)?
            }
            "challenges" => content.challenges = source.parse()?,
            "run" | "skirmish" => {}
            _ => return Err(unknown()),
        }
        content.files.insert(path, source);
        self.look_up_again()
    }

    fn add_technologies(&mut self, source: &Source) -> Result<(), ContentError> {
        let Content { technologies: graph, catalogue, .. } = &mut self.content;
        *graph = technologies::read(source, graph.technologies(), catalogue)?;
        Ok(())
    }

    fn add_encounters(&mut self, source: &Source) -> Result<(), ContentError> {
        let Content { catalogue, technologies, perks, ships, encounter_catalogue, .. } =
            &mut self.content;
        let reader = EncounterReader { catalogue, technologies, perks, ships };
        *encounter_catalogue = Arc::new(reader.read(encounter_catalogue, &[source])?);
        Ok(())
    }
}

/// An `error` as one of the `patch` that brought it about, unless it is in the patch's file already.
fn blamed_on(patch: &Patch, error: ContentError) -> ContentError {
    if error.file() == patch.source.name() {
        return error;
    }
    patch.error(format!("this patch breaks {error}"))
}

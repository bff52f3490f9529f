//! Kinds of part.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_economy::Pixels;
use serde::Deserialize;

use crate::{Fault, Machines, number};

/// A kind of part, as its TOML file gives it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prototype {
    /// The id that ship files use.
    pub kind: String,
    /// The name that players read.
    pub name: String,
    /// One line on what it is for.
    pub description: String,
    /// Cells across and along, when it faces up.
    #[serde(default = "one_cell")]
    pub size: [u8; 2],
    /// The shape of its plate.
    #[serde(default)]
    pub outline: Outline,
    /// The sign on its plate.
    #[serde(default)]
    pub glyph: Glyph,
    /// What it costs, and adds to a ship's value.
    pub price: Pixels,
    /// Its mass.
    #[serde(deserialize_with = "number::positive")]
    pub mass_kg: f32,
    /// The damage that destroys it.
    #[serde(deserialize_with = "number::positive")]
    pub health: f32,
    /// The temperature above its surroundings at which it starts to melt.
    #[serde(deserialize_with = "number::positive")]
    pub melts_at_k: f32,
    /// What it does.
    #[serde(default)]
    pub machines: Machines,
}

fn one_cell() -> [u8; 2] {
    [1, 1]
}

/// The shape of a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outline {
    /// Fills its cells, and holds on every side.
    #[default]
    Block,
    /// Half a cell. Facing up, it holds by its rear and port sides and slopes between them.
    Wedge,
}

/// The sign that says what a part does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Glyph {
    /// A bare plate.
    #[default]
    None,
    /// A heavy double border.
    Armour,
    /// A shining ring.
    Core,
    /// A bell.
    Nozzle,
    /// A thin barrel.
    Lens,
    /// A thick barrel.
    Barrel,
    /// A capsule.
    Tank,
    /// Three shells.
    Shells,
    /// A lightning bolt.
    Bolt,
    /// A dot in a ring.
    Dynamo,
}

/// Every kind of part, by id.
#[derive(Clone, Debug, Default)]
pub struct Catalogue(BTreeMap<String, Arc<Prototype>>);

impl Catalogue {
    /// Adds a prototype, or replaces the one of its kind.
    pub fn add(&mut self, prototype: Prototype) -> Result<(), Fault> {
        if prototype.size.iter().any(|side| !(1..=8).contains(side)) {
            return Err(Fault::at("size", "each side of a part must be from 1 to 8 cells"));
        }
        if prototype.outline == Outline::Wedge && prototype.size != one_cell() {
            return Err(Fault::at("size", "a wedge covers one cell"));
        }
        prototype.machines.check()?;
        self.0.insert(prototype.kind.clone(), Arc::new(prototype));
        Ok(())
    }

    /// The prototypes, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Prototype> {
        self.0.values().map(Arc::as_ref)
    }

    pub(crate) fn get(&self, kind: &str) -> Result<&Arc<Prototype>, Fault> {
        self.0.get(kind).ok_or_else(|| {
            let typed: String = kind.to_lowercase().chars().take(64).collect();
            let nearest = (self.0.keys().map(|known| (strsim::levenshtein(known, &typed), known)))
                .min()
                .filter(|&(edits, _)| edits <= 2);
            let hint = match nearest {
                Some((_, known)) => format!("did you mean `{known}`?"),
                None => "`hullsong parts` lists them".into(),
            };
            Fault::at("kind", format!("unknown part `{kind}`; {hint}"))
        })
    }
}

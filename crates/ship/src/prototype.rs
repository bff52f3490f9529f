//! Prototypes: the kinds of part.

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_economy::Pixels;
use serde::Deserialize;

use crate::{
    Boost, Drawing, Facing, Glyph, Machines, Model, Outline, Placeholder, Plate, Shot, number,
};

/// A kind of part, as its TOML file gives it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prototype {
    /// The id that ship files use.
    pub kind: String,
    /// The name shown to players. It defaults to the kind.
    #[serde(default)]
    pub name: String,
    /// One line for players on what the part is for.
    #[serde(default)]
    pub description: String,
    /// The group in which the workshop lists the part.
    #[serde(default)]
    pub group: PartGroup,
    /// The part's width and length in cells, when it faces up.
    #[serde(default = "one_cell")]
    pub size: [u8; 2],
    /// The shape of the part's plate.
    #[serde(default)]
    pub outline: Outline,
    /// What the part's model stands on.
    #[serde(default)]
    pub plate: Plate,
    /// The solids that the part is drawn from. If the file gives none, [`crate::Catalogue::add`] takes
    /// the glyph's.
    #[serde(default)]
    pub model: Model,
    #[serde(default)]
    pub(crate) glyph: Glyph,
    /// Lines that shine on top of the model.
    pub drawing: Option<Drawing>,
    /// What the part costs, and adds to a ship's value.
    pub price: Pixels,
    /// The part's mass.
    #[serde(deserialize_with = "number::from_one_to::<1_000_000, _>")]
    pub mass_kg: f32,
    /// The damage that destroys the part.
    #[serde(deserialize_with = "number::positive")]
    pub health: f32,
    /// The temperature above its surroundings at which the part starts to melt.
    #[serde(
        default = "default_melting_point",
        deserialize_with = "number::from_one_to::<1_000_000, _>"
    )]
    pub melts_at_k: f32,
    /// How the part stores, conducts and sheds heat.
    #[serde(default)]
    pub thermal: Thermal,
    /// The factors on the damage that the part takes from each kind of shot.
    #[serde(default)]
    pub takes: DamageFactors,
    /// The load on the core, if the file gives it. [`crate::Catalogue::add`] fills it in.
    pub(crate) load: Option<u16>,
    /// The load that the part can carry, if it is a core or a drone core.
    #[serde(default, deserialize_with = "number::up_to::<1_000_000, _>")]
    pub load_capacity: f32,
    /// What the part does for the parts that it touches.
    pub boost: Option<Boost>,
    /// The machines that give the part its function.
    #[serde(default)]
    pub machines: Machines,
    /// Whether only an encounter can give the part. No shop or Warden has an artifact.
    #[serde(default)]
    pub artifact: bool,
    /// How a player can come by the part.
    #[serde(default)]
    pub availability: Availability,
    /// Whether the part keeps a core with a [`Seal`] from harm.
    #[serde(default)]
    pub signature: bool,
    /// What protects the ship while this part is its core and a signature part is left.
    pub seal: Option<Seal>,
    /// Whether the part breaks up under any ship that presses on it, so that none can be caught in it.
    #[serde(default)]
    pub crumbles: bool,
    /// Whether the part also comes in higher grades.
    #[serde(default)]
    pub graded: bool,
    /// For a part of a higher grade, its base kind and the number of the grade.
    #[serde(skip)]
    pub(crate) upgrade_of: Option<(String, u8)>,
    /// The name of the mod that adds this kind to the game.
    #[serde(skip)]
    pub from_mod: Option<String>,
    /// What this prototype replaces, if [`crate::Layout::with_placeholders`] made it as a
    /// placeholder.
    #[serde(skip)]
    pub placeholder: Option<Placeholder>,
}

fn one_cell() -> [u8; 2] {
    [1, 1]
}

pub(crate) fn default_melting_point() -> f32 {
    800.0
}

impl Prototype {
    /// The lowest and the highest cell that the part covers when its first cell is `at`.
    pub fn footprint(&self, at: IVec2, facing: Facing) -> (IVec2, IVec2) {
        let last = at + facing.turn(IVec2::from(self.size.map(i32::from)) - 1);
        (at.min(last), at.max(last))
    }

    /// The names of the mods that some `parts` come from, in order. Any of the mods that were `named`
    /// for them may be the one that has an unknown part.
    pub fn mods_of<'a>(parts: impl Iterator<Item = &'a Self>, named: &'a [String]) -> Vec<String> {
        let mods = parts.flat_map(|part| match part.placeholder {
            Some(Placeholder::Unknown) => named,
            Some(Placeholder::NoRoom(_)) | None => part.from_mod.as_slice(),
        });
        BTreeSet::from_iter(mods).into_iter().cloned().collect()
    }

    /// Gives a part with no model the look of its glyph. Plain plating needs none.
    pub(crate) fn fill_in_model(&mut self) {
        if !self.model.is_empty() || self.plate != Plate::Deck {
            return;
        }
        let is_bare = self.glyph == Glyph::None && self.drawing.is_none() && self.is_plating();
        if self.glyph == Glyph::Armour {
            self.plate = Plate::Armour;
        } else if is_bare || self.outline == Outline::Wedge {
            self.plate = Plate::Hull;
        } else {
            self.model = self.glyph.model(self.size.map(f32::from).into());
        }
    }

    /// The load that the part puts on its ship's core.
    pub fn load(&self) -> u32 {
        self.load.unwrap_or(0).into()
    }

    /// The number of cells that the part covers.
    pub fn cells(&self) -> u32 {
        self.size.into_iter().map(u32::from).product()
    }

    /// Whether the part is only plating: it has no machine, and no special way with heat.
    pub fn is_plating(&self) -> bool {
        let Thermal { capacity, radiation, .. } = self.thermal;
        capacity <= 1.0 && radiation == 0.0 && self.machines.names().is_empty()
    }

    /// The number of the part's grade. A base part's is 1.
    pub fn grade(&self) -> u8 {
        self.upgrade_of.as_ref().map_or(1, |&(_, number)| number)
    }

    /// The kind that this part is a grade of, which for a base part is its own.
    pub fn base_kind(&self) -> &str {
        self.upgrade_of.as_ref().map_or(&self.kind, |(kind, _)| kind)
    }

    /// Whether `name`, as written in [`crate::Tweak::parts`], includes this part.
    pub fn matches_name(&self, name: &str) -> bool {
        match (name, self.machines.gun.map(|gun| gun.shot)) {
            ("all", _) | ("beam", Some(Shot::Beam(_))) | ("shell", Some(Shot::Shell(_))) => true,
            _ => name == self.base_kind() || self.machines.names().contains(&name),
        }
    }

    /// Whether the part is a core without controls, which makes its ship a hulk.
    pub fn is_hulk_core(&self) -> bool {
        self.machines.core && self.machines.control.is_none()
    }

    /// Whether the part is a gun or a machine that is worth taking from a wreck. Small thrusters are not.
    pub fn is_salvageable(&self) -> bool {
        let is_small_thruster = self.machines.rocket.is_some() && self.cells() < 4;
        self.availability != Availability::Never
            && self.machines.draws_on_core()
            && self.machines.drone.is_none()
            && !is_small_thruster
    }

    /// Whether the part's facing matters.
    pub fn is_directional(&self) -> bool {
        let Machines { rocket, gun, shield, .. } = &self.machines;
        rocket.is_some()
            || shield.is_some()
            || gun.is_some_and(|gun| !gun.last_resort)
            || self.outline == Outline::Wedge
            || self.size[0] != self.size[1]
            || self.placeholder.is_some()
    }
}

/// How a player can come by a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Availability {
    /// It has a blueprint, and can be salvaged too.
    #[default]
    Blueprint,
    /// In a run it can only be cut from another ship.
    Salvage,
    /// It cannot be had: it belongs to a Warden or an asteroid.
    Never,
}

/// The protection of a Warden. Its core takes no damage and holds its fire until the last signature
/// part is gone.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    /// The share of any damage that the ship's other parts take, except while it is open.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub takes: f32,
    /// The factor on damage to plating while the ship is open, which keeps signature parts from being cut
    /// loose too easily.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub plating_takes_when_open: f32,
    /// The factor on damage to the ship's plating once the last signature part is gone.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub plating_takes_once_broken: f32,
}

/// How open a Warden is to damage at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exposure {
    /// Its [`Seal`] protects it, while it has one.
    #[default]
    Usual,
    /// Its seal protects its core, and partly its plating.
    Open,
    /// It takes no damage at all.
    Immune,
}

/// Factors on the damage that a part takes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DamageFactors {
    /// The factor on damage from beams.
    #[serde(deserialize_with = "number::factor")]
    pub beam: f32,
    /// The factor on damage from shells and blasts.
    #[serde(deserialize_with = "number::factor")]
    pub shell: f32,
}

impl Default for DamageFactors {
    fn default() -> Self {
        Self { beam: 1.0, shell: 1.0 }
    }
}

/// Factors on the thermal properties that a plain part of the same mass would have.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thermal {
    /// The factor on the heat that warms the part by a kelvin.
    #[serde(deserialize_with = "number::factor")]
    pub capacity: f32,
    /// The factor on the flow of heat through the part's joints. Below 1, the part insulates.
    #[serde(deserialize_with = "number::factor")]
    pub conduction: f32,
    /// The factor on the heat that the part sheds to space.
    #[serde(deserialize_with = "number::factor")]
    pub cooling: f32,
    /// How many times more heat the part sheds with every side open to space.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub radiation: f32,
}

impl Default for Thermal {
    fn default() -> Self {
        Self { capacity: 1.0, conduction: 1.0, cooling: 1.0, radiation: 0.0 }
    }
}

/// The groups in which the workshop lists parts, in their order there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant is the title of its group")]
pub enum PartGroup {
    Structure,
    Flight,
    Weapons,
    Defence,
    Supply,
    Control,
    Sensors,
    Logic,
    #[default]
    Other,
}

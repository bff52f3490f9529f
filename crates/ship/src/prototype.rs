//! Kinds of part.

use glam::IVec2;
use hullsong_economy::Pixels;
use serde::Deserialize;

use crate::{Drawing, Facing, Glyph, Machines, Outline, Shot, StandIn, number};

/// A kind of part, as its TOML file gives it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prototype {
    /// The id that ship files use.
    pub kind: String,
    /// The name that players read. Without one, they read its kind.
    #[serde(default)]
    pub name: String,
    /// One line on what it is for.
    #[serde(default)]
    pub description: String,
    /// Where the workshop lists it.
    #[serde(default)]
    pub group: Group,
    /// Cells across and along, when it faces up.
    #[serde(default = "one_cell")]
    pub size: [u8; 2],
    /// The shape of its plate.
    #[serde(default)]
    pub outline: Outline,
    /// The sign on its plate.
    #[serde(default)]
    pub glyph: Glyph,
    /// Lines drawn over that.
    pub drawing: Option<Drawing>,
    /// What it costs, and adds to a ship's value.
    pub price: Pixels,
    /// Its mass.
    #[serde(deserialize_with = "number::from_one_to::<1_000_000, _>")]
    pub mass_kg: f32,
    /// The damage that destroys it.
    #[serde(deserialize_with = "number::positive")]
    pub health: f32,
    /// The temperature above its surroundings at which it starts to melt.
    #[serde(
        default = "usual_melting_point",
        deserialize_with = "number::from_one_to::<1_000_000, _>"
    )]
    pub melts_at_k: f32,
    /// How it takes heat.
    #[serde(default)]
    pub thermal: Thermal,
    /// What it does.
    #[serde(default)]
    pub machines: Machines,
    /// No shop or Warden has it, and only an encounter can give it.
    #[serde(default)]
    pub artifact: bool,
    /// Whether it comes in better grades too.
    #[serde(default)]
    pub(crate) graded: bool,
    /// For one of those, the plain kind and the number of the grade.
    #[serde(skip)]
    pub(crate) upgrade_of: Option<(String, u8)>,
    /// Set for a placeholder in a design that [`crate::Layout::with_stand_ins`] opened.
    #[serde(skip)]
    pub stands_in_for: Option<StandIn>,
}

fn one_cell() -> [u8; 2] {
    [1, 1]
}

pub(crate) fn usual_melting_point() -> f32 {
    800.0
}

impl Prototype {
    /// The lowest and the highest cell that it covers when its first cell is `at`.
    pub fn footprint(&self, at: IVec2, facing: Facing) -> (IVec2, IVec2) {
        let last = at + facing.turn(IVec2::from(self.size.map(i32::from)) - 1);
        (at.min(last), at.max(last))
    }

    /// The number of its grade. A plain part's is 1.
    pub fn grade(&self) -> u8 {
        self.upgrade_of.as_ref().map_or(1, |it| it.1)
    }

    /// The kind that it is a grade of, which for a plain part is its own.
    pub fn plain_kind(&self) -> &str {
        self.upgrade_of.as_ref().map_or(&self.kind, |it| &it.0)
    }

    /// Whether a name in a [`crate::Tweak`] means it.
    pub fn answers_to(&self, name: &str) -> bool {
        match (name, self.machines.gun.map(|gun| gun.shot)) {
            ("all", _) | ("beam", Some(Shot::Beam(_))) | ("shell", Some(Shot::Shell(_))) => true,
            _ => name == self.plain_kind() || self.machines.names().contains(&name),
        }
    }

    /// Whether it is a core with no controls.
    pub fn makes_a_hulk(&self) -> bool {
        self.machines.core && self.machines.control.is_none()
    }

    /// Whether it matters which way it faces.
    pub fn has_a_front(&self) -> bool {
        let Machines { rocket, gun, shield, .. } = &self.machines;
        rocket.is_some()
            || shield.is_some()
            || gun.is_some_and(|gun| !gun.last_resort)
            || self.outline == Outline::Wedge
            || self.size[0] != self.size[1]
            || self.stands_in_for.is_some()
    }
}

/// Factors on how a part of its mass would take heat.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Thermal {
    /// On the heat that warms it by a kelvin.
    #[serde(deserialize_with = "number::factor")]
    pub capacity: f32,
    /// On the flow through its joints.
    #[serde(deserialize_with = "number::factor")]
    pub conduction: f32,
    /// On what it sheds to space.
    #[serde(deserialize_with = "number::factor")]
    pub cooling: f32,
}

impl Default for Thermal {
    fn default() -> Self {
        Self { capacity: 1.0, conduction: 1.0, cooling: 1.0 }
    }
}

/// The shelves of the workshop, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Group {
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

//! Placed parts and wires: what a ship file holds.

use std::collections::BTreeMap;

use glam::IVec2;
use hullsong_economy::checked;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Colour, Decal, DesignPilot, Livery, MAX_SIDE, MAX_WIRES, StripePattern, number};

/// A ship as drawn. It may be invalid; [`crate::Layout::new`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub(crate) name: String,
    #[serde(default)]
    about: String,
    #[serde(default)]
    pub(crate) colour: Colour,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trim: Option<Colour>,
    #[serde(default, skip_serializing_if = "StripePattern::is_default")]
    stripes: StripePattern,
    #[serde(default)]
    pilot: DesignPilot,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mods: Vec<String>,
    #[serde(deserialize_with = "limited_parts")]
    pub(crate) parts: Vec<Placement>,
    #[serde(default, deserialize_with = "limited_wires")]
    pub(crate) wires: Vec<Wire>,
}

fn limited_parts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Placement>, D::Error> {
    let max_parts = (MAX_SIDE * MAX_SIDE) as usize;
    checked::list(deserializer, max_parts, "the design is past the limit of 128 × 128 cells")
}

fn limited_wires<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Wire>, D::Error> {
    checked::list(deserializer, MAX_WIRES, "the design is past the limit of 20,000 wires")
}

impl Design {
    /// A design in the default colour.
    pub fn new(name: impl Into<String>, parts: Vec<Placement>, wires: Vec<Wire>) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            colour: Colour::default(),
            trim: None,
            stripes: StripePattern::default(),
            pilot: DesignPilot::default(),
            mods: Vec::new(),
            parts,
            wires,
        }
    }

    /// The same design in another colour.
    pub fn with_colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// The same design in another paint scheme.
    pub fn with_livery(self, Livery { base, trim, stripes }: Livery) -> Self {
        Self { colour: base, trim, stripes, ..self }
    }

    /// The same design with another description.
    pub fn with_about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// The same design under another name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same design with other parts.
    pub fn with_parts(self, parts: Vec<Placement>) -> Self {
        Self { parts, ..self }
    }

    /// The same design with other wires.
    pub fn with_wires(self, wires: Vec<Wire>) -> Self {
        Self { wires, ..self }
    }

    /// The same design with another pilot.
    pub fn with_pilot(self, pilot: DesignPilot) -> Self {
        Self { pilot, ..self }
    }

    /// The same design, as one that needs these mods.
    pub fn with_mods(self, mods: Vec<String>) -> Self {
        Self { mods, ..self }
    }

    /// The names of the mods that the design says it needs.
    pub fn mods(&self) -> &[String] {
        &self.mods
    }

    /// The pilot that flies this design in a tournament.
    pub fn pilot(&self) -> DesignPilot {
        self.pilot
    }

    /// The builder's description of the design, which may be empty.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The name that the builder gave the design.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The colour of every part that has none of its own.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// The design's paint scheme.
    pub fn livery(&self) -> Livery {
        Livery { base: self.colour, trim: self.trim, stripes: self.stripes }
    }

    /// The design's parts, in the order of the file.
    pub fn parts(&self) -> &[Placement] {
        &self.parts
    }

    /// The design's wires, in the order of the file.
    pub fn wires(&self) -> &[Wire] {
        &self.wires
    }
}

/// One part of a design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// The id of the part's prototype.
    pub kind: String,
    /// The part's first cell, about which it is rotated.
    #[serde(deserialize_with = "number::cell")]
    pub at: [i32; 2],
    /// The direction in which the part faces.
    #[serde(default)]
    pub facing: Facing,
    /// Whether the part is mirrored from side to side. It matters only to a wedge.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flip: bool,
    /// The name by which wires refer to the part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The part's own colour, which overrides the design's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    /// The emblem on the part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decal: Option<Decal>,
    /// The value of each named input, used while that input has no wire.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, Setting>,
}

impl Placement {
    /// A part of this kind whose first cell is `at`.
    pub fn new(kind: impl Into<String>, at: [i32; 2], facing: Facing) -> Self {
        let settings = BTreeMap::new();
        Self {
            kind: kind.into(),
            at,
            facing,
            flip: false,
            id: None,
            colour: None,
            decal: None,
            settings,
        }
    }
}

/// The value of a setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a setting must be a number, or a name in quotes")]
pub enum Setting {
    /// A plain number.
    Number(f32),
    /// One of an input's named choices.
    Name(String),
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Names the part as a message would: `laser at [0, 1]`.
impl std::fmt::Display for Placement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {:?}", self.kind, self.at)
    }
}

/// Joins an output to an input, each written `id.port`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wire {
    pub(crate) from: String,
    pub(crate) to: String,
}

impl Wire {
    /// A wire from an output to an input, each written `id.port`.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// The wire's output end and input end, each written `id.port`.
    pub fn ends(&self) -> [&str; 2] {
        [&self.from, &self.to]
    }

    /// The ids of the parts at the wire's output end and input end.
    pub fn ids(&self) -> [&str; 2] {
        self.ends().map(|end| end.rsplit_once('.').map_or(end, |(id, _)| id))
    }
}

/// Where a gun points and which way a thruster pushes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    /// Toward the nose.
    #[default]
    Up,
    /// Toward the tail.
    Down,
    /// To port.
    Left,
    /// To starboard.
    Right,
}

impl Facing {
    /// Every facing.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The facing's name in ship files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The facing a quarter turn clockwise from this one.
    pub fn clockwise(self) -> Self {
        match self {
            Self::Up => Self::Right,
            Self::Right => Self::Down,
            Self::Down => Self::Left,
            Self::Left => Self::Up,
        }
    }

    /// Turns an offset of an upward-facing part to this facing.
    pub fn turn(self, offset: IVec2) -> IVec2 {
        match self {
            Self::Up => offset,
            Self::Down => -offset,
            Self::Left => offset.perp(),
            Self::Right => -offset.perp(),
        }
    }
}

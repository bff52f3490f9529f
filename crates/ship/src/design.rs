//! Placed parts and wires: what a ship file holds.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::{Flier, number};

/// A ship as drawn. It may be invalid; [`crate::Layout::new`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub(crate) name: String,
    #[serde(default)]
    about: String,
    #[serde(default)]
    pub(crate) colour: Colour,
    #[serde(default)]
    pilot: Flier,
    pub(crate) parts: Vec<Placement>,
    #[serde(default)]
    pub(crate) wires: Vec<Wire>,
}

impl Design {
    /// A design in the default colour.
    pub fn new(name: impl Into<String>, parts: Vec<Placement>, wires: Vec<Wire>) -> Self {
        let (about, colour, pilot) = Default::default();
        Self { name: name.into(), about, colour, pilot, parts, wires }
    }

    /// The same design in another colour.
    pub fn painted(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// The same design with these words about it.
    pub fn described(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// The same design under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(crate) fn wired(self, wires: Vec<Wire>) -> Self {
        Self { wires, ..self }
    }

    /// The same design with another pilot.
    pub fn flown_by(self, pilot: Flier) -> Self {
        Self { pilot, ..self }
    }

    /// Who flies it in a tournament.
    pub fn pilot(&self) -> Flier {
        self.pilot
    }

    /// What its builder says of it, if anything.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The name its builder gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The colour of every part that has none of its own.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Its parts, in the order of the file.
    pub fn parts(&self) -> &[Placement] {
        &self.parts
    }

    /// Its wires, in the order of the file.
    pub fn wires(&self) -> &[Wire] {
        &self.wires
    }
}

/// One part of a design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// The id of its prototype.
    pub kind: String,
    /// Its first cell, which it turns round.
    #[serde(deserialize_with = "number::cell")]
    pub at: [i32; 2],
    /// Which way it is turned.
    #[serde(default)]
    pub facing: Facing,
    /// What wires call it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its own paint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    /// What its inputs of these names read while they have no wire.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, Setting>,
}

impl Placement {
    /// A part of this kind whose first cell is `at`.
    pub fn new(kind: impl Into<String>, at: [i32; 2], facing: Facing) -> Self {
        Self { kind: kind.into(), at, facing, id: None, colour: None, settings: BTreeMap::new() }
    }
}

/// The value of a setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a setting must be a number, or a name in quotes")]
#[non_exhaustive]
pub enum Setting {
    /// Any number.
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
    /// A wire between these two ends.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// The output, and the input.
    pub fn ends(&self) -> [&str; 2] {
        [&self.from, &self.to]
    }

    /// The ids of the parts at those two ends.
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
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The name in files.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// A quarter turn on.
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

/// An sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour([u8; 3]);

impl Colour {
    /// The colour with this much red, green and blue.
    pub const fn new(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    /// Red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        self.0
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self([0x38, 0xd4, 0xf0])
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(|rgb| Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]))
            .ok_or_else(|| format!("`{text}` is not a colour like \"#38d4f0\""))
    }
}

impl From<Colour> for String {
    fn from(Colour([r, g, b]): Colour) -> Self {
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

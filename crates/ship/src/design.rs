//! Placed parts and wires: what a ship file holds.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::number;

/// A ship as drawn. It may be invalid; [`crate::Layout::new`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) colour: Colour,
    pub(crate) parts: Vec<Placement>,
    #[serde(default)]
    pub(crate) wires: Vec<Wire>,
}

impl Design {
    /// A design in the default colour.
    pub fn new(name: impl Into<String>, parts: Vec<Placement>, wires: Vec<Wire>) -> Self {
        Self { name: name.into(), colour: Colour::default(), parts, wires }
    }

    /// The name its builder gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The colour of its plates.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Its parts, in the order of the file.
    pub fn parts(&self) -> &[Placement] {
        &self.parts
    }
}

/// One part of a design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub(crate) kind: String,
    #[serde(deserialize_with = "number::cell")]
    pub(crate) at: [i32; 2],
    #[serde(default)]
    pub(crate) facing: Facing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
}

impl Placement {
    /// A part of this kind whose first cell is `at`.
    pub fn new(kind: impl Into<String>, at: [i32; 2], facing: Facing) -> Self {
        Self { kind: kind.into(), at, facing, id: None }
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

//! How a ship is painted.

use serde::{Deserialize, Serialize};

/// A paint whose channels differ by less than this is a grey, which makes a poor light.
const MIN_LIGHT_CHROMA: u8 = 56;

/// A ship's paint scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Livery {
    /// The colour of every part that has none of its own.
    pub base: Colour,
    /// The colour of the stripes. Without one they are black or white.
    pub trim: Option<Colour>,
    /// Where the stripes run.
    pub stripes: StripePattern,
}

impl Livery {
    /// The colour of the ship's lights, flames, shots and markers: the base or, if that is a grey, the trim.
    pub fn accent(self) -> Colour {
        let [r, g, b] = self.base.rgb();
        let is_grey = r.max(g).max(b) - r.min(g).min(b) < MIN_LIGHT_CHROMA;
        self.trim.filter(|_| is_grey).unwrap_or(self.base)
    }
}

/// Where a ship's stripes run. They are the same on each side of its spine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StripePattern {
    /// Two bands that point forward.
    #[default]
    Chevrons,
    /// Two bands that sweep forward from the spine.
    Swept,
    /// A broad and a thin band, straight across.
    Bands,
    /// Lines from the nose to the tail.
    Racing,
    /// The outer edges of the wings.
    Wingtips,
    /// The bow, with a thin line behind it.
    Nose,
    /// No stripes.
    Plain,
}

impl StripePattern {
    /// Every pattern.
    pub const ALL: [Self; 7] = [
        Self::Chevrons,
        Self::Swept,
        Self::Bands,
        Self::Racing,
        Self::Wingtips,
        Self::Nose,
        Self::Plain,
    ];

    /// The pattern's name in ship files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chevrons => "chevrons",
            Self::Swept => "swept",
            Self::Bands => "bands",
            Self::Racing => "racing",
            Self::Wingtips => "wingtips",
            Self::Nose => "nose",
            Self::Plain => "plain",
        }
    }

    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// An emblem that is painted on a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is named for what it shows")]
pub enum Decal {
    Star,
    Roundel,
    Chevrons,
    Bolt,
    Skull,
    Note,
}

impl Decal {
    /// Every decal.
    pub const ALL: [Self; 6] =
        [Self::Star, Self::Roundel, Self::Chevrons, Self::Bolt, Self::Skull, Self::Note];

    /// The decal's name in ship files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Star => "star",
            Self::Roundel => "roundel",
            Self::Chevrons => "chevrons",
            Self::Bolt => "bolt",
            Self::Skull => "skull",
            Self::Note => "note",
        }
    }
}

/// An sRGB colour, written `#rrggbb`. The `#` may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour([u8; 3]);

impl Colour {
    /// The colour with this much red, green and blue.
    pub const fn new(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    /// The colour's red, green and blue components.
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
        Some(text.trim())
            .map(|text| text.strip_prefix('#').unwrap_or(text))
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

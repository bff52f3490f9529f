//! How a kind of part is drawn: its outline, its glyph, and the line drawing over them.

use glam::Vec2;
use serde::Deserialize;

use crate::Colour;

/// An emblem made of straight lines, drawn over a part.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    pub(crate) colour: Colour,
    /// Polylines, each written x, y, x, y and so on, in tenths of the part's width from its centre.
    pub(crate) lines: Vec<Vec<f32>>,
}

impl Drawing {
    const MAX_STROKES: usize = 32;

    /// The colour of the drawing's lines.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// The two ends of each stroke, in part widths from the middle of a part that faces up.
    pub fn strokes(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let ends = |run: &[f32]| [&run[..2], &run[2..]].map(|end| Vec2::from_slice(end) / 10.0);
        self.lines.iter().flat_map(move |line| line.windows(4).step_by(2).map(ends))
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_valid = |line: &Vec<f32>| {
            line.len() >= 4
                && line.len().is_multiple_of(2)
                && line.iter().all(|coordinate| coordinate.abs() <= 5.0)
        };
        self.lines.iter().all(is_valid) && self.strokes().count() <= Self::MAX_STROKES
    }
}

/// The shape of a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outline {
    /// Fills its cells, and holds on every side.
    #[default]
    Block,
    /// Half a cell. Facing up, it holds by its rear and port sides and slopes between them.
    Wedge,
}

/// The built-in emblem that shows what a part does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

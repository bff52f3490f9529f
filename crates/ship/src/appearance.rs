//! How a kind of part is drawn: its outline, its plate, and the glyph and the line drawing that stand
//! in for a model.

use glam::Vec2;
use serde::Deserialize;

use crate::{Colour, Layer, Material, Model, Solid, SolidShape};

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

/// What a part's model stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Plate {
    /// The ship's low, dark deck.
    #[default]
    Deck,
    /// The deck where the part is let into the ship, and nothing where it sticks out.
    Mount,
    /// The deck, with a thin painted skin on the ship's rim.
    Hull,
    /// Raised, painted armour, which joins the armour beside it.
    Armour,
}

/// A ready-made model, for a part that has none of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Glyph {
    /// A plain housing.
    #[default]
    None,
    /// Raised armour.
    Armour,
    /// A shining dome in a ring.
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
    /// A shining bar.
    Bolt,
    /// A small dome in a ring.
    Dynamo,
}

impl Glyph {
    /// The glyph's model, for a part of this `size`.
    pub(crate) fn model(self, size: Vec2) -> Model {
        use SolidShape::{Capsule, Cylinder, Disc};
        let fixed = |rgb| Material::Fixed(Colour::new(rgb));
        let violet = fixed([0xb4, 0x88, 0xff]);
        let side = size.min_element();
        let solid = |shape, size, colour| Solid { shape, size, colour, ..Solid::default() };
        let lamp = |width: f32, colour| {
            let ring = solid(Disc, Vec2::splat(0.75 * side), Material::Steel);
            let dome = solid(Capsule, Vec2::splat(width * side), colour);
            vec![Solid { wall: 0.1 * side, ..ring }, Solid { glow: 0.6, ..dome }]
        };
        let gun = |width: f32| {
            let length = size.y / 2.0 + 0.7;
            let barrel = solid(Cylinder, Vec2::new(width * side, length), Material::Steel);
            let mount = solid(Capsule, Vec2::splat(0.6 * side), Material::Paint);
            vec![
                Solid { at: Vec2::Y * length / 2.0, layer: Layer::Barrel, ..barrel },
                Solid { layer: Layer::Turret, ..mount },
            ]
        };
        let emblem = match self {
            Self::Armour => return Model::default(),
            Self::None => Vec::new(),
            Self::Core => lamp(0.45, Material::Light),
            Self::Dynamo => lamp(0.3, violet),
            Self::Nozzle => {
                vec![Solid { taper: 0.55, ..solid(Cylinder, 0.8 * size, Material::Steel) }]
            }
            Self::Lens => gun(0.2),
            Self::Barrel => gun(0.38),
            Self::Tank => {
                vec![solid(Capsule, size * Vec2::new(0.5, 0.8), fixed([0xe0, 0x70, 0x20]))]
            }
            Self::Shells => {
                let shell = solid(Capsule, size * Vec2::new(0.2, 0.7), fixed([0xe8, 0xc8, 0x48]));
                vec![Solid {
                    count: 3,
                    step: Vec2::X * 0.24 * size.x,
                    layer: Layer::Gauge,
                    ..shell
                }]
            }
            Self::Bolt => {
                vec![Solid { glow: 0.4, ..solid(Disc, size * Vec2::new(0.25, 0.7), violet) }]
            }
        };
        let housing = solid(SolidShape::Box, size - 0.08, Material::Iron);
        Model::new([Solid { corner: 0.15, height: 0.25, ..housing }].into_iter().chain(emblem))
    }
}

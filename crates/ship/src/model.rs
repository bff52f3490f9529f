//! A part's model: the solids that it is drawn from.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::Deserialize;

use crate::{Colour, DataError};

/// The most solids in a model, with every copy counted.
const MAX_SOLIDS: usize = 200;
/// How far a solid's centre may be from the part's, and the most that it may measure.
const MAX_EXTENT_M: f32 = 12.0;
const MAX_HEIGHT_M: f32 = 2.0;

/// The solids of a part that faces up, from the lowest to the highest. Lengths are in cells, from
/// the part's centre.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Model(Vec<Solid>);

/// One box, disc, capsule or cylinder of a [`Model`], or a pattern of copies of it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solid {
    /// The solid's form.
    pub shape: SolidShape,
    /// Its width and its length.
    pub size: Vec2,
    /// Its centre.
    pub at: Vec2,
    /// How far it is turned anticlockwise about its centre.
    pub angle_deg: f32,
    /// The height of its top above the deck.
    pub height: f32,
    /// The width of the slope round a box or a disc.
    pub bevel: f32,
    /// How much is cut off each corner of a box.
    pub corner: f32,
    /// The share of its width that it loses toward the front or, if negative, toward the rear.
    pub taper: f32,
    /// If above zero, the solid is a ring or a frame, and this thick.
    pub wall: f32,
    /// What it is made of.
    pub colour: Material,
    /// From 0 for matt to 1 for polished.
    pub gloss: f32,
    /// How brightly it shines by itself, from 0 to 1.
    pub glow: f32,
    /// How it moves.
    pub layer: Layer,
    /// The number of copies in a row, which is centred on `at`.
    pub(crate) count: u8,
    /// The offset from each copy in the row to the next.
    pub(crate) step: Vec2,
    /// The number of copies round the part's centre.
    pub(crate) around: u8,
    /// Whether there is a mirror image on the other side of the part.
    pub(crate) mirror: bool,
}

impl Default for Solid {
    fn default() -> Self {
        Self {
            shape: SolidShape::Box,
            size: Vec2::ONE,
            at: Vec2::ZERO,
            angle_deg: 0.0,
            height: 0.4,
            bevel: 0.08,
            corner: 0.0,
            taper: 0.0,
            wall: 0.0,
            colour: Material::Steel,
            gloss: 0.5,
            glow: 0.0,
            layer: Layer::Fixed,
            count: 1,
            step: Vec2::ZERO,
            around: 1,
            mirror: false,
        }
    }
}

/// The form of a [`Solid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SolidShape {
    /// A rectangle with a flat top.
    Box,
    /// A circle, or a rectangle with round ends, with a flat top.
    Disc,
    /// A dome, or a lying cylinder with round ends.
    Capsule,
    /// A cylinder with flat ends, which lies along its length.
    Cylinder,
}

/// What a [`Solid`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Material {
    /// The paint of the ship's armour.
    Paint,
    /// The colour of the ship's lights, beams and flames.
    Light,
    /// A pale metal.
    Steel,
    /// A dark metal.
    Iron,
    /// A colour that is the same on every ship.
    Fixed(Colour),
}

impl TryFrom<String> for Material {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.as_str() {
            "paint" => Ok(Self::Paint),
            "light" => Ok(Self::Light),
            "steel" => Ok(Self::Steel),
            "iron" => Ok(Self::Iron),
            _ => Colour::try_from(text)
                .map(Self::Fixed)
                .map_err(|cause| cause + ", nor `paint`, `light`, `steel` or `iron`"),
        }
    }
}

/// How a [`Solid`] moves or changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// It never changes.
    Fixed,
    /// It shows how full the part's store is, and is used up from the front.
    Gauge,
    /// It turns with the part's gun, and recoils.
    Barrel,
    /// It turns with the part's gun, or with its rocket's gimbal, and is drawn over any barrel.
    Turret,
}

impl Model {
    pub(crate) fn new(solids: impl IntoIterator<Item = Solid>) -> Self {
        Self(solids.into_iter().collect())
    }

    /// Whether the model has no solid.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every solid, with each pattern laid out as single copies.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.0.iter().flat_map(|solid| solid.copies())
    }

    /// Whether any solid is in this `layer`.
    pub fn has_layer(&self, layer: Layer) -> bool {
        self.0.iter().any(|solid| solid.layer == layer)
    }

    /// How far ahead of the part's centre its barrels end. With none, this is zero.
    pub fn muzzle_m(&self) -> f32 {
        let barrels = self.0.iter().filter(|solid| solid.layer == Layer::Barrel);
        barrels.map(|barrel| barrel.at.y + barrel.size.y / 2.0).fold(0.0, f32::max)
    }

    pub(crate) fn check(&self) -> Result<(), DataError> {
        for (index, solid) in self.0.iter().enumerate() {
            solid.check().map_err(|error| error.within("model", index))?;
        }
        if self.solids().nth(MAX_SOLIDS).is_some() {
            let cause = format!("a model has at most {MAX_SOLIDS} solids, with every copy counted");
            return Err(DataError::at("model", cause));
        }
        Ok(())
    }
}

impl Solid {
    fn copies(self) -> impl Iterator<Item = Self> {
        let row = (0..self.count).map(move |index| {
            let steps = f32::from(index) - f32::from(self.count - 1) / 2.0;
            Self { at: self.at + self.step * steps, ..self }
        });
        let ring = row.flat_map(move |copy| {
            (0..self.around).map(move |index| {
                let turns = f32::from(index) / f32::from(self.around);
                let at = Vec2::from_angle(TAU * turns).rotate(copy.at);
                Self { at, angle_deg: copy.angle_deg + 360.0 * turns, ..copy }
            })
        });
        ring.flat_map(move |copy| [copy].into_iter().chain(self.mirror.then(|| copy.mirrored())))
    }

    /// The solid's mirror image on the other side of its part.
    pub fn mirrored(self) -> Self {
        Self { at: Vec2::new(-self.at.x, self.at.y), angle_deg: -self.angle_deg, ..self }
    }

    fn check(&self) -> Result<(), DataError> {
        let farthest = self.at.abs() + self.step.abs() * (f32::from(self.count) - 1.0) / 2.0;
        let limits: [(_, &[f32], _); 12] = [
            ("size", self.size.as_ref(), 0.01..=MAX_EXTENT_M),
            ("count", &[self.count.into()], 1.0..=32.0),
            ("around", &[self.around.into()], 1.0..=32.0),
            ("at", farthest.as_ref(), -MAX_EXTENT_M..=MAX_EXTENT_M),
            ("angle_deg", &[self.angle_deg], -360.0..=360.0),
            ("height", &[self.height], 0.0..=MAX_HEIGHT_M),
            ("bevel", &[self.bevel], 0.0..=MAX_EXTENT_M),
            ("corner", &[self.corner], 0.0..=MAX_EXTENT_M),
            ("wall", &[self.wall], 0.0..=MAX_EXTENT_M),
            ("taper", &[self.taper], -1.0..=1.0),
            ("gloss", &[self.gloss], 0.0..=1.0),
            ("glow", &[self.glow], 0.0..=1.0),
        ];
        limits.into_iter().try_for_each(|(key, values, range)| {
            if values.iter().all(|value| range.contains(value)) {
                return Ok(());
            }
            let (low, high) = range.into_inner();
            Err(DataError::at(key, format!("a solid's `{key}` must be from {low} to {high}")))
        })
    }
}

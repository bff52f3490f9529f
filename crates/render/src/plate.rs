//! A solid plate with a sign on it. `plates.wgsl` draws it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// What is drawn on a plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sign {
    /// Nothing.
    None = 0,
    /// A brighter plate with an inlay.
    Armour = 1,
    /// A shining dot in a ring.
    Core = 2,
    /// A bell that opens to the rear.
    Nozzle = 3,
    /// A ring for a barrel to turn on.
    Mount = 4,
    /// A capsule.
    Tank = 5,
    /// Three shells.
    Shells = 6,
    /// A lightning bolt.
    Bolt = 7,
    /// A violet dot in a ring.
    Dynamo = 8,
    /// No plate, but a barrel with a lit tip.
    ThinBarrel = 9,
    /// No plate, but a barrel with a muzzle brake.
    ThickBarrel = 10,
}

const BLOCK: u16 = 0;
const WEDGE: u16 = 1;
const BARE: u16 = 2;
const STROKE: u16 = 3;
const FINE_STROKE: u16 = 4;

/// One plate of a [`crate::Hull`], in the hull's own frame. `Plate` in `plates.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Plate {
    centre: [f32; 2],
    forward: [f32; 2],
    colour: [f32; 3],
    part: u32,
    half_size: [f32; 2],
    /// How far its middle stands ahead of the point that it swivels on.
    ahead_m: f32,
    shape: u16,
    sign: u16,
}

impl Plate {
    /// A plate whose `size` is across and along the unit vector `forward`.
    pub fn new(centre: Vec2, forward: Vec2, size: Vec2, colour: Vec3, sign: Sign) -> Self {
        Self {
            centre: centre.into(),
            forward: forward.into(),
            half_size: (size / 2.0).into(),
            colour: colour.into(),
            shape: BLOCK,
            sign: sign as u16,
            ..Zeroable::zeroed()
        }
    }

    /// No plate, but a lit line with round ends.
    pub fn stroke([from, to]: [Vec2; 2], width_m: f32, colour: Vec3) -> Self {
        let (forward, length_m) = ((to - from).normalize_or(Vec2::Y), from.distance(to));
        let size = Vec2::new(width_m, length_m + width_m);
        Self { shape: STROKE, ..Self::new(from.midpoint(to), forward, size, colour, Sign::None) }
    }

    /// The same stroke, drawn only in a close view.
    pub fn fine(self) -> Self {
        Self { shape: FINE_STROKE, ..self }
    }

    /// Only its rear, port half.
    pub fn wedge(self) -> Self {
        Self { shape: WEDGE, ..self }
    }

    /// Only its sign, which is a barrel. It swivels on its centre, and ends `muzzle_m` ahead of that.
    pub fn barrel(self, muzzle_m: f32) -> Self {
        Self { shape: BARE, ahead_m: muzzle_m - self.half_size[1], ..self }
    }

    /// In the state of the hull's [`crate::Wear`] at this index.
    pub fn of_part(self, part: usize) -> Self {
        Self { part: part as u32, ..self }
    }
}

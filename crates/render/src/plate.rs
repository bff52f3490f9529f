//! A solid plate with a sign on it. `plates.wgsl` draws it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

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

const BLOCK: u32 = 0;
const WEDGE: u32 = 1;
const BARE: u32 = 2;
const STROKE: u32 = 3;

/// One plate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Plate {
    centre: [f32; 2],
    forward: [f32; 2],
    half_size: [f32; 2],
    colour: [f32; 3],
    opacity: f32,
    damage: f32,
    heat: f32,
    flash: f32,
    power: f32,
    shape: u32,
    sign: u32,
    open_sides: u32,
    seed: u32,
}

impl Instance for Plate {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4
    ];
    const VERTICES: u32 = 6;
}

impl Plate {
    /// A whole, cold plate whose `size` is across and along the unit vector `forward`.
    pub fn new(centre: Vec2, forward: Vec2, size: Vec2, colour: Vec3, sign: Sign) -> Self {
        Self {
            centre: centre.into(),
            forward: forward.into(),
            half_size: (size / 2.0).into(),
            colour: colour.into(),
            opacity: 1.0,
            power: 1.0,
            shape: if matches!(sign, Sign::ThinBarrel | Sign::ThickBarrel) { BARE } else { BLOCK },
            sign: sign as u32,
            ..Zeroable::zeroed()
        }
    }

    /// No plate, but a lit line with round ends.
    pub fn stroke([from, to]: [Vec2; 2], width_m: f32, colour: Vec3) -> Self {
        let (forward, length_m) = ((to - from).normalize_or(Vec2::Y), from.distance(to));
        let size = Vec2::new(width_m, length_m + width_m);
        Self { shape: STROKE, ..Self::new(from.midpoint(to), forward, size, colour, Sign::None) }
    }

    /// Only its rear, port half.
    pub fn wedge(self) -> Self {
        Self { shape: WEDGE, ..self }
    }

    /// With a bright edge on each side that faces space: ahead, behind, port and starboard.
    pub fn open_on(self, sides: [bool; 4]) -> Self {
        Self {
            open_sides: sides.iter().rev().fold(0, |bits, &open| bits << 1 | u32::from(open)),
            ..self
        }
    }

    /// Cracked, from 0 to 1, in the pattern that `seed` picks.
    pub fn cracked(self, damage: f32, seed: u32) -> Self {
        Self { damage, seed, ..self }
    }

    /// Glowing: white hot at 1. A `flash` from 0 to 1 whitens it too.
    pub fn glowing(self, heat: f32, flash: f32) -> Self {
        Self { heat, flash, ..self }
    }

    /// With its lights dimmed to `power` and faded to `opacity`, each from 0 to 1.
    pub fn faded(self, power: f32, opacity: f32) -> Self {
        Self { power, opacity, ..self }
    }
}

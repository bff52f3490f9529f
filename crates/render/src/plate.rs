//! The solid plates that hulls are made of, which `plates.wgsl` draws.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// The symbol that is drawn on a plate. The numbers match the constants in `plates.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlateSymbol {
    /// A blank plate.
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
    /// A barrel with a lit tip, for use with [`Plate::barrel`].
    ThinBarrel = 9,
    /// A barrel with a muzzle brake, for use with [`Plate::barrel`].
    ThickBarrel = 10,
}

/// The numbers match the constants in `plates.wgsl`.
#[derive(Clone, Copy)]
enum Shape {
    Block = 0,
    Wedge = 1,
    FlippedWedge = 2,
    Barrel = 3,
    Stroke = 4,
    FineStroke = 5,
}

/// One plate of a [`Hull`](crate::Hull), in the hull's own frame. Mirrors `Plate` in `plates.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Plate {
    /// The plate's centre, or the point that a barrel swivels on.
    pivot: [f32; 2],
    forward: [f32; 2],
    colour: [f32; 3],
    part: u32,
    half_size: [f32; 2],
    /// How far the plate's centre lies ahead of its pivot.
    offset_m: f32,
    shape: u16,
    symbol: u16,
}

impl Plate {
    /// A rectangular plate, whose `size` is measured across and along the unit vector `forward`.
    pub fn new(centre: Vec2, forward: Vec2, size: Vec2, colour: Vec3, symbol: PlateSymbol) -> Self {
        Self {
            pivot: centre.into(),
            forward: forward.into(),
            half_size: (size / 2.0).into(),
            colour: colour.into(),
            shape: Shape::Block as u16,
            symbol: symbol as u16,
            ..Self::zeroed()
        }
    }

    /// A lit line with round ends, for a part's own drawing.
    pub fn stroke(from: Vec2, to: Vec2, width_m: f32, colour: Vec3) -> Self {
        let forward = (to - from).normalize_or(Vec2::Y);
        let size = Vec2::new(width_m, from.distance(to) + width_m);
        Self::new(from.midpoint(to), forward, size, colour, PlateSymbol::None)
            .with_shape(Shape::Stroke)
    }

    /// A [`stroke`](Self::stroke) that is drawn only when the camera is close.
    pub fn fine_stroke(from: Vec2, to: Vec2, width_m: f32, colour: Vec3) -> Self {
        Self::stroke(from, to, width_m, colour).with_shape(Shape::FineStroke)
    }

    /// Cuts the plate along its diagonal, and keeps the rear half: the port one, or the starboard
    /// one if it `is_flipped`.
    pub fn wedge(self, is_flipped: bool) -> Self {
        self.with_shape(if is_flipped { Shape::FlippedWedge } else { Shape::Wedge })
    }

    /// Makes the plate a barrel that swivels on the plate's centre, and ends `muzzle_m` ahead of
    /// it.
    pub fn barrel(self, muzzle_m: f32) -> Self {
        let [_, half_length_m] = self.half_size;
        Self { offset_m: muzzle_m - half_length_m, ..self.with_shape(Shape::Barrel) }
    }

    /// Sets the index of the hull's [`PartState`](crate::PartState) that the plate is drawn in.
    pub fn of_part(self, part: usize) -> Self {
        Self { part: part as u32, ..self }
    }

    fn with_shape(self, shape: Shape) -> Self {
        Self { shape: shape as u16, ..self }
    }
}

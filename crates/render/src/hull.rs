//! A rigid body of plates, and the state that each of its parts is in.

use std::{f32::consts::PI, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::Plate;

/// A byte of heat or of tint runs up to this.
const BRIGHTEST: f32 = 2.0;

/// Plates that move together. A list that is the same [`Arc`] as in the picture before is not
/// uploaded again, so a hull that has only moved costs only its pose.
#[derive(Clone, Debug)]
pub struct Hull {
    pub(crate) plates: Arc<[Plate]>,
    pub(crate) wear: Arc<[Wear]>,
    pub(crate) origin: Vec2,
    pub(crate) nose: Vec2,
}

impl Hull {
    /// At the origin, nose up.
    pub fn new(plates: Arc<[Plate]>, wear: Arc<[Wear]>) -> Self {
        Self { plates, wear, origin: Vec2::ZERO, nose: Vec2::Y }
    }

    /// With its own origin at a point, and its +y along the unit vector `nose`.
    pub fn at(self, origin: Vec2, nose: Vec2) -> Self {
        Self { origin, nose, ..self }
    }
}

/// All of a part's look that can change. `Wear` in `plates.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Wear {
    damage: u8,
    heat: u8,
    flash: u8,
    power: u8,
    opacity: u8,
    open_sides: u8,
    swivel: i16,
    /// The last is its share.
    tint: [u8; 4],
}

impl Wear {
    /// A part that is not drawn.
    pub const GONE: Self = Self { opacity: 0, ..Self::WHOLE };
    /// A whole, cold one.
    pub const WHOLE: Self = Self {
        damage: 0,
        heat: 0,
        flash: 0,
        power: u8::MAX,
        opacity: u8::MAX,
        open_sides: 0,
        swivel: 0,
        tint: [0; 4],
    };

    /// With a bright edge on each side that faces space: ahead, behind, port and starboard.
    pub fn open_on(self, sides: [bool; 4]) -> Self {
        Self {
            open_sides: sides.iter().rev().fold(0, |bits, &open| bits << 1 | u8::from(open)),
            ..self
        }
    }

    /// Cracked, from 0 to 1.
    pub fn cracked(self, damage: f32) -> Self {
        Self { damage: byte(damage), ..self }
    }

    /// Glowing: white hot at 1.
    pub fn glowing(self, heat: f32) -> Self {
        // Below this nothing shows, and a part that is only cooling need not be uploaded.
        Self { heat: if heat < 0.2 { 0 } else { byte(heat / BRIGHTEST) }, ..self }
    }

    /// Whitened, from 0 to 1.
    pub fn flashing(self, flash: f32) -> Self {
        Self { flash: byte(flash), ..self }
    }

    /// With its lights dimmed to `power` and faded to `opacity`, each from 0 to 1. Under 0.3 of its
    /// power, it loses its colour too.
    pub fn faded(self, power: f32, opacity: f32) -> Self {
        Self { power: byte(power), opacity: byte(opacity), ..self }
    }

    /// In this `light` in place of its paint, at full power.
    pub fn tinted(self, light: Vec3) -> Self {
        Self { tint: (light / BRIGHTEST).extend(1.0).to_array().map(byte), power: u8::MAX, ..self }
    }

    /// With its barrel turned anticlockwise, by at most half a turn.
    pub fn swivelled(self, radians: f32) -> Self {
        Self { swivel: (radians / PI * f32::from(i16::MAX)) as i16, ..self }
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

//! A rigid body made of plates, and the visible state of each of its parts.

use std::{f32::consts::PI, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::Plate;

/// The value that a full byte of heat or tint stands for. `plates.wgsl` has the same constant.
const FULL_SCALE: f32 = 2.0;
/// Less heat than this does not show, so a part that is only cooling need not be uploaded again.
const MIN_VISIBLE_HEAT: f32 = 0.2;

/// Plates that move together. A list that is the same [`Arc`] as in the previous frame is not
/// uploaded again, so a hull that has only moved costs only its pose.
#[derive(Clone, Debug)]
pub struct Hull {
    pub(crate) plates: Arc<[Plate]>,
    pub(crate) part_states: Arc<[PartState]>,
    pub(crate) origin: Vec2,
    pub(crate) nose: Vec2,
}

impl Hull {
    /// A hull at the world's origin, nose up. [`Plate::of_part`] indexes into `part_states`.
    pub fn new(plates: Arc<[Plate]>, part_states: Arc<[PartState]>) -> Self {
        Self { plates, part_states, origin: Vec2::ZERO, nose: Vec2::Y }
    }

    /// Moves the hull's own origin to `origin`, and turns its +y along the unit vector `nose`.
    pub fn at(self, origin: Vec2, nose: Vec2) -> Self {
        Self { origin, nose, ..self }
    }
}

/// The sides of a part that face empty space, and so get a bright edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenSides {
    /// The side that the part faces.
    pub front: bool,
    /// The side opposite the front.
    pub rear: bool,
    /// The part's left side.
    pub port: bool,
    /// The part's right side.
    pub starboard: bool,
}

impl OpenSides {
    /// The sides of a part that has no neighbours.
    pub const ALL: Self = Self { front: true, rear: true, port: true, starboard: true };
}

/// Everything about a part's look that can change in flight. Mirrors `PartState` in `plates.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PartState {
    damage: u8,
    heat: u8,
    flash: u8,
    power: u8,
    opacity: u8,
    /// One bit for each field of [`OpenSides`], in order from the lowest.
    open_sides: u8,
    swivel: i16,
    /// A colour, and in the last byte how much of the paint it replaces.
    tint: [u8; 4],
}

impl PartState {
    /// A part that is not drawn.
    pub const HIDDEN: Self = Self { opacity: 0, ..Self::INTACT };
    /// An undamaged, cold part at full power.
    pub const INTACT: Self = Self {
        damage: 0,
        heat: 0,
        flash: 0,
        power: u8::MAX,
        opacity: u8::MAX,
        open_sides: 0,
        swivel: 0,
        tint: [0; 4],
    };

    /// Draws a bright edge on each open side.
    pub fn with_open_sides(self, sides: OpenSides) -> Self {
        let open_sides = u8::from(sides.front)
            | u8::from(sides.rear) << 1
            | u8::from(sides.port) << 2
            | u8::from(sides.starboard) << 3;
        Self { open_sides, ..self }
    }

    /// Cracks the part by `damage`, from 0 to 1.
    pub fn with_damage(self, damage: f32) -> Self {
        Self { damage: to_byte(damage), ..self }
    }

    /// Makes the part glow with `heat`. At 1 it is white hot.
    pub fn with_heat(self, heat: f32) -> Self {
        Self { heat: if heat < MIN_VISIBLE_HEAT { 0 } else { to_byte(heat / FULL_SCALE) }, ..self }
    }

    /// Whitens the part by `flash`, from 0 to 1.
    pub fn with_flash(self, flash: f32) -> Self {
        Self { flash: to_byte(flash), ..self }
    }

    /// Dims the part's lights to `power`, from 0 to 1. Below 0.3 the part also turns grey.
    pub fn with_power(self, power: f32) -> Self {
        Self { power: to_byte(power), ..self }
    }

    /// Fades the part to `opacity`, from 0 to 1.
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity: to_byte(opacity), ..self }
    }

    /// Replaces the part's paint with `colour`, and lights it at full power.
    pub fn with_tint(self, colour: Vec3) -> Self {
        let tint = (colour / FULL_SCALE).extend(1.0).to_array().map(to_byte);
        Self { tint, power: u8::MAX, ..self }
    }

    /// Turns the part's barrel anticlockwise, by at most half a turn.
    pub fn with_swivel(self, radians: f32) -> Self {
        Self { swivel: (radians / PI * f32::from(i16::MAX)) as i16, ..self }
    }
}

fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

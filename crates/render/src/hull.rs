//! A rigid body to draw: its relief, the state of each of its cells, and the fittings that move on it.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2, Vec3};

use crate::Relief;

/// The value that a full byte of heat or tint stands for. `hulls.wgsl` has the same constant.
const FULL_SCALE: f32 = 2.0;
/// Less heat than this does not show, so a cell that is only cooling need not be uploaded again.
const MIN_VISIBLE_HEAT: f32 = 0.3;

/// A relief with its damage, somewhere in the world.
#[derive(Clone, Debug)]
pub struct Hull {
    /// The look of the undamaged body. The hull's own frame is the relief's.
    pub relief: Arc<Relief>,
    /// The state of the body. Nothing is drawn outside these cells.
    pub cells: CellGrid,
    /// What is drawn over the relief, from the lowest to the highest.
    pub fittings: Vec<Fitting>,
    /// Where the hull's own origin is.
    pub origin: Vec2,
    /// The unit vector along the hull's own +y.
    pub nose: Vec2,
    /// From 0 for invisible to 1 for solid.
    pub opacity: f32,
    /// From 0 for a dead hull, which is grey and dark, to 1 for a working one.
    pub power: f32,
}

impl Hull {
    /// A working hull at the world's origin, nose up, whose cells are all in one `state`.
    pub fn uniform(relief: Arc<Relief>, state: CellState) -> Self {
        let [low, high] = relief.bounds();
        let low = low.floor().as_ivec2() - 1;
        let size = (high.ceil().as_ivec2() + 1 - low).as_uvec2();
        let states = vec![state; size.element_product() as usize].into();
        Self::new(relief, CellGrid { low, size, states })
    }

    /// A working hull at the world's origin, nose up.
    pub fn new(relief: Arc<Relief>, cells: CellGrid) -> Self {
        Self {
            relief,
            cells,
            fittings: Vec::new(),
            origin: Vec2::ZERO,
            nose: Vec2::Y,
            opacity: 1.0,
            power: 1.0,
        }
    }

    /// Moves the hull's own origin to `origin`, and turns its +y along the unit vector `nose`.
    pub fn at(self, origin: Vec2, nose: Vec2) -> Self {
        Self { origin, nose, ..self }
    }
}

/// The states of a rectangle of cells, each one metre wide.
#[derive(Clone, Debug)]
pub struct CellGrid {
    /// The first cell, in the hull's frame.
    pub low: IVec2,
    /// The number of columns and of rows. Each is at least 2.
    pub size: UVec2,
    /// The cells, row by row. A list that is the same [`Arc`] as in the previous frame is not uploaded again.
    pub states: Arc<[CellState]>,
}

/// A small relief that is drawn on a hull, such as a barrel.
#[derive(Clone, Debug)]
pub struct Fitting {
    /// The fitting's look.
    pub relief: Arc<Relief>,
    /// Where the fitting's own origin is, in the hull's frame.
    pub origin: Vec2,
    /// The unit vector along the fitting's own +y, in the hull's frame.
    pub forward: Vec2,
    /// The cell whose state the whole fitting shows.
    pub cell: IVec2,
    /// How the fitting lies on the hull.
    pub mounting: Mounting,
}

/// How a [`Fitting`] lies on its hull.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mounting {
    /// It stands above the hull, and casts a shadow.
    Raised,
    /// It covers what is under it, but only ahead of this y in its own frame.
    CoverAheadOf(f32),
}

/// Everything about a cell's look that can change in flight. Mirrors `CellState` in `hulls.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct CellState {
    absence: u8,
    damage: u8,
    heat: u8,
    flash: u8,
    tint: [u8; 3],
    lights: u8,
}

impl CellState {
    /// An undamaged, cold cell with its lights on.
    pub const INTACT: Self =
        Self { absence: 0, damage: 0, heat: 0, flash: 0, tint: [0; 3], lights: u8::MAX };
    /// A cell that is not drawn, and leaves a clean edge.
    pub const HIDDEN: Self = Self { absence: u8::MAX, ..Self::INTACT };
    /// A cell that is not drawn, and leaves a ragged, smouldering edge.
    pub const DESTROYED: Self = Self { damage: u8::MAX, lights: 0, ..Self::HIDDEN };

    /// Whether the cell is drawn.
    pub fn is_present(self) -> bool {
        self.absence == 0
    }

    /// Scorches the cell by `damage`, from 0 to 1.
    pub fn with_damage(self, damage: f32) -> Self {
        Self { damage: to_byte(damage), ..self }
    }

    /// Makes the cell glow with `heat`. At 1 it is about to melt.
    pub fn with_heat(self, heat: f32) -> Self {
        Self { heat: if heat < MIN_VISIBLE_HEAT { 0 } else { to_byte(heat / FULL_SCALE) }, ..self }
    }

    /// Whitens the cell by `flash`, from 0 to 1.
    pub fn with_flash(self, flash: f32) -> Self {
        Self { flash: to_byte(flash), ..self }
    }

    /// Dims whatever shines in the cell to `level`, from 0 to 1.
    pub fn with_lights(self, level: f32) -> Self {
        Self { lights: to_byte(level), ..self }
    }

    /// Shows the cell in shades of one `colour`.
    pub fn with_tint(self, colour: Vec3) -> Self {
        Self { tint: (colour / FULL_SCALE).to_array().map(to_byte), ..self }
    }
}

fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

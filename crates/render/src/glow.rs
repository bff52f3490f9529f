//! A shape made of light. `glows.wgsl` draws it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

// The kinds, as the shader numbers them.
const HALO: u32 = 0;
const BEAM: u32 = 1;
const FLAME: u32 = 2;
const RING: u32 = 3;
const SQUARE: u32 = 4;
const DISC: u32 = 5;
const FAN: u32 = 6;
const SHADE: u32 = 7;
const GLOOM: u32 = 8;

/// Light that is added to the picture.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Glow {
    ends: [[f32; 2]; 2],
    light: [f32; 3],
    radius_m: f32,
    thickness_m: f32,
    kind: u32,
}

impl Instance for Glow {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x2, 3 => Uint32];
    const VERTICES: u32 = 6;
}

impl Glow {
    fn new(kind: u32, from: Vec2, to: Vec2, radius_m: f32, light: Vec3) -> Self {
        let (ends, radius_m) = ([from.into(), to.into()], radius_m.max(0.01));
        Self { ends, light: light.into(), radius_m, thickness_m: 0.0, kind }
    }

    /// A soft ball that fades to nothing at `radius_m`.
    pub fn halo(at: Vec2, radius_m: f32, light: Vec3) -> Self {
        Self::new(HALO, at, at, radius_m, light)
    }

    /// A soft line with no white middle, such as a lens's streak.
    pub fn streak(from: Vec2, to: Vec2, radius_m: f32, light: Vec3) -> Self {
        Self::new(HALO, from, to, radius_m, light)
    }

    /// A white-hot line in a coloured sheath.
    pub fn beam(from: Vec2, to: Vec2, radius_m: f32, light: Vec3) -> Self {
        Self::new(BEAM, from, to, radius_m, light)
    }

    /// A jet that tapers from `root` to `tip`.
    pub fn flame(root: Vec2, tip: Vec2, radius_m: f32, light: Vec3) -> Self {
        Self::new(FLAME, root, tip, radius_m, light)
    }

    /// A wave front that fades inward over `thickness_m`.
    pub fn ring(at: Vec2, radius_m: f32, thickness_m: f32, light: Vec3) -> Self {
        Self { thickness_m: thickness_m.max(0.01), ..Self::new(RING, at, at, radius_m, light) }
    }

    /// A ball that hides what lies behind it, and is darker toward its limb.
    pub fn disc(at: Vec2, radius_m: f32, light: Vec3) -> Self {
        Self::new(DISC, at, at, radius_m, light)
    }

    /// A beam that widens from a point to `radius_m`, and fades as it goes.
    pub fn fan(from: Vec2, to: Vec2, radius_m: f32, light: Vec3) -> Self {
        Self::new(FAN, from, to, radius_m, light)
    }

    /// A shadow that hides a share of what lies behind it, its `depth`, and has a faint light.
    pub fn shade(from: Vec2, to: Vec2, radius_m: f32, depth: f32, light: Vec3) -> Self {
        Self { thickness_m: depth, ..Self::new(SHADE, from, to, radius_m, light) }
    }

    /// A soft patch that hides this share of what lies behind it.
    pub fn gloom(at: Vec2, radius_m: f32, depth: f32) -> Self {
        Self { thickness_m: depth, ..Self::new(GLOOM, at, at, radius_m, Vec3::ZERO) }
    }

    /// A small, sharp square.
    pub fn square(at: Vec2, side_m: f32, light: Vec3) -> Self {
        Self::new(SQUARE, at, at, side_m / 0.6, light)
    }

    /// The same with a `share` of its light.
    pub fn dimmed(self, share: f32) -> Self {
        Self { light: self.light.map(|it| it * share), ..self }
    }
}

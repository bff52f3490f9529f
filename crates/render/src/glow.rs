//! Beams, flames, rings and other shapes made of light, which `glows.wgsl` draws.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::instances::Instance;

/// The numbers match the constants in `glows.wgsl`.
#[derive(Clone, Copy)]
enum GlowKind {
    Halo = 0,
    Beam = 1,
    Flame = 2,
    Ring = 3,
    Square = 4,
    Disc = 5,
    Cone = 6,
    Shadow = 7,
    DarkPatch = 8,
}

/// A shape that adds light to the picture. Discs, shadows and dark patches also hide what is
/// behind.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Glow {
    from: [f32; 2],
    to: [f32; 2],
    colour: [f32; 3],
    radius_m: f32,
    /// A ring's thickness in metres, or the opacity of a shadow or a dark patch.
    parameter: f32,
    kind: u32,
}

impl Instance for Glow {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32, 4 => Float32, 5 => Uint32,
    ];
    const VERTICES: u32 = 6;
}

impl Glow {
    fn new(kind: GlowKind, from: Vec2, to: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            colour: colour.into(),
            radius_m: radius_m.max(0.01),
            parameter: 0.0,
            kind: kind as u32,
        }
    }

    /// A soft ball that fades to nothing at `radius_m`.
    pub fn halo(centre: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self::new(GlowKind::Halo, centre, centre, radius_m, colour)
    }

    /// A soft line with no white core, such as a lens flare's streak.
    pub fn streak(from: Vec2, to: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self::new(GlowKind::Halo, from, to, radius_m, colour)
    }

    /// A white-hot line in a coloured sheath.
    pub fn beam(from: Vec2, to: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self::new(GlowKind::Beam, from, to, radius_m, colour)
    }

    /// A jet that tapers from `root` to `tip`.
    pub fn flame(root: Vec2, tip: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self::new(GlowKind::Flame, root, tip, radius_m, colour)
    }

    /// A ring with a sharp outer edge that fades inward over `thickness_m`.
    pub fn ring(centre: Vec2, radius_m: f32, thickness_m: f32, colour: Vec3) -> Self {
        let ring = Self::new(GlowKind::Ring, centre, centre, radius_m, colour);
        Self { parameter: thickness_m.max(0.01), ..ring }
    }

    /// An opaque ball that is darker toward its edge.
    pub fn disc(centre: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self::new(GlowKind::Disc, centre, centre, radius_m, colour)
    }

    /// A cone of light that widens from `apex` to `radius_m` at its `end`, and fades on the way.
    pub fn cone(apex: Vec2, end: Vec2, radius_m: f32, colour: Vec3) -> Self {
        Self::new(GlowKind::Cone, apex, end, radius_m, colour)
    }

    /// A long shadow with an `opacity` from 0 to 1, and a faint `colour` of its own.
    pub fn shadow(from: Vec2, to: Vec2, radius_m: f32, opacity: f32, colour: Vec3) -> Self {
        Self { parameter: opacity, ..Self::new(GlowKind::Shadow, from, to, radius_m, colour) }
    }

    /// A round, soft-edged black patch with an `opacity` from 0 to 1.
    pub fn dark_patch(centre: Vec2, radius_m: f32, opacity: f32) -> Self {
        let patch = Self::new(GlowKind::DarkPatch, centre, centre, radius_m, Vec3::ZERO);
        Self { parameter: opacity, ..patch }
    }

    /// A small, sharp square.
    pub fn square(centre: Vec2, side_m: f32, colour: Vec3) -> Self {
        // The shader draws the square over 0.6 of the radius, and a faint halo over the rest.
        Self::new(GlowKind::Square, centre, centre, side_m / 0.6, colour)
    }

    /// Multiplies the glow's brightness by `factor`.
    pub fn dimmed(self, factor: f32) -> Self {
        Self { colour: self.colour.map(|channel| channel * factor), ..self }
    }
}

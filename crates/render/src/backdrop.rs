//! What a seed means for the sky, and the figures that every pass reads.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::{Scene, linear};

/// The void and two gases; then a planet's lowlands, clouds and air. All are dim, so that ships
/// and shots stand out.
const PALETTES: [[u32; 6]; 5] = [
    [0x0d111e, 0x62286e, 0x244c78, 0x1c3d63, 0x4f8089, 0x78b4f0],
    [0x0b1319, 0x155c62, 0x3c3478, 0x30323c, 0x666a70, 0xd8c8b0],
    [0x120e18, 0x70303a, 0x32306e, 0x35305c, 0x7a6a98, 0xa898f0],
    [0x0b101e, 0x1e4884, 0x5e3a4a, 0x1e4a48, 0x6a8c74, 0x80d0d0],
    [0x100f1c, 0x4c2c84, 0x1c5660, 0x2c4058, 0x8494a8, 0x98c0f8],
];

/// `Frame` in `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    centre_m: [f32; 2],
    half_m: [f32; 2],
    velocity_m_s: [f32; 2],
    size_px: [f32; 2],
    planet_at: [f32; 2],
    planet_radius: f32,
    time_s: f32,
    light: [f32; 2],
    alarm: f32,
    seed: u32,
    bend: [f32; 4],
    haze: [f32; 4],
    palette: [[f32; 4]; 6],
}

impl Frame {
    pub(crate) fn of(scene: &Scene, size: UVec2) -> Self {
        let (lens, seed) = (scene.lens, scene.backdrop);
        let shape = size.as_vec2() / size.y as f32;
        let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let roll = |byte: usize| f32::from(mixed.to_be_bytes()[byte]) / 255.0;

        // The planet keeps to the right, clear of the ship's panel, and drifts only so far.
        let side = if roll(0) < 0.7 { -1.0 } else { 1.0 };
        let planet_radius = 0.42 + 0.22 * roll(1);
        let home = Vec2::new(shape.x * (0.3 + 0.1 * roll(2)), side * (0.16 + planet_radius));
        let drift = lens.centre / (lens.centre.length() + 900.0) * 0.22;
        let light = Vec2::new(-0.45 - 0.4 * roll(3), -side * 0.75).normalize();
        let (mass_at, ring) =
            ((scene.bend.0 - lens.centre) / lens.height_m, scene.bend.1 / lens.height_m);
        Self {
            centre_m: lens.centre.into(),
            half_m: (shape * lens.height_m / 2.0).into(),
            velocity_m_s: lens.velocity.into(),
            size_px: size.as_vec2().into(),
            planet_at: (home - drift).into(),
            planet_radius,
            time_s: scene.time_s,
            light: light.into(),
            alarm: scene.alarm,
            seed: (mixed >> 24) as u32,
            bend: [mass_at.x, mass_at.y, ring * ring.abs(), 0.0],
            haze: scene.haze.extend(0.0).into(),
            palette: PALETTES[(seed % PALETTES.len() as u64) as usize].map(|colour| {
                let [_, rgb @ ..] = colour.to_be_bytes();
                linear(rgb).extend(scene.nebula).to_array()
            }),
        }
    }
}

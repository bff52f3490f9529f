//! The uniforms that every pass reads, with the backdrop's colours and layout drawn from its seed.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::{Scene, linear_hex};

/// The colours of one backdrop, as `0xRRGGBB`. All are dim, so that ships and shots stand out.
struct Palette {
    /// Empty space, and the nebula's two gases.
    nebula: [u32; 3],
    /// The backdrop planet's ground, clouds and atmosphere.
    planet: [u32; 3],
}

const PALETTES: [Palette; 5] = [
    Palette { nebula: [0x0d111e, 0x62286e, 0x244c78], planet: [0x1c3d63, 0x4f8089, 0x78b4f0] },
    Palette { nebula: [0x0b1319, 0x155c62, 0x3c3478], planet: [0x30323c, 0x666a70, 0xd8c8b0] },
    Palette { nebula: [0x120e18, 0x70303a, 0x32306e], planet: [0x35305c, 0x7a6a98, 0xa898f0] },
    Palette { nebula: [0x0b101e, 0x1e4884, 0x5e3a4a], planet: [0x1e4a48, 0x6a8c74, 0x80d0d0] },
    Palette { nebula: [0x100f1c, 0x4c2c84, 0x1c5660], planet: [0x2c4058, 0x8494a8, 0x98c0f8] },
];

/// Mirrors `FrameUniforms` in `frame.wgsl`, which documents the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniforms {
    camera_centre_m: [f32; 2],
    half_view_m: [f32; 2],
    camera_velocity_m_s: [f32; 2],
    size_px: [f32; 2],
    planet_centre: [f32; 2],
    planet_radius: f32,
    time_s: f32,
    light_direction: [f32; 2],
    damage_vignette: f32,
    seed: u32,
    lens_centre: [f32; 2],
    lens_strength: f32,
    nebula_brightness: f32,
    haze: [f32; 4],
    key_colour: [f32; 4],
    nebula_colours: [[f32; 4]; 3],
    planet_colours: [[f32; 4]; 3],
}

impl FrameUniforms {
    pub(crate) fn new(scene: &Scene, size_px: UVec2) -> Self {
        let camera = scene.camera;
        let view_shape = size_px.as_vec2() / size_px.y as f32;
        let hash = scene.backdrop_seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let random = |byte: usize| f32::from(hash.to_be_bytes()[byte]) / 255.0;

        // The planet keeps to the right, clear of the HUD's ship panel, and its parallax is
        // bounded.
        let side = if random(0) < 0.7 { -1.0 } else { 1.0 };
        let planet_radius = 0.42 + 0.22 * random(1);
        let planet_home =
            Vec2::new(view_shape.x * (0.3 + 0.1 * random(2)), side * (0.16 + planet_radius));
        let parallax = camera.centre / (camera.centre.length() + 900.0) * 0.22;

        let einstein_radius = scene.lensing.einstein_radius_m / camera.height_m;
        let palette = &PALETTES[(scene.backdrop_seed % PALETTES.len() as u64) as usize];
        let to_vec4 = |colour| linear_hex(colour).extend(0.0).to_array();
        Self {
            camera_centre_m: camera.centre.into(),
            half_view_m: (view_shape * camera.height_m / 2.0).into(),
            camera_velocity_m_s: camera.velocity.into(),
            size_px: size_px.as_vec2().into(),
            planet_centre: (planet_home - parallax).into(),
            planet_radius,
            time_s: scene.time_s,
            light_direction: Vec2::new(-0.45 - 0.4 * random(3), -side * 0.75).normalize().into(),
            damage_vignette: scene.damage_vignette,
            seed: (hash >> 24) as u32,
            lens_centre: ((scene.lensing.centre - camera.centre) / camera.height_m).into(),
            lens_strength: einstein_radius * einstein_radius.abs(),
            nebula_brightness: scene.nebula_brightness,
            haze: scene.haze.extend(0.0).into(),
            key_colour: scene.key_light.colour.extend(0.0).into(),
            nebula_colours: palette.nebula.map(to_vec4),
            planet_colours: palette.planet.map(to_vec4),
        }
    }
}

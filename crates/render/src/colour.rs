//! Conversion from display colours to the linear light that shapes are given.

use glam::Vec3;

/// Converts a display colour to linear light, with the gamma of 2 that the shaders use.
pub fn linear_rgb(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(|channel| (f32::from(channel) / 255.0).powi(2)))
}

/// Converts a display colour written as `0xRRGGBB` to linear light.
pub fn linear_hex(colour: u32) -> Vec3 {
    let [_, rgb @ ..] = colour.to_be_bytes();
    linear_rgb(rgb)
}

//! The colour filter for colour-blind players.

use glam::Vec3;

/// Moves a colour difference that a player cannot see into channels that they can. Greys stay grey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColourFilter {
    lost: Vec3,
    shift: Vec3,
}

impl ColourFilter {
    /// A filter that adds `shift * colour.dot(lost)` to each display colour. `lost` measures the
    /// difference that the player cannot see.
    pub fn new(lost: Vec3, shift: Vec3) -> Self {
        Self { lost, shift }
    }

    /// Filters one display colour, as the renderer does each pixel.
    pub fn apply(self, rgb: [u8; 3]) -> [u8; 3] {
        let colour = Vec3::from(rgb.map(f32::from));
        let filtered = colour + self.shift * colour.dot(self.lost);
        filtered.to_array().map(|channel| channel.round() as u8)
    }

    /// The overrides for `display.wgsl`. They are pipeline constants rather than uniforms, so
    /// that drawing without a filter costs nothing.
    pub(crate) fn shader_constants(self) -> [(&'static str, f64); 7] {
        [
            ("HAS_COLOUR_FILTER", 1.0),
            ("LOST_R", self.lost.x.into()),
            ("LOST_G", self.lost.y.into()),
            ("LOST_B", self.lost.z.into()),
            ("SHIFT_R", self.shift.x.into()),
            ("SHIFT_G", self.shift.y.into()),
            ("SHIFT_B", self.shift.z.into()),
        ]
    }
}

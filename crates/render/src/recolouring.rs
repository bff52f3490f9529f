//! A shift of every colour but the greys.

use glam::Vec3;

/// Turns a difference that an eye cannot see into one that it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recolouring {
    lost: Vec3,
    shift: Vec3,
}

impl Recolouring {
    /// A display colour gains `shift`, times its dot product with `lost`.
    pub fn new(lost: Vec3, shift: Vec3) -> Self {
        Self { lost, shift }
    }

    /// Does to one colour what the renderer does to each pixel.
    pub fn apply(self, rgb: [u8; 3]) -> [u8; 3] {
        let colour = Vec3::from(rgb.map(f32::from));
        (colour + self.shift * colour.dot(self.lost)).to_array().map(|it| it.round() as u8)
    }

    /// For the last pass. They are constants so that the usual colours cost nothing.
    pub(crate) fn constants(self) -> impl Iterator<Item = (&'static str, f64)> {
        let names = ["RECOLOURS", "LOST_R", "LOST_G", "LOST_B", "SHIFT_R", "SHIFT_G", "SHIFT_B"];
        let values = [1.0].into_iter().chain(self.lost.to_array()).chain(self.shift.to_array());
        names.into_iter().zip(values.map(f64::from))
    }
}

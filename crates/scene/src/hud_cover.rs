//! The parts of the view that the HUD covers, which the camera keeps ships out of.

use glam::Vec2;

/// What the HUD covers. Every length is a share of the view, from its middle, with y up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HudCover {
    /// The depth of the text that hangs from the middle of the top edge.
    pub top: f32,
    /// The lowest and the highest corner of each panel.
    pub panels: Vec<[Vec2; 2]>,
}

impl HudCover {
    /// For each panel that a disc overlaps or lies beyond, the moves along x and along y that would take the disc
    /// out of it toward the middle. The view is `size` large, and the disc's `centre` is from its middle.
    pub(crate) fn ways_out(
        &self,
        centre: Vec2,
        radius: f32,
        size: Vec2,
    ) -> impl Iterator<Item = Vec2> {
        self.panels.iter().filter_map(move |&[low, high]| {
            let (middle, half) = (low.midpoint(high) * size, (high - low) * size / 2.0);
            let inward = -middle.signum();
            let depth = half + radius - (centre - middle) * inward;
            (depth.min_element() > 0.0).then(|| depth * inward)
        })
    }
}

//! Portraits: hulls on a clear background, for the user interface to show as icons and in panels.

use glam::{UVec2, Vec2};
use guillotiere::{SimpleAtlasAllocator, size2};

use crate::{Hull, hull_batch::PlacedHull};

const MIN_SHEET_SIDE_PX: u32 = 128;

/// A picture of some hulls.
#[derive(Clone, Debug)]
pub struct Portrait {
    /// The hulls, from the lowest to the highest.
    pub hulls: Vec<Hull>,
    /// The point in the middle of the picture.
    pub centre: Vec2,
    /// The picture's width and height in the world. It must hold the whole of every hull.
    pub size_m: Vec2,
}

/// Portraits that have been drawn side by side.
pub struct PortraitSheet {
    /// The sheet, in display colours with premultiplied alpha.
    pub texture: wgpu::Texture,
    /// The top left and the bottom right of each portrait, as shares of the sheet. One that did not
    /// fit has none.
    pub places: Vec<Option<[Vec2; 2]>>,
}

/// Where portraits go on a square sheet.
pub(crate) struct SheetLayout {
    pub(crate) side_px: u32,
    /// The top left and the bottom right pixel of each portrait.
    boxes: Vec<Option<[Vec2; 2]>>,
}

impl SheetLayout {
    /// The layout on the smallest sheet that holds pictures of these sizes, or else on the largest.
    pub(crate) fn new(sizes_px: impl Iterator<Item = UVec2> + Clone, max_side_px: u32) -> Self {
        let mut layout = Self::on_sheet(sizes_px.clone(), MIN_SHEET_SIDE_PX);
        while layout.boxes.contains(&None) && 2 * layout.side_px <= max_side_px {
            layout = Self::on_sheet(sizes_px.clone(), 2 * layout.side_px);
        }
        layout
    }

    fn on_sheet(sizes_px: impl Iterator<Item = UVec2>, side_px: u32) -> Self {
        let mut allocator = SimpleAtlasAllocator::new(size2(side_px, side_px).cast());
        let boxes = sizes_px.map(|size| {
            // A clear pixel on each side keeps filtering from reaching a neighbour.
            let room = allocator.allocate(size2(size.x + 2, size.y + 2).try_cast()?)?;
            let corner = Vec2::from(room.min.cast().to_array()) + 1.0;
            Some([corner, corner + size.as_vec2()])
        });
        Self { side_px, boxes: boxes.collect() }
    }

    pub(crate) fn place_hulls<'a>(
        &self,
        portraits: impl Iterator<Item = &'a Portrait>,
    ) -> Vec<PlacedHull<'a>> {
        let boxed =
            portraits.zip(&self.boxes).filter_map(|(portrait, &room)| Some((portrait, room?)));
        let placed = boxed.flat_map(|(portrait, [low, high])| {
            let pixels_per_m = ((high - low) / portrait.size_m).min_element();
            let middle_px = (low.midpoint(high) - self.side_px as f32 / 2.0) * Vec2::new(1.0, -1.0);
            portrait.hulls.iter().map(move |hull| {
                let origin_px = middle_px + (hull.origin - portrait.centre) * pixels_per_m;
                PlacedHull { hull, origin_px, pixels_per_m }
            })
        });
        placed.collect()
    }

    pub(crate) fn places(&self) -> Vec<Option<[Vec2; 2]>> {
        let as_shares = |corners: [Vec2; 2]| corners.map(|corner| corner / self.side_px as f32);
        self.boxes.iter().map(|room| room.map(as_shares)).collect()
    }
}

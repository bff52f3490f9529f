//! PNG files.

use std::sync::Arc;

use glam::UVec2;
use hullsong_content::{PICTURE_KEYWORD, ship_file};
use hullsong_render::{Gpu, Picture, Quality};
use hullsong_scene::Mockup;
use hullsong_ship::{Design, Layout, Ship};

const PORTRAIT_PX: UVec2 = UVec2::splat(768);

/// The file of a picture, which may carry a `design`.
pub(crate) fn png(rgba: &[u8], size: UVec2, design: Option<&Design>) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    if let Some(design) = design {
        encoder.add_itxt_chunk(PICTURE_KEYWORD.into(), ship_file(design))?;
    }
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(bytes)
}

/// A picture of a ship that carries its design.
pub(crate) fn portrait(layout: &Arc<Layout>, quality: Option<Quality>) -> anyhow::Result<Vec<u8>> {
    let (gpu, scene) =
        (Gpu::headless()?, Mockup::portrait(&Ship::new(layout.clone())).into_scene());
    let quality = quality.unwrap_or_else(|| Quality::suited_to(&gpu));
    png(Picture::of(&scene, PORTRAIT_PX, &gpu, quality)?.rgba(), PORTRAIT_PX, Some(layout.design()))
}

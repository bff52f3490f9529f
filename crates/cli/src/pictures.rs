//! PNG files.

use std::{
    io::{BufRead, Seek},
    sync::Arc,
};

use glam::UVec2;
use hullsong_content::{PICTURE_KEYWORD, ship_file};
use hullsong_render::{Gpu, Picture, Quality};
use hullsong_scene::Mockup;
use hullsong_ship::{Layout, Ship};

const PORTRAIT_PX: UVec2 = UVec2::splat(768);

/// What a picture that carries no design shows. It is written into the file, so that a later picture
/// of the same kind may replace it.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Screenshot,
    Galaxy,
}

impl Subject {
    fn keyword(self) -> &'static str {
        match self {
            Self::Screenshot => "Hullsong screenshot",
            Self::Galaxy => "Hullsong galaxy",
        }
    }
}

/// Whether a file is one that [`png`] wrote of this `subject`.
pub(crate) fn shows(file: impl BufRead + Seek, subject: Subject) -> bool {
    png::Decoder::new(file).read_info().is_ok_and(|reader| {
        reader.info().utf8_text.iter().any(|chunk| chunk.keyword == subject.keyword())
    })
}

/// The file of a picture.
pub(crate) fn png(rgba: &[u8], size: UVec2, subject: Subject) -> anyhow::Result<Vec<u8>> {
    encode(rgba, size, subject.keyword(), String::new())
}

fn encode(rgba: &[u8], size: UVec2, keyword: &str, text: String) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_itxt_chunk(keyword.into(), text)?;
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(bytes)
}

/// A picture of a ship that carries its design.
pub(crate) fn portrait(layout: &Arc<Layout>, quality: Option<Quality>) -> anyhow::Result<Vec<u8>> {
    let (gpu, scene) =
        (Gpu::headless()?, Mockup::portrait(&Ship::new(layout.clone())).into_scene());
    let quality = quality.unwrap_or_else(|| Quality::suited_to(&gpu));
    let picture = Picture::of(&scene, PORTRAIT_PX, &gpu, quality)?;
    encode(picture.rgba(), PORTRAIT_PX, PICTURE_KEYWORD, ship_file(layout.design()))
}

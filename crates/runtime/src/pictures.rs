//! PNG files that are drawn without a window: ships, screenshots and galaxies.

use std::{
    io::{BufRead, Seek},
    sync::Arc,
};

use glam::UVec2;
use hullsong_content::{PICTURE_KEYWORD, ship_file_text};
use hullsong_game::{Event, View};
use hullsong_render::{Gpu, Picture, Quality};
use hullsong_scene::{ComfortOptions, PreviewScene, SceneBuilder};
use hullsong_ship::{Layout, Ship, TICK_S};

const SHIP_PICTURE_PX: UVec2 = UVec2::splat(768);
const SCREENSHOT_PX: UVec2 = UVec2::new(1280, 720);

/// What a picture without a design in it shows. The kind is written into the file, so that a command
/// can tell its own earlier output from a file that it must not replace.
#[derive(Clone, Copy, Debug)]
pub enum PictureKind {
    /// The last tick of a scenario.
    Screenshot,
    /// A whole galaxy.
    Galaxy,
}

impl PictureKind {
    /// The PNG file of some pixels, marked as this kind.
    pub fn encode(self, rgba: &[u8], size: UVec2) -> anyhow::Result<Vec<u8>> {
        encode_png(rgba, size, self.keyword(), String::new())
    }

    /// Whether `file` is a PNG that is marked as this kind.
    pub fn matches(self, file: impl BufRead + Seek) -> bool {
        png::Decoder::new(file).read_info().is_ok_and(|reader| {
            reader.info().utf8_text.iter().any(|chunk| chunk.keyword == self.keyword())
        })
    }

    fn keyword(self) -> &'static str {
        match self {
            Self::Screenshot => "Hullsong screenshot",
            Self::Galaxy => "Hullsong galaxy",
        }
    }
}

/// The PNG file of a ship, with its design embedded as text.
pub fn ship_png(layout: &Arc<Layout>, quality: Option<Quality>) -> anyhow::Result<Vec<u8>> {
    let gpu = Gpu::headless()?;
    let scene = PreviewScene::portrait(&Ship::new(layout.clone())).into_scene();
    let quality = quality.unwrap_or_else(|| Quality::suited_to(&gpu));
    let picture = Picture::render(&scene, SHIP_PICTURE_PX, &gpu, quality)?;
    encode_png(picture.rgba(), SHIP_PICTURE_PX, PICTURE_KEYWORD, ship_file_text(layout.design()))
}

/// Follows every tick of a game, so that a screenshot of the last has the sparks and smoke of those
/// before it.
pub struct ScreenshotCamera {
    gpu: Gpu,
    scene_builder: SceneBuilder,
}

impl ScreenshotCamera {
    /// Opens the GPU now, so that a missing one is found before the game is played.
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self { gpu: Gpu::headless()?, scene_builder: SceneBuilder::default() })
    }

    /// Follows one tick.
    pub fn observe(&mut self, events: &[Event], view: View) {
        self.scene_builder.advance(TICK_S);
        self.scene_builder.observe(events, view);
        self.aim(view);
        // Nothing plays the sounds, so they would only pile up.
        self.scene_builder.take_feedback();
    }

    /// The PNG file of `view`, at 1280 × 720.
    pub fn into_png(mut self, view: View, quality: Option<Quality>) -> anyhow::Result<Vec<u8>> {
        self.aim(view);
        let scene = self.scene_builder.build(view, ComfortOptions::default());
        let quality = quality.unwrap_or_else(|| Quality::suited_to(&self.gpu));
        let picture = Picture::render(&scene, SCREENSHOT_PX, &self.gpu, quality)?;
        PictureKind::Screenshot.encode(picture.rgba(), SCREENSHOT_PX)
    }

    fn aim(&mut self, view: View) {
        let aspect = SCREENSHOT_PX.x as f32 / SCREENSHOT_PX.y as f32;
        self.scene_builder.update_camera(TICK_S, 1.0, aspect, view);
    }
}

fn encode_png(rgba: &[u8], size: UVec2, keyword: &str, text: String) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_itxt_chunk(keyword.into(), text)?;
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(bytes)
}

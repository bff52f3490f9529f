//! The one set of colours, sizes and type. Sizes are points on a screen of at least 1280 × 720,
//! or 1024 × 576 at the largest text scale.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily};
use glam::{UVec2, Vec2};
use hullsong_arena::Vessel;
use hullsong_ship::Colour;

const SMALLEST_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// From the edge of the screen to what stands on it.
pub(crate) const MARGIN: f32 = 20.0;

pub(crate) const BRIGHT: Color32 = Color32::from_rgb(232, 240, 255);
pub(crate) const DIM: Color32 = Color32::from_rgb(156, 172, 202);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(72, 214, 250);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 216, 77);
pub(crate) const ORANGE: Color32 = Color32::from_rgb(255, 154, 60);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(180, 136, 255);
pub(crate) const LIME: Color32 = Color32::from_rgb(190, 244, 80);
pub(crate) const PINK: Color32 = Color32::from_rgb(255, 134, 220);
pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 92, 104);
pub(crate) const NIGHT: Color32 = Color32::from_rgb(5, 8, 18);
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(5, 9, 19, 218);
pub(crate) const RIM: Color32 = Color32::from_rgb(44, 82, 112);

/// A way to set text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub(crate) size: f32,
    pub(crate) weight: f32,
    pub(crate) spacing: f32,
    pub(crate) colour: Color32,
}

impl Face {
    const fn new(size: f32, weight: f32, spacing: f32, colour: Color32) -> Self {
        Self { size, weight, spacing, colour }
    }

    pub(crate) const fn in_colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }
}

pub(crate) const LOGO: Face = Face::new(62.0, 800.0, 7.0, BRIGHT);
pub(crate) const BANNER: Face = Face::new(32.0, 750.0, 5.0, BRIGHT);
pub(crate) const HEADING: Face = Face::new(22.0, 700.0, 0.0, BRIGHT);
pub(crate) const ITEM: Face = Face::new(19.0, 550.0, 0.3, DIM);
pub(crate) const BODY: Face = Face::new(15.0, 430.0, 0.0, DIM);
pub(crate) const FIGURE: Face = Face::new(14.0, 700.0, 0.0, BRIGHT);
pub(crate) const ROW: Face = Face::new(14.0, 450.0, 0.0, BRIGHT);
pub(crate) const CAPTION: Face = Face::new(11.5, 680.0, 0.8, DIM);
pub(crate) const LABEL: Face = Face::new(12.5, 480.0, 0.4, DIM);

/// A ship's colour, lightened enough to read as text.
pub(crate) fn colour_of(vessel: &Vessel) -> Color32 {
    paint(vessel.ship().layout().design().colour()).lerp_to_gamma(BRIGHT, 0.15)
}

pub(crate) fn of_bridge(kind: hullsong_galaxy::BridgeKind) -> Color32 {
    paint(Colour::new(hullsong_scene::colour_of_bridge(kind)))
}

pub(crate) fn of_site(site: hullsong_game::Site) -> Color32 {
    paint(Colour::new(hullsong_scene::colour_of_site(site)))
}

pub(crate) fn of_song(how: hullsong_ship::How) -> Color32 {
    paint(Colour::new(hullsong_scene::colour_of_song(how)))
}

pub(crate) fn paint(colour: Colour) -> Color32 {
    let [red, green, blue] = colour.rgb();
    Color32::from_rgb(red, green, blue)
}

/// Gives a new context the game's typeface.
pub fn install_theme(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    fonts.font_data.insert("Inter".into(), Arc::new(inter));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["Inter".into()]);
    }
    context.set_fonts(fonts);
}

/// The scale at which everything fits a window of this size, and keeps its share of a large one.
/// The player's text scale multiplies it.
pub fn pixels_per_point(window_px: UVec2) -> f32 {
    (window_px.as_vec2() / SMALLEST_SCREEN).min_element().max(0.25)
}

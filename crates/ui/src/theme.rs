//! The one set of colours, sizes and type. Sizes are in points. A screen has at least
//! 1280 × 720 of them at the usual text scale, and 640 × 360 at the largest.

use std::sync::Arc;

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, SurrenderFocusOn,
    TextFormat, Theme, epaint::text::VariationCoords, style::ScrollStyle, vec2,
};
use egui_system_font_provider::SystemFontProvider;
use glam::{UVec2, Vec2};
use hullsong_arena::Vessel;
use hullsong_ship::Colour;

const SMALLEST_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// The gap between the edge of the screen and the HUD.
pub(crate) const MARGIN: f32 = 20.0;
/// How far one notch of a mouse wheel scrolls.
pub(crate) const POINTS_PER_NOTCH: f32 = 60.0;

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

/// The size, weight, letter spacing and colour of a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    pub(crate) size: f32,
    pub(crate) weight: f32,
    pub(crate) spacing: f32,
    pub(crate) colour: Color32,
}

impl TextStyle {
    const fn new(size: f32, weight: f32, spacing: f32, colour: Color32) -> Self {
        Self { size, weight, spacing, colour }
    }

    pub(crate) const fn in_colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn format(self) -> TextFormat {
        TextFormat {
            font_id: FontId::proportional(self.size),
            extra_letter_spacing: self.spacing,
            coords: VariationCoords::new([(b"wght", self.weight)]),
            color: self.colour,
            ..Default::default()
        }
    }
}

pub(crate) const LOGO: TextStyle = TextStyle::new(62.0, 800.0, 7.0, BRIGHT);
pub(crate) const BANNER: TextStyle = TextStyle::new(32.0, 750.0, 5.0, BRIGHT);
pub(crate) const HEADING: TextStyle = TextStyle::new(22.0, 700.0, 0.0, BRIGHT);
pub(crate) const ITEM: TextStyle = TextStyle::new(19.0, 550.0, 0.3, DIM);
pub(crate) const BODY: TextStyle = TextStyle::new(15.0, 430.0, 0.0, DIM);
pub(crate) const FIGURE: TextStyle = TextStyle::new(14.0, 700.0, 0.0, BRIGHT);
pub(crate) const ROW: TextStyle = TextStyle::new(14.0, 450.0, 0.0, BRIGHT);
pub(crate) const CAPTION: TextStyle = TextStyle::new(11.5, 680.0, 0.8, DIM);
pub(crate) const LABEL: TextStyle = TextStyle::new(12.5, 480.0, 0.4, DIM);

/// A ship's colour, lightened enough to read as text.
pub(crate) fn colour_of(vessel: &Vessel) -> Color32 {
    paint(vessel.ship().layout().design().livery().accent()).lerp_to_gamma(BRIGHT, 0.15)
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

/// Gives a new egui context the game's fonts and style.
pub fn install_theme(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    fonts.font_data.insert("Inter".into(), Arc::new(inter));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["Inter".into()]);
    }
    context.set_fonts(fonts);
    // Inter has no CJK. The system's fonts are listed on a thread, and read only for a missing glyph.
    context.add_font_provider(Arc::new(SystemFontProvider::new()));

    context.set_theme(Theme::Dark);
    context.all_styles_mut(apply_style);
    context.options_mut(|options| {
        // A dialog is centred by its measured size, which depends on that of the list in it.
        options.max_passes = options.max_passes.saturating_add(1);
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        options.sync_window_theme = false;
        options.input_options.line_scroll_speed = POINTS_PER_NOTCH;
        // A click on the on-screen keyboard must leave the caret in its text field.
        options.input_options.surrender_focus_on = SurrenderFocusOn::Never;
    });
}

fn apply_style(style: &mut egui::Style) {
    style.spacing.item_spacing = vec2(8.0, 0.0);
    style.spacing.interact_size = egui::Vec2::ZERO;
    style.spacing.scroll =
        ScrollStyle { floating_width: 4.0, floating_allocated_width: 0.0, ..ScrollStyle::thin() };
    style.spacing.scroll.fade.strength = 0.0;
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    // A screen under a dialog is disabled, and the dialog's scrim dims it already.
    visuals.disabled_alpha = 1.0;
    visuals.extreme_bg_color = RIM.gamma_multiply(0.35);
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.35);
    visuals.selection.stroke = Stroke::new(1.0, BRIGHT);
    visuals.text_cursor.stroke = Stroke::new(1.5, BRIGHT);
    visuals.widgets.inactive.bg_fill = RIM.lerp_to_gamma(ACCENT, 0.4);
    visuals.widgets.hovered.bg_fill = ACCENT;
    visuals.widgets.active.bg_fill = ACCENT;
}

/// The scale at which everything fits a window of this size, and keeps its share of a large one.
/// The player's text scale multiplies it.
pub fn pixels_per_point(window_px: UVec2) -> f32 {
    (window_px.as_vec2() / SMALLEST_SCREEN).min_element().max(0.25)
}

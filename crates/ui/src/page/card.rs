//! A row as a card: a picture, a name, and a few lines on what it gives and what it risks.

use std::sync::Arc;

use egui::epaint::RectShape;
use hullsong_scene::{design_portrait, part_portrait};
use hullsong_ship::{Colour, Layout};

use crate::prelude::*;

/// Cards stand this many abreast.
pub(super) const COLUMNS: usize = 3;
/// The least room under a card's picture.
pub(super) const TEXT_HEIGHT: f32 = 150.0;
const NAME: TextStyle = TextStyle { size: 21.0, ..theme::HEADING };

/// What a row shows on a screen that has room for cards. Its picture is the row's icon, or else its ships.
#[derive(Default)]
pub(crate) struct Card {
    /// A word or two above the picture.
    pub(crate) tag: String,
    pub(crate) colour: Color32,
    pub(crate) ships: Vec<Arc<Layout>>,
    pub(crate) lines: Vec<(String, Color32)>,
}

/// The height of each picture among `count` cards. Two lines of cards must fit on the screen.
pub(super) fn picture_height(count: usize) -> f32 {
    if count > COLUMNS { 72.0 } else { 150.0 }
}

pub(super) fn show(ui: &mut Ui, row: &Row, card: &Card, slot: &RowState, height: f32) {
    let frame = slot.rect.shrink(3.0);
    let (fill, rim) = if slot.is_selected { (0.16, (2.0, 1.0)) } else { (0.06, (1.0, 0.35)) };
    let rim = (rim.0, card.colour.gamma_multiply(rim.1));
    ui.painter().rect(frame, 3, card.colour.gamma_multiply(fill), rim, StrokeKind::Inside);
    egui::Frame::NONE
        .inner_margin(8)
        .show(ui, |ui| show_contents(ui, row, card, slot.is_selected, height));
}

fn show_contents(ui: &mut Ui, row: &Row, card: &Card, is_selected: bool, height: f32) {
    ui.text(&card.tag.to_uppercase(), theme::CAPTION.in_colour(card.colour));
    let (_, picture) = ui.allocate_space(vec2(ui.available_width(), height));
    let glow = Rect::from_center_size(picture.center(), egui::Vec2::splat(0.7 * height));
    let has_picture = row.icon.is_some() || !card.ships.is_empty();
    let strength = f32::from(has_picture) * if is_selected { 0.5 } else { 0.28 };
    ui.painter().add(
        RectShape::filled(glow, 45, card.colour.gamma_multiply(strength)).with_blur_width(70.0),
    );
    if let Some(part) = &row.icon {
        paint_portrait(
            ui.painter(),
            picture.shrink(height / 15.0),
            92.0,
            part_portrait(part, Colour::default()),
        );
    }
    let width = picture.width() / card.ships.len().max(1) as f32;
    for (index, ship) in card.ships.iter().enumerate() {
        let corner = picture.min + vec2(width * index as f32, 0.0);
        let place = Rect::from_min_size(corner, vec2(width, height)).shrink2(vec2(2.0, 4.0));
        paint_portrait(ui.painter(), place, 12.0, design_portrait(ship));
    }
    ui.text(&row.label, NAME);
    for (line, colour) in card.lines.iter().filter(|(line, _)| !line.is_empty()) {
        ui.add_space(6.0);
        ui.text(line, theme::BODY.in_colour(*colour));
    }
}

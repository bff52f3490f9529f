//! The paint tool's panel: rows of cells that keys, the pad and the pointer all reach.

use egui::{Align2, Response, ScrollArea, Sense, StrokeKind, Ui, vec2};
use hullsong_scene::decal_portrait;
use hullsong_ship::{Colour, Decal, Livery, StripePattern};

use super::picker::{Channel, Picker};
use crate::{
    input::Action,
    screens::workshop::panels::show_title,
    stack::Context,
    text::capitalised,
    theme,
    widgets::{Chip, PainterExt, UiExt, paint_portrait, step_index},
};

const SWATCHES: [[u32; 8]; 3] = [
    [0xff505a, 0xff9a3c, 0xf0e060, 0xb6f23c, 0x5ce6a0, 0x38d4f0, 0x5084ff, 0xb488ff],
    [0x9c2430, 0xb88458, 0x8a7a30, 0x4e7a32, 0x1f7f78, 0x24507c, 0x3a2f8c, 0xf050e6],
    [0xe8f0ff, 0xb8c0cc, 0x8898b0, 0x586274, 0x363c4a, 0x1c1f28, 0xe6d8b8, 0xff86b4],
];
const GAP: f32 = 3.0;

/// The colour that the swatches and the picker change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Brush,
    Hull,
    Trim,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Target(Target),
    Swatch(Colour),
    Slider(Channel),
    Hex,
    Stripes(StripePattern),
    Decal(Decal),
}

/// What the panel shows.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) target: Target,
    pub(super) picker: Picker,
    pub(super) livery: Livery,
    pub(super) decal: Option<Decal>,
    pub(super) has_focus: bool,
}

/// The rows of cells, each with any heading above it.
fn rows() -> Vec<(Option<&'static str>, Vec<Cell>)> {
    let swatch = |rgb: u32| Cell::Swatch(Colour::new([16, 8, 0].map(|shift| (rgb >> shift) as u8)));
    let mut rows =
        vec![(None, [Target::Brush, Target::Hull, Target::Trim].map(Cell::Target).into())];
    rows.extend(SWATCHES.map(|row| (None, row.map(swatch).into())));
    rows.extend(
        [Channel::Hue, Channel::Saturation, Channel::Brightness]
            .map(|channel| (None, vec![Cell::Slider(channel)])),
    );
    rows.push((None, vec![Cell::Hex]));
    let stripes = StripePattern::ALL.map(Cell::Stripes);
    rows.extend(
        stripes
            .chunks(3)
            .enumerate()
            .map(|(row, cells)| ((row == 0).then_some("STRIPES"), cells.into())),
    );
    rows.push((Some("DECALS"), Decal::ALL.map(Cell::Decal).into()));
    rows
}

#[derive(Default)]
pub(super) struct PaintPanel {
    row: usize,
    column: usize,
    /// Whether keys have moved the focus since it was last scrolled to.
    has_moved: bool,
}

impl PaintPanel {
    pub(super) fn focused(&self) -> Cell {
        rows()[self.row].1[self.column]
    }

    /// Moves the focus, and returns whether the `action` is such a move.
    pub(super) fn navigate(&mut self, action: Action) -> bool {
        let rows = rows();
        let width = |row: usize| rows[row].1.len();
        match action {
            Action::MenuLeft => self.column = step_index(self.column, -1, width(self.row)),
            Action::MenuRight => self.column = step_index(self.column, 1, width(self.row)),
            Action::MenuUp | Action::MenuDown => {
                let row =
                    step_index(self.row, if action == Action::MenuUp { -1 } else { 1 }, rows.len());
                self.column = self.column * width(row) / width(self.row);
                self.row = row;
            }
            _ => return false,
        }
        self.has_moved = true;
        true
    }

    /// Returns the cell that is clicked or dragged, and how far along it the pointer is, from 0 to 1.
    pub(super) fn show(
        &mut self,
        state: State,
        ui: &mut Ui,
        cx: &mut Context,
    ) -> Option<(Cell, f32)> {
        show_title("PAINT", ui, cx);
        let mut chosen = None;
        let area = ScrollArea::vertical().id_salt("paint").animated(false);
        area.content_margin(egui::Margin::same(4)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP + 1.0);
            for (row, (heading, cells)) in rows().into_iter().enumerate() {
                heading.inspect(|heading| ui.section(heading, theme::DIM));
                let width = (ui.available_width() + GAP) / cells.len() as f32 - GAP;
                ui.horizontal(|ui| {
                    for (column, cell) in cells.into_iter().enumerate() {
                        let response = show_cell(cell, width, state, ui);
                        let is_used = if let Cell::Slider(_) = cell {
                            response.is_pointer_button_down_on()
                        } else {
                            false
                        };
                        if let Some(pointer) = response
                            .interact_pointer_pos()
                            .filter(|_| is_used || response.clicked())
                        {
                            chosen = Some((cell, (pointer.x - response.rect.left()) / width));
                            (self.row, self.column) = (row, column);
                        }
                        if state.has_focus && (row, column) == (self.row, self.column) {
                            ui.painter().rect_stroke(
                                response.rect,
                                3,
                                (2.0, theme::BRIGHT),
                                StrokeKind::Outside,
                            );
                            if std::mem::take(&mut self.has_moved) {
                                response.scroll_to_me(None);
                            }
                        }
                    }
                });
            }
        });
        chosen
    }
}

fn show_cell(cell: Cell, width: f32, state: State, ui: &mut Ui) -> Response {
    let chip = |label: &str, is_on, ui: &mut Ui| Chip::new(label, is_on).width(width).show(ui);
    let allocate =
        |height, sense, ui: &mut Ui| ui.allocate_exact_size(vec2(width.max(0.0), height), sense);
    match cell {
        Cell::Target(target) => {
            let label = match target {
                Target::Brush => "Brush",
                Target::Hull => "Ship",
                Target::Trim => "Trim",
            };
            chip(label, target == state.target, ui)
        }
        Cell::Swatch(colour) => {
            let (rect, response) = allocate(0.85 * width, Sense::CLICK, ui);
            ui.painter().rect(rect, 3, theme::paint(colour), (1.0, theme::RIM), StrokeKind::Inside);
            if colour == state.picker.colour() {
                ui.painter().circle(rect.center(), 4.0, theme::BRIGHT, (1.5, theme::NIGHT));
            }
            response
        }
        Cell::Slider(channel) => {
            let (rect, response) = allocate(34.0, Sense::click_and_drag(), ui);
            ui.painter().draw_text(
                rect.left_top() + vec2(2.0, 1.0),
                Align2::LEFT_TOP,
                channel.title(),
                theme::LABEL,
            );
            state.picker.paint_slider(
                channel,
                rect.with_min_y(rect.bottom() - 16.0).shrink2(vec2(0.0, 2.0)),
                ui.painter(),
            );
            response
        }
        Cell::Hex => {
            let response = chip(&String::from(state.picker.colour()), false, ui);
            ui.painter().rect_filled(
                response.rect.with_max_x(response.rect.left() + 44.0).shrink(3.0),
                2,
                theme::paint(state.picker.colour()),
            );
            response
        }
        Cell::Stripes(stripes) => {
            chip(&capitalised(stripes.name()), stripes == state.livery.stripes, ui)
        }
        Cell::Decal(decal) => {
            let (rect, response) = allocate(width, Sense::CLICK, ui);
            ui.painter().tile(rect, state.decal == Some(decal));
            paint_portrait(
                ui.painter(),
                rect.shrink(4.0),
                width,
                decal_portrait(decal, state.livery),
            );
            response
        }
    }
}

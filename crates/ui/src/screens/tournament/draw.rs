//! The layout of a tournament's table.

use egui::{Align, Rect, Ui, Vec2, vec2};

use super::tables::{Cell, Row, Table};
use crate::{
    stack::Context,
    theme::{self, TextStyle},
    widgets::{List, ListView, PainterExt, RowState, UiExt},
};

const WIDTH: f32 = 728.0;
/// The least room beside the table in which a ship is shown.
const SHIP_WIDTH: f32 = 200.0;
/// The gap at each end of a list's row, which the column headings keep too.
const INDENT: f32 = 14.0;

/// Shows the table, and returns whether it leaves room for a ship at its right.
pub(super) fn show(ui: &mut Ui, cx: &mut Context, table: &Table, list: &mut List) -> bool {
    let is_compact = ui.is_compact();
    let room = ui.max_rect().shrink2(if is_compact { vec2(8.0, 2.0) } else { vec2(62.0, 16.0) });
    ui.in_rect(room.with_max_x(room.right().min(room.left() + WIDTH)), |ui| {
        cx.footer(ui, Align::Min, table.prompts);
        ui.add_space(if is_compact { 2.0 } else { 24.0 });
        ui.text_line(
            table.title,
            TextStyle { size: if is_compact { 22.0 } else { 32.0 }, ..theme::BANNER },
        );
        ui.horizontal(|ui| {
            ui.cell(0.6 * ui.available_width(), Align::Min, &table.subtitle, theme::BODY);
            if let Some(progress) = table.progress {
                ui.gauge(progress, theme::ACCENT);
            }
        });
        ui.add_space(if is_compact { 2.0 } else { 14.0 });
        ui.panel(|ui| show_table(ui, cx, table, list));
    });
    ui.max_rect().right() - room.left() >= WIDTH + SHIP_WIDTH
}

fn show_table(ui: &mut Ui, cx: &mut Context, table: &Table, list: &mut List) {
    let gaps = ui.spacing().item_spacing.x * (table.columns.len() - 1) as f32;
    let total: f32 = table.columns.iter().map(|(_, width)| width).sum();
    let unit = (ui.available_width() - 2.0 * INDENT - gaps) / total;
    let widths: Vec<_> = table.columns.iter().map(|(_, width)| width * unit).collect();
    ui.horizontal(|ui| {
        ui.add_space(INDENT);
        for (column, &(heading, _)) in table.columns.iter().enumerate() {
            let steps = |row: &Row| matches!(row.cells.get(column), Some(Cell::Stepper(_)));
            let align = if table.rows.iter().any(steps) { Align::Center } else { Align::Min };
            ui.cell(widths[column], align, heading, theme::CAPTION);
        }
    });
    let description = table.rows.get(list.selected()).map_or("", |row| &row.description);
    let view =
        ListView::new(list, table.rows.len()).row_height(31.0).footer(description, theme::DIM);
    view.show(ui, cx, |ui, state| show_row(ui, state, &table.rows[state.index], &widths));
}

fn show_row(ui: &mut Ui, state: &mut RowState, row: &Row, widths: &[f32]) {
    let style = theme::BODY.in_colour(row.colour);
    for (cell, &width) in row.cells.iter().zip(widths) {
        match cell {
            Cell::Text(text) => drop(ui.cell(width, Align::Min, text, style)),
            Cell::Stepper(value) if state.is_selected => state.stepper(ui, width, value, style),
            Cell::Stepper(value) => drop(ui.cell(width, Align::Center, value, style)),
            &Cell::Checkbox(is_ticked) => {
                let (_, cell) = ui.allocate_space(vec2(width.max(0.0), 0.0));
                let checkbox = Rect::from_center_size(cell.center(), Vec2::splat(15.0));
                ui.painter().tile(checkbox, is_ticked);
                if is_ticked {
                    ui.painter().rect_filled(checkbox.shrink(4.0), 1, theme::ACCENT);
                }
            }
        }
    }
}

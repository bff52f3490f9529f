//! How a tournament's table looks, and what the pointer does to it.

use egui::{Align, Align2, Painter, Rect, Sense, Ui, pos2, vec2};

use super::{
    Tourney,
    tables::{Column, Row},
};
use crate::{bindings::Action, lists::scrolled, pen::Pen, prompts::Prompter, theme};

pub(super) const MOST_ROWS: usize = 13;
const ROW: egui::Vec2 = vec2(700.0, 31.0);
const LEFT: f32 = 76.0;
/// From the start of a cell that can be stepped through back to its first arrow.
const ARROW: f32 = 16.0;

impl Tourney {
    /// Returns what a click has asked of the selected row.
    pub(crate) fn draw(&mut self, ui: &Ui, prompter: Prompter) -> Option<Action> {
        let (painter, table, top) = (ui.painter(), self.table(), 0.19 * ui.max_rect().height());
        painter.write(pos2(LEFT, top - 56.0), Align2::LEFT_BOTTOM, table.title, theme::BANNER);
        painter.write_within(
            pos2(LEFT, top - 46.0),
            Align2::LEFT_TOP,
            &table.line,
            theme::BODY,
            (ROW.x / 2.0, 1),
        );
        if let Some(progress) = table.progress {
            painter.gauge(
                Rect::from_min_size(pos2(LEFT + ROW.x / 2.0, top - 40.0), vec2(ROW.x / 2.0, 6.0)),
                progress,
                theme::ACCENT,
            );
        }
        let room = ui.max_rect().bottom() - 135.0 - top - ROW.y;
        let shown = table.rows.len().min(((room / ROW.y) as usize).clamp(1, MOST_ROWS));
        let panel = Rect::from_min_size(pos2(LEFT, top), vec2(ROW.x, ROW.y * (shown + 1) as f32));
        painter.panel(panel.expand(10.0));
        for &(heading, x) in table.columns {
            painter.write(
                panel.min + vec2(x, ROW.y / 2.0),
                Align2::LEFT_CENTER,
                heading,
                theme::CAPTION,
            );
        }

        self.top = scrolled(self.top, self.selected, shown);
        let mut asked = None;
        for (index, row) in table.rows.iter().enumerate().skip(self.top).take(shown) {
            let rect = Rect::from_min_size(
                panel.min + vec2(0.0, ROW.y * (index - self.top + 1) as f32),
                ROW,
            );
            let steps_from =
                table.columns.last().filter(|_| row.steps).map(|it| rect.left() + it.1);
            asked = asked.or(self.follow_pointer(ui, rect, index, steps_from));
            if index == self.selected {
                painter.highlight(rect, 1.0);
            }
            draw_row(painter, rect, row, table.columns, index == self.selected);
        }

        let about = table.rows.get(self.selected).map_or("", |it| &it.about);
        painter.write_within(
            panel.left_bottom() + vec2(0.0, 22.0),
            Align2::LEFT_TOP,
            about,
            theme::BODY,
            (ROW.x - 80.0, 3),
        );
        if shown < table.rows.len() {
            let place = format!("{} of {}", self.selected + 1, table.rows.len());
            painter.write(
                panel.right_bottom() + vec2(0.0, 24.0),
                Align2::RIGHT_TOP,
                &place,
                theme::LABEL,
            );
        }
        asked.or(prompter.buttons(
            ui,
            pos2(LEFT, ui.max_rect().bottom() - 40.0),
            Align::Min,
            table.prompts,
        ))
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        rect: Rect,
        index: usize,
        steps_from: Option<f32>,
    ) -> Option<Action> {
        let response = ui.interact(rect, ui.scope_id().with(("tourney", index)), Sense::CLICK);
        if response.clicked()
            || response.hovered() && ui.input(|it| it.pointer.delta() != egui::Vec2::ZERO)
        {
            self.selected = index;
        }
        let x = response.interact_pointer_pos().filter(|_| response.clicked())?.x;
        Some(match steps_from {
            Some(from) if x >= from => Action::MenuMore,
            Some(from) if x >= from - 2.0 * ARROW => Action::MenuLess,
            _ => Action::Choose,
        })
    }
}

fn draw_row(painter: &Painter, rect: Rect, row: &Row, columns: &[Column], is_selected: bool) {
    let (at, face) =
        (|x: f32| rect.left_center() + vec2(x, 0.0), theme::BODY.in_colour(row.colour));
    if let Some(is_ticked) = row.tick {
        let tick = Rect::from_center_size(at(22.0), vec2(15.0, 15.0));
        painter.tile(tick, is_ticked);
        painter.rect_filled(
            tick.shrink(4.0),
            1,
            theme::ACCENT.gamma_multiply(f32::from(is_ticked)),
        );
    }
    let ends = columns.iter().skip(1).map(|it| it.1).chain([ROW.x]);
    for ((cell, &(_, x)), end) in row.cells.iter().zip(columns).zip(ends) {
        painter.write_within(at(x), Align2::LEFT_CENTER, cell, face, (end - x - 6.0, 1));
    }
    if let Some(&(_, x)) = columns.last().filter(|_| row.steps && is_selected) {
        for (x, arrow) in [(x - ARROW, "‹"), (ROW.x - ARROW, "›")] {
            painter.write(at(x), Align2::CENTER_CENTER, arrow, theme::ITEM);
        }
    }
}

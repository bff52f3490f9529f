//! Beside the map of a system: the list of what can be flown to, and the scanner.

use egui::{Align2, Painter, Rect, Stroke, pos2, vec2};
use glam::Vec2;
use hullsong_game::{Destination, RunView};
use hullsong_scene::likeness;

use super::{Orrery, whereabouts};
use crate::{
    bindings::Action,
    lists::scrolled,
    pen::Pen,
    theme,
    voyage::{
        Spot,
        scanner::{facts, name_of, sort_of},
    },
    words::distance,
};

const ROW_HEIGHT: f32 = 26.0;

impl Orrery {
    pub(super) fn draw_list(
        &mut self,
        painter: &Painter,
        panel: Rect,
        all: &[Destination],
        from: Vec2,
        run: RunView,
    ) -> Vec<(Rect, Spot)> {
        painter.panel(panel);
        let inner = panel.shrink(14.0);
        painter.write(inner.min, Align2::LEFT_TOP, "AUTOPILOT", theme::CAPTION);
        painter.write(
            inner.right_top(),
            Align2::RIGHT_TOP,
            &format!("{} of {}", self.selected + 1, all.len()),
            theme::LABEL,
        );
        let most_rows = (((inner.height() - 24.0) / ROW_HEIGHT) as usize).max(1);
        self.top = scrolled(self.top, self.selected, most_rows);
        let rows = all.iter().enumerate().skip(self.top).take(most_rows).map(|(row, &it)| {
            let rect = Rect::from_min_size(
                inner.min + vec2(0.0, 24.0 + ROW_HEIGHT * (row - self.top) as f32),
                vec2(inner.width(), ROW_HEIGHT),
            );
            if row == self.selected {
                painter.highlight(rect, 1.0);
            }
            let range_m = whereabouts(it, run).map_or(0.0, |at| at.distance(from));
            let at = |x| pos2(rect.left() + x, rect.center().y);
            painter.write_within(
                at(10.0),
                Align2::LEFT_CENTER,
                &name_of(it, run),
                theme::ROW,
                (145.0, 1),
            );
            painter.write_within(
                at(160.0),
                Align2::LEFT_CENTER,
                &sort_of(it, run),
                theme::LABEL,
                (125.0, 1),
            );
            painter.write(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                &distance(range_m),
                theme::LABEL,
            );
            (rect, Spot::Item(row, Action::Choose))
        });
        rows.collect()
    }

    /// It has no plate behind it, so that the portrait shows.
    pub(super) fn draw_scanner(
        &mut self,
        painter: &Painter,
        panel: Rect,
        picked: Destination,
        run: RunView,
    ) {
        painter.rect_stroke(panel, 0, Stroke::new(1.0, theme::RIM), egui::StrokeKind::Inside);
        let inner = panel.shrink(14.0);
        painter.write(inner.min, Align2::LEFT_TOP, "SCANNER", theme::CAPTION);
        painter.write_within(
            inner.min + vec2(0.0, 18.0),
            Align2::LEFT_TOP,
            &name_of(picked, run),
            theme::HEADING,
            (inner.width(), 1),
        );
        painter.write(
            inner.min + vec2(0.0, 48.0),
            Align2::LEFT_TOP,
            &sort_of(picked, run),
            theme::BODY,
        );
        for (row, (name, figure)) in facts(picked, run).into_iter().enumerate() {
            let at = inner.min + vec2(0.0, 84.0 + 23.0 * row as f32);
            painter.write(at, Align2::LEFT_TOP, name, theme::LABEL);
            painter.write(at + vec2(205.0, 0.0), Align2::RIGHT_TOP, &figure, theme::FIGURE);
        }
        if let Destination::Member(index) = picked {
            let reach = likeness(run.sky(), index, 0.0).map_or(1.0, |it| it.reach());
            self.add_orb(
                painter.ctx().content_rect(),
                inner.right_center() + vec2(-60.0, 28.0),
                68.0 / reach,
                index,
                run,
            );
        }
    }
}

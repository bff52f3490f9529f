//! The bar at the top: the design's name, the three views, and the chores.

use egui::{Align2, Rect, pos2, vec2};

use super::{HEADER_HEIGHT, PANEL_MARGIN, Sheet};
use crate::{
    bindings::Action,
    pen::Pen,
    theme::{self, Face},
    workshop::{Hotspot, Tab, Workshop},
};

const TAB: Face = Face { size: 13.5, weight: 680.0, spacing: 0.8, colour: theme::DIM };
const TAB_WIDTH: f32 = 104.0;
const TABS: [(Tab, &str, Action); 3] = [
    (Tab::Build, "BUILD", Action::BuildView),
    (Tab::Wire, "WIRE", Action::WireView),
    (Tab::Paint, "PAINT", Action::PaintView),
];
/// From right to left.
const CHORES: [(&str, Action); 5] = [
    ("Menu", Action::Pause),
    ("Library", Action::Open),
    ("Save", Action::Save),
    ("Redo", Action::Redo),
    ("Undo", Action::Undo),
];

impl Workshop {
    pub(super) fn draw_header(&self, sheet: &mut Sheet) {
        let bar = sheet.screen.split_top_bottom_at_y(HEADER_HEIGHT - 6.0).0;
        sheet.painter.rect_filled(bar, 0, theme::NIGHT.gamma_multiply(0.55));
        sheet.offer(bar, Hotspot::Blank);
        self.draw_name(sheet, bar);

        let mut rect =
            Rect::from_center_size(bar.center() - vec2(TAB_WIDTH, 0.0), vec2(TAB_WIDTH, 40.0));
        sheet.prompter.caps(
            sheet.painter,
            rect.left_center() - vec2(30.0, 0.0),
            &[Action::NextView],
        );
        for (tab, label, action) in TABS {
            let is_lit = sheet.offer(rect, Hotspot::Act(action)) || tab == self.tab;
            let x =
                sheet.prompter.caps(sheet.painter, rect.left_center() + vec2(12.0, 0.0), &[action]);
            let face = if is_lit { TAB.in_colour(theme::BRIGHT) } else { TAB };
            let words = sheet.painter.write(
                pos2(x + 5.0, rect.center().y),
                Align2::LEFT_CENTER,
                label,
                face,
            );
            if tab == self.tab {
                let line = Rect::from_x_y_ranges(
                    words.x_range(),
                    words.bottom() + 4.0..=words.bottom() + 6.0,
                );
                sheet.painter.rect_filled(line, 0, theme::ACCENT);
            }
            rect = rect.translate(vec2(TAB_WIDTH, 0.0));
        }

        let mut right = bar.right_center() - vec2(PANEL_MARGIN, 0.0);
        for (label, action) in CHORES {
            let size = vec2(sheet.painter.set_line(label, theme::ROW).size().x + 24.0, 32.0);
            let rect = Align2::RIGHT_CENTER.anchor_size(right, size);
            let colour =
                if sheet.offer(rect, Hotspot::Act(action)) { theme::BRIGHT } else { theme::DIM };
            sheet.painter.write(
                rect.center(),
                Align2::CENTER_CENTER,
                label,
                theme::ROW.in_colour(colour),
            );
            right.x = rect.left();
        }
    }

    fn draw_name(&self, sheet: &mut Sheet, bar: Rect) {
        let (at, name) =
            (bar.left_center() + vec2(PANEL_MARGIN + 4.0, 0.0), self.bench.draft().name());
        let words = sheet.painter.write_within(
            at,
            Align2::LEFT_CENTER,
            name,
            theme::HEADING,
            (bar.width() / 2.0 - 290.0, 1),
        );
        if sheet.offer(words.expand(6.0), Hotspot::Act(Action::Rename)) {
            sheet.painter.hline(words.x_range(), words.bottom() + 1.0, (1.0, theme::ACCENT));
        }
        if self.refit.is_some() || self.bench.unsaved().is_some() {
            let face = theme::LABEL.in_colour(theme::ORANGE);
            sheet.painter.write(
                words.right_center() + vec2(12.0, 2.0),
                Align2::LEFT_CENTER,
                if self.refit.is_some() { "refit" } else { "not saved" },
                face,
            );
        }
    }
}

//! Marks over the ship that any tool can draw.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use glam::{IVec2, Vec2};
use hullsong_editor::{Draft, PartId};

use super::workspace::Workspace;
use crate::{
    theme::{self, TextStyle},
    widgets::{Labels, PainterExt},
};

const TAG: TextStyle = TextStyle { size: 11.0, ..theme::FIGURE };

#[derive(Clone, Copy)]
pub(super) struct Overlay<'a> {
    pub(super) painter: &'a Painter,
    pub(super) workspace: &'a Workspace,
    /// The draft whose parts are marked: the workspace's, or the one that an edit would make.
    pub(super) draft: &'a Draft,
    /// The part of the canvas that no panel, hint or message covers, where labels may go.
    pub(super) text_area: Rect,
}

impl Overlay<'_> {
    /// Where a part of the draft is on the screen.
    pub(super) fn rect_of(self, part: PartId) -> Option<Rect> {
        Some(self.workspace.canvas.rect_of(self.draft.part(part)?.corners()))
    }

    pub(super) fn tint(self, parts: impl IntoIterator<Item = PartId>, colour: Color32) {
        for rect in parts.into_iter().filter_map(|part| self.rect_of(part)) {
            tint_box(self.painter, rect, colour);
        }
    }

    /// Marks the selected parts, and more faintly their twins.
    pub(super) fn selection(self) {
        let Workspace { selection, canvas, .. } = self.workspace;
        let Some(corners) = selection.bounds(self.draft) else { return };
        for part in self.workspace.selected_with_twins() {
            let opacity = if selection.contains(part) { 0.3 } else { 0.14 };
            if let Some(rect) = self.rect_of(part) {
                self.painter.rect_filled(
                    rect.shrink(0.5),
                    0,
                    theme::BRIGHT.gamma_multiply(opacity),
                );
            }
        }
        dashed_box(self.painter, canvas.rect_of(corners).expand(2.0));
    }

    /// Writes a short `text` on a dark patch, centred on a point, unless a panel is in the way.
    pub(super) fn tag(self, at: Pos2, text: &str, colour: Color32) {
        let galley = self.painter.layout_line(text, TAG);
        let rect = Rect::from_center_size(at, galley.size());
        if !self.text_area.contains_rect(rect) {
            return;
        }
        self.painter.rect_filled(rect.expand2(vec2(3.0, 0.5)), 3, theme::NIGHT.gamma_multiply(0.8));
        self.painter.galley(rect.min, galley, colour);
    }

    pub(super) fn mirror_line(self) {
        let Some(mirror) = self.workspace.mirror() else { return };
        let x = self.workspace.canvas.to_screen(Vec2::X * mirror.x_m()).x;
        let screen = self.painter.clip_rect();
        let ends = [pos2(x, screen.top()), pos2(x, screen.bottom())];
        let stroke = Stroke::new(1.0, theme::DIM.gamma_multiply(0.7));
        self.painter.extend(Shape::dashed_line(&ends, stroke, 7.0, 6.0));
    }

    /// Marks the parts that the advice names: faults in red, and the rest with an orange corner.
    pub(super) fn advice(self) {
        let Some(analysis) = self.workspace.document.analysis() else { return };
        let rect_of = |index: usize| self.rect_of(analysis.id_of(index)?);
        let side = 0.3 * self.workspace.canvas.cell_size();
        let mut flags = egui::Mesh::default();
        for advice in analysis.advice() {
            for rect in advice.parts().iter().filter_map(|&index| rect_of(index)) {
                if advice.is_fault() {
                    tint_box(self.painter, rect, theme::DANGER);
                } else {
                    let corner = rect.right_top();
                    let first = flags.vertices.len() as u32;
                    for point in [corner, corner + vec2(0.0, side), corner - vec2(side, 0.0)] {
                        flags.colored_vertex(point, theme::ORANGE);
                    }
                    flags.add_triangle(first, first + 1, first + 2);
                }
            }
        }
        self.painter.add(flags);
        for rect in analysis.layout().defects().iter().filter_map(|&(index, _)| rect_of(index)) {
            let fill = theme::DANGER.gamma_multiply(0.35);
            self.painter.rect(rect, 0, fill, (3.0, theme::DANGER), StrokeKind::Middle);
        }
    }

    /// Dots on the corners of the cells near the cursor, fading with distance.
    pub(super) fn grid(self) {
        const RADIUS: i32 = 5;
        let canvas = &self.workspace.canvas;
        for y in -RADIUS..=RADIUS + 1 {
            for x in -RADIUS..=RADIUS + 1 {
                let offset = IVec2::new(x, y);
                let opacity = 1.0 - (offset.as_vec2() - 0.5).length() / RADIUS as f32;
                let at = canvas.to_screen((canvas.cursor + offset).as_vec2());
                self.painter.circle_filled(at, 1.3, theme::DIM.gamma_multiply(opacity.max(0.0)));
            }
        }
    }

    pub(super) fn cursor(self, colour: Color32) {
        if self.workspace.visible_cursor().is_none() {
            return;
        }
        let rect = self.workspace.canvas.cursor_rect().expand(2.0);
        for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            let inward = (rect.center() - corner) * 0.5;
            let points = vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)];
            self.painter.line(points, Stroke::new(2.0, colour));
        }
    }

    /// Writes `lines` level with the cursor: beside the `ship` if there is room, so as not to hide it.
    pub(super) fn cursor_label(self, lines: &[(String, Color32)], ship: &Draft) {
        const GAP: f32 = 14.0;
        if lines.is_empty() {
            return;
        }
        let bounds = self.text_area.shrink(GAP);
        let layout = |text| self.painter.layout_wrapped(text, theme::FIGURE, bounds.width(), 2);
        let lines: Vec<_> = lines.iter().map(|(text, colour)| (layout(text), *colour)).collect();
        let width = lines.iter().map(|(galley, _)| galley.size().x).fold(0.0, f32::max);
        let size = vec2(width, lines.iter().map(|(galley, _)| galley.size().y + 5.0).sum());

        let canvas = &self.workspace.canvas;
        let cursor = canvas.cursor_rect();
        let ship = ship.bounds().map_or(cursor, |corners| canvas.rect_of(corners).union(cursor));
        let is_to_port = cursor.center().x < ship.center().x - 1.0;
        let x = if is_to_port { ship.left() - GAP - width } else { ship.right() + GAP };
        let level = cursor.center().y - 8.0;
        let ys = [level, cursor.bottom() + GAP, cursor.top() - GAP - size.y];
        let mut labels = Labels { painter: self.painter, bounds, taken: vec![cursor] };
        let place = labels.claim(ys.map(|y| Rect::from_min_size(pos2(x, y), size)));
        let mut at = place.unwrap_or(bounds).min;
        for (galley, colour) in lines {
            let backing = Rect::from_min_size(at, galley.size()).expand2(vec2(6.0, 2.0));
            self.painter.rect_filled(backing, 4, theme::NIGHT.gamma_multiply(0.75));
            self.painter.galley(at, galley, colour);
            at.y += backing.height() + 1.0;
        }
    }
}

pub(super) fn tint_box(painter: &Painter, rect: Rect, colour: Color32) {
    let fill = colour.gamma_multiply(0.14);
    painter.rect(rect.shrink(1.0), 0, fill, (1.3, colour), StrokeKind::Inside);
}

/// The outline of a selection.
pub(super) fn dashed_box(painter: &Painter, rect: Rect) {
    let path = [rect.min, rect.right_top(), rect.max, rect.left_bottom(), rect.min];
    painter.extend(Shape::dashed_line(&path, Stroke::new(1.0, theme::BRIGHT), 4.0, 3.0));
}

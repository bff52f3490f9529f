//! Lays the technologies out in a grid, and draws them with their links.

use std::collections::BTreeMap;

use egui::{Response, epaint::CubicBezierShape};
use glam::IVec2;
use hullsong_content::{Technologies, Technology};
use hullsong_research::ResearchField;

use super::status::{ResearchStatus, Status};
use crate::prelude::*;

/// The width of the column that names the fields.
const FIELDS_WIDTH: f32 = 120.0;
/// With less room than this for each technology, the graph scrolls.
const MIN_CELL: egui::Vec2 = vec2(145.0, 33.0);
const NAME: TextStyle = TextStyle { size: 13.0, weight: 560.0, ..theme::ROW };

pub(super) struct GraphLayout {
    /// The column and row of each technology, in the content's order. Its column is its depth.
    cells: Vec<IVec2>,
    /// Each field of research, with the first of its rows.
    fields: Vec<(ResearchField, i32)>,
}

impl GraphLayout {
    /// Gives each field a band of rows. A technology takes its first prerequisite's row if it can.
    pub(super) fn new(graph: &Technologies) -> Self {
        let mut sorted: Vec<_> = graph.technologies().iter().collect();
        sorted.sort_by_key(|technology| (technology.field, graph.depth(&technology.id)));
        let mut placed = BTreeMap::<&str, IVec2>::new();
        let mut fields = Vec::new();
        for band in sorted.chunk_by(|one, other| one.field == other.field) {
            let top = placed.values().map(|cell| cell.y + 1).max().unwrap_or(0);
            fields.push((band[0].field, top));
            for Technology { id, prerequisites, .. } in band {
                let parent = prerequisites.first().and_then(|parent| placed.get(parent.as_str()));
                let rows =
                    parent.map(|cell| cell.y).filter(|&row| row >= top).into_iter().chain(top..);
                let mut cells = rows.map(|row| IVec2::new(graph.depth(id) as i32, row));
                let free = cells.find(|cell| placed.values().all(|taken| taken != cell));
                placed.insert(id, free.unwrap_or_default());
            }
        }
        let cells = graph.technologies().iter().map(|technology| placed[technology.id.as_str()]);
        Self { cells: cells.collect(), fields }
    }

    /// The nearest technology in a `direction` from the one at index `from`.
    pub(super) fn neighbour(&self, from: usize, direction: IVec2) -> Option<usize> {
        let from = *self.cells.get(from)?;
        let offsets = self.cells.iter().map(|&cell| cell - from).enumerate();
        let ahead = offsets.filter(|(_, offset)| offset.dot(direction) > 0);
        let cost = |offset: IVec2| offset.dot(direction) + 3 * offset.perp_dot(direction).abs();
        ahead.min_by_key(|&(_, offset)| cost(offset)).map(|(index, _)| index)
    }

    fn columns_and_rows(&self) -> egui::Vec2 {
        let last = self.cells.iter().copied().fold(IVec2::ZERO, IVec2::max);
        (last + 1).as_vec2().to_array().into()
    }

    pub(super) fn min_size(&self) -> egui::Vec2 {
        MIN_CELL * self.columns_and_rows() + vec2(FIELDS_WIDTH, 0.0)
    }

    /// Draws the graph in this `size`, and returns a response for each technology.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        size: egui::Vec2,
        status: &ResearchStatus,
    ) -> Vec<Response> {
        let (id, rect) = ui.allocate_space(size);
        let painter = ui.painter();
        let grid = rect.with_min_x(rect.left() + FIELDS_WIDTH);
        let cell_size = grid.size() / self.columns_and_rows();
        for &(field, row) in &self.fields {
            let y = grid.top() + cell_size.y * row as f32;
            painter.hline(rect.x_range(), y, (1.0, theme::RIM.gamma_multiply(0.5)));
            let title = field.title().to_uppercase();
            painter.draw_text(pos2(rect.left(), y + 8.0), Align2::LEFT_TOP, &title, theme::CAPTION);
        }
        let node = |index: usize| {
            let corner = egui::Vec2::from(self.cells[index].as_vec2().to_array()) + vec2(0.0, 0.12);
            Rect::from_min_size(grid.min + cell_size * corner, cell_size * vec2(0.82, 0.76))
        };
        let all = status.run.content().technologies().technologies();
        let index_of = |id: &String| all.iter().position(|technology| technology.id == *id);
        for (index, technology) in all.iter().enumerate() {
            for parent in technology.prerequisites.iter().filter_map(index_of) {
                let is_lit = status.of(&all[parent]) == Status::Learnt
                    || technology.id == status.selected.id;
                let colour = if is_lit { theme::ACCENT } else { theme::RIM };
                draw_link(painter, node(parent).right_center(), node(index).left_center(), colour);
            }
        }
        for (index, technology) in all.iter().enumerate() {
            draw_node(painter, node(index), technology, status);
            let rivals = technology.conflicts.iter().filter_map(index_of);
            for rival in rivals.filter(|&rival| rival < index) {
                draw_fork(painter, node(rival), node(index));
            }
        }
        (0..all.len()).map(|index| ui.interact(node(index), id.with(index), Sense::CLICK)).collect()
    }
}

fn draw_link(painter: &Painter, from: Pos2, to: Pos2, colour: Color32) {
    let points = [from, from + vec2(20.0, 0.0), to - vec2(20.0, 0.0), to];
    let fill = Color32::TRANSPARENT;
    painter.add(CubicBezierShape::from_points_stroke(points, false, fill, (1.3, colour)));
}

/// Draws the bracket that joins two technologies of which only one can be learnt.
fn draw_fork(painter: &Painter, one: Rect, other: Rect) {
    let [upper, lower] = if one.top() <= other.top() { [one, other] } else { [other, one] };
    let top = upper.right_center() + vec2(0.0, 7.0);
    let bottom = lower.right_center() - vec2(0.0, 7.0);
    let x = top.x.max(bottom.x) + 7.0;
    painter.line(vec![top, pos2(x, top.y), pos2(x, bottom.y), bottom], (1.4, theme::ORANGE));
    let style = theme::CAPTION.in_colour(theme::ORANGE);
    painter.draw_text(pos2(x + 4.0, top.y.midpoint(bottom.y)), Align2::LEFT_CENTER, "OR", style);
}

fn draw_node(painter: &Painter, rect: Rect, technology: &Technology, research: &ResearchStatus) {
    let status = research.of(technology);
    let (tint, rim, ink) = match status {
        Status::Learnt => (0.3, theme::ACCENT, theme::BRIGHT),
        Status::Available => (0.07, theme::BRIGHT.gamma_multiply(0.7), theme::BRIGHT),
        Status::Locked | Status::RuledOut => (0.0, theme::RIM, theme::DIM.gamma_multiply(0.8)),
    };
    let fill = theme::NIGHT.lerp_to_gamma(theme::ACCENT, tint);
    painter.rect(rect, 4, fill, (1.0, rim), StrokeKind::Inside);
    let inner = rect.shrink2(vec2(7.0, 0.0));
    let badge = research.badge(technology);
    let gold = theme::FIGURE.in_colour(theme::GOLD);
    let badge = painter.draw_text(inner.right_center(), Align2::RIGHT_CENTER, &badge, gold);
    let room = (badge.left() - inner.left() - 2.0, 2);
    let name = research.shown_name(technology).unwrap_or("?");
    // A long name is set smaller, so that two lines of it fit.
    let size = if painter.layout_line(name, NAME).size().x > room.0 { 11.0 } else { NAME.size };
    let style = TextStyle { size, colour: ink, ..NAME };
    let name =
        painter.draw_text_within(inner.left_center(), Align2::LEFT_CENTER, name, style, room);
    if let Some(progress) = research.progress(technology).filter(|&progress| progress > 0.0) {
        painter.gauge(rect.shrink(2.0).with_min_y(rect.bottom() - 5.0), progress, theme::GOLD);
    }
    if research.at_stake.iter().any(|other| other.id == technology.id) {
        painter.rect_stroke(rect, 4, (1.6, theme::DANGER), StrokeKind::Inside);
        painter.hline(rect.x_range().shrink(5.0), rect.center().y, (1.2, theme::DANGER));
    } else if status == Status::RuledOut {
        painter.hline(name.x_range().expand(3.0), rect.center().y, (1.2, theme::DIM));
    }
    if technology.id == research.selected.id {
        painter.rect_stroke(rect.expand(2.0), 5, (2.0, theme::GOLD), StrokeKind::Outside);
    }
}

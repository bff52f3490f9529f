//! The theme's shapes and text, painted at given positions. Canvases such as the map use these, and
//! everything else is laid out through [`UiExt`](super::UiExt).

use std::sync::Arc;

use egui::{
    Align2, Color32, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    epaint::RectShape, pos2, text::LayoutJob, vec2,
};

use crate::theme::{self, TextStyle};

/// No screen has room for more characters than this.
const MAX_CHARACTERS: usize = 1000;
/// How far the dark patch behind a text reaches beyond it.
pub(super) const BACKING_MARGIN: egui::Vec2 = vec2(9.0, 4.0);

/// A text made safe to draw: a name from a file can be of any length, and hold any character.
pub(super) fn layout_job(text: &str, style: TextStyle) -> LayoutJob {
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    let text = text.chars().take(MAX_CHARACTERS).map(printable).collect();
    LayoutJob::single_section(text, style.format())
}

/// A dark plate with two corners cut off.
pub(crate) fn panel_shape(rect: Rect, fill: Color32) -> Shape {
    rimmed_panel_shape(rect, fill, theme::RIM)
}

fn rimmed_panel_shape(rect: Rect, fill: Color32, rim: Color32) -> Shape {
    const CUT: f32 = 10.0;
    let Rect { min, max } = rect;
    let corners = vec![
        pos2(min.x + CUT, min.y),
        rect.right_top(),
        pos2(max.x, max.y - CUT),
        pos2(max.x - CUT, max.y),
        rect.left_bottom(),
        pos2(min.x, min.y + CUT),
    ];
    Shape::convex_polygon(corners, fill, Stroke::new(1.0, rim))
}

/// A dark patch with soft edges. It cannot be seen on a dark sky, and keeps text readable on a star.
pub(crate) fn shade(rect: Rect) -> Shape {
    RectShape::filled(rect, 8, theme::NIGHT.gamma_multiply(0.6)).with_blur_width(14.0).into()
}

/// The theme's shapes and text, for any painter.
pub(crate) trait PainterExt {
    /// A painter that draws nothing, to measure a drawing with.
    fn invisible(&self) -> Self;

    /// Lays out one line of text. Its colour is given when it is painted.
    fn layout_line(&self, text: &str, style: TextStyle) -> Arc<Galley>;

    /// Lays out text in at most `rows` rows of this `width`, and ends it in … if it needs more.
    fn layout_wrapped(&self, text: &str, style: TextStyle, width: f32, rows: usize) -> Arc<Galley>;

    /// Draws one line of text, and returns its rectangle.
    fn draw_text(&self, at: Pos2, anchor: Align2, text: &str, style: TextStyle) -> Rect;

    /// Draws text within a `limit` of width and rows, and returns its rectangle.
    fn draw_text_within(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        style: TextStyle,
        limit: (f32, usize),
    ) -> Rect;

    /// Puts a dark patch under the rectangle that `draw` returns, so that it reads against a star.
    fn backed(&self, draw: impl FnOnce() -> Rect) -> Rect;

    /// Marks the selected row of a list.
    fn highlight(&self, rect: Rect, strength: f32);

    /// Draws a dark plate with two corners cut off.
    fn panel(&self, rect: Rect);

    /// Draws a plate that the sky shows through, with a rim of this `colour`.
    fn glass_panel(&self, rect: Rect, colour: Color32);

    /// Draws the background of a key or a card.
    fn tile(&self, rect: Rect, is_selected: bool);

    /// Draws a bar that is filled from the left to `level`, out of 1.
    fn gauge(&self, rect: Rect, level: f32, colour: Color32);

    /// Fills a rectangle with a blend from one colour at the left to another at the right.
    fn gradient(&self, rect: Rect, left: Color32, right: Color32);
}

impl PainterExt for Painter {
    fn invisible(&self) -> Self {
        let mut painter = self.clone();
        painter.set_invisible();
        painter
    }

    fn layout_line(&self, text: &str, style: TextStyle) -> Arc<Galley> {
        self.layout_wrapped(text, style, f32::INFINITY, 1)
    }

    fn layout_wrapped(&self, text: &str, style: TextStyle, width: f32, rows: usize) -> Arc<Galley> {
        // With no colour of its own, text that fades is laid out only once.
        let mut job = layout_job(text, style.in_colour(Color32::PLACEHOLDER));
        job.wrap.max_width = width;
        job.wrap.max_rows = rows;
        job.wrap.break_anywhere = rows == 1;
        self.layout_job(job)
    }

    fn draw_text(&self, at: Pos2, anchor: Align2, text: &str, style: TextStyle) -> Rect {
        self.draw_text_within(at, anchor, text, style, (f32::INFINITY, 1))
    }

    fn draw_text_within(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        style: TextStyle,
        (width, rows): (f32, usize),
    ) -> Rect {
        let galley = self.layout_wrapped(text, style, width, rows);
        let rect = anchor.anchor_size(at, galley.size());
        self.galley(rect.min, galley, style.colour);
        rect
    }

    fn backed(&self, draw: impl FnOnce() -> Rect) -> Rect {
        let backing = self.add(Shape::Noop);
        let rect = draw();
        self.set(backing, shade(rect.expand2(BACKING_MARGIN)));
        rect
    }

    fn highlight(&self, rect: Rect, strength: f32) {
        let accent = |opacity: f32| theme::ACCENT.gamma_multiply(opacity * strength);
        self.gradient(rect, accent(0.26), accent(0.02));
        self.rect_filled(rect.with_max_x(rect.left() + 3.0), 0, accent(1.0));
    }

    fn panel(&self, rect: Rect) {
        self.add(panel_shape(rect, theme::PANEL));
    }

    fn glass_panel(&self, rect: Rect, colour: Color32) {
        self.add(rimmed_panel_shape(
            rect,
            theme::NIGHT.gamma_multiply(0.7),
            colour.gamma_multiply(0.45),
        ));
    }

    fn tile(&self, rect: Rect, is_selected: bool) {
        let (opacity, rim) = if is_selected { (0.2, theme::ACCENT) } else { (0.04, theme::RIM) };
        self.rect(rect, 3, theme::ACCENT.gamma_multiply(opacity), (1.0, rim), StrokeKind::Inside);
    }

    fn gauge(&self, rect: Rect, level: f32, colour: Color32) {
        self.rect_filled(rect, 0.0, colour.gamma_multiply(0.2));
        self.rect_filled(rect.split_left_right_at_fraction(level.clamp(0.0, 1.0)).0, 0.0, colour);
    }

    fn gradient(&self, rect: Rect, left: Color32, right: Color32) {
        let mut mesh = Mesh::default();
        mesh.colored_vertex(rect.left_top(), left);
        mesh.colored_vertex(rect.left_bottom(), left);
        mesh.colored_vertex(rect.right_top(), right);
        mesh.colored_vertex(rect.right_bottom(), right);
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(1, 2, 3);
        self.add(mesh);
    }
}

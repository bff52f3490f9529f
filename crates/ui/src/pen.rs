//! Drawing in the theme's manner.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextFormat,
    epaint::text::VariationCoords, pos2, text::LayoutJob,
};

use crate::theme::{self, Face};

/// The theme's shapes, for any painter.
pub(crate) trait Pen {
    /// Sets a line of text without drawing it.
    fn set_line(&self, text: &str, face: Face) -> Arc<Galley>;

    /// Writes a line of text, and returns the room that it took.
    fn write(&self, at: Pos2, anchor: Align2, text: &str, face: Face) -> Rect;

    /// A dark plate with two corners cut off.
    fn panel(&self, rect: Rect);

    /// A bar filled from the left to `level`, out of 1.
    fn gauge(&self, rect: Rect, level: f32, colour: Color32);

    /// A wash from one colour at the left to another at the right.
    fn wash(&self, rect: Rect, left: Color32, right: Color32);
}

impl Pen for Painter {
    fn set_line(&self, text: &str, face: Face) -> Arc<Galley> {
        let format = TextFormat {
            font_id: FontId::proportional(face.size),
            extra_letter_spacing: face.spacing,
            coords: VariationCoords::new([(b"wght", face.weight)]),
            // The colour is given when it is drawn, so that fading text is set only once.
            color: Color32::PLACEHOLDER,
            ..Default::default()
        };
        self.layout_job(LayoutJob::single_section(text.into(), format))
    }

    fn write(&self, at: Pos2, anchor: Align2, text: &str, face: Face) -> Rect {
        let line = self.set_line(text, face);
        let rect = anchor.anchor_size(at, line.size());
        self.galley(rect.min, line, face.colour);
        rect
    }

    fn panel(&self, rect: Rect) {
        let (cut, Rect { min, max }) = (10.0, rect);
        let corners = vec![
            pos2(min.x + cut, min.y),
            rect.right_top(),
            pos2(max.x, max.y - cut),
            pos2(max.x - cut, max.y),
            rect.left_bottom(),
            pos2(min.x, min.y + cut),
        ];
        self.add(Shape::convex_polygon(corners, theme::PANEL, Stroke::new(1.0, theme::RIM)));
    }

    fn gauge(&self, rect: Rect, level: f32, colour: Color32) {
        self.rect_filled(rect, 0.0, colour.gamma_multiply(0.2));
        self.rect_filled(rect.split_left_right_at_fraction(level.clamp(0.0, 1.0)).0, 0.0, colour);
    }

    fn wash(&self, rect: Rect, left: Color32, right: Color32) {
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

//! Drawing in the theme's manner.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextFormat,
    epaint::text::VariationCoords, pos2, text::LayoutJob,
};

use crate::theme::{self, Face};

/// Type that is shrunk to fit keeps this much of its size.
const SMALLEST_SHARE: f32 = 0.86;
/// More characters than fit anywhere.
const LONGEST_TEXT: usize = 1000;

/// The largest size for which a [`Pen::frame`] fits the `screen`, above a row of prompts.
pub(crate) fn room_in_a_frame(screen: Rect) -> egui::Vec2 {
    (screen.size() - egui::vec2(60.0, 128.0)).max(egui::Vec2::splat(400.0))
}

/// The theme's shapes, for any painter.
pub(crate) trait Pen {
    /// One that draws nothing, to learn what room a drawing takes.
    fn unseen(&self) -> Self;

    /// Sets a line of text without drawing it.
    fn set_line(&self, text: &str, face: Face) -> Arc<Galley>;

    /// Writes a line of text, and returns the room that it took.
    fn write(&self, at: Pos2, anchor: Align2, text: &str, face: Face) -> Rect;

    /// Sets text in at most so many `rows` of this `width`, and ends it in … if it needs more.
    fn set_within(&self, text: &str, face: Face, width: f32, rows: usize) -> Arc<Galley>;

    /// Writes it so, and returns the room that it took.
    fn write_within(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        face: Face,
        room: (f32, usize),
    ) -> Rect;

    /// Writes a line in a `width`. One that is too long is set in smaller type, in up to so many
    /// `rows`.
    fn write_to_fit(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        face: Face,
        room: (f32, usize),
    ) -> Rect;

    /// Lays a dark patch under what `draw` draws, whose room it returns, so that it reads against a
    /// star.
    fn backed(&self, draw: impl FnOnce() -> Rect) -> Rect;
    /// The mark of the selected row of a list.
    fn highlight(&self, rect: Rect, strength: f32);

    /// A dark plate with two corners cut off.
    fn panel(&self, rect: Rect);

    /// Draws a titled plate in the middle of the `screen`, and returns the room of this `size` in it.
    fn frame(&self, screen: Rect, title: &str, size: egui::Vec2) -> Rect;

    /// A key or a card.
    fn tile(&self, rect: Rect, is_selected: bool);

    /// A bar filled from the left to `level`, out of 1.
    fn gauge(&self, rect: Rect, level: f32, colour: Color32);

    /// A bar in `track` for a list that shows `shown` of its `length` rows from `top` on. Returns its
    /// thumb, if the list needs one.
    fn scroll_bar(&self, track: Rect, top: usize, shown: usize, length: usize) -> Option<Rect>;

    /// A wash from one colour at the left to another at the right.
    fn wash(&self, rect: Rect, left: Color32, right: Color32);
}

impl Pen for Painter {
    fn unseen(&self) -> Self {
        let mut unseen = self.clone();
        unseen.set_invisible();
        unseen
    }

    fn set_line(&self, text: &str, face: Face) -> Arc<Galley> {
        self.set_within(text, face, f32::INFINITY, 1)
    }

    fn set_within(&self, text: &str, face: Face, width: f32, rows: usize) -> Arc<Galley> {
        let format = TextFormat {
            font_id: FontId::proportional(face.size),
            extra_letter_spacing: face.spacing,
            coords: VariationCoords::new([(b"wght", face.weight)]),
            // The colour is given when it is drawn, so that fading text is set only once.
            color: Color32::PLACEHOLDER,
            ..Default::default()
        };
        // A name from a file can be of any length, and hold anything.
        let shown =
            text.chars().take(LONGEST_TEXT).map(|it| if it.is_control() { ' ' } else { it });
        let mut job = LayoutJob::single_section(shown.collect(), format);
        (job.wrap.max_width, job.wrap.max_rows, job.wrap.break_anywhere) = (width, rows, rows == 1);
        self.layout_job(job)
    }

    fn write(&self, at: Pos2, anchor: Align2, text: &str, face: Face) -> Rect {
        self.write_within(at, anchor, text, face, (f32::INFINITY, 1))
    }

    fn write_within(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        face: Face,
        (width, rows): (f32, usize),
    ) -> Rect {
        let lines = self.set_within(text, face, width, rows);
        let rect = anchor.anchor_size(at, lines.size());
        self.galley(rect.min, lines, face.colour);
        rect
    }

    fn write_to_fit(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        face: Face,
        (width, rows): (f32, usize),
    ) -> Rect {
        let share = width / self.set_line(text, face).size().x;
        // In whole points, since each size of type takes room in a texture.
        let size = (face.size * (share - 0.03).max(SMALLEST_SHARE)).floor();
        let face = if share < 1.0 { Face { size, spacing: 0.0, ..face } } else { face };
        self.write_within(at, anchor, text, face, (width, rows))
    }

    fn backed(&self, draw: impl FnOnce() -> Rect) -> Rect {
        let (backing, room) = (self.add(Shape::Noop), draw());
        self.set(
            backing,
            Shape::rect_filled(
                room.expand2(egui::vec2(9.0, 4.0)),
                6,
                theme::NIGHT.gamma_multiply(0.78),
            ),
        );
        room
    }

    fn highlight(&self, rect: Rect, strength: f32) {
        let accent = |share: f32| theme::ACCENT.gamma_multiply(share * strength);
        self.wash(rect, accent(0.26), accent(0.02));
        self.rect_filled(rect.split_left_right_at_x(rect.left() + 3.0).0, 0, accent(1.0));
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

    fn frame(&self, screen: Rect, title: &str, size: egui::Vec2) -> Rect {
        const TITLE: Face = Face { size: 14.0, weight: 720.0, spacing: 1.6, colour: theme::BRIGHT };
        let inner = Rect::from_center_size(screen.center() - egui::vec2(0.0, 8.0), size);
        let plate = inner.with_min_y(inner.top() - 30.0);
        // Twice, so that nothing shows through.
        (0..2).for_each(|_| self.panel(plate.expand(24.0)));
        self.write(plate.min, Align2::LEFT_TOP, title, TITLE);
        inner
    }

    fn tile(&self, rect: Rect, is_selected: bool) {
        let (fill, rim) = if is_selected { (0.2, theme::ACCENT) } else { (0.04, theme::RIM) };
        self.rect(
            rect,
            3,
            theme::ACCENT.gamma_multiply(fill),
            (1.0, rim),
            egui::StrokeKind::Inside,
        );
    }

    fn gauge(&self, rect: Rect, level: f32, colour: Color32) {
        self.rect_filled(rect, 0.0, colour.gamma_multiply(0.2));
        self.rect_filled(rect.split_left_right_at_fraction(level.clamp(0.0, 1.0)).0, 0.0, colour);
    }

    fn scroll_bar(&self, track: Rect, top: usize, shown: usize, length: usize) -> Option<Rect> {
        (shown < length).then(|| {
            let y_of =
                |row: usize| track.top() + track.height() * row.min(length) as f32 / length as f32;
            let thumb = Rect::from_x_y_ranges(track.x_range(), y_of(top)..=y_of(top + shown));
            self.rect_filled(track, 2, theme::RIM.gamma_multiply(0.35));
            self.rect_filled(thumb, 2, theme::RIM.lerp_to_gamma(theme::ACCENT, 0.4));
            thumb
        })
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

//! Reading the screen from the shapes that egui would draw.

use egui::{Color32, Galley, OutputCommand, Shape, epaint::ClippedShape, output::IMEOutput};
use hullsong_ui::PaintedPortrait;

use super::*;

/// The windows in which all text must be clear, in pixels. Only their shapes matter, since the
/// interface grows with the window.
const WINDOWS: [[u32; 2]; 3] = [[1024, 768], [3440, 1440], [1280, 720]];
const TEXT_SCALES: [f32; 6] = [2.0, 1.5, 1.25, 1.1, 0.75, 1.0];

/// What one frame shows over its topmost dialog's scrim.
pub(super) struct Drawing {
    pub(super) texts: Vec<Text>,
    /// The marks of the selected rows.
    highlights: Vec<Rect>,
    /// The parts of the screen that clip their text.
    pub(super) scroll_areas: Vec<Rect>,
    /// Where the IME is to show its candidates, while a text field is open.
    pub(super) ime: Option<IMEOutput>,
    /// The bounds of each panel, patch and text, with its opacity.
    pub(super) covers: Vec<(Rect, f32)>,
}

/// A text of which some is in sight.
pub(super) struct Text {
    pub(super) galley: Arc<Galley>,
    rect: Rect,
    clip: Rect,
}

impl Text {
    pub(super) fn visible_rect(&self) -> Rect {
        self.rect.intersect(self.clip)
    }

    /// Whether the text runs out of the side of an area that does not scroll sideways. Egui clips
    /// such an area at the edges of the `screen`.
    fn is_cut_at_the_side(&self, screen: Rect) -> bool {
        self.clip.width() >= screen.width() && self.visible_rect().width() < self.rect.width() - 1.0
    }
}

/// The bounds and the opacity of a shape, if it is a text, a portrait, or filled and larger than a mark.
fn cover(shape: &Shape) -> Option<(Rect, f32)> {
    let alpha = |colour: Color32| f32::from(colour.a()) / 255.0;
    let filled = |rect: Rect, fill| (rect.size().min_elem() > 14.0).then(|| (rect, alpha(fill)));
    let bounds = shape.visual_bounding_rect();
    match shape {
        Shape::Rect(shape) => filled(shape.rect, shape.fill),
        Shape::Path(path) => filled(bounds, path.fill),
        Shape::Circle(circle) => filled(bounds, circle.fill),
        Shape::Text(text) => {
            let ink = text.galley.rows.first()?.visuals.mesh.vertices.first()?.color;
            let ink = if ink == Color32::PLACEHOLDER { text.fallback_color } else { ink };
            Some((bounds, alpha(ink) * text.opacity_factor))
        }
        Shape::Callback(callback) => {
            Some((bounds, callback.callback.downcast_ref::<PaintedPortrait>()?.opacity))
        }
        _ => None,
    }
}

impl Player {
    /// Draws a frame, in which egui gets these `events`.
    pub(super) fn draw(&mut self, events: Vec<egui::Event>) -> Drawing {
        let screen = self.screen();
        let input = egui::RawInput { screen_rect: Some(screen), events, ..Default::default() };
        let mut output = self.egui.run_ui(input, |ui| self.session.show_interface(ui));
        output.textures_delta.clear();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }

        let is_scrim = |clipped: &ClippedShape| {
            let Shape::Rect(shape) = &clipped.shape else { return false };
            shape.fill.a() > 0 && shape.rect.contains_rect(screen.shrink(1.0))
        };
        let scrim = output.shapes.iter().rposition(is_scrim).unwrap_or(0);
        let ime = output.platform_output.ime;
        let mut drawing = Drawing {
            texts: Vec::new(),
            highlights: Vec::new(),
            scroll_areas: Vec::new(),
            ime,
            covers: Vec::new(),
        };
        for ClippedShape { shape, clip_rect: clip, .. } in output.shapes.drain(scrim..) {
            let rect = shape.visual_bounding_rect();
            drawing.covers.extend(cover(&shape));
            let scrolls = !clip.contains_rect(screen);
            match shape {
                Shape::Mesh(_) if rect.height() < screen.height() / 2.0 => {
                    drawing.highlights.push(rect)
                }
                Shape::Text(text)
                    if !text.galley.text().trim().is_empty()
                        && (!scrolls || clip.intersects(rect)) =>
                {
                    let clip = if scrolls { clip } else { Rect::EVERYTHING };
                    if scrolls
                        && !drawing.scroll_areas.iter().any(|area| area.y_range() == clip.y_range())
                    {
                        drawing
                            .scroll_areas
                            .push(clip.with_min_x(rect.left()).with_max_x(rect.right()));
                    }
                    drawing.texts.push(Text { galley: text.galley, rect, clip });
                }
                _ => {}
            }
        }
        drawing
    }

    fn screen(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.screen_size.to_array().into())
    }

    /// Every text that is in sight, and where.
    pub(super) fn texts(&mut self) -> Vec<(String, Rect)> {
        let texts = self.draw(Vec::new()).texts;
        texts.iter().map(|text| (text.galley.text().into(), text.visible_rect())).collect()
    }

    pub(super) fn sees(&mut self, text: &str) -> bool {
        self.texts().iter().any(|(seen, _)| seen == text)
    }

    /// Whether some text on the screen starts with `beginning`.
    pub(super) fn reads(&mut self, beginning: &str) -> bool {
        self.texts().iter().any(|(seen, _)| seen.starts_with(beginning))
    }

    /// Whether some text on the screen contains `part`.
    pub(super) fn mentions(&mut self, part: &str) -> bool {
        self.texts().iter().any(|(seen, _)| seen.contains(part))
    }

    #[track_caller]
    pub(super) fn find(&mut self, text: &str) -> Rect {
        let texts = self.texts();
        match texts.iter().find(|(seen, _)| seen == text) {
            Some(&(_, rect)) => rect,
            None => panic!("there is no `{text}` in {texts:?}"),
        }
    }

    /// Whether a row with this `label` is in sight and marked as selected.
    pub(super) fn is_selected(&mut self, label: &str) -> bool {
        let Drawing { texts, highlights, .. } = self.draw(Vec::new());
        let mut rows = texts.iter().filter(|text| text.galley.text() == label);
        rows.any(|row| highlights.iter().any(|mark| mark.contains(row.rect.center())))
    }

    /// Describes each text that is off the screen, cut short or on top of another, in any size of
    /// window and at any text scale. Text may be scrolled out of a list or a diagram.
    pub(super) fn unclear_text(&mut self) -> Vec<String> {
        let mut faults = Vec::new();
        for scale in TEXT_SCALES {
            for window_px in WINDOWS.map(UVec2::from) {
                self.screen_size =
                    window_px.as_vec2() / (scale * hullsong_ui::pixels_per_point(window_px));
                faults.extend(self.unclear_text_now());
            }
        }
        faults.dedup();
        faults
    }

    pub(super) fn unclear_text_now(&mut self) -> Vec<String> {
        // A sudden change of size can take the layout more passes than one frame has.
        self.draw(Vec::new());
        let texts = self.draw(Vec::new()).texts;
        assert!(texts.len() > 3, "{}", self.session.interface.screen_name());
        let faults = texts.iter().enumerate().filter_map(|(index, text)| {
            let rect = text.visible_rect();
            let fault = if text.galley.elided || text.is_cut_at_the_side(self.screen()) {
                "is cut short".into()
            } else if !self.screen().contains_rect(rect) {
                "is off the screen".into()
            } else {
                let covered =
                    texts[..index].iter().find(|other| other.visible_rect().intersects(rect))?;
                format!("is over `{}`", covered.galley.text())
            };
            Some(format!("`{}` at {rect:?} of {} {fault}", text.galley.text(), self.screen_size))
        });
        faults.collect()
    }

    #[track_caller]
    pub(super) fn assert_text_is_clear(&mut self) {
        let faults = self.unclear_text();
        assert!(faults.is_empty(), "{}: {faults:#?}", self.session.interface.screen_name());
    }
}

//! The chip: a small button that can be on or off, for toolbars and tabs.

use egui::{Align2, Color32, Response, Sense, StrokeKind, Ui, vec2};

use super::PainterExt;
use crate::theme::{self, TextStyle};

const LABEL: TextStyle = TextStyle { size: 12.5, weight: 560.0, spacing: 0.0, ..theme::LABEL };
const HEIGHT: f32 = 24.0;
const PADDING: f32 = 7.0;

pub(crate) struct Chip<'a> {
    label: &'a str,
    is_on: bool,
    width: Option<f32>,
}

impl<'a> Chip<'a> {
    pub(crate) fn new(label: &'a str, is_on: bool) -> Self {
        Self { label, is_on, width: None }
    }

    /// Gives the chip this width, in place of that of its label.
    pub(crate) fn width(self, width: f32) -> Self {
        Self { width: Some(width.max(0.0)), ..self }
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let galley =
            ui.painter().layout_wrapped(self.label, LABEL, ui.max_rect().width() - PADDING, 1);
        let size = vec2(self.width.unwrap_or(galley.size().x + 2.0 * PADDING), HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let (fill, rim, ink): (Color32, _, _) = match (self.is_on, response.hovered()) {
            (true, _) => {
                (theme::NIGHT.lerp_to_gamma(theme::ACCENT, 0.24), theme::ACCENT, theme::BRIGHT)
            }
            (false, true) => {
                (theme::NIGHT.lerp_to_gamma(theme::ACCENT, 0.1), theme::RIM, theme::BRIGHT)
            }
            (false, false) => (theme::PANEL, theme::RIM.gamma_multiply(0.6), theme::DIM),
        };
        ui.painter().rect(rect, 3, fill, (1.0, rim), StrokeKind::Inside);
        ui.painter().galley(
            Align2::CENTER_CENTER.align_size_within_rect(galley.size(), rect).min,
            galley,
            ink,
        );
        response
    }
}

//! How a port looks: its row in a list, and the mark of its type.

use egui::{Align2, Color32, Pos2, Rect, Shape, Ui, vec2};
use hullsong_ship::SignalType;

use crate::{
    input::Action,
    theme,
    widgets::{PainterExt, Prompter, UiExt, arrowhead},
};

pub(super) struct PortRow {
    pub(super) signal: SignalType,
    pub(super) name: &'static str,
    /// The control of the pilot's that the port gives.
    pub(super) control: Option<Action>,
    /// What the port carries now.
    pub(super) value: String,
    /// What the port is joined to.
    pub(super) detail: (String, Color32),
}

impl PortRow {
    /// Fills a row of a list, which runs from left to right.
    pub(super) fn show(&self, prompter: Prompter, ui: &mut Ui) {
        let (_, mark) = ui.allocate_space(vec2(9.0, 21.0));
        ui.painter().add(signal_mark(self.signal, mark.center(), 4.5, 1.0));
        ui.vertical(|ui| {
            ui.add_space(3.0);
            let start = ui.cursor().min;
            let value = (&*self.value, theme::FIGURE.in_colour(signal_colour(self.signal)));
            ui.name_and_value((self.name, theme::ROW), value);
            let name =
                ui.painter().invisible().draw_text(start, Align2::LEFT_TOP, self.name, theme::ROW);
            prompter.paint_caps(
                ui.painter(),
                name.right_center() + vec2(7.0, -1.0),
                self.control.as_slice(),
            );
            ui.add_space(1.0);
            ui.text(&self.detail.0, theme::LABEL.in_colour(self.detail.1));
        });
    }
}

pub(super) fn signal_colour(signal: SignalType) -> Color32 {
    match signal {
        SignalType::Switch => theme::LIME,
        SignalType::Number => theme::GOLD,
        SignalType::Vector => theme::PINK,
    }
}

/// The mark of a type of signal. Each has a shape of its own, for colour-blind players.
pub(super) fn signal_mark(signal: SignalType, at: Pos2, radius: f32, opacity: f32) -> Shape {
    let colour = signal_colour(signal).gamma_multiply(opacity);
    match signal {
        SignalType::Switch => {
            Shape::rect_filled(Rect::from_pos(at).expand(0.9 * radius), 0, colour)
        }
        SignalType::Number => Shape::circle_filled(at, radius, colour),
        SignalType::Vector => arrowhead(at, vec2(1.5 * radius, 0.0), colour),
    }
}

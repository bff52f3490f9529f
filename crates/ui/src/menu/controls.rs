//! An action's row of the table of controls, with a column for each device.

use egui::{Align2, Painter, Rect, vec2};

use crate::{
    bindings::Action,
    devices::Device,
    pen::Pen,
    prompts::Prompter,
    theme::{self, Face},
};

pub(super) const ROW: egui::Vec2 = vec2(820.0, 29.0);
pub(super) const LABEL: Face = Face { size: 16.0, ..theme::ITEM };
const COLUMNS: [(&str, Device, f32); 3] = [
    ("KEYBOARD", Device::Keyboard, 320.0),
    ("MOUSE", Device::KeyboardAndMouse, 560.0),
    ("GAMEPAD", Device::Pad, 670.0),
];

/// Draws them above the `first` row.
pub(super) fn draw_headings(painter: &Painter, first: Rect) {
    for (heading, _, x) in COLUMNS {
        painter.write(first.min + vec2(x, -12.0), Align2::LEFT_BOTTOM, heading, theme::CAPTION);
    }
}

pub(super) fn draw_cells(painter: &Painter, row: Rect, action: Action, prompter: Prompter) {
    for (_, device, x) in COLUMNS {
        let bindings = prompter.input.keymap().bindings(action).filter(|it| it.device() == device);
        Prompter { device, ..prompter }.caps_of(
            painter,
            row.left_center() + vec2(x, 0.0),
            bindings.take(2),
        );
    }
}

pub(super) fn draw_wait(painter: &Painter, row: Rect, left_s: f32) {
    let line = format!("Press a key or a button, or wait {} s to keep it", left_s.ceil());
    let at = row.left_center() + vec2(COLUMNS[0].2, 0.0);
    painter.write(at, Align2::LEFT_CENTER, &line, theme::ROW.in_colour(theme::GOLD));
}

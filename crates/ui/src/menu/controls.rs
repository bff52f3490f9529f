//! The table of controls, for all three ways to play.

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

use crate::{
    bindings::{Action, Device},
    pen::Pen,
    prompts::{AIM, CANNON, LASERS, MOVE, NEXT_TARGET, PAUSE, Prompt, Prompter, SPARE_BUTTONS},
    theme,
};

const ROWS: [Prompt; 14] = [
    MOVE,
    AIM,
    LASERS,
    CANNON,
    ("Notes", &crate::singing::NOTES),
    ("Last song again", &[Action::Reprise]),
    NEXT_TARGET,
    SPARE_BUTTONS,
    ("Jump, dock, talk", &[Action::Interact]),
    ("Refit, repair", &[Action::Refit, Action::Repair]),
    ("Map, system map", &[Action::Map, Action::Scan]),
    ("Faster time, travel", &[Action::Hurry, Action::Travel]),
    ("Songs, research", &[Action::Songbook, Action::Research]),
    PAUSE,
];
const COLUMNS: [(&str, Device, f32); 3] = [
    ("KEYBOARD AND MOUSE", Device::KeyboardAndMouse, 150.0),
    ("KEYBOARD ALONE", Device::Keyboard, 340.0),
    ("GAMEPAD", Device::Pad, 510.0),
];
const ROW_HEIGHT: f32 = 27.5;

/// Draws it from `at` down, and returns where it ends.
pub(super) fn draw(painter: &Painter, at: Pos2, prompter: Prompter) -> f32 {
    let size = vec2(750.0, ROW_HEIGHT * (ROWS.len() + 2) as f32 + 14.0);
    let panel = Rect::from_min_size(at - vec2(16.0, 0.0), size);
    painter.panel(panel);
    let cell = |x: f32, row: usize| pos2(at.x + x, at.y + 26.0 + ROW_HEIGHT * row as f32);
    for (row, (label, _)) in ROWS.into_iter().enumerate() {
        painter.write(cell(0.0, row + 1), Align2::LEFT_CENTER, label, theme::BODY);
    }
    for (heading, device, x) in COLUMNS {
        let colour = if device == prompter.device { theme::ACCENT } else { theme::DIM };
        painter.write(cell(x, 0), Align2::LEFT_CENTER, heading, theme::LABEL.in_colour(colour));
        for (row, (_, actions)) in ROWS.into_iter().enumerate() {
            Prompter { device, ..prompter }.caps(painter, cell(x, row + 1), actions);
        }
    }
    let note = "Holding LB slows time and puts the notes on A X Y B. On a pad, songs, research and travel are in the pause menu.";
    painter.write(cell(0.0, ROWS.len() + 1), Align2::LEFT_CENTER, note, theme::LABEL);
    panel.bottom()
}

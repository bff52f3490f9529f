//! The on-screen keyboard, for typing with a pad or a mouse.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::{PainterExt, list::pointer_acted, step_index};
use crate::{input::Action, theme};

/// The character keys, row by row.
const CHARACTERS: &str = "1234567890qwertyuiopasdfghjkl'zxcvbnm.-#";
/// The keys of the last row, each two cells wide.
const WIDE_KEYS: [Key; 5] = [Key::Shift, Key::Space, Key::Delete, Key::Cancel, Key::Done];
const COLUMNS: usize = 10;
const ROWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Character(char),
    Shift,
    Space,
    Delete,
    Cancel,
    Done,
}

/// A grid of keys with one selected.
pub(super) struct Keyboard {
    row: usize,
    column: usize,
    pub(super) is_shifted: bool,
}

impl Keyboard {
    /// A keyboard for words starts on a capital Q, and one for numbers on 1.
    pub(super) fn new(is_for_words: bool) -> Self {
        Self { row: usize::from(is_for_words), column: 0, is_shifted: is_for_words }
    }

    fn key_at(&self, row: usize, column: usize) -> Key {
        match CHARACTERS.chars().nth(row * COLUMNS + column) {
            Some(character) if self.is_shifted => Key::Character(character.to_ascii_uppercase()),
            Some(character) => Key::Character(character),
            None => WIDE_KEYS[column / 2],
        }
    }

    pub(super) fn selected_key(&self) -> Key {
        self.key_at(self.row, self.column)
    }

    /// Moves the selection by a direction `action`, wrapping at the edges.
    pub(super) fn navigate(&mut self, action: Action) {
        let key_width = if self.row == ROWS - 1 { 2 } else { 1 };
        match action {
            Action::MenuUp => self.row = step_index(self.row, -1, ROWS),
            Action::MenuDown => self.row = step_index(self.row, 1, ROWS),
            Action::MenuLeft => self.column = step_index(self.column, -key_width, COLUMNS),
            Action::MenuRight => self.column = step_index(self.column, key_width, COLUMNS),
            _ => {}
        }
    }

    /// Adds the keys, each of this `height`, and returns whether the selected one was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, height: f32) -> bool {
        let cell = vec2(ui.available_width().max(0.0) / COLUMNS as f32, height);
        let (id, area) = ui.allocate_space(cell * vec2(COLUMNS as f32, ROWS as f32));
        let mut is_clicked = false;
        for row in 0..ROWS {
            let key_width = if row == ROWS - 1 { 2 } else { 1 };
            for column in (0..COLUMNS).step_by(key_width) {
                let corner = area.min + cell * vec2(column as f32, row as f32);
                let rect = Rect::from_min_size(corner, cell * vec2(key_width as f32, 1.0));
                let response = ui.interact(rect, id.with((row, column)), Sense::CLICK);
                if response.clicked() || response.hovered() && pointer_acted(ui) {
                    self.row = row;
                    self.column = column;
                    is_clicked |= response.clicked();
                }
                let key = self.key_at(row, column);
                let label = match key {
                    Key::Character(character) => character.to_string(),
                    named => format!("{named:?}"),
                };
                let style = theme::BODY.in_colour(theme::BRIGHT);
                ui.painter().tile(rect.shrink(2.0), key == self.selected_key());
                ui.painter().draw_text(rect.center(), Align2::CENTER_CENTER, &label, style);
            }
        }
        is_clicked
    }
}

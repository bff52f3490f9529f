//! A line of text, from the keyboard or from keys on the screen.

use egui::{Align2, Painter, Rect, StrokeKind, pos2, vec2};
use winit::keyboard::KeyCode;

use crate::{bindings::Action, devices::Device, pen::Pen, prompts::Prompt, theme};

const CHARACTERS: &str = "1234567890qwertyuiopasdfghjkl'zxcvbnm.-#";
const BACKSPACE: char = '\u{8}';
const COLUMNS: usize = 10;
/// Four rows of characters, and one of keys that are two cells wide.
const CELLS: usize = 50;
const KEY: egui::Vec2 = vec2(52.0, 42.0);

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Name,
    Prose,
    Figure,
}

/// What comes of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Ignored,
    Moved,
    Cancelled,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Character(char),
    Shift,
    Space,
    Delete,
    Cancel,
    Done,
}

pub(crate) struct Typing {
    sort: Sort,
    text: String,
    /// The text is still the one that was offered, and the first key replaces it.
    is_offer: bool,
    /// The index of the selected cell of the keys on the screen.
    selected: usize,
    is_shifted: bool,
}

impl Typing {
    pub(crate) fn new(sort: Sort, offer: &str) -> Self {
        let is_words = sort != Sort::Figure;
        let selected = if is_words { COLUMNS } else { 0 };
        Self { sort, text: offer.into(), is_offer: true, selected, is_shifted: is_words }
    }

    pub(crate) fn text(&self) -> &str {
        self.text.trim()
    }

    /// What a key of the keyboard does besides typing.
    pub(crate) fn action_of(key: KeyCode) -> Option<Action> {
        match key {
            KeyCode::Enter | KeyCode::NumpadEnter => Some(Action::EndText),
            KeyCode::Escape => Some(Action::DropText),
            _ => None,
        }
    }

    pub(crate) fn prompts(device: Device) -> &'static [Prompt] {
        use Action::*;
        match device {
            Device::Pad => &[
                ("Type", &[Use]),
                ("Delete", &[Erase]),
                ("Shift", &[Panel]),
                ("Done", &[Pause]),
                ("Cancel", &[Cancel]),
            ],
            _ => &[("Done", &[EndText]), ("Cancel", &[DropText])],
        }
    }

    fn key(&self, cell: usize) -> Key {
        match CHARACTERS.chars().nth(cell) {
            Some(it) => Key::Character(if self.is_shifted { it.to_ascii_uppercase() } else { it }),
            None => {
                [Key::Shift, Key::Space, Key::Delete, Key::Cancel, Key::Done][cell % COLUMNS / 2]
            }
        }
    }

    pub(crate) fn point_at(&mut self, cell: usize) {
        self.selected = cell % CELLS;
    }

    pub(crate) fn type_in(&mut self, character: char) {
        let longest = if self.sort == Sort::Prose { 240 } else { 48 };
        if character.is_control() && character != BACKSPACE {
            return;
        }
        if std::mem::take(&mut self.is_offer) && character != BACKSPACE && character != ' ' {
            self.text.clear();
        }
        match character {
            BACKSPACE => _ = self.text.pop(),
            _ if self.text.chars().count() < longest => self.text.push(character),
            _ => {}
        }
        self.is_shifted = false;
    }

    pub(crate) fn act(&mut self, action: Action) -> Typed {
        let (row, column) = (self.selected - self.selected % COLUMNS, self.selected % COLUMNS);
        let stride = if matches!(self.key(self.selected), Key::Character(_)) { 1 } else { 2 };
        match action {
            Action::MenuUp => self.point_at(self.selected + CELLS - COLUMNS),
            Action::MenuDown => self.point_at(self.selected + COLUMNS),
            Action::MenuLess => self.point_at(row + (column + COLUMNS - stride) % COLUMNS),
            Action::MenuMore => self.point_at(row + (column + stride) % COLUMNS),
            Action::Use => return self.press(self.key(self.selected)),
            Action::Erase => return self.press(Key::Delete),
            Action::Panel => return self.press(Key::Shift),
            Action::Pause | Action::EndText => return Typed::Done,
            Action::Cancel | Action::DropText => return Typed::Cancelled,
            _ => return Typed::Ignored,
        }
        Typed::Moved
    }

    fn press(&mut self, key: Key) -> Typed {
        match key {
            Key::Character(character) => self.type_in(character),
            Key::Shift => self.is_shifted ^= true,
            Key::Space => self.type_in(' '),
            Key::Delete => self.type_in(BACKSPACE),
            Key::Cancel => return Typed::Cancelled,
            Key::Done => return Typed::Done,
        }
        Typed::Moved
    }

    /// Draws it under a title and a line of words. Returns where each key is, with its cell.
    pub(crate) fn draw(
        &self,
        painter: &Painter,
        screen: Rect,
        [title, line]: [&str; 2],
        time_s: f32,
    ) -> Vec<(Rect, usize)> {
        let rows = if self.sort == Sort::Prose { 6 } else { 2 };
        let field_height = 20.0 * rows as f32 + 10.0;
        let inner = painter.frame(
            screen,
            title,
            vec2(KEY.x * COLUMNS as f32, 40.0 + field_height + 5.0 * KEY.y),
        );
        painter.write_within(inner.min, Align2::LEFT_TOP, line, theme::BODY, (inner.width(), 1));
        let field = Rect::from_min_size(
            inner.min + vec2(2.0, 28.0),
            vec2(inner.width() - 4.0, field_height),
        );
        self.draw_field(painter, field, rows, time_s);

        let draw_key = |cell: usize| {
            let (label, cells) = match self.key(cell) {
                Key::Character(character) => (character.to_string(), 1.0),
                _ if cell % 2 == 1 => return None,
                key => (format!("{key:?}"), 2.0),
            };
            let place = vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * KEY;
            let rect = Rect::from_min_size(
                pos2(inner.left(), field.bottom() + 12.0) + place,
                KEY * vec2(cells, 1.0),
            );
            painter.tile(rect.shrink(2.0), self.key(cell) == self.key(self.selected));
            painter.write(
                rect.center(),
                Align2::CENTER_CENTER,
                &label,
                theme::BODY.in_colour(theme::BRIGHT),
            );
            Some((rect, cell))
        };
        (0..CELLS).filter_map(draw_key).collect()
    }

    fn draw_field(&self, painter: &Painter, field: Rect, rows: usize, time_s: f32) {
        painter.rect(field, 3, theme::NIGHT, (1.0, theme::ACCENT), StrokeKind::Inside);
        let lines = painter.set_within(&self.text, theme::BODY, field.width() - 26.0, rows);
        let text =
            Align2::LEFT_CENTER.anchor_size(field.left_center() + vec2(12.0, 0.0), lines.size());
        if self.is_offer {
            painter.rect_filled(text.expand(2.0), 0, theme::ACCENT.gamma_multiply(0.3));
        } else if time_s.fract() < 0.6 {
            let caret = lines.pos_from_cursor(lines.end()).translate(text.min.to_vec2());
            painter.vline(caret.left() + 1.0, caret.y_range(), (1.5, theme::BRIGHT));
        }
        painter.galley(text.min, lines, theme::BRIGHT);
    }
}

//! A line of text, from the keyboard or from keys on the screen.

use hullsong_editor::{Edit, Socket};
use hullsong_ship::{Colour, Setting};

use super::Reply;
use crate::{
    bindings::Action,
    workshop::chores::{Chore, Then},
};

const CHARACTERS: &str = "1234567890qwertyuiopasdfghjkl'zxcvbnm.-#";
const BACKSPACE: char = '\u{8}';

pub(in crate::workshop) enum Purpose {
    Name,
    SaveAs(Then),
    About,
    Number(Socket),
    Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workshop) enum Key {
    Character(char),
    Shift,
    Space,
    Delete,
    Cancel,
    Done,
}

pub(in crate::workshop) struct Typing {
    pub(in crate::workshop) purpose: Purpose,
    pub(in crate::workshop) text: String,
    /// The text is still the one that was offered, and the first key replaces it.
    pub(in crate::workshop) is_offer: bool,
    /// The index of the selected cell of the keys on the screen.
    selected: usize,
    is_shifted: bool,
}

impl Typing {
    pub(in crate::workshop) const COLUMNS: usize = 10;
    /// Four rows of characters, and one of keys that are two cells wide.
    pub(in crate::workshop) const CELLS: usize = 50;

    pub(in crate::workshop) fn new(purpose: Purpose, offer: &str) -> Self {
        let is_words = !matches!(purpose, Purpose::Number(_) | Purpose::Colour);
        let selected = if is_words { Self::COLUMNS } else { 0 };
        Self { purpose, text: offer.into(), is_offer: true, selected, is_shifted: is_words }
    }

    pub(in crate::workshop) fn key(&self, cell: usize) -> Key {
        match CHARACTERS.chars().nth(cell) {
            Some(it) => Key::Character(if self.is_shifted { it.to_ascii_uppercase() } else { it }),
            None => [Key::Shift, Key::Space, Key::Delete, Key::Cancel, Key::Done]
                [cell % Self::COLUMNS / 2],
        }
    }

    pub(in crate::workshop) fn selected_key(&self) -> Key {
        self.key(self.selected)
    }

    pub(super) fn point_at(&mut self, cell: usize) {
        self.selected = cell % Self::CELLS;
    }

    pub(super) fn type_in(&mut self, character: char) {
        let longest = if matches!(self.purpose, Purpose::About) { 240 } else { 48 };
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

    pub(super) fn act(&mut self, action: Action) -> Reply {
        let (row, column) =
            (self.selected - self.selected % Self::COLUMNS, self.selected % Self::COLUMNS);
        let stride = if matches!(self.selected_key(), Key::Character(_)) { 1 } else { 2 };
        match action {
            Action::MenuUp => self.point_at(self.selected + Self::CELLS - Self::COLUMNS),
            Action::MenuDown => self.point_at(self.selected + Self::COLUMNS),
            Action::MenuLess => {
                self.point_at(row + (column + Self::COLUMNS - stride) % Self::COLUMNS)
            }
            Action::MenuMore => self.point_at(row + (column + stride) % Self::COLUMNS),
            Action::Use => return self.press(self.selected_key()),
            Action::Erase => return self.press(Key::Delete),
            Action::Panel => return self.press(Key::Shift),
            Action::Pause => return self.press(Key::Done),
            _ => return Reply::Ignored,
        }
        Reply::Moved
    }

    fn press(&mut self, key: Key) -> Reply {
        match key {
            Key::Character(character) => self.type_in(character),
            Key::Shift => self.is_shifted ^= true,
            Key::Space => self.type_in(' '),
            Key::Delete => self.type_in(BACKSPACE),
            Key::Cancel => return Reply::Do(Chore::Nothing),
            Key::Done => {
                return self.answer().map_or_else(|it| Reply::Refused(it.into()), Reply::Do);
            }
        }
        Reply::Moved
    }

    fn answer(&self) -> Result<Chore, &'static str> {
        let text = self.text.trim();
        match &self.purpose {
            Purpose::Name | Purpose::SaveAs(_) if text.is_empty() => Err("A ship needs a name."),
            Purpose::Name => Ok(Chore::Edit(Edit::Rename(text.into()))),
            Purpose::SaveAs(then) => Ok(Chore::SaveAs(text.into(), then.clone())),
            Purpose::About => Ok(Chore::Edit(Edit::Describe(text.into()))),
            &Purpose::Number(input) => {
                let number =
                    text.parse().map_err(|_| "Type a number with no comma, like 70 or -2.5.")?;
                Ok(Chore::Edit(Edit::Set(input, Some(Setting::Number(number)))))
            }
            Purpose::Colour => Colour::try_from(format!("#{}", text.trim_start_matches('#')))
                .map(Chore::LoadBrush)
                .map_err(|_| "Type six hexadecimal digits, like #38d4f0."),
        }
    }
}

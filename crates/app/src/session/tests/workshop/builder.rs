//! The same deeds in the workshop, done with each of the three devices.

use glam::IVec2;

use super::*;

/// The side of a cell, in points, when a new ship is opened with its core in the middle.
const CELL: f32 = 46.0;
/// The palette has fewer rows than this.
const MOST_ROWS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hand {
    Mouse,
    Keys,
    Pad,
}

pub(super) struct Builder {
    pub(super) player: Player,
    hand: Hand,
    cursor: IVec2,
}

impl Builder {
    /// From the title menu to a ship that is only a core.
    pub(super) fn with_new_ship(hand: Hand) -> Self {
        let mut builder = Self { player: Player::at_title(), hand, cursor: IVec2::Y };
        builder.choose("New run", "Workshop");
        builder.pick_from_menu("New ship");
        builder
    }

    /// Presses the key or the button, or with the mouse clicks the words.
    pub(super) fn press(&mut self, words: &str, key: KeyCode, button: PadButton) {
        match self.hand {
            Hand::Mouse => self.player.click(words),
            Hand::Keys => self.player.tap(key),
            Hand::Pad => self.player.tap(button),
        }
    }

    pub(super) fn use_it(&mut self) -> Control {
        match self.hand {
            Hand::Mouse => MouseButton::Left.into(),
            Hand::Keys => KeyCode::Enter.into(),
            Hand::Pad => PadButton::South.into(),
        }
    }

    fn step(&mut self, by: IVec2) {
        use {KeyCode::*, PadButton::*};
        let ways = [
            (by.x, ArrowRight, Right),
            (-by.x, ArrowLeft, Left),
            (by.y, ArrowUp, Up),
            (-by.y, ArrowDown, Down),
        ];
        for (count, key, button) in ways {
            (0..count).for_each(|_| self.press("", key, button));
        }
    }

    /// Chooses the `wanted` row of a list in which `first` is selected.
    pub(super) fn choose(&mut self, first: &str, wanted: &str) {
        if self.hand != Hand::Mouse {
            let [first, wanted] = [first, wanted].map(|text| self.player.find(text));
            let is_passed = |it: &Rect| {
                (it.left() - first.left()).abs() < 4.0
                    && (first.bottom()..wanted.bottom()).contains(&it.center().y)
            };
            let rows = self.player.look(Vec::new()).0.iter().filter(|it| is_passed(&it.1)).count();
            self.step(IVec2::NEG_Y * rows as i32);
        }
        self.press(wanted, KeyCode::Enter, PadButton::South);
    }

    pub(super) fn pick_from_menu(&mut self, wanted: &str) {
        self.press("Menu", KeyCode::Escape, PadButton::Start);
        self.choose("Keep building", wanted);
    }

    pub(super) fn take(&mut self, part: &str) {
        if self.hand == Hand::Mouse {
            self.player.point_at(egui::pos2(100.0, 300.0));
            self.player.feed([Signal::Wheel(99.0)]);
            for _ in 0..MOST_ROWS {
                if !self.player.sees(part) {
                    self.player.feed([Signal::Wheel(-1.0)]);
                }
            }
            return self.player.click(part);
        }
        self.press("", KeyCode::Tab, PadButton::North);
        for _ in 0..MOST_ROWS {
            if !self.player.reads(&format!("{part}: ")) {
                self.step(IVec2::NEG_Y);
            }
        }
        self.press("", KeyCode::Enter, PadButton::South);
    }

    pub(super) fn go_to(&mut self, cell: [i32; 2]) {
        let by = IVec2::from(cell) - std::mem::replace(&mut self.cursor, cell.into());
        match self.hand {
            Hand::Mouse => self
                .player
                .point_at(egui::pos2(640.0 + CELL * cell[0] as f32, 360.0 - CELL * cell[1] as f32)),
            Hand::Keys | Hand::Pad => self.step(by),
        }
    }

    pub(super) fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        let control = self.use_it();
        self.go_to(from);
        self.player.hold(control);
        self.go_to(to);
        self.player.feed([Signal::Released(control)]);
        self.player.frame(FRAME);
    }

    pub(super) fn place(&mut self, part: &str, cell: [i32; 2]) {
        self.take(part);
        self.drag(cell, cell);
    }

    /// Types a word whose first letter is a capital into the dialog that has just opened.
    pub(super) fn answer(&mut self, word: &str) {
        let mut selected = self.player.find("Q").center();
        for letter in word.chars() {
            match self.hand {
                Hand::Mouse => self.player.click(&letter.to_string()),
                Hand::Keys => self.player.feed([Signal::Typed(letter)]),
                Hand::Pad => {
                    let key = self.player.find(&letter.to_string()).center();
                    let keys =
                        (key - std::mem::replace(&mut selected, key)) / egui::vec2(52.0, -42.0);
                    self.step(IVec2::new(keys.x.round() as i32, keys.y.round() as i32));
                    self.player.tap(PadButton::South);
                }
            }
        }
        self.press("Done", KeyCode::Enter, PadButton::Start);
    }

    /// Saves under a name, and returns the design as its file has it.
    pub(super) fn save_as(&mut self, name: &str) -> Draft {
        self.pick_from_menu("Save under another name");
        self.answer(name);
        self.saved(name)
    }

    pub(super) fn saved(&self, name: &str) -> Draft {
        let library = self.player.session.storage.library();
        let path = self.player.home.path().join("designs").join(format!("{name}.toml"));
        Draft::of(&library.import(&path).expect("it was saved"))
    }
}

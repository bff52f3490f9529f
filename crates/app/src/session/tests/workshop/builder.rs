//! Does the same things in the workshop with each of the three devices.

use glam::IVec2;

use super::*;

/// The side of a cell, in points, when a new ship is opened with its core in the middle.
const CELL: f32 = 46.0;
/// The palette has fewer rows than this.
const MAX_ROWS: usize = 120;
/// A point in the list at the left.
pub(super) const SIDEBAR: Pos2 = egui::pos2(100.0, 300.0);

/// Where a cell is on the screen, until the view of a new ship is moved.
pub(super) fn point_of([x, y]: [i32; 2]) -> Pos2 {
    egui::pos2(640.0 + CELL * x as f32, 358.0 - CELL * y as f32)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Device {
    Mouse,
    Keys,
    Pad,
}

pub(super) struct Builder {
    pub(super) player: Player,
    device: Device,
    cursor: IVec2,
}

impl Builder {
    /// Goes from the title menu to a ship that is only a core.
    pub(super) fn with_new_ship(device: Device) -> Self {
        let mut builder = Self { player: Player::at_title(), device, cursor: IVec2::Y };
        builder.choose("Workshop");
        builder.pick_from_menu("New ship");
        // The prompts change places when the mouse first moves.
        builder.go_to([0, 1]);
        builder
    }

    /// Presses the key or the button, or with the mouse clicks the `label`.
    pub(super) fn press(&mut self, label: &str, key: KeyCode, button: PadButton) {
        match self.device {
            Device::Mouse => self.player.click(label),
            Device::Keys => self.player.tap(key),
            Device::Pad => self.player.tap(button),
        }
    }

    fn use_control(&self) -> Control {
        match self.device {
            Device::Mouse => MouseButton::Left.into(),
            Device::Keys => KeyCode::Enter.into(),
            Device::Pad => PadButton::South.into(),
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

    /// Chooses a row of a menu or a dialog.
    #[track_caller]
    pub(super) fn choose(&mut self, label: &str) {
        match self.device {
            Device::Mouse => self.player.click(label),
            Device::Keys => self.player.pick(label, KEYS),
            Device::Pad => self.player.pick(label, PAD),
        }
    }

    pub(super) fn pick_from_menu(&mut self, wanted: &str) {
        self.press("Menu", KeyCode::Escape, PadButton::Start);
        self.choose(wanted);
    }

    pub(super) fn take(&mut self, part: &str) {
        if self.device == Device::Mouse {
            self.player.point_at(SIDEBAR);
            self.player.turn_wheel(99.0);
            for _ in 0..MAX_ROWS {
                if !self.player.sees(part) {
                    self.player.turn_wheel(-3.0);
                }
            }
            return self.player.click(part);
        }
        self.press("", KeyCode::Tab, PadButton::North);
        for _ in 0..MAX_ROWS {
            if !self.player.reads(&format!("{part}: ")) {
                self.step(IVec2::NEG_Y);
            }
        }
        self.press("", KeyCode::Enter, PadButton::South);
    }

    pub(super) fn go_to(&mut self, cell: [i32; 2]) {
        let by = IVec2::from(cell) - std::mem::replace(&mut self.cursor, cell.into());
        match self.device {
            Device::Mouse => self.player.point_at(point_of(cell)),
            Device::Keys | Device::Pad => self.step(by),
        }
    }

    pub(super) fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        let control = self.use_control();
        self.go_to(from);
        self.player.hold(control);
        self.go_to(to);
        self.player.release(control);
        self.player.frame(FRAME);
    }

    pub(super) fn place(&mut self, part: &str, cell: [i32; 2]) {
        self.take(part);
        self.drag(cell, cell);
    }

    /// Types a word whose first letter is a capital into the dialog that has just opened.
    pub(super) fn type_answer(&mut self, word: &str) {
        match self.device {
            Device::Mouse => self.player.click("Show keys on the screen"),
            Device::Keys => {
                self.player.type_text(word);
                return self.player.tap(KeyCode::Enter);
            }
            Device::Pad => {}
        }
        let mut selected = self.player.find("Q").center();
        for letter in word.chars() {
            if self.device == Device::Mouse {
                self.player.click(&letter.to_string());
            } else {
                let key = self.player.find(&letter.to_string()).center();
                let keys = (key - std::mem::replace(&mut selected, key)) / egui::vec2(52.0, -42.0);
                self.step(IVec2::new(keys.x.round() as i32, keys.y.round() as i32));
                self.player.tap(PadButton::South);
            }
        }
        self.press("Done", KeyCode::Enter, PadButton::Start);
    }

    /// Saves under a name, and returns the design as its file has it.
    pub(super) fn save_as(&mut self, name: &str) -> Draft {
        self.pick_from_menu("Save under another name");
        self.type_answer(name);
        self.saved(name)
    }

    pub(super) fn saved(&self, name: &str) -> Draft {
        let library = self.player.session.storage.library();
        let path = self.player.home.path().join("designs").join(format!("{name}.toml"));
        Draft::of(&library.import(&path).expect("it was saved"))
    }
}

//! Does the same things in the workshop with each of the three devices.

use glam::IVec2;

use super::*;

/// The side of a cell, in points, when a new ship is opened with its core in the middle.
const CELL: f32 = 46.0;
/// The middle of the canvas, where a new ship's core is.
const CENTRE: Pos2 = egui::pos2(676.0, 356.0);
/// The palette has fewer parts than this.
const MAX_PARTS: usize = 130;
/// A point in the palette's grid.
pub(super) const SIDEBAR: Pos2 = egui::pos2(100.0, 300.0);
pub(super) const TABS: [&str; 8] =
    ["Frame", "Drive", "Beams", "Shells", "Guard", "Supply", "Control", "Logic"];

/// Where a cell is on the screen, until the view of a new ship is moved.
pub(super) fn point_of([x, y]: [i32; 2]) -> Pos2 {
    CENTRE + CELL * egui::vec2(x as f32, -y as f32)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Device {
    Mouse,
    Keys,
    Pad,
}

pub(super) struct Builder {
    pub(super) player: Player,
    pub(super) device: Device,
    cursor: IVec2,
    /// How much the wheel has zoomed the view.
    zoom: f32,
    /// Whether a shape has been chosen. A tap of a key or a button then marks only its first corner.
    is_shaped: bool,
    /// The clicks, drags, turns of the wheel and presses so far. Steps of the cursor are not among them.
    pub(super) actions: usize,
}

impl Builder {
    /// Goes from the title menu to a ship that is only a core.
    pub(super) fn with_new_ship(device: Device) -> Self {
        let mut builder = Self {
            player: Player::at_title(),
            device,
            cursor: IVec2::Y,
            zoom: 1.0,
            is_shaped: false,
            actions: 0,
        };
        builder.choose("Workshop");
        builder.pick_from_menu("New ship");
        // The prompts change places when the mouse first moves.
        builder.go_to([0, 1]);
        builder.actions = 0;
        builder
    }

    /// Presses the key or the button, or with the mouse clicks the `label`.
    pub(super) fn press(&mut self, label: &str, key: KeyCode, button: PadButton) {
        self.actions += usize::from(!label.is_empty());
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

    pub(super) fn step(&mut self, by: IVec2) {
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

    /// Takes a part: by its tab and its tile with the mouse, by a search with keys, and by stepping through
    /// the palette with the pad.
    #[track_caller]
    pub(super) fn take(&mut self, part: &str) {
        self.actions += 2;
        match self.device {
            Device::Mouse => {
                for tab in TABS {
                    self.player.click(tab);
                    if let Some(tile) = self.player.find_tile(part) {
                        return self.player.click_at(tile);
                    }
                }
            }
            Device::Keys => {
                self.player.tap(KeyCode::Slash);
                self.player.type_text(part);
                self.player.tap(KeyCode::Enter);
            }
            Device::Pad => {
                self.player.tap(PadButton::North);
                for _ in 0..TABS.len() {
                    if self.player.find_tile(part).is_none() {
                        self.player.tap(PadButton::RightBumper);
                    }
                }
                self.step(IVec2::new(0, 5));
                while self.player.find_tile(part).is_some() && !self.player.has_card_of(part) {
                    self.step(IVec2::NEG_X);
                }
                for _ in 0..MAX_PARTS {
                    if self.player.has_card_of(part) {
                        break;
                    }
                    self.step(IVec2::X);
                }
                self.player.tap(PadButton::South);
            }
        }
        assert!(self.player.has_card_of(part), "there is no {part} in the palette");
    }

    /// Uses a button of the toolbar: by a click, or through the menu of tools.
    #[track_caller]
    pub(super) fn tool(&mut self, label: &str) {
        self.actions += 1;
        self.is_shaped |= ["Rectangle", "Triangle", "Line"].contains(&label);
        if self.device == Device::Mouse && self.player.sees(label) {
            return self.player.click(label);
        }
        self.press("Tools", KeyCode::KeyK, PadButton::LeftStick);
        if self.device == Device::Mouse {
            return self.player.click(label);
        }
        let texts = self.player.texts();
        let (_, first) =
            texts.iter().skip_while(|(text, _)| text != "TOOLS").nth(1).expect("it has tools");
        let gap = (self.player.find(label).min - first.min) / egui::vec2(140.0, -68.0);
        self.step(IVec2::new(gap.x.round() as i32, gap.y.round() as i32));
        self.press("", KeyCode::Enter, PadButton::South);
    }

    /// Zooms out to where a ship of 25 cells is in sight. The view of keys and the pad follows the cursor.
    pub(super) fn zoom_out(&mut self) {
        if self.device == Device::Mouse {
            self.actions += 1;
            self.go_to([0, 0]);
            self.player.turn_wheel(-4.0);
            self.player.wait(1.0);
            self.zoom = 1.2_f32.powi(-4);
        }
    }

    pub(super) fn open_paint(&mut self) {
        if self.device == Device::Pad {
            self.player.tap(PadButton::LeftBumper);
        }
        self.press("PAINT", KeyCode::Digit3, PadButton::LeftBumper);
    }

    pub(super) fn go_to(&mut self, cell: [i32; 2]) {
        let by = IVec2::from(cell) - std::mem::replace(&mut self.cursor, cell.into());
        match self.device {
            Device::Mouse => self.player.point_at(CENTRE.lerp(point_of(cell), self.zoom)),
            Device::Keys | Device::Pad => self.step(by),
        }
    }

    pub(super) fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        let control = self.use_control();
        self.actions += 1;
        self.go_to(from);
        self.player.hold(control);
        self.go_to(to);
        self.player.release(control);
        if from == to && self.is_shaped && self.device != Device::Mouse {
            self.actions += 1;
            self.player.tap(control);
        }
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

/// Reading the palette, whose texts are told apart by their size.
impl Player {
    fn find_sized(&mut self, text: &str, is_wanted: impl Fn(f32) -> bool) -> Option<Pos2> {
        let texts = self.draw(Vec::new()).texts;
        let size_of = |galley: &egui::Galley| galley.job.sections[0].format.font_id.size;
        let found = texts
            .iter()
            .find(|seen| seen.galley.text() == text && is_wanted(size_of(&seen.galley)));
        Some(found?.visible_rect().center())
    }

    pub(super) fn find_tile(&mut self, part: &str) -> Option<Pos2> {
        self.find_sized(part, |size| (8.0..=10.5).contains(&size))
    }

    pub(in crate::session::tests) fn has_card_of(&mut self, part: &str) -> bool {
        self.find_sized(part, |size| size == 17.0).is_some()
    }
}

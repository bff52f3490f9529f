//! The dialog that asks for a text. Egui's `TextEdit` does the editing, with its caret, selection,
//! clipboard and IME, and the on-screen keyboard types into it.

use egui::{
    Event, Frame, Id, Margin, Modifiers, TextBuffer, TextEdit, Ui,
    text::{CCursorRange, LayoutJob},
    text_edit::TextEditState,
};
use hullsong_sound::Sound;

use super::{
    Dialog, Prompt, UiExt,
    keyboard::{Key, Keyboard},
    layout::scroll_area,
};
use crate::{
    input::{Action, Device, Press},
    stack::{Context, Screen},
    theme,
};

const PAD_PROMPTS: &[Prompt] = &[
    ("Type", &[Action::Choose]),
    ("Delete", &[Action::Erase]),
    ("Shift", &[Action::Panel]),
    ("Caret", &[Action::Previous, Action::Next]),
    ("Done", &[Action::Pause]),
    ("Cancel", &[Action::Back]),
];
const KEY_PROMPTS: &[Prompt] =
    &[("Done", &[Action::ConfirmText]), ("Cancel", &[Action::CancelText])];
/// What the pad does, in order of priority. Start is bound to both `Pause` and `Back`.
const PAD_ACTIONS: &[Action] = {
    use Action::*;
    &[MenuUp, MenuDown, MenuLeft, MenuRight, Choose, Erase, Panel, Previous, Next, Pause, Back]
};

/// What is asked for, which decides the size of the field and its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextKind {
    Name,
    Prose,
    Number,
}

impl TextKind {
    fn max_characters(self) -> usize {
        match self {
            Self::Name | Self::Number => 48,
            Self::Prose => 240,
        }
    }
}

type OnDone = Box<dyn FnMut(&str, &mut Context) -> Result<(), String>>;

/// A dialog with one text field.
pub(crate) struct TextDialog {
    title: String,
    subtitle: String,
    kind: TextKind,
    text: String,
    keyboard: Keyboard,
    /// Whether a mouse user has asked for the on-screen keyboard, which a pad user always sees.
    is_keyboard_requested: bool,
    /// What the on-screen keyboard has typed since the field was last shown.
    typed: Vec<Event>,
    has_been_shown: bool,
    /// Confirming waits for the next `show`, because egui may still hold keys typed before it.
    is_confirmed: bool,
    on_done: OnDone,
}

impl TextDialog {
    /// The `initial` text starts out selected. `on_done` gets the trimmed answer, and can keep the
    /// dialog open by returning what is wrong with it.
    pub(crate) fn new(
        title: impl Into<String>,
        subtitle: impl Into<String>,
        kind: TextKind,
        initial: impl Into<String>,
        on_done: impl FnMut(&str, &mut Context) -> Result<(), String> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            subtitle: subtitle.into(),
            kind,
            text: initial.into(),
            keyboard: Keyboard::new(kind != TextKind::Number),
            is_keyboard_requested: false,
            typed: Vec::new(),
            has_been_shown: false,
            is_confirmed: false,
            on_done: Box::new(on_done),
        }
    }

    fn press_key(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Character(character) => self.typed.push(Event::Text(character.into())),
            Key::Space => self.typed.push(Event::Text(" ".into())),
            Key::Delete => self.tap_editing_key(egui::Key::Backspace),
            Key::Cancel => cx.close(),
            Key::Done => self.is_confirmed = true,
            Key::Shift => {}
        }
        self.keyboard.is_shifted = key == Key::Shift && !self.keyboard.is_shifted;
    }

    fn tap_editing_key(&mut self, key: egui::Key) {
        let modifiers = Modifiers::NONE;
        self.typed.push(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
    }

    fn show_field(&mut self, ui: &mut Ui) {
        let id = Id::unique("text field");
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.input_mut(|input| input.events.append(&mut self.typed));
        if !std::mem::replace(&mut self.has_been_shown, true) {
            let mut state = TextEditState::default();
            state.cursor.set_char_range(Some(CCursorRange::select_all_str(&self.text)));
            state.store(ui.ctx(), id);
        }
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let format = theme::BODY.in_colour(theme::BRIGHT).format();
            let mut job = LayoutJob::single_section(text.as_str().into(), format);
            job.wrap.max_width = width;
            job.keep_trailing_whitespace = true;
            ui.painter().layout_job(job)
        };
        let frame = Frame::new().fill(theme::NIGHT).stroke((1.0, theme::ACCENT)).corner_radius(3);
        // The field is multiline only so that it wraps.
        let field = TextEdit::multiline(&mut self.text)
            .id(id)
            .return_key(None)
            .font(egui::FontId::proportional(theme::BODY.size))
            .layouter(&mut layouter)
            .frame(frame.inner_margin(Margin::symmetric(12, 8)))
            .char_limit(self.kind.max_characters())
            .desired_width(f32::INFINITY)
            .desired_rows(if self.kind == TextKind::Prose { 4 } else { 1 });
        if ui.add(field).changed() {
            self.text = self.text.replace(char::is_control, " ");
        }
    }
}

impl Screen for TextDialog {
    fn name(&self) -> String {
        "Typing".into()
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        // Any other key of the keyboard is for the text, and egui has it.
        let pad_action = cx.action(press, PAD_ACTIONS).filter(|_| cx.input.device() == Device::Pad);
        let action = cx.action(press, &[Action::ConfirmText, Action::CancelText]).or(pad_action);
        let Some(action) = action else { return };
        match action {
            Action::ConfirmText | Action::Pause => return self.is_confirmed = true,
            Action::CancelText | Action::Back => cx.close(),
            Action::Choose => self.press_key(self.keyboard.selected_key(), cx),
            Action::Erase => self.press_key(Key::Delete, cx),
            Action::Panel => self.press_key(Key::Shift, cx),
            Action::Previous => self.tap_editing_key(egui::Key::ArrowLeft),
            Action::Next => self.tap_editing_key(egui::Key::ArrowRight),
            direction => self.keyboard.navigate(direction),
        }
        cx.play(Sound::MenuMove);
    }

    fn wants_text(&self) -> bool {
        true
    }

    fn repeats_sideways(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let has_pad = cx.input.device() == Device::Pad;
        let has_keyboard = has_pad || self.is_keyboard_requested;
        let key_height = if ui.is_compact() { 27.0 } else { 42.0 };
        let title = self.title.clone();
        let subtitle = self.subtitle.clone();
        let dialog = Dialog::new(&title).subtitle(&subtitle).width(520.0);
        dialog.prompts(if has_pad { PAD_PROMPTS } else { KEY_PROMPTS }).show(ui, cx, |ui, cx| {
            let below = 8.0 + if has_keyboard { 5.0 * key_height } else { 20.0 };
            let area = scroll_area("text field").max_height(ui.available_height() - below);
            area.show(ui, |ui| self.show_field(ui));
            ui.add_space(8.0);
            if !has_keyboard {
                let link =
                    ui.text("Show keys on the screen", theme::LABEL.in_colour(theme::ACCENT));
                self.is_keyboard_requested = link.interact(egui::Sense::CLICK).clicked();
            } else if self.keyboard.show(ui, key_height) {
                self.is_keyboard_requested = true;
                cx.play(Sound::MenuMove);
                self.press_key(self.keyboard.selected_key(), cx);
            }
        });

        if std::mem::take(&mut self.is_confirmed) {
            let text = self.text.trim();
            match cx.close_if_ok(|cx| (self.on_done)(text, cx)) {
                Ok(()) => cx.play(Sound::MenuChoose),
                Err(reason) => cx.refuse(reason),
            }
        }
    }
}

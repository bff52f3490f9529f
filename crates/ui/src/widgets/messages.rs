//! The one place for what the game tells the player in passing: a line of text and a banner.

use std::collections::VecDeque;

use egui::{Align, Align2, Color32, Painter, Rect, Ui, vec2};

use super::{PainterExt, UiExt};
use crate::theme;

const MESSAGE_S: f32 = 4.5;
/// A long message stays this much longer for each of its bytes.
const READING_S_PER_BYTE: f32 = 0.03;
const BANNER_S: f32 = 3.5;
const FADE_S: f32 = 0.5;
/// A message that has this many bytes has nothing more appended to it.
const MAX_JOINED_LENGTH: usize = 200;
const MAX_WIDTH: f32 = 600.0;
const PADDING: egui::Vec2 = vec2(10.0, 4.0);
const GOOD_NEWS: Color32 = theme::GOLD;
const WARNING: Color32 = theme::ORANGE;

struct Message {
    text: String,
    colour: Color32,
    age_s: f32,
    lifetime_s: f32,
}

impl Message {
    fn new(text: String, colour: Color32, lifetime_s: f32) -> Self {
        Self { text, colour, age_s: 0.0, lifetime_s }
    }

    /// A painter that fades the message out at the end of its life.
    fn painter(&self, ui: &Ui) -> Painter {
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(((self.lifetime_s - self.age_s) / FADE_S).min(1.0));
        painter
    }
}

/// The message and the banner that are showing, and the good news that waits.
#[derive(Default)]
pub(crate) struct Messages {
    current: Option<Message>,
    queued: VecDeque<String>,
    banner: Option<Message>,
}

impl Messages {
    /// Whether no message is showing.
    pub(crate) fn is_empty(&self) -> bool {
        self.current.is_none()
    }

    /// Shows a message in place of the present one.
    pub(crate) fn post(&mut self, text: impl Into<String>, colour: Color32) {
        let text = text.into();
        let reading_s = READING_S_PER_BYTE * text.len().min(1000) as f32;
        self.current = Some(Message::new(text, colour, MESSAGE_S + reading_s));
    }

    pub(crate) fn info(&mut self, text: impl Into<String>) {
        self.post(text, theme::BRIGHT);
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.post(text, WARNING);
    }

    /// Adds a sentence to a message of the same frame, so that both are read, or else posts it.
    pub(crate) fn append(&mut self, text: impl Into<String>) {
        let text = text.into();
        match self.current.as_ref().filter(|current| current.age_s == 0.0) {
            Some(fresh) if fresh.text.contains(&text) => {}
            Some(fresh) if fresh.text.len() < MAX_JOINED_LENGTH => {
                self.info(format!("{} {text}", fresh.text));
            }
            _ => self.info(text),
        }
    }

    /// Queues good news, which waits its turn because one kill can bring several pieces of it.
    pub(crate) fn queue(&mut self, text: impl Into<String>) {
        self.queued.push_back(text.into());
    }

    /// Queues good news ahead of any that is waiting.
    pub(crate) fn queue_first(&mut self, text: impl Into<String>) {
        self.queued.push_front(text.into());
    }

    /// Shows a few words in large letters, over the fight.
    pub(crate) fn announce(&mut self, text: impl Into<String>) {
        self.banner = Some(Message::new(text.into(), theme::BRIGHT, BANNER_S));
    }

    /// Removes the present message, unless it is good news.
    pub(crate) fn dismiss(&mut self) {
        self.current.take_if(|message| message.colour != GOOD_NEWS);
    }

    /// Takes a `text` out of the present message, because the screen shows it already.
    pub(crate) fn omit(&mut self, text: &str) {
        self.current.take_if(|message| {
            message.text = message.text.replacen(text, "", 1).trim().into();
            message.text.is_empty()
        });
    }

    /// Removes the present message, if it is a warning.
    pub(crate) fn dismiss_warning(&mut self) {
        self.current.take_if(|message| message.colour == WARNING);
    }

    pub(crate) fn update(&mut self, seconds: f32) {
        for slot in [&mut self.current, &mut self.banner] {
            slot.take_if(|message| {
                message.age_s += seconds;
                message.age_s > message.lifetime_s
            });
        }
        if self.current.is_none()
            && let Some(text) = self.queued.pop_front()
        {
            self.post(text, GOOD_NEWS);
        }
    }

    /// Adds the present message to `ui`, centred.
    pub(crate) fn show(&self, ui: &mut Ui) {
        self.show_aligned(ui, Align::Center);
    }

    /// Adds the present message to `ui`. A covered screen leaves that to the screen on top.
    pub(crate) fn show_aligned(&self, ui: &mut Ui, align: Align) {
        let Some(message) = self.current.as_ref().filter(|_| ui.is_enabled()) else { return };
        let painter = message.painter(ui);
        let width = ui.available_width().max(0.0);
        let text_width = (width - 2.0 * PADDING.x).min(MAX_WIDTH);
        let galley = painter.layout_wrapped(&message.text, theme::BODY, text_width, 6);
        let size = galley.size() + 2.0 * PADDING;
        let (_, line) = ui.allocate_space(vec2(width, size.y + 4.0));
        let rect = Align2([align, Align::Min]).align_size_within_rect(size, line);
        painter.rect_filled(rect, 6, theme::NIGHT.gamma_multiply(0.9));
        painter.galley(rect.min + PADDING, galley, message.colour);
    }

    /// Adds the banner to `ui`, if there is one, and returns its rectangle.
    pub(crate) fn show_banner(&self, ui: &mut Ui) -> Rect {
        let Some(banner) = &self.banner else { return Rect::NOTHING };
        let colour = banner.colour.gamma_multiply(banner.painter(ui).opacity());
        ui.text(&banner.text, theme::BANNER.in_colour(colour)).rect
    }
}

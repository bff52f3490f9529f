//! The one place for what the game tells the player in passing: a line of text and a banner.

use std::collections::VecDeque;

use egui::{Align, Align2, Color32, Rect, Ui, vec2};

use super::{MessageLog, PainterExt, UiExt};
use crate::theme;

const MESSAGE_S: f32 = 4.5;
/// A message has been read after this long, and makes way for one that waits.
const GLANCE_S: f32 = 2.0;
/// A long message stays this much longer for each of its bytes.
const READING_S_PER_BYTE: f32 = 0.03;
const BANNER_S: f32 = 3.5;
const FADE_S: f32 = 0.5;
/// A message that has this many bytes has nothing more appended to it.
const MAX_JOINED_LENGTH: usize = 200;
/// With more messages than this waiting, good news apart, the oldest is left to the log.
const MAX_WAITING: usize = 3;
const MAX_WIDTH: f32 = 600.0;
const MAX_ROWS: usize = 8;
const PADDING: egui::Vec2 = vec2(10.0, 4.0);
const GOOD_NEWS: Color32 = theme::GOLD;
const WARNING: Color32 = theme::ORANGE;

/// Where the player is as a message comes, which decides whether it waits and whether it is logged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Venue {
    /// At the helm. Messages wait their turn, and are logged.
    Flight,
    /// In a screen over a flight. A message answers a press, so it shows at once. It is logged.
    OverFlight,
    /// In the workshop or the menus. Messages show at once, and are not logged.
    #[default]
    Elsewhere,
}

struct Message {
    text: String,
    colour: Color32,
    /// How long it has been in sight.
    age_s: f32,
    /// Whether it came in this frame.
    is_fresh: bool,
}

impl Message {
    fn reading_s(&self) -> f32 {
        READING_S_PER_BYTE * self.text.len().min(1000) as f32
    }

    fn is_read(&self) -> bool {
        self.age_s > GLANCE_S + self.reading_s()
    }

    fn left_s(&self) -> f32 {
        MESSAGE_S + self.reading_s() - self.age_s
    }

    fn is_good_news(&self) -> bool {
        self.colour == GOOD_NEWS
    }
}

/// The message and the banner that are showing, the messages that wait, and the log of them all.
#[derive(Default)]
pub(crate) struct Messages {
    pub(crate) venue: Venue,
    pub(crate) log: MessageLog,
    current: Option<Message>,
    waiting: VecDeque<Message>,
    /// The banner's text, and how much longer it stays.
    banner: Option<(String, f32)>,
    is_held: bool,
}

impl Messages {
    /// Whether no message is showing.
    pub(crate) fn is_empty(&self) -> bool {
        self.current.is_none()
    }

    /// Shows a message at once. In flight, the one that it interrupts comes back if it is unread.
    pub(crate) fn post(&mut self, text: impl Into<String>, colour: Color32) {
        let message = self.logged(text.into(), colour);
        let comes_back =
            |old: &Message| !old.is_read() && old.colour != WARNING && old.text != message.text;
        if let Some(old) =
            self.current.take_if(|old| self.venue == Venue::Flight && comes_back(old))
        {
            self.waiting.push_front(old);
        }
        self.current = Some(message);
    }

    /// Shows a plain message. In flight it waits until the present one is read, but goes ahead of good news.
    pub(crate) fn info(&mut self, text: impl Into<String>) {
        let text = text.into();
        let is_busy = self.current.as_ref().is_some_and(|shown| shown.text != text);
        if self.venue != Venue::Flight || !is_busy {
            return self.post(text, theme::BRIGHT);
        }
        self.waiting.retain(|waiting| waiting.text != text);
        let message = self.logged(text, theme::BRIGHT);
        let ahead = self.waiting.iter().take_while(|waiting| !waiting.is_good_news()).count();
        self.waiting.insert(ahead, message);
        if ahead >= MAX_WAITING {
            self.waiting.pop_front();
        }
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.post(text, WARNING);
    }

    /// Adds a sentence to a message of the same frame, so that both are read, or else shows it by itself.
    pub(crate) fn append(&mut self, text: impl Into<String>) {
        let text = text.into();
        let mut all = self.waiting.iter_mut().rev().chain(&mut self.current);
        match all.find(|message| message.is_fresh && !message.is_good_news()) {
            Some(fresh) if fresh.text.contains(&text) => {}
            Some(fresh) if fresh.text.len() < MAX_JOINED_LENGTH => {
                let joined = format!("{} {text}", fresh.text);
                self.log.amend(&fresh.text, &joined);
                fresh.text = joined;
            }
            _ => self.info(text),
        }
    }

    /// Queues good news, which waits its turn because one kill can bring several pieces of it.
    pub(crate) fn queue(&mut self, text: impl Into<String>) {
        let message = self.logged(text.into(), GOOD_NEWS);
        self.waiting.push_back(message);
    }

    /// Queues good news ahead of any that is waiting.
    pub(crate) fn queue_first(&mut self, text: impl Into<String>) {
        let message = self.logged(text.into(), GOOD_NEWS);
        self.waiting.push_front(message);
    }

    /// Drops the message that is showing and all that wait. The log keeps them.
    pub(crate) fn clear(&mut self) {
        self.current = None;
        self.waiting.clear();
    }

    fn logged(&mut self, text: String, colour: Color32) -> Message {
        if self.venue != Venue::Elsewhere {
            self.log.record(&text);
        }
        Message { text, colour, age_s: 0.0, is_fresh: true }
    }

    /// Shows a few words in large letters, over the fight.
    pub(crate) fn announce(&mut self, text: impl Into<String>) {
        self.banner = Some((text.into(), BANNER_S));
    }

    /// Removes the present message and those that wait, unless they are good news.
    pub(crate) fn dismiss(&mut self) {
        self.current.take_if(|message| !message.is_good_news());
        self.waiting.retain(Message::is_good_news);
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

    /// Stops the present message's time for the next update, because it cannot be read now.
    pub(crate) fn hold(&mut self) {
        self.is_held = true;
    }

    pub(crate) fn update(&mut self, seconds: f32) {
        self.log.advance(seconds);
        self.banner.take_if(|(_, left_s)| {
            *left_s -= seconds;
            *left_s < 0.0
        });
        let shown_s = if std::mem::take(&mut self.is_held) { 0.0 } else { seconds };
        self.current.take_if(|message| {
            message.age_s += shown_s;
            message.left_s() < 0.0 || message.is_read() && !self.waiting.is_empty()
        });
        if self.current.is_none() {
            self.current = self.waiting.pop_front();
        }
        for message in self.waiting.iter_mut().chain(&mut self.current) {
            message.is_fresh = false;
        }
    }

    /// Adds the present message to `ui`, centred.
    pub(crate) fn show(&self, ui: &mut Ui) {
        self.show_aligned(ui, Align::Center);
    }

    /// Adds the present message to `ui`, and returns its rectangle. A covered screen leaves that to
    /// the screen on top.
    pub(crate) fn show_aligned(&self, ui: &mut Ui, align: Align) -> Rect {
        let Some(message) = self.current.as_ref().filter(|_| ui.is_enabled()) else {
            return Rect::NOTHING;
        };
        let mut painter = ui.painter().clone();
        painter.multiply_opacity((message.left_s() / FADE_S).min(1.0));
        let width = ui.available_width().max(0.0);
        let text_width = (width - 2.0 * PADDING.x).min(MAX_WIDTH);
        let galley = painter.layout_wrapped(&message.text, theme::BODY, text_width, MAX_ROWS);
        let size = galley.size() + 2.0 * PADDING;
        let (_, line) = ui.allocate_space(vec2(width, size.y + 4.0));
        let rect = Align2([align, Align::Min]).align_size_within_rect(size, line);
        painter.rect_filled(rect, 6, theme::NIGHT.gamma_multiply(0.9));
        painter.galley(rect.min + PADDING, galley, message.colour);
        rect
    }

    /// Adds the banner to `ui`, if there is one, and returns its rectangle.
    pub(crate) fn show_banner(&self, ui: &mut Ui) -> Rect {
        let Some((text, left_s)) = &self.banner else { return Rect::NOTHING };
        let colour = theme::BRIGHT.gamma_multiply((left_s / FADE_S).min(1.0));
        ui.text(text, theme::BANNER.in_colour(colour)).rect
    }
}

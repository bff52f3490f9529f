//! The messages of the current game, kept to be read later.

use std::collections::VecDeque;

const MAX_ENTRIES: usize = 60;

pub(crate) struct LoggedMessage {
    pub(crate) text: String,
    pub(crate) age_s: f32,
}

/// The latest messages, the newest first. One that comes again is listed only once.
#[derive(Default)]
pub(crate) struct MessageLog(VecDeque<LoggedMessage>);

impl MessageLog {
    pub(crate) fn record(&mut self, text: &str) {
        self.0.retain(|entry| entry.text != text);
        self.0.push_front(LoggedMessage { text: text.into(), age_s: 0.0 });
        self.0.truncate(MAX_ENTRIES);
    }

    /// Records a `text`, unless some entry holds it already.
    pub(crate) fn record_once(&mut self, text: &str) {
        if !self.0.iter().any(|entry| entry.text.contains(text)) {
            self.record(text);
        }
    }

    /// Rewords the entry that has the `old` text, if there is one.
    pub(crate) fn amend(&mut self, old: &str, new: &str) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.text == old) {
            entry.text = new.into();
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        for entry in &mut self.0 {
            entry.age_s += seconds;
        }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &LoggedMessage> {
        self.0.iter()
    }
}

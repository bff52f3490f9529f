//! The page that lists the game's latest messages.

use crate::prelude::*;

pub(crate) struct MessageLogPage;

impl PageSource for MessageLogPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let rows = Vec::from_iter(cx.messages.log.entries().map(|entry| {
            Row::new(&entry.text, ScreenAction::Nothing).value(ago(entry.age_s), theme::DIM)
        }));
        let subtitle = if rows.is_empty() { "There are none yet." } else { "The newest is first." };
        Some(Page::new("Messages", subtitle).rows(rows))
    }
}

fn ago(age_s: f32) -> String {
    match (age_s / 60.0) as u32 {
        0 => "Just now".into(),
        minutes => format!("{minutes} min ago"),
    }
}

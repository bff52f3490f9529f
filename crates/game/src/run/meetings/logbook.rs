//! What the run has come upon. Only the first of each thing scores.

use hullsong_galaxy::Square;
use serde::{Deserialize, Serialize};

use crate::run::{RunView, Turn};

/// What an entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Topic {
    People,
    Event,
    World,
    Item,
}

/// One line of the logbook.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// What it is about.
    pub topic: Topic,
    /// Its name.
    pub title: String,
    /// The last that is known of it.
    pub line: String,
    /// Where it was first met.
    pub at: Square,
    /// What it added to the score.
    pub points: u64,
    /// The player's own.
    pub note: String,
}

impl<'a> RunView<'a> {
    /// From the oldest on.
    pub fn logbook(self) -> &'a [Entry] {
        &self.run.meetings.log
    }
}

impl Turn<'_> {
    pub(super) fn log(&mut self, topic: Topic, title: &str, line: &str) {
        let log = &mut self.run.meetings.log;
        match log.iter_mut().find(|it| it.topic == topic && it.title == title) {
            Some(entry) => line.clone_into(&mut entry.line),
            None => {
                let points = [300, 200, 40, 50][topic as usize];
                log.push(Entry {
                    topic,
                    title: title.into(),
                    line: line.into(),
                    at: self.run.here.at,
                    points,
                    note: String::new(),
                });
                self.run.record.award(points, 1);
            }
        }
    }

    pub(in crate::run) fn annotate(&mut self, entry: usize, note: String) {
        self.run.meetings.log.get_mut(entry).into_iter().for_each(|it| it.note.clone_from(&note));
    }
}

//! The record of what the run has come upon. Only the first sight of each thing scores.

use hullsong_economy::checked;
use hullsong_encounter::{Message, Narrator};
use hullsong_galaxy::Square;
use serde::{Deserialize, Serialize};

/// The sections of the logbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LogTopic {
    /// The peoples that have been met.
    People,
    /// The encounters that are not with a people.
    Event,
    /// The worlds that the lander has been to.
    World,
    /// The items that have been identified.
    Item,
}

/// What an entry of the logbook is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LogSubject {
    /// The people at this index.
    People(usize),
    /// The encounter with this id.
    Event(String),
    /// A planet or a moon.
    World {
        /// The world's system.
        system: Square,
        /// The world's index among the system's bodies.
        body: usize,
        /// How fit the world is for a colony, from 0 to 1.
        #[serde(deserialize_with = "checked::quantity")]
        habitability: f32,
    },
    /// The item with this id.
    Item(String),
    /// Something that a save of format 1 names only by this title. The entry's message describes it.
    Titled(LogTopic, String),
}

impl LogSubject {
    /// The section of the logbook that the subject belongs in.
    pub fn topic(&self) -> LogTopic {
        match self {
            Self::People(_) => LogTopic::People,
            Self::Event(_) => LogTopic::Event,
            Self::World { .. } => LogTopic::World,
            Self::Item(_) => LogTopic::Item,
            &Self::Titled(topic, _) => topic,
        }
    }

    /// The subject's name. One whose mod has been removed is named by its id.
    fn title(&self, narrator: Narrator) -> String {
        let Narrator { catalogue, galaxy, peoples } = narrator;
        match self {
            &Self::People(index) => {
                format!("The {}", peoples.get(index).map_or("strangers", |people| &people.name))
            }
            Self::Event(id) => catalogue.encounter(id).map_or(id, |event| &event.title).clone(),
            &Self::World { system, body, .. } => {
                let bodies = galaxy.system(system);
                let designation = (body < bodies.bodies().len()).then(|| bodies.designation(body));
                format!("{} {}", galaxy.name(system), designation.unwrap_or_default())
            }
            Self::Item(id) => catalogue.item(id).map_or(id, |item| &item.name).clone(),
            Self::Titled(_, title) => title.clone(),
        }
    }
}

/// One entry of the logbook.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogEntry {
    /// What the entry is about.
    pub subject: LogSubject,
    /// The last thing that an event said. It is empty where the subject says all that is known.
    pub message: Message,
    /// Where the subject was first met.
    pub square: Square,
    /// What the entry added to the score.
    pub points: u64,
    /// The player's own note.
    pub note: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Logbook(Vec<LogEntry>);

impl Logbook {
    pub(in crate::run) fn view<'a>(&'a self, narrator: Narrator<'a>) -> LogbookView<'a> {
        LogbookView { entries: &self.0, narrator }
    }

    /// Adds or updates the entry for a `subject` that is met in `square`. Returns the points that it
    /// scores.
    pub(in crate::run) fn record(
        &mut self,
        subject: LogSubject,
        message: Message,
        square: Square,
        narrator: Narrator,
    ) -> u64 {
        let titled = LogSubject::Titled(subject.topic(), subject.title(narrator));
        if let Some(entry) =
            self.0.iter_mut().find(|entry| entry.subject == subject || entry.subject == titled)
        {
            entry.subject = subject;
            entry.message = message;
            return 0;
        }
        let points = match subject.topic() {
            LogTopic::People => 300,
            LogTopic::Event => 200,
            LogTopic::World => 40,
            LogTopic::Item => 50,
        };
        self.0.push(LogEntry { subject, message, square, points, note: String::new() });
        points
    }

    pub(in crate::run) fn set_note(&mut self, index: usize, note: String) {
        if let Some(entry) = self.0.get_mut(index) {
            entry.note = note;
        }
    }
}

/// A read-only view of the logbook.
#[derive(Clone, Copy)]
pub struct LogbookView<'a> {
    entries: &'a [LogEntry],
    narrator: Narrator<'a>,
}

impl<'a> LogbookView<'a> {
    /// The entries, from the oldest on.
    pub fn entries(self) -> &'a [LogEntry] {
        self.entries
    }

    /// The name of an `entry`'s subject.
    pub fn title_of(self, entry: &LogEntry) -> String {
        entry.subject.title(self.narrator)
    }
}

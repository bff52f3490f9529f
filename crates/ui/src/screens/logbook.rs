//! The logbook: the score, everything that the run has met, and the player's notes.

use hullsong_game::{LogEntry, LogSubject, LogTopic, StandingOrder};

use crate::prelude::*;

pub(crate) fn contents(run: RunView) -> Page {
    let entries = run.logbook().entries().iter();
    let topics =
        [LogTopic::People, LogTopic::Event, LogTopic::World, LogTopic::Item].map(|topic| {
            let entries = entries.clone().filter(|entry| entry.subject.topic() == topic);
            Row::new(topic_title(topic), Route::LogEntries(topic))
                .detail(entries.clone().count().to_string())
                .value(grouped(entries.map(|entry| entry.points).sum()), theme::GOLD)
        });
    let stats = run.stats();
    let logged_points = entries.map(|entry| entry.points).sum();
    let explored = Row::new("Explored and fought", Route::ExploredSystems)
        .detail(join_facts([
            counted(run.map().visited().count(), "system"),
            counted(stats.kills() as usize, "kill"),
            format!("tier {}", stats.tier()),
        ]))
        .value(grouped(stats.score().saturating_sub(logged_points)), theme::GOLD);
    let notes =
        Row::new("Notes and markers", Route::Notes).detail(note_rows(run).count().to_string());
    let current = run.encounters().standing_order();
    let next = Order::SetStandingOrder(cycle(StandingOrder::ALL, current, 1));
    let standing_order = Row::new("Standing order", next).detail(current.title()).about(
        "What the ship does on meeting something between the stars. It always stops at a \
             marker that it passes again.",
    );
    let mut page = Page::new("Logbook", "What is new scores. What is repeated hardly does.");
    page.corner = format!("Score {}", grouped(stats.score()));
    page.rows(topics).rows([explored]).section("YOURS", [notes, standing_order])
}

/// The logbook's entries on one topic.
pub(crate) fn entries(topic: LogTopic, run: RunView) -> Page {
    let rows = entry_rows(run, |entry| entry.subject.topic() == topic);
    Page::new(topic_title(topic), "Choose an entry to write a note on it.").rows(rows)
}

/// The player's notes, in the logbook and on the map, and the map's markers.
pub(crate) fn notes(run: RunView) -> Page {
    let subtitle = "Notes are written on the map, or on any entry of the logbook.";
    Page::new("Notes", subtitle).rows(note_rows(run))
}

pub(crate) fn explored_systems(run: RunView) -> Page {
    let map = run.map();
    let mut systems: Vec<_> =
        map.seen().chain(map.visited()).filter(|&at| map.is_explored(at)).collect();
    systems.sort_by_key(|&at| (run.galaxy().tier(at), at));
    systems.dedup();
    let rows = systems.into_iter().map(|at| {
        Row::new(run.galaxy().name(at), Route::ShowOnMap(at)).detail(system_summary(at, run))
    });
    Page::new("Explored", "Choose a system to see it on the map.").rows(rows)
}

fn topic_title(topic: LogTopic) -> &'static str {
    match topic {
        LogTopic::People => "Peoples",
        LogTopic::Event => "Encounters",
        LogTopic::World => "Worlds",
        LogTopic::Item => "Items",
    }
}

fn note_rows(run: RunView) -> impl Iterator<Item = Row> {
    let notes = run.map().notes().map(move |(at, note)| {
        let row = Row::new(run.galaxy().name(at), Route::ShowOnMap(at));
        row.detail(note).about(note).on_erase("Rub out", Order::SetMapNote(at, String::new()))
    });
    let markers = run.encounters().markers().map(|(at, encounter)| {
        Row::new(&encounter.title, Route::ShowOnMap(at)).detail(format!("Marked at {at}"))
    });
    entry_rows(run, |entry| !entry.note.is_empty()).chain(notes).chain(markers)
}

/// A row for each entry that `is_wanted`, the newest first.
fn entry_rows(run: RunView, is_wanted: impl Fn(&LogEntry) -> bool) -> impl Iterator<Item = Row> {
    let entries = run.logbook().entries().iter().enumerate().rev();
    entries.filter(move |(_, entry)| is_wanted(entry)).map(move |(index, entry)| {
        let write = move |note| Order::SetLogNote(index, note);
        let edit = ScreenAction::edit_note("It stands in the logbook.", &entry.note, write);
        let row = Row::new(run.logbook().title_of(entry), edit)
            .about(describe(entry, run).unwrap_or_default());
        if entry.note.is_empty() {
            row.detail(standing_with_people(entry, run).unwrap_or(run.galaxy().name(entry.square)))
        } else {
            row.detail(format!("“{}”", entry.note)).on_erase("Rub out", write(String::new()))
        }
    })
}

/// The last that is known of an entry's subject.
fn describe(entry: &LogEntry, run: RunView) -> Option<String> {
    Some(match &entry.subject {
        LogSubject::People(index) => {
            let people = run.peoples().all().get(*index)?;
            format!("{}. {}", people.attitude.title(), tastes(people))
        }
        LogSubject::World { habitability, .. } => {
            format!("Landed. It is {:.0}% fit for a colony.", 100.0 * habitability)
        }
        LogSubject::Item(id) => run.content().encounter_catalogue().item(id)?.text.clone(),
        LogSubject::Event(_) | LogSubject::Titled(..) => run.narrator().words(&entry.message),
    })
}

/// For an entry on a people, how they regard the player and where their ships are.
fn standing_with_people(entry: &LogEntry, run: RunView) -> Option<String> {
    let LogSubject::People(index) = entry.subject else { return None };
    let relation = run.peoples().relation(index)?;
    Some(format!("{} · ships at {}", relation.title(), run.galaxy().name(relation.convoy)))
}

//! The logbook: the score, all that has been met, and every note.

use hullsong_game::{Entry, Order, RunView, Topic, Watch};

use super::{Board, Deed, Page, Row, section};
use crate::{
    lists::cycled,
    theme,
    voyage::Question,
    words::{counted, grouped, in_a_row},
};

const TOPICS: [(Topic, &str); 4] = [
    (Topic::People, "Peoples"),
    (Topic::Event, "Encounters"),
    (Topic::World, "Worlds"),
    (Topic::Item, "Items"),
];

pub(super) fn contents(run: RunView) -> Board {
    let points = |it: u64| (grouped(it), theme::GOLD);
    let topics = TOPICS.map(|(topic, title)| {
        let entries = run.logbook().iter().filter(|it| it.topic == topic);
        Row {
            detail: entries.clone().count().to_string(),
            figure: points(entries.map(|it| it.points).sum()),
            ..Row::new(title, Deed::Open(Page::Log(Some(topic))))
        }
    });
    let (record, logged) = (run.record(), run.logbook().iter().map(|it| it.points).sum());
    let explored = Row {
        detail: in_a_row([
            counted(run.visited().count(), "system"),
            counted(record.kills() as usize, "kill"),
            format!("tier {}", record.tier()),
        ]),
        figure: points(record.score().saturating_sub(logged)),
        ..Row::new("Explored and fought", Deed::Open(Page::Explored))
    };
    let notes = run.notes().count()
        + run.logbook().iter().filter(|it| !it.note.is_empty()).count()
        + run.markers().count();
    let notes = Row {
        detail: notes.to_string(),
        ..Row::new("Notes and markers", Deed::Open(Page::Log(None)))
    };
    let watch = Row {
        detail: run.watch().title().into(),
        about: "What the ship does on meeting something between the stars. It always stops at a \
                marker that it passes again."
            .into(),
        ..Row::new(
            "Standing order",
            Deed::Order(Order::Watch(cycled(Watch::ALL, run.watch() as usize, 1))),
        )
    };
    Board {
        title: "LOGBOOK".into(),
        line: "What is new scores. What is repeated hardly does.".into(),
        purse: format!("Score {}", grouped(record.score())),
        rows: topics
            .into_iter()
            .chain([explored])
            .chain(section("YOURS", [notes, watch]))
            .collect(),
        ..Board::default()
    }
}

/// The entries of a `topic`, or with none all that the player has written on.
pub(super) fn entries(topic: Option<Topic>, run: RunView) -> Board {
    let row = |(index, it): (usize, &Entry)| {
        let people = run.known_peoples().find(|people| {
            it.topic == Topic::People && it.title == format!("The {}", people.1.name)
        });
        let standing = people
            .and_then(|it| run.relation(it.0))
            .map(|it| format!("{} · ships at {}", it.title(), run.galaxy().name(it.convoy)));
        Row {
            detail: if it.note.is_empty() {
                standing.unwrap_or_else(|| run.galaxy().name(it.at))
            } else {
                format!("“{}”", it.note)
            },
            about: it.line.clone(),
            removal: (!it.note.is_empty())
                .then_some(("Rub out", Deed::Order(Order::Annotate(index, String::new())))),
            ..Row::new(&it.title, Deed::AskOverTheMap(Question::Remark(index)))
        }
    };
    let entries = run
        .logbook()
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, it)| topic.map_or(!it.note.is_empty(), |topic| it.topic == topic));
    let markers = run.markers().map(|(at, it)| Row {
        detail: format!("Marked at {at}"),
        ..Row::new(&it.title, Deed::Show(at))
    });
    let on_the_map =
        super::charting::notes(run).rows.into_iter().chain(markers).filter(|_| topic.is_none());
    Board {
        title: TOPICS
            .iter()
            .find(|it| Some(it.0) == topic)
            .map_or("NOTES".into(), |it| it.1.to_uppercase()),
        line: topic
            .map_or(
                "Notes are written on the map, or on any entry of the logbook.",
                |_| "Choose an entry to write a note on it.",
            )
            .into(),
        rows: entries.map(row).chain(on_the_map).collect(),
        ..Board::default()
    }
}

pub(super) fn explored(run: RunView) -> Board {
    let mut systems: Vec<_> =
        run.seen().chain(run.visited()).filter(|&it| run.is_explored(it)).collect();
    systems.sort_by_key(|&it| (run.galaxy().tier(it), it));
    systems.dedup();
    let rows = systems.into_iter().map(|at| Row {
        detail: super::danger(at, run),
        ..Row::new(run.galaxy().name(at), Deed::Show(at))
    });
    Board {
        title: "EXPLORED".into(),
        line: "Choose a system to see it on the map.".into(),
        rows: rows.collect(),
        ..Board::default()
    }
}

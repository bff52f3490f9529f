//! The boards of portals and of the map.

use hullsong_economy::Resource;
use hullsong_galaxy::{Bridge, BridgeKind, CENTRE, Square};
use hullsong_game::{Order, RunView, View};

use super::{Board, Deed, Page, Row};
use crate::{
    theme,
    voyage::Question,
    words::{counted, in_a_row},
};

/// What the player knows to wait in a system.
pub(crate) fn danger(square: Square, run: RunView) -> String {
    let some = |count, noun| if count > 0 { counted(count, noun) } else { String::new() };
    let enemies = run.outlook(square).map_or(Vec::new(), |it| match it.enemies {
        0 => vec!["no enemies".into()],
        _ => vec![
            some(it.wardens, "Warden"),
            some(it.hunters, "hunter"),
            some(it.enemies - it.wardens - it.hunters, "enemy"),
        ],
    });
    let owners = hullsong_encounter::People::at(run.peoples(), square)
        .and_then(|index| run.known_peoples().find(|it| it.0 == index))
        .map(|it| format!("{} space", it.1.name));
    let shop = if run.has_shop(square) == Some(true) { "shop" } else { "" };
    in_a_row(
        [format!("Tier {}", run.galaxy().tier(square))]
            .into_iter()
            .chain(enemies)
            .chain([shop.into(), owners.unwrap_or_default()]),
    )
}

pub(super) fn portal(kind: BridgeKind, run: RunView, view: View) -> Board {
    let mut bridges: Vec<_> = run.bridges().iter().copied().filter(|it| it.kind == kind).collect();
    bridges.sort_by_key(|&it| Some(it) != run.next_bridge());
    let held = view
        .player()
        .map(|it| it.ship().stores().held()[Resource::Electricity])
        .unwrap_or_default();
    let toll = run.content().run().toll(kind);
    let about = match (held >= toll, run.is_alerted()) {
        (true, false) => "With no enemy after you, the portal opens at once.",
        (true, true) => {
            "While an enemy is alerted it takes 8 s to open, and the ship must stay inside it."
        }
        (false, _) => "The batteries cannot pay. With no enemy left, the core charges it in 16 s.",
    };
    let row = |bridge: Bridge| Row {
        detail: danger(bridge.to, run),
        figure: match bridge {
            _ if run.is_shut(bridge) => ("SHUT".into(), theme::DANGER),
            _ if Some(bridge) == run.next_bridge() => ("ON COURSE".into(), theme::ACCENT),
            _ => (if run.is_explored(bridge.to) { "explored" } else { "" }.into(), theme::DIM),
        },
        about: if run.is_shut(bridge) { "" } else { about }.into(),
        ..Row::new(run.galaxy().name(bridge.to), Deed::OrderAndClose(Order::Jump(bridge.to)))
    };
    Board {
        title: format!("{} PORTAL", kind.title().to_uppercase()),
        line: format!(
            "A jump takes {:.1} electricity, and you have {:.1}.",
            toll.units(),
            held.units()
        ),
        rows: bridges.into_iter().map(row).collect(),
        ..Board::default()
    }
}

pub(super) fn chart(square: Square, run: RunView) -> Board {
    let is_explored = run.is_explored(square);
    let rows = [
        ("Write a note on it", Deed::Ask(Question::Note(square))),
        (
            if is_explored { "Mark it as not explored" } else { "Mark it as explored" },
            Deed::OrderAndClose(Order::MarkExplored(square, !is_explored)),
        ),
        ("Find a system by name", Deed::Ask(Question::Search)),
        ("List my notes", Deed::Open(Page::Log(None))),
        ("Show where I am", Deed::Show(run.at())),
        ("Show the whole galaxy", Deed::ShowTheGalaxy),
        ("The ways there, with cost and risk", Deed::Open(Page::Ways(square))),
        ("Set course for the centre", Deed::OrderAndClose(Order::SetCourse(CENTRE))),
    ];
    let (title, line) = (run.galaxy().name(square).to_uppercase(), danger(square, run));
    Board {
        title,
        line,
        rows: rows.map(|(label, deed)| Row::new(label, deed)).into(),
        ..Board::default()
    }
}

pub(super) fn notes(run: RunView) -> Board {
    let row = |(at, text): (Square, &str)| Row {
        detail: text.into(),
        about: text.into(),
        removal: Some(("Rub out", Deed::Order(Order::Note(at, String::new())))),
        ..Row::new(run.galaxy().name(at), Deed::Show(at))
    };
    let rows: Vec<_> = run.notes().map(row).collect();
    Board {
        title: "NOTES".into(),
        line: format!("You have {}.", counted(rows.len(), "note")),
        rows,
        ..Board::default()
    }
}

pub(super) fn found(text: &str, run: RunView) -> Board {
    let named =
        run.seen().chain(run.course().iter().copied()).map(|it| (run.galaxy().name(it), it));
    let mut found: Vec<_> =
        named.filter(|it| it.0.to_lowercase().contains(&text.to_lowercase())).collect();
    found.sort();
    found.dedup();
    let line = format!(
        "“{text}” is in the name of {} that you have seen.",
        counted(found.len(), "system")
    );
    let rows = found
        .into_iter()
        .map(|(name, at)| Row { detail: danger(at, run), ..Row::new(name, Deed::Show(at)) });
    Board { title: "FOUND".into(), line, rows: rows.collect(), ..Board::default() }
}

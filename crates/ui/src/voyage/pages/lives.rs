//! Time-freezing matter, the summary of a run, and the list of saved ones.

use hullsong_economy::Pixels;
use hullsong_game::{Anchor, Heading, Order, Outcome, RunView, SaveContents, SavedRun};
use hullsong_ship::{Design, Layout};

use super::{Board, Deed, Page, Row, section};
use crate::{
    Request, theme,
    voyage::Exit,
    words::{grouped, in_a_row, quoted},
};

pub(super) fn matter(run: RunView) -> Board {
    let is_lost = run.lost_s().is_some();
    let anchor = |(index, anchor): (usize, &Anchor)| {
        let order = Order::TriggerMatter(index);
        let charge = run.check(&order).ok().filter(|&it| it > Pixels::default());
        let place = run.place_of_return(index).unwrap_or(anchor.at());
        let setter = if anchor.is_by_hand() { "set by you" } else { "set by itself" };
        Row {
            detail: in_a_row([
                format!("Tier {}", run.galaxy().tier(place)),
                format!("a ship worth {}", anchor.value()),
                setter.into(),
            ]),
            figure: (charge.map_or(String::new(), |it| format!("−{it}")), theme::GOLD),
            about: "Uses the unit up. Pixels, blueprints and kills stay, and refunds since it was \
                    set are charged back."
                .into(),
            removal: (anchor.is_by_hand() && !is_lost)
                .then_some(("Free it", Deed::Order(Order::FreeMatter(index)))),
            ..Row::new(
                run.galaxy().name(place),
                if is_lost { Deed::OrderAndClose(order) } else { Deed::Open(Page::Rewind(index)) },
            )
        }
    };
    let set = Row {
        about: "It records the ship and this system, and stays until you use it or free it.".into(),
        ..Row::new("Set a unit here", Deed::Order(Order::SetMatter))
    };
    let anchors = section("RETURN TO", run.anchors().iter().enumerate().rev().map(anchor));
    let leave = Row::new("Title menu", Deed::Exit(Exit::Title));
    Board {
        title: if is_lost { "CORE LOST" } else { "TIME-FREEZING MATTER" }.into(),
        line: match run.matter() {
            Some(held) => format!(
                "It is your lives. Units left: {}. It takes a whole one to bring the ship back.",
                held.units()
            ),
            None => "On Easy, time-freezing matter never runs out.".into(),
        },
        rows: if is_lost {
            anchors.chain(section("OR", [leave])).collect()
        } else {
            [set].into_iter().chain(anchors).collect()
        },
        is_final: is_lost,
        ..Board::default()
    }
}

pub(super) fn rewind(anchor: usize, run: RunView) -> Board {
    let line = match run.matter() {
        Some(held) if held.units() < 2.0 => {
            "It is your last whole unit. After it, a death ends the run."
        }
        _ => "The ship is not lost. Returning now uses the unit up all the same.",
    };
    let go = Row::new("Use it, and return", Deed::OrderAndClose(Order::TriggerMatter(anchor)));
    Board {
        title: "SPEND A LIFE?".into(),
        line: line.into(),
        rows: vec![Row::new("Keep it", Deed::Close), go],
        ..Board::default()
    }
}

pub(super) fn summary(run: RunView) -> Board {
    let record = run.record();
    let (title, line) = match (record.outcome(), record.has_ended()) {
        (Some(Outcome::Won), false) => {
            ("THE WELL IS SILENT", "The last Warden is dead. The whole galaxy stays open to you.")
        }
        (Some(Outcome::Won), true) => {
            ("THE RUN IS OVER", "You won, and flew on until your time-freezing matter ran out.")
        }
        _ => (
            "THE RUN IS OVER",
            "The core is lost, and there is no time-freezing matter to return to.",
        ),
    };
    let ship = Layout::of_draft(Design::clone(record.best_ship()), run.content().catalogue()).ok();
    let facts = vec![
        ("Score", grouped(record.score())),
        ("Tier reached", record.tier().to_string()),
        ("Systems", record.systems().to_string()),
        ("Enemies destroyed", record.kills().to_string()),
        ("Hulks mined", record.hulks_mined().to_string()),
        ("Pixels earned", record.pixels_earned().to_string()),
        (
            "The ship at its best",
            ship.as_ref().map_or(String::new(), |it| {
                format!("{} parts, worth {}", it.parts().len(), it.value())
            }),
        ),
        ("Minutes", format!("{:.0}", record.minutes())),
        ("Seed", in_a_row([run.seed().into(), run.difficulty().title().into()])),
    ];
    let first = if record.has_ended() {
        Row::new("New run", Deed::Exit(Exit::NewRun))
    } else {
        Row::new("Play on", Deed::Close)
    };
    let rows = vec![first, Row::new("Title menu", Deed::Exit(Exit::Title))];
    Board {
        title: title.into(),
        line: line.into(),
        facts,
        ship,
        rows,
        is_final: record.has_ended(),
        ..Board::default()
    }
}

pub(super) fn saves(saves: &[SavedRun]) -> Board {
    let row = |save: &SavedRun| {
        let removal = Some(("Remove", Deed::Open(Page::Discard(Box::new(save.clone())))));
        let row =
            Row { removal, ..Row::new(&save.name, Deed::Exit(Exit::Resume(save.path.clone()))) };
        match &save.contents {
            SaveContents::Unread => Row { detail: "Reading…".into(), ..row },
            SaveContents::Run(Heading { seed, system, tier, difficulty, record, .. }) => Row {
                detail: in_a_row([
                    system.clone(),
                    format!("Tier {tier}"),
                    format!("{:.0} min", record.minutes()),
                    difficulty.title().into(),
                ]),
                figure: match record.outcome() {
                    _ if record.has_ended() => ("over".into(), theme::DIM),
                    Some(_) => ("WON".into(), theme::GOLD),
                    None => (if save.is_autosave { "" } else { "copy" }.into(), theme::DIM),
                },
                about: format!(
                    "Seed {seed}. {}",
                    if save.is_autosave {
                        ""
                    } else {
                        "This copy stays as it is, and you go on in a new run."
                    }
                ),
                ..row
            },
            SaveContents::Unreadable(reason) => Row {
                figure: ("will not open".into(), theme::DANGER),
                about: quoted(reason),
                ..row
            },
        }
    };
    let line = if saves.is_empty() {
        "There are none yet. A run saves itself as you play."
    } else {
        "A run saves itself, twice a minute."
    };
    Board {
        title: "SAVED RUNS".into(),
        line: line.into(),
        rows: saves.iter().map(row).collect(),
        ..Board::default()
    }
}

pub(super) fn discard(save: &SavedRun) -> Board {
    let rows = vec![
        Row::new("Keep it", Deed::Close),
        Row::new("Remove it", Deed::Request(Request::Discard(save.path.clone()))),
    ];
    Board {
        title: "REMOVE A SAVE".into(),
        line: format!("“{}” will go to the bin folder.", save.name),
        rows,
        ..Board::default()
    }
}

//! The cargo, and a survey from orbit.

use hullsong_encounter::{FeatureKind, Item, Surface};
use hullsong_game::{Deal, Destination, Held, Order, RunView};

use super::{Board, Deed, Page, Row, price};
use crate::{
    theme,
    voyage::{name_of, scanner::sort_of},
    words::{counted, grouped, in_a_row},
};

pub(super) fn label(held: &Held, item: &Item, run: RunView) -> String {
    let name = run.words_for(item).0;
    if held.count > 1 { format!("{name} × {}", held.count) } else { name.into() }
}

pub(super) fn cargo(run: RunView) -> Board {
    let (kg, room_kg) = run.load_kg();
    let row = |(held, item): (&Held, &Item)| Row {
        detail: in_a_row([
            item.sort.title().into(),
            format!("{:.0} kg", item.mass_kg * held.count as f32),
            if run.keepsake() == Some(held.number) { "your keepsake" } else { "" }.into(),
        ]),
        figure: (held.worth.to_string(), theme::DIM),
        about: run.words_for(item).1.into(),
        ..Row::new(label(held, item, run), Deed::Open(Page::Item(held.number)))
    };
    let rest =
        if kg > room_kg { " The rest is lashed on outside, and counts three times." } else { "" };
    Board {
        title: "CARGO".into(),
        line: format!(
            "{} kg aboard, and room for {} kg.{rest}",
            grouped(kg as u64),
            grouped(room_kg as u64)
        ),
        purse: format!("{} Pixels", run.pixels()),
        rows: run.cargo().map(row).collect(),
        ..Board::default()
    }
}

pub(super) fn item(number: u32, run: RunView) -> Board {
    let Some((held, item)) = run.cargo().find(|it| it.0.number == number) else {
        return Board::default();
    };
    let order = |label, order| Row::new(label, Deed::OrderAndClose(order));
    let left = item
        .uses
        .filter(|_| run.words_for(item).0 == item.name)
        .map(|it| format!("{} left", counted(it.get().saturating_sub(held.uses).into(), "use")));
    let rows = [
        (!item.effects.is_empty()).then(|| Row {
            figure: (left.unwrap_or_default(), theme::DIM),
            ..order("Use it", Order::Use(number))
        }),
        Some(Row::new("Keep it", Deed::Close)),
        Some(Row {
            figure: (
                run.offer_for(number).map_or(String::new(), |it| format!("+{it}")),
                theme::LIME,
            ),
            ..order("Sell it", Order::Deal(Deal::Sell(number)))
        }),
        Some(Row {
            about: "A return by time-freezing matter loses what was found since the unit was set, \
                    but for one item."
                .into(),
            ..order("Make it your keepsake", Order::Treasure(number))
        }),
        Some(order("Throw it out", Order::Jettison(number))),
    ];
    Board {
        title: label(held, item, run).to_uppercase(),
        line: format!(
            "Worth about {} Pixels, to someone who cares for {}.",
            held.worth,
            item.sort.title()
        ),
        speech: run.words_for(item).1.into(),
        rows: rows.into_iter().flatten().collect(),
        ..Board::default()
    }
}

pub(super) fn survey(run: RunView) -> Board {
    let Some(member) = run.orbited() else { return Board::default() };
    let (title, line) = (
        format!("SURVEY OF {}", name_of(Destination::Member(member), run).to_uppercase()),
        sort_of(Destination::Member(member), run),
    );
    let Some(surface) = run.surface(member) else {
        return Board {
            title,
            line: format!("{line}. It has no ground to land on."),
            ..Board::default()
        };
    };
    let count = |kind: FeatureKind| {
        if kind.depth() <= run.sensors() { surface.count(kind).to_string() } else { "?".into() }
    };
    let weather = Surface::WEATHER.into_iter().zip(surface.weather).map(|(name, level)| {
        (name, ["None", "Mild", "Bad", "Savage"][usize::from(level.min(3))].into())
    });
    let colony =
        run.colonists(member).map_or(format!("{:.0}% fit", 100.0 * surface.fitness), |it| {
            format!("Settled by the {}", it.name)
        });
    let facts = [
        ("Deposits", count(FeatureKind::Deposit)),
        (
            "Life forms, beasts",
            format!("{}, {}", count(FeatureKind::Critter), count(FeatureKind::Beast)),
        ),
        ("Vaults, mines", format!("{}, {}", count(FeatureKind::Vault), count(FeatureKind::Mine))),
        (
            "Buried, sunken",
            format!("{}, {}", count(FeatureKind::Cache), count(FeatureKind::Sunken)),
        ),
    ];
    let about = "A radar finds what is buried, and with the technology of deep survey, what is \
                 sunken."
        .into();
    let rows = vec![
        Row {
            figure: price(run.price_of_a_lander()),
            about,
            ..Row::new("Send the lander", Deed::OrderAndClose(Order::Land))
        },
        Row {
            figure: (
                run.pay_for_a_report().map_or(String::new(), |it| format!("+{it}")),
                theme::LIME,
            ),
            ..Row::new("Report it as fit for a colony", Deed::Order(Order::Report))
        },
    ];
    let facts = facts.into_iter().chain(weather).chain([("For a colony", colony)]).collect();
    Board { title, line, facts, chart: Some((surface, run.sensors())), rows, ..Board::default() }
}

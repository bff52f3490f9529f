//! The ship's desk, an encounter's choices, and trade with a people.

use hullsong_economy::Resource;
use hullsong_game::{Deal, Destination, Happenstance, Order, RunView};

use super::{Board, Deed, Page, Row, price, section, trade::INFORMATION};
use crate::{
    theme,
    voyage::name_of,
    words::{counted, grouped, in_a_row},
};

/// Whether there is anything to say or do in it.
pub(crate) fn is_open(it: &Happenstance) -> bool {
    !it.stage.choices.is_empty() || it.stage.trades
}

pub(super) fn desk(run: RunView) -> Board {
    let call = |it: Happenstance| Row {
        detail: it.story.text.clone(),
        about: it.story.text.clone(),
        ..Row::new(run.title_of(it), Deed::Open(Page::Talk(it.story.id.clone())))
    };
    let calls = run
        .happenstances()
        .rev()
        .filter(|it| !it.stage.is_an_ending() || it.story.people.is_some())
        .map(call);
    let survey = run.orbited().map(|it| Row {
        detail: name_of(Destination::Member(it), run),
        ..Row::new("Survey", Deed::Open(Page::Survey))
    });
    let cargo = Row {
        detail: counted(run.cargo().count(), "item"),
        ..Row::new("Cargo", Deed::Open(Page::Cargo))
    };
    let logbook = Row {
        detail: format!("A score of {}", grouped(run.record().score())),
        ..Row::new("Logbook", Deed::Open(Page::Logbook))
    };
    let rows = section("RADIO", calls)
        .chain(section("THE SHIP", survey.into_iter().chain([cargo, logbook])));
    Board {
        title: "RADIO, CARGO AND LOGBOOK".into(),
        line: run.name().into(),
        rows: rows.collect(),
        ..Board::default()
    }
}

pub(super) fn talk(id: &str, run: RunView) -> Board {
    let Some(it) = run.happenstance(id) else { return Board::default() };
    let company = run.company().filter(|company| Some(company.0) == it.story.people);
    let choices = run.choices(it).map(|(index, choice)| {
        let order = Order::Choose(id.into(), index);
        // A talk with a people goes on. Anything else is for flying on with.
        let deed = if company.is_some() { Deed::Order(order) } else { Deed::OrderAndClose(order) };
        Row {
            figure: price(run.bounties(choice.price())),
            ..Row::new(run.worded(&choice.say, it.story), deed)
        }
    });
    let trade = company.filter(|it| it.2).map(|_| Row::new("Trade", Deed::Open(Page::Trade)));
    let scan = company.map(|(index, ..)| {
        let learnt: Vec<_> =
            run.learning_of(index).into_iter().map(|it| it.name.as_str()).collect();
        let is_scanned = run.relation(index).is_some_and(|it| it.is_scanned);
        Row {
            about: if is_scanned {
                format!("They have learnt: {}.", learnt.join(", "))
            } else {
                "It shows what they have learnt.".into()
            },
            ..Row::new("Scan their ships", Deed::Order(Order::Deal(Deal::Scan)))
        }
    });
    let line = company.map(|(index, people, _)| {
        in_a_row([
            people.attitude.title().into(),
            format!("Technology level {}", people.level),
            run.relation(index)
                .map_or(String::new(), |it| format!("{} ({:+})", it.title(), it.standing)),
        ])
    });
    Board {
        title: run.title_of(it).to_uppercase(),
        line: line.or(it.way_out().map(String::from)).unwrap_or_default(),
        speech: it.story.text.clone(),
        purse: format!("{} Pixels", run.pixels()),
        rows: trade
            .into_iter()
            .chain(choices)
            .chain(scan)
            .chain([
                Row::new("Other calls, survey and cargo", Deed::Open(Page::Desk)),
                Row::new("Sign off", Deed::FlyOn),
            ])
            .collect(),
        ..Board::default()
    }
}

pub(super) fn trade(run: RunView) -> Board {
    let Some((_, people, _)) = run.company() else { return Board::default() };
    let row = |label: &str, detail: &str, deal| {
        let deed = if matches!(deal, Deal::Ferry | Deal::Jumpgate) {
            Deed::OrderAndClose(Order::Deal(deal))
        } else {
            Deed::Order(Order::Deal(deal))
        };
        Row {
            detail: detail.into(),
            about: detail.into(),
            figure: price(run.price_of(deal)),
            ..Row::new(label, deed)
        }
    };
    let wares = run
        .wares()
        .into_iter()
        .map(|(ware, item)| row(run.words_for(item).0, run.words_for(item).1, Deal::Buy(ware)));
    let sales = run.cargo().map(|(held, item)| Row {
        figure: (format!("+{}", run.offer_for(held.number).unwrap_or_default()), theme::LIME),
        removal: Some(("Give it", Deed::Order(Order::Deal(Deal::Give(held.number))))),
        about: "A gift that they care for raises your standing.".into(),
        ..row(
            &super::hold::label(held, item, run),
            &format!("They rate {} {}", item.sort.title(), rating(people.care(item.sort))),
            Deal::Sell(held.number),
        )
    });
    let fills = Resource::ALL.map(|it| row(it.title(), "Fill up", Deal::Fill(it)));
    let knowledge = [row("Their map", "What waits in the systems round here", Deal::Map)]
        .into_iter()
        .chain(INFORMATION.map(|(it, name, detail)| row(name, detail, Deal::Ask(it))));
    let ferry =
        run.ferry_to().map_or("Along your course, as far as the next Warden".into(), |it| {
            format!("To {}, along your course", run.galaxy().name(it))
        });
    let passage = [
        row("A ferry", &ferry, Deal::Ferry),
        row("Their jumpgate", "Into hyperspace, from here", Deal::Jumpgate),
    ];
    let rows = section("THEY SELL", wares)
        .chain(section("THEY BUY", sales))
        .chain(section("RESOURCES", fills))
        .chain(section("INFORMATION", knowledge))
        .chain(section("PASSAGE", passage));
    Board {
        title: format!("TRADE WITH THE {}", people.name.to_uppercase()),
        line: format!(
            "They prize {}, and scorn {}.",
            people.cares[0].title(),
            people.cares[1].title()
        ),
        purse: format!("{} Pixels", run.pixels()),
        rows: rows.collect(),
        ..Board::default()
    }
}

fn rating(care: f32) -> &'static str {
    match care {
        0.7.. => "highly",
        0.2.. => "fairly",
        _ => "poorly",
    }
}

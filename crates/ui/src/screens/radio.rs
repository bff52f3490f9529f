//! The radio: the list of calls, the choices of one encounter, and trade with a people.

use hullsong_economy::Resource;
use hullsong_game::Deal;

use crate::prelude::*;

/// The open calls, with the way to the survey, the cargo and the logbook.
pub(crate) fn calls(run: RunView) -> Page {
    let active = run.encounters().active().rev();
    let calls =
        active.filter(|call| !call.stage.is_ending() || call.state.people.is_some()).map(|call| {
            let talk = Route::Conversation(call.state.id.clone());
            Row::new(run.encounters().title_of(call), talk)
                .detail(run.narrator().words(&call.state.message))
        });
    let planet = run.planets().orbited().map(|planet| body_name(planet, run));
    let survey = planet.map(|name| Row::new("Survey", Route::Survey).detail(name));
    let cargo =
        Row::new("Cargo", Route::Cargo).detail(counted(run.cargo().items().count(), "item"));
    let logbook = Row::new("Logbook", Route::Logbook)
        .detail(format!("A score of {}", grouped(run.stats().score())));
    let page = Page::new("Radio, cargo and logbook", run.location_name()).section("RADIO", calls);
    page.section("THE SHIP", survey.into_iter().chain([cargo, logbook]))
}

/// What can be said or done in the encounter with this id.
pub(crate) fn conversation(id: &str, run: RunView) -> Option<Page> {
    let encounters = run.encounters();
    let encounter = encounters.get(id)?;
    let hosts = run.trade().partner().filter(|&(index, ..)| Some(index) == encounter.state.people);
    let script = run.content().encounter_catalogue().encounter(id);
    // A people has too many choices for cards, and its portrait is the picture.
    let pictured = |mut row: Row, icon: &str, (tag, colour): (&str, Color32), line: String| {
        if encounter.state.people.is_some() {
            return row;
        }
        row.icon = run.content().catalogue().get(icon).ok().cloned();
        row.about("").card(Card {
            tag: tag.into(),
            colour,
            lines: vec![(line, colour)],
            ..Card::default()
        })
    };
    let choices = encounters.choices(encounter).map(|(index, choice)| {
        let order = Order::Choose(id.into(), index);
        // A talk with a people goes on after a choice. Any other encounter is played in flight.
        let action =
            if hosts.is_some() { order.into() } else { ScreenAction::order_and_fly(order) };
        let stakes = script.map_or(String::new(), |script| stakes(choice, script, run));
        let price = run.system().bounties(choice.price());
        let tag = if price.count() > 0 { format!("{price} Pixels") } else { "Choice".into() };
        let row = Row::new(encounters.fill_in(&choice.say, encounter.state), action);
        let icon = script.map_or("", |script| stakes_icon(choice, script));
        pictured(row.about(&stakes).price(price), icon, (&tag, theme::GOLD), stakes)
    });
    let locked = encounters.locked_choices(encounter).filter_map(|(choice, lack)| {
        let row = Row::new(
            encounters.fill_in(&choice.say, encounter.state),
            ScreenAction::Refuse("You cannot do that yet."),
        );
        let lack = lack_text(lack, run)?;
        let icon = script.map_or("", |script| stakes_icon(choice, script));
        Some(pictured(
            row.about(&lack).value("locked", theme::DIM),
            icon,
            ("Locked", theme::ORANGE),
            lack,
        ))
    });
    let page = Page::new(encounters.title_of(encounter), encounter.way_out().unwrap_or_default());
    let mut page = Page {
        speech: run.narrator().words(&encounter.state.message),
        ..page.purse(run.player().pixels())
    };
    page.speaker = encounter.state.people.and_then(|index| run.peoples().all().get(index).cloned());
    let mut scan = None;
    if let Some((index, people, is_trading)) = hosts {
        let relation = run.peoples().relation(index);
        page.subtitle = join_facts([
            people.attitude.title().into(),
            format!("Technology level {}", people.level),
            relation
                .map_or(String::new(), |known| format!("{} ({:+})", known.title(), known.standing)),
        ]);
        page.rows.extend(is_trading.then(|| Row::new("Trade", Route::Trade)));
        let about = if relation.is_some_and(|relation| relation.is_scanned) {
            let learnt = run.peoples().technologies_of(index).into_iter();
            let learnt = learnt.map(|technology| &*technology.name);
            format!("They have learnt: {}.", learnt.collect::<Vec<_>>().join(", "))
        } else {
            "Shows their technologies on your research screen.".into()
        };
        scan = Some(Row::new("Scan their ships", Order::Deal(Deal::Scan)).about(about));
    }
    let ways_out = [
        (Row::new("Other calls, survey and cargo", Route::Radio), "radar"),
        (Row::new("Sign off", ScreenAction::OrdersAndFly(Vec::new())), "thruster"),
    ];
    let ways_out =
        ways_out.map(|(row, icon)| pictured(row, icon, ("Leave", theme::DIM), String::new()));
    Some(page.rows(choices).rows(locked).rows(scan).rows(ways_out))
}

/// Trade with the people whose ships are here.
pub(crate) fn trade(run: RunView) -> Option<Page> {
    let (_, people, _) = run.trade().partner()?;
    let row = |(label, detail): (&str, &str), deal| {
        let order = Order::Deal(deal);
        let starts_transit = matches!(deal, Deal::Ferry | Deal::Jumpgate);
        let action = if starts_transit { ScreenAction::order_and_fly(order) } else { order.into() };
        Row::new(label, action).detail(detail).price(run.trade().price_of(deal))
    };
    let wares = run.trade().wares().into_iter();
    let wares = wares.map(|(ware, item)| row(item_text(item, run), Deal::Buy(ware)));
    let sales = run.cargo().items().map(|(held, item)| {
        let rating = match people.interest_in(item.sort) {
            0.7.. => "highly",
            0.2.. => "fairly",
            _ => "poorly",
        };
        Row::new(cargo_name(held, item, run), Order::Deal(Deal::Sell(held.serial)))
            .detail(format!("They rate {} {rating}", item.sort.title()))
            .earnings(Some(run.trade().offer_for(held.serial).unwrap_or_default()))
            .about("A gift that they care for raises your standing.")
            .on_erase("Give it", Order::Deal(Deal::Give(held.serial)))
    });
    let resources = Resource::ALL.map(|kind| row((kind.title(), "Fill up"), Deal::Fill(kind)));
    let map = row(("Their map", "What waits in the systems round here"), Deal::Map);
    let ferry = match run.trade().ferry_destination() {
        Some(to) => format!("To {}, along your course", run.galaxy().name(to)),
        None => "Along your course, as far as the next Warden".into(),
    };
    let jumpgate = row(("Their jumpgate", "Into hyperspace, from here"), Deal::Jumpgate);
    let page = Page::new(format!("Trade with the {}", people.name), tastes(people));
    let page = Page { speaker: Some(people.clone()), ..page }
        .purse(run.player().pixels())
        .section("THEY SELL", wares)
        .section("THEY BUY", sales)
        .section("RESOURCES", resources)
        .section("INFORMATION", [map])
        .rows(INFORMATION_ON_SALE.map(|kind| row(information_text(kind), Deal::Ask(kind))))
        .section("PASSAGE", [row(("A ferry", &ferry), Deal::Ferry), jumpgate]);
    Some(page)
}
